"""What is to be proved, what the proof may use, and what comes of it."""

import threading
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fivefold.errors import CancelledError, InputError
from fivefold.execution.budget import Budget
from fivefold.execution.progress import Progress, silent
from fivefold.execution.threads import Stop
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import Candidates
from fivefold.proofs.tree import Tree
from fivefold.rules.objective import Objective


@dataclass(frozen=True)
class Goal:
    objective: Objective = field(default_factory=Objective)
    openers: tuple[str, ...] = ()  # Fixed guesses, from the first row of the game on.
    top: int = 1
    coverage: float | None = None  # The share of a long-tailed model's probability to prove things about.

    def __post_init__(self) -> None:
        if self.top < 1:
            raise InputError(f"top must be at least 1, not {self.top}.")
        if self.coverage is not None and not 0 < self.coverage <= 1:
            raise InputError(f"The coverage must be above 0 and at most 1, not {self.coverage}.")


@dataclass(frozen=True)
class Means:
    """None of these changes the result."""

    workers: int | None = None
    memory_megabytes: int = 1024
    progress: Progress = silent
    cancel: threading.Event | None = None
    executor: Executor | None = None  # For other machines; by default the work is done in threads here.

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise InputError(f"At least one worker is needed, not {self.workers}.")

    def stop(self) -> Stop:
        return Stop(Budget(cancel=self.cancel))

    def report(self, stage: str, done: float, total: float) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise CancelledError("The proof was cancelled. Asking for it again takes it up where it stopped.")
        self.progress(stage, done, total)


class Choice(NamedTuple):
    """A first guess, with a best strategy that starts with it."""

    word: str
    cost: int  # Under the objective.
    total: int  # Weight times guesses, summed over the answers.
    tree: Tree


@dataclass(frozen=True)
class Policy:
    position: Position
    goal: Goal
    support: Candidates
    coverage: float
    limit: int  # The guess limit in force: under `worst-then-mean`, the least that can be met.
    choices: tuple[Choice, ...]  # Best first, each proven.

    @property
    def tree(self) -> Tree:
        return self.choices[0].tree

    @property
    def weight(self) -> int:
        return int(self.support.weights.sum())

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.position.model.notes, *self.support.notes(self.position.model))

    def figures(self, choice: Choice) -> dict[str, Any]:
        figures = {
            "opener": choice.word,
            "total": choice.total,
            "mean": choice.total / self.weight,
            "worst": choice.tree.worst,
            "proven": True,
        }
        if self.goal.objective.kind == "within":
            figures["within_probability"] = (self.weight - choice.cost) / self.weight
        return figures

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold optimal build --json` prints."""
        return self.figures(self.choices[0]) | {
            "openers": [self.figures(choice) for choice in self.choices],
            "objective": str(self.goal.objective),
            "support": {"words": len(self.support), "weight": self.weight, "coverage": self.coverage},
            "model": self.position.model.to_dict(),
            "rules": self.position.rules.to_dict(),
            "rows": [str(row) for row in self.position.rows],
            "notes": list(self.notes),
        }
