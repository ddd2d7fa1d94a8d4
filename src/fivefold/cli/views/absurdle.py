"""Absurdle in a terminal."""

from rich.text import Text

from fivefold.cli.terminal import console, table
from fivefold.cli.views.wordle import LIKELIEST_SHOWN, View
from fivefold.games.game import Advice, Position
from fivefold.notes import counted, printable


class AbsurdleView(View):
    brief = False
    entry_help = "Type your guess. The host is predictable, so its colours (crane ..y.g) may be left out."

    def show_candidates(self, position: Position, advice: Advice) -> None:
        board, show = advice.boards[0], advice.model.display
        words = ", ".join(map(show, board.words[:LIKELIEST_SHOWN]))
        if board.remaining > LIKELIEST_SHOWN:
            words += ", ..."
        console().print(Text.assemble((f"The host has {counted(board.remaining, 'word')} left: ", "bold"), words))
        if line := advice.details.get("line"):
            console().print(f"To win in {len(position.rows) + len(line)}: {', '.join(map(show, line))}")

    def show_advice(self, position: Position, advice: Advice) -> None:
        if position.over:
            super().show_advice(position, advice)
            return
        self.show_rows(position)
        self.show_candidates(position, advice)
        self.show_choice(advice)
        rows = [
            (
                Text(advice.model.display(one.word), "bold"),
                f"{one.worst_bucket:,}",
                "" if one.expected_guesses is None else f"{one.expected_guesses:.0f}",
                "yes" if one.exact else "no",
            )
            for one in advice.suggestions
        ]
        console().print()
        console().print(table(["Guess", "Host keeps", "Wins in", "Exact"], rows))
        console().print()
        self.show_model(position)

    def show_model(self, position: Position) -> None:
        rules = position.rules
        named = str(rules) if rules.max_guesses else f"Absurdle, {rules.mode} mode"
        console().print(printable(f"Model: {position.model}. {named}."), style="dim")


VIEW = AbsurdleView()
