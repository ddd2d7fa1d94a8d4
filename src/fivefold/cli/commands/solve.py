from functools import partial
from typing import Annotated

from typer import Argument

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json
from fivefold.cli.preferring import AllWords, Usual
from fivefold.cli.terminal import console, draw
from fivefold.cli.views import view_of
from fivefold.cli.views.wordle import positions_of, show_words
from fivefold.games.evaluation import Solution
from fivefold.operations.declaring import Call
from fivefold.operations.strategies import solve
from fivefold.rules.words import shout


@calls(solve)
def command(
    *,
    answer: Annotated[str, Argument(help="The hidden word. For several, join them with commas.")] = "",
    first: Annotated[list[str] | None, Argument(metavar="[OPENER]...", help="Fixed first guesses.")] = None,
    call: Call[Solution],
    usual: Usual,
    words: AllWords = False,
    json: Json = False,
) -> None:
    """Example: fivefold solve ghost crane"""
    if call["answers"] is None and not call["daily"]:  # Otherwise every argument is an opener.
        call, answer = call.changed(answers=answer), ""
    call = usual.applied(call.changed(openers=[answer, *(first or ()), *call["openers"]]))
    report(answered(call), partial(show_playthrough, words=words and not call["no_spoilers"]), json=json)


@draw.register
def show_playthrough(game: Solution, *, words: bool = False) -> None:
    start = game.position
    view_of(start.rules.game).show_playthrough(start, game)
    for position in positions_of(start, game.rows) if words else ():
        if not position.won:
            console().print(f"\nAfter {shout(position.rows[-1].guess)}")
            show_words(position.boards, position.model)
