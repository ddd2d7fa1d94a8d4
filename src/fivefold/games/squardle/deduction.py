"""Narrowing the six words by what the hints say, before any board is put together."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.squardle.skeletons import LETTERS
from fivefold.games.squardle.words import Words
from fivefold.rules.squardle.clues import ANY_NUMBER, Clue
from fivefold.rules.squardle.grid import SLOTS, WORDS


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
