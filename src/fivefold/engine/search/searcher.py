"""The search as Python sees it. Guesses are positions in a `Spelling`; answers are ranks by falling weight."""

import hashlib
from bisect import insort
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from fivefold.engine import loader
from fivefold.engine.arrays import LANES, Bits, Flags, Ints, Replies, aligned_zeros, block_count, pack, reply_type
from fivefold.engine.search.descent import justify, play, queue_root
from fivefold.engine.search.neighbours import TILE
from fivefold.engine.search.sieve import NO_SIEVE, SPAN_BLOCKS, SPAN_VECTORS, Sieve
from fivefold.engine.search.sorting import network_size
from fivefold.engine.search.state import NODE_LIMIT, NODES, PART, STOPPED, State
from fivefold.engine.spelling import Spelling, reply_table
from fivefold.errors import OutOfBudget
from fivefold.rules.clues import MODES, Mode
from fivefold.rules.objective import Costs

NO_CEILING, NO_LIMIT = 2**63 - 2, 2**62
FIRST_ROUND = 8
# By measurement, the size of set that best repays a scan grows as the root of the number of replies, up to a point.
QUICK_WORDS_A_ROOT, USUAL_REPLIES = 8, 1500


@dataclass(frozen=True, eq=False)
class Problem:
    """Who may be guessed and who may be hidden. It is only read, so threads can share it."""

    guesses: Spelling  # Good guesses first makes the search faster; it changes no exact result.
    answers: Ints  # As guesses, heaviest first.
    weights: Ints
    mode: Mode
    legal: Flags

    @cached_property
    def table(self) -> Replies:
        return reply_table(self.guesses, self.guesses.letters[self.answers])

    @cached_property
    def keys(self) -> Bits:
        """Random, but the same in every run. Importing NumPy's generators would slow each start."""
        return np.frombuffer(bytearray(hashlib.shake_128().digest(16 * len(self.answers))), np.uint64).reshape(-1, 2)


class Valued(NamedTuple):
    cost: int
    guess: int


