"""Squardle in a terminal."""

from collections.abc import Sequence
from dataclasses import replace

from rich.table import Table
from rich.text import Text

from fivefold.cli.terminal import can_show, console, table
from fivefold.cli.views import tiles, wordle
from fivefold.cli.views.hosted import HostView
from fivefold.coach.hosting import Hosted
from fivefold.coach.spoilers import is_withheld
from fivefold.errors import InputError
from fivefold.games.advice import Suggestion
from fivefold.games.game import Advice, Position
from fivefold.games.playthrough import Playthrough
from fivefold.games.squardle.game import known_letters, standing_of, survey_at
from fivefold.notes import counted
from fivefold.rules import feedback as wordle_colours
from fivefold.rules.feedback import Row, split_row
from fivefold.rules.squardle import (
    BLACK,
    GREEN,
    HOLES,
    ORANGE,
    RED,
    SIZE,
    SLOT_MASKS,
    WHITE,
    WORD_NAMES,
    YELLOW,
    Hint,
    clues_of,
    parse_hints,
    slot_name,
    standings,
    write_hints,
)
from fivefold.rules.words import shout

STYLES = {
    GREEN: tiles.STYLES[wordle_colours.GREEN],
    YELLOW: tiles.STYLES[wordle_colours.YELLOW],
    RED: "bold white on red3",
    ORANGE: "bold black on dark_orange",
    WHITE: "bold black on grey93",
    BLACK: "bold white on grey23",
}
SHARED_SQUARES = dict(zip((GREEN, YELLOW, RED, ORANGE, WHITE, BLACK), "🟩🟨🟥🟧⬜⬛", strict=True))
LIKELIEST_SHOWN = 6
WIDE_TILES_NEED = 80


