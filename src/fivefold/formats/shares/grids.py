"""The grids under a header, checked against its score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fivefold.errors import InputError
from fivefold.formats.shares.guesses import ANNOTATION, LONGEST_LINE, NOT_GUESSES, beside_rows, under_grid, words_in
from fivefold.formats.shares.share import USUAL_LENGTH, USUAL_LIMIT, Share
from fivefold.formats.shares.squares import PURPLE, colours_of, runs_in, turns_in
from fivefold.rules.feedback import GREEN, Row, is_win, score
from fivefold.rules.words import MAX_LETTERS

LINES_SEARCHED = 200  # For the words and the scores that go with a grid.
WORDLEBOT = re.compile(r"wordlebot\s{1,9}skill ([0-9]{1,2})/99\s{1,9}luck ([0-9]{1,2})/99")


class CutShortError(InputError):
    """Squares are missing from a grid, but those that are there agree with its score."""


def _rows(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each row's line and colours. Rows that lost the breaks between them are parted again."""
    for index, line in enumerate(lines):
        for run in runs_in(line) if PURPLE not in line else ():
            step = USUAL_LENGTH if len(run) > MAX_LETTERS or len(run) == 2 * USUAL_LENGTH else len(run)
            yield from ((index, colours_of(run[start : start + step])) for start in range(0, len(run), step))


def one_board(header: Share, lines: Sequence[str]) -> tuple[Share, int]:
    """The game that the first rows show, and the number of lines that they take."""
    places: list[int] = []
    colours: list[str] = []
    for index, row in _rows(lines):
        places.append(index)
        width = len(colours[0] if colours else row)
        if is_win(row) and header.turns == (len(colours) + 1,):  # A text message may cut the last squares off.
            colours.append(row.ljust(width, GREEN))
        else:
            colours.append(row)
        if len(colours[-1]) != width:
            raise CutShortError(f"Row {len(colours)} of the share has {len(row)} squares, but row 1 has {width}.")
        if is_win(row) or len(colours) == (header.limit or USUAL_LIMIT):
            break
    used = places[-1] + 1 if places else 0
    turns = (_agreed(header, 0, colours),) if colours else header.turns
    scores = WORDLEBOT.search("\n".join(lines[used : used + LINES_SEARCHED]))
    share = replace(
        header,
        turns=turns,
        colours=(tuple(colours),) if colours else (),
        wordlebot=(int(scores[1]), int(scores[2])) if scores else None,
    )
    length = len(colours[0]) if colours else USUAL_LENGTH
    beside = beside_rows([lines[index] for index in places], length) if len(set(places)) == len(places) else []
    return _with_words(share, beside, lines[places[0] if places else 0 :], length), used


def many_boards(header: Share, boards: int, lines: Sequence[str]) -> Share:
    turns = header.turns or tuple(turns_in("\n".join(lines), boards)[:boards])
    if len(turns) != boards or 0 in turns:
        raise InputError(f"The share of {header.title} has a score for {len(turns)} of its {boards} boards.")
    share = replace(header, turns=turns, limit=header.limit and max(header.limit, *(turn or 0 for turn in turns)))
    # The grids of Sequence hide some rows, and its turns are enough.
    columns = [] if share.sequence else _columns(share, lines)
    for board, column in enumerate(columns):
        _agreed(share, board, column)
    return _with_words(replace(share, colours=tuple(map(tuple, columns))), [], lines, USUAL_LENGTH)


def _columns(share: Share, lines: Sequence[str]) -> list[list[str]]:
    """Boards come in pairs, side by side. A solved board is padded with black until its neighbour is done."""
    columns: list[list[str]] = []
    height, done = 0, True
    for line in lines:
        pair = [row for _, row in _rows([line])]
        if len(pair) != 2 or (done and set("".join(runs_in(line))) == {"⬛"} and columns):
            continue
        if done:
            if len(columns) >= len(share.turns):
                break
            columns += [[], []]
            height = 0
        height += 1
        for column, row in zip(columns[-2:], pair, strict=True):
            if not (column and is_win(column[-1])):
                column.append(row)
        done = height == share.limit or all(is_win(column[-1]) for column in columns[-2:])
    return columns


def _agreed(header: Share, board: int, colours: Sequence[str]) -> int | None:
    """The turn on which the grid shows the board to fall, which must be the header's."""
    turn = len(colours) if is_win(colours[-1]) else None
    if header.turns and (turn != header.turns[board] or (turn is None and len(colours) != header.limit)):
        grid = f"the grid of board {board + 1}" if len(header.turns) > 1 else "its grid"
        shown = f"is all green in row {turn}" if turn else f"stops at row {len(colours)} with no win"
        cut = turn is None and len(colours) < (header.turns[board] or header.limit or 0)
        kind = CutShortError if cut else InputError
        raise kind(f"The share says {header.title}, but {grid} {shown}. Was all of it pasted?")
    return turn


def _with_words(share: Share, beside: Sequence[str], lines: Sequence[str], length: int) -> Share:
    """A list under the grid may end with the answers that were missed."""
    count = share.guess_count or 0
    counts = range(count, count + share.turns.count(None) + 1)
    below = [line[:LONGEST_LINE] for line in lines[:LINES_SEARCHED] if not runs_in(line)]
    bare = [ANNOTATION.sub("", NOT_GUESSES.sub(" ", line)) for line in below]
    first_words = ["".join(words_in(line)[:1]) for line in below]
    lists: list[Sequence[str]] = [
        listed for view in (below, bare, first_words) if (listed := under_grid(view, length, counts))
    ]
    amid_talk = [word for word in first_words if len(word) == length][:count]
    if amid_talk and _gives_grid(amid_talk, share):
        lists.append(amid_talk)
    # A remark may itself be made of words of the right length. The colours tell which reading is meant.
    words = beside or max(lists, key=lambda words: _gives_grid(words, share), default=())
    return replace(share, rows=tuple(Row(word, "") for word in words))


def _gives_grid(words: Sequence[str], share: Share) -> bool:
    return (tuple(score(word, words[-1]) for word in words),) == share.colours