class Searcher:
    """One thread's search. A memo may be shared by searchers with the same problem, costs and width."""

    def __init__(
        self,
        problem: Problem,
        costs: Costs,
        memo: Bits,
        stop_flag: Ints,
        *,
        width: int = NO_LIMIT,
        capacity: int | None = None,
        sieve: Sieve = NO_SIEVE,
        surcharges: Ints | None = None,
    ) -> None:
        self.problem, self.costs = problem, costs
        guesses, table = problem.guesses, problem.table
        answers, turns, replies = len(problem.answers), len(costs.wins) + 2, 3**guesses.length
        if int(problem.weights.sum()) >= 2**31 or int(problem.weights.sum()) * costs.loss >= NO_CEILING:
            raise OverflowError("These weights and costs are too large for the search.")
        buckets = min(answers, replies) + 1
        sorted_rows, sorting_steps = network_size(answers)
        span_sums = aligned_zeros((len(sieve.tiers) * SPAN_VECTORS * LANES,), np.uint8)
        plain = problem.mode == "normal"
        surcharges = np.zeros(answers, np.int64) if surcharges is None else surcharges
        # Rounded down, and kept within a scan's 32 bits, so that the bounds stay true.
        raised = np.minimum(surcharges // max(1, costs.loss - costs.wins[-1]), 2**30 // answers)
        self.state = State(
            table=table,
            planes=sieve.planes,
            span_tiers=sieve.tiers,
            weights=np.ascontiguousarray(problem.weights, np.int64),
            columns=np.ascontiguousarray(problem.answers, np.int64),
            keys=problem.keys,
            costs=np.array([0, *costs.wins, *[costs.loss] * 4], np.int64),
            surcharges=surcharges,
            stakes=np.array([problem.weights, problem.weights + raised], np.int64),
            winning_reply=replies - 1,
            capacity=capacity or replies,
            quick_size=int(QUICK_WORDS_A_ROOT * min(capacity or replies, USUAL_REPLIES) ** 0.5) + 1,
            width=width,
            mode=MODES.index(problem.mode),
            letters=guesses.letters,
            placed=guesses.placed,
            repeated=guesses.placed if plain else guesses.repeated,
            pools=np.tile(pack(problem.legal), (turns, 1)),
            members=np.empty((turns + 2) * answers + 2, np.uint32),
            parts=np.empty((turns + 1, buckets), PART),
            open_parts=np.zeros(turns + 1, np.int64),
            order=np.empty((turns + 1, buckets), np.int64),
            queue=np.empty((turns, guesses.size), np.int64),
            queue_bounds=np.empty((turns, guesses.size), np.int64),
            slots=np.zeros(replies, np.int64),
            replies=np.empty(answers, np.uint32),
            offsets=np.empty(answers + TILE, np.int64),
            tallies=np.zeros(buckets, np.int64),
            block_rows=aligned_zeros((sorted_rows * LANES,), table.dtype),
            network=np.empty((sorting_steps, 3), np.int64),
            span_rows=np.empty(LANES, np.int64),
            span_sums=span_sums,
            span_words=span_sums.view(np.uint64),
            most_buckets=np.empty(table.shape[1] + SPAN_BLOCKS * LANES, np.uint16),
            collisions=np.empty(answers + TILE, np.uint64),
            coarse_weights=np.empty(answers + LANES, np.uint16),
            spills=np.empty(LANES, np.uint32),
            lanes=np.empty(block_count(guesses.size), np.uint64),
            blocks=np.empty(block_count(guesses.size), np.int64),
            wins=np.zeros(guesses.size, np.int64),
            block_wins=np.zeros(block_count(guesses.size), np.int64),
            memo=memo,
            stop_flag=stop_flag,
            # A cache line to itself, or threads would slow each other down.
            registers=aligned_zeros((16,), np.int64),
        )
        self.allow(NO_LIMIT)
        self.enter(np.arange(answers), 1)

    @property
    def nodes(self) -> int:
        """The work done so far. A node is about one word put through one guess, or through a block of them."""
        return int(self.state.registers[NODES])

    def allow(self, nodes: int) -> None:
        """Let the search do this much more work."""
        self.state.registers[NODE_LIMIT] = min(self.nodes + nodes, NO_LIMIT)
        self.state.registers[STOPPED] = 0

    def enter(self, members: Ints, turn: int, legal: Flags | None = None) -> None:
        """Make `members`, in rising order, the set in hand, to be guessed at on `turn`."""
        self.members, self.turn = members, min(turn, len(self.costs.wins) + 1)
        self.state.members[: len(members)] = members
        root = self.state.parts[self.turn, 0]
        root["start"], root["size"], root["weight"] = 0, len(members), self.problem.weights[members].sum()
        root["raised"] = 0
        if self.problem.mode != "normal":
            self.state.pools[self.turn] = pack(self.problem.legal if legal is None else legal)

    def restrict(self, guesses: Flags) -> None:
        """Choose only among these, from the set in hand on. Any guess may still be valued."""
        self.state.pools[:] &= pack(guesses)

    def cost(self, guess: int, ceiling: int = NO_CEILING) -> int:
        """The exact cost of a guess if that is below `ceiling`; otherwise a lower bound that reaches it."""
        cost = play(self.state, self.turn, 0, guess, ceiling)
        self.check_budget()
        return cost

    def bucket_costs(self, guess: int) -> dict[int, int]:
        """The exact cost of each bucket that needed search, by reply."""
        self.cost(guess)
        parts = self.state.parts[self.turn + 1, : self.state.open_parts[self.turn + 1]]
        return dict(zip(parts["reply"].tolist(), parts["bound"].tolist(), strict=True))

    def bounds(self, ceiling: int = NO_CEILING) -> tuple[Ints, Ints]:
        """The legal guesses that split the set and have a one-guess bound below `ceiling`, and their bounds."""
        count = queue_root(self.state, self.turn, ceiling)
        self.check_budget()
        return self.state.queue[self.turn, :count].copy(), self.state.queue_bounds[self.turn, :count].copy()

    def justify(self, guess: int, bound: int, claimed: Bits, claims: Ints, count: int) -> int:
        """Append to `count` claims those which show that a guess costs `bound`. Returns the new count."""
        count = justify(self.state, self.turn, 0, guess, bound, -1, claimed, claims, count)
        self.check_budget()
        return count

    def check_budget(self) -> None:
        if self.state.registers[STOPPED]:
            raise OutOfBudget


class Costing(Protocol):
    def bounds(self, ceiling: int) -> tuple[Ints, Ints]: ...

    def cost(self, guess: int, ceiling: int) -> int: ...


class Standings:
    """What is known of each guess on the searcher's set in hand. Of equal guesses, the lower `preference` wins."""

    def __init__(self, searcher: Costing, preference: Ints, ceiling: int = NO_CEILING) -> None:
        self._searcher, self._preference, self._ceiling = searcher, preference, ceiling
        self.guesses, self.bounds = searcher.bounds(ceiling)
        self.costs: dict[int, int] = {}  # The exact ones.

    def best(self, count: int, among: Flags | None = None) -> list[Valued]:
        """The `count` best guesses below the ceiling, proven. What is learnt survives an `OutOfBudget`."""
        eligible = np.arange(len(self.guesses)) if among is None else np.flatnonzero(among[self.guesses])
        leaders = sorted(
            (cost, int(self._preference[guess]), guess)
            for guess, cost in self.costs.items()
            if among is None or among[guess]
        )[:count]
        if not count or not len(eligible):
            return []
        # A few promising guesses set a bar, which spares sorting the many that cannot reach it.
        few = min(max(count, FIRST_ROUND), len(eligible)) - 1
        self._contest(eligible, int(np.partition(self.bounds[eligible], few)[few]), leaders, count)
        self._contest(eligible, leaders[-1][0] if len(leaders) == count else self._ceiling, leaders, count)
        return [Valued(cost, guess) for cost, _, guess in leaders]

    def _contest(self, eligible: Ints, highest: int, leaders: list[tuple[int, int, int]], count: int) -> None:
        entries = eligible[self.bounds[eligible] <= highest]
        entries = entries[np.lexsort((self._preference[self.guesses[entries]], self.bounds[entries]))]
        for entry in entries.tolist():
            guess = int(self.guesses[entry])
            preference, ceiling = int(self._preference[guess]), self._ceiling
            if len(leaders) == count:
                ceiling = leaders[-1][0] + (preference < leaders[-1][1])
            if self.bounds[entry] >= ceiling:
                return
            if guess not in self.costs:
                cost = self._searcher.cost(guess, ceiling)
                self.bounds[entry] = max(cost, self.bounds[entry])
                if cost < ceiling:
                    self.costs[guess] = cost
                    insort(leaders, (cost, preference, guess))
                    del leaders[count:]


def load_kernels(length: int) -> None:
    """Compile or load the search for words of this length, so that no clock has to run meanwhile."""
    for group in ("tables", "wordle"):
        loader.load(group, reply_type(length).name)
