"""The shortest win against the host, who is predictable, so that a strategy is one line of guesses."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fivefold.engine.adversary.choices import Choices, host_choices, next_separable
from fivefold.engine.arrays import Flags, Ints, Replies, pack
from fivefold.engine.measures import slabs
from fivefold.engine.patterns import reply_table
from fivefold.errors import InputError, NoPolicyError, OutOfBudget
from fivefold.execution.threads import Stop
from fivefold.games.absurdle.host import liking
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import candidates_of, legal_guesses
from fivefold.rules.feedback import decode
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.row import Row
from fivefold.rules.words import shout

Line = tuple[int, ...]
# A first pass tries only so many guesses, those that leave the fewest words, on each turn after the first.
NARROW = 300
MAX_TABLE_CELLS = 2**26
CELLS_A_NODE = 8
NODES_A_POOL = 40_000


class Win(NamedTuple):
    line: tuple[str, ...]
    proven: bool  # That no line is shorter; for a runner-up, none with its first guess.


class Pool:
    """The words that the host has left, and the guesses that are legal."""

    def __init__(self, search: "Search", words: Ints, legal: Flags) -> None:
        self._search, self.words, self.legal = search, words, legal
        self.key = words.tobytes() + (b"" if search.mode == "normal" else np.packbits(legal).tobytes())

    @cached_property
    def table(self) -> Replies | None:
        spelling = self._search.spelling
        small = len(self.words) * spelling.size <= MAX_TABLE_CELLS
        return reply_table(spelling, spelling.letters[self.words]) if small else None

    @cached_property
    def choices(self) -> Choices:
        spelling, likes = self._search.spelling, liking(self._search.spelling.length)
        if self.table is not None:
            return host_choices(self.table, spelling.size, likes)
        letters = spelling.letters[self.words]
        parts = [host_choices(reply_table(slab, letters), slab.size, likes) for slab in slabs(spelling, len(letters))]
        return Choices(*np.hstack(parts))

    @cached_property
    def options(self) -> Ints:
        """The guesses that shrink the pool and keep any target, those that leave the fewest words first."""
        search = self._search
        useful = self.legal & (self.choices.sizes < len(self.words))
        if search.target_replies is not None:
            useful &= self.choices.replies == search.target_replies
        guesses = search.by_preference[useful[search.by_preference]]
        return guesses[np.argsort(self.choices.sizes[guesses] + search.shunned[guesses], kind="stable")]

    def after(self, guess: int) -> "Pool":
        search, reply = self._search, int(self.choices.replies[guess])
        replies = search.spelling.replies(guess, self.words) if self.table is None else self.table[:, guess]
        row = Row(search.guesses[guess], decode(reply, search.spelling.length))
        legal = self.legal if search.mode == "normal" else self.legal & search.spelling.allowed([row], search.mode)
        return Pool(search, self.words[replies == reply], legal)


class Search:
    """With a `target`, the host must be made to end on that word."""

    def __init__(self, position: Position, player: Player, target: str | None = None) -> None:
        model = position.model
        self.spelling, self.guesses, self.mode = model.lexicon.spelling, model.guesses, position.rules.mode
        self.by_preference = np.argsort(model.preference)
        self.shunned = model.flags(model.offensive) * len(model.guesses)
        self._target = None if target is None else model.lexicon.index[target]
        self.target_replies = None
        if self._target is not None:
            self.target_replies = reply_table(self.spelling, self.spelling.letters[[self._target]])
            self.target_replies = self.target_replies[0, : self.spelling.size]
        self.root = Pool(self, position.derived(candidates_of).words, legal_guesses(position))
        if target is not None and self._target not in self.root.words:
            raise InputError(f"The host has ruled out {shout(target)} already.")
        self.nodes = 0
        self._player, self._limit = player, 0
        self._stop: Stop | None = None  # With none, there is no budget.
        self._failed: dict[tuple[bytes, int | None], int] = {}  # The most guesses known to be too few.

    @cached_property
    def shortest(self) -> Win:
        """Any win first, and then shorter ones until there is none or the budget is spent."""
        line, proven = self._any_line(), False
        self._allow()
        with suppress(OutOfBudget):
            while shorter := next(self._lines_by_width(len(line) - 1, self.root.legal), None):
                line = shorter
            proven = True
        return Win(self._words(line), proven)

    def ranked(self, count: int, among: Flags) -> list[Win]:
        """The shortest wins with distinct first guesses, as many of `count` as one more budget finds."""
        best = self.shortest
        first = self.guesses.index(best.line[0])
        wins = [best] if among[first] else []
        among = among.copy()
        among[first] = False
        self._allow()
        with suppress(OutOfBudget):
            for depth in range(len(best.line), MAX_TURNS):
                lines = self._lines_by_width(depth, among)
                while len(wins) < count and (line := next(lines, None)):
                    among[line[0]] = False
                    if len(line) >= len(best.line):
                        wins.append(Win(self._words(line), best.proven))
        return wins[:count]

    def _words(self, line: Line) -> tuple[str, ...]:
        return tuple(self.guesses[guess] for guess in line)

    def _any_line(self) -> Line:
        """With no target, the first guess tried always leads on to a win."""
        if self._target is None:
            pool, line = self.root, []
            while len(pool.words) > 1:
                line.append(int(pool.options[0]))
                pool = pool.after(line[-1])
            return (*line, int(pool.words[0]))
        target = shout(self.guesses[self._target])
        self._allow()
        try:
            return next(self._lines(self.root, MAX_TURNS, None, self.root.legal))
        except StopIteration:
            raise NoPolicyError(f"No guesses make the host end on {target} from here.") from None
        except OutOfBudget:
            raise NoPolicyError(f"No way to {target} was found in the budget. Allow more with --seconds.") from None

    def _allow(self) -> None:
        self._stop = self._stop or Stop(self._player.budget)
        self._limit = self.nodes + self._player.node_limit

    def _spend(self, nodes: int) -> None:
        if self._stop and (self.nodes > self._limit or self._stop.due()):
            raise OutOfBudget
        self.nodes += nodes

    def _lines_by_width(self, depth: int, among: Flags) -> Iterator[Line]:
        for width in (NARROW, None) if depth > 3 else (None,):
            yield from self._lines(self.root, depth, width, among)

    def _lines(self, pool: Pool, depth: int, width: int | None, among: Flags | None = None) -> Iterator[Line]:
        """A win in `depth` guesses or fewer for each first guess that has one. Only the root has `among`."""
        if len(pool.words) == 1 and depth >= 1 and (among is None or among[pool.words[0]]):
            yield (int(pool.words[0]),)
        if len(pool.words) == 1 or depth < 2:
            return
        if among is None:
            self._spend(NODES_A_POOL + len(pool.words) * self.spelling.size // CELLS_A_NODE)
        # A guess that makes b buckets leaves at least a b-th of the words, and the last must leave one.
        most_left = min(int(pool.choices.buckets[pool.legal].max()) ** (depth - 2), len(pool.words))
        options = pool.options[pool.choices.sizes[pool.options] <= most_left]
        options = options[:width] if among is None else options[among[options]]
        for guess in self._separable(pool, options) if depth == 3 else options.tolist():
            after = pool.after(guess)
            if self._failed.get((after.key, width), 0) >= depth - 1:
                self._spend(NODES_A_POOL // 10)
            elif rest := next(self._lines(after, depth - 1, width), None):
                yield (guess, *rest)
            else:
                self._failed[after.key, width] = depth - 1

    def _separable(self, pool: Pool, options: Ints) -> Iterator[int]:
        """The options that may win in two more guesses. Hard mode can still forbid the first of those."""
        if pool.table is None:
            yield from options.tolist()
            return
        legal, likes = pack(pool.legal), liking(self.spelling.length)
        target = -1 if self._target is None else int(np.flatnonzero(pool.words == self._target)[0])
        while len(options):
            place, work = next_separable(pool.table, pool.choices.replies, options, legal, likes, target)
            self._spend(work // CELLS_A_NODE)
            yield from options[place : place + 1].tolist()
            options = options[place + 1 :]
