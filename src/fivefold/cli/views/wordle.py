"""Wordle in a terminal. The other games' views change the parts that differ."""

import textwrap
from collections.abc import Sequence
from itertools import accumulate

from rich.table import Table
from rich.text import Text

from fivefold.cli.terminal import console, table
from fivefold.cli.views.tiles import tiles
from fivefold.coach.hints import rarer_line
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import InputError
from fivefold.games.advice import Board, Suggestion, figure_columns
from fivefold.games.game import Advice, Position
from fivefold.games.playthrough import Playthrough
from fivefold.models.model import Model
from fivefold.notes import counted, percent, printable
from fivefold.rules.feedback import Row, parse_feedback, split_row
from fivefold.rules.words import is_word

LIKELIEST_SHOWN = 10
# What a narrow terminal does without, first to last.
LEAST_NEEDED = ("At worst", "Words left", "Bits", "Win now", "Lose")


class View:
    entry_help = "Type your guess and its colours (crane ..y.g), or just the colours of the word advised."
    brief = True  # Whether a conversation shows only the new rows and the word to play, and not the whole advice.
    names_model = True  # A conversation names it only once.

    def show_rows(self, position: Position) -> None:
        for row in position.rows:
            console().print(tiles(*row))

    def show_candidates(self, position: Position, advice: Advice) -> None:
        board = advice.boards[0]
        words = (
            "" if is_withheld(board.words[0]) else likeliest(board, advice.model, min(board.plausible, LIKELIEST_SHOWN))
        )
        console().print(Text.assemble((words_left(board), "bold"), words and f" Likeliest: {words}"))

    def show_choice(self, advice: Advice) -> None:
        """The best familiar word, and what a rarer one would save."""
        if advice.suggestions and not is_withheld(word := advice.lead.word):
            rarer = rarer_line(advice)
            console().print(Text.assemble((f"Play {advice.model.display(word)}.", "bold"), rarer and f" {rarer}"))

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
        self.show_choice(advice)
        for title, suggestions in rankings(advice, "Best guesses that could be the answer").items():
            if suggestions:
                out.print(Text(f"\n{title}", "bold"))
                out.print(suggestion_table(suggestions, advice.model, out.width))
        out.print()
        self.show_model(position)

    def show_model(self, position: Position) -> None:
        if self.names_model:
            console().print(printable(f"Model: {position.model}. {position.rules}."), style="dim")

    def show_playthrough(self, start: Position, game: Playthrough) -> None:
        # A game whose words are withheld cannot be played again for its plausible words.
        hidden = any(is_withheld(row.guess) for row in game.rows)
        boards = [] if hidden else [position.game.boards(position)[0] for position in positions_of(start, game.rows)]
        headings = ["", "Guess", "", f"Words left of {start.remaining[0]:,}"]
        lines: list[list[str | Text]] = [
            [str(turn), tiles(*row), "forced" if turn <= game.forced else "", f"{left[0]:,}"]
            for turn, (row, left) in enumerate(zip(game.rows, game.remaining, strict=True), 1)
        ]
        if any(board.plausible < board.remaining for board in boards):
            headings.insert(3, "Plausible")
            lines = [[*line[:3], f"{board.plausible:,}", line[3]] for line, board in zip(lines, boards, strict=True)]
        console().print(table(headings, lines, words=3))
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
            first = line[: position.model.lexicon.length]
            if not (first[:1].isalpha() or (is_word(first) and position.model.lexicon.could_hold(first))):
                raise
        return split_row(line)


def rankings(advice: Advice, possible_title: str) -> dict[str, Sequence[Suggestion]]:
    """The tables of advice, by title."""
    first = advice.familiar_suggestions or advice.suggestions
    title = "Best guesses" if first == advice.suggestions else "Best guesses among familiar words"
    tables: dict[str, Sequence[Suggestion]] = {title: first}
    possible = advice.possible_suggestions
    if advice.familiar_suggestions:  # An obscure word is worth a place only if it has a real chance.
        model, likely = advice.model, {word for board in advice.boards for word in board.words[: board.plausible]}
        possible = tuple(
            one
            for one in possible
            if one.word in likely or is_withheld(one.word) or model.familiar[model.lexicon.index[one.word]]
        )
    return tables if possible == first[: len(possible)] else tables | {possible_title: possible}


def positions_of(start: Position, rows: Sequence[Row]) -> list[Position]:
    """After each row."""
    return list(accumulate(rows, Position.play, initial=start))[1:]


def words_left(board: Board) -> str:
    if board.plausible == board.remaining:
        return f"{counted(board.remaining, 'word')} left."
    return f"{counted(board.plausible, 'plausible word')} left, of {board.remaining:,} that fit."


def likeliest(board: Board, model: Model, count: int = LIKELIEST_SHOWN) -> str:
    return ", ".join(_described(board, model, count)) + (", ..." if board.remaining > count else "")


def _described(board: Board, model: Model, count: int | None = None) -> list[str]:
    return [
        f"{model.display(word)} {percent(chance)}" + (f" (used {day})" if (day := model.last_used.get(word)) else "")
        for word, chance in zip(board.words[:count], board.probabilities, strict=False)
    ]


def show_words(boards: Sequence[Board], model: Model, indent: str = "") -> None:
    """Every word left: the plausible ones with their chances, and then the rest."""
    out = console()
    for number, board in enumerate(boards, 1):
        if board.solved or is_withheld(board.words[0]):
            continue
        rest = [
            model.display(word) + (f" (used {day})" if (day := model.last_used.get(word)) else "")
            for word in board.words[board.plausible :]
        ]
        for label, words in (("Plausible", _described(board, model, board.plausible)), ("Unlikely", rest)):
            if words:
                title = f"Board {number}, {label.lower()}" if len(boards) > 1 else label
                line = f"{title} ({len(words):,}): {', '.join(words)}"
                out.out(textwrap.fill(line, out.width, initial_indent=indent, subsequent_indent=f"{indent}  "))


def suggestion_table(suggestions: Sequence[Suggestion], model: Model, width: int) -> Table:
    columns = figure_columns(suggestions)
    for heading in LEAST_NEEDED:
        if model.lexicon.length + sum(2 + max(map(len, [name, *columns[name]])) for name in columns) > width:
            columns.pop(heading, None)
    words = [Text(model.display(one.word), "bold") for one in suggestions]
    return table(["Guess", *columns], zip(words, *columns.values(), strict=True))


VIEW = View()
