"""`openers`, and their ranking in a terminal."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from rich.text import Text
from typer import Argument, Option

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, draw, progress_bar, table
from fivefold.cli.views import view_of
from fivefold.errors import InputError
from fivefold.games.judging import OpenerQuery
from fivefold.games.openers import OpenerRanking
from fivefold.models.model import Model
from fivefold.notes import percent, printable
from fivefold.operations.declaring import Call
from fivefold.operations.groups import ModelChoice, Planner, Start
from fivefold.operations.strategies import rank_openers
from fivefold.rules.calendar import parse_day


@dataclass(frozen=True)
class DayOptions:
    first: Annotated[
        str | None, Option("--from", metavar="YYYY-MM-DD", help="The first real day. Default: the 360th from the end.")
    ] = None
    last: Annotated[
        str | None, Option("--to", metavar="YYYY-MM-DD", help="The last real day. Default: the last one stored.")
    ] = None
    allow_gaps: Annotated[bool, Option("--allow-gaps", help="Go on although the history lacks some days.")] = False


@calls(rank_openers)
def command(
    *,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="Words to score. Join a fixed sequence with commas: roast,cline."),
    ] = None,
    call: Call[OpenerRanking],
    days: DayOptions,
    json: Json = False,
) -> None:
    """Rank first words, or fixed pairs and triples. With --from and --to, play them on real days.

    Example: fivefold openers --model original --length 2 --answers-only
    """
    call = call.changed(words=words or ())
    report(answered(call) if days == DayOptions() else _on_real_days(call, days), show_openers, json=json)


def _on_real_days(call: Call[OpenerRanking], days: DayOptions) -> OpenerRanking:
    from fivefold.lab.tournament import tournament

    if call.made(ModelChoice).has_own_lists:
        raise InputError("Real days are played with a built-in --model.")
    first, last = (None if text is None else parse_day(text) for text in (days.first, days.last))
    player = replace(call.made(Planner), strategy=call["strategy"] or "optimal")
    with progress_bar() as progress:
        query = replace(call.made(OpenerQuery), progress=progress)
        return tournament(call.made(Start), player, query, first, last, allow_gaps=days.allow_gaps)


def _columns(model: Model, figure: str) -> dict[str, tuple[str, Callable[[Any], str]]]:
    """Each figure's heading and form, the most needed first."""

    def commonest(listed: list[dict[str, Any]]) -> str:
        return ", ".join(f"{model.display(one['word'])} {percent(one['share'])}" for one in listed[:3])

    columns: dict[str, tuple[str, Callable[[Any], str]]] = {
        "cost": ("Cost", "{:,.6g}".format),
        "partner": ("Partner", model.display),
        "pair_entropy": ("Pair's bits", "{:.4f}".format),
        "pair_pinned": ("Pair pins", "{:,}".format),
        "mean": ("Mean", "{:.4f}".format),
        "four_or_more": ("4 or more", percent),
        "losses": ("Lost", "{:,}".format),
        "difference": ("Behind", "{:+.4f}".format),
        "difference_interval": ("95% interval", lambda span: "{:+.3f} to {:+.3f}".format(*span)),
        "expected_guesses": ("Expected", "{:.4f}".format),
        "extra_guesses": ("Extra", "{:+.4f}".format),
        "loss_probability": ("Lose", percent),
        "exact": ("Exact", lambda exact: "yes" if exact else "no"),
        "hard_mode_guarantee": ("Hard mode", lambda safe: "safe" if safe else "can lose"),
        "entropy": ("Bits", "{:.5f}".format),
        "determined": ("Determined", percent),
        "forced": ("Forced", percent),
        "next_guesses": ("Best next", commonest),
        "pinned": ("Pinned", "{:,.0f}".format),
        "fifty_fifty": ("50-50", "{:,}".format),
        "expected_remaining": ("Words left", "{:,.2f}".format),
        "worst_bucket": ("At worst", "{:,.0f}".format),
        "buckets": ("Buckets", "{:,.0f}".format),
    }
    leading = {figure: columns[figure], "behind": ("Behind", columns[figure][1])}
    del columns["cost"]
    return leading | columns


@draw.register
def show_openers(ranking: OpenerRanking) -> None:
    out, model = console(), ranking.model
    cells = {"Opener": [" ".join(map(model.display, opener.words)) for opener in ranking.openers]}
    for key, (heading, show) in _columns(model, ranking.figure).items():
        values = [opener.figures.get(key) for opener in ranking.openers]
        if any(values) if key == "loss_probability" else any(value is not None for value in values):
            cells[heading] = ["" if value is None else show(value) for value in values]
    while len(cells) > 2 and sum(2 + max(map(len, [name, *cells[name]])) for name in cells) > out.width + 2:
        cells.popitem()
    out.print(Text(printable(ranking.title), "bold"))
    out.print(table(list(cells), zip(*cells.values(), strict=True)))
    out.print()
    view_of(ranking.rules.game).show_model(ranking.position)
