"""`openers`, and their ranking in a terminal."""

from dataclasses import dataclass, replace
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, notes, print_json, progress_bar, table
from fivefold.cli.views import view_of
from fivefold.errors import InputError
from fivefold.games.game import Position
from fivefold.games.openers import OpenerRanking
from fivefold.lab.comparison import tournament
from fivefold.lab.evidence import Profile, real_days
from fivefold.lab.runner import Runner
from fivefold.notes import printable
from fivefold.rules.calendar import parse_day
from fivefold.service.requests import Job
from fivefold.service.strategies import OpenersRequest, RankedOpeners


@dataclass(frozen=True)
class DayOptions:
    first: Annotated[
        str | None, Option("--from", metavar="YYYY-MM-DD", help="The first real day. Default: the 360th from the end.")
    ] = None
    last: Annotated[
        str | None, Option("--to", metavar="YYYY-MM-DD", help="The last real day. Default: the last one stored.")
    ] = None
    allow_gaps: Annotated[bool, Option("--allow-gaps", help="Go on although the history lacks some days.")] = False


@with_groups
def command(
    *,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="Words to score. Join a fixed sequence with commas: roast,cline."),
    ] = None,
    request: OpenersRequest,
    days: DayOptions,
    json: Json = False,
) -> None:
    """Rank first words, or fixed pairs and triples. With --from and --to, play them on real days.

    Example: fivefold openers --model original --length 2 --answers-only
    """
    request = replace(request, words=tuple(words or ()))
    with progress_bar() as progress:
        reply = request.answer(Job(progress)) if days == DayOptions() else _on_real_days(request, days, Job(progress))
    if json:
        print_json(reply.to_dict())
    else:
        show_openers(reply.start, reply.ranking)
    notes(reply.notes)


def _on_real_days(request: OpenersRequest, days: DayOptions, job: Job) -> RankedOpeners:
    """The standings, with the first morning's position."""
    query = replace(request, strategy=request.strategy or "optimal").query(job)
    rules, player = query.start.rules, query.player
    if not query.start.game.plain_wordle or request.guess_list or request.answer_list:
        raise InputError("Real days are the NYT's Wordle, played with a built-in --model.")
    if callable(player.strategy):
        raise InputError("Real days are played with a built-in --strategy.")
    if query.exact or player.budget.seconds is not None:
        raise InputError("--exact and --seconds do not apply to real days.")
    profile = Profile("", player.settings, rules, str(player.strategy)).changed({"model": query.start.model.name})
    entrants = [replace(profile, openers=(*player.openers, *words)) for words in query.given]
    first, last = (None if text is None else parse_day(text) for text in (days.first, days.last))
    evidence = real_days(first, last, entrants or [profile], days.allow_gaps)
    ranking = tournament(query, evidence, profile, Runner(player.workers, None, query.progress))
    return RankedOpeners(evidence.start(profile, evidence.days[0]), ranking)


def show_openers(start: Position, ranking: OpenerRanking) -> None:
    out = console()
    names = [" ".join(map(start.model.display, opener.words)) for opener in ranking.openers]
    columns = {"Opener": names}
    for key, column in ranking.columns.items():
        values = [opener.figures.get(key) for opener in ranking.openers]
        columns[column.heading] = ["" if value is None else column.show(value) for value in values]
    while (
        len(columns) > 2 and sum(2 + max(map(len, [name, *cells])) for name, cells in columns.items()) > out.width + 2
    ):
        columns.popitem()
    out.print(Text(printable(ranking.title), "bold"))
    out.print(table(list(columns), zip(*columns.values(), strict=True)))
    out.print()
    view_of(start.rules.game).show_model(start)
