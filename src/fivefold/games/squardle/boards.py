"""Random boards. A seed gives the same boards on any machine."""

import numpy as np

from fivefold.engine.arrays import Bits, Ints
from fivefold.engine.squardle.skeletons import LETTERS, skeleton_starts
from fivefold.games.squardle.survey import survey_of
from fivefold.games.squardle.words import LETTER_WEIGHTS, Words


def generated_boards(words: Words, generator: np.random.Generator, count: int) -> Ints:
    """`[board, word]`, as numbers of answers. Drawing them one at a time gives the same boards."""
    from fivefold.engine.squardle.generator import generate

    # NumPy promises that the raw stream of a seed never changes; it makes no such promise of `integers`.
    seeds: Bits = generator.bit_generator.random_raw(count)
    boards = generate(skeleton_starts(words.skeletons), np.repeat(np.arange(LETTERS), LETTER_WEIGHTS), seeds)
    missing = boards[:, 0] < 0
    if missing.any():  # A short list makes too few boards for the game's method to hit on one.
        possible = survey_of(words, ()).boards
        boards[missing] = possible[seeds[missing] % np.uint64(len(possible))]
    return boards


def spelled(words: Words, board: Ints) -> tuple[str, ...]:
    return tuple(words.answers[word] for word in board.tolist())
