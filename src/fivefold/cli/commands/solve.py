from dataclasses import replace
from typing import Annotated

from typer import Argument

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import notes, print_json
from fivefold.cli.views import view_of
from fivefold.service.play import SolveRequest
from fivefold.service.requests import Job, split_words


@with_groups
def command(
    *,
    answer: Annotated[str, Argument(help="The hidden word. For several, join them with commas.")] = "",
    first: Annotated[list[str] | None, Argument(metavar="[OPENER]...", help="Fixed first guesses.")] = None,
    request: SolveRequest,
    json: Json = False,
) -> None:
    """Watch the solver find a word.

    Example: fivefold solve ghost crane
    """
    if request.answers is None and not request.daily:  # Otherwise every argument is an opener.
        request, answer = replace(request, answers=split_words(answer)), ""
    reply = replace(request, openers=split_words([answer, *(first or ()), *request.openers])).answer(Job())
    if json:
        print_json(reply.to_dict())
    else:
        view_of(reply.start.rules.game).show_playthrough(reply.start, reply.game)
    notes(reply.notes)
