from typing import Annotated

from typer import Option

from fivefold.cli.groups import with_groups
from fivefold.cli.hidden import BlacklistFile, HiddenOptions
from fivefold.cli.options import ModelOptions, PlayerOptions, RuleOptions, split_words
from fivefold.cli.terminal import notes
from fivefold.errors import InputError


@with_groups
def command(
    rules: RuleOptions,
    models: ModelOptions,
    daily: Annotated[bool, Option("--daily", help="The real puzzle of --date, which implies this.")] = False,
    hidden: Annotated[str, Option(metavar="WORDS", help="Choose the answers yourself, joined by commas.")] = "",
    blacklist: BlacklistFile = None,
    seed: Annotated[int | None, Option(min=0, metavar="N", help="The same seed gives the same game.")] = None,
    strategy: Annotated[str, Option(metavar="NAME", help="The strategy behind the hints.")] = "optimal",
) -> None:
    """Play against the computer: a random word, a past day's puzzle, or Absurdle.

    At the prompt: /hint, /undo, /give up, /quit.

    Example: fivefold play --hard
    """
    from fivefold.cli.host import Host
    from fivefold.coach.hosting import Hosted

    start = rules.start(models)
    if daily and (hidden or seed is not None):
        raise InputError("--daily sets the answers, so it takes neither --hidden nor --seed.")
    HiddenOptions(blacklist=blacklist).answers(start, models.day)  # Remembers a new blacklist.
    if hidden:
        game = Hosted(start, start.game.read_answers(start.model, split_words(hidden)))
    elif daily or (models.date != "today" and seed is None):
        game = Hosted.on_day(start, models.day)
    else:
        game = Hosted.at_random(start, seed)
    notes(start.model.notes)
    Host(game, PlayerOptions(strategy).player(models.settings)).run()
