"""What counts as playing well: a cost for winning on each turn, and one for losing."""

import re
from dataclasses import dataclass
from typing import Literal

from fivefold.errors import InputError
from fivefold.notes import quoted

MAX_TURNS = 64


@dataclass(frozen=True)
class Costs:
    """`wins[t - 1]` is paid for a win on turn t, and `loss` after the last. Costs never fall."""

    wins: tuple[int, ...]
    loss: int

    @classmethod
    def guesses(cls, limit: int, loss: int) -> "Costs":
        return cls(tuple(range(1, limit + 1)), max(loss, limit + 1))

    @classmethod
    def without_loss(cls, limit: int, total_weight: int) -> "Costs":
        """Losing even the lightest word costs more than any strategy that loses none."""
        return cls.guesses(limit, limit * total_weight + 1)

    @classmethod
    def within(cls, turns: int) -> "Costs":
        return cls((0,) * turns, 1)

    def at(self, turn: int) -> int:
        return self.wins[turn - 1] if turn <= len(self.wins) else self.loss


@dataclass(frozen=True)
class Objective:
    kind: Literal["mean", "worst-then-mean", "within"] = "mean"
    turns: int = 0  # The N of `within:N`.

    @classmethod
    def parse(cls, text: str) -> "Objective":
        name = text.strip().lower()
        if name == "mean":
            return cls()
        if name == "worst-then-mean":
            return cls("worst-then-mean")
        if (match := re.fullmatch(r"within:([0-9]{1,2})", name)) and 1 <= int(match[1]) <= MAX_TURNS:
            return cls("within", int(match[1]))
        raise InputError(
            f"{quoted(text)} is not an objective. Use mean, worst-then-mean, or within:N with N from 1 to {MAX_TURNS}."
        )

    def __str__(self) -> str:
        return f"within:{self.turns}" if self.kind == "within" else self.kind
