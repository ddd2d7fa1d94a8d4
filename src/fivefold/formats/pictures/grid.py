"""Finding the tiles in a picture: patches of flat colour, all of a size, that stand in rows and columns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Boxes = NDArray[np.float64]  # A line for each: left, top, right, bottom.

# The long side that a picture is reduced to, and the steps in brightness that count as an edge there. A small copy
# sharpens blurred edges, and a large one keeps thin gaps. Low steps see faint tiles, and high ones ignore noise.
SEARCHES = ((640, (6, 18)), (1400, (11, 32)))
CLOSER_SEARCH = (4200, (11, 32))  # For tiles that are under AMPLE_TILE in the other copies.
SMALLEST_TILE = 11
AMPLE_TILE = 24
MOST_PATCHES = 8000
SIZE_TOLERANCE = 0.2
WIDEST_GAP = 0.45  # Of a tile's side.
NUDGES = (0, 0.06, -0.06)  # Of a tile's height. A tall letter touches its box if that is a pixel or two out.
GRAIN_STEP, GRAINY = 16, 0.04  # Up to 2% of a clean picture zigzags by this step, and 14% or more of a dithered one.


@dataclass(frozen=True, eq=False)
class Strip:
    """A row of tiles. `top` and `bottom` bound what can be seen of it, which may be less than the whole."""

    boxes: Boxes
    top: float
    bottom: float

    @property
    def height(self) -> float:
        return float(self.boxes[0, 3] - self.boxes[0, 1])

    @property
    def seen(self) -> float:
        return (self.bottom - self.top) / self.height

    @property
    def middle(self) -> float:
        return float(self.boxes[:, 1::2].mean())

    @classmethod
    def of(cls, boxes: Boxes) -> "Strip":
        return cls(boxes, boxes[:, 1].min(), boxes[:, 3].max())

    def moved(self, down: float) -> "Strip":
        return Strip.of(self.boxes + np.array([0, down, 0, down]))


def find_stacks(pixels: Pixels, length: int, has_letters: Callable[[Strip], bool]) -> list[list[Strip]]:
    """Each run of rows of `length` tiles that stand one on another, from the top. The searches pool what they find."""
    rows: list[Boxes] = []
    patches: list[Boxes] = []
    columns: list[Boxes] = []
    step = 0
    for side, edges in (*SEARCHES, CLOSER_SEARCH):
        ample = columns and np.ptp(columns[0][0, 0, ::2]) >= AMPLE_TILE * step
        if side == CLOSER_SEARCH[0] and (ample or step == 1):
            break
        step = -(-max(pixels.shape[:2]) // side)
        change = _changes(_brightness(pixels, step))
        for edge in edges:
            patches.append(_flat_patches(change < edge) * step)
            rows += _whole_rows(patches[-1], length, pixels.shape[1], step)
        columns = _columns(rows)
    stacks: list[list[Strip]] = []
    for whole in columns:
        found = _stacked(whole, np.concatenate(patches), pixels.shape, has_letters)
        stacks += [stack for stack in found if not any(_overlap(stack, other) for other in stacks)]
    return stacks


def regions(mask: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The runs of a mask along its lines: the line, start and end of each, and a label shared by those that touch."""
    width = mask.shape[1] + 1
    flat = np.zeros(mask.shape[0] * width + 1, dtype=np.bool_)
    flat[1:].reshape(-1, width)[:, :-1] = mask
    turns = np.flatnonzero(flat[1:] != flat[:-1])
    starts, ends = turns[::2], turns[1::2]
    # Two runs overlap if one starts directly above or below a point of the other.
    pairs = []
    for shift in (-width, width):
        other = np.searchsorted(starts, starts + shift, side="right") - 1
        touching = np.flatnonzero((other >= 0) & (ends[other] > starts + shift))
        pairs.append(np.stack([touching, other[touching]]))
    links, labels = np.concatenate(pairs, axis=1), np.arange(len(starts))
    while links.size:
        labels[links.max(axis=0)] = links.min(axis=0)
        while not np.array_equal(labels, further := labels[labels]):
            labels = further
        links = labels[links]
        links = links[:, links[0] != links[1]]
    return starts // width, starts % width, ends % width, labels


