"""One config that a study tries, and what is known of it so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fivefold.lab.backtest import Safety
from fivefold.lab.study.design import Values

STATES = ("running", "complete", "pruned", "infeasible", "over-budget", "failed")


class FoldScore(NamedTuple):
    total: float  # Guesses or nats, over
    days: int  # this many days.
    seconds: float
    safety: Safety


@dataclass
class Trial:
    number: int
    parameters: Values
    state: str = "running"
    reason: str = ""  # Why it did not complete.
    folds: dict[int, FoldScore] = field(default_factory=dict)
    rungs: int = 0  # How many it has been ranked on.
    latency_ms: float | None = None
    memory_mb: float | None = None

    def score(self, folds: Iterable[int] | None = None) -> float:
        """On these folds, or on all that it has played. Less is better."""
        scores = [self.folds[fold] for fold in sorted(self.folds if folds is None else folds)]
        return sum(score.total for score in scores) / max(1, sum(score.days for score in scores))

    def safety(self, folds: Iterable[int]) -> Safety:
        return Safety._make(map(sum, zip(*(self.folds[fold].safety for fold in sorted(folds)), strict=True)))

    def gain(self, base: "Trial") -> float:
        """Its score less the base's on the same folds, which makes trials of every rung comparable."""
        return self.score() - base.score(self.folds)

    def stop(self, state: str, reason: str) -> None:
        self.state, self.reason = state, reason

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"folds": {str(fold): score for fold, score in sorted(self.folds.items())}}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Trial":
        if stored["state"] not in STATES:
            raise ValueError(f"a trial has the state {stored['state']!r}")
        folds = {
            int(fold): FoldScore(float(total), int(days), float(seconds), Safety(*safety))
            for fold, (total, days, seconds, safety) in stored["folds"].items()
        }
        return replace(cls(**stored), folds=folds, parameters=dict(stored["parameters"]), rungs=int(stored["rungs"]))
