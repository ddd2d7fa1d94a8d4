"""The fit that ships in the package, which stands in for whatever history a user lacks."""

import datetime as dt
import json
from functools import cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.bundled import DATA
from fivefold.rules.calendar import puzzle_number
from fivefold.storage.settings.priors import DailySettings

SHIPPED_FILE = DATA / "daily-fit.json"


class Shipped(NamedTuple):
    last_day: int  # Of the days that it was fitted to.
    first_days: list[int]  # When each kind began to appear.
    shares: Floats  # On the last day.
    overall_shares: Floats  # Over all the editor's days.
    coefficients: list[dict[str, list[float]]]  # For each kind, by term.
    precisions: list[dict[str, list[float]]]

    def lacking(self, known: Ints, since: int, half_life: float) -> float:
        """The share of the evidence from `since` on that is in this fit and not on the `known` days."""
        days = np.arange(since, max(self.last_day, known.max(initial=0)) + 1)
        weights = 0.5 ** ((days[-1] - days) / half_life)
        absent = days <= self.last_day
        absent[known[known >= since] - since] = False
        return float(weights[absent].sum() / weights.sum())


@cache
def shipped_fit() -> Shipped:
    fields = json.loads(SHIPPED_FILE.read_bytes())
    return Shipped(
        puzzle_number(dt.date.fromisoformat(fields["fitted_to"])),
        fields["first_days"],
        np.array(fields["shares"]),
        np.array(fields["overall_shares"]),
        fields["coefficients"],
        fields["precisions"],
    )


def shipped_for(day: int, settings: DailySettings) -> Shipped | None:
    """The shipped fit informs only days after its own."""
    return shipped_fit() if settings.shipped and day > shipped_fit().last_day else None
