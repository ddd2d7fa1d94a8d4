"""How moves are chosen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from fivefold.errors import InputError
from fivefold.execution.budget import Budget
from fivefold.games.position import Position
from fivefold.proofs.tree import Tree
from fivefold.rules.hard_mode import violation
from fivefold.rules.objective import Objective
from fivefold.storage.settings import Settings

Strategy = str | Callable[..., Any]


@dataclass(frozen=True)
class Player:
    """Everything besides the position that a move depends on. `workers` changes only the speed."""

    strategy: Strategy = "optimal"
    objective: Objective = field(default_factory=Objective)
    openers: tuple[str, ...] = ()
    budget: Budget = field(default_factory=Budget)
    settings: Settings = field(default_factory=Settings)
    seed: int = 0
    workers: int | None = None
    use_books: bool = True
    policy: Tree | None = None  # A saved strategy to follow for as long as the game stays on it.

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise InputError(f"At least one worker is needed, not {self.workers}.")
        if self.seed < 0:
            raise InputError(f"The seed must not be negative, but is {self.seed}.")

    @property
    def node_limit(self) -> int:
        return self.budget.node_limit(self.settings.search.nodes)

    def pending_openers(self, position: Position) -> tuple[str, ...]:
        """The fixed openers still to be played. The sequence ends if the rows leave it or hard mode forbids it."""
        openers = tuple(position.model.lexicon.parse(word) for word in self.openers)
        played = tuple(row.guess for row in position.rows)
        pending = openers[len(played) :] if played == openers[: len(played)] else ()
        if pending and (
            pending[0] in position.model.banned or violation(pending[0], position.rows, position.rules.mode)
        ):
            return ()
        return pending
