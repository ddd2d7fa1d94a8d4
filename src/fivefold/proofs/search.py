"""The search behind a proof: its goal, its shared table, and trying every first guess."""

import logging
import threading
import time
from bisect import insort
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Bits, Ints
from fivefold.engine.measures import measure
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import NO_LIMIT, Searcher, Valued, load_kernels
from fivefold.engine.search.sieve import NO_SIEVE, Sieve, make_sieve
from fivefold.errors import CancelledError, InputError, OutOfBudget, RefusedError
from fivefold.formats.documents import code_identity, digest, recall, remember
from fivefold.formats.trees import Tree
from fivefold.games.candidates import Candidates
from fivefold.games.game import Position
from fivefold.games.wordle.space import SearchSpace, promise, table_bytes
from fivefold.notes import Note, note_fields
from fivefold.rules.objective import Costs, Objective
from fivefold.runtime import Budget, Progress, Stop, current, silent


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
            text = "A proof with a time limit finds one tree, by the objective mean."
            raise RefusedError(Note("timed_proof", text))


@dataclass(frozen=True)
class Resources:
    """None of these changes the result."""

    workers: int | None = None
    memory_megabytes: int = 1024
    progress: Progress = silent
    cancel: threading.Event | None = None
    executor: Executor | None = None  # For other machines; by default the work is done in threads here.

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise InputError(f"At least one worker is needed, not {self.workers}.")

    def stop(self) -> Stop:
        return Stop(Budget(cancel=self.cancel))

    def report(self, stage: str, done: float, total: float) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise CancelledError("The proof was cancelled. Asking for it again takes it up where it stopped.")
        self.progress(stage, done, total)


class Choice(NamedTuple):
    """A first guess, with a best strategy that starts with it."""

    word: str
    cost: int  # Under the objective.
    total: int  # Weight times guesses, summed over the answers.
    tree: Tree


