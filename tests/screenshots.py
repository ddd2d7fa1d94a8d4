"""Drawn screenshots. Their font is Pillow's own, which the reader's network was not trained on."""

import io
import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fivefold.rules.feedback import score


class Theme(NamedTuple):
    ground: str
    grey: str
    yellow: str
    green: str
    outline: str
    text: str
    on_grey: str = "white"
    on_colour: str = "white"
    empty: str | None = None
    radius: float = 0


THEMES = {
    "light": Theme("white", "#787c7e", "#c9b458", "#6aaa64", "#d3d6da", "black"),
    "dark": Theme("#121213", "#3a3a3c", "#b59f3b", "#538d4e", "#3a3a3c", "white"),
    "light contrast": Theme("white", "#787c7e", "#85c0f9", "#f5793a", "#d3d6da", "black", on_colour="black"),
    "dark contrast": Theme("#121213", "#3a3a3c", "#85c0f9", "#f5793a", "#3a3a3c", "white"),
    "slate": Theme("white", "#94a3b8", "#eab308", "#22c55e", "#e2e8f0", "black", radius=0.08),
    "night": Theme("#1f2937", "#374151", "#ffcc00", "#00cc88", "#111827", "white", "white", "black", "#111827", 0.1),
    "pale": Theme("#f9fafb", "#d4d4d8", "#ffcc00", "#00cc88", "#e4e4e7", "black", "black", "black", "#e4e4e7", 0.1),
    "plum": Theme("#6e5c62", "#312a2c", "#d3ad69", "#3aa394", "#4c4347", "white", empty="#615458", radius=0.2),
}


def rows_of(guesses, answers):
    """The rows that a reader should give."""
    return tuple(
        f"{guess}:" + ",".join("*" if one in guesses[:turn] else score(guess, one) for one in answers)
        for turn, guess in enumerate(guesses)
    )


@dataclass
class Screen:
    """A header, boards and a keyboard, as on a phone."""

    theme: Theme = THEMES["dark"]
    tile: int = 62
    wide: float = 1  # A tile's width over its height.
    across: int = 1
    limit: int = 6
    letters: int = 5
    margin: int = 40
    keyboard: bool = True
    font: str | None = None

    @property
    def gap(self):
        return max(2, round(self.tile * 0.08))

    def corner(self, row, column, board=0):
        down, along = divmod(board, self.across)
        x = (
            self.margin
            + (along * self.letters + column) * (round(self.tile * self.wide) + self.gap)
            + along * 2 * self.gap
        )
        return x, 2 * self.tile + (down * self.limit + row) * (self.tile + self.gap) + down * 4 * self.gap

    def draw(self, guesses, answers, typed=""):
        theme, tile = self.theme, self.tile
        right, bottom = self.corner(self.limit, self.letters, len(answers) - 1)
        image = Image.new("RGB", (right + self.margin, bottom + 4 * tile), theme.ground)
        pen = ImageDraw.Draw(image)
        self.write(pen, (image.width / 2, tile / 2), "Wordle", theme.text, 0.5)
        pen.line([0, tile, image.width, tile], theme.outline)
        fills = {".": theme.grey, "y": theme.yellow, "g": theme.green}
        for board, answer in enumerate(answers):
            played = guesses[: guesses.index(answer) + 1] if answer in guesses else guesses
            texts = [*played, "" if answer in guesses else typed, *[""] * self.limit]
            for row, column in np.ndindex(self.limit, self.letters):
                x, y = self.corner(row, column, board)
                box = [x, y, x + round(tile * self.wide) - 1, y + tile - 1]
                if row < len(played):
                    colour = score(played[row], answer)[column]
                    pen.rounded_rectangle(box, theme.radius * tile, fills[colour])
                    ink = theme.on_grey if colour == "." else theme.on_colour
                else:
                    pen.rounded_rectangle(box, theme.radius * tile, theme.empty, theme.outline, max(1, tile // 30))
                    ink = theme.text
                self.write(pen, (x + tile * self.wide / 2, y + tile / 2), texts[row][column : column + 1].upper(), ink)
        pitch = min(image.width / 10.2, tile)
        for line, keys in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"] * self.keyboard):
            for at, key in enumerate(keys):
                x, y = image.width / 2 + (at - len(keys) / 2 + 0.05) * pitch, bottom + (0.5 + line) * tile
                pen.rounded_rectangle(
                    [x, y, x + 0.9 * pitch, y + 0.9 * tile], 4, random.Random(key).choice([*fills.values()])
                )
                self.write(pen, (x + 0.45 * pitch, y + 0.45 * tile), key, theme.on_grey, 0.3)
        return image

    def toast(self, image, row, column, width=1.2, text="Splendid"):
        """Lay a message over a tile."""
        x, y = (edge + self.tile / 2 for edge in self.corner(row, column))
        pen, reach = ImageDraw.Draw(image), width * self.tile / 2
        pen.rounded_rectangle([x - reach, y - 0.35 * self.tile, x + reach, y + 0.35 * self.tile], 4, self.theme.text)
        self.write(pen, (x, y), text, self.theme.ground, 0.22)
        return image

    def write(self, pen, place, text, ink, size=0.52):
        size *= self.tile
        face = ImageFont.truetype(self.font, size) if self.font else ImageFont.load_default(size)
        pen.text(place, text, ink, face, "mm", stroke_width=0 if self.font else size / 45)


def spoiled(image, scale=1, quality=None):
    """The pixels of a picture that has been scaled and compressed."""
    image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.LANCZOS)
    if quality:
        image.save(file := io.BytesIO(), "JPEG", quality=quality)
        image = Image.open(file)
    return np.asarray(image)
