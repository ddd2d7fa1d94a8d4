"""Quordle's daily puzzles."""

import datetime as dt
import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from fivefold.errors import InputError, RefusedError
from fivefold.games.boards.blacklist import check_blacklist, load_blacklist
from fivefold.models.quordle import quordle_bank
from fivefold.rules.calendar import FIRST_QUORDLE

BOARDS = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Puzzle:
    day: dt.date
    number: int
    answers: tuple[str, ...]  # Top left, top right, bottom left, bottom right.


def answers_on(game: str, day: dt.date, *, sequence: bool = False) -> tuple[str, ...]:
    """The day's answers under the user's blacklist."""
    if game != "quordle":
        raise RefusedError(f"Of the many-board games, only Quordle's daily puzzle is known, not {game.title()}'s.")
    blacklist = load_blacklist()
    answers = daily_puzzle(day, blacklist.words, sequence=sequence).answers
    for text in blacklist.notes:
        log.warning("Note: %s", text)
    return answers


def daily_puzzle(day: dt.date, blacklist: Collection[str], *, sequence: bool = False) -> Puzzle:
    return next(daily_puzzles(day, day, blacklist, sequence=sequence))


def daily_puzzles(
    first: dt.date, last: dt.date, blacklist: Collection[str], *, sequence: bool = False
) -> Iterator[Puzzle]:
    """The game seeds a Mersenne Twister with the puzzle's number, and draws four words until it likes them all."""
    if first < FIRST_QUORDLE:
        raise InputError(f"There is no Quordle for {first}: the first was on {FIRST_QUORDLE}.")
    bank, barred = quordle_bank()[:: -1 if sequence else 1], frozenset(blacklist)
    check_blacklist(barred)
    stream = np.random.RandomState(0)  # The legacy generator is seeded as the game's is.

    def draw() -> tuple[str, ...]:
        outputs = stream.randint(2**32, size=BOARDS, dtype=np.uint32).tolist()
        return tuple(bank[(output >> 1) % len(bank)] for output in outputs)

    for number in range((first - FIRST_QUORDLE).days, (last - FIRST_QUORDLE).days + 1):
        stream.seed(number)
        draw()
        answers = draw()
        while len(set(answers) - barred) < BOARDS:
            answers = draw()
        yield Puzzle(FIRST_QUORDLE + dt.timedelta(days=number), number, answers)
