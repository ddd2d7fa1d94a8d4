"""From stacks of tiles to boards: which rows have been played, and which are typed, empty, cut off or keys."""

import string
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fivefold.errors import InputError
from fivefold.formats.pictures.grid import Pixels, Strip, find_stacks
from fivefold.formats.pictures.tiles import Bounds, Plane, Tile, letter_chances, look_at
from fivefold.notes import Note

KEY_ROWS = ("qwertyuiop", "qwertzuiop", "azertyuiop", "asdfghjkl", "zxcvbnm")
KEYS_ACROSS, KEYS_DOWN = 10, 3
SAME_COLOUR = 14  # The distance within which two tiles surely have one colour.
COLOURFUL = 24  # The least `vividness` of a green or a yellow, even in a dimmed picture.
MOST_TILES = 7000  # Duotrigordle has 5,920.
SPARE_ROWS = 5  # Every game has this many more rows than boards.
WORDLE_ROWS = 1 + SPARE_ROWS
NO_BOARD = Note("picture_no_board")
NO_LETTERS = Note("picture_no_letters")


@dataclass(frozen=True, eq=False)
class Line:
    """A row of tiles as it was seen."""

    strip: Strip
    tiles: list[Tile]
    chances: NDArray[np.float64]  # For each tile, of each letter.
    clear: NDArray[np.bool_]

    @property
    def colours(self) -> Plane:
        return np.array([tile.colour for tile in self.tiles])

    @property
    def colourful(self) -> bool:
        return any(vividness(tile.colour) > COLOURFUL for tile in self.tiles)

    @property
    def text(self) -> str:
        return "".join(string.ascii_lowercase[at] for at in self.chances.argmax(axis=1))

    @property
    def filled(self) -> bool:
        """Whether it holds a whole guess, as far as can be seen."""
        legible = bool(self.clear.any()) or (self.colourful and 0.55 < self.strip.seen < 0.9)
        return legible and not self.tiles[-1].blank and sum(tile.blank for tile in self.tiles) < 3


@dataclass(eq=False)
class Board:
    lines: list[Line] = field(default_factory=list)  # Those that have been played.
    rest: list[Line] = field(default_factory=list)  # Those below them.
    cut: bool = False  # Whether a played row may be out of view.
    may_be_typed: bool = False  # Whether it is unclear if its last full row has been entered.


def vividness(colour: Plane) -> float:
    """How far a colour is from grey. Many greys are bluish, so blue counts for less."""
    return float(np.ptp(colour)) - (24 if colour[2] >= colour.max() else 0)


def distance(one: Plane, other: Plane) -> NDArray[np.float32]:
    result: Plane = np.abs(one - other).max(axis=-1)
    return result


def find_boards(pixels: Pixels, length: int) -> list[Board]:
    """The boards that have a played row, in reading order. With none, the picture shows an empty board."""

    def has_letters(strip: Strip) -> bool:
        return bool(letter_chances(look_at(pixels, strip))[1].sum() > length / 2)

    stacks = find_stacks(pixels, length, has_letters)
    if not stacks or sum(map(len, stacks)) * length > MOST_TILES:
        raise InputError(NO_BOARD)
    # A lone row below whole boards is a keyboard's, or the first of boards that are out of view.
    floor = max((stack[-1].bottom for stack in stacks if len(stack) >= WORDLE_ROWS), default=len(pixels))
    stacks = [stack for stack in stacks if len(stack) > 1 or stack[0].top < floor]
    stacks_seen = _without_keys([_looked_at(pixels, stack) for stack in stacks])
    lines = [line for stack in stacks_seen for line in stack]
    boards = [board for stack in stacks_seen for board in _boards(stack, lines, pixels)]
    if not boards:
        if any(line.colourful for line in lines):
            raise InputError(NO_LETTERS if len(lines) > 1 else NO_BOARD)
        blank = sum(all(tile.blank for tile in line.tiles) for line in lines)
        if blank < WORDLE_ROWS - 2 or max(map(len, stacks)) > len(stacks) + SPARE_ROWS:  # Such as squared paper.
            raise InputError(NO_BOARD)
        return []
    if np.mean([line.clear for board in boards for line in board.lines]) < 0.4:
        raise InputError(NO_LETTERS)
    if len(boards) == 1:
        boards[0].cut |= _lacks_first_rows(boards[0], lines, len(pixels))
    elif not any(board.rest for board in boards):  # Nothing shows that the last row in view is the last one played.
        for board in boards:
            board.cut |= max(len(other.lines) for other in boards) < len(boards) + SPARE_ROWS
    return _in_reading_order(boards)


def _looked_at(pixels: Pixels, stack: list[Strip]) -> list[Line]:
    seen = [look_at(pixels, strip) for strip in stack]
    chances, clear = letter_chances([tile for tiles in seen for tile in tiles])
    return list(map(Line, stack, seen, np.split(chances, len(seen)), np.split(clear, len(seen))))


