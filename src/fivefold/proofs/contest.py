"""The guesses on one branch, each with a rising lower bound, against the best strategy found so far."""

import base64
import zlib
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.formats.trees import Line
from fivefold.proofs.growing import Branch
from fivefold.proofs.search import ProofSearch
from fivefold.proofs.tasks import TASK_SECONDS, Findings, Screening, Sketch, Survey, Task, Trial

Assignment = tuple[Task, Callable[[Findings], None]]  # A task, and what takes in its findings.

RIVAL = np.dtype([("guess", "<i4"), ("bound", "<i8"), ("setbacks", "i1"), ("rank", "<i4"), ("busy", "?")])
RUNGS_A_GUESS = 8  # A trial raises a bound by at most an eighth of a guess a game. Loose ceilings make traps crawl.
FIRST_NODES, NODES_GROWTH = 2**25, 4  # For one guess, at first and after each setback.
FIRST_WIDTH, FIRST_BATCH = 8, 32


class Strategy(NamedTuple):
    """The lesser of two is the better."""

    cost: int
    rank: int  # Of its first guess, in the order of ties.
    rough: bool  # Unless it is known to be the best that starts with that guess, with its ties settled.
    lines: list[Line]


class Contest:
    """It ends with the least pair of cost and rank, whatever the order in which its tasks are done."""

    def __init__(self, proof: ProofSearch, branch: Branch, ties: Ints | None = None) -> None:
        """With `ties`, an order of its own, the branch is a whole game and is too large to sketch."""
        self._proof, self.branch, self._ties = proof, branch, ties
        costs, turn, weights = proof.costs, len(branch.before) + 1, proof.support.weights[branch.members]
        self.weight = int(weights.sum())
        self.cap = self.weight * proof.dearest + 1  # No strategy costs this much.
        self.lower = self.weight * costs.at(turn + 1) - int(weights[0]) * (costs.at(turn + 1) - costs.at(turn))
        self.best: Strategy | None = None
        self.rivals: np.ndarray | None = None  # The guesses that may still beat it. None until they are surveyed.
        self.seconds = self._sketching_seconds = 0.0
        self.sketches = 0
        self._batch, self._preparing = FIRST_BATCH, False
        self._screened = not proof.lossless or proof.space.problem.mode != "normal"

    @property
    def settled(self) -> bool:
        return self.lower >= self.cap or (self.rivals is not None and not len(self.rivals))

    @property
    def prepared(self) -> bool:
        """Whether the rivals are known, less those that are plainly hopeless."""
        return self.rivals is not None and (self._screened or self.best is not None)

    def take(self) -> Assignment | None:
        """The next task, or None if all that there is to do is being done."""
        if self.settled:
            return None
        task: Task | None
        if not self._preparing and (task := self._preparation()):
            self._preparing = True
        elif not (task := self._trial()):
            return None
        self.seconds += TASK_SECONDS  # In advance, so that idle workers do not all come here.
        return task, partial(self._record, task)

    def _preparation(self) -> Task | None:
        """A sketch comes first, and wider ones get ever less of the time. A screening waits for a sign of traps."""
        ceiling, rivals = self.best.cost if self.best else self.cap, self.rivals
        proving = self.seconds - self._sketching_seconds
        if rivals is None:
            if self.sketches or self._ties is not None:
                return Survey(self.branch, min(ceiling + 1, self.cap))
        elif not self._screened and (not self.best or rivals["setbacks"].any()):
            return Screening(self.branch, self.cap)
        elif proving < self._sketching_seconds * (2 * 2**self.sketches if self.best else 1) or self._ties is not None:
            return None
        scale, among = 2 ** min(self.sketches, 10), None if rivals is None else rivals["guess"].astype(np.int64)
        return Sketch(self.branch, ceiling, among, FIRST_WIDTH * scale**2, FIRST_WIDTH * scale, FIRST_NODES * scale**2)

    def _trial(self) -> Trial | None:
        """The lowest bounds go first, since only they hold the branch's bound down. A setback costs a guess a rung."""
        rivals, rung = self.rivals, max(1, self.weight // RUNGS_A_GUESS)
        if rivals is None or not len(free := np.flatnonzero(~rivals["busy"])):
            return None
        bounds, ranks, setbacks = rivals["bound"][free], rivals["rank"][free], rivals["setbacks"][free].astype(np.int64)
        # A sketch's own guess is the likeliest to do better, so after each sketch it is tried in full.
        sketched = (ranks == self.best.rank) & (setbacks < self.sketches) if self.best else np.zeros(len(free), bool)
        order = np.lexsort((ranks, bounds + rung * setbacks, ~sketched))
        alone = setbacks[order[0]] or sketched.any()
        chosen = free[order[:1] if alone else order[setbacks[order] == 0][: self._batch]]
        rivals["busy"][chosen] = True
        ceilings = self._ceilings(rivals[chosen])
        if self._proof.lossless and not sketched.any():
            ceilings = np.minimum(ceilings, rivals["bound"][chosen] + rung)
        nodes = FIRST_NODES * NODES_GROWTH ** int(setbacks[order[0]])
        return Trial(self.branch, dict(zip(rivals["guess"][chosen].tolist(), ceilings.tolist(), strict=True)), nodes)

    def _ceilings(self, rivals: np.ndarray) -> Ints:
        """The bounds at which they are beaten."""
        if not self.best:
            return np.full(len(rivals), self.cap, np.int64)
        ceilings: Ints = (rivals["rank"] < self.best.rank + self.best.rough).astype(np.int64) + self.best.cost
        return ceilings

    def _record(self, task: Task, found: Findings) -> None:
        self.seconds += found.seconds - TASK_SECONDS
        if isinstance(task, Trial):
            self._batch = max(1, int(min(4 * self._batch, len(found.bounds) * TASK_SECONDS / (found.seconds + 1e-6))))
            if self.rivals is not None:
                self.rivals["busy"][self._places(list(task.ceilings))] = False
                self.rivals["setbacks"][self._places([found.unfinished] * (found.unfinished is not None))] += 1
        else:
            self._preparing = False
        self._screened |= isinstance(task, Screening)
        if isinstance(task, Sketch):
            self.sketches += 1
            self._sketching_seconds += found.seconds
        if isinstance(task, Survey):
            self._admit(np.array(list(found.bounds), np.int64), np.array(list(found.bounds.values()), np.int64))
        self.learn(found.bounds, found.lines, rough=isinstance(task, Sketch))

    def _admit(self, guesses: Ints, bounds: Ints) -> None:
        rivals = np.zeros(len(guesses), RIVAL)
        rivals["guess"], rivals["bound"], rivals["rank"] = guesses, bounds, self._ranks()[guesses]
        self.rivals = rivals[np.argsort(guesses)]

    def _ranks(self) -> Ints:
        space = self._proof.space
        return space.preferring(space.problem.answers[self.branch.members]) if self._ties is None else self._ties

    def _places(self, guesses: list[Any]) -> Ints:
        """Of those that are still rivals."""
        assert self.rivals is not None
        return np.flatnonzero(np.isin(self.rivals["guess"], guesses))

    @cached_property
    def _weights(self) -> dict[str, int]:
        space, members = self._proof.space, self.branch.members
        words = map(space.word, space.problem.answers[members].tolist())
        return dict(zip(words, space.support.weights[members].tolist(), strict=True))

    def learn(self, bounds: dict[int, int], lines: list[Line] | None = None, *, rough: bool = True) -> None:
        """Take in true lower bounds and a strategy, which is valued by its own lines and not by what found it."""
        if lines:
            cost = sum(self._weights[line[-1]] * self._proof.costs.at(len(line)) for line in lines)
            rank = self._ranks()[self._proof.space.column(lines[0][len(self.branch.before)])]
            found = Strategy(cost, int(rank), rough, lines)
            if cost < self.cap and (not self.best or found[:3] < self.best[:3]):
                self.best = found
        if (rivals := self.rivals) is not None:
            places = self._places(list(bounds))
            raised = np.array([bounds[guess] for guess in rivals["guess"][places].tolist()], np.int64)
            rivals["bound"][places] = np.maximum(rivals["bound"][places], raised)
            self.rivals = rivals[rivals["bound"] < self._ceilings(rivals)]
            self.lower = int(self.rivals["bound"].min(initial=self.best.cost if self.best else self.cap))

    def concede(self, lines: list[Line]) -> None:
        """Settle a branch that leaves no choice."""
        self.rivals = np.zeros(0, RIVAL)
        self.learn({}, lines, rough=False)

    def hand_over(self, guess: int, *, back: bool = False) -> bool:
        """Leave a guess to be worked on elsewhere, or take it `back`. Returns whether it is still a rival."""
        assert self.rivals is not None
        places = self._places([guess])
        self.rivals["busy"][places] = not back
        return bool(len(places))

    def saved(self) -> dict[str, Any]:
        """Guesses are stored by their places in the lexicon, which do not depend on how a proof orders them."""
        packed, played = None, len(self.branch.before)
        if (rivals := self.rivals) is not None:
            columns = [self._proof.space.words[rivals["guess"]], rivals["bound"], rivals["setbacks"]]
            packed = base64.b64encode(zlib.compress(np.array(columns, "<i8").tobytes(), 1)).decode()
        return {
            "lines": self.best and [",".join(line[played:]) for line in self.best.lines],
            "rough": not self.best or self.best.rough,
            "rivals": packed,
            "effort": [self._screened, self.sketches, self._sketching_seconds, self.seconds],
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self._screened, self.sketches, self._sketching_seconds, self.seconds = saved["effort"]
        if saved["rivals"] is not None:
            words, bounds, setbacks = np.frombuffer(zlib.decompress(base64.b64decode(saved["rivals"])), "<i8").reshape(
                3, -1
            )
            guesses = self._proof.space.columns[words]
            self._admit(guesses, bounds)
            assert self.rivals is not None
            self.rivals["setbacks"] = setbacks[np.argsort(guesses)]
        lines = [(*self.branch.before, *line.split(",")) for line in saved["lines"] or ()]
        self.learn({}, lines, rough=saved["rough"])
