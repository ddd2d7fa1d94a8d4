from fivefold.cli.groups import with_groups
from fivefold.cli.hidden import HiddenOptions, NoSpoilers
from fivefold.cli.hinting import HintLevel, hint_asked, show_hint
from fivefold.cli.options import Json, ModelOptions, PlayerOptions, RowOptions, RuleOptions, Top
from fivefold.cli.policy import PolicyFile, following
from fivefold.cli.terminal import notes, print_json
from fivefold.cli.views import view_of


@with_groups
def command(
    played: RowOptions,
    rules: RuleOptions,
    models: ModelOptions,
    players: PlayerOptions,
    known: HiddenOptions,
    no_spoilers: NoSpoilers = False,
    hint: HintLevel = 0,
    policy: PolicyFile = None,
    top: Top = 5,
    json: Json = False,
) -> None:
    """The best next guesses. With no rows, the opener.

    Colours may be written as .yg, bgy, -yg, 012 or -+o, or pasted as squares.

    Example: fivefold suggest crane:..y.g moist:.....
    """
    from fivefold.coach.spoilers import without_spoilers
    from fivefold.games.game import replay

    start = rules.start(models)
    answers = known.answers(start, models.day)
    level, played = hint_asked(hint, played)
    position = replay(start, played.typed(), answers)
    player = following(policy, players.player(models.settings), start, models)
    if level is not None:
        show_hint(position, player, level, no_spoilers=no_spoilers, json=json)
        return
    advice = position.game.advise(position, player, top)
    if no_spoilers:
        advice = without_spoilers(position, advice, answers or ())
    if json:
        print_json(advice.to_dict() | {"rules": position.rules.to_dict()})
    else:
        view_of(position.rules.game).show_advice(position, advice)
    notes(advice.notes)
