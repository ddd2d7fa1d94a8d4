"""What a pasted text holds."""

from dataclasses import dataclass
from typing import Annotated

from fivefold.errors import InputError
from fivefold.formats import shares as formats
from fivefold.formats.shares import MAX_CHARACTERS, Share
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.results import Noted

PASTE_BYTES = 12 * MAX_CHARACTERS + 2**16  # JSON may write an emoji as two escapes.


@dataclass(frozen=True)
class Shares(Noted):
    shares: tuple[Share, ...]


@operation(route=None)
def read_shares(text: str) -> list[Share]:
    """Every game in a pasted text. Raises `InputError` if there is none."""
    return formats.read_shares(text)


@operation(stored=False, most_bytes=PASTE_BYTES)
def shares(text: Annotated[str, Flag("A pasted share, or guesses.")]) -> Shares:
    """What a pasted text tells of each game in it. If it holds none, a note says why."""
    try:
        return Shares(tuple(read_shares(text)))
    except InputError as error:  # Usual for a text that is still being typed.
        return Shares((), notes=(error.note,))
