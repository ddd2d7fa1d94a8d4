"""Settings of the search, the books and recovery."""

from dataclasses import dataclass
from typing import Literal

from fivefold.storage.settings.schema import setting


@dataclass(frozen=True)
class SearchSettings:
    loss_cost: int = setting(20, "What a lost game costs, in guesses", "search", 1, 500)
    nodes: int = setting(
        150_000_000, "The default budget of one move", "search", 10_000, 10**12, tunable=True, log=True
    )
    coverage: float = setting(
        0.99, "The share of the probability that advice tries to cover", "search", 0.5, 1.0, tunable=True
    )
    table_megabytes: int = setting(64, "The most memory for one move's table", "search", 1, 65_536)


@dataclass(frozen=True)
class BookSettings:
    refresh_days: int = setting(14, "Days between fresh choices of the opener", "book", 1, 14, tunable=True)
    shortlist: int = setting(20, "Openers valued by search", "book", 1, 200, tunable=True)


@dataclass(frozen=True)
class RecoverySettings:
    mode: Literal["frequency", "uniform", "refuse"] = setting(
        "frequency", "How to weigh the accepted words when no answer of the model fits", "recovery", tunable=True
    )
