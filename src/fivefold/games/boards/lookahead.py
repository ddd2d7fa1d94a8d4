"""Looking ahead where the exact search cannot finish.

A shortlist of guesses plays the same sampled games to their end. After each round the worse half
drops out and the others play more games.
"""

import math
from collections import ChainMap
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fivefold.engine.arrays import LANES, Floats, Ints, aligned_zeros, block_count
from fivefold.engine.boards.crowding import crowding
from fivefold.engine.boards.rollouts import CHOICE, LARGE_BOARDS, SMALL_BOARDS, Arena, draw_worlds, play_samples
from fivefold.games.boards.layout import hit_chances
from fivefold.games.boards.search import Outlook, Problem, columns_for
from fivefold.runtime import Stop

FINALISTS = 3
PROBES = 320  # About how many words that cannot be answers the quick policy may play.
FIRST_SAMPLES = 32
MOST_SAMPLES = 2**20
BATCH_WORK = 50_000_000  # Between looks at the clock.
REMEMBERED_CHOICES = 2**13
SCRIPT_ROWS = 256  # The most different guesses that can be valued at once.
# Steps of a sequence that covers the unit cube evenly however early it is cut: the roots of 32 primes.
STEPS = np.sqrt([n for n in range(2, 132) if all(n % d for d in range(2, n))]) % 1
# The quick policy's rule of thumb, by the number of open boards. With more boards, being crowded on one
# costs less, because the others' words must be typed and tell something about it for nothing.
BLENDS = np.array([(0.0, 1.0, 0.5)] * 2 + [(0.55, 0.8 / count**0.5, 2 / count) for count in range(2, 33)])


