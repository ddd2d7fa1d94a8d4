"""What a guess is worth in one position. Advice, reviews, sheets, books and rankings of openers all ask here."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search import traps
from fivefold.engine.search.searcher import NO_CEILING, Searcher, Standings, load_kernels
from fivefold.errors import CancelledError, OutOfBudget
from fivefold.games.advice import Value
from fivefold.games.candidates import advisable, candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.lines import Line, LineSearch, Searched, added
from fivefold.games.wordle.opening import OpenerProof
from fivefold.games.wordle.space import SearchSpace, Support, Survey, choose_support
from fivefold.rules.feedback import Row
from fivefold.runtime import Budget, Stop

T = TypeVar("T")

SHORTLISTED_FOR_A_TABLE = 5
SHORTLISTED_BY_BOUND = 5
MOST_VALUED = 100  # Of the guesses that are not proven, each of which needs a search of its own.
# Where the table of replies is made afresh for each guess, a shortlist makes about this much of it, for two at least.
SHORTLIST_TABLE_BYTES = 4 * 10**8
TRAP_NODES = 3_000_000


class lazy(cached_property[T]):
    """Python 3.11's `cached_property` has one lock for all instances, so one long search would hold up the rest."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()


def leading(best: Value, familiar: Value) -> Value:
    """Advice leads with the best familiar guess, unless the best of all keeps more everyday words winnable."""
    return best if familiar.given_up > best.given_up else familiar


