"""Quordle's daily puzzles, which follow from their dates."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

from fivefold.errors import InputError
from fivefold.games.boards.quordle import SURE, Draw, daily_puzzle, days_with, doubt_about, load_blacklist
from fivefold.games.game import Position, Rules
from fivefold.models.lexicon import quordle_bank
from fivefold.notes import Note
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Day, ModelChoice, Rows, replaying
from fivefold.results import Noted
from fivefold.rules.calendar import FIRST_QUORDLE, parse_day, today
from fivefold.rules.feedback import split_row
from fivefold.rules.words import parse_word, shout
from fivefold.settings import load_settings

InSequence = Annotated[bool, Flag("The daily Sequence in place of the classic puzzle.")]
DAYS_AHEAD = 5 * 365


@dataclass(frozen=True, kw_only=True)
class DailyQuordle(Noted):
    date: dt.date
    number: int
    sequence: bool
    certain: bool  # Whether one draw is all but sure.
    answers: tuple[str, ...] | None  # Of the likeliest draw. None unless they were asked for, as are `draws`.
    draws: tuple[Draw, ...] | None


@operation(route=None)
def quordle_daily(
    rows: Rows = (),
    *,
    date: Day = "today",
    reveal: Annotated[bool, Flag("Show the answers.")] = False,
    sequence: InSequence = False,
) -> DailyQuordle:
    """Generate a day's puzzle. Rows with their colours settle its draw. Its words stay hidden unless you ask."""
    start = Position(ModelChoice(load_settings(None)).load("quordle"), Rules("quordle", sequence=sequence))
    typed = tuple(split_row(row) if isinstance(row, str) else row for row in rows)
    puzzle = daily_puzzle(parse_day(date), load_blacklist(), sequence=sequence, played=replaying(start, typed))
    likely = tuple(draw for draw in puzzle.draws if draw.probability > 1 - SURE)
    return DailyQuordle(
        date=puzzle.day,
        number=puzzle.number,
        sequence=sequence,
        certain=puzzle.certain,
        answers=puzzle.answers if reveal else None,
        draws=likely if reveal else None,
        notes=() if puzzle.certain else (doubt_about(puzzle),),
    )


@dataclass(frozen=True)
class Appearance:
    date: dt.date
    number: int
    board: int  # From 1.
    probability: float  # That the game kept this draw.


@dataclass(frozen=True, kw_only=True)
class Appearances(Noted):
    word: str
    sequence: bool
    from_: dt.date
    to: dt.date
    days: tuple[Appearance, ...]


@operation(route=None)
def quordle_when(
    word: Annotated[str, Flag("A word of the bank.", "WORD", "")],
    *,
    first: Annotated[
        str | dt.date | None, Flag("The first day to search. Default: the first Quordle.", "YYYY-MM-DD", "--from")
    ] = None,
    last: Annotated[
        str | dt.date | None, Flag("The last day to search. Default: five years from now.", "YYYY-MM-DD", "--to")
    ] = None,
    sequence: InSequence = False,
) -> Appearances:
    """Find the days, past and future, on which a word is in the likeliest draw."""
    word, start = parse_word(word, 5), parse_day(first or FIRST_QUORDLE)
    stop = parse_day(last) if last else max(start, today()) + dt.timedelta(DAYS_AHEAD)
    if stop < start:
        raise InputError(f"The search would end on {stop}, before it begins on {start}.")
    if word not in quordle_bank():
        raise InputError(f"{shout(word)} is not in Quordle's bank, so it is never an answer.")
    blacklist = load_blacklist()
    puzzles = list(days_with(word, start, stop, blacklist, sequence=sequence))
    notes = [doubt_about(puzzle) for puzzle in puzzles if not puzzle.certain][:1]
    if word in blacklist.words:
        notes.append(Note("blacklisted", word=shout(word)))
    days = (Appearance(one.day, one.number, one.answers.index(word) + 1, one.draws[0].probability) for one in puzzles)
    return Appearances(word=word, sequence=sequence, from_=start, to=stop, days=tuple(days), notes=notes)
