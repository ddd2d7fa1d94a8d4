"""Advice as HTML, for notebooks."""

from collections.abc import Iterable
from html import escape

from fivefold.games.advice import Advice
from fivefold.games.columns import figure_columns


def advice_html(advice: Advice) -> str:
    columns = figure_columns(advice.suggestions)
    words = [advice.model.display(suggestion.word) for suggestion in advice.suggestions]
    rows = [_row("td", cells) for cells in zip(words, *columns.values(), strict=True)]
    left = ", ".join(f"{board.remaining:,}" for board in advice.boards)
    lines = [f"Words left: {left}. Model: {advice.model}.", *advice.notes]
    table = f"<table>{_row('th', ['Guess', *columns])}{''.join(rows)}</table>"
    return table + "".join(f"<p>{escape(line)}</p>" for line in lines)


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
