"""Random boards. A seed gives the same boards on any machine."""

import numpy as np

from fivefold.engine.arrays import Bits, Ints
from fivefold.engine.squardle.skeletons import LETTERS, skeleton_starts
from fivefold.games.squardle.survey import survey_of, whole_weights
from fivefold.games.squardle.words import LETTER_WEIGHTS, Words

# With fewer answers than this, the game's method of trial and error seldom hits on a board.
FEWEST_ANSWERS = 2000


def generated_boards(words: Words, generator: np.random.Generator, count: int) -> Ints:
    """`[board, word]`, as numbers of answers."""
    from fivefold.engine.squardle.generator import generate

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
