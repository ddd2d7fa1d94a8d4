"""Quick strategies, which look one turn ahead.

A strategy is a function that takes a `Split` and gives each of its guesses a cost. The least is played.
"""

from collections.abc import Callable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from fivefold.engine.measures import Split
from fivefold.errors import InputError
from fivefold.games.advice import Suggestion
from fivefold.games.player import Player, Strategy
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import candidates_of, legal_guesses
from fivefold.games.wordle.one_turn import Scorer
from fivefold.games.wordle.ranking import Ranking
from fivefold.storage.text import quoted

Cost = Callable[[Split], ArrayLike]


def entropy(split: Split) -> ArrayLike:
    return -split.entropy


def expected_size(split: Split) -> ArrayLike:
    return split.expected_remaining


def most_buckets(split: Split) -> ArrayLike:
    return -split.buckets


def minimax(split: Split) -> ArrayLike:
    return split.worst_bucket


def pinned(split: Split) -> ArrayLike:
    return -split.pinned


@dataclass(frozen=True)
class Percentile:
    share: float

    def __call__(self, split: Split) -> ArrayLike:
        return split.percentile(self.share)


# None may prefer any guess to one that tells every word apart: `Scorer.best` relies on that.
NAMED: dict[str, Cost] = {
    "entropy": entropy,
    "expected-size": expected_size,
    "most-buckets": most_buckets,
    "minimax": minimax,
    "pinned": pinned,
}


def cost_of(strategy: Strategy) -> Cost:
    if callable(strategy):
        return strategy
    if strategy in NAMED:
        return NAMED[strategy]
    name, _, argument = str(strategy).partition(":")
    if name != "percentile":
        names = ", ".join(["optimal", *NAMED])
        raise InputError(f"There is no strategy {quoted(str(strategy))}. The strategies are {names} and percentile:P.")
    try:
        if 0 <= float(argument) <= 1:
            return Percentile(float(argument))
    except ValueError:
        pass
    raise InputError(f"{quoted(strategy)} needs a P from 0 (the worst case) to 1, as in percentile:0.5.")


def scorer_of(position: Position, player: Player) -> Scorer:
    return Scorer(position.model, cost_of(player.strategy), player.workers, built_in=not callable(player.strategy))


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best among those that could win."""
    words, scorer = position.model.guesses, scorer_of(position, player)
    candidates, legal = position.derived(candidates_of), legal_guesses(position)
    if top == 1 and not possible:
        return Ranking([Suggestion(word=words[scorer.best(candidates, legal)])], [], "strategy")
    order, could_win = scorer.ranked(candidates, legal)
    return Ranking(
        [Suggestion(word=words[guess]) for guess in order[:top]],
        [Suggestion(word=words[guess]) for guess in order[could_win][:possible]],
        "strategy",
    )
