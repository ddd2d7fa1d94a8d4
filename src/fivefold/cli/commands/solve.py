from dataclasses import replace
from typing import Annotated

from typer import Argument

from fivefold.cli.groups import with_groups
from fivefold.cli.hidden import HiddenOptions, NoSpoilers
from fivefold.cli.options import Json, ModelOptions, PlayerOptions, RuleOptions, split_words
from fivefold.cli.terminal import notes, print_json
from fivefold.cli.views import view_of
from fivefold.notes import note_fields


@with_groups
def command(
    *,
    answer: Annotated[str, Argument(help="The hidden word. For several, join them with commas.")] = "",
    openers: Annotated[list[str] | None, Argument(metavar="[OPENER]...", help="Fixed first guesses.")] = None,
    rules: RuleOptions,
    models: ModelOptions,
    players: PlayerOptions,
    known: HiddenOptions,
    no_spoilers: NoSpoilers = False,
    json: Json = False,
) -> None:
    """Watch the solver find a word.

    Example: fivefold solve ghost crane
    """
    from fivefold.coach.spoilers import masked_notes, playthrough_without_spoilers
    from fivefold.games.evaluation import play_out, remarks

    start = rules.start(models)
    answers = known.answers(start, models.day)
    # When an option gives the answers, every argument is an opener.
    first = [] if answers is None else [answer]
    player = replace(players, opener=[*first, *(openers or ()), *(players.opener or ())]).player(models.settings)
    game = play_out(start, player, split_words(answer) if answers is None else answers)
    said = [*start.model.notes, *remarks(start, player, game)]
    if no_spoilers:
        said, game = [*masked_notes(said, game.answers)], playthrough_without_spoilers(game)
    if json:
        context = {"model": start.model.to_dict(), "rules": start.rules.to_dict(), **note_fields(said)}
        print_json(game.to_dict() | context)
    else:
        view_of(start.rules.game).show_playthrough(start, game)
    notes(said)
