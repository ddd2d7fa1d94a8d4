"""Ranking first words for one board, by a one-turn measure or by search."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from fivefold.engine.arrays import Ints
from fivefold.engine.measures import Split
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Searcher, load_kernels
from fivefold.errors import InputError, OutOfBudget, RefusedError
from fivefold.games.advice import Suggestion
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Position
from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.wordle import strategies
from fivefold.games.wordle.optimal import on_opening_day, rank
from fivefold.games.wordle.space import (
    MAX_TABLE_BYTES,
    Scoring,
    SearchSpace,
    choose_support,
    proof_support,
    table_bytes,
)
from fivefold.games.wordle.strategies import COUNTS, SequenceMeasure
from fivefold.games.wordle.valuer import NARROW_WIDTH, SearchValuer
from fivefold.models.catalog import MODEL_NAMES
from fivefold.models.lexicon import word_list
from fivefold.models.model import Model
from fivefold.notes import Note, percent
from fivefold.rules.objective import Costs, Objective
from fivefold.runtime import UNLIMITED, Stop

Words = tuple[str, ...]


class Listing(NamedTuple):
    listed: list[Words]
    best: Words | None  # Of all the openers of their kind, if that is known.
    proven: bool = True


class OpenerPool:
    """The words that a query chooses among, after its fixed ones."""

    def __init__(self, query: OpenerQuery) -> None:
        self.query, self.model = query, query.start.model
        self.fixed = tuple(map(self.model.lexicon.parse, query.player.openers))
        self.given = [(*self.fixed, *map(self.model.lexicon.parse, words)) for words in dict.fromkeys(query.given)]
        self.length = max(map(len, self.given), default=query.length)
        if query.start.rules.mode != "normal" and self.length > 1:
            raise RefusedError("In hard mode the second word depends on the colours, so there are no fixed sequences.")
        eligible, self.notes = _eligible(self.model, query.answers_only)
        self.words = np.setdiff1d(eligible, self.model.lexicon.indices(self.fixed))
        self.free = self.length - len(self.fixed)
        if self.free < 1:
            raise InputError(f"A length of {self.length} leaves no word to choose after {len(self.fixed)} fixed ones.")
        if len(self.words) < self.free and not self.given:
            raise InputError(f"There are too few words to choose {self.free} more.")

    def listing(self, measurer: SequenceMeasure, top: int) -> Listing:
        if not self.given:
            return self.search(measurer, top, self.query.worst)
        listed = sorted(
            self.given, key=lambda words: measurer.figures(self.indices(words))["cost"], reverse=self.query.worst
        )
        return Listing(listed, self.search(measurer, 1, False).best if self.free == 1 and len(self.words) else None)

    def search(self, measurer: SequenceMeasure, top: int, worst: bool) -> Listing:
        fixed = self.indices(self.fixed)
        if self.free == 1:
            words = measurer.ranked(fixed, self.words)[0].tolist()
            return Listing([self._named([word]) for word in words[:: -1 if worst else 1][:top]], self._named(words[:1]))
        if worst:
            raise RefusedError(Note("worst_one_word", "The worst are ranked one word at a time."))
        from fivefold.games.wordle.sequences import SequenceSearch

        search = SequenceSearch(measurer, fixed, self.words, Stop(self.query.player.budget), self.query.progress)
        found, proven = search.best(self.free, top)
        return Listing(list(map(self._named, found)), self._named(found[0]), proven)

    def indices(self, words: Words) -> list[int]:
        return [self.model.lexicon.index[word] for word in words]

    def _named(self, chosen: Sequence[int]) -> Words:
        return (*self.fixed, *(self.model.guesses[word] for word in chosen))


def _eligible(model: Model, answers_only: bool) -> tuple[Ints, tuple[str, ...]]:
    allowed = model.playable
    if not answers_only:
        return np.flatnonzero(allowed), ()
    if model.name in MODEL_NAMES and 2 * np.count_nonzero(model.prior) > len(model.lexicon):
        familiar = model.flags({*word_list("wordlebot-answers"), *word_list("original-answers")})
        note = Note(
            "listed_answers",
            "Any word can be the answer under {model}, so this keeps to the bundled answer lists.",
            model=model.name,
        )
        return np.flatnonzero(allowed & familiar), (note,)
    return np.flatnonzero(allowed & (model.prior > 0)), ()


T = TypeVar("T")
R = TypeVar("R")
# An opener is valued once, not on every turn, so it gets the budget of this many moves.
MOVES_OF_BUDGET = 10


class OpenerValues:
    def __init__(self, query: OpenerQuery) -> None:
        self._query, player = query, query.player
        self._advised = replace(player, strategy="optimal", openers=())
        start = on_opening_day(query.start, self._advised)
        candidates = start.derived(candidates_of)
        support = choose_support(start, player)
        # With a tail, no value is exact for every word, so they are those of the advice.
        as_advised = support.large and support.coverage < 1 and player.budget.seconds is None
        self._analysis = SearchValuer(start, self._advised) if as_advised else None
        size = len(support.candidates if as_advised else proof_support(candidates, None)[0])
        size = min(size, MAX_TABLE_BYTES // table_bytes(1, query.start.model.lexicon))
        self._support = candidates.head(size)
        weight = int(self._support.weights.sum())
        self.coverage = weight / int(candidates.weights.sum())
        self._scoring = Scoring(player.objective, query.start.rules.limit, player.settings.search.loss_cost, weight)
        self._space = SearchSpace(start, self._support)
        self._bounds: dict[Words, int | None] = {}
        self._exact: dict[Words, int] = {}
        load_kernels(query.start.model.lexicon.length)
        self._stop = Stop(player.budget)

    def ranked(self, sequences: Sequence[Words]) -> list[Words]:
        """Best first, by exact cost where that is known, and otherwise by the cost of a good strategy."""
        new = [words for words in dict.fromkeys(sequences) if words not in self._bounds]
        if self._analysis:
            found: Sequence[int | None] = [round(one.cost * 2**50) for one in self._analysis.values(new)]
        else:
            found = self._each("Valuing openers", lambda words: self._cost(words, NARROW_WIDTH), new, self._space)
        self._bounds |= zip(new, found, strict=True)
        return sorted(sequences, key=lambda words: self._known(words) or UNLIMITED)

    def settle(self, sequences: Sequence[Words]) -> None:
        """Find the exact cost of best play after each sequence, if the budget allows."""
        new = [words for words in self.ranked(sequences) if words not in self._exact and not self._analysis]
        found = self._each("Proving their values", lambda words: self._cost(words, UNLIMITED), new, self._space)
        self._exact |= {words: cost for words, cost in zip(new, found, strict=True) if cost is not None}

    def value(self, words: Words) -> Suggestion:
        if self._analysis:
            found = self._analysis.value(*words)
        elif total := self._known(words):
            found = self._scoring.value(words[0], total, words in self._exact, self.coverage)
        else:
            return Suggestion(word=words[0])
        loss = found.loss if found.coverage == 1 else None
        return Suggestion(word=found.word, expected_guesses=found.guesses, exact=found.exact, loss_probability=loss)

    def advised(self, count: int) -> list[Words]:
        """The openers that advice lists, where they are valued as it values them."""
        return [(one.word,) for one in rank(self._query.start, self._advised, count, 0).best] if self._analysis else []

    def guarantees(self, words: Sequence[str]) -> dict[str, bool | None]:
        """Whether some play after each word wins every game in hard mode; None if the budget cannot tell."""
        model, rules = self._space.position.model, self._query.start.rules
        hard = rules.mode != "normal"
        space = self._space if hard else SearchSpace(Position(model, replace(rules, mode="hard")), self._support)

        def wins_all(word: str) -> bool | None:
            with suppress(OutOfBudget):
                return self._searcher(space, Costs.within(rules.limit), UNLIMITED).cost(space.column(word), 1) == 0
            return None

        return dict(zip(words, self._each("Testing hard mode", wins_all, words, space), strict=True))

    @property
    def notes(self) -> tuple[str, ...]:
        covered = f"the {len(self._support):,} likeliest words, {percent(self.coverage)} of the probability"
        return (f"Expected guesses and the hard-mode guarantee are for {covered}.",) if self.coverage < 1 else ()

    def _known(self, words: Words) -> int | None:
        return self._exact.get(words, self._bounds[words])

    def _cost(self, words: Words, width: int) -> int | None:
        with suppress(OutOfBudget):
            return self._space.sequence_cost(self._searcher(self._space, self._scoring.costs, width), words)
        return None

    def _searcher(self, space: SearchSpace, costs: Costs, width: int) -> Searcher:
        player = self._query.player
        memory = min(player.settings.search.table_megabytes * 2**20, 2**14 * len(self._support))
        searcher = Searcher(space.problem, costs, new_memo(memory), self._stop.flag, width=width)
        searcher.allow(min(MOVES_OF_BUDGET * player.node_limit, UNLIMITED))
        return searcher

    def _each(self, stage: str, work: Callable[[T], R], items: Sequence[T], space: SearchSpace) -> list[R]:
        space.problem.table  # noqa: B018  Made once here, and not by each thread.
        done: list[T] = []

        def counted(item: T) -> R:
            result = work(item)
            done.append(item)
            return result

        query = self._query
        return self._stop.map(
            counted, items, query.player.workers, lambda: query.progress(stage, len(done), len(items))
        )


# Openers valued beyond those that are listed.
SHORTLIST = 20
LIKELY = 0.01


class Searched(NamedTuple):
    listing: Listing
    figures: dict[Words, dict[str, Any]]
    notes: tuple[str, ...]


def searched(pool: OpenerPool, measurer: SequenceMeasure, listing: Listing | None) -> Searched:
    """The search's figures for `listing` or, with none, for the openers that rank highest by them."""
    query, valuer = pool.query, OpenerValues(pool.query)
    all_words = pool.length == 1 and not (pool.given or query.worst or query.answers_only)
    if listing is None and all_words and query.exact and query.player.budget.seconds is None:
        return _proven(pool, valuer)
    advised = valuer.advised(query.top) if pool.length == 1 and not query.answers_only else []
    leaders = valuer.ranked(advised or _shortlist(pool, measurer, listing)) if pool.free == 1 or not pool.given else []
    if listing is None:
        worst = query.worst and not pool.given
        rivals = (
            valuer.ranked(pool.search(measurer, query.top + SHORTLIST // 4, True).listed)[::-1] if worst else leaders
        )
        listed = pool.given or rivals[: query.top]
    else:
        listed = listing.listed
    valuer.settle([*listed, *leaders[:1]])
    comparable = [words for words in [*leaders[:1], *listed] if len(words) == pool.length]
    best = valuer.ranked(comparable)[0]
    if listing is None:
        listing = Listing(valuer.ranked(listed)[:: -1 if query.worst else 1], best, bool(pool.given))
    guarantees = valuer.guarantees([words[0] for words in listed if len(words) == 1])
    least, figures = valuer.value(best).expected_guesses, {}
    for words in listed:
        value = valuer.value(words)
        figures[words] = {
            "expected_guesses": value.expected_guesses,
            "exact": value.exact,
            "loss_probability": value.loss_probability,
            "extra_guesses": value.expected_guesses and least and value.expected_guesses - least,
            "hard_mode_guarantee": guarantees.get(words[0]) if len(words) == 1 else None,
        }
    against = " ".join(map(pool.model.display, best))
    note = (
        f"Extra guesses are against {against}, the best of {len({*leaders, *comparable})} openers that were searched."
    )
    unproven = (Note("openers_unproven", "Not every word was tried."),) * (all_words and not listing.proven)
    return Searched(listing, figures, (note, *valuer.notes, *unproven))


def _proven(pool: OpenerPool, valuer: OpenerValues) -> Searched:
    """Every first word is tried, as in `optimal build`."""
    query = pool.query
    best = replace(query.player, objective=Objective(), openers=()).proven(query.start, query.top, query.progress).best
    guarantees = valuer.guarantees([one.word for one in best])
    figures: dict[Words, dict[str, Any]] = {
        (one.word,): {
            "expected_guesses": one.expected_guesses,
            "exact": True,
            "loss_probability": 0.0,
            "extra_guesses": (one.expected_guesses or 0) - (best[0].expected_guesses or 0),
            "hard_mode_guarantee": guarantees[one.word],
        }
        for one in best
    }
    note = "The proof ranks the strategies that lose no game."
    return Searched(Listing(list(figures), next(iter(figures))), figures, (note, *valuer.notes))


def _promise(split: Split) -> ArrayLike:
    """More buckets count for more than their bits suggest."""
    return -split.entropy - 0.8 * np.log2(split.buckets)


def _shortlist(pool: OpenerPool, measurer: SequenceMeasure, listing: Listing | None) -> list[Words]:
    query = pool.query
    count = SHORTLIST + (query.top if listing is None and not pool.given and not query.worst else 0)
    if pool.free > 1:
        return (listing or pool.search(measurer, count, query.worst)).listed
    if not len(pool.words):
        return []
    model, promising = (
        pool.model,
        pool.search(SequenceMeasure(pool.model, _promise, measurer.workers), count, False).listed,
    )
    # Where a few words hold much of the probability, the chance of winning at once outweighs information.
    likely = [word for word in model.ranked(model.prior)[:count] if model.prior[word] >= LIKELY * model.prior.sum()]
    return list(
        dict.fromkeys([*promising, *((*pool.fixed, model.guesses[word]) for word in likely if word in pool.words)])
    )


COLUMNS = {
    "expected_guesses": Column("Expected", "{:.4f}".format),
    "extra_guesses": Column("Extra", "{:+.4f}".format),
    "exact": Column("Exact", lambda exact: "yes" if exact else "no"),
    "hard_mode_guarantee": Column("Hard mode", lambda safe: "safe" if safe else "can lose"),
    "entropy": Column("Bits", "{:.5f}".format),
    "pinned": Column("Pinned", "{:,}".format),
    "fifty_fifty": Column("50-50", "{:,}".format),
    "expected_remaining": Column("Words left", "{:,.2f}".format),
    "worst_bucket": Column("At worst", "{:,}".format),
    "buckets": Column("Buckets", "{:,}".format),
}
RANKED_BY = {
    "optimal": "expected_guesses",
    "entropy": "entropy",
    "expected-size": "expected_remaining",
    "most-buckets": "buckets",
    "minimax": "worst_bucket",
    "pinned": "pinned",
}
NOUNS = {1: "", 2: " pairs", 3: " triples"}


def rank_openers(query: OpenerQuery) -> OpenerRanking:
    pool, strategy = OpenerPool(query), query.player.strategy
    optimal = strategy == "optimal"
    cost = strategies.entropy if optimal else strategies.cost_of(strategy)
    measurer = SequenceMeasure(pool.model, cost, 1 if callable(strategy) else query.player.workers)
    more: dict[Words, dict[str, Any]] = {}
    notes = pool.notes
    if optimal or query.exact:
        listing, more, said = searched(pool, measurer, None if optimal else pool.listing(measurer, query.top))
        notes += said
    else:
        listing = pool.listing(measurer, query.top)
    figures = {
        words: measurer.figures(pool.indices(words)) for words in [*listing.listed, *filter(None, [listing.best])]
    }
    least = min(one["cost"] for one in figures.values())
    openers = []
    for words in listing.listed:
        shown: dict[str, Any] = figures[words] | more.get(words, {})
        if optimal:
            del shown["cost"]
        elif listing.best:
            shown["behind"] = shown["cost"] - least
        if strategy == "pinned" and query.start.rules.mode == "normal" and len(words) == 1 < len(pool.words):
            shown |= _partner(pool, words, measurer.workers)
        openers.append(Opener(words, shown))
    name = strategy if isinstance(strategy, str) else "your strategy"
    return OpenerRanking(
        tuple(openers), _columns(pool.model, name, openers), _title(pool, listing, name), listing.proven, notes
    )


def _title(pool: OpenerPool, listing: Listing, strategy: str) -> str:
    measure = "expected guesses" if strategy == "optimal" else strategy
    if pool.given:
        return f"The openers given, by {measure}"
    which = f"{'worst' if pool.query.worst else 'best'}{NOUNS[pool.length]}"
    proof = " (not proven)" if not listing.proven else " (proven)" * (pool.free > 1 or strategy == "optimal")
    return f"The {which} of {len(pool.words) + len(pool.fixed):,} words, by {measure}{proof}"


def _partner(pool: OpenerPool, words: Words, workers: int | None) -> dict[str, Any]:
    """The second word that adds the most information."""
    measurer, first = SequenceMeasure(pool.model, strategies.entropy, workers), pool.indices(words)
    partner = int(measurer.ranked(first, pool.words[pool.words != first[0]])[0][0])
    both = measurer.figures([*first, partner])
    return {"partner": pool.model.guesses[partner], "pair_entropy": both["entropy"], "pair_pinned": both["pinned"]}


def _columns(model: Model, strategy: str, openers: Sequence[Opener]) -> dict[str, Column]:
    measure = RANKED_BY.get(strategy, "cost")
    known = COLUMNS | {
        "cost": Column("Bucket" if strategy.startswith("percentile") else "Cost", "{:,.6g}".format),
        "partner": Column("Partner", model.display),
        "pair_entropy": Column("Pair's bits", "{:.4f}".format),
        "pair_pinned": Column("Pair pins", "{:,}".format),
    }
    known["behind"] = Column("Behind", "{:,.0f}".format if measure in COUNTS else known[measure].show)
    keys = [measure, "behind", "partner", "pair_entropy", "pair_pinned", *COLUMNS]
    return {key: known[key] for key in keys if any(opener.figures.get(key) is not None for opener in openers)}