class Lookahead:
    """Estimates for one position. They come from fixed samples, so they are the same every time."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.hits = hit_chances(problem.model, problem.layout)
        steps = np.diff(problem.stakes.ends[:, 0])
        self._urgencies = np.clip(steps / np.append(steps[1:], 1.0), 0.5, 16)
        self._work_per_game = 0.0
        self._raced: dict[int, tuple[int, Floats]] = {}  # Each guess's count of samples so far, and their sums.
        self._answer_rows = {word: row for row, word in enumerate(problem.words.tolist())}
        self._spare_rows: dict[int, int] = {}
        self.work = 0

    @cached_property
    def order(self) -> Ints:
        """Every legal guess, the most promising first, as the quick policy sees them."""
        problem, columns = self._problem, columns_for(self._problem.model)
        layout, size = problem.layout, len(columns.words)
        hits = self.hits[columns.words]
        shown = sum(len(group.boards) for group in layout.groups)
        stuck, crowded = np.full(size, BLENDS[shown, 0]), np.zeros(size)
        for index, (start, stop) in enumerate(zip(problem.edges, problem.edges[1:], strict=False)):
            if stop - start == 1:  # A determined word is played first, and then cannot help the others twice.
                continue
            once, twice = crowding(problem.table, np.arange(start, stop), problem.weights)[:, :size]
            shares = 2 * once - twice
            if layout.unopened:
                crowded += (once + twice) * problem.weights[start:stop].sum() / problem.weights.sum()
            if index < len(layout.groups):
                boards, own = len(layout.groups[index].boards), columns.of_word[problem.words[start:stop]]
                crowded += boards * (BLENDS[shown, 1] * once + BLENDS[shown, 2] * twice)
                shares[own] += hits[own] / boards
                stuck *= shares**boards
        ranked = np.argsort(self._urgencies[0] * (1 - hits) + stuck + crowded, kind="stable")
        order: Ints = columns.words[ranked[(columns.legal | (hits > 0))[ranked]]]
        return order

    def shortlist(self, size: int, *, probes: bool = True) -> list[int]:
        """The most promising guesses, of which a third at least could hit."""
        hitting = self.order[self.hits[self.order] > 0]
        if not probes:
            return list(map(int, hitting[:size]))
        chosen = list(dict.fromkeys([*hitting[: math.ceil(size / 3)].tolist(), *self.order[:size].tolist()]))[:size]
        return list(map(int, self.order[np.isin(self.order, chosen)]))

    def race(self, guesses: Sequence[int], work: int, stop: Stop, finalists: int = FINALISTS) -> list[Outlook]:
        """`guesses`, best first. Those that dropped out early have rougher values."""
        rounds = 1 + max(0, int(np.ceil(np.log2(len(guesses) / finalists))))
        scripts, missed = np.array(guesses)[:, None], np.zeros((len(guesses), len(self._urgencies)))
        played = self._play(scripts, missed, 0, FIRST_SAMPLES, stop)
        dropped: list[Outlook] = []
        while True:
            more = int(work / rounds / len(scripts) / self._work_per_game)
            played = self._play(scripts, missed, played, min(played + more, MOST_SAMPLES), stop)
            self._raced |= {
                guess: (played, sums.copy()) for guess, sums in zip(scripts[:, 0].tolist(), missed, strict=True)
            }
            values = self._values(scripts[:, 0], missed / played)
            places = np.argsort([value.cost for value in values], kind="stable")
            kept = max(finalists, len(scripts) // 2)
            if len(scripts) <= finalists or stop.due():
                return [*(values[place] for place in places), *dropped]
            dropped = [*(values[place] for place in places[kept:]), *dropped]
            scripts, missed = scripts[places[:kept]], missed[places[:kept]]

    def value(self, scripts: Sequence[Sequence[int]], work: int, stop: Stop) -> list[Outlook]:
        """Sequences of one length, each valued with about `work`, on the same games."""
        given, missed = np.array(scripts, np.int64), np.zeros((len(scripts), len(self._urgencies)))
        played = self._play(given, missed, 0, FIRST_SAMPLES, stop)
        played = self._play(given, missed, played, min(int(work / self._work_per_game), MOST_SAMPLES), stop)
        return self._values(given[:, 0], missed / played)

    def refined(self, guess: int, work: int, stop: Stop) -> Outlook:
        """A guess that has raced, played on until about `work` has gone into it."""
        (played, sums), script = self._raced[guess], np.array([[guess]])
        played = self._play(script, sums[None], played, min(int(work / self._work_per_game), MOST_SAMPLES), stop)
        self._raced[guess] = played, sums
        return self._values(script[0], sums[None] / played)[0]

    def _values(self, guesses: Ints, missed: Floats) -> list[Outlook]:
        ends = self._problem.stakes.ends
        figures = (ends[0] + missed @ np.diff(ends, axis=0)).tolist()
        return [Outlook(guess, *row) for guess, row in zip(guesses.tolist(), figures, strict=True)]

    def _play(self, scripts: Ints, missed: Floats, start: int, end: int, stop: Stop) -> int:
        """Add the samples from `start` to `end` to `missed`, and return how far the time allowed."""
        problem = self._problem
        rows = self._enter(scripts)
        cumulative = np.append(0, np.cumsum(problem.weights))
        while start < end and not (start and stop.due()):
            count = min(end - start, max(FIRST_SAMPLES, int(BATCH_WORK / len(scripts) / (self._work_per_game or 1))))
            points = 0.5 + np.arange(start, start + count)[:, None] * STEPS[: len(problem.spans)]
            worlds = np.empty(points.shape, np.int64)
            draw_worlds(points - np.floor(points), problem.spans, cumulative, worlds)
            work = play_samples(self._arena, rows, self.hits[scripts[:, 0]], worlds, missed)
            self.work += work
            self._work_per_game = work / count / len(scripts) + 50
            start += count
        return start

    @cached_property
    def _arena(self) -> Arena:
        """The policy's guesses are the possible answers, the best probes, and a spread of others."""
        problem, model = self._problem, self._problem.model
        probes = self.order[~np.isin(self.order, problem.words)]
        width = block_count(len(problem.words) + PROBES) * LANES
        room = width - len(problem.words)
        ranks = np.maximum(np.arange(room), np.geomspace(1, max(1, len(probes) // 4), room).astype(np.int64) - 1)
        pool = np.resize(np.concatenate([problem.words, probes[ranks[ranks < len(probes)]]]), width)
        table = aligned_zeros((len(problem.words), width), problem.table.dtype)
        np.take(problem.table, columns_for(model).of_word[pool], axis=1, out=table, mode="clip")
        across = np.zeros((width + SCRIPT_ROWS, len(problem.words) + LANES), table.dtype)
        across[:width, : len(problem.words)] = table.T
        boards, sizes = len(problem.spans), np.diff(problem.edges).astype(np.intp)
        return Arena(
            table=table,
            across=across,
            weights=problem.weights,
            classes=np.column_stack([problem.edges[:-1], problem.edges[1:]]).repeat(sizes, axis=0),
            urgencies=self._urgencies,
            blends=BLENDS,
            visible=1 if problem.layout.unopened else boards,
            sets=np.empty((boards, sizes.max()), np.int64),
            sizes=np.empty(boards, np.int64),
            hidden=np.empty(boards, np.int64),
            slots=np.empty(boards, np.int64),
            played=np.empty(boards + len(self._urgencies), np.int64),
            scores=aligned_zeros((4, width), np.float32),
            identities=np.empty(boards, np.uint64),
            keys=np.zeros(LARGE_BOARDS + SMALL_BOARDS, np.uint64),
            crowds=aligned_zeros((LARGE_BOARDS + SMALL_BOARDS + 1, 2, width), np.uint16),
            choices=np.zeros(REMEMBERED_CHOICES, CHOICE),
        )

    def _enter(self, scripts: Ints) -> Ints:
        """`scripts` as rows of the arena's `across`, where spare rows take those that are not possible answers."""
        problem, arena = self._problem, self._arena
        guesses = dict.fromkeys(scripts.ravel().tolist())
        if len(self._spare_rows.keys() | guesses) > SCRIPT_ROWS:
            self._spare_rows.clear()
        for guess in guesses:
            if guess not in self._answer_rows and guess not in self._spare_rows:
                row = self._spare_rows[guess] = arena.table.shape[1] + len(self._spare_rows)
                arena.across[row, : len(problem.words)] = problem.table[:, columns_for(problem.model).of_word[guess]]
        rows = ChainMap(self._answer_rows, self._spare_rows)
        return np.array([[rows[guess] for guess in script] for script in scripts.tolist()], np.int64)
