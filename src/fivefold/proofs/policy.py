"""From a position and a goal to a policy, its tree and its explanation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.searcher import Searcher, Valued
from fivefold.errors import IllegalGuessError, InputError, NoPolicyError, OutOfBudget, RefusedError
from fivefold.formats.trees import Line, Tree
from fivefold.games.advice import Ranking, Suggestion
from fivefold.games.candidates import Candidates, candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.policies import purpose
from fivefold.games.wordle.space import Scoring, proof_support
from fivefold.notes import Note
from fivefold.proofs.campaign import Outcome, begun, over_all_openers, with_openers
from fivefold.proofs.growing import Branch, grow
from fivefold.proofs.search import Choice, FirstGuesses, Goal, Policy, ProofSearch, Resources
from fivefold.rules.feedback import score
from fivefold.rules.objective import Costs, Objective
from fivefold.rules.words import shout
from fivefold.runtime import Progress, current

KNOT_ORDERS = range(2, 5)  # With more guesses left than this, a policy nearly always exists.
# A proof is first tried at one go, which has no overheads: for under a second, or for longer if nobody could help.
QUICK_NODES, SOLITARY_NODES = 50_000_000, 3_000_000_000


def build_policy(position: Position, goal: Goal | None = None, resources: Resources | None = None) -> Policy:
    """Raises `NoPolicyError` if no strategy wins every game within the limit."""
    goal, resources = goal or Goal(), resources or Resources()
    if not position.game.plain_wordle:
        raise InputError("Policies can be built for Wordle only, with any word list.")
    if position.over:
        raise InputError("The game is over, so there is no policy to build.")
    support, coverage = proof_support(position.derived(candidates_of), goal.coverage)
    limit = position.rules.limit
    for tried in range(position.turn, limit + 1) if goal.objective.kind == "worst-then-mean" else [limit]:
        proof = _search_for(position, goal, support, tried, resources)
        choices, gap = _best_choices(proof, goal, tried, resources)
        if choices:
            return Policy(position, goal, support, coverage, tried, choices, gap, proof)
        del proof  # Or two tables would be held at once.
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


def find_knots(proof: ProofSearch, resources: Resources) -> list[list[list[int]]] | None:
    """A quick proof that the proof's limit is too low, where there is one."""
    left = len(proof.costs.wins) - len(proof.position.rows)
    if not proof.open or left not in KNOT_ORDERS:
        return None
    from fivefold.engine.knots import KnotProver

    stage = f"Ruling out {len(proof.costs.wins)} guesses"
    return KnotProver(proof.space.problem, left, lambda done, total: resources.report(stage, done, total)).prove()


def _refined_costs(objective: Objective, limit: int, support: Candidates) -> Costs:
    """Of the strategies that are in time most often, these prefer the one with the fewest guesses."""
    if objective.kind == "within":
        return Scoring(objective, limit, limit + 1, int(support.weights.sum())).costs
    return costs_of(objective, limit, support)


def _search_for(position: Position, goal: Goal, support: Candidates, limit: int, resources: Resources) -> ProofSearch:
    fixed = fixed_words(position, goal)
    costs = (_refined_costs if fixed else costs_of)(goal.objective, limit, support)
    return ProofSearch(position, support, costs, resources.memory_megabytes, open_=not fixed)


def _best_choices(proof: ProofSearch, goal: Goal, limit: int, resources: Resources) -> tuple[tuple[Choice, ...], int]:
    """Also how far the first may be from the best. There are none if no strategy meets the limit."""
    position, support = proof.position, proof.support
    fixed, within = fixed_words(position, goal), goal.objective.kind == "within"
    costs, weight = costs_of(goal.objective, limit, support), int(support.weights.sum())
    refined = _refined_costs(goal.objective, limit, support)
    space, stop, cap = proof.space, resources.stop(), weight * proof.dearest + 1
    weights = dict(zip(map(space.word, space.problem.answers.tolist()), support.weights.tolist(), strict=True))

    def choice(lines: list[Line]) -> Choice:
        tree = Tree.of(lines, purpose(position, goal.objective) | {"openers": list(goal.openers)})
        cost = sum(weights[line[-1]] * costs.at(len(line)) for line in lines)
        return Choice(lines[0][len(position.rows)], cost, tree.total(weights), tree)

    def grown(first: Valued) -> Choice:
        own = Searcher(space.problem, refined, proof.new_memo(0.1), stop.flag) if within else None
        return choice(grow(space, own or proof.searcher(stop.flag), Branch.root(space), [first.guess]))

    if fixed:
        solitary = not resources.executor and (resources.workers or current().cores) == 1 and not begun(proof, fixed)
        nodes = SOLITARY_NODES if solitary else QUICK_NODES
        quick = None if goal.seconds else stop.run(lambda: _at_one_go(proof, fixed, cap, nodes, stop.flag))
        lines, lower = quick or with_openers(proof, fixed, resources, goal.seconds)
    elif goal.seconds or (goal.top == 1 and not within and begun(proof, ())):
        lines, lower = over_all_openers(proof, _ties(proof, by_promise=False), resources, goal.seconds)
    elif not within and find_knots(proof, resources):
        return (), 0
    else:
        ceiling = weight + 1 if within else costs.loss
        best = FirstGuesses(proof, goal.top, ceiling, _ties(proof, by_promise=within), resources).run()
        try:
            return tuple(stop.map(grown, best, resources.workers)), 0
        except OutOfBudget:
            resources.report("Writing the tree", 0, 1)  # Only a cancellation raises the flag, and the report says so.
            raise
    if lines:
        found = choice(lines)
        return (found,), found.total - lower if goal.seconds else 0
    if lower < cap:
        text = (
            "Time ran out before any tree was found. None totals less than {lower_bound:,}. The work so far is saved."
        )
        raise RefusedError(Note("no_tree_yet", text, lower_bound=lower))
    return (), 0


