"""The rows in a screenshot."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated

import numpy as np

from fivefold.errors import InputError
from fivefold.formats.pictures.grid import Pixels
from fivefold.formats.pictures.reading import Place, Reading, letters_in, read_picture
from fivefold.formats.text import File
from fivefold.games.game import FAMILIES, game_named
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import ModelChoice
from fivefold.results import Noted, reported

MOST_PICTURES = 16
USUAL_LETTERS, OTHER_LETTERS = 5, (4, 6, 7)


@dataclass(frozen=True)
class Canvas:
    """Pixels line by line from the top, as a page has them: a byte each for red, green, blue and perhaps alpha."""

    width: int
    height: int
    base64: str

    def pixels(self) -> Pixels:
        with suppress(ValueError):
            data = np.frombuffer(base64.b64decode(self.base64, validate=True), dtype=np.uint8)
            pixels = data.reshape(self.height, self.width, -1)
            if pixels.shape[2] in (3, 4):
                return pixels[..., :3]
        raise InputError(Note("picture_malformed"))


@dataclass(frozen=True)
class Screenshot(Noted):
    """The game that was read. Each note is a reason to check it."""

    rows: tuple[str, ...]
    boards: int
    game: str | None  # None if some of its boards seem to be out of view.
    model: str | None  # The one to play it with, if its words turned out not to have five letters.
    doubtful: tuple[Place, ...]

    @reported
    def sure(self) -> bool:
        return not self.notes


@operation(stored=False, most_bytes=48 * 2**20)
def read(
    *images: Annotated[
        File,
        Flag(
            "A screenshot. For many boards that do not fit in one, several, from the top.", "IMAGE...", "", only="cli"
        ),
    ],
    pictures: Annotated[tuple[Canvas, ...], Flag("The pixels of each.", most=MOST_PICTURES, only="route")] = (),
    choice: ModelChoice,
) -> Screenshot:
    """The rows in a screenshot, and which tiles to check."""
    parts = [*map(_decoded, images), *(canvas.pixels() for canvas in pictures)]
    if not parts:
        raise InputError(Note("no_picture"))
    if choice.model or choice.has_own_lists:
        reading, model = _read(parts, choice.load()), None
    else:
        reading, model = _read_at_any_length(parts, choice)
    count = len(reading.boards)
    games = [name for name in FAMILIES if reading.whole and game_named(name).hidden_words == count]
    return Screenshot(reading.rows, count, games[0] if games else None, model, reading.doubtful, notes=reading.notes)


def _decoded(image: File) -> Pixels:
    from fivefold.host.images import pixels_of  # A browser decodes its own pictures, and has no Pillow.

    return pixels_of(image)


def _read_at_any_length(parts: Sequence[Pixels], choice: ModelChoice) -> tuple[Reading, str | None]:
    """Measuring the rows takes several readings' time, so five letters are tried first."""
    usual = replace(choice, model="frequency", letters=None).load()
    with suppress(InputError):
        if not (reading := _read(parts, usual)).garbled:
            return reading, None
    letters = letters_in(parts[0], (USUAL_LETTERS, *OTHER_LETTERS))
    if letters == USUAL_LETTERS:
        return _read(parts, usual), None
    name = f"english-{letters}"
    return _read(parts, replace(choice, model=name).load()), name


def _read(parts: Sequence[Pixels], model: Model) -> Reading:
    known = dict(zip(model.answers, model.weights, strict=True))
    weights = [known.get(word, 0) for word in model.guesses]
    return reduce(Reading.joined, (read_picture(part, model.guesses, weights) for part in parts))
