"""The short pieces that a proof is cut into. Any thread or machine can do any of them, or do one twice."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.census import take_census
from fivefold.engine.search.searcher import Searcher, Standings
from fivefold.engine.search.traps import MOST_WORDS, SolvedTrap
from fivefold.errors import OutOfBudget
from fivefold.formats.trees import Line
from fivefold.proofs.growing import Branch, good_guess, grow
from fivefold.proofs.search import ProofSearch

TASK_SECONDS = 0.25  # After this long, a trial starts on no further guess.
MOST_TRAPS, TRAP_NODES = 8, 2**29


@dataclass
class Findings:
    bounds: dict[int, int] = field(default_factory=dict)  # True lower bounds, by guess.
    lines: list[Line] | None = None  # A strategy below the ceiling.
    complete: bool = False  # Whether the task ended before its nodes did.
    unfinished: int | None = None  # The guess on which the nodes ran out.
    seconds: float = 0.0


class Attempt(NamedTuple):
    """Find the branch's best strategy outright, or that none is below the cap. Most branches need nothing more."""

    branch: Branch
    cap: int
    nodes: int

    def do(self, proof: ProofSearch, flag: Ints, found: Findings) -> None:
        searcher, space = _exact(proof, flag, self.branch), proof.space
        searcher.allow(self.nodes)
        ties = space.preferring(space.problem.answers[self.branch.members])
        if best := Standings(searcher, ties, self.cap).best(1):
            searcher.allow(self.nodes)
            found.lines = grow(space, searcher, self.branch, [best[0].guess])


class Survey(NamedTuple):
    """Give a one-guess bound to every guess that may stay below the cap."""

    branch: Branch
    cap: int

    def do(self, proof: ProofSearch, flag: Ints, found: Findings) -> None:
        guesses, bounds = _exact(proof, flag, self.branch).bounds(self.cap)
        if proof.lossless:
            hopeful = ~lost_in_traps(proof, flag, self.branch)[guesses]
            guesses, bounds = guesses[hopeful], bounds[hopeful]
        found.bounds = dict(zip(guesses.tolist(), bounds.tolist(), strict=True))


class Sketch(NamedTuple):
    """Look for a strategy below the ceiling by a narrow search, which proves nothing."""

    branch: Branch
    ceiling: int
    among: Ints  # The guesses that are not ruled out.
    guesses: int  # How many to try on the branch itself,
    width: int  # and on each set below it.
    nodes: int

    def do(self, proof: ProofSearch, flag: Ints, found: Findings) -> None:
        searcher = proof.narrow_searcher(flag, self.width, len(self.branch.members))
        self.branch.enter(searcher)
        guesses, bounds = searcher.bounds(self.ceiling)
        bounds[~np.isin(guesses, self.among)] = self.ceiling
        best, ceiling = None, self.ceiling
        searcher.allow(self.nodes)
        with suppress(OutOfBudget):
            for entry in np.argsort(bounds, kind="stable")[: self.guesses].tolist():
                if bounds[entry] < ceiling and (cost := searcher.cost(int(guesses[entry]), ceiling)) < ceiling:
                    best, ceiling = int(guesses[entry]), cost
        if best is not None:
            searcher.allow(self.nodes)
            found.lines = grow(proof.space, searcher, self.branch, [best], good_guess)


class Census(NamedTuple):
    """Bound many guesses together, by counting their buckets in bulk."""

    branch: Branch
    guesses: Ints
    ceilings: Ints

    def do(self, proof: ProofSearch, flag: Ints, found: Findings) -> None:
        bounds = take_census(_exact(proof, flag, self.branch), self.guesses, self.ceilings)
        found.bounds = dict(zip(self.guesses.tolist(), bounds.tolist(), strict=True))


class Trial(NamedTuple):
    """Show that guesses reach their ceilings, until one does not: then give the best strategy that starts with it."""

    branch: Branch
    ceilings: dict[int, int]
    nodes: int  # For each guess.

    def do(self, proof: ProofSearch, flag: Ints, found: Findings) -> None:
        searcher, end = _exact(proof, flag, self.branch), time.monotonic() + TASK_SECONDS
        for guess, ceiling in self.ceilings.items():
            searcher.allow(self.nodes)
            found.unfinished = guess
            found.bounds[guess] = searcher.cost(guess, ceiling)
            if found.bounds[guess] < ceiling:
                searcher.allow(self.nodes)
                found.lines = grow(proof.space, searcher, self.branch, [guess])
            found.unfinished = None
            if found.lines or time.monotonic() >= end:
                return


Task = Attempt | Survey | Sketch | Census | Trial


def perform(proof: ProofSearch, flag: Ints, task: Task) -> Findings:
    """What the task found before it ended, or its nodes ran out."""
    found, began = Findings(), time.monotonic()
    with suppress(OutOfBudget):
        task.do(proof, flag, found)
        found.complete = True
    found.seconds = time.monotonic() - began
    return found


def lost_in_traps(proof: ProofSearch, flag: Ints, branch: Branch) -> Flags:
    """The guesses after which some trap within the branch, such as _ILLS, cannot be won even on its own.

    A strategy for the branch would win the trap too. The search takes far longer to find that there is none.
    """
    problem, costs = proof.space.problem, proof.costs
    traps: dict[tuple[int, str], list[int]] = {}
    for member in branch.members.tolist():
        word = proof.space.word(problem.answers[member])
        for place in range(len(word)):
            traps.setdefault((place, word[:place] + word[place + 1 :]), []).append(member)
    lost = np.zeros(problem.guesses.size, np.bool_)
    harmless = 2 * max(1, len(costs.wins) - branch.turn)  # Guesses that part two words each can win so many.
    for trap in sorted(traps.values(), key=len, reverse=True)[:MOST_TRAPS]:
        if len(trap) <= harmless or lost.all():
            break
        few = trap[:MOST_WORDS]
        alone = replace(problem, answers=problem.answers[few], weights=problem.weights[few])
        with suppress(OutOfBudget):  # A trap that is too dear rules nothing out.
            solved = SolvedTrap(alone, costs, branch.turn, TRAP_NODES, lambda: bool(flag[0]))
            lost |= [solved.cost(guess, costs.loss) >= costs.loss for guess in range(len(lost))]
    return lost


def _exact(proof: ProofSearch, flag: Ints, branch: Branch) -> Searcher:
    searcher = proof.searcher(flag)
    branch.enter(searcher)
    return searcher