class View(wordle.View):
    brief = False
    entry_help = (
        "Type your guess and its colours across and down: raise bbwyy bbwwr\n"
        "The colours alone mean that you played the word advised.\n"
        "g green, y yellow, r red, o orange, w white, b black. Arrows: y2, r2, o21."
    )

    def show_rows(self, position: Position) -> None:
        console().print(table(["", "Slot", "Across", "Down", ""], _row_cells(position.rows), words=5))

    def show_advice(self, position: Position, advice: Advice) -> None:
        out = console()
        if position.rows:
            self.show_rows(position)
            out.print()
        cells = enumerate(cell for row in advice.details["grid"] for cell in row)
        _show_grid(position, {square: cell["letter"] for square, cell in cells if cell["letter"]})
        if position.won:
            out.print(f"\nSolved in {len(position.rows)}, with {counted(_left(position), 'guess', 'guesses')} left.")
            return
        out.print()
        self.show_candidates(position, advice)
        if finish := advice.details["finish"]:
            words = " ".join(map(advice.model.display, finish))
            out.print(
                Text.assemble(("\nShortest finish: ", "bold"), f"{words} (won in {len(position.rows) + len(finish)})")
            )
        self.show_choice(advice)
        rankings = {"Best guesses": advice.suggestions}
        if not finish and advice.possible_suggestions != advice.suggestions:
            rankings["Best guesses that could be the row or the column"] = advice.possible_suggestions
        for title, suggestions in rankings.items():
            if suggestions:
                out.print(Text(f"\n{title}", "bold"))
                out.print(_suggestion_table(suggestions, advice))
        out.print()
        self.show_model(position)

    def show_candidates(self, position: Position, advice: Advice) -> None:
        out = console()
        out.print(Text(f"{_board_count(position).capitalize()} still possible.", "bold"))
        shown = max(1, min(LIKELIEST_SHOWN, (out.width - 22) // 13))
        lines = [
            (
                name.capitalize(),
                f"{board.remaining:,}",
                wordle.likeliest(board, advice.model, shown)
                if board.remaining > 1
                else advice.model.display(board.words[0]) + (" (complete)" if board.solved else ""),
            )
            for name, board in zip(WORD_NAMES, advice.boards, strict=True)
        ]
        grid = table(["", "Words", "Likeliest"], lines)
        grid.columns[-1].justify = "left"
        out.print(grid)

    def show_playthrough(self, start: Position, game: Playthrough) -> None:
        if any(map(is_withheld, game.guesses)):
            console().print(table(["", "Slot", "Across", "Down", ""], _row_cells(game.rows), words=5))
            self.show_result(start, game)
            return
        lines, position = [], start
        for turn, (row, cells) in enumerate(zip(game.rows, _row_cells(game.rows), strict=True), 1):
            position = position.play(row)
            lines.append(
                (
                    *cells[:-1],
                    cells[-1] + (" forced" if turn <= game.forced else ""),
                    _board_count(position, noun=False),
                )
            )
        console().print(table(["", "Slot", "Across", "Down", "", "Boards"], lines, words=5))
        console().print()
        _show_grid(position, known_letters(position))
        self.show_result(start, game)

    def read_row(self, position: Position, line: str, suggested: str | None) -> Row:
        row = split_row(line)
        if suggested and row.guess.lower() not in position.model.lexicon:
            try:
                return Row(suggested, write_hints(parse_hints(line)))
            except InputError:
                if set(row.guess.lower()) <= set("gyrowb123,") and len(line.split()) < 3:
                    raise
        return row


class Hosting(HostView):
    """Only what the real game shows: nothing is deduced for the player."""

    def show(self, game: Hosted) -> None:
        position = game.position
        console().print()
        if position.rows:
            VIEW.show_rows(position)
            console().print()
        _show_grid(
            position, {clue.square: clue.letter for clue in clues_of(position.rows) if clue.hint.colour == GREEN}
        )
        if not position.rows:
            console().print("\ng right square, y in this row, r in this column, o in both, w elsewhere, b nowhere.")
            console().print("A digit counts copies in that line: the row's, then the column's.")
        if not position.over:
            self.show_keyboard(game)

    def key_colours(self, game: Hosted) -> dict[str, str]:
        plain = {GREEN: wordle_colours.GREEN, BLACK: wordle_colours.GREY}
        found = [
            (clue.letter, plain.get(clue.hint.colour, wordle_colours.YELLOW)) for clue in clues_of(game.position.rows)
        ]
        return dict(sorted(found, key=lambda pair: wordle_colours.COLOURS.index(pair[1])))

    def share_text(self, game: Hosted) -> str:
        squares = SHARED_SQUARES if can_show("🟩") else {}
        lines = [
            [squares.get(hint.colour, hint.colour) for hint in parse_hints(row.feedback)] for row in game.position.rows
        ]
        heading = super().share_text(game).partition("\n")[0]
        return "\n".join([heading, "", *("".join([*line[:SIZE], " ", *line[SIZE:]]) for line in lines)])


def _left(position: Position) -> int:
    return position.derived(standing_of).guesses_left


def _board_count(position: Position, *, noun: bool = True) -> str:
    survey = position.derived(survey_at)
    count = survey.count if survey.exact else int(float(f"{survey.count:.2g}"))
    return ("" if survey.exact else "about ") + (counted(count, "board") if noun else f"{count:,}")


def _row_cells(rows: Sequence[Row]) -> list[tuple[str, str, Text, Text, Text]]:
    pad = " " if console().width >= WIDE_TILES_NEED else ""
    lines = []
    for (guess, feedback), before in zip(rows, standings(rows), strict=False):
        hints = parse_hints(feedback)
        across, down = (
            Text.assemble(
                *((pad + letter + pad, STYLES[hint.colour]) for letter, hint in zip(shout(guess), half, strict=True))
            )
            for half in (hints[:SIZE], hints[SIZE:])
        )
        # One arrow is all that a letter guessed once can have.
        brief = [
            hint if guess.count(letter) > 1 else Hint(hint.colour)
            for letter, hint in zip(guess * 2, hints, strict=True)
        ]
        lines.append(
            (
                str(before.played + 1),
                f"r{2 * before.slot + 1} c{2 * before.slot + 1}",
                across,
                down,
                Text(write_hints(brief), "dim"),
            )
        )
    return lines


def _show_grid(position: Position, letters: dict[int, str]) -> None:
    """Case and arrows say what the colours say."""
    standing = position.derived(standing_of)
    line = None if position.over else 2 * standing.slot
    target = 0 if position.over else SLOT_MASKS[standing.slot]
    lines = [] if line is None else [Text("  " + "   " * line + " v")]
    for row in range(SIZE):
        text = Text("> " if row == line else "  ")
        for square in range(SIZE * row, SIZE * row + SIZE):
            if standing.solved >> square & 1:
                text.append(f" {shout(letters[square])} ", STYLES[GREEN])
            elif square in HOLES:
                text.append("   ")
            else:
                text.append(f" {letters.get(square, '.')} ", "bold on grey30" if target >> square & 1 else "")
        lines.append(text)
    out = console()
    for text in lines:
        out.print(text)
    if len(letters) > standing.solved.bit_count():
        out.print("Capitals are solved. Small letters are deduced, and still need a green.", style="dim")
    if line is not None:
        out.print(
            f"The next guess goes in {slot_name(standing.slot)}. {counted(_left(position), 'guess', 'guesses')} left."
        )
    elif standing.lost:
        out.print("No guesses are left.")


def _suggestion_table(suggestions: Sequence[Suggestion], advice: Advice) -> Table:
    if advice.details["finish"]:  # With one board, there is nothing to learn.
        suggestions = [replace(one, entropy=None, expected_remaining=None, worst_bucket=None) for one in suggestions]
    grid = wordle.suggestion_table(suggestions, advice.model, console().width - 1)
    for column in grid.columns:
        if column.header == "Words left":
            column.header = "Boards left"
    return grid


VIEW = View()
HOST_VIEW = Hosting()
