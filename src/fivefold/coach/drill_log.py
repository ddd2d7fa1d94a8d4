"""The drills that a player has answered, and what follows from them: when each comes back, and the progress."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fivefold.coach.kinds import Kind
from fivefold.coach.yardstick import yardstick_model
from fivefold.formats.documents import Format
from fivefold.formats.text import File
from fivefold.formats.typed import typed
from fivefold.games.game import Position, Rules
from fivefold.notes import counted
from fivefold.results import to_json
from fivefold.rules.calendar import parse_day
from fivefold.rules.clues import Mode
from fivefold.runtime import current

FORMAT = Format("drills", 1)
STORED = "drills.json"
# The days until a mistake comes back, by the times in a row that it has been played well. After that it is learnt.
INTERVALS = (1, 3, 7)
DAYS_SHOWN = 14


class Spot(NamedTuple):
    """A position of the daily game."""

    mode: Mode
    rows: tuple[str, ...]


def spot_of(position: Position) -> Spot:
    return Spot(position.rules.mode, tuple(map(str, position.rows)))


@dataclass(frozen=True)
class Answer:
    """The first try of a day at one position."""

    date: dt.date
    mode: Mode
    rows: tuple[str, ...]
    kind: Kind
    right: bool
    own: bool  # Whether the position is a mistake in one of the player's games.

    @property
    def spot(self) -> Spot:
        return Spot(self.mode, self.rows)


def load_answers() -> list[Answer]:
    """Oldest first."""
    return FORMAT.load(STORED, _read) or []


def add(answers: Iterable[Answer]) -> int:
    """Keep those that are the first of their day and position, and count them."""
    with current().locked(STORED):
        kept = {(answer.date, answer.spot): answer for answer in load_answers()}
        before = len(kept)
        for answer in answers:
            kept.setdefault((answer.date, answer.spot), answer)
        if len(kept) > before:
            FORMAT.save(STORED, {"answers": to_json(sorted(kept.values(), key=lambda answer: answer.date))})
    return len(kept) - before


def merge(file: File) -> int:
    """Add the answers of another `drills.json` that are not here yet, and count them."""
    return add(FORMAT.parse(file.content, file, _read_and_check))


def _read(document: dict[str, Any]) -> list[Answer]:
    answers: tuple[Answer, ...] = typed(tuple[Answer, ...], document["answers"], "answers")
    return sorted(answers, key=lambda answer: parse_day(answer.date))


def _read_and_check(document: dict[str, Any]) -> list[Answer]:
    """A position that cannot be played would spoil every day on which it was due."""
    answers = []
    for answer in _read(document):
        position = Position(yardstick_model(), Rules(mode=answer.mode), answer.rows)
        if position.over:
            raise ValueError("a drill's game is over")
        answers.append(replace(answer, rows=spot_of(position).rows))
    return answers


def return_days(answers: Sequence[Answer]) -> dict[Spot, dt.date | None]:
    """When each position that was ever played badly comes back; None once it is learnt."""
    successes: dict[Spot, int] = {}
    days: dict[Spot, dt.date | None] = {}
    for answer in answers:
        if answer.right and not answer.own and answer.spot not in successes:
            continue
        count = successes[answer.spot] = successes.get(answer.spot, 0) + 1 if answer.right else 0
        days[answer.spot] = answer.date + dt.timedelta(INTERVALS[count]) if count < len(INTERVALS) else None
    return days


class DrillDay(NamedTuple):
    date: dt.date
    right: int
    wrong: int


@dataclass(frozen=True)
class DrillProgress:
    days: tuple[DrillDay, ...]  # Oldest first, ending today.
    streak: int  # Days in a row with a drill, up to today or yesterday.
    learning: int  # Mistakes that will come back.
    learnt: int
    text: str


def progress_of(answers: Sequence[Answer], today: dt.date) -> DrillProgress:
    def tally(day: dt.date) -> DrillDay:
        results = [answer.right for answer in answers if answer.date == day]
        return DrillDay(day, results.count(True), results.count(False))

    days = tuple(tally(today - dt.timedelta(age)) for age in reversed(range(DAYS_SHOWN)))
    practised = {answer.date for answer in answers}
    last, streak = today if today in practised else today - dt.timedelta(1), 0
    while last - dt.timedelta(streak) in practised:
        streak += 1
    returns = list(return_days(answers).values())
    learnt, learning = returns.count(None), len(returns) - returns.count(None)
    right, asked = sum(day.right for day in days), sum(day.right + day.wrong for day in days)
    sentences = [f"{right} of {asked} right first time in the last two weeks." if asked else "No drills lately."]
    if learnt:
        sentences.append(f"{counted(learnt, 'mistake')} mended.")
    if learning:
        sentences.append(f"{counted(learning, 'position')} will come back.")
    if streak > 1:
        sentences.append(f"{streak} days in a row.")
    return DrillProgress(days, streak, learning, learnt, " ".join(sentences) if answers else "No drills yet.")
