from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Images, Json
from fivefold.cli.preferring import AllWords, HintLevel, Rare, Usual, hint_level, offer_sync
from fivefold.cli.terminal import draw, note
from fivefold.cli.views import view_of
from fivefold.games.game import Advice
from fivefold.operations.advice import suggest
from fivefold.operations.declaring import Call

NEXT_HINTS = {1: "a useful letter", 2: "a good guess"}


@calls(suggest)
def command(
    call: Call[Advice],
    usual: Usual,
    hint: HintLevel = None,
    idea: Annotated[str | None, Option("--try", metavar="WORD", help="Judge your own word, and name no other.")] = None,
    words: AllWords = False,
    rare: Rare = False,
    image: Images = None,
    json: Json = False,
) -> None:
    """The best next guesses. With no rows, the opener.

    Colours may be written as .yg, bgy, -yg, 012 or -+o, or pasted as squares.

    Example: fivefold suggest crane:..y.g moist:.....
    """
    read = {}
    if image:
        from fivefold.cli.commands.read import game_in

        game, seen = game_in(image, call)
        call = call.changed(game=game, model=call["model"] or seen.model, rows=(*seen.rows, *call["rows"]))
        read = {"read_sure": seen.sure}
    if not json:
        offer_sync(call)
    call = usual.applied(call)
    # Asking for the words is asking for more than a hint.
    level = hint if words else hint_level(call, hint)
    if idea is None and not level:
        report(answered(call), partial(show_advice, rare=rare, words=words), json=json, **read)
        return
    from fivefold.cli.views.hints import show_hint, show_trial  # Plain advice need not wait for the coach to load.
    from fivefold.operations import hints

    if idea is not None:
        report(answered(call.turned_into(hints.try_word, word=idea)), show_trial, json=json, **read)
        return
    report(given := answered(call.turned_into(hints.hint, level=level)), show_hint, json=json, **read)
    if level in NEXT_HINTS and not (json or given.position.over):
        note(f"For {NEXT_HINTS[level]}: --hint {level + 1}")


@draw.register
def show_advice(advice: Advice, *, rare: bool = False, words: bool = False) -> None:
    from fivefold.cli.views.wordle import show_words  # JSON need not wait for Rich to load.

    position = vars(advice)["position"]
    view_of(position.rules.game).show_advice(position, replace(advice, familiar_suggestions=()) if rare else advice)
    if words:
        print()
        show_words(advice.boards, advice.model)
