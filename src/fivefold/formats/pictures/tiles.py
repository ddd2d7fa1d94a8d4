"""What one tile shows: its colour, and how likely each letter is.

A letter that stands clear is scored by a small neural network. One that a toast or the picture's edge touches is
compared with an average of each letter, where it can be seen. `scripts/make_letter_weights.py` makes both from fonts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from fivefold.formats.pictures.grid import Pixels, Strip, regions

Plane = NDArray[np.float32]
Bounds = tuple[float, float, float, float]  # Left, top, right, bottom.

PATCH = 48  # The side of a tile's copy, in pixels.
GLYPH = 16  # The side of a letter's copy.
INSET = 0.05  # How much of each side is left out, with any outline.
FAINTEST_INK = 28
MIDDLING = 125  # A brightness.
LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)
# No letter is ever ruled out, so that the word list and the colours can overrule the network.
LEAST_CHANCE = 5e-6


@dataclass(frozen=True)
class Tile:
    colour: Plane
    samples: Plane  # Colours from all over the part that can be seen.
    ink: Plane
    hidden: NDArray[np.bool_]
    letter: Bounds | None  # Where the letter is, if one stands clear.
    blank: bool
    stretch: float  # The width of a pixel of `ink` over its height.


def look_at(pixels: Pixels, strip: Strip) -> list[Tile]:
    tiles = []
    fractions = INSET + (1 - 2 * INSET) * (np.arange(2 * PATCH) + 0.5) / (2 * PATCH)
    for left, top, right, bottom in strip.boxes:
        width = min(right - left, 1.2 * (bottom - top))
        xs, ys = (left + right) / 2 + (fractions - 0.5) * width, top + fractions * (bottom - top)
        fine = pixels.take(ys.astype(np.intp), axis=0, mode="clip").take(xs.astype(np.intp), axis=1, mode="clip")
        lines = fine[::2].astype(np.float32) + fine[1::2]
        outside = ((ys < max(strip.top, 0)) | (ys >= min(strip.bottom, len(pixels))))[::2, None]
        outside = outside | ((xs < 0) | (xs >= pixels.shape[1]))[::2]
        tiles.append(_tile((lines[:, ::2] + lines[:, 1::2]) / 4, outside, width / (bottom - top)))
    return tiles


def _tile(patch: Plane, outside: NDArray[np.bool_], stretch: float) -> Tile:
    samples = patch[::3, ::3][~outside[::3, ::3]] if not outside[::3, ::3].all() else patch[0]
    tile = _against(_median(samples), patch, samples, outside, stretch)
    if tile.letter or tile.blank:
        return tile
    # A toast, which is nearly white or black, may cover most of the tile. Then its top or foot has its own colour.
    parts = (samples, samples[: len(samples) // 5 + 1], samples[-len(samples) // 5 :])
    colour = min(map(_median, parts), key=lambda colour: abs(float(colour @ LUMA) - MIDDLING))
    return _against(colour, patch, samples, outside, stretch)


def _median(samples: Plane) -> Plane:
    """By brightness, so that it is a colour that is really there."""
    middle = np.argsort(samples @ LUMA)[len(samples) * 2 // 5 : len(samples) * 3 // 5 + 1]
    colour: Plane = samples[middle].mean(axis=0)
    return colour


def _against(colour: Plane, patch: Plane, samples: Plane, outside: NDArray[np.bool_], stretch: float) -> Tile:
    """The tile, if `colour` is its own. Ink is told by brightness, which survives JPEG better than hue does."""
    contrast = np.where(outside, 0, np.abs((patch - colour) @ LUMA))
    centre = slice(PATCH // 4, -PATCH // 4)
    strongest = max(float(contrast[centre, centre].max()), FAINTEST_INK)
    ink = np.minimum(contrast / strongest, 1)
    marked = (ink > 0.45) | outside

    # Whatever reaches the rim is not the letter: an outline, a round corner, a toast, or what is out of view.
    lines, starts, ends, labels = regions(marked)
    at_rim = np.zeros(len(labels), dtype=np.bool_)
    at_rim[labels[(lines == 0) | (lines == PATCH - 1) | (starts == 0) | (ends == PATCH)]] = True
    sizes = np.bincount(labels, ends - starts, len(labels)) * ~at_rim
    own = sizes[labels] >= max(8, 0.2 * sizes.max(initial=0))
    hidden = outside | _straight_from_rim(marked & ~outside) if at_rim.any() else outside
    blank = strongest == FAINTEST_INK or (not own.any() and not marked[centre, centre].any())
    letter = None
    if own.any() and not blank:
        left, top, right, bottom = starts[own].min(), lines[own].min(), ends[own].max(), lines[own].max() + 1
        central = abs(left + right - PATCH) < 0.3 * PATCH and abs(top + bottom - PATCH) < 0.4 * PATCH
        if central and bottom - top > 0.18 * PATCH and not hidden[top:bottom, left:right].any():
            letter = (float(left), float(top), float(right), float(bottom))
    # The band that a toast fills. Whatever shows of a letter's stems below it can still be compared.
    if letter is None and len(band := np.flatnonzero(marked[:, PATCH // 5 : -PATCH // 5].all(axis=1))) > 2:
        hidden = outside.copy()
        hidden[0 if band[0] < PATCH // 2 else band[0] - 1 : band[-1] + 2] = True
    return Tile(colour, samples, np.where(hidden, np.float32(0), ink), hidden, letter, blank, stretch)


def _straight_from_rim(marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The marks that a straight line of marks joins to the rim, and their neighbours."""
    reached = np.zeros_like(marked)
    for turn in range(4):
        np.rot90(reached, turn)[...] |= np.logical_and.accumulate(np.rot90(marked, turn))
    for view in (reached, reached.T):
        view[1:] |= view[:-1].copy()
        view[:-1] |= view[1:].copy()
    return reached


