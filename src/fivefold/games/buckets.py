"""The words that a board could still be, and how a guess would split them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fivefold.errors import InputError
from fivefold.games.advice import Board
from fivefold.games.boards.figures import boards_of
from fivefold.games.boards.layout import layout_of
from fivefold.games.game import FAMILIES
from fivefold.games.position import Position
from fivefold.games.squardle.state import word_boards
from fivefold.games.wordle.candidates import candidates_of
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
    family = FAMILIES[position.rules.game]
    if not 0 <= board < len(position.remaining):
        raise InputError(f"{position.rules.game.title()} has no board {board + 1}.")
    if family == "boards":
        return boards_of(position.model, position.derived(layout_of))[board]
    if family == "squardle":
        return word_boards(position)[board]
    left = position.derived(candidates_of).board(position.model, solved=position.won)
    # Absurdle's host counts words and ignores their weights.
    return replace(left, probabilities=(1 / left.remaining,) * left.remaining) if family == "absurdle" else left
