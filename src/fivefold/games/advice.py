"""What the solver says about a position, and its figures as text."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

from fivefold.models.model import Model
from fivefold.notes import Note, percent
from fivefold.results import UNREPORTED, NoteData, Result, reported
from fivefold.rules.feedback import Row

Source = Literal["search", "shortlist", "book", "policy", "forced", "strategy"]

PLAUSIBLE_SHARE, PLAUSIBLE_ODDS = 0.9, 30


def plausible_count(probabilities: ArrayLike) -> int:
    """How many of the words left, likeliest first, a person would count.

    They are those that hold 90% of the probability, and any at least half as likely as the last of those, but none
    that is 30 times less likely than the first. Words that are equally likely all count.
    """
    chances = np.asarray(probabilities)
    if not chances.size:
        return 0
    last = chances[min(np.searchsorted(chances.cumsum(), PLAUSIBLE_SHARE * chances.sum()), len(chances) - 1)]
    return int(np.count_nonzero(chances >= max(last / 2, chances[0] / PLAUSIBLE_ODDS) * (1 - 1e-9)))


class Candidate(NamedTuple):
    word: str
    probability: float


class ListedWord(NamedTuple):
    word: str
    probability: float
    offensive: bool
    last_used: dt.date | None


@dataclass(frozen=True)
class BoardListing(Result):
    """A board as the JSON has it."""

    remaining: int
    plausible: int
    solved: bool
    candidates: tuple[ListedWord, ...]


@dataclass(frozen=True)
class Board:
    """The words that one hidden word could still be, likeliest first."""

    words: tuple[str, ...]
    probabilities: tuple[float, ...]
    solved: bool = False
    most_plausible: int | None = None  # How many were plausible a row ago, since a guess never adds any.

    @property
    def remaining(self) -> int:
        return len(self.words)

    @cached_property
    def plausible(self) -> int:
        return min(plausible_count(self.probabilities), self.most_plausible or self.remaining)

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        return tuple(map(Candidate, self.words, self.probabilities))

    def listing(self, model: Model, most: int | None = None) -> BoardListing:
        listed = tuple(
            ListedWord(word, probability, word in model.offensive, model.last_used.get(word))
            for word, probability in zip(self.words[:most], self.probabilities, strict=False)
        )
        return BoardListing(self.remaining, self.plausible, self.solved, listed)


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A guess and its figures. Those that the strategy does not compute are None."""

    word: str
    cost: float | None = None  # What the ranking follows: the expected guesses, and the price of what is lost.
    expected_guesses: float | None = None  # For the whole game; a loss counts as the limit plus one.
    exact: bool = False  # Whether its cost and its place in the ranking are proven.
    entropy: float | None = None
    win_probability: float | None = None  # Of winning with this very guess.
    expected_remaining: float | None = None
    worst_bucket: int | None = None
    expected_plausible: float | None = None  # The same two, counting only the words that are plausible now.
    worst_plausible: int | None = None
    loss_probability: float | None = None  # When the advice is followed from here, over every word that is left.
    within_probability: float | None = None  # Of winning in N guesses, under the objective `within:N`.
    offensive: bool = False


class Value(NamedTuple):
    """What a guess is worth, with best play after it, over the words that were searched."""

    word: str
    guesses: float  # Expected, for the whole game. A loss counts as the limit plus one.
    loss: float  # The chance of losing or, under `within:N`, of not winning in time.
    cost: float  # What guesses are ranked by: the guesses, and the price of what is lost.
    exact: bool
    coverage: float  # The share of the probability that was searched.
    given_up: int = 0  # How many everyday words are lost.

    @property
    def is_played_as_planned(self) -> bool:
        """Whether later advice will find the very strategy that this value is of."""
        return self.exact and self.coverage == 1


class Valuer(Protocol):
    """Values the guesses of one position. With `exact=False` it spends no time on a proof."""

    def best(self, *, exact: bool = True) -> Value: ...

    def familiar(self, *, exact: bool = True) -> Value:
        """The guess that advice leads with."""

    def value(self, *words: str, exact: bool = True) -> Value:
        """Of playing these accepted words in turn, and then playing best."""

    def after(self, row: Row) -> "Valuer": ...


@dataclass(frozen=True)
class Ranking(Result):
    best: Sequence[Suggestion]
    possible: Sequence[Suggestion]  # Among the words that could win now.
    source: Source
    coverage: float = 1.0
    nodes: int = 0
    notes: tuple[str, ...] = field(default=(), metadata=UNREPORTED)
    familiar: Sequence[Suggestion] = ()

    @reported
    def notes_(self) -> tuple[NoteData, ...]:
        return tuple(map(NoteData.of, self.notes))

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Ranking":
        lists = fields["best"], fields["possible"], fields.get("familiar", ())
        best, possible, familiar = ([Suggestion(**one) for one in listed] for listed in lists)
        notes = (Note.of(one, "estimates") if isinstance(one, str) else Note.worded(**one) for one in fields["notes"])
        return cls(best, possible, fields["source"], fields["coverage"], fields["nodes"], tuple(notes), familiar)


COLUMNS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "cost": ("Cost", "{:.3f}".format),
    "expected_guesses": ("Expected guesses", "{:.3f}".format),
    "within_probability": ("In time", percent),
    "win_probability": ("Win now", percent),
    "loss_probability": ("Lose", percent),
    "entropy": ("Bits", "{:.2f}".format),
    "expected_remaining": ("Words left", "{:,.1f}".format),
    "worst_bucket": ("At worst", "{:,}".format),
    "expected_plausible": ("Words left", "{:,.1f}".format),
    "worst_plausible": ("At worst", "{:,}".format),
    "exact": ("Exact", lambda exact: "yes" if exact else "no"),
}


def figure_columns(suggestions: Sequence[Suggestion]) -> dict[str, list[str]]:
    """Cells by heading, leaving out the columns that have nothing to say. Of two with one heading, the later wins."""
    columns = {}
    for name, (heading, show) in COLUMNS.items():
        values = [getattr(suggestion, name) for suggestion in suggestions]
        unremarkable = (None, 0) if name == "loss_probability" else (None,)
        if any(value not in unremarkable for value in values):
            columns[heading] = ["" if value is None else show(value) for value in values]
    if "In time" in columns or columns.get("Cost") == columns.get("Expected guesses"):
        columns.pop("Cost", None)
    return columns
