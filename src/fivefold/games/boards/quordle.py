"""Quordle's daily puzzles, and the blacklist of words that its generator rejects."""

import datetime as dt
import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from fivefold.errors import InputError, naming
from fivefold.formats.documents import Format
from fivefold.formats.text import File
from fivefold.formats.word_files import word_rows
from fivefold.games.game import Replay
from fivefold.models.lexicon import quordle_bank
from fivefold.notes import Note
from fivefold.rules.calendar import FIRST_QUORDLE
from fivefold.rules.words import is_answer, parse_word
from fivefold.runtime import current

JULY_2022 = frozenset({"agora", "gipsy", "gypsy", "hussy", "junta", "junto", "mammy", "moron", "slave", "welch"})
FORMAT = Format("quordle-blacklist", 1)
STORED = "quordle-blacklist.json"
MAX_ROWS = 50_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Blacklist:
    words: frozenset[str] = JULY_2022
    own: bool = False

    @property
    def notes(self) -> tuple[str, ...]:
        if self.own:
            return ()
        return (
            Note(
                "old_blacklist",
                "This uses the built-in blacklist, the ten words of July 2022. The live game's longer list changes "
                "about one day in six. That list is in the game's own script, as a run of words with GIPSY among them.",
            ),
        )


def load_blacklist() -> Blacklist:
    def build(document: dict[str, Any]) -> Blacklist:
        if not isinstance(document["words"], list):
            raise TypeError("its words are not a list")
        return Blacklist(frozenset(parse_word(word, 5) for word in document["words"]), own=True)

    return FORMAT.load(STORED, build) or Blacklist()


def replace_blacklist(file: File) -> Blacklist:
    """Remember the words in `file`."""
    words = read_blacklist(file)
    load_blacklist()  # A stored list that is damaged or too new is reported, not overwritten.
    FORMAT.save(STORED, {"words": sorted(words)})
    return Blacklist(words, own=True)


def forget_blacklist() -> None:
    current().delete(STORED)


def check_blacklist(words: Collection[str]) -> None:
    """With most of the bank barred, four acceptable words would hardly ever come together."""
    bank = quordle_bank()
    barred = len(set(words).intersection(bank))
    if barred > len(bank) // 2:
        raise InputError(f"A blacklist may bar half of the bank's {len(bank):,} words at most, not {barred:,}.")


def read_blacklist(file: File) -> frozenset[str]:
    def is_title(words: list[str]) -> bool:
        return 2 * sum(len(word) != 5 for word in words) > len(words)

    words: set[str] = set()
    for where, row in word_rows(file, is_title, MAX_ROWS):
        with naming(where):
            words |= {parse_word(word, 5) for word in row}
            if not all(is_answer(word.lower()) for word in row):
                raise InputError("Quordle's words have only the letters a to z.")
    if not words:
        raise InputError(f"{file} has no words.")
    with naming(file.name):
        check_blacklist(words)
    return frozenset(words)


BOARDS = 4
DRAWS_TRIED = 12  # The live game rejects about one draw in five, so no day has needed so many.
OTHER_DRAW = Note(
    "other_draw",
    "Your rows fit another of the day's draws, so that is used: the game's blacklist differs from this one.",
)

Answers = tuple[str, ...]


@dataclass(frozen=True)
class Puzzle:
    day: dt.date
    number: int
    answers: Answers  # Top left, top right, bottom left, bottom right.
    notes: tuple[str, ...] = ()


def answers_on(day: dt.date, *, sequence: bool = False, played: Replay | None = None) -> Answers:
    """The day's answers, by the user's blacklist and by what they have `played`."""
    puzzle = players_puzzle(day, load_blacklist(), sequence, played)
    for text in puzzle.notes:
        log.warning(Note.of(text).prefixed("Note"))
    return puzzle.answers


def players_puzzle(day: dt.date, blacklist: Blacklist, sequence: bool, played: Replay | None) -> Puzzle:
    """The blacklist's draw, unless another explains the player's rows better.

    Every blacklist picks from the same run of draws. Colours rule the wrong ones out, and so does a finished game.
    """
    puzzle = daily_puzzle(day, blacklist.words, sequence=sequence)

    def fit(answers: Answers) -> int:
        try:
            return 1 + played(answers).won if played else 1
        except InputError:
            return 0

    best = max([puzzle.answers, *islice(_draws(puzzle.number, sequence), DRAWS_TRIED)], key=fit)
    return replace(puzzle, answers=best, notes=blacklist.notes if best == puzzle.answers else (OTHER_DRAW,))


def daily_puzzle(day: dt.date, blacklist: Collection[str], *, sequence: bool = False) -> Puzzle:
    return next(daily_puzzles(day, day, blacklist, sequence=sequence))


def daily_puzzles(
    first: dt.date, last: dt.date, blacklist: Collection[str], *, sequence: bool = False
) -> Iterator[Puzzle]:
    if first < FIRST_QUORDLE:
        raise InputError(f"There is no Quordle for {first}: the first was on {FIRST_QUORDLE}.")
    barred = frozenset(blacklist)
    check_blacklist(barred)
    for number in range((first - FIRST_QUORDLE).days, (last - FIRST_QUORDLE).days + 1):
        answers = next(filter(barred.isdisjoint, _draws(number, sequence)))
        yield Puzzle(FIRST_QUORDLE + dt.timedelta(days=number), number, answers)


def _draws(number: int, sequence: bool) -> Iterator[Answers]:
    """The game seeds a Mersenne Twister with the puzzle's number, and draws four words until it likes them all."""
    bank = quordle_bank()[:: -1 if sequence else 1]
    stream = np.random.RandomState(number)  # The legacy generator is seeded as the game's is.
    stream.randint(2**32, size=BOARDS, dtype=np.uint32)  # The first draw is thrown away.
    while True:
        outputs = stream.randint(2**32, size=BOARDS, dtype=np.uint32).tolist()
        answers = tuple(bank[(output >> 1) % len(bank)] for output in outputs)
        if len(set(answers)) == BOARDS:
            yield answers
