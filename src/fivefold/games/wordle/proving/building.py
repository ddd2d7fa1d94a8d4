"""From a position and a goal to a proven policy."""

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.searcher import Searcher
from fivefold.errors import IllegalGuessError, InputError, NoPolicyError, OutOfBudget
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import Candidates, candidates_of
from fivefold.games.wordle.policies import purpose
from fivefold.games.wordle.proving.contest import Contest
from fivefold.games.wordle.proving.court import Court
from fivefold.games.wordle.proving.goal import Choice, Goal, Means, Policy
from fivefold.games.wordle.proving.growing import grow
from fivefold.games.wordle.scoring import Scoring
from fivefold.games.wordle.support import proof_support
from fivefold.proofs.tree import Tree
from fivefold.rules.objective import Costs, Objective
from fivefold.rules.words import shout

KNOT_ORDERS = range(2, 5)  # With more guesses left than this, a policy nearly always exists.


def build_policy(position: Position, goal: Goal | None = None, means: Means | None = None) -> Policy:
    """Raises `NoPolicyError` if no strategy wins every game within the limit."""
    goal, means = goal or Goal(), means or Means()
    if position.rules.game != "wordle":
        raise InputError("Policies can be built for Wordle only, with any word list.")
    if position.over:
        raise InputError("The game is over, so there is no policy to build.")
    support, coverage = proof_support(position.derived(candidates_of), goal.coverage)
    limit = position.rules.limit
    for tried in range(position.turn, limit + 1) if goal.objective.kind == "worst-then-mean" else [limit]:
        if choices := _best_choices(position, goal, support, tried, means):
            return Policy(position, goal, support, coverage, tried, choices)
    fixed = f" that opens with {', '.join(map(shout, goal.openers))}" if goal.openers else ""
    raise NoPolicyError(f"No strategy{fixed} finds all {len(support):,} words within {limit} guesses. That is proven.")


def fixed_words(position: Position, goal: Goal) -> tuple[str, ...]:
    """The openers still to be played."""
    pending = Player(openers=goal.openers).pending_openers(position)
    if not pending and len(goal.openers) > len(position.rows):
        raise IllegalGuessError(
            f"{shout(goal.openers[len(position.rows)])} cannot be played next: the openers must start with the "
            "rows' own guesses, and be legal."
        )
    return pending


def costs_of(objective: Objective, limit: int, support: Candidates) -> Costs:
    if objective.kind == "within":
        return Costs.within(min(objective.turns, limit))
    return Costs.without_loss(limit, int(support.weights.sum()))


def find_knots(court: Court, means: Means) -> list[list[list[int]]] | None:
    """A quick proof that the court's limit is too low, where there is one."""
    left = len(court.costs.wins) - len(court.position.rows)
    if not court.open or left not in KNOT_ORDERS:
        return None
    from fivefold.engine.knots.prover import KnotProver

    stage = f"Ruling out {len(court.costs.wins)} guesses"
    return KnotProver(court.arena.problem, left, lambda done, total: means.report(stage, done, total)).prove()


def _best_choices(position: Position, goal: Goal, support: Candidates, limit: int, means: Means) -> tuple[Choice, ...]:
    fixed, within = fixed_words(position, goal), goal.objective.kind == "within"
    costs, weight = costs_of(goal.objective, limit, support), int(support.weights.sum())
    court = Court(position, support, costs, means.memory_megabytes, open_=not fixed)
    arena, stop = court.arena, means.stop()
    ceiling = weight + 1 if within else costs.loss

    def choice(cost: int, words: tuple[str, ...]) -> Choice:
        searcher = court.searcher(stop.flag)
        if within:  # Of the strategies that are in time most often, take the one with the fewest guesses.
            refined = Scoring(goal.objective, limit, limit + 1, weight).costs
            searcher = Searcher(arena.problem, refined, court.new_memo(0.1), stop.flag)
        tree = Tree.of(grow(arena, searcher, words), purpose(position, goal.objective))
        weights = dict(zip(map(arena.word, arena.problem.answers), support.weights.tolist(), strict=True))
        return Choice(words[0], cost, tree.total(weights), tree)

    try:
        if fixed:
            found = [(stop.run(lambda: arena.sequence_cost(court.searcher(stop.flag), fixed, ceiling)), fixed)]
        elif not within and find_knots(court, means):
            found = []
        else:
            best = Contest(court, goal.top, ceiling, _ties(court, by_promise=within), means).run()
            found = [(cost, (arena.word(guess),)) for cost, guess in best]
        return tuple(stop.map(lambda one: choice(*one), [one for one in found if one[0] < ceiling], means.workers))
    except OutOfBudget:
        means.report("Writing the tree", 0, 1)  # Only a cancellation raises the flag, and the report says so.
        raise


def _ties(court: Court, *, by_promise: bool) -> Ints:
    """Of equal first guesses: inoffensive, then likelier to win at once, then first in the alphabet.

    Under `within:N` thousands may tie, and going by promise ends the contest at the first of them.
    """
    arena = court.arena
    wins = np.zeros(len(arena.words), np.int64)
    wins[arena.problem.answers] = arena.support.weights
    order = np.lexsort((court.promise_ranks, arena.offensive) if by_promise else (arena.words, -wins, arena.offensive))
    return np.argsort(order).astype(np.int64)