def glyph(plane: Plane, bounds: Bounds, stretch: float) -> Plane:
    """The part of a plane around a letter, at a standard size. Only a letter wider than it is tall is squeezed."""
    left, top, right, bottom = bounds

    def resampler(middle: float, span: float) -> Plane:
        pitch = 1.15 * span / GLYPH
        centres = middle + (np.arange(GLYPH) - (GLYPH - 1) / 2) * pitch
        weights = np.maximum(1 - np.abs(np.arange(PATCH) + 0.5 - centres[:, None]) / max(pitch, 1), 0)
        result: Plane = (weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)).astype(np.float32)
        return result

    across = resampler((left + right) / 2, max(right - left, (bottom - top) / stretch))
    return (resampler((top + bottom) / 2, bottom - top) @ plane @ across.T).ravel()


@cache
def _weights() -> dict[str, Plane]:
    with files(__package__).joinpath("letters.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def letter_chances(tiles: Sequence[Tile]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """For each of a board's tiles, the chance of each letter, and whether its letter is in plain view."""
    net, chances, clear = _weights(), np.full((len(tiles), 26), 1 / 26), np.zeros(len(tiles), dtype=np.bool_)
    lettered = {at: tile.letter for at, tile in enumerate(tiles) if tile.letter}
    if not lettered:
        return chances, clear
    glyphs = np.stack([glyph(tiles[at].ink, bounds, tiles[at].stretch) for at, bounds in lettered.items()])
    # The last class is whatever is not a capital letter.
    scores = softmax(np.maximum(glyphs @ net["first"] + net["first_bias"], 0) @ net["second"] + net["second_bias"])
    bounds = np.array(list(lettered.values()))
    left, top, right, bottom = np.median(bounds, axis=0)
    heights = (bounds[:, 3] - bounds[:, 1]) / (bottom - top)  # Only J and Q are taller than the rest.
    chances[list(lettered)] = scores[:, :26] + scores[:, 26:] / 26
    clear[list(lettered)] = (scores[:, 26] < 0.5) & (heights > 0.8) & (heights < 1.5)
    usual = ((left + right - (bottom - top)) / 2, top, (left + right + (bottom - top)) / 2, bottom)
    for at in np.flatnonzero(~clear).tolist():
        tile = tiles[at]
        seen = glyph((~tile.hidden).astype(np.float32), usual, tile.stretch) > 0.9
        misfit = ((net["averages"] - glyph(tile.ink, usual, tile.stretch))[:, seen] ** 2).sum(axis=1)
        chances[at] = 1 / 26 if tile.blank else 0.97 * softmax(-misfit) + 0.03 / 26
    return np.maximum(chances, LEAST_CHANCE), clear


def softmax(scores: Plane) -> Plane:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True), np.float32)
