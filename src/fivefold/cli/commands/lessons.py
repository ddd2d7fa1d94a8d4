from rich.text import Text

from fivefold.cli.calling import renders
from fivefold.cli.terminal import console
from fivefold.cli.views.review import show_wrapped
from fivefold.cli.views.tiles import tiles
from fivefold.coach.lessons import Example, Lessons
from fivefold.notes import printable
from fivefold.operations.player import lessons
from fivefold.rules.feedback import COLOURS, Row, split_row

INDENT = "   "


@renders(lessons)
def command(taught: Lessons) -> None:
    """Example: fivefold lessons"""
    out = console()
    if not taught.games:
        out.print(f"No game of {taught.game.title()} is saved yet. Keep one with: fivefold review GUESS... --save")
        return
    out.print(Text("Your record", "bold underline"))
    for line in filter(None, (*taught.record, taught.opener)):
        show_wrapped(line)
    for number, lesson in enumerate(taught.lessons, 1):
        out.print(Text(f"\n{number}. {lesson.title}", "bold underline"))
        show_wrapped(lesson.text)
        show_wrapped(f"It costs you {lesson.cost:.2f} guesses a game. {lesson.trend_text}")
        _show_example(lesson.example)
    if not taught.lessons:
        out.print("\nNo fault has come up often enough to call it a habit.")


def _show_example(example: Example) -> None:
    for row in (*map(split_row, example.position), Row(example.word, example.feedback)):
        if len(printable(row.guess)) == len(row.feedback) and set(row.feedback) <= set(COLOURS):  # One board.
            console().print(Text(INDENT) + tiles(*row))
    show_wrapped(example.text, INDENT)
