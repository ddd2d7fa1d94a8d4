from dataclasses import replace
from typing import Annotated

from typer import Argument

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json, ModelOptions, PlayerOptions, RuleOptions, split_words
from fivefold.cli.terminal import notes, print_json
from fivefold.cli.views import view_of


@with_groups
def command(
    *,
    answer: Annotated[str, Argument(help="The hidden word. For several, join them with commas.")] = "",
    openers: Annotated[list[str] | None, Argument(metavar="[OPENER]...", help="Fixed first guesses.")] = None,
    rules: RuleOptions,
    models: ModelOptions,
    players: PlayerOptions,
    json: Json = False,
) -> None:
    """Watch the solver find a word.

    Example: fivefold solve ghost crane
    """
    from fivefold.games.solving import play_out, remarks

    start = rules.start(models)
    player = replace(players, opener=[*(openers or ()), *(players.opener or ())]).player(models.settings)
    game = play_out(start, player, split_words(answer))
    said = [*start.model.notes, *remarks(start, player, game)]
    if json:
        context = {"model": start.model.to_dict(), "rules": start.rules.to_dict(), "notes": said}
        print_json(game.to_dict() | context)
    else:
        view_of(start.rules.game).show_playthrough(start, game)
    notes(said)
