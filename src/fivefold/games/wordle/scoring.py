"""An objective as costs for the search, and a total cost as a suggestion's figures."""

from dataclasses import dataclass

from fivefold.errors import InputError
from fivefold.games.advice import Suggestion
from fivefold.rules.objective import Costs, Objective


@dataclass(frozen=True)
class Scoring:
    """Each total holds two sums, one in its high digits and one in its low, so that a search finds both.

    For `mean` they are the cost and the weight lost. For `within:N` they are the weight not found in time
    and the guesses taken. The second sum also breaks the first's ties.
    """

    objective: Objective
    limit: int
    loss_cost: int
    weight: int

    def __post_init__(self) -> None:
        if self.objective.kind == "worst-then-mean":
            raise InputError("worst-then-mean needs a whole proof, which cannot be had within a budget.")

    @property
    def _unit(self) -> int:
        return self.weight * (self.limit + 1 if self.objective.kind == "within" else 1) + 1

    @property
    def costs(self) -> Costs:
        plain = Costs.guesses(self.limit, self.loss_cost)
        if self.objective.kind == "within":
            wins = tuple(turn + self._unit * (turn > self.objective.turns) for turn in plain.wins)
            return Costs(wins, self.limit + 1 + self._unit)
        return Costs(tuple(cost * self._unit for cost in plain.wins), plain.loss * self._unit + 1)

    def suggestion(self, word: str, total: int | None, *, exact: bool) -> Suggestion:
        if total is None:
            return Suggestion(word=word)
        high, low = divmod(total, self._unit)
        if self.objective.kind == "within":
            in_time = (self.weight - high) / self.weight
            return Suggestion(word=word, expected_guesses=low / self.weight, exact=exact, within_probability=in_time)
        guesses = high - low * max(0, self.loss_cost - self.limit - 1)
        return Suggestion(
            word=word, expected_guesses=guesses / self.weight, exact=exact, loss_probability=low / self.weight
        )