def without_grain(pixels: Pixels) -> Pixels:
    """Dithering breaks flat tiles up. In a picture that has it, each pixel becomes the mean of the nine around it."""
    steps = np.diff(pixels[:: len(pixels) // 100 + 1, :4000].astype(np.int16), axis=1)
    slopes = np.sign(steps) * (np.abs(steps) > GRAIN_STEP)
    turns = slopes[:, :-1] * slopes[:, 1:] < 0
    zigzags = (turns[:, :-1] & turns[:, 1:]).any(axis=2)
    if zigzags.sum() <= GRAINY * zigzags.size:
        return pixels
    result = np.empty_like(pixels)
    for channel in range(3):
        plane = np.pad(pixels[..., channel], 1, mode="edge").astype(np.uint16)
        plane = plane[:-2] + plane[1:-1] + plane[2:]
        result[..., channel] = (plane[:, :-2] + plane[:, 1:-1] + plane[:, 2:]) // 9
    return result


def _brightness(pixels: Pixels, step: int) -> NDArray[np.int16]:
    """A reduced copy, in which two samples on the diagonal stand for each square of pixels."""
    height, width = pixels.shape[0] // step, pixels.shape[1] // step
    total = np.zeros((height, width), dtype=np.int16)
    for at in (0, step // 2):
        for channel in (0, 1, 1, 2):
            total += pixels[at : height * step : step, at : width * step : step, channel]
    return total >> 3


def _changes(plane: NDArray[np.int16]) -> NDArray[np.int16]:
    """How far each pixel is from the next, to the right or below."""
    change = np.zeros_like(plane)
    change[:, :-1] = np.abs(plane[:, 1:] - plane[:, :-1])
    change[:-1] = np.maximum(change[:-1], np.abs(plane[1:] - plane[:-1]))
    return change


def _flat_patches(flat: NDArray[np.bool_]) -> Boxes:
    """The boxes of the regions that could be a tile, or what is left of one."""
    lines, starts, ends, labels = regions(flat)
    if not len(labels):
        return np.zeros((0, 4))
    order = np.argsort(labels, kind="stable")
    firsts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    left, top = (np.minimum.reduceat(values[order], firsts) for values in (starts, lines))
    right, bottom = (np.maximum.reduceat(values[order], firsts) for values in (ends, lines + 1))
    area = np.add.reduceat((ends - starts)[order], firsts)
    width, height = right - left, bottom - top
    kept = np.flatnonzero((width >= SMALLEST_TILE / 2) & (height >= 3) & (area > 0.35 * width * height))
    kept = kept[np.argsort(-area[kept], kind="stable")[:MOST_PATCHES]]
    # The last pixel before an edge counts as part of the edge.
    boxes: Boxes = np.stack([left, top, right + 1, bottom + 1], axis=1)[kept].astype(np.float64)
    return boxes


def _whole_rows(boxes: Boxes, length: int, picture_width: int, step: int) -> Iterator[Boxes]:
    """Each `length` like boxes that stand side by side. One that the picture's side cuts is given its full width."""
    width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    cut = (boxes[:, 0] <= step) | (boxes[:, 2] >= picture_width - 2 * step)
    tile_like = (height >= SMALLEST_TILE * step) & (width < 2.6 * height) & (cut | (width > 0.55 * height))
    boxes, width, height, cut = boxes[tile_like], width[tile_like], height[tile_like], cut[tile_like]
    following = {}
    for at, (_, top, right, bottom) in enumerate(boxes):
        slack = SIZE_TOLERANCE * height[at]
        near = np.flatnonzero((np.abs(boxes[:, 1] - top) < slack) & (np.abs(boxes[:, 3] - bottom) < slack))
        gap, side = boxes[near, 0] - right, np.maximum(width[near], width[at])
        narrower_is_cut = np.where(width[near] < width[at], cut[near], cut[at])
        alike = (np.abs(width[near] - width[at]) < SIZE_TOLERANCE * side) | narrower_is_cut
        if len(found := near[alike & (gap >= -step) & (gap < WIDEST_GAP * side)]):
            following[at] = int(found[0])
    for first in sorted(following.keys() - following.values()):
        chain = [first]
        while chain[-1] in following:
            chain.append(following[chain[-1]])
        line = boxes[chain]
        gaps = line[1:, 0] - line[:-1, 2]
        if len(line) % length:  # Part of a keyboard, or a board with something beside it.
            pieces = np.split(line, np.flatnonzero(gaps > np.median(gaps) + 1.5 * step) + 1)
        else:
            pieces = np.split(line, len(line) // length)
        for row in (piece for piece in pieces if len(piece) == length):
            side = np.median(row[1:-1, 2] - row[1:-1, 0])
            row[0, 0], row[-1, 2] = row[0, 2] - side, row[-1, 0] + side
            yield row


def _gathered(rows: Iterable[Boxes], axis: int) -> list[Boxes]:
    """Rows put together if they begin and end at about the same place, across (0) or down (1). The most come first."""
    groups: list[list[Boxes]] = []
    places = np.zeros((0, 2))
    for row in rows:
        place = row[0, axis], row[-1, axis + 2]
        near = np.flatnonzero(np.abs(places - place).max(axis=1) < 0.4 * (row[0, axis + 2] - row[0, axis]))
        if len(near):
            groups[near[0]].append(row)
        else:
            groups.append([row])
            places = np.vstack([places, place])
    return [np.array(group) for group in sorted(groups, key=len, reverse=True)]


def _columns(rows: list[Boxes]) -> list[Boxes]:
    """The rows in each set of columns, for the size of tile that fills the most of the picture."""
    columns = _gathered(rows, 0)
    if not columns:
        return []
    widths = np.array([np.median(whole[:, -1, 2] - whole[:, 0, 0]) for whole in columns])
    alike = np.abs(widths[:, None] - widths) < 0.08 * widths
    chosen = alike[np.argmax(alike @ (widths * [len(whole) for whole in columns]))]
    return [whole for whole, kept in zip(columns, chosen, strict=True) if kept]


def _stacked(
    whole: Boxes, patches: Boxes, shape: tuple[int, ...], has_letters: Callable[[Strip], bool]
) -> list[list[Strip]]:
    """The stacks in one set of columns.

    A row that is cut, partly hidden or faint is known by two boxes in the next row's place, or else by its letters.
    """
    picture_height, picture_width = shape[:2]
    lefts, _, rights, _ = np.median(whole, axis=0).T
    width, gap = np.median(rights - lefts), np.median(lefts[1:] - rights[:-1])
    rows = [_evened(np.median(sightings, axis=0), width) for sightings in _gathered(whole, 1)]
    inner = [row for row in rows if row.top > 1 and row.bottom < picture_height - 2] or rows
    heights = [row.height for row in inner]
    if max(heights) > 1.25 * min(heights):  # Empty rows may be flat, and keys or the row being typed may be tall.
        heights = [row.height for row in inner if has_letters(row)] or heights
    height = np.percentile(heights, 40, method="lower")
    slack = 0.12 * height + 1
    strips: list[Strip] = []

    def is_free(top: float, bottom: float) -> bool:
        return all(min(bottom, one.bottom) - max(top, one.top) < 2 * slack for one in strips)

    for row in rows:
        if row.height >= (0.75 if row in inner else 0.93) * height and is_free(row.top, row.bottom):
            strips.append(row)
    steps = np.diff(sorted(strip.middle for strip in strips))
    steps = steps[(steps > height - slack) & (steps < (1 + WIDEST_GAP) * height + slack)]
    pitch = np.median(steps) if len(steps) else height + gap

    edges = np.abs(patches[:, None, ::2] - np.stack([lefts, rights], axis=1).clip(0, picture_width))
    in_line, column = np.nonzero(edges.max(axis=2) < 0.12 * width + 1)
    tops, bottoms = patches[in_line, 1], patches[in_line, 3]
    for strip in strips:  # It grows as rows are found.
        for next_row in (strip.moved(-pitch), strip.moved(pitch)):
            if not is_free(next_row.top, next_row.bottom) or not -height < next_row.top < picture_height:
                continue
            inside = (tops > next_row.top - slack) & (bottoms < next_row.bottom + slack)
            if len(set(column[inside].tolist())) > 1:
                strips.append(Strip(next_row.boxes, tops[inside].min(), bottoms[inside].max()))
            elif lettered := next(filter(has_letters, (next_row.moved(nudge * height) for nudge in NUDGES)), None):
                strips.append(lettered)

    stacks: list[list[Strip]] = [[]]
    strips.sort(key=lambda strip: strip.middle)
    for above, strip in zip([*strips[:1], *strips], strips, strict=False):
        apart = strip.middle - above.middle
        if min(apart - pitch, apart - (strip.height + above.height) / 2 - (pitch - height)) > slack:
            stacks.append([])
        stacks[-1].append(strip)
    return [stack for stack in stacks if stack]


def _evened(row: Boxes, width: float) -> Strip:
    """The row with all its boxes of one size."""
    middles, half = (row[:, :2] + row[:, 2:]) / 2, np.array([width, np.median(row[:, 3] - row[:, 1])]) / 2
    return Strip.of(np.hstack([middles - half, middles + half]))


def _overlap(one: list[Strip], other: list[Strip]) -> bool:
    starts = np.maximum(one[0].boxes[0, :2], other[0].boxes[0, :2])
    ends = np.minimum(one[-1].boxes[-1, 2:], other[-1].boxes[-1, 2:])
    return bool((ends - starts).min() > 0.3 * one[0].height)
