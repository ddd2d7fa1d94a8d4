"""A position's guesses, with the one-turn figures from which their cost is estimated."""

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.measures import measure
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Position
from fivefold.games.wordle.search import choose_support, promise
from fivefold.lab.exact import Yardstick
from fivefold.lab.profile import Profile

FEATURES = ("bound", "entropy", "log buckets", "log words expected", "log worst bucket", "win probability")


class Field:
    """The guesses that split the words that advice would search. Every array has a row for each."""

    def __init__(self, position: Position, profile: Profile) -> None:
        support = choose_support(position.derived(candidates_of), profile.player, opening=False).candidates
        self.yardstick = Yardstick(position, support, profile.settings)
        problem = self.yardstick.arena.problem
        self.guesses, self.bounds = self.yardstick.searcher().bounds()
        measures = measure(problem.guesses, problem.guesses.letters[problem.answers], problem.weights)
        wins = np.zeros(problem.guesses.size)
        wins[problem.answers] = problem.weights / self.yardstick.weight
        sizes = np.log2([measures.buckets, measures.expected_remaining, measures.worst_bucket])
        figures = np.column_stack([measures.entropy, *sizes, wins])[self.guesses]
        self.features: Floats = np.column_stack([self.bounds / self.yardstick.weight, figures])
        # The engine's own estimates, as costs: less is better.
        self.estimates = {"promise": -promise(measures, wins)[self.guesses], "bound": self.features[:, 0]}
        # Measuring puts every word through every guess.
        self.measuring_nodes = len(support) * problem.guesses.size

    def order(self, estimate: Floats) -> Ints:
        """Rows, best first, with ties broken as the engine breaks them."""
        return np.lexsort((self.yardstick.arena.preference[self.guesses], estimate.round(9)))
