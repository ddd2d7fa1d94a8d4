"""The guesses on one branch, each with a rising lower bound, against the best strategies found so far."""

import base64
import zlib
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.search.census import census_size
from fivefold.formats.trees import Line
from fivefold.proofs.growing import Branch
from fivefold.proofs.search import ProofSearch
from fivefold.proofs.tasks import TASK_SECONDS, Attempt, Census, Findings, Sketch, Survey, Task, Trial

Assignment = tuple[Task, Callable[[Findings], None]]  # A task, and what takes in its findings.

RIVAL = np.dtype(
    [("guess", "<i8"), ("bound", "<i8"), ("rank", "<i4"), ("setbacks", "i1"), ("counted", "?"), ("busy", "?")]
)
RUNGS_A_GUESS = 8  # A trial raises a bound by at most an eighth of a guess a game. Loose ceilings make traps crawl.
ATTEMPT_NODES = 2**22
FIRST_NODES, NODES_GROWTH = 2**25, 4  # For one guess, at first and after each setback.
FIRST_WIDTH, FIRST_BATCH = 8, 32
CENSUS_GUESSES = 200  # Fewer do not repay a census.
CENSUS_GAIN = 0.4  # About the most, in guesses a game, that a census adds to a large branch's bound.


class Strategy(NamedTuple):
    """The lesser of two is the better."""

    cost: int
    rank: int  # Of its first guess, in the order of ties.
    rough: bool  # Unless it is known to be the best that starts with that guess, with its ties settled.
    lines: list[Line]