class SearchValuer:
    """Values are for one support, so they can be compared. Each is proven if the budget allows.

    With `exact=False` no proof is tried, and a value is that of a good strategy, found by a narrowed search.
    """

    def __init__(self, position: Position, player: Player) -> None:
        self.position, self.player = position, player
        self._spent = 0  # Nodes, apart from those of the search that ranks all guesses.
        self._proven: dict[Line, int] = {}
        self._estimated: dict[Line, int] = {}
        self._later: dict[Row, SearchValuer] = {}
        self._trap: traps.SolvedTrap | None = None

    def best(self, *, exact: bool = True) -> Value:
        return self._first(self.playable, exact and self.proves_best)

    def familiar(self, *, exact: bool = True) -> Value:
        return leading(self.best(exact=exact), self._first(self.known, exact and self.proves_best))

    def value(self, *words: str, exact: bool = True) -> Value:
        """The value of playing these words in turn, and then playing best."""
        return self.values([words], exact=exact)[0]

    def values(self, lines: Sequence[Line], *, exact: bool = True) -> list[Value]:
        if exact:
            self._search(lines, self._stop, exact=True)
        self._search(lines, Stop(Budget(cancel=self.player.budget.cancel)), exact=False)
        if any(line not in self._proven and line not in self._estimated for line in lines):
            raise CancelledError("The search was cancelled.")
        return [self._value(line, exact=line in self._proven) for line in lines]

    def ranked(self, count: int, among: Flags | None = None, *, exact: bool = True) -> list[Value]:
        """The best guesses, or those `among` some words of the lexicon. When time is up, there may be fewer."""
        eligible = (self.playable if among is None else among)[self.space.words]
        if exact and (guesses := self._prove(count, eligible)) is not None:
            return [self._value((self.space.word(guess),), exact=True) for guess in guesses]
        unbeaten = self._unbeaten_below(eligible) if exact and self._opens_large else 0
        lines = self._shortlist(min(count, MOST_VALUED), eligible)
        return [self._value(line, exact=line in self._proven and self._total(line) < unbeaten) for line in lines]

    def after(self, row: Row) -> "SearchValuer":
        if row not in self._later:
            self._later[row] = SearchValuer(self.position.play(row), self.player)
        return self._later[row]

    def promising(self, count: int, among: Flags) -> list[str]:
        """Guesses that look good with no search, for when there is no time for one."""
        order = self._surveyed.order
        return [self.space.word(guess) for guess in order[among[self.space.words[order]]][:count].tolist()]

    def at_risk(self, word: str) -> Ints:
        """The searched words that `word` might go on to lose."""
        return self._lines.at_risk(word, self._stop)

    @lazy
    def proves_best(self) -> bool:
        """Whether the budget is enough to prove the best guess, for the words that are searched."""
        if self._opens_large:
            return self._opener_ceilings is not None
        return self._prove(1, self.playable[self.space.words]) is not None

    @property
    def stopped(self) -> bool:
        """Whether time is up, or the search was cancelled."""
        return self._stop.due()

    @property
    def nodes(self) -> int:
        return self._spent + (self._exact.nodes if "_exact" in vars(self) else 0)

    @property
    def support(self) -> Support:
        return self._lines.support

    @property
    def space(self) -> SearchSpace:
        return self._lines.space

    @lazy
    def playable(self) -> Flags:
        """The words of the lexicon that may be advised."""
        return advisable(self.position.derived(candidates_of), self.position.model.playable)

    @lazy
    def known(self) -> Flags:
        """Those of them that people know."""
        model = self.position.model
        return advisable(self.position.derived(candidates_of), model.playable & model.familiar)

    @property
    def could_win(self) -> Flags:
        flags = np.zeros(len(self.playable), np.bool_)
        flags[self.position.derived(candidates_of).words] = True
        return flags

    @lazy
    def _lines(self) -> LineSearch:
        return LineSearch(self.position, self.player, choose_support(self.position, self.player))

    @lazy
    def _stop(self) -> Stop:
        """The clock starts at the first search, once there is a sensible move to give if time runs out."""
        load_kernels(self.position.model.lexicon.length)
        if self.player.budget.seconds is not None:
            self.promising(1, self.playable)
        return Stop(self.player.budget)

    def _first(self, among: Flags, exact: bool) -> Value:
        leaders = self.ranked(1, among, exact=exact)
        if leaders:
            return leaders[0]
        words = self.promising(1, among) or self.promising(1, self.playable)
        return self.value(words[0], exact=False)

    def _value(self, line: Line, *, exact: bool) -> Value:
        support, total = self.support, self._total(line)
        return support.scoring.value(line[0], total, exact and not support.short, support.coverage)

    def _total(self, line: Line) -> int:
        return self._proven[line] if line in self._proven else self._estimated[line]

    # Proving which guesses are best.

    @lazy
    def _exact(self) -> Searcher:
        return self._lines.searcher(self._stop)

    @lazy
    def _standings(self) -> Standings | None:
        """What is proven of every guess so far. None where a proof is out of reach."""
        if not self._lines.whole or self._opens_large:
            return None
        if self.support.large:  # A proof may well fail, so its stand-in comes before time can run out.
            self._shortlist(1, self.playable[self.space.words])
        with suppress(OutOfBudget):
            return self._stop.run(self._start_standings)
        return None

    def _start_standings(self) -> Standings:
        """A few words that the search cannot settle quickly are a trap, and are solved subset by subset."""
        space, support, limit = self.space, self.support, self.player.node_limit
        standings = Standings(self._exact, space.preference)
        if len(support.candidates) > traps.MOST_WORDS or self.position.rules.mode != "normal" or limit <= TRAP_NODES:
            return standings
        with suppress(OutOfBudget):
            self._exact.allow(TRAP_NODES)
            standings.best(1)
            return standings
        with suppress(OutOfBudget):
            self._trap = traps.SolvedTrap(
                space.problem, support.scoring.costs, self.position.turn, limit, self._stop.due, support.surcharges
            )
            self._spent += self._trap.nodes
            return Standings(self._trap, space.preference)
        return standings

    def _prove(self, count: int, eligible: Flags) -> list[int] | None:
        """The best of the eligible guesses, or None if the budget runs out. What was learnt is kept either way."""
        standings, leaders = self._standings, None
        if standings is None:
            return None
        self._exact.allow(self.player.node_limit)
        with suppress(OutOfBudget):
            leaders = [guess for _, guess in self._stop.run(lambda: standings.best(count, eligible))]
        self._proven |= {(self.space.word(guess),): cost for guess, cost in standings.costs.items()}
        if leaders is None:
            self._estimate(standings.guesses[np.argsort(standings.bounds, kind="stable")[:SHORTLISTED_BY_BOUND]])
        return leaders

    @property
    def _opens_large(self) -> bool:
        return self.support.large and not self.position.rows

    def _unbeaten_below(self, eligible: Flags) -> int:
        """No eligible opener costs less than this, apart from those whose cost is proven."""
        if self._opener_ceilings is None:
            return 0
        ceilings = self._opener_ceilings[self.space.words[eligible]]
        return int(ceilings[ceilings > 0].min(initial=NO_CEILING))

    @lazy
    def _opener_ceilings(self) -> Ints | None:
        """Try every opener against the shortlist's best, and the familiar ones against its best familiar word."""
        ceilings, words = np.zeros(len(self.playable), np.int64), self.position.model.guesses
        for among in (self.playable, self.known):
            for line in self._shortlist(1, among[self.space.words]):
                ceilings[among] = self._total(line) + 1
        if not self._lines.whole or not ceilings.any():
            return None
        proof = OpenerProof(self.position, self.player, self.support, self._surveyed.most_buckets, self._stop)
        costs = proof.costs(ceilings)
        self._spent += proof.nodes
        if costs is None:
            return None
        self._proven |= {(words[word],): int(costs[word]) for word in np.flatnonzero(costs < ceilings).tolist()}
        return ceilings

    # Valuing guesses one by one.

    def _shortlist(self, count: int, eligible: Flags) -> list[Line]:
        """The best of some promising guesses, and of any others whose value is known."""
        space, order = self.space, self._surveyed.order
        breadth, each, asked = self.player.settings.book.shortlist, SHORTLISTED_FOR_A_TABLE, count
        if not self._lines.whole:
            breadth, each, asked = min(breadth, max(2, SHORTLIST_TABLE_BYTES // self._lines.table_bytes)), 1, 1
        # The leaders of every table of advice are valued together, so that none can turn out to beat the best.
        guesses = [*order[:breadth], *order[eligible[order]][:asked]]
        for among in (self.known, self.playable & self.could_win):
            guesses += list(order[among[space.words[order]]][:each])
        self._estimate(guesses)
        words = [line[0] for line in self._proven | self._estimated if len(line) == 1]
        lines: list[Line] = [(word,) for word in words if space.allows(word) and eligible[space.column(word)]]
        return sorted(lines, key=lambda line: (self._total(line), space.preference[space.column(line[0])]))[:count]

    @lazy
    def _surveyed(self) -> Survey:
        return self.space.survey(self.player.workers)

    def _estimate(self, guesses: Iterable[int]) -> None:
        self._search([(self.space.word(guess),) for guess in guesses], self._stop, exact=False)

    def _search(self, lines: Sequence[Line], stop: Stop, *, exact: bool) -> None:
        found = self._proven if exact else self._estimated
        new = [line for line in dict.fromkeys(lines) if line not in self._proven and line not in found]
        if not new:
            return
        if self._lines.whole:
            self.space.problem.table  # noqa: B018  Made once here, and not by each thread.

        def cost(task: tuple[Line, Support]) -> Searched:
            line, part = task
            if self._trap and len(line) == 1 and self.space.allows(line[0]):
                return Searched(self._trap.cost(self.space.column(line[0]), NO_CEILING), 0)
            return self._lines.cost(line, part, stop, exact=exact)

        tasks = [(line, part) for line in new for part in self._lines.parts(line)]
        parts: dict[Line, list[Searched]] = {line: [] for line in new}
        for (line, _), searched in zip(tasks, stop.map(cost, tasks, self.player.workers), strict=True):
            parts[line].append(searched)
        for line in new:
            total, nodes = added(parts[line])
            self._spent += nodes
            if total is not None:
                found[line] = total
