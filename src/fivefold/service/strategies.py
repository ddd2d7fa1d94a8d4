"""Judging ways to play: strategies over many games, openers, and books."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.games.evaluation import Evaluation, evaluate, read_targets, remarks
from fivefold.games.game import Position, Strategy
from fivefold.games.openers import MAX_LENGTH, OpenerQuery, OpenerRanking, rank_openers
from fivefold.notes import Note
from fivefold.rules.objective import Objective
from fivefold.service import shapes
from fivefold.service.requests import (
    STRATEGIES_HELP,
    GoalFields,
    HiddenFields,
    Job,
    Request,
    option,
    setting_of,
    split_words,
    strategy_of,
)

MOST_REMARKS = 4


@dataclass(frozen=True)
class Evaluated:
    results: tuple[Evaluation, ...]  # The later ones are compared with the first.

    @property
    def notes(self) -> list[str]:
        first = self.results[0]
        said = list(dict.fromkeys(text for game in first.games for text in remarks(first.start, first.player, game)))
        if (more := len(said) - MOST_REMARKS + 1) > 1:
            said[-more:] = [Note("more_remarks", "There are {count:,} more remarks like these.", count=more)]
        return [*first.start.model.notes, *said]

    def to_dict(self) -> shapes.Evaluation:
        first, *others = self.results
        compared = [
            other.to_dict() | dict(zip(("difference", "difference_interval"), other.difference(first), strict=True))
            for other in others
        ]
        return cast(shapes.Evaluation, first.to_dict() | {"compared": compared} | setting_of(first.start, self.notes))


@dataclass(frozen=True, kw_only=True)
class EvaluateRequest(HiddenFields, GoalFields, Request[Evaluated]):
    """Play strategies against every answer, given games or a random sample."""

    strategies: tuple[Strategy, ...] = option(
        (),
        f"{STRATEGIES_HELP} Default: optimal. Repeat to compare.",
        "NAME",
        flag="--strategy",
        most=8,
        kind=tuple[str, ...],
    )
    targets: File | Iterable[str | Sequence[str]] | None = option(
        None, "The games to play, one a line.", kind=File | None
    )
    games: int | None = option(None, "Play this many random games.", "N", least=1)
    against_mean: bool = True  # Whether best play for `within:N` is compared with best play for the mean.

    @property
    def searches(self) -> bool:
        return True

    def answer(self, job: Job) -> Evaluated:
        if sum((self.targets is not None, self.games is not None, self.answers is not None or self.daily)) > 1:
            raise InputError(Note("which_games", "Give either the targets or a number of random games, or one game."))
        start, player, strategies = self.start, self.player(job), dict.fromkeys(map(strategy_of, self.strategies))
        players = [replace(player, strategy=strategy) for strategy in strategies or ["optimal"]]
        if self.against_mean and player.objective.kind == "within" and [one.strategy for one in players] == ["optimal"]:
            players.append(replace(players[0], objective=Objective()))
        targets = read_targets(self.targets, start) if isinstance(self.targets, File) else self.targets
        targets = targets if self.hidden is None else [self.hidden]
        return Evaluated(
            tuple(
                evaluate(start, one, targets, games=self.games, progress=job.progress, executor=job.executor)
                for one in players
            )
        )


@dataclass(frozen=True)
class RankedOpeners:
    start: Position
    ranking: OpenerRanking

    @property
    def notes(self) -> list[str]:
        return [*self.start.model.notes, *self.ranking.notes]

    def to_dict(self) -> shapes.Openers:
        return cast(shapes.Openers, self.ranking.to_dict() | setting_of(self.start, self.ranking.notes))


@dataclass(frozen=True, kw_only=True)
class OpenersRequest(GoalFields, Request[RankedOpeners]):
    """Rank first words, or fixed pairs and triples."""

    words: tuple[str, ...] = option((), "Words to score. Join a fixed sequence with commas.", most=100, only="route")
    strategy: Strategy | None = option(
        None,
        "Rank by entropy (the default), expected-size, most-buckets, minimax, percentile:P, pinned "
        "or optimal (Squardle's default). On real days, how to play on (default: optimal).",
        "NAME",
        most=40,
        kind=str | None,
    )
    length: int | None = option(None, "2 for fixed pairs, 3 for triples.", "N", least=1)
    top: int = option(10, "How many to list.", "N", least=1, most=100)
    worst: bool = option(False, "List the worst, not the best.")
    answers_only: bool = option(False, "Consider only words that could be the answer.")
    exact: bool = option(False, "Add expected guesses and the hard-mode guarantee. With optimal, prove.")
    games: int | None = option(None, "Games to sample, with several boards.", "N", least=1)

    @property
    def searches(self) -> bool:
        return True

    def query(self, job: Job) -> OpenerQuery:
        start = self.start
        player = replace(self.player(job), strategy=strategy_of(self.strategy or start.game.opener_measure))
        given = tuple(tuple(map(start.model.lexicon.parse, split_words(text))) for text in self.words)
        length = self.length or min(len(player.openers) + 1, MAX_LENGTH)
        return OpenerQuery(
            start, player, given, length, self.top, self.worst, self.answers_only, self.exact, self.games, job.progress
        )

    def answer(self, job: Job) -> RankedOpeners:
        return RankedOpeners(self.start, rank_openers(self.query(job)))
