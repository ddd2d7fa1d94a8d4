import textwrap

from rich.text import Text

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, notes, print_json, progress_bar
from fivefold.cli.views.tiles import tiles
from fivefold.coach.lessons import Example, Lessons
from fivefold.notes import printable
from fivefold.rules.feedback import COLOURS
from fivefold.service.player import LessonsRequest
from fivefold.service.requests import Job

WIDEST, INDENT = 100, "   "


@with_groups
def command(request: LessonsRequest, json: Json = False) -> None:
    """What your saved games say that you should change.

    Example: fivefold lessons
    """
    with progress_bar() as progress:
        reply = request.answer(Job(progress))
    if json:
        print_json(reply.to_dict())
    else:
        _show(reply.lessons)
    notes(reply.lessons.notes)


def _show(lessons: Lessons) -> None:
    out = console()
    out.width = min(out.width, WIDEST)
    if not lessons.games:
        out.print(f"No game of {lessons.game.title()} is saved yet. Keep one with: fivefold review GUESS... --save")
    for index, section in enumerate(lessons.sections):
        out.print(Text("\n" * bool(index) + section.title, "bold underline"))
        for text, example in section.lessons:
            out.print(printable(text))
            if example:
                _show_example(example, out.width)


def _show_example(example: Example, width: int) -> None:
    out = console()
    for row in example.rows:
        if len(printable(row.guess)) == len(row.feedback) and set(row.feedback) <= set(COLOURS):  # One board.
            out.print(Text(INDENT) + tiles(*row))
    out.out(textwrap.fill(printable(str(example)), width, initial_indent=INDENT, subsequent_indent=INDENT))
