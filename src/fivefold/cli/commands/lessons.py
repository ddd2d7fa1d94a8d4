from rich.padding import Padding
from rich.text import Text

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, notes, print_json, progress_bar
from fivefold.cli.views.tiles import tiles
from fivefold.coach.lessons import Example, Lessons
from fivefold.notes import printable
from fivefold.service.player import LessonsRequest
from fivefold.service.requests import Job

WIDEST = 100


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
                out.print(Padding.indent(_example(example), 3))


def _example(example: Example) -> Text:
    rows = [row for row in example.rows if row.guess.isprintable() and len(row.guess) == len(row.feedback)]
    drawn = [tiles(*row) for row in rows if set(row.feedback) <= set(".yg")]
    return Text("\n").join([*drawn, Text(printable(str(example)))])
