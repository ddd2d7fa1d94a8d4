"""`openers` on real days."""

from dataclasses import replace

from fivefold.cli.commands.lab.shared import DayOptions
from fivefold.cli.options import ModelOptions
from fivefold.errors import InputError
from fivefold.games.game import Position
from fivefold.games.openers import OpenerQuery, OpenerRanking
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.lab.tournament import tournament


def hold_tournament(query: OpenerQuery, models: ModelOptions, days: DayOptions) -> tuple[Position, OpenerRanking]:
    """The first morning's position, and the standings."""
    rules, player = query.start.rules, query.player
    if rules.game != "wordle" or models.guesses or models.answers:
        raise InputError("Real days are the NYT's Wordle, played with a built-in --model.")
    if query.exact or player.budget.seconds is not None:
        raise InputError("--exact and --seconds do not apply to real days.")
    profile = Profile("", player.settings, rules, str(player.strategy)).changed({"model": query.start.model.name})
    entrants = [replace(profile, openers=(*player.openers, *words)) for words in query.given]
    evidence = days.admit(entrants or [profile])
    ranking = tournament(query, evidence, profile, Runner(player.workers, None, query.progress))
    return evidence.start(profile, evidence.days[0]), ranking