def _at_one_go(proof: ProofSearch, fixed: Sequence[str], cap: int, nodes: int, flag: Ints) -> Outcome | None:
    """None if the proof is long enough to repay sharing it out."""
    space, searcher = proof.space, proof.searcher(flag)
    searcher.allow(nodes)
    try:
        cost = space.sequence_cost(searcher, fixed, proof.costs.loss if proof.lossless else cap)
        searcher.allow(nodes)
        columns = [space.column(word) for word in fixed]
        return Outcome(grow(space, searcher, Branch.root(space), columns) if cost < cap else None, cost)
    except OutOfBudget:
        return None


def _ties(proof: ProofSearch, *, by_promise: bool) -> Ints:
    """Of equal first guesses: inoffensive, then likelier to win at once, then first in the alphabet.

    Under `within:N` thousands may tie, and going by promise ends the search at the first of them.
    """
    space = proof.space
    wins = np.zeros(len(space.words), np.int64)
    wins[space.problem.answers] = space.support.weights
    order = np.lexsort((proof.promise_ranks, space.offensive) if by_promise else (space.words, -wins, space.offensive))
    return np.argsort(order).astype(np.int64)


def explain(policy: Policy) -> list[dict[str, Any]]:
    """Each choice's figures, its gap to the best and its buckets, largest first."""
    best = policy.choices[0]
    return [
        policy.figures(choice)
        | {"word": choice.word, "gap": (choice.cost - best.cost) / policy.weight, "buckets": _buckets(policy, choice)}
        for choice in policy.choices
    ]


def _buckets(policy: Policy, choice: Choice) -> list[dict[str, Any]]:
    model, played = policy.position.model, len(policy.position.rows)
    lines = {line[-1]: line for line in choice.tree.lines}
    grouped: dict[str, dict[str, int]] = {}
    for word, weight in zip(policy.support.words.tolist(), policy.support.weights.tolist(), strict=True):
        grouped.setdefault(score(choice.word, model.guesses[word]), {})[model.guesses[word]] = weight
    return [
        {
            "feedback": feedback,
            "words": list(weights),
            "probability": sum(weights.values()) / policy.weight,
            "next": next(iter(lines[next(iter(weights))][played + 1 :]), None),
            "mean": sum(weight * len(lines[word]) for word, weight in weights.items()) / sum(weights.values()),
            "worst": max(len(lines[word]) for word in weights),
        }
        for feedback, weights in sorted(grouped.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def proven_ranking(position: Position, player: Player, top: int, progress: Progress) -> Ranking:
    """The best first guesses of the policies that lose no game, as advice."""
    openers = player.openers if player.pending_openers(position) else ()
    resources = Resources(player.workers, progress=progress, cancel=player.budget.cancel)
    policy = build_policy(position, Goal(player.objective, openers, top), resources)
    best = [Suggestion(word=one.word, expected_guesses=one.total / policy.weight, exact=True) for one in policy.choices]
    answers = {line[-1] for line in policy.tree.lines}
    note = Note(
        "least_worst", "These always win by guess {turn}, and no strategy always wins sooner.", turn=policy.limit
    )
    notes = (note,) if player.objective.kind == "worst-then-mean" else ()
    return Ranking(best, [one for one in best if one.word in answers], "search", policy.coverage, notes=notes)
