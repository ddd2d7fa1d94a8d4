from dataclasses import replace

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Images, Json
from fivefold.cli.preferring import AllWords, HintLevel, Rare, Usual, offer_sync
from fivefold.cli.terminal import console, note, notes, print_json
from fivefold.cli.views import view_of
from fivefold.cli.views.wordle import show_words
from fivefold.notes import printable
from fivefold.service.play import AdviceRequest, HintRequest
from fivefold.service.requests import Job

NEXT_HINTS = {1: "a useful letter", 2: "a good guess"}


@with_groups
def command(
    request: AdviceRequest,
    usual: Usual,
    hint: HintLevel = None,
    words: AllWords = False,
    rare: Rare = False,
    image: Images = None,
    json: Json = False,
) -> None:
    """The best next guesses. With no rows, the opener.

    Colours may be written as .yg, bgy, -yg, 012 or -+o, or pasted as squares.

    Example: fivefold suggest crane:..y.g moist:.....
    """
    read: dict[str, object] = {}
    if image:
        from fivefold.cli.commands.read import game_in

        game, seen = game_in(image, request)
        request, read = replace(request, game=game, rows=(*seen.rows, *request.rows)), {"read_sure": seen.sure}
    if not json:
        offer_sync(request)
    request = usual.applied(request)
    # Asking for the words is asking for more than a hint.
    if level := hint if words else usual.hint_level(request, hint):
        _show_hint(request.turned_into(HintRequest, level=level), read, json=json)
        return
    reply = request.answer(Job())
    if json:
        print_json({**reply.to_dict(), **read})
    else:
        advice = replace(reply.advice, familiar_suggestions=()) if rare else reply.advice
        view_of(reply.position.rules.game).show_advice(reply.position, advice)
        if words:
            print()
            show_words(advice.boards, advice.model)
    notes(reply.advice.notes)


def _show_hint(request: HintRequest, read: dict[str, object], *, json: bool) -> None:
    reply = request.answer(Job())
    if json:
        print_json({**reply.to_dict(), **read})
    else:
        for line in reply.hint.lines:
            console().print(line)
        console().print(printable(f"Model: {reply.position.model}."), style="dim")
    notes(reply.hint.notes)
    if request.level in NEXT_HINTS and not (json or reply.position.over):
        note(f"For {NEXT_HINTS[request.level]}: --hint {request.level + 1}")