def _without_keys(stacks: list[list[Line]]) -> list[list[Line]]:
    """Keys may look just like tiles. One row that reads as keys gives away the rows beside it and below it."""
    keyboards = [box for stack in stacks for line in stack if (box := _keyboard_from(line))]

    def is_keys(line: Line) -> bool:
        x, y = line.strip.boxes[:, ::2].mean(), line.strip.middle
        return any(left < x < right and top < y < bottom for left, top, right, bottom in keyboards)

    return [[line for line in stack if not is_keys(line)] for stack in stacks]


def _keyboard_from(line: Line) -> Bounds | None:
    """Where the rest of the keyboard lies, if this row is a part of one."""
    text, strip = line.text, line.strip
    # These two are like no word, so one of their letters may be misread.
    text = next((keys for keys in ("qwert", "yuiop") if sum(map(str.__eq__, text, keys)) >= 4), text)
    keys_before = next((keys.index(text) for keys in KEY_ROWS if text in keys), None)
    if keys_before is None or text == "wert":
        return None
    pitch = strip.boxes[1, 0] - strip.boxes[0, 0]
    left = strip.boxes[0, 0] - keys_before * pitch
    return left, strip.top, left + KEYS_ACROSS * pitch, strip.top + (KEYS_DOWN + 0.3) * strip.height


def _boards(stack: list[Line], everything: list[Line], pixels: Pixels) -> list[Board]:
    """The boards of one stack: each is a run of filled rows, less a last one that has not been entered."""
    boards = [Board()]
    for at, line in enumerate(stack):
        covered = 0 < at < len(stack) - 1 and stack[at - 1].filled and stack[at + 1].filled and line.colourful
        if line.filled and boards[-1].rest:
            boards.append(Board())
        (boards[-1].lines if line.filled or covered else boards[-1].rest).append(line)
    for previous, board in zip([Board(), *boards], boards, strict=False):
        if board.lines and not board.lines[-1].colourful:
            played, board.may_be_typed = _is_played(board.lines[-1], everything, pixels)
            if not played:
                board.rest.insert(0, board.lines.pop())
        if board.lines:
            board.cut = any(_is_unread(line, board) for line in previous.rest[-1:] + board.rest[:1])
    return [board for board in boards if board.lines]


def _is_unread(line: Line, board: Board) -> bool:
    """Whether a row next to a board has the colours of a played one, although it could not be read."""
    played = np.concatenate([one.colours for one in board.lines])
    alike = (distance(line.colours[:, None], played) < SAME_COLOUR).any(axis=1).sum() >= 3
    return line.colourful or bool(alike and line.strip.seen < 0.9)


def _is_played(line: Line, everything: list[Line], pixels: Pixels) -> tuple[bool, bool]:
    """Whether a row with no colour in it is all grey rather than only typed, and whether that is in doubt."""
    beside = (
        other for other in everything if abs(other.strip.boxes[0, 0] - line.strip.boxes[0, 0]) > line.strip.height
    )
    if any(other.colourful and other.text == line.text for other in beside):  # Another board has coloured the guess.
        return True, False
    own = np.median(line.colours, axis=0)
    tiles = [(tile, other.colourful) for other in everything if other.strip.seen > 0.9 for tile in other.tiles]
    greys = [one.colour for one, played in tiles if played and one.letter and vividness(one.colour) <= COLOURFUL]
    empties = [one.colour for one, _ in tiles if one.blank]
    boxes = line.strip.boxes
    between = ((boxes[1:, 0] + boxes[:-1, 2]) / 2).astype(np.intp).clip(0, pixels.shape[1] - 1)
    ground = np.median(empties or pixels[int(line.strip.top + line.strip.bottom) // 2 % len(pixels), between], axis=0)
    from_ground = float(distance(own, ground))
    if not greys:
        return from_ground >= SAME_COLOUR, SAME_COLOUR / 3 < from_ground < SAME_COLOUR
    from_grey = float(distance(own, np.median(greys, axis=0)))
    return from_grey <= from_ground, (from_grey < SAME_COLOUR) == (from_ground < SAME_COLOUR)


def _lacks_first_rows(board: Board, everything: list[Line], picture_height: int) -> bool:
    """A lone board that ends well within the picture, yet has under six rows, has lost some at the top."""
    first, last = board.lines[0].strip, max((line.strip for line in everything), key=lambda strip: strip.bottom)
    gap = first.boxes[1, 0] - first.boxes[0, 2]
    rows = round((last.middle - first.middle) / (first.height + gap)) + 1
    ends_in_view = last.seen > 0.9 and last.bottom + 0.35 * last.height < picture_height
    return rows < WORDLE_ROWS and ends_in_view and (bool(board.rest) or first.top < 0.3 * first.height)


def _in_reading_order(boards: list[Board]) -> list[Board]:
    bands: list[list[Board]] = []
    for board in sorted(boards, key=lambda board: board.lines[0].strip.top):
        first = board.lines[0].strip
        if not bands or first.top > bands[-1][0].lines[0].strip.top + first.height / 2:
            bands.append([])
        bands[-1].append(board)
    return [board for band in bands for board in sorted(band, key=lambda board: board.lines[0].strip.boxes[0, 0])]
