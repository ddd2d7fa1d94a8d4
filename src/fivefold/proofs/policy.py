"""From a position and a goal to a proven policy."""

from dataclasses import dataclass, field

from fivefold.engine.arrays import Ints
from fivefold.engine.search.searcher import Searcher
from fivefold.errors import IllegalGuessError, InputError, NoPolicyError, RefusedError
from fivefold.formats.trees import Line, Tree
from fivefold.games.advice import Ranking, Suggestion
from fivefold.games.candidates import Candidates, candidates_of
from fivefold.games.game import Player, Position, Situated
from fivefold.games.wordle.policies import purpose
from fivefold.games.wordle.space import Scoring, proof_support
from fivefold.notes import Note
from fivefold.proofs.campaign import conduct
from fivefold.proofs.growing import Branch, grow
from fivefold.proofs.search import ProofSearch, Resources
from fivefold.proofs.trees import Figures, Support
from fivefold.results import UNREPORTED, reported
from fivefold.rules.objective import Costs, Objective
from fivefold.rules.words import shout
from fivefold.runtime import Budget, Progress

KNOT_ORDERS = range(2, 5)  # With more guesses left than this, a policy nearly always exists.
TREE_SHARE = 0.15  # Of the memory for memos, for each one with which ties are settled.


@dataclass(frozen=True)
class Goal:
    objective: Objective = field(default_factory=Objective)
    openers: tuple[str, ...] = ()  # Fixed guesses, from the first row of the game on.
    top: int = 1
    coverage: float | None = None  # The share of a long-tailed model's probability to prove things about.
    seconds: float | None = None  # After this long, make do with the best tree so far and a lower bound.

    def __post_init__(self) -> None:
        if self.top < 1:
            raise InputError(f"top must be at least 1, not {self.top}.")
        if self.coverage is not None and not 0 < self.coverage <= 1:
            raise InputError(f"The coverage must be above 0 and at most 1, not {self.coverage}.")
        if Budget(seconds=self.seconds).seconds and (self.top > 1 or self.objective.kind != "mean"):
            raise RefusedError(Note("timed_proof"))


@dataclass(frozen=True, kw_only=True)
class Choice(Figures):
    """A first guess, with a best strategy that starts with it."""

    within_probability: float | None  # Under `within:N`, the chance of winning in time.
    cost: int = field(metadata=UNREPORTED)  # Under the objective.
    tree: Tree = field(metadata=UNREPORTED, repr=False)


@dataclass(frozen=True, kw_only=True)
class Policy(Situated, Choice):
    """The best strategy, whose figures are its own, and what is proved of it."""

    lower_bound: int | None  # No strategy has a lower total. None under `within:N`, which does not seek the least.
    gap: int  # How far the total may be above the least. Only a time limit leaves one.
    openers: tuple[Choice, ...]  # The best first guesses, this one first.
    support: Support
    goal: Goal = field(metadata=UNREPORTED)
    candidates: Candidates = field(metadata=UNREPORTED, repr=False, compare=False)  # Those of the support.
    limit: int = field(metadata=UNREPORTED)  # Under `worst-then-mean`, the least that can be met.
    # What its table holds speeds a certificate.
    search: ProofSearch | None = field(default=None, metadata=UNREPORTED, repr=False, compare=False)

    @reported
    def objective(self) -> str:
        return str(self.goal.objective)

    @reported
    def rows(self) -> tuple[str, ...]:
        return tuple(map(str, self.position.rows))


def build_policy(position: Position, goal: Goal | None = None, resources: Resources | None = None) -> Policy:
    """Raises `NoPolicyError` if no strategy wins every game within the limit."""
    goal, resources = goal or Goal(), resources or Resources()
    position.game.check_tree("A proof")
    if position.over:
        raise InputError("The game is over, so there is no policy to build.")
    support, coverage = proof_support(position.derived(candidates_of), goal.coverage)
    fixed, limit = fixed_words(position, goal), position.rules.limit
    for tried in range(position.turn, limit + 1) if goal.objective.kind == "worst-then-mean" else [limit]:
        costs = (_refined_costs if fixed else costs_of)(goal.objective, tried, support)
        proof = ProofSearch(position, support, costs, resources.memory_megabytes, open_=not fixed)
        strategies, gap = _best_strategies(proof, goal, tried, resources)
        if strategies:
            return _policy(proof, goal, tried, coverage, strategies, gap)
        del proof  # Or two tables would be held at once.
    given = f" that opens with {', '.join(map(shout, goal.openers))}" if goal.openers else ""
    raise NoPolicyError(f"No strategy{given} finds all {len(support):,} words within {limit} guesses. That is proven.")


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


