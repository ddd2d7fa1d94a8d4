"""Many boards in a terminal, side by side."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from fivefold.cli.terminal import ask, console, note, table
from fivefold.cli.views import wordle
from fivefold.cli.views.hosted import HostView
from fivefold.cli.views.tiles import STYLES
from fivefold.cli.wording import worded
from fivefold.coach.hosting import Hosted
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import FeedbackError, InputError
from fivefold.games.advice import Suggestion
from fivefold.games.boards.layout import board_names, layout_of, story_of
from fivefold.games.boards.rows import SOLVED, UNOPENED, Column, columns_of, is_solved, read_colours, split_cells
from fivefold.games.game import Advice, Position
from fivefold.games.playthrough import Playthrough
from fivefold.models.model import Model
from fivefold.notes import counted
from fivefold.rules.feedback import COLOURS, GREY, Row, is_win, parse_feedback, split_row
from fivefold.rules.words import shout

WORDS_SHOWN = 8
GAP = 3
HEADINGS = {"Win now": "Solves"}


class View(wordle.View):
    brief = False
    entry_help = (
        "Type your guess and you will be asked for each unsolved board's colours. Or type it all on one line\n"
        "(roast .y...,...y.,y.y..,.....); colours alone are taken as those of the word advised."
    )

    def show_rows(self, position: Position) -> None:
        layout = position.derived(layout_of)
        unopened = layout.unopened.boards if layout.unopened else ()
        show_columns([column for board, column in enumerate(layout.columns) if board not in unopened])

    def show_advice(self, position: Position, advice: Advice) -> None:
        out = console()
        if position.rows:
            self.show_rows(position)
            out.print(bits_table(position, out.width))
            out.print()
        self.show_candidates(position, advice)
        if position.over:
            out.print(f"\nSolved in {len(position.rows)}." if position.won else "\nNo guesses are left.")
            return
        self.show_choice(advice)
        for title, suggestions in wordle.rankings(advice, "Best guesses that could solve a board").items():
            if suggestions:
                out.print(Text(f"\n{title}", "bold"))
                out.print(_suggestion_table(suggestions, advice.model, out.width))
        out.print()
        self.show_model(position)

    def show_candidates(self, position: Position, advice: Advice) -> None:
        model, layout, out = advice.model, position.derived(layout_of), console()
        for index, board in enumerate(advice.boards):
            if board.solved:
                others = advice.details["could_have_been"][index]
                rest = f" It could also have been {_listed(others, model)}." if others else ""
                out.print(Text(f"Board {index + 1}: solved, {shout(board.words[0])}.{rest}", "dim"))
            elif (group := layout.group_of[index]) is layout.unopened:
                if index == group.boards[0]:
                    out.print(Text(f"{board_names(group.boards)}: not open yet.", "dim"))
            elif index == group.boards[0]:
                left = Text(f"{board_names(group.boards)}: {counted(board.remaining, 'word')} left", "bold")
                hidden = not position.rows or is_withheld(board.words[0])
                out.print(Text.assemble(left, "." if hidden else f": {_listed(board.words, model)}"))
        if determined := advice.details["determined"]:
            out.print(Text(f"Determined: {_listed(determined, model, len(determined))}", "bold"))

    def show_playthrough(self, start: Position, game: Playthrough) -> None:
        show_columns([column for column in columns_of(game.rows, len(game.answers)) if column])
        if any(map(is_withheld, game.guesses)):
            lines = [(str(turn), _counts(left)) for turn, left in enumerate(game.remaining, 1)]
            console().print(table(["", "Words left"], lines, words=2))
        else:
            console().print(bits_table(Position(start.model, start.rules, game.rows), console().width))
        self.show_result(start, game)

    def read_row(self, position: Position, line: str, suggested: str | None) -> Row:
        guess, feedback = split_row(line)
        if guess.lower() not in position.model.lexicon and suggested and _begins_with_colours(line, len(suggested)):
            guess, feedback = suggested, line
        guess, cells = position.model.lexicon.parse(guess), split_cells(feedback)
        layout = position.derived(layout_of)
        if not position.over and position.rules.sequence:
            cells = _ask_in_sequence(position, guess, cells)
        elif not position.over and len(cells) <= 1:
            unsolved = [board for board in range(len(layout.columns)) if board not in layout.solved]
            cells += [_ask_colours(guess, len(position.rows), board) for board in unsolved[len(cells) :]]
        return Row(guess, ",".join(cells))


class ManyBoardsHost(HostView):
    def key_colours(self, game: Hosted) -> dict[str, str]:
        """The best colour that each letter has had on a board that is still to be solved."""
        layout, best = game.position.derived(layout_of), dict[str, str]()
        for group in layout.groups:
            for row in layout.columns[group.boards[0]]:
                for letter, colour in zip(*row, strict=True):
                    best[letter] = max(best.get(letter, GREY), colour, key=COLOURS.index)
        return best

    def share_text(self, game: Hosted) -> str:
        """The turn on which each board was solved, laid out two abreast as the boards are."""
        turns = [str(len(one)) if is_solved(one) else "X" for one in game.position.derived(layout_of).columns]
        abreast = 2 if len(turns) <= 8 else 4
        lines = (" ".join(turns[first : first + abreast]) for first in range(0, len(turns), abreast))
        return "\n".join([super().share_text(game).partition("\n")[0], "", *lines])


def _begins_with_colours(line: str, length: int) -> bool:
    first = split_cells(line)[0]
    try:
        return first == SOLVED or bool(parse_feedback(first, length))
    except FeedbackError:
        return not first[:1].isalpha()  # Mistyped colours are still colours.


def _ask_colours(guess: str, row: int, board: int) -> str:
    while line := ask(f"  Board {board + 1}, {shout(guess)}> "):
        if line.lower() in ("undo", "quit"):
            break
        try:
            return read_colours(guess, line, row, board)
        except FeedbackError as error:
            note(f"{worded(error.note)}\nType those colours again, or nothing to drop the row.")
    raise InputError(f"The row was dropped, since board {board + 1} has no colours.")


def _ask_in_sequence(position: Position, guess: str, cells: list[str]) -> list[str]:
    """Ask for the open board's colours and, whenever one is solved, for all that the next one shows."""
    layout = position.derived(layout_of)
    if len(cells) > 1:
        return cells
    guesses, first = [*(row.guess for row in position.rows), guess], len(layout.solved)
    row = len(position.rows)
    colours = [read_colours(guess, cells[0], row, first) if cells else _ask_colours(guess, row, first)]
    cells = [SOLVED] * first + colours
    while len(cells) < len(layout.columns) and any(map(is_win, colours)):
        note(f"Board {len(cells) + 1} opens.")
        if len(guesses) == position.rules.limit and not _was_typed_already():
            break
        colours = []
        for row, word in enumerate(guesses):
            colours.append(SOLVED if any(map(is_win, colours)) else _ask_colours(word, row, len(cells)))
        cells.append("/".join(colours))
    return cells + [UNOPENED] * (len(layout.columns) - len(cells))


