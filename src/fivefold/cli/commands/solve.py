from dataclasses import replace
from typing import Annotated

from typer import Argument

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.preferring import AllWords, Usual
from fivefold.cli.terminal import console, notes, print_json
from fivefold.cli.views import view_of
from fivefold.cli.views.wordle import positions_of, show_words
from fivefold.rules.words import shout
from fivefold.service.play import SolveRequest
from fivefold.service.requests import Job, split_words


@with_groups
def command(
    *,
    answer: Annotated[str, Argument(help="The hidden word. For several, join them with commas.")] = "",
    first: Annotated[list[str] | None, Argument(metavar="[OPENER]...", help="Fixed first guesses.")] = None,
    request: SolveRequest,
    usual: Usual,
    words: AllWords = False,
    json: Json = False,
) -> None:
    """Watch the solver find a word.

    Example: fivefold solve ghost crane
    """
    if request.answers is None and not request.daily:  # Otherwise every argument is an opener.
        request, answer = replace(request, answers=split_words(answer)), ""
    request = replace(request, openers=split_words([answer, *(first or ()), *request.openers]))
    reply = usual.applied(request).answer(Job())
    if json:
        print_json(reply.to_dict())
    else:
        view_of(reply.start.rules.game).show_playthrough(reply.start, reply.game)
        for position in positions_of(reply.start, reply.game.rows) if words and not request.no_spoilers else ():
            if not position.won:
                console().print(f"\nAfter {shout(position.rows[-1].guess)}")
                show_words(position.game.boards(position), position.model)
    notes(reply.notes)
