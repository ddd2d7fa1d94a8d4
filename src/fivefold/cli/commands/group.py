from typing import Annotated

from rich.columns import Columns
from rich.text import Text
from typer import Option

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import can_show, console, notes, print_json, table
from fivefold.coach.league import Day, Entry, Table
from fivefold.coach.report import SQUARES
from fivefold.errors import InputError
from fivefold.notes import counted, printable
from fivefold.service.league import GroupRequest
from fivefold.service.requests import Job

NAME_WIDTH = 16


@with_groups
def command(
    request: GroupRequest,
    days: Annotated[int, Option(min=0, metavar="N", help="Show the grids of the latest N days.")] = 7,
    json: Json = False,
) -> None:
    """A league table from a WhatsApp, Discord, Slack or Telegram chat, pasted or exported.

    Example: fivefold group "WhatsApp Chat with Family.txt"
    """
    if request.file is None:
        raise InputError("Give the file of an exported chat, or - to paste one.")
    league = request.answer(Job())
    if json:
        print_json(league.to_dict())
    else:
        _show(league.table, days)
        for other in league.other_games:
            console().print()
            _show(other, 0)
    notes(league.notes)
    if not json and 0 < days < len(league.table.days):
        notes([f"These are the latest {days} of {len(league.table.days):,} days. --days N shows more."])


def _show(league: Table, days: int) -> None:
    out, game = console(), _name(league.game)
    out.print(Text(f"{game}, over {counted(len(league.days), 'day')}", "bold underline"))
    rows = [
        [str(one.rank), _name(one.name), f"{one.games:,}", f"{one.mean:.2f}", f"{one.losses:,}", f"{one.days_won:,}"]
        for one in league.players
    ]
    out.print(table(["", "Player", "Games", "Mean", "Lost", "Days won"], rows, words=2))
    out.print(f"A loss counts as {league.limit + 1}. A day is won by all who share its best score.", style="dim")
    if league.head_to_head:
        out.print(Text("\nHead to head", "bold underline"))
        rows = [
            [_name(one.first), _name(one.second), *(f"{count:,}" for count in (one.wins, one.draws, one.losses))]
            for one in league.head_to_head
        ]
        out.print(table(["Player", "Against", "Won", "Drew", "Lost"], rows, words=2))
    for day in league.days[:days]:
        out.print(Text(f"\n{_title(game, day)}", "bold underline"))
        out.print(Columns([_grid(one, league.limit) for one in day.results], padding=(1, 3)))


def _name(name: str) -> str:
    """The joiner inside an emoji is harmless, and its escape would be ugly."""
    return printable(name.replace("\u200d", ""))


def _title(game: str, day: Day) -> str:
    if day.number is None:
        return str(day.date or "A day with no puzzle number")
    return f"{game} {day.number:,}" + (f", {day.date}" if day.date else "")


def _grid(result: Entry, limit: int) -> Text:
    name = Text(_name(result.name), "bold")
    name.truncate(NAME_WIDTH, overflow="ellipsis")
    score = f"{result.score if result.won else 'X'}/{limit}{'*' if result.hard else ''}"
    squares = SQUARES if can_show("".join(SQUARES.values())) else {}
    return Text("\n").join([name, Text(score), *(Text(row.translate(squares)) for row in result.colours)])
