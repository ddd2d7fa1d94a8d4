"""Openers played against each other on real days."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fivefold.errors import InputError
from fivefold.games.game import Player, Position
from fivefold.games.judging import Figures, Judge, Nominees, OpenerQuery, Opening
from fivefold.games.openers import OpenerRanking, ranked_by
from fivefold.lab.backtest import Backtest, run_backtests
from fivefold.lab.evidence import Evidence, Profile, real_days
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import block_interval, paired
from fivefold.rules.calendar import today

LUCK = "A lead whose interval includes 0 may be luck. --strategy optimal without days ranks by expected guesses."


@dataclass(frozen=True, kw_only=True)
class Tournament(OpenerRanking):
    from_: dt.date
    to: dt.date
    days: int


def tournament(
    start: Position,
    player: Player,
    query: OpenerQuery,
    first: dt.date | None,
    last: dt.date | None,
    *,
    allow_gaps: bool,
) -> Tournament:
    """The query's openings or, with none, its leaders by entropy on the first morning. `player` plays on from them."""
    if start.game.past_answers(today()) is None:
        raise InputError(f"There is no history of real days of {start.rules.title}.")
    if not isinstance(player.strategy, str):
        raise InputError("Real days are played with a built-in --strategy.")
    if query.exact or player.budget.seconds is not None:
        raise InputError("--exact and --seconds do not apply to real days.")
    profile = Profile("", player.settings, start.rules, player.strategy.lower()).changed({"model": start.model.name})
    entrants = [replace(profile, openers=words) for words in query.given]
    evidence = real_days(first, last, entrants or [profile], allow_gaps)
    days, morning = evidence.days, evidence.start(profile, evidence.days[0])
    ranking = ranked_by(DaysJudge(morning, player, query, evidence, profile), morning)
    return Tournament(**vars(ranking), from_=days[0], to=days[-1], days=len(days))


class DaysJudge(Judge):
    figure = "mean"

    def __init__(self, start: Position, player: Player, query: OpenerQuery, evidence: Evidence, profile: Profile):
        super().__init__(query)
        self._evidence, self._profile, self._runner = evidence, profile, Runner(player.workers, None, query.progress)
        self._scout = start.game.judge(start, replace(player, strategy="entropy"), query)
        days = evidence.days
        self.measure = f"{profile.strategy} play on the real days from {days[0]} to {days[-1]} ({len(days):,})"
        self.notes = self._scout.notes
        self._tests: dict[Opening, Backtest] = {}

    def nominees(self) -> Nominees:
        openings = self._scout.nominees().openings
        return Nominees(openings, False, len(openings))

    def costs(self, openings: Sequence[Opening]) -> list[float]:
        if new := [words for words in openings if words not in self._tests]:
            profiles = [replace(self._profile, openers=words) for words in new]
            self._tests |= zip(new, run_backtests(self._evidence, profiles, self._runner), strict=True)
        return [self._tests[words].mean for words in openings]

    def figures(self, openings: Sequence[Opening]) -> list[Figures]:
        leader = min(self._tests.values(), key=lambda test: test.mean).lengths
        if len(openings) > 1:
            self.notes.append(LUCK)
        listed = []
        for words, measured in zip(openings, self._scout.figures(openings), strict=True):
            test = self._tests[words]
            behind = paired(test.lengths, leader)
            listed.append(
                {
                    "entropy": measured["entropy"],
                    "losses": test.losses,
                    "mean": test.mean,
                    "interval": block_interval(test.lengths),
                    "four_or_more": sum(length >= 4 for length in test.lengths) / len(test.lengths),
                    "difference": behind["difference"],
                    "difference_interval": None if test.lengths == leader else behind["interval"],
                }
            )
        return listed
