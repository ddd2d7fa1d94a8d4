"""A ranking of openers in a terminal."""

from rich.text import Text

from fivefold.cli.terminal import console, table
from fivefold.cli.views import view_of
from fivefold.games.game import Position
from fivefold.games.openers import OpenerRanking
from fivefold.notes import printable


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