@dataclass(frozen=True)
class Policy:
    position: Position
    goal: Goal
    support: Candidates
    coverage: float
    limit: int  # The guess limit in force: under `worst-then-mean`, the least that can be met.
    choices: tuple[Choice, ...]  # Best first.
    gap: int = 0  # How far the first's total may be above the least. Only a time limit leaves one.
    search: "ProofSearch | None" = field(default=None, compare=False)  # What its table holds speeds a certificate.

    @property
    def tree(self) -> Tree:
        return self.choices[0].tree

    @property
    def weight(self) -> int:
        return int(self.support.weights.sum())

    @property
    def notes(self) -> tuple[str, ...]:
        model = self.position.model
        text = (
            "The proof is for the {words:,} guesses of {model}, which can all be answers. "
            "The real game takes further guesses, which were not searched."
        )
        listed = Note("listed_guesses", text, words=len(model.guesses) - len(model.banned), model=model.name)
        unproven = Note("unproven_tree", "Time ran out before this tree was proven best. The work so far is saved.")
        notes = [listed] * bool(model.also_accepts) + [unproven] * bool(self.gap)
        return (*model.notes, *self.support.notes(model), *notes)

    @property
    def lower_bound(self) -> int | None:
        """No strategy has a lower total. None under `within:N`, which does not seek the least."""
        return None if self.goal.objective.kind == "within" else self.choices[0].total - self.gap

    def figures(self, choice: Choice) -> dict[str, Any]:
        figures = {
            "opener": choice.word,
            "total": choice.total,
            "mean": choice.total / self.weight,
            "worst": choice.tree.worst,
            "proven": not self.gap,
        }
        if self.goal.objective.kind == "within":
            figures["within_probability"] = (self.weight - choice.cost) / self.weight
        return figures

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold optimal build --json` prints."""
        return self.figures(self.choices[0]) | {
            "lower_bound": self.lower_bound,
            "gap": self.gap,
            "openers": [self.figures(choice) for choice in self.choices],
            "objective": str(self.goal.objective),
            "support": {"words": len(self.support), "weight": self.weight, "coverage": self.coverage},
            "model": self.position.model.to_dict(),
            "rules": self.position.rules.to_dict(),
            "rows": [str(row) for row in self.position.rows],
            **note_fields(self.notes),
        }


PROGRAM_MEGABYTES = 320  # Python, Numba and the kernels.
MEMO_BYTES_PER_WORD = 2**17
QUICK_WORDS = 2048  # Beyond this many, the sets that one opener's proof meets grow about as the cube of the words.


class ProofSearch:
    """It pickles as its arguments alone, so another machine can set it up again."""

    def __init__(self, position: Position, support: Candidates, costs: Costs, megabytes: int, *, open_: bool) -> None:
        """In an `open_` proof every first guess is tried, which repays measuring them all beforehand."""
        self.position, self.support, self.costs, self.open = position, support, costs, open_
        self.lossless = costs == Costs.without_loss(len(costs.wins), int(support.weights.sum()))
        self.dearest = costs.wins[-1] if self.lossless else costs.loss  # The most that a strategy pays for a word.
        self._megabytes = megabytes
        self._threads = threading.local()
        lexicon = position.model.lexicon
        table = table_bytes(len(support), lexicon)
        self.spare_bytes = (megabytes - PROGRAM_MEGABYTES) * 2**20 - table
        if self.spare_bytes < 2**20:
            needed = PROGRAM_MEGABYTES + table // 2**20 + 2
            raise RefusedError(Note("needs_memory", "This proof needs at least {megabytes:,} MB.", megabytes=needed))
        load_kernels(lexicon.length)
        self.space, self.capacity, self.promise_ranks = self._lay_out()
        self.sieve = self._sieve()

    def __reduce__(self) -> tuple[Any, ...]:
        model = self.position.model
        bare = Position(model, self.position.rules, self.position.rows)
        return _reopen, (bare, self.support, self.costs, self._megabytes, self.open)

    def _lay_out(self) -> tuple[SearchSpace, int | None, Ints]:
        """The space, the most buckets that a guess makes, and each guess's place in the order of promise."""
        if not self.open:
            space = SearchSpace(self.position, self.support)
            return space, None, np.arange(len(space.words))
        spelling, support = self.position.model.lexicon.spelling, self.support
        measures = measure(spelling, spelling.letters[support.words], support.weights)
        wins = np.zeros(spelling.size)
        wins[support.words] = support.weights / support.weights.sum()
        order = np.argsort(-promise(measures, wins).round(9), kind="stable")
        space = SearchSpace(self.position, support, order)
        return space, int(measures.buckets.max()), np.argsort(order)[space.words]

    def _sieve(self) -> Sieve:
        """There is one if it suits these words, the proof is long enough to repay them, and there is room."""
        table, weights = self.space.problem.table, self.support.weights  # Made once here, and not by each thread.
        long = len(table) > (QUICK_WORDS // 2 if self.open else 2 * QUICK_WORDS)
        if not long or table.itemsize > 1 or weights[0] != weights[-1] or 3 * table.nbytes > self.spare_bytes:
            return NO_SIEVE
        sieve = make_sieve(table)
        self.spare_bytes -= sieve.planes.nbytes
        return sieve

    def new_memo(self, share: float) -> Bits:
        words = len(self.support)
        wanted = words * MEMO_BYTES_PER_WORD // 32 * max(32 if self.open else 1, (words // QUICK_WORDS) ** 2)
        return new_memo(min(wanted, int(self.spare_bytes * share)))

    @cached_property
    def memo(self) -> Bits:
        return self.new_memo(0.7)

    def searcher(self, stop_flag: Ints) -> Searcher:
        """This thread's, with every word of the support in hand."""
        searcher: Searcher | None = getattr(self._threads, "searcher", None)
        if searcher is None or searcher.state.stop_flag is not stop_flag:
            searcher = self._threads.searcher = self._searcher(self.memo, stop_flag, NO_LIMIT)
        searcher.enter(np.arange(len(self.support)), self.position.turn)
        return searcher

    def narrow_searcher(self, stop_flag: Ints, width: int, words: int) -> Searcher:
        """For a set of so many words. Its bounds prove nothing, so it has a table of its own."""
        memo = new_memo(min(words * width * 256, self.spare_bytes // 64))
        return self._searcher(memo, stop_flag, width)

    def _searcher(self, memo: Bits, stop_flag: Ints, width: int) -> Searcher:
        problem = self.space.problem
        return Searcher(problem, self.costs, memo, stop_flag, width=width, capacity=self.capacity, sieve=self.sieve)


def _reopen(position: Position, support: Candidates, costs: Costs, megabytes: int, open_: bool) -> ProofSearch:
    return ProofSearch(position, support, costs, megabytes, open_=open_)


SAVE_EVERY_SECONDS = 2.0
BATCH = 8
SETTLED_HERE = 32  # Guesses tried before any go to other machines, which need a good ceiling to start from.
NEVER_STOP = np.zeros(1, np.int64)

log = logging.getLogger(__name__)


class FirstGuesses:
    """A guess's ceiling is fixed when its search starts. It can only be too high, so whatever the order
    in which threads finish, the leaders end as the `top` least pairs of cost and tie rank."""

    def __init__(self, proof: ProofSearch, top: int, ceiling: int, ties: Ints, resources: Resources) -> None:
        self._proof, self._top, self._ceiling, self._ties, self._resources = proof, top, ceiling, ties, resources
        self._lock = threading.Lock()
        self._stop = resources.stop()
        self._leaders: list[tuple[int, int, int]] = []  # Cost, tie rank, guess.
        self._done: set[int] = set()
        self._saved = time.monotonic()
        self._entrants = 0
        position, words = proof.position, proof.space.words
        problem = [position.model.identity, position.rules.mode, position.rows, len(proof.support), proof.costs]
        self._key = digest(code_identity("engine"), problem, words.tolist(), ties.tolist(), top, ceiling)

    def run(self) -> list[Valued]:
        """The best guesses below the ceiling, best first."""
        try:
            self._run()
        except OutOfBudget:
            self._report()  # Only a cancellation raises the flag, and the report says so.
            raise
        finally:
            self._save()
        return [Valued(cost, guess) for cost, _, guess in self._leaders]

    def _run(self) -> None:
        proof, resources = self._proof, self._resources
        guesses, bounds = self._stop.run(lambda: proof.searcher(self._stop.flag).bounds(self._ceiling))
        self._bounds = dict(zip(guesses.tolist(), bounds.tolist(), strict=True))
        self._entrants = len(guesses)
        if checkpoint := recall("checkpoints", self._key):
            self._done, self._leaders = set(checkpoint["done"]), [tuple(one) for one in checkpoint["leaders"]]
            log.info("Resuming: %s of %s first guesses are settled.", f"{len(self._done):,}", f"{len(guesses):,}")
        waiting = sorted(self._bounds.keys() - self._done, key=proof.promise_ranks.__getitem__)
        # The best come first, to set the ceiling. The rest are shuffled, which makes the ETA honest.
        first, rest = waiting[:SETTLED_HERE], waiting[SETTLED_HERE:]
        batches = [rest[at : at + BATCH] for at in range(0, len(rest), BATCH)]
        batches = [batches[at] for at in sorted(range(len(batches)), key=lambda at: (at >= 32) * (at * 0.618 % 1))]
        here = [[guess] for guess in first] + (batches if resources.executor is None else [])
        self._stop.map(self._judge, here, resources.workers, self._report)
        if resources.executor is not None:
            self._send(batches)

    def _ceiling_for(self, guess: int) -> int:
        with self._lock:
            if len(self._leaders) < self._top:
                return self._ceiling
            cost, tie, _ = self._leaders[-1]
            return cost + int(self._ties[guess] < tie)

    def _judge(self, batch: list[int]) -> None:
        searcher = self._proof.searcher(self._stop.flag)
        for guess in batch:
            ceiling = self._ceiling_for(guess)
            self._record(guess, searcher.cost(guess, ceiling) if self._bounds[guess] < ceiling else ceiling, ceiling)

    def _send(self, batches: list[list[int]]) -> None:
        tasks = [[(guess, self._ceiling_for(guess)) for guess in batch] for batch in batches]
        for index, costs in current().each(
            partial(_judge_remotely, self._proof), tasks, executor=self._resources.executor
        ):
            for (guess, ceiling), cost in zip(tasks[index], costs, strict=True):
                self._record(guess, cost, ceiling)
            self._report()

    def _record(self, guess: int, cost: int, ceiling: int) -> None:
        with self._lock:
            self._done.add(guess)
            if cost < ceiling:
                insort(self._leaders, (cost, int(self._ties[guess]), guess))
                del self._leaders[self._top :]

    def _report(self) -> None:
        if time.monotonic() - self._saved >= SAVE_EVERY_SECONDS:
            self._save()
        self._resources.report("Trying first guesses", len(self._done), self._entrants)

    def _save(self) -> None:
        with self._lock:
            checkpoint = {"done": sorted(self._done), "leaders": list(self._leaders)}
        if checkpoint["done"]:
            remember("checkpoints", self._key, checkpoint)
        self._saved = time.monotonic()


def _judge_remotely(proof: ProofSearch, task: list[tuple[int, int]]) -> list[int]:
    searcher = proof.searcher(NEVER_STOP)
    return [searcher.cost(guess, ceiling) for guess, ceiling in task]
