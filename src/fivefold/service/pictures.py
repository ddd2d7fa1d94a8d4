"""The rows in a screenshot."""

import base64
from dataclasses import dataclass
from functools import reduce
from typing import ClassVar

import numpy as np
from typing_extensions import TypedDict

from fivefold.errors import InputError
from fivefold.formats.pictures.grid import Pixels
from fivefold.formats.pictures.reading import Reading, read_picture
from fivefold.formats.text import File
from fivefold.games.game import FAMILIES, game_named
from fivefold.notes import Note, note_fields
from fivefold.service import shapes
from fivefold.service.requests import Job, ModelFields, Request, option

MOST_PICTURES = 16


class Picture(TypedDict):
    """Pixels line by line from the top, as a canvas gives them: a byte each for red, green, blue and perhaps alpha."""

    width: int
    height: int
    base64: str


class Place(TypedDict):
    row: int
    column: int


class Rows(shapes.Noted):
    rows: list[str]
    sure: bool
    boards: int
    game: str | None
    doubtful: list[Place]


@dataclass(frozen=True)
class Screenshot:
    """The game that was read."""

    rows: tuple[str, ...]
    boards: int
    game: str | None  # None if some of its boards seem to be out of view.
    doubtful: tuple[tuple[int, int], ...]  # The row and column of each tile to check, counted from 0.
    notes: tuple[Note, ...]  # Each reason to check it.

    @property
    def sure(self) -> bool:
        return not self.notes

    def to_dict(self) -> Rows:
        noted = note_fields(self.notes)
        return Rows(
            rows=list(self.rows),
            sure=self.sure,
            boards=self.boards,
            game=self.game,
            doubtful=[Place(row=row, column=column) for row, column in self.doubtful],
            notes=noted["notes"],
            note_data=noted["note_data"],
        )


@dataclass(frozen=True, kw_only=True)
class ReadRequest(Request[Screenshot]):
    """The rows in a screenshot, and which tiles to check. Several pictures are parts of one game, from the top."""

    most_bytes: ClassVar[int] = 48 * 2**20
    pictures: tuple[Picture | Pixels, ...] = option(
        (), "The pixels of each.", most=MOST_PICTURES, only="route", kind=tuple[Picture, ...]
    )
    guess_list: File | None = option(None, "Your own list of accepted words.", flag="--guesses", only="cli")
    # These come with a request for advice or a review.
    answer_list: File | None = None
    letters: int | None = None
    fold_accents: bool = False
    keep_letters: str = ""

    def answer(self, job: Job) -> Screenshot:
        if not self.pictures:
            raise InputError(Note("no_picture", "There is no picture to read."))
        model = ModelFields(
            model=None if self.guess_list or self.answer_list else "frequency",
            guess_list=self.guess_list,
            answer_list=self.answer_list,
            letters=self.letters,
            fold_accents=self.fold_accents,
            keep_letters=self.keep_letters,
        ).load_model()
        known = dict(zip(model.answers, model.weights, strict=True))
        weights = [known.get(word, 0) for word in model.guesses]
        reading = reduce(Reading.joined, (read_picture(_pixels(one), model.guesses, weights) for one in self.pictures))
        count = len(reading.boards)
        games = (name for name in FAMILIES if game_named(name).hidden_words == count)
        return Screenshot(
            reading.rows, count, next(games, None) if reading.whole else None, reading.doubtful, reading.notes
        )


def _pixels(picture: Picture | Pixels) -> Pixels:
    if isinstance(picture, np.ndarray):
        return picture
    try:
        data = np.frombuffer(base64.b64decode(picture["base64"], validate=True), dtype=np.uint8)
        pixels = data.reshape(picture["height"], picture["width"], -1)
        if pixels.shape[2] in (3, 4):
            return pixels[..., :3]
    except ValueError:
        pass
    raise InputError(Note("picture_malformed", "A picture needs three or four bytes for each pixel, in base64."))
