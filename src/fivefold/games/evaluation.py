"""How a player did over many games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.games.extras import family_function
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.solving import Playthrough

Z_95 = 1.959964


class Statistic(NamedTuple):
    """A figure that one family of games adds."""

    key: str  # Its field in the JSON.
    label: str
    value: Any
    text: str


class Tally(NamedTuple):
    """The games won in exactly so many guesses."""

    guesses: int
    games: int
    probability: float
    within: float  # The chance of winning in this many or fewer.


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Finished games, each with a weight. A loss counts as the limit plus one."""

    start: Position
    player: Player
    games: tuple[Playthrough, ...]
    weights: tuple[int, ...]
    sampled: bool = False  # Whether the games stand for others, so that the mean has an interval.
    name: str = ""  # What played, for a heading.

    @cached_property
    def lengths(self) -> Ints:
        """Each game's count of guesses."""
        return np.array([len(game.rows) if game.won else self.start.rules.limit + 1 for game in self.games])

    @property
    def mean(self) -> float:
        return float(self.lengths @ np.array(self.weights) / sum(self.weights))

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of a sample's mean."""
        return _interval(self.lengths) if self.sampled else None

    @property
    def losses(self) -> int:
        return sum(not game.won for game in self.games)

    @property
    def worst(self) -> int:
        return int(self.lengths.max())

    def within(self, guesses: int) -> float:
        """The chance of winning in that many guesses or fewer."""
        return self._chance(self.lengths <= min(guesses, self.start.rules.limit))

    @property
    def loss_probability(self) -> float:
        return self._chance(self.lengths > self.start.rules.limit)

    @property
    def histogram(self) -> tuple[Tally, ...]:
        return tuple(
            Tally(turn, int((self.lengths == turn).sum()), self._chance(self.lengths == turn), self.within(turn))
            for turn in range(1, min(self.worst, self.start.rules.limit) + 1)
        )

    @property
    def usual_limit(self) -> int:
        """The real game's limit, or the one in force if that is lower."""
        return min(self.start.rules.limit, self.start.game.default_limit(self.start.rules))

    @property
    def too_long(self) -> tuple[Playthrough, ...]:
        """The games that were lost, or would have been under `usual_limit`."""
        return tuple(self.games[index] for index in np.flatnonzero(self.lengths > self.usual_limit))

    @cached_property
    def statistics(self) -> tuple[Statistic, ...]:
        more = family_function(self.start.rules.game, "evaluation", "statistics")
        return tuple(more(self)) if more else ()

    def difference(self, other: "Evaluation") -> tuple[float, tuple[float, float] | None]:
        """This mean less another's on the same games, with a sample's paired 95% interval."""
        return self.mean - other.mean, _interval(self.lengths - other.lengths) if self.sampled else None

    def _chance(self, chosen: Any) -> float:
        return float(np.array(self.weights)[chosen].sum() / sum(self.weights))

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold evaluate --json` prints."""
        return {
            "strategy": self.name,
            "objective": str(self.player.objective),
            "openers": [self.start.model.lexicon.parse(word) for word in self.player.openers],
            "mean": self.mean,
            "interval": self.interval,
            "total": int(self.lengths.sum()),
            "worst": self.worst,
            "losses": self.losses,
            "loss_probability": self.loss_probability,
            "histogram": [tally._asdict() for tally in self.histogram],
            "too_long": [list(game.answers) for game in self.too_long],
            **{statistic.key: statistic.value for statistic in self.statistics},
            "games": [
                {"answers": list(game.answers), "guesses": list(game.guesses), "won": game.won, "weight": weight}
                for game, weight in zip(self.games, self.weights, strict=True)
            ],
            "model": self.start.model.to_dict(),
            "rules": self.start.rules.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<Evaluation of {self.name}: mean {self.mean:.4f} over {len(self.games):,} games, {self.losses} lost>"


def _interval(sample: Ints | Floats | Sequence[float]) -> tuple[float, float] | None:
    if len(sample) < 2:
        return None
    mean, margin = float(np.mean(sample)), _student_95(len(sample) - 1) * float(np.std(sample, ddof=1))
    return mean - margin / math.sqrt(len(sample)), mean + margin / math.sqrt(len(sample))


def _student_95(freedom: int) -> float:
    """Student's t, by its expansion about the normal where that is good to a part in a hundred."""
    if freedom < 4:
        return (12.706, 4.303, 3.182)[freedom - 1]
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
