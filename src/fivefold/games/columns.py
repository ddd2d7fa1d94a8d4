"""The figures of a suggestion as text, for every table that shows them."""

from collections.abc import Callable, Sequence
from typing import Any

from fivefold.games.advice import Suggestion


def percent(probability: float) -> str:
    """A chance that is neither impossible nor certain never reads as either."""
    if 0 < probability < 0.0005:
        return "<0.01%" if probability < 0.00005 else f"{probability:.2%}"
    if 0.9995 <= probability < 1 - 1e-12:
        return ">99.9%"
    return f"{probability:.1%}"


COLUMNS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "expected_guesses": ("Expected guesses", "{:.3f}".format),
    "within_probability": ("In time", percent),
    "win_probability": ("Win now", percent),
    "loss_probability": ("Lose", percent),
    "entropy": ("Bits", "{:.2f}".format),
    "expected_remaining": ("Words left", "{:,.1f}".format),
    "worst_bucket": ("At worst", "{:,}".format),
    "exact": ("Exact", lambda exact: "yes" if exact else "no"),
}


def figure_columns(suggestions: Sequence[Suggestion]) -> dict[str, list[str]]:
    """Cells by heading, leaving out the columns that have nothing to say."""
    columns = {}
    for name, (heading, show) in COLUMNS.items():
        values = [getattr(suggestion, name) for suggestion in suggestions]
        unremarkable = (None, 0) if name == "loss_probability" else (None,)
        if any(value not in unremarkable for value in values):
            columns[heading] = ["" if value is None else show(value) for value in values]
    return columns
