"""The words that a board could still be, and how a guess would split them."""

from typing import NamedTuple

import numpy as np

from fivefold.errors import InputError
from fivefold.games.advice import Board
from fivefold.games.position import Position
from fivefold.rules.feedback import decode


class Bucket(NamedTuple):
    """The words that would give one feedback, likeliest first."""

    feedback: str
    probability: float
    words: tuple[str, ...]


def buckets_of(position: Position, guess: str, board: int = 0) -> list[Bucket]:
    """Likeliest first. `board` counts from 0."""
    if position.rules.game == "squardle":
        raise InputError("A Squardle guess splits whole grids, so it has no buckets of words.")
    lexicon, left = position.model.lexicon, board_of(position, board)
    words, chances = lexicon.indices(left.words), np.array(left.probabilities)
    codes = lexicon.spelling.replies(lexicon.index[lexicon.parse(guess)], words)
    buckets = [
        Bucket(
            decode(code, lexicon.length),
            float(chances[codes == code].sum()),
            tuple(lexicon.words[word] for word in words[codes == code].tolist()),
        )
        for code in np.unique(codes).tolist()
    ]
    return sorted(buckets, key=lambda bucket: -round(bucket.probability, 12))


def board_of(position: Position, board: int) -> Board:
    """One of `Advice.boards`, with no search."""
    if not 0 <= board < len(position.remaining):
        raise InputError(f"{position.rules.game.title()} has no board {board + 1}.")
    return position.game.boards(position)[board]
