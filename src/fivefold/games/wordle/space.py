"""A position laid out for the search: the words that it takes into account, and an objective as costs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints, reply_type
from fivefold.engine.measures import Measures, measure, slabs
from fivefold.engine.search.searcher import NO_CEILING, Problem, Searcher, Standings
from fivefold.engine.spelling import Spelling
from fivefold.errors import InputError
from fivefold.games.advice import Value
from fivefold.games.candidates import Candidates, candidates_of, legal_guesses
from fivefold.games.game import Player, Position
from fivefold.models.lexicon import Lexicon
from fivefold.rules.feedback import Row, decode, is_win
from fivefold.rules.objective import Costs, Objective
from fivefold.runtime import Budget, Stop

# Sizes of support for `REFERENCE_NODES`. Work grows about as the square of the size.
REFERENCE_NODES = 150_000_000
NODES_PER_SECOND = 150_000_000
ALWAYS_WORDS, FLAT_TAIL_WORDS, EXACT_WORDS, SHORTLIST_WORDS = 48, 150, 500, 4_000
# Leaving out more than this is worse than giving up on a proof.
LEAST_COVERAGE = 0.75
PROOF_COVERAGE = 0.99
MOST_EVERYDAY = 500  # With more left, it is too early for one guess to cost a word.
# In normal mode a probe saves a word cheaply. In hard mode it takes a worse guess turns earlier, so less is offered.
HARD_CAUTION = 1 / 8
MAX_TABLE_BYTES = 2**29  # For advice; a proof has `--memory`.


def table_bytes(words: int, lexicon: Lexicon) -> int:
    return words * len(lexicon) * reply_type(lexicon.length).itemsize


def covering(candidates: Candidates, coverage: float) -> int:
    """The fewest words that hold this share of the weight, without parting equally likely ones."""
    weights = candidates.weights
    last = min(int(np.searchsorted(weights.cumsum(), coverage * weights.sum())), len(weights) - 1)
    return int((weights >= weights[last]).sum())


def promise(measures: Measures, win_probability: Floats) -> Floats:
    """The estimate that orders guesses for the shortlist; more is better."""
    estimate: Floats = measures.entropy + 0.8 * np.log2(measures.buckets) + 3 * win_probability
    return estimate


def proof_support(candidates: Candidates, coverage: float | None) -> tuple[Candidates, float]:
    """The words that a proof is about, and their share of the weight: all, unless there is a long tail."""
    weights, size = candidates.weights, len(candidates)
    if coverage is not None:
        size = covering(candidates, coverage)
    elif size > SHORTLIST_WORDS:
        size = min(covering(candidates, PROOF_COVERAGE), int((weights > weights[SHORTLIST_WORDS]).sum()))
        if weights[:size].sum() < LEAST_COVERAGE * weights.sum():
            size = len(candidates)
    return candidates.head(size), float(weights[:size].sum() / weights.sum())


@dataclass(frozen=True)
class Scoring:
    """An objective as whole numbers, in which each total holds several sums, so that one search finds them all.

    For `mean` they are, from the high digits to the low, the cost, the weight lost and the everyday words given up.
    For `within:N` they are the weight not found in time and the guesses taken. Each sum breaks ties in the one above.
    """

    objective: Objective
    limit: int
    loss_cost: int
    weight: int
    everyday: int = 0  # How many words have a price on them.
    price: int = 0  # What giving up one of them costs, in guesses times weight.

    def __post_init__(self) -> None:
        if self.objective.kind == "worst-then-mean":
            raise InputError("worst-then-mean needs a whole proof, which cannot be had within a budget.")

    @property
    def _unit(self) -> int:
        """What 1 in the highest sum adds to a total."""
        if self.objective.kind == "within":
            return self.weight * (self.limit + 1) + 1
        return (self.weight + 1) * (self.everyday + 1)

    @property
    def costs(self) -> Costs:
        plain = Costs.guesses(self.limit, self.loss_cost)
        if self.objective.kind == "within":
            wins = tuple(turn + self._unit if turn > self.objective.turns else turn for turn in plain.wins)
            return Costs(wins, self.limit + 1 + self._unit)
        return Costs(tuple(cost * self._unit for cost in plain.wins), plain.loss * self._unit + self.everyday + 1)

    @property
    def surcharge(self) -> int:
        """What giving up an everyday word adds to a total."""
        return self.price * self._unit + 1

    @property
    def overflows(self) -> bool:
        return self.weight * self.costs.loss + self.everyday * self.surcharge >= NO_CEILING

    def loses(self, total: int) -> bool:
        """Whether a total, under `mean`, includes any loss."""
        return total % self._unit > 0

    def value(self, word: str, total: int, exact: bool, coverage: float) -> Value:
        high, low = divmod(total, self._unit)
        if self.objective.kind == "within":
            return Value(word, low / self.weight, high / self.weight, high / self.weight, exact, coverage)
        lost, given_up = divmod(low, self.everyday + 1)
        guesses = high - given_up * self.price - lost * max(0, self.loss_cost - self.limit - 1)
        return Value(word, guesses / self.weight, lost / self.weight, high / self.weight, exact, coverage, given_up)


@dataclass(frozen=True)
class Support:
    """The words that advice takes into account, and what finding and losing them costs."""

    candidates: Candidates
    scoring: Scoring
    surcharges: Ints  # For losing each of them.
    coverage: float
    large: bool  # Whether an exact search is unlikely to finish.
    short: bool  # Whether more words were wanted than a search could take, so that nothing is called exact.

    def only(self, chosen: Flags) -> "Support":
        return replace(self, candidates=self.candidates.only(chosen), surcharges=self.surcharges[chosen])


def choose_support(position: Position, player: Player) -> Support:
    """The likeliest words, and the everyday words that are at stake however unlikely they are."""
    model, candidates, search = position.model, position.derived(candidates_of), player.settings.search
    size, large, short = _likeliest(candidates, player, opening=not position.rows)
    priced = model.everyday_flags[candidates.words]
    choice_matters = position.turn < position.rules.limit and np.count_nonzero(priced) <= MOST_EVERYDAY
    priced &= choice_matters and search.caution > 0 and player.objective.kind == "mean"
    chosen = priced | (np.arange(len(candidates)) < size)
    words = candidates.only(chosen)
    coverage = float(words.weights.sum() / candidates.weights.sum())

    # The price is a share of the whole model's weight, so a word is worth the same on every turn of a game.
    caution = search.caution if position.rules.mode == "normal" else search.caution * HARD_CAUTION
    price = caution * search.loss_cost * int(model.prior.sum()) / max(1, len(model.everyday))
    limit, count = position.rules.limit, int(priced.sum())
    while True:
        scoring = Scoring(player.objective, limit, search.loss_cost, int(words.weights.sum()), count, round(price))
        if not scoring.overflows:
            return Support(words, scoring, priced[chosen].astype(np.int64) * scoring.surcharge, coverage, large, short)
        words, price = replace(words, weights=(words.weights + 1) // 2), price / 2


def _likeliest(candidates: Candidates, player: Player, *, opening: bool) -> tuple[int, bool, bool]:
    """How many of the likeliest words to search, and whether that is `large` and `short`.

    An opener is chosen once and remembered, so it is worth valuing on more words than a move's proof could reach.
    """
    weights, seconds, aim = candidates.weights, player.budget.seconds, player.settings.search.coverage
    nodes = player.node_limit if seconds is None else min(player.node_limit, seconds * NODES_PER_SECOND)
    scale = max(1.0, math.sqrt(nodes / REFERENCE_NODES))
    wanted = max(covering(candidates, aim), int(ALWAYS_WORDS * scale))

    def capped(most: int) -> tuple[int, float]:
        size = min(wanted, len(weights)) if wanted <= most or len(weights) <= most else (weights > weights[most]).sum()
        return int(size), float(weights[:size].sum() / weights.sum())

    size, coverage = capped(int(EXACT_WORDS * scale))
    # Hundreds of equally unlikely words make the search far slower, and hardly ever change its choice.
    above_flat = int((weights > weights[max(size - 1, 0)]).sum())
    ends_flat = size - above_flat > FLAT_TAIL_WORDS * scale
    flat_beyond = np.count_nonzero(weights == weights[min(size, len(weights) - 1)]) > FLAT_TAIL_WORDS
    if ends_flat and capped(above_flat)[1] >= LEAST_COVERAGE:
        size, coverage = capped(above_flat)
    large = coverage < min(1.0 if opening else LEAST_COVERAGE, aim)
    if large:
        size, coverage = capped(SHORTLIST_WORDS)
        if coverage < LEAST_COVERAGE:  # The weights are flat, so there is no tail to leave out.
            size, coverage = capped(len(weights))
    return size, large, coverage < aim and not (ends_flat or flat_beyond)


class Survey(NamedTuple):
    order: Ints  # The legal guesses that could win or split the words, most promising first.
    most_buckets: int | None  # That any guess makes, if every word was measured.


GROUPING_LETTERS = 10
SAMPLED_WORDS, ROUGHLY_SAMPLED_WORDS = 1_500, 400
MEASURED_AGAIN = 1_024  # Of the guesses that look best on that sample.


class SearchSpace:
    """The engine's `Problem` for some of a position's candidates, and the way between its numbers and words."""

    def __init__(
        self, position: Position, support: Candidates, order: Ints | None = None, legal: Flags | None = None
    ) -> None:
        """`order` lists the lexicon in the order in which to scan it. Each mode has one that suits most searches."""
        self.position, self.support = position, support
        model = position.model
        legal = legal_guesses(position) if legal is None else legal
        if order is not None:
            guesses = model.lexicon.spelling.take(order)
        elif position.rules.mode == "normal":
            order, guesses = _by_letter_coverage(model.lexicon)
        else:
            order, guesses = _by_common_letters(model.lexicon)
        if 2 * legal.sum() < len(legal):
            order = order[legal[order]]
            guesses = model.lexicon.spelling.take(order)
        self.words = order
        self.columns = np.full(len(legal), -1, np.int64)
        self.columns[order] = np.arange(len(order))
        self.problem = Problem(guesses, self.columns[support.words], support.weights, position.rules.mode, legal[order])
        self._base_preference = model.preference[order]
        self.offensive = model.flags(model.offensive)[order]
        candidates = self.columns[position.derived(candidates_of).words]
        candidates = candidates[candidates >= 0]
        self.preference = self.preferring(candidates)
        self.could_win = np.zeros(len(order), np.bool_)
        self.could_win[candidates] = True

    def preferring(self, candidates: Ints) -> Ints:
        """The order of ties: an inoffensive word, then the likelier to win now, then the more familiar."""
        size = len(self.columns)
        preference = self._base_preference + size
        preference[candidates] = np.arange(len(candidates))
        return preference + self.offensive * 8 * size

    def column(self, word: str) -> int:
        """-1 for a word that was left out because it is not legal."""
        return int(self.columns[self.position.model.lexicon.index[word]])

    def allows(self, word: str) -> bool:
        return self.column(word) >= 0 and bool(self.problem.legal[self.column(word)])

    def word(self, column: int) -> str:
        return self.position.model.guesses[int(self.words[column])]

    def survey(self, workers: int | None, *, rough: bool = False) -> Survey:
        """What one turn's measures say of the guesses. A large support is sampled, and the leaders measured on all."""
        problem, words = self.problem, len(self.support)
        step = 1 if words <= SHORTLIST_WORDS else words // SAMPLED_WORDS
        if rough:
            step = max(1, words // ROUGHLY_SAMPLED_WORDS)
        letters, wins = problem.guesses.letters[problem.answers], np.zeros(problem.guesses.size)
        wins[problem.answers] = problem.weights / problem.weights.sum()
        measures = _measured(problem.guesses, letters[::step], problem.weights[::step], workers)
        order = np.lexsort((self.preference, -promise(measures, wins).round(9)))
        order = order[(problem.legal & ((measures.buckets > 1) | (wins > 0)))[order]]
        if step == 1:
            return Survey(order, int(measures.buckets.max()))
        leaders = order[:MEASURED_AGAIN]
        again = promise(_measured(problem.guesses.take(leaders), letters, problem.weights, workers), wins[leaders])
        return Survey(np.r_[leaders[np.argsort(-again.round(9), kind="stable")], order[MEASURED_AGAIN:]], None)

    def outcomes(self, guess: int, members: Ints, legal: Flags, searched: int = 1) -> list[tuple[Row, Ints, Flags]]:
        """Each reply to a guess, with the members that give it and the guesses that it leaves legal.

        Those guesses are worked out only for buckets of at least `searched` words.
        """
        problem, word = self.problem, self.word(guess)
        buckets: dict[int, list[int]] = {}
        for member, reply in zip(members.tolist(), problem.table[members, guess].tolist(), strict=True):
            buckets.setdefault(reply, []).append(member)
        outcomes = []
        for reply, bucket in sorted(buckets.items()):
            row = Row(word, decode(reply, len(word)))
            narrows = problem.mode != "normal" and len(bucket) >= searched
            pool = legal & problem.guesses.allowed([row], problem.mode) if narrows else legal
            outcomes.append((row, np.array(bucket), pool))
        return outcomes

    def sequence_cost(self, searcher: Searcher, words: Sequence[str], ceiling: int = NO_CEILING) -> int:
        """The cost of playing `words` for as long as they are legal, and then playing best."""
        everyone, columns = np.arange(len(self.support)), [self.column(word) for word in words]
        return self.cost_from(searcher, columns, everyone, self.position.turn, self.problem.legal, ceiling)

    def cost_from(
        self,
        searcher: Searcher,
        columns: Sequence[int],
        members: Ints,
        turn: int,
        legal: Flags,
        ceiling: int = NO_CEILING,
    ) -> int:
        """As `sequence_cost`, for some of the support on a later turn."""
        searcher.enter(members, turn, legal)
        if columns[0] < 0 or not legal[columns[0]]:
            return Standings(searcher, self.preference).best(1)[0].cost
        if len(columns) == 1 or turn >= len(searcher.costs.wins):
            return searcher.cost(columns[0], ceiling)
        return sum(
            int(self.support.weights[bucket[0]]) * searcher.costs.at(turn)
            if is_win(row.feedback)
            else self.cost_from(searcher, columns[1:], bucket, turn + 1, pool)
            for row, bucket, pool in self.outcomes(columns[0], members, legal)
        )


def _measured(guesses: Spelling, answers: Ints, weights: Ints, workers: int | None) -> Measures:
    parts = list(slabs(guesses, len(answers)))
    return Measures(*np.hstack(Stop(Budget()).map(lambda slab: measure(slab, answers, weights), parts, workers)))


@lru_cache(maxsize=4)
def _by_letter_coverage(lexicon: Lexicon) -> tuple[Ints, Spelling]:
    """Words whose distinct letters come nearest to halving the list go first."""
    spelling = lexicon.spelling
    letters = np.sort(spelling.letters, axis=1)
    distinct = np.diff(letters, axis=1, prepend=-1) > 0
    having = np.bincount(letters[distinct])
    order = np.argsort(-((having * (spelling.size - having))[letters] * distinct).sum(axis=1), kind="stable")
    return order, spelling.take(order)


@lru_cache(maxsize=4)
def _by_common_letters(lexicon: Lexicon) -> tuple[Ints, Spelling]:
    """Words grouped by where they have the commonest letters.

    The guesses that hard mode leaves legal then lie in a few blocks, and a scan skips the rest.
    """
    spelling = lexicon.spelling
    commonest = np.argsort(-np.bincount(spelling.letters.ravel()), kind="stable")[:GROUPING_LETTERS]
    places = (1 << np.arange(spelling.length)).astype(np.int16)
    order = np.lexsort([-((spelling.letters == letter) @ places) for letter in commonest[::-1]])
    return order, spelling.take(order)
