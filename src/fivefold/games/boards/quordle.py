"""Quordle's daily puzzles, and the blacklist of words that its generator rejects."""

import datetime as dt
import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from fivefold.errors import ContradictionError, InputError, naming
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
LAST_DAY_OF_BUNDLED = dt.date(2022, 7, 31)  # The game has added a hundred words since.
FORMAT = Format("quordle-blacklist", 1)
STORED = "quordle-blacklist.json"
MAX_ROWS = 50_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Blacklist:
    words: frozenset[str] = JULY_2022
    own: bool = False

    def doubt(self, day: dt.date) -> float:
        """The chance that the real game refused a draw of that day which this list allows."""
        return 0.001 if self.own or day <= LAST_DAY_OF_BUNDLED else 1 / 6


def load_blacklist() -> Blacklist:
    def build(document: dict[str, Any]) -> Blacklist:
        if not isinstance(document["words"], list):
            raise TypeError("its words are not a list")
        words = frozenset(parse_word(word, 5) for word in document["words"])
        check_blacklist(words)
        return Blacklist(words, own=True)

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
SURE = 0.99
BARRED_ODDS = 0.001  # That the game allowed a draw which the blacklist bars.
SOLVING_ODDS = 100  # A player is this much likelier to have typed a word of the real draw than one of another.

Answers = tuple[str, ...]  # Top left, top right, bottom left, bottom right.


class Draw(NamedTuple):
    answers: Answers
    probability: float


@dataclass(frozen=True)
class Puzzle:
    """Every blacklist picks from the same run of draws, so a day's puzzle is one of a few."""

    day: dt.date
    draws: tuple[Draw, ...]  # Those that it could be, likeliest first.

    @property
    def number(self) -> int:
        return (self.day - FIRST_QUORDLE).days

    @property
    def answers(self) -> Answers:
        return self.draws[0].answers

    @property
    def certain(self) -> bool:
        return self.draws[0].probability >= SURE


def daily_puzzle(day: dt.date, blacklist: Blacklist, *, sequence: bool = False, played: Replay | None = None) -> Puzzle:
    """The day's draws, weighed by the blacklist and by how well each explains what was `played`."""
    if day < FIRST_QUORDLE:
        raise InputError(f"There is no Quordle for {day}: the first was on {FIRST_QUORDLE}.")
    odds: dict[Answers, float] = {}
    reached, allowed = 1.0, 0
    for answers in _draws((day - FIRST_QUORDLE).days, sequence):
        if blacklist.words.isdisjoint(answers):
            odds[answers] = reached
            reached *= blacklist.doubt(day)
            allowed += 1
        else:
            odds[answers] = reached * BARRED_ODDS
        if allowed == DRAWS_TRIED:
            break
    if played:
        odds = _explaining(odds, played)
    if not odds:
        raise ContradictionError(f"No draw of {day} gives those colours. Check them, and the date.")
    total = sum(odds.values())
    draws = (Draw(answers, share / total) for answers, share in odds.items())
    return Puzzle(day, tuple(sorted(draws, key=lambda draw: -draw.probability)))


def _explaining(odds: dict[Answers, float], played: Replay) -> dict[Answers, float]:
    """The draws that give the player's colours. A mistake that is no matter of colours is raised as it is."""
    fitting, mistakes = {}, []
    for answers, share in odds.items():
        try:
            fitting[answers] = share * SOLVING_ODDS ** sum(board.solved for board in played(answers).boards)
        except InputError as error:
            mistakes.append(error)
    if not fitting and all(error.note.code != "other_colours" for error in mistakes):
        raise mistakes[0]
    return fitting


def answers_on(day: dt.date, *, sequence: bool = False, played: Replay | None = None) -> Answers:
    """The day's likeliest answers. A player's bare guesses are never coloured by a draw that is in doubt."""
    puzzle = daily_puzzle(day, load_blacklist(), sequence=sequence, played=played)
    if not puzzle.certain:
        if played and played(puzzle.answers).rows != played(puzzle.draws[1].answers).rows:
            raise InputError(Note("which_draw"))
        log.warning(doubt_about(puzzle).prefixed("Note"))
    return puzzle.answers


def doubt_about(puzzle: Puzzle) -> Note:
    return Note("old_blacklist", chance=puzzle.draws[0].probability)


def days_with(word: str, first: dt.date, last: dt.date, blacklist: Blacklist, *, sequence: bool) -> Iterator[Puzzle]:
    """The puzzles whose likeliest draw has the word."""
    if first < FIRST_QUORDLE:
        raise InputError(f"There is no Quordle for {first}: the first was on {FIRST_QUORDLE}.")
    for number in range((first - FIRST_QUORDLE).days, (last - FIRST_QUORDLE).days + 1):
        if word in next(filter(blacklist.words.isdisjoint, _draws(number, sequence))):
            yield daily_puzzle(FIRST_QUORDLE + dt.timedelta(days=number), blacklist, sequence=sequence)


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
