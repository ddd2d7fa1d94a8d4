"""Positions that arose on real days, which `suggest --date` can replay."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from fivefold.games.game import Position
from fivefold.lab.backtest import runs_of
from fivefold.lab.days import Recorder
from fivefold.lab.evidence import Evidence
from fivefold.lab.memory import remembered
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.rules.calendar import puzzle_number
from fivefold.rules.feedback import Row, score

T = TypeVar("T")
# Days take these in turn. Weak openers are among them because advice is asked for after those too.
OPENERS = ("slate", "adieu", "crane", "audio", "raise", "house", "stare")


class Spot(NamedTuple):
    date: dt.date
    rows: tuple[str, ...]
    words: int  # That fit the rows.

    def position(self, evidence: Evidence, profile: Profile) -> Position:
        return Position(evidence.start(profile, self.date).model, profile.rules, self.rows)

    def to_dict(self) -> dict[str, Any]:
        return {"date": self.date.isoformat(), "rows": list(self.rows), "words": self.words}


def real_spots(evidence: Evidence, profile: Profile, runner: Runner) -> list[Spot]:
    """Every choice that the solver met, in order of date, after the profile's openers or else one of `OPENERS`."""
    runs = runs_of(evidence.days)
    keys = [[profile.frozen(), days] for days in runs]
    found = remembered(runner, evidence, "Finding positions", partial(_spots, evidence, profile), runs, keys)
    return [Spot(dt.date.fromisoformat(day), tuple(rows), words) for run in found for day, rows, words in run.value]


def spread(items: Sequence[T], count: int) -> list[T]:
    """At most `count` of the items, evenly spaced."""
    count = min(count, len(items))
    return [items[(2 * place + 1) * len(items) // (2 * count)] for place in range(count)]


def by_run(spots: Sequence[Spot]) -> list[list[Spot]]:
    """Tasks whose days share fitted coefficients."""
    runs = runs_of(sorted({spot.date for spot in spots}))
    return [sorted(spot for spot in spots if run[0] <= spot.date <= run[-1]) for run in runs]


def _spots(evidence: Evidence, profile: Profile, days: Sequence[dt.date]) -> list[Any]:
    recorder, spots = Recorder(), []
    for day in days:
        player = replace(profile.player, openers=profile.openers or (OPENERS[puzzle_number(day) % len(OPENERS)],))
        answer = evidence.history.answers[day]
        game = recorder.play(evidence.start(profile, day), player, answer)
        rows = [str(Row(guess, score(guess, answer))) for guess in game.guesses]
        spots += [[day.isoformat(), rows[: move.turn - 1], move.candidates] for move in game.moves if move.turn > 1]
    return spots
