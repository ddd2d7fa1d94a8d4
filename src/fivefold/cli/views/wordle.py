"""Wordle in a terminal. The other games' views change the parts that differ."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from fivefold.cli.terminal import console, table
from fivefold.cli.views.tiles import tiles
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import InputError
from fivefold.games.advice import Advice, Board, Suggestion, figure_columns
from fivefold.games.evaluation import Playthrough
from fivefold.games.game import Position
from fivefold.models.model import Model
from fivefold.notes import counted, percent, printable
from fivefold.rules.feedback import Row, parse_feedback, split_row

LIKELIEST_SHOWN = 10
# What a narrow terminal does without, first to last.
LEAST_NEEDED = ("At worst", "Words left", "Bits", "Lose", "Win now")


class View:
    entry_help = "Type your guess and its colours (crane ..y.g), or just the colours of the first suggestion."

    def show_rows(self, position: Position) -> None:
        for row in position.rows:
            console().print(tiles(*row))

    def show_candidates(self, position: Position, advice: Advice) -> None:
        board = advice.boards[0]
        left = Text(f"{counted(board.remaining, 'word')} left. ", "bold")
        words = "" if is_withheld(board.words[0]) else f"Likeliest: {likeliest(board, advice.model)}"
        console().print(Text.assemble(left, words))

    def show_advice(self, position: Position, advice: Advice) -> None:
        out = console()
        if position.rows:
            self.show_rows(position)
            out.print()
        if position.won:
            out.print(f"Solved in {len(position.rows)}.")
            return
        self.show_candidates(position, advice)
        if position.over:
            out.print("No guesses are left.")
        rankings = {"Best guesses": advice.suggestions}
        if advice.possible_suggestions != advice.suggestions:
            rankings["Best guesses that could be the answer"] = advice.possible_suggestions
        for title, suggestions in rankings.items():
            if suggestions:
                out.print(Text(f"\n{title}", "bold"))
                out.print(suggestion_table(suggestions, advice.model, out.width))
        out.print()
        self.show_model(position)

    def show_model(self, position: Position) -> None:
        console().print(printable(f"Model: {position.model}. {position.rules}."), style="dim")

    def show_playthrough(self, start: Position, game: Playthrough) -> None:
        lines = [
            (str(turn), tiles(*row), "forced" * (turn <= game.forced), f"{left[0]:,}")
            for turn, (row, left) in enumerate(zip(game.rows, game.remaining, strict=True), 1)
        ]
        console().print(table(["", "Guess", "", f"Words left of {start.remaining[0]:,}"], lines, words=3))
        self.show_result(start, game)

    def show_result(self, start: Position, game: Playthrough) -> None:
        console().print(f"\n{'Solved' if game.won else 'Not solved'} in {len(game.rows)}.")
        self.show_model(start)

    def read_row(self, position: Position, line: str, suggested: str | None) -> Row:
        """The row that a line typed in `assist` means. A view may ask for more."""
        try:
            if suggested and line.lower() not in position.model.lexicon:
                return Row(suggested, parse_feedback(line, len(suggested)))
        except InputError:
            if not any(map(str.isalpha, line[:1])):
                raise
        return split_row(line)


def likeliest(board: Board, model: Model, count: int = LIKELIEST_SHOWN) -> str:
    pairs = zip(board.words[:count], board.probabilities, strict=False)
    shown = ", ".join(f"{model.display(word)} {percent(chance)}" for word, chance in pairs)
    return shown + (", ..." if board.remaining > count else "")


def suggestion_table(suggestions: Sequence[Suggestion], model: Model, width: int) -> Table:
    columns = figure_columns(suggestions)
    for heading in LEAST_NEEDED:
        if model.lexicon.length + sum(2 + max(map(len, [name, *columns[name]])) for name in columns) > width:
            columns.pop(heading, None)
    words = [Text(model.display(one.word), "bold") for one in suggestions]
    return table(["Guess", *columns], zip(words, *columns.values(), strict=True))


VIEW = View()
