"""Reading the rows of a many-board game.

In canonical form a row has one cell for each board, joined by commas: its colours, `*` if the board
was already solved, or `?` if Sequence has not opened it. The row that opens a board holds that
board's colours for every row so far, joined by `/`, so that a game grows only by adding rows.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fivefold.errors import ContradictionError, FeedbackError, IllegalGuessError, naming
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.clues import check_row
from fivefold.rules.feedback import Row, is_win, parse_feedback, score
from fivefold.rules.words import shout

SOLVED, UNOPENED = "*", "?"
SOLVED_AS_TYPED = re.compile(r"(?<![^/])[xX_](?![^/])")  # A shell such as zsh takes a bare `*` for a pattern of files.
# One board's own rows, up to the one that solved it.
Column = tuple[Row, ...]


def is_solved(column: Sequence[Row]) -> bool:
    return bool(column) and is_win(column[-1].feedback)


def split_cells(feedback: str) -> list[str]:
    """Cells are separated by commas, bars or semicolons, or else by spaces."""
    cells = re.split(r"[,;|]", feedback) if re.search(r"[,;|]", feedback) else feedback.split()
    return [SOLVED_AS_TYPED.sub(SOLVED, cell.strip()) for cell in cells]


def columns_of(rows: Sequence[Row], boards: int) -> tuple[Column, ...]:
    """Canonical rows, board by board."""
    columns: list[list[Row]] = [[] for _ in range(boards)]
    for index, row in enumerate(rows):
        for column, cell in zip(columns, row.feedback.split(","), strict=True):
            if cell not in (SOLVED, UNOPENED):
                parts = cell.split("/")
                earlier = rows[index + 1 - len(parts) : index + 1]
                column += [Row(old.guess, part) for old, part in zip(earlier, parts, strict=True) if part != SOLVED]
    return tuple(map(tuple, columns))


class RowReader:
    """What is known of every board, filled in a row at a time. Rows come back in canonical form."""

    def __init__(self, model: Model, boards: int, sequence: bool, limit: int) -> None:
        self._model, self._boards, self._sequence, self._limit = model, boards, sequence, limit
        self._guesses: list[str] = []
        self._colours: list[dict[int, str]] = [{} for _ in range(boards)]  # By board, then by row.
        self._solved: dict[int, str] = {}  # Each solved board's word.

    def read(self, typed: Row) -> Row:
        number = len(self._guesses) + 1
        if len(self._solved) == self._boards:
            raise IllegalGuessError(f"Row {number - 1} solved the last board, so no row can follow it.")
        with naming(f"Row {number}", row=number):
            self._guesses.append(self._model.lexicon.parse(typed.guess))
            cells = self._place(split_cells(typed.feedback))
        for board, cell in cells.items():
            if cell not in (SOLVED, UNOPENED, ""):
                self._note(board, cell)
        return Row(self._guesses[-1], ",".join(self._settle()))

    def _place(self, cells: list[str]) -> dict[int, str]:
        """The board of each cell. A row may leave out the boards that are solved or not yet open."""
        unsolved = [board for board in range(self._boards) if board not in self._solved]
        if len(cells) == self._boards + 1 and not cells[-1]:
            cells = cells[:-1]
        if len(cells) == self._boards or (self._sequence and 0 < len(cells) < self._boards and cells[0] == SOLVED):
            return dict(enumerate(cells))
        if len(cells) == len(unsolved) or (self._sequence and 0 < len(cells) < len(unsolved)):
            return dict(zip(unsolved, cells, strict=False))
        word = self._guesses[-1]
        example = f"{word}:{'.' * len(word)},{'y'.ljust(len(word), '.')}"
        if self._boards > 2:
            example += ",..."
        if not cells:
            raise FeedbackError(Note("needs_board_colours", word=shout(word), example=example))
        raise FeedbackError(
            f"{shout(word)} needs colours for {self._boards} boards, but has them for {len(cells)}. "
            f"Separate boards with commas, and write x or {SOLVED} for one that is already solved."
        )

    def _note(self, board: int, cell: str) -> None:
        number, parts = len(self._guesses), cell.split("/")
        if len(parts) not in (1, number):
            raise FeedbackError(
                f"Row {number}, board {board + 1}: {len(parts)} sets of colours are joined by /, "
                f"but there must be one for each row so far, which makes {number}."
            )
        for row, part in enumerate(parts, number - len(parts)):
            if part.strip() == SOLVED:
                continue
            guess = self._guesses[row]
            colours = read_colours(guess, part, row, board)
            known = self._colours[board].setdefault(row, colours)
            if board in self._solved and not is_win(colours):
                known = score(guess, self._solved[board])
            if known != colours:
                clash = f"Row {row + 1}, board {board + 1}: {shout(guess)} has the colours {known}, not {colours}."
                if board in self._solved:
                    clash += f" That board is solved, so write {SOLVED} for it."
                raise ContradictionError(clash)

    def _settle(self) -> Iterator[str]:
        """The newest row's canonical cells, noting the boards that it solves."""
        reached = just_opened = False
        for board in range(self._boards):
            if board in self._solved:
                yield SOLVED
            elif self._sequence and reached:
                yield UNOPENED
            elif just_opened and len(self._guesses) == self._limit and not self._colours[board]:
                reached = True  # The last guess opened it, so the game is lost whatever it shows.
                yield UNOPENED
            else:
                first = 0 if just_opened else len(self._guesses) - 1
                yield "/".join(self._cell(board, row, just_opened) for row in range(first, len(self._guesses)))
                just_opened = self._sequence and board in self._solved
                reached = not just_opened

    def _cell(self, board: int, row: int, just_opened: bool) -> str:
        if board in self._solved:
            return SOLVED
        guess, colours = self._guesses[row], self._colours[board].get(row)
        if colours is None and just_opened:
            raise FeedbackError(
                f"Row {len(self._guesses)} opens board {board + 1}, which then shows its colours for every guess, "
                f"but those for {shout(guess)} are missing. Give them all in that row, joined by /."
            )
        if colours is None:
            raise FeedbackError(f"Row {row + 1}, board {board + 1}: it is not solved, so it needs its colours.")
        if is_win(colours):
            for other, word in self._solved.items():
                if word == guess:
                    raise ContradictionError(
                        f"Boards {other + 1} and {board + 1} are both solved by {shout(guess)}, "
                        "but the answers all differ."
                    )
            self._solved[board] = guess
        return colours