class Contest:
    """It ends with the `top` least pairs of cost and rank, whatever the order in which its tasks are done."""

    def __init__(self, proof: ProofSearch, branch: Branch, top: int = 1, *, sketching: bool = True) -> None:
        """Without `sketching`, all the time goes to the bound, and a strategy is found only when the bound meets it."""
        self.proof, self.branch, self.top, self._sketching = proof, branch, top, sketching
        costs, turn, weights = proof.costs, branch.turn, proof.support.weights[branch.members]
        self.weight = int(weights.sum())
        self.rung = max(1, self.weight // RUNGS_A_GUESS)
        self.cap = self.weight * proof.dearest + 1  # No strategy costs this much.
        self.lower = self.weight * costs.at(turn + 1) - int(weights[0]) * (costs.at(turn + 1) - costs.at(turn))
        self.leaders: list[Strategy] = []  # Best first, each with a first guess of its own.
        self.surveyed = False
        self.rivals = np.zeros(0, RIVAL)  # Once surveyed, the guesses that may still join the leaders.
        self.seconds = self._sketching_seconds = 0.0
        self.sketches = 0
        self._batch, self._attempted, self._preparing = FIRST_BATCH, False, False

    @property
    def upper(self) -> int | None:
        return self.leaders[0].cost if self.leaders else None

    @property
    def settled(self) -> bool:
        return self.lower >= self.cap or (self.surveyed and not len(self.rivals))

    def take(self) -> Assignment | None:
        """The next task, or None if all that there is to do is being done."""
        if self.settled:
            return None
        task: Task | None
        awaits_sketch = self._sketching and not self.sketches  # Its tree will lower the ceilings of trials.
        if not self._preparing and (task := self.preparation()):
            self._preparing = True
        elif awaits_sketch or not (task := self._census() or self.trial()):
            return None
        self.seconds += TASK_SECONDS  # In advance, so that idle workers do not all come here.
        return task, partial(self._record, task)

    def preparation(self) -> Task | None:
        """The task of which only one runs at a time, if one is due."""
        if not self._attempted:
            return Attempt(self.branch, self.cap, ATTEMPT_NODES)
        if not self.surveyed:
            return Survey(self.branch, self.cap)
        # Sketches share the time with proving until one succeeds. After that, each gets half as much as the last.
        patience = 2 * 2**self.sketches if self.leaders else 1
        proving_seconds = self.seconds - self._sketching_seconds
        due = not self.sketches or proving_seconds >= patience * self._sketching_seconds
        return self._sketch() if self._sketching and due else None

    def _sketch(self) -> Sketch:
        scale, among = 2 ** min(self.sketches, 10), self.rivals["guess"].copy()
        ceiling = self.cap if self.upper is None else self.upper
        return Sketch(self.branch, ceiling, among, FIRST_WIDTH * scale**2, FIRST_WIDTH * scale, FIRST_NODES * scale**2)

    def _census(self) -> Census | None:
        rivals = self.rivals
        waiting = np.flatnonzero(~rivals["busy"] & ~rivals["counted"])
        most, target = self.census_size, self.census_target()
        if not most or target is None or len(waiting) < CENSUS_GUESSES:
            return None
        chosen = np.sort(self.choose_for_census(waiting, most))
        rivals["busy"][chosen] = True
        return Census(self.branch, rivals["guess"][chosen], np.minimum(self.ceilings(rivals[chosen]), target))

    @cached_property
    def census_size(self) -> int:
        return census_size(self.proof.space.problem, self.proof.costs, len(self.branch.members), self.branch.turn)

    def census_target(self) -> int | None:
        """The most that a census should try to show. None while it should wait for leaders to set that."""
        if len(self.leaders) == self.top:
            return self.cap
        return None if self._sketching else self.lower + int(CENSUS_GAIN * self.weight)

    def choose_for_census(self, waiting: Ints, most: int) -> Ints:
        return waiting[:most]

    def trial(self) -> Trial | None:
        free = np.flatnonzero(~self.rivals["busy"])
        if not len(free):
            return None
        places, ceilings, nodes = self.choose_for_trial(free, self._batch)
        self.rivals["busy"][places] = True
        nodes *= NODES_GROWTH ** int(self.rivals["setbacks"][places[0]])
        guesses = self.rivals["guess"][places]
        return Trial(self.branch, dict(zip(guesses.tolist(), ceilings.tolist(), strict=True)), nodes)

    def choose_for_trial(self, free: Ints, batch: int) -> tuple[Ints, Ints, int]:
        """Places among the rivals, their ceilings, and the nodes for a guess that has had no setback."""
        rivals, rung = self.rivals[free], self.rung
        setbacks, ceilings = rivals["setbacks"].astype(np.int64), self.ceilings(rivals)
        if self.leaders:
            # A sketch's own guess is the likeliest to do better, so after each sketch it is tried in full.
            sketched = (rivals["rank"] == self.leaders[0].rank) & (setbacks < self.sketches)
            if sketched.any():
                return free[sketched], ceilings[sketched], FIRST_NODES
        # The lowest bounds go first, since only they hold the branch's bound down. A setback costs a guess a rung.
        chosen = batch_of(np.lexsort((rivals["rank"], rivals["bound"] + rung * setbacks)), setbacks, batch)
        if self.proof.lossless:
            ceilings = np.minimum(ceilings, rivals["bound"] + rung)
        return free[chosen], ceilings[chosen], FIRST_NODES

    def ceilings(self, rivals: np.ndarray) -> Ints:
        """The bounds at which they are beaten."""
        if len(self.leaders) < self.top:
            return np.full(len(rivals), self.cap, np.int64)
        last = self.leaders[-1]
        wins_tie = rivals["rank"] <= last.rank if last.rough else rivals["rank"] < last.rank
        return np.where(wins_tie, np.int64(last.cost + 1), np.int64(last.cost))

    def _record(self, task: Task, found: Findings) -> None:
        self.seconds += found.seconds - TASK_SECONDS
        if not isinstance(task, Census | Trial):
            self._preparing = False
        match task:
            case Attempt():
                self._attempted = True
                self.surveyed = found.complete  # Then no rival is left.
            case Survey():
                self._admit(np.array(list(found.bounds), np.int64), np.array(list(found.bounds.values()), np.int64))
            case Sketch():
                self.sketches += 1
                self._sketching_seconds += found.seconds
            case Census():
                counted = np.isin(self.rivals["guess"], task.guesses)
                self.rivals["busy"][counted], self.rivals["counted"][counted] = False, True
            case Trial():
                pace = len(found.bounds) / (found.seconds + 1e-6)
                self._batch = max(1, int(min(4 * self._batch, pace * TASK_SECONDS)))
                self.rivals["busy"][np.isin(self.rivals["guess"], list(task.ceilings))] = False
                if found.unfinished is not None:
                    self.rivals["setbacks"][self.rivals["guess"] == found.unfinished] += 1
        self.learn(found.bounds, self.strategy(found.lines, rough=isinstance(task, Sketch)) if found.lines else None)

    def _admit(self, guesses: Ints, bounds: Ints) -> None:
        rivals = np.zeros(len(guesses), RIVAL)
        rivals["guess"], rivals["bound"], rivals["rank"] = guesses, bounds, self.ranks()[guesses]
        self.rivals, self.surveyed = rivals[np.argsort(guesses)], True

    def ranks(self) -> Ints:
        """Each guess's place in the order of ties."""
        space = self.proof.space
        return space.preferring(space.problem.answers[self.branch.members])

    @cached_property
    def _weights(self) -> dict[str, int]:
        space, members = self.proof.space, self.branch.members
        words = map(space.word, space.problem.answers[members].tolist())
        return dict(zip(words, space.support.weights[members].tolist(), strict=True))

    def strategy(self, lines: list[Line], *, rough: bool) -> Strategy:
        """A strategy is valued by its own lines, and not by what found it."""
        cost = sum(self._weights[line[-1]] * self.proof.costs.at(len(line)) for line in lines)
        first = self.proof.space.column(lines[0][len(self.branch.before)])
        return Strategy(cost, int(self.ranks()[first]), rough, lines)

    def learn(self, bounds: Mapping[int, int], found: Strategy | None = None) -> None:
        """Take in true lower bounds and a strategy, and drop the rivals that they settle."""
        if found and found.cost < self.cap:
            by_rank = {leader.rank: leader for leader in self.leaders}
            if found.rank not in by_rank or found[:3] < by_rank[found.rank][:3]:
                by_rank[found.rank] = found
            self.leaders = sorted(by_rank.values())[: self.top]
        if not self.surveyed:
            return
        rivals = self.rivals
        places = np.flatnonzero(np.isin(rivals["guess"], list(bounds)))
        raised = np.array([bounds[guess] for guess in rivals["guess"][places].tolist()], np.int64)
        rivals["bound"][places] = np.maximum(rivals["bound"][places], raised)
        proven = np.isin(rivals["rank"], [leader.rank for leader in self.leaders if not leader.rough])
        self.rivals = rivals[~proven & (rivals["bound"] < self.ceilings(rivals))]
        self.lower = int(self.rivals["bound"].min(initial=self.cap if self.upper is None else self.upper))

    def concede(self, lines: list[Line]) -> None:
        """Settle a branch that leaves no choice."""
        self.surveyed = True
        self.learn({}, self.strategy(lines, rough=False))

    def saved(self) -> dict[str, Any]:
        """Guesses are stored by their places in the lexicon, which do not depend on how a proof orders them."""
        rivals, played = self.rivals, len(self.branch.before)
        columns = [self.proof.space.words[rivals["guess"]], rivals["bound"], rivals["setbacks"], rivals["counted"]]
        return {
            "leaders": [[one.rough, [",".join(line[played:]) for line in one.lines]] for one in self.leaders],
            "rivals": base64.b64encode(zlib.compress(np.array(columns, "<i8").tobytes(), 1)).decode(),
            "done": [self._attempted, self.surveyed, self.sketches],
            "seconds": [self._sketching_seconds, self.seconds],
        }

    def restore(self, saved: dict[str, Any]) -> None:
        columns = np.frombuffer(zlib.decompress(base64.b64decode(saved["rivals"])), "<i8")
        words, bounds, setbacks, counted = columns.reshape(4, -1)
        guesses = self.proof.space.columns[words]
        self._admit(guesses, bounds)
        self.rivals["setbacks"], self.rivals["counted"] = setbacks[np.argsort(guesses)], counted[np.argsort(guesses)]
        self._attempted, self.surveyed, self.sketches = saved["done"]
        self._sketching_seconds, self.seconds = saved["seconds"]
        for rough, lines in saved["leaders"]:
            self.learn({}, self.strategy([(*self.branch.before, *line.split(",")) for line in lines], rough=rough))
        self.learn({})


def batch_of(order: Ints, setbacks: Ints, size: int) -> Ints:
    """The first in `order`, alone if it has had a setback, or else with the next that have had none."""
    return order[:1] if setbacks[order[0]] else order[setbacks[order] == 0][:size]
