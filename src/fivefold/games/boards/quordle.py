"""Quordle's daily puzzles, and the blacklist of words that its generator rejects."""

import datetime as dt
import logging
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from fivefold.errors import InputError, naming
from fivefold.formats.documents import Format
from fivefold.formats.text import File
from fivefold.models.lexicon import quordle_bank
from fivefold.notes import Note
from fivefold.rules.calendar import FIRST_QUORDLE
from fivefold.rules.words import parse_word
from fivefold.runtime import current

JULY_2022 = frozenset({"agora", "gipsy", "gypsy", "hussy", "junta", "junto", "mammy", "moron", "slave", "welch"})
FORMAT = Format("quordle-blacklist", 1)
STORED = "quordle-blacklist.json"
MAX_BYTES = 2**20
HEADER_LINES = 5  # A title or a heading may stand this far down, before the first word.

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
                "about one day in six.",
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
    words = parse_blacklist(file.text(MAX_BYTES), file)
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


def parse_blacklist(text: str, source: object) -> frozenset[str]:
    """Words separated by lines, spaces or commas, perhaps quoted as in a JSON list. `#` begins a comment."""
    words: set[str] = set()
    for number, line in enumerate(text.splitlines(), 1):
        tokens = re.findall(r"""[^\s,;"'\[\]\x1a]+""", line.partition("#")[0])
        if not words and number <= HEADER_LINES and 2 * sum(len(token) != 5 for token in tokens) > len(tokens):
            log.info("%s, line %d: skipped a header.", source, number)
            continue
        with naming(f"{source}, line {number}"):
            words |= {parse_word(token, 5) for token in tokens}
    if not words:
        raise InputError(f"{source} has no words.")
    with naming(str(source)):
        check_blacklist(words)
    return frozenset(words)


BOARDS = 4


@dataclass(frozen=True)
class Puzzle:
    day: dt.date
    number: int
    answers: tuple[str, ...]  # Top left, top right, bottom left, bottom right.


def answers_on(day: dt.date, *, sequence: bool = False) -> tuple[str, ...]:
    """The day's answers under the user's blacklist."""
    blacklist = load_blacklist()
    answers = daily_puzzle(day, blacklist.words, sequence=sequence).answers
    for text in blacklist.notes:
        log.warning(Note.of(text).prefixed("Note"))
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