def _was_typed_already() -> bool:
    """After the last guess, nothing else about the new board matters."""
    return (ask("  Is its word among your guesses? [y/N] ") or "").lower().startswith("y")


def show_columns(columns: Sequence[Column]) -> None:
    """As many boards abreast as fit. Symbols follow the tiles, so that colour never carries the meaning alone."""
    out = console()
    length = max((len(row.guess) for column in columns for row in column), default=0)
    width = max(2 * length + 1, len("Board 32"))
    abreast = 1 << max(1, (out.width + GAP) // (width + GAP)).bit_length() - 1
    for first in range(0, len(columns), abreast):
        band = columns[first : first + abreast]
        titles = [
            Text(f"Board {board}", "dim" if is_solved(column) else "bold")
            for board, column in enumerate(band, first + 1)
        ]
        depth = range(max(map(len, band)))
        for line in (titles, *([_tiles(one[row]) if row < len(one) else Text() for one in band] for row in depth)):
            for cell in line[:-1]:
                cell.pad_right(width + GAP - cell.cell_len)
            out.print(Text().join(line))
        out.print()


def _tiles(row: Row) -> Text:
    letters = [(letter, STYLES[colour]) for letter, colour in zip(shout(row.guess), row.feedback, strict=True)]
    return Text.assemble(*letters, (f" {row.feedback}", "dim"))


def bits_table(position: Position, width: int) -> Table:
    rows = position.derived(story_of).rows
    columns = {
        "": [str(turn) for turn in range(1, len(rows) + 1)],
        "Guess": [shout(row.word) for row in rows],
        "Words left": [_counts(row.remaining) for row in rows],
        "Bits expected": [f"{row.bits_expected:.2f}" for row in rows],
        "Bits gained": [f"{row.bits_gained:.2f}" for row in rows],
    }
    if _width_of(columns) > width:
        columns["Words left"] = [f"{sum(filter(None, row.remaining)):,} in all" for row in rows]
    return table(list(columns), zip(*columns.values(), strict=True), words=3)


def _counts(remaining: Sequence[int | None]) -> str:
    return " ".join(f"{'-' if count is None else count:>3}" for count in remaining)


def _width_of(columns: dict[str, list[str]]) -> int:
    return sum(2 + max(map(len, [heading, *cells])) for heading, cells in columns.items()) - 2


def _listed(words: Sequence[str], model: Model, most: int = WORDS_SHOWN) -> str:
    shown = [model.display(word) for word in words if not is_withheld(word)][:most]
    more = len(words) - len(shown)
    if not shown:
        return f"{counted(more, 'word')}, not shown"
    return ", ".join(shown) + (f" and {more:,} more" if more else "")


def _suggestion_table(suggestions: Sequence[Suggestion], model: Model, width: int) -> Table:
    grid = wordle.suggestion_table(suggestions, model, width)
    for column in grid.columns:
        column.header = HEADINGS.get(str(column.header), column.header)
    return grid


VIEW = View()
HOST_VIEW = ManyBoardsHost()
