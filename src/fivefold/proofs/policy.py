"""From a position and a goal to a proven policy, its tree and its explanation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.searcher import NO_CEILING, Searcher, Standings
from fivefold.errors import IllegalGuessError, InputError, NoPolicyError, OutOfBudget
from fivefold.formats.trees import Line, Tree
from fivefold.games.advice import Suggestion
from fivefold.games.candidates import Candidates, Ranking, candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.policies import purpose
from fivefold.games.wordle.space import Scoring, SearchSpace, proof_support
from fivefold.notes import Note
from fivefold.proofs.search import Choice, FirstGuesses, Goal, Policy, ProofSearch, Resources
from fivefold.rules.feedback import encode, is_win, score
from fivefold.rules.objective import Costs, Objective
from fivefold.rules.words import shout
from fivefold.runtime import Progress


def grow(space: SearchSpace, searcher: Searcher, words: Sequence[str]) -> list[Line]:
    """The lines that play `words` while they are legal and then play best.

    Ties are settled as in advice, never by what the table happens to hold, so the tree is always the same.
    """
    answers = space.problem.answers
    names = [space.word(answer) for answer in answers.tolist()]
    lines: list[Line] = []

    def best_guess(members: Ints, ceiling: int) -> int:
        """A ceiling that is given is one above the least cost, so the first word below it in tie order is the one."""
        for guess in answers[members].tolist() if ceiling < NO_CEILING else ():
            if not space.offensive[guess] and searcher.cost(guess, ceiling) < ceiling:
                return int(guess)
        return Standings(searcher, space.preferring(answers[members]), ceiling).best(1)[0].guess

    def add_lines(members: Ints, before: Line, legal: Flags, fixed: Sequence[int], ceiling: int) -> None:
        if fixed and (fixed[0] < 0 or not legal[fixed[0]]):
            fixed = ()
        if not fixed and len(members) <= 2:
            for member in members.tolist():
                before = (*before, names[member])
                lines.append(before)
            return
        if not fixed and len(before) >= len(searcher.costs.wins):
            fixed = [answers[members[0]]]  # The objective no longer cares, but the game must still end.
        searcher.enter(members, len(before) + 1, legal)
        guess = fixed[0] if fixed else best_guess(members, ceiling)
        known = searcher.bucket_costs(guess) if len(fixed) <= 1 else {}
        line = (*before, space.word(guess))
        for row, bucket, pool in space.outcomes(guess, members, legal, searched=1 if len(fixed) > 1 else 3):
            if is_win(row.feedback):
                lines.append(line)
            else:
                add_lines(bucket, line, pool, fixed[1:], known.get(encode(row.feedback), NO_CEILING - 1) + 1)

    played = tuple(row.guess for row in space.position.rows)
    columns = [space.column(word) for word in words]
    add_lines(np.arange(len(answers)), played, space.problem.legal, columns, NO_CEILING)
    return lines


KNOT_ORDERS = range(2, 5)  # With more guesses left than this, a policy nearly always exists.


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
        if choices := _best_choices(position, goal, support, tried, resources):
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


def find_knots(proof: ProofSearch, resources: Resources) -> list[list[list[int]]] | None:
    """A quick proof that the proof's limit is too low, where there is one."""
    left = len(proof.costs.wins) - len(proof.position.rows)
    if not proof.open or left not in KNOT_ORDERS:
        return None
    from fivefold.engine.knots import KnotProver

    stage = f"Ruling out {len(proof.costs.wins)} guesses"
    return KnotProver(proof.space.problem, left, lambda done, total: resources.report(stage, done, total)).prove()


def _best_choices(
    position: Position, goal: Goal, support: Candidates, limit: int, resources: Resources
) -> tuple[Choice, ...]:
    fixed, within = fixed_words(position, goal), goal.objective.kind == "within"
    costs, weight = costs_of(goal.objective, limit, support), int(support.weights.sum())
    proof = ProofSearch(position, support, costs, resources.memory_megabytes, open_=not fixed)
    space, stop = proof.space, resources.stop()
    ceiling = weight + 1 if within else costs.loss

    def choice(cost: int, words: tuple[str, ...]) -> Choice:
        searcher = proof.searcher(stop.flag)
        if within:  # Of the strategies that are in time most often, take the one with the fewest guesses.
            refined = Scoring(goal.objective, limit, limit + 1, weight).costs
            searcher = Searcher(space.problem, refined, proof.new_memo(0.1), stop.flag)
        tree = Tree.of(
            grow(space, searcher, words), purpose(position, goal.objective) | {"openers": list(goal.openers)}
        )
        weights = dict(zip(map(space.word, space.problem.answers), support.weights.tolist(), strict=True))
        return Choice(words[0], cost, tree.total(weights), tree)

    try:
        if fixed:
            found = [(stop.run(lambda: space.sequence_cost(proof.searcher(stop.flag), fixed, ceiling)), fixed)]
        elif not within and find_knots(proof, resources):
            found = []
        else:
            best = FirstGuesses(proof, goal.top, ceiling, _ties(proof, by_promise=within), resources).run()
            found = [(cost, (space.word(guess),)) for cost, guess in best]
        return tuple(stop.map(lambda one: choice(*one), [one for one in found if one[0] < ceiling], resources.workers))
    except OutOfBudget:
        resources.report("Writing the tree", 0, 1)  # Only a cancellation raises the flag, and the report says so.
        raise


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