@lru_cache(maxsize=4096)  # Every position of a game reads the earlier rows again.
def read_colours(guess: str, text: str, row: int, board: int) -> str:
    place = f"Row {row + 1}, board {board + 1}"
    with naming(place, row=row + 1, board=board + 1):
        colours = parse_feedback(text, len(guess))
    try:
        check_row(Row(guess, colours), row + 1)
    except FeedbackError as error:
        reason = error.note.partition(": ")[2]
        values = {"board": board + 1, **error.note.values}
        raise FeedbackError(Note.worded(error.note.code, f"{place}: {reason}", values)) from None
    return colours


def host_row(columns: Sequence[Column], guesses: Sequence[str], answers: Sequence[str], sequence: bool) -> Row:
    """The canonical row for the last of `guesses`, where `columns` hold the rows before it."""
    cells: list[str] = []
    reached = just_opened = False
    for column, answer in zip(columns, answers, strict=True):
        if is_solved(column) or (sequence and reached):
            cells.append(SOLVED if is_solved(column) else UNOPENED)
            continue
        shown = guesses if just_opened else guesses[-1:]
        scored = shown[: shown.index(answer) + 1] if answer in shown else shown
        cells.append("/".join([score(guess, answer) for guess in scored] + [SOLVED] * (len(shown) - len(scored))))
        just_opened = sequence and answer in shown
        reached = not just_opened
    return Row(guesses[-1], ",".join(cells))
