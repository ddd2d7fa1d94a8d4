"""The text that games make for sharing."""

from fivefold.formats.shares.grids import CutShortError
from fivefold.formats.shares.guesses import typed_rows
from fivefold.formats.shares.headers import RECAP
from fivefold.formats.shares.reading import MAX_CHARACTERS, MAX_GAMES, Piece, pieces_of, read_shares
from fivefold.formats.shares.share import USUAL_LENGTH, USUAL_LIMIT, Share
from fivefold.formats.shares.squares import TILE, runs_in, tidy

__all__ = [
    "MAX_CHARACTERS",
    "MAX_GAMES",
    "RECAP",
    "TILE",
    "USUAL_LENGTH",
    "USUAL_LIMIT",
    "CutShortError",
    "Piece",
    "Share",
    "pieces_of",
    "read_shares",
    "runs_in",
    "tidy",
    "typed_rows",
]
