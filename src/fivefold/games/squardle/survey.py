"""The boards that a position allows: deduced, then counted exactly when that is quick, or else sampled."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Bits, Flags, Floats, Ints
from fivefold.engine.squardle.boards import LETTERS, SKELETONS, skeleton_starts
from fivefold.errors import ContradictionError, InputError
from fivefold.games.squardle.words import LETTER_WEIGHTS, Words
from fivefold.rules.feedback import Row
from fivefold.rules.squardle import ANY_NUMBER, SLOTS, WORDS, Clue, clues_of
from fivefold.runtime import UNLIMITED


class Need(NamedTuple):
    """A letter that must be on one of some squares that are not all in one word."""

    squares: tuple[int, ...]
    letter: int


class Deduction(NamedTuple):
    """Each word's candidates, and the needs left open. The boards that fit the hints are just those that
    are made of these candidates and meet these needs."""

    candidates: list[Ints]
    supplies: list[Ints]  # For each candidate, a bit for each need that it meets.
    required: int


def deduce(words: Words, clues: Iterable[Clue]) -> Deduction | None:
    """None if the hints are seen to contradict each other."""
    fits = np.ones((len(WORDS), len(words.answers)), np.bool_)
    barred = np.zeros((25, LETTERS), np.bool_)
    needs: dict[Need, None] = {}
    for squares, character, least, most in dict.fromkeys(fact for clue in clues for fact in clue.facts()):
        letter = ord(character) - ord("a")
        if most == 0:
            barred[squares, letter] = True
        elif len(squares) == 1:
            barred[squares[0]] |= np.arange(LETTERS) != letter
        elif squares in WORDS:
            fits[WORDS.index(squares)] &= (words.copies[letter] >= least) & (words.copies[letter] <= most)
        else:
            assert (least, most) == (1, ANY_NUMBER)
            needs[Need(squares, letter)] = None
    # A board has 21 letters and each of its four short lines three, so more needs than this cannot be met.
    if len(needs) > 21 + 4 * 3:
        return None
    candidates = [np.flatnonzero(row) for row in fits]
    # `[square, letter]`: the needs that are met by that letter there.
    meets = np.zeros((25, LETTERS), np.int64)
    for bit, need in enumerate(needs):
        meets[need.squares, need.letter] |= 1 << bit
    supplies = []
    for word, squares in enumerate(WORDS):
        letters = words.letters[candidates[word]]
        allowed = ~barred[squares, letters].any(axis=1)
        candidates[word] = candidates[word][allowed]
        supplies.append(np.bitwise_or.reduce(meets[squares, letters[allowed]], axis=1))
    return _propagated(words, Deduction(candidates, supplies, (1 << len(needs)) - 1))


def _propagated(words: Words, deduction: Deduction) -> Deduction | None:
    """Drop candidates that no crossing word agrees with, or that lack a letter which only their word can supply."""
    candidates, supplies, required = deduction
    while True:
        bits = [1 << words.letters[listed, ::2] for listed in candidates]
        offered = np.array([np.bitwise_or.reduce(letters, axis=0) for letters in bits])
        supplied = [int(np.bitwise_or.reduce(each)) for each in supplies]
        narrowed = False
        for word in range(len(WORDS)):
            crossing = offered[SLOTS:, word] if word < SLOTS else offered[:SLOTS, word - SLOTS]
            wanted = required
            for other in range(len(WORDS)):
                wanted &= ~supplied[other] if other != word else wanted
            keep: Flags = (bits[word] & crossing).all(axis=1) & (supplies[word] & wanted == wanted)
            if not keep.any():
                return None
            if not keep.all():
                candidates[word], supplies[word], narrowed = candidates[word][keep], supplies[word][keep], True
        if not narrowed:
            return deduction


MOST_LISTED = 50_000
MOST_STEPS = 40_000_000  # For a full count: about a fifth of a second.
FIRST_THINNING = 4**6
ENOUGH_SAMPLED = 250_000


@dataclass(frozen=True, eq=False)
class Survey:
    count: int
    exact: bool  # Whether every board was visited. If not, `count` and `chances` are estimates.
    candidates: tuple[Ints, ...]  # For each word. None that a possible board has is ever missing.
    chances: tuple[Floats, ...]  # Of each candidate.
    boards: Ints  # `[board, word]`: all of them, or a uniform sample.
    weights: Floats  # How likely the game is to make each of `boards`, relative to the others.

    @property
    def complete(self) -> bool:
        """Whether `boards` lists every possible board."""
        return self.exact and len(self.boards) == self.count


def whole_weights(weights: Floats) -> Ints:
    """Whole numbers in the same proportions, whose sum is the same in any order."""
    whole: Ints = np.ceil(weights / weights.max() * 2**20).astype(np.int64)
    return whole


@lru_cache(maxsize=16)
def survey_of(words: Words, rows: tuple[Row, ...]) -> Survey:
    clues = clues_of(rows)
    found = survey(words, clues)
    if found is None:
        raise _contradiction(words, clues)
    return found


def survey(words: Words, clues: Sequence[Clue], most_steps: int = MOST_STEPS) -> Survey | None:
    """None if no board fits. That verdict is never reached by sampling."""
    deduction = deduce(words, clues)
    if deduction is None:
        return None
    from fivefold.engine.squardle.boards import Candidates, walk

    given = Candidates(*_end_to_end(words, deduction), deduction.required)
    listed = np.empty((MOST_LISTED, 6), np.int64)

    def attempt(thinning: int, limit: int) -> tuple[int, int, int, Floats]:
        totals = np.zeros(len(given.words))
        return *walk(given, thinning, limit, listed, totals), totals

    thinning = 1
    visited, kept, steps, totals = attempt(thinning, most_steps // 20)
    if steps > most_steps // 20:
        # Ever larger samples, until one is large enough or shows that a full count is affordable.
        thinning = FIRST_THINNING
        while True:
            visited, kept, steps, totals = attempt(thinning, UNLIMITED)
            affordable = visited and steps * thinning <= most_steps
            if thinning == 1 or (visited >= ENOUGH_SAMPLED and not affordable):
                break
            thinning = 1 if affordable else thinning // 4
    if not visited:
        return None
    edges = np.cumsum([len(each) for each in deduction.candidates])[:-1]
    candidates, chances = deduction.candidates, np.split(totals, edges)
    if thinning == 1:
        candidates = [each[weights > 0] for each, weights in zip(candidates, chances, strict=True)]
        chances = [weights[weights > 0] for weights in chances]
    weights = np.ones(kept)
    for word in range(6):
        weights *= given.weights[listed[:kept, word]]
    return Survey(
        count=visited * thinning,
        exact=thinning == 1,
        candidates=tuple(candidates),
        chances=tuple(each / math.fsum(each.tolist()) for each in chances),
        boards=given.words[listed[:kept]],
        weights=weights,
    )


def _end_to_end(words: Words, deduction: Deduction) -> tuple[Ints, Ints, Floats, Ints, Ints, Ints]:
    answers = np.concatenate(deduction.candidates)
    owners = np.repeat(np.arange(6), [len(each) for each in deduction.candidates])
    skeletons = words.skeletons[answers]
    places = owners * (SKELETONS + 1) + skeletons
    gaps = np.diff(places, prepend=-1, append=6 * (SKELETONS + 1) - 1)
    starts = np.repeat(np.arange(len(answers) + 1), gaps.astype(np.intp))
    endings = np.zeros((6, LETTERS**2), np.int64)
    np.bitwise_or.at(endings, (owners, skeletons // LETTERS), 1 << skeletons % LETTERS)
    supplies = np.concatenate(deduction.supplies)
    return answers, skeletons, words.chances[owners, answers], supplies, starts.reshape(6, -1), endings


def _contradiction(words: Words, clues: tuple[Clue, ...]) -> InputError:
    """Names the first hint that leaves no board, and the last earlier one that it takes to rule that hint out."""

    def fewest_to_fail(kept: tuple[Clue, ...], most: int) -> int:
        least = 0
        while least < most:
            middle = (least + most) // 2
            if survey(words, clues[:middle] + kept, MOST_STEPS // 100) is None:
                most = middle
            else:
                least = middle + 1
        return least

    culprit = fewest_to_fail((), len(clues)) - 1
    if culprit < 0:
        return InputError(f"No Squardle board can be made from the answers of {words.model}.")
    rival = fewest_to_fail((clues[culprit],), culprit) - 1
    if rival < 0:
        return ContradictionError(f"No board has {clues[culprit]}. Check that square.")
    clash = f"No board has {clues[culprit]} together with {clues[rival]}"
    if survey(words, (clues[rival], clues[culprit]), MOST_STEPS // 100) is None:
        return ContradictionError(f"{clash}. Check those squares.")
    # Both may be right, with the slip in any guess whose hints it takes to rule them out.
    pair = clues[rival], clues[culprit]
    turns = sorted({clue.turn for clue in clues[:rival]})
    without = {turn: tuple(clue for clue in clues[:rival] if clue.turn != turn) + pair for turn in turns}
    needed = [turn for turn in turns if survey(words, without[turn], MOST_STEPS // 100)] or turns
    guesses = " and ".join(f"guess {turn}" for turn in needed)
    return ContradictionError(f"{clash} and the hints before that. Check those squares, and all of {guesses}.")


# With fewer answers than this, the game's method of trial and error seldom hits on a board.
FEWEST_ANSWERS = 2000


def generated_boards(words: Words, generator: np.random.Generator, count: int) -> Ints:
    """`[board, word]`, as numbers of answers."""
    from fivefold.engine.squardle.boards import generate

    # NumPy promises that the raw stream of a seed never changes; it makes no such promise of `integers`.
    seeds: Bits = generator.bit_generator.random_raw(count)
    if len(words.answers) >= FEWEST_ANSWERS:
        boards = generate(skeleton_starts(words.skeletons), np.repeat(np.arange(LETTERS), LETTER_WEIGHTS), seeds)
        if (boards >= 0).all():
            return boards
    possible = survey_of(words, ())
    steps = np.cumsum(whole_weights(possible.weights))
    drawn: Ints = possible.boards[np.searchsorted(steps, (seeds >> np.uint64(1)).astype(np.int64) % steps[-1], "right")]
    return drawn


def spelled(words: Words, board: Ints) -> tuple[str, ...]:
    return tuple(words.answers[word] for word in board.tolist())
