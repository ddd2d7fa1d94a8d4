from collections.abc import Callable
from typing import Annotated

from rich.columns import Columns
from rich.text import Text
from typer import Option

from fivefold.cli.calling import renders
from fivefold.cli.terminal import can_show, console, note, table
from fivefold.coach.league import Day, Entry, League, Standing, Table
from fivefold.coach.report import SQUARES
from fivefold.notes import counted, printable
from fivefold.operations.league import group

NAME_WIDTH = 16
# A column with nothing in it is not shown.
COLUMNS: dict[str, Callable[[Standing], str]] = {
    "": lambda player: str(player.rank),
    "Player": lambda player: _name(player.name),
    "Games": lambda player: f"{player.games:,}",
    "Mean": lambda player: f"{player.mean:.2f}",
    "Against par": lambda player: "" if player.against_par is None else f"{player.against_par:+.2f}",
    "Skill": lambda player: "" if player.skill is None else f"{player.skill:.0f}",
    "Lost": lambda player: f"{player.losses:,}",
    "Days won": lambda player: f"{player.days_won:,}",
}


@renders(group)
def command(
    league: League,
    days: Annotated[int, Option(min=0, metavar="N", help="Show the grids of the latest N days.")] = 7,
) -> None:
    """Example: fivefold group chat.txt"""
    _show(league.table, days)
    for other in league.other_games:
        console().print()
        _show(other, days=0)
    if 0 < days < len(league.table.days):
        note(f"These are the latest {days} of {len(league.table.days):,} days. --days N shows more.")


def _show(league: Table, days: int) -> None:
    out, game = console(), _name(league.game)
    out.print(Text(f"{game}, over {counted(len(league.days), 'day')}", "bold underline"))
    columns = {title: [cell(one) for one in league.players] for title, cell in COLUMNS.items()}
    columns = {title: cells for title, cells in columns.items() if any(cells)}
    out.print(table(list(columns), [list(row) for row in zip(*columns.values(), strict=True)], words=2))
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