def _best_strategies(proof: ProofSearch, goal: Goal, limit: int, resources: Resources) -> tuple[list[list[Line]], int]:
    """The lines of each, and how far the first may be from the best. There are none if no strategy meets the limit."""
    if proof.lossless and not goal.seconds and find_knots(proof, resources):
        return [], 0
    work = conduct(proof, fixed_words(proof.position, goal), goal.top, resources, goal.seconds)
    if not work.leaders:
        if work.settled:
            return [], 0
        raise RefusedError(Note("no_tree_yet", lower_bound=work.lower))
    strategies = [leader.lines for leader in work.leaders]
    space, refined = proof.space, _refined_costs(goal.objective, limit, proof.support)

    def refine(flag: Ints, lines: list[Line]) -> list[Line]:
        searcher = Searcher(space.problem, refined, proof.new_memo(TREE_SHARE), flag)
        return grow(space, searcher, Branch.root(space), [space.column(lines[0][len(proof.position.rows)])])

    if refined != proof.costs:
        strategies = resources.map("Writing the tree", refine, strategies)
    return strategies, work.leaders[0].cost - work.lower


def _policy(
    proof: ProofSearch, goal: Goal, limit: int, coverage: float, strategies: list[list[Line]], gap: int
) -> Policy:
    position, support, within = proof.position, proof.support, goal.objective.kind == "within"
    weights, costs = support.weight_of(position.model), costs_of(goal.objective, limit, support)
    weight, about = sum(weights.values()), purpose(position, goal.objective) | {"openers": list(goal.openers)}

    def choice(lines: list[Line]) -> Choice:
        tree = Tree.of(lines, about)
        cost, total = sum(weights[line[-1]] * costs.at(len(line)) for line in lines), tree.total(weights)
        return Choice(
            opener=lines[0][len(position.rows)],
            total=total,
            mean=total / weight,
            worst=tree.worst,
            proven=not gap,
            within_probability=(weight - cost) / weight if within else None,
            cost=cost,
            tree=tree,
        )

    choices = tuple(map(choice, strategies))
    return Policy(
        **vars(choices[0]),
        position=position,
        notes=_notes(position, support, gap),
        lower_bound=None if within else choices[0].total - gap,
        gap=gap,
        openers=choices,
        support=Support(len(support), weight, coverage),
        goal=goal,
        candidates=support,
        limit=limit,
        search=proof,
    )


def _notes(position: Position, support: Candidates, gap: int) -> tuple[str, ...]:
    model = position.model
    notes = [*model.notes, *support.notes(model)]
    if model.also_accepts:
        notes.append(Note("listed_guesses", words=len(model.guesses) - len(model.banned), model=model.name))
    if gap:
        notes.append(Note("unproven_tree"))
    return tuple(notes)


def proven_ranking(position: Position, player: Player, top: int, progress: Progress) -> Ranking:
    """The best first guesses of the policies that lose no game, as advice."""
    openers = player.openers if player.pending_openers(position) else ()
    resources = Resources(player.workers, progress=progress, cancel=player.budget.cancel)
    policy = build_policy(position, Goal(player.objective, openers, top), resources)
    best = [Suggestion(word=one.opener, expected_guesses=one.mean, exact=True) for one in policy.openers]
    answers = {line[-1] for line in policy.tree.lines}
    note = Note("least_worst", turn=policy.limit)
    notes = (note,) if player.objective.kind == "worst-then-mean" else ()
    return Ranking(best, [one for one in best if one.word in answers], "search", policy.support.coverage, notes=notes)
