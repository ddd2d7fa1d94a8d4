"""Judging openers for one board: by a one-turn measure, or by the valuer's search."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import InputError, RefusedError
from fivefold.games.advice import Value
from fivefold.games.game import Player, Position
from fivefold.games.judging import Figures, Judge, Nominees, OpenerQuery, Opening
from fivefold.games.wordle import strategies
from fivefold.games.wordle.optimal import on_opening_day
from fivefold.games.wordle.sequences import SequenceSearch
from fivefold.games.wordle.strategies import SequenceMeasure
from fivefold.games.wordle.valuer import SearchValuer
from fivefold.models.catalog import MODEL_NAMES
from fivefold.models.lexicon import word_list
from fivefold.notes import Note, percent
from fivefold.rules.objective import Objective
from fivefold.runtime import Stop

FIGURE_OF = {
    "entropy": "entropy",
    "expected-size": "expected_remaining",
    "most-buckets": "buckets",
    "minimax": "worst_bucket",
    "pinned": "pinned",
}
SHORTLIST = 30  # Openings that are valued beyond those that are listed.
MOVES_OF_BUDGET = 10  # An opener is valued once, not on every turn, so it gets the budget of this many moves.
VALUED_AT_ONCE = 8  # Between reports of progress.


def judge(start: Position, player: Player, query: OpenerQuery) -> Judge:
    if player.strategy == "optimal":
        return SearchJudge(start, player, query)
    return MeasureJudge(start, player, query)


class MeasureJudge(Judge):
    """By a quick strategy's cost of the split that all of an opening's words make together."""

    def __init__(self, start: Position, player: Player, query: OpenerQuery) -> None:
        super().__init__(query)
        self._start, self._player, self._model, strategy = start, player, start.model, player.strategy
        self.measure = strategy if isinstance(strategy, str) else "your strategy"
        self.figure = FIGURE_OF.get(self.measure, "cost")
        self.length = max(map(len, query.given), default=query.length)
        self.free = self.length - len(query.fixed)  # The words that are to be chosen.
        if start.rules.mode != "normal" and self.length > 1:
            raise RefusedError("In hard mode the second word depends on the colours, so there are no fixed sequences.")
        self.pool = np.setdiff1d(self._eligible(), self._indices(query.fixed))
        workers = 1 if callable(strategy) else player.workers
        self._measurer = SequenceMeasure(start.model, strategies.cost_of(strategy), workers)
        self.measured = cache(lambda words: self._measurer.figures(self._indices(words)))

    def nominees(self) -> Nominees:
        return self.leaders(self.query.top, worst=self.query.worst)

    def leaders(self, count: int, *, worst: bool = False, thorough: bool = True) -> Nominees:
        """Unless it is `thorough`, a search for several words only climbs."""
        fixed, words = self.query.fixed, len(self.pool) + len(self.query.fixed)
        if len(self.pool) < self.free:
            raise InputError(f"There are too few words to choose {self.free} more.")
        if self.free == 1:
            order = self._singles[::-1] if worst else self._singles
            return Nominees([(*fixed, self._model.guesses[word]) for word in order[:count].tolist()], True, words)
        if worst:
            raise RefusedError(Note("worst_one_word"))
        stop = Stop(self._player.budget)
        search = SequenceSearch(self._measurer, self._indices(fixed), self.pool, stop, self.query.progress)
        found, proven = search.best(self.free, count, thorough=thorough)
        openings = [(*fixed, *(self._model.guesses[word] for word in chosen)) for chosen in found]
        return Nominees(openings, proven, words if proven else search.tried)

    def costs(self, openings: Sequence[Opening]) -> list[float]:
        return [self.measured(words)["cost"] for words in openings]

    def figures(self, openings: Sequence[Opening]) -> list[Figures]:
        listed: list[Figures] = [dict(self.measured(words)) for words in openings]
        # Finding the best sequence takes too long to do it only for a comparison.
        if len(self.pool) and (self.free == 1 or not self.query.given):
            least = min(self.costs([*openings, *(self.leaders(1).openings if self.free == 1 else ())]))
            for figures in listed:
                figures["behind"] = figures["cost"] - least
        if self.measure == "pinned" and self._start.rules.mode == "normal" and len(self.pool) > 1:
            for words, figures in zip(openings, listed, strict=True):
                figures |= self._partner(words[0]) if len(words) == 1 else {}
        if self.query.exact:
            searching = SearchJudge(self._start, self._player, replace(self.query, exact=False))
            listed = [found | own for found, own in zip(searching.figures(openings), listed, strict=True)]
            self.notes += searching.notes
        return listed

    @cached_property
    def _singles(self) -> Ints:
        """The pool, from the best word to follow the fixed ones to the worst."""
        return self._measurer.ranked(self._indices(self.query.fixed), self.pool)[0]

    def _partner(self, word: str) -> Figures:
        """The second word that adds the most information."""
        measurer, first = SequenceMeasure(self._model, strategies.entropy, self._player.workers), self._indices([word])
        partner = int(measurer.ranked(first, self.pool[self.pool != first[0]])[0][0])
        both = measurer.figures([*first, partner])
        return {"partner": self._model.guesses[partner], "pair_entropy": both["entropy"], "pair_pinned": both["pinned"]}

    def _eligible(self) -> Ints:
        model = self._model
        if not self.query.answers_only:
            return np.flatnonzero(model.playable)
        if model.name in MODEL_NAMES and 2 * np.count_nonzero(model.prior) > len(model.lexicon):
            self.notes.append(Note("listed_answers", model=model.name))
            listed = model.flags({*word_list("wordlebot-answers"), *word_list("original-answers")})
            return np.flatnonzero(model.playable & listed)
        return np.flatnonzero(model.playable & (model.prior > 0))

    def _indices(self, words: Sequence[str]) -> list[int]:
        return [self._model.lexicon.index[word] for word in words]


class SearchJudge(Judge):
    """By the cost of the best play after an opening, as advice works it out."""

    measure, figure = "expected guesses", "expected_guesses"

    def __init__(self, start: Position, player: Player, query: OpenerQuery) -> None:
        super().__init__(query)
        self._player = replace(player, strategy="optimal", openers=())
        self._start = start = on_opening_day(start, player)
        # More buckets foretell a quick win better than more bits do.
        self._scout = MeasureJudge(start, replace(player, strategy="most-buckets"), replace(query, exact=False))
        self.notes = self._scout.notes
        self._valuer = _patient_valuer(start, self._player)
        self._values: dict[Opening, Value] = {}

    def nominees(self) -> Nominees:
        query, scout = self.query, self._scout
        words = len(scout.pool) + len(query.fixed)
        if query.worst:
            openings = scout.leaders(query.top + SHORTLIST // 4, worst=True).openings
            return Nominees(openings, False, len(openings))
        if query.exact and scout.length == 1 and not query.answers_only and self._player.budget.seconds is None:
            return Nominees(self._proven_words(), True, words)
        openings = self._shortlist(query.top)
        if query.exact and scout.length == 2:
            from fivefold.games.wordle.pairs import PairSearch

            search = PairSearch(self._valuer, scout.pool, query)
            best = search.best(openings)
            return Nominees(best, search.proven, words if search.proven else search.tried)
        if scout.length == 1 and all(self._values[opening].exact for opening in openings):
            return Nominees(openings, True, words)
        if scout.length <= 2 and not query.exact:
            self.notes.append(Note("openers_unproven"))
        return Nominees(openings, False, max(len(openings), self._player.settings.book.shortlist))

    def costs(self, openings: Sequence[Opening]) -> list[float]:
        self._value([words for words in openings if words not in self._values], "Valuing openers", exact=False)
        return [self._values[words].cost for words in openings]

    def figures(self, openings: Sequence[Opening]) -> list[Figures]:
        scout, query = self._scout, self.query
        rivals = [words for words in openings if len(words) == scout.length]
        if scout.free == 1 and len(scout.pool) and (query.given or query.worst or not self._values):
            rivals += self._shortlist(1)
        best = min(zip(self.costs(rivals), rivals, strict=True))[1]
        unsettled = [words for words in (best, *openings) if words not in self._values or not self._values[words].exact]
        self._value(unsettled, "Proving their values", exact=True)
        best = min(rivals, key=lambda words: self._values[words].cost)
        if best not in openings:
            shown = " ".join(map(self._start.model.display, best))
            self.notes.append(Note("best_found", words=shown))
        if (coverage := self._values[best].coverage) < 1:
            self.notes.append(Note("openers_coverage", share=percent(coverage)))
        guarantees = self._guarantees([words for words in openings if len(words) == 1])
        return [
            scout.measured(words)
            | {
                "cost": value.cost,
                "expected_guesses": value.guesses,
                "exact": value.exact,
                "loss_probability": value.loss
                if value.coverage == 1 and self._player.objective.kind == "mean"
                else None,
                "extra_guesses": value.guesses - self._values[best].guesses,
                "hard_mode_guarantee": guarantees.get(words),
            }
            for words, value in zip(openings, map(self._values.__getitem__, openings), strict=True)
        ]

    def _shortlist(self, count: int) -> list[Opening]:
        """First words are those that advice would list."""
        model, scout = self._start.model, self._scout
        if scout.length == 1:
            among = np.isin(np.arange(len(model.lexicon)), scout.pool)
            leaders: dict[Opening, Value] = {(value.word,): value for value in self._valuer.ranked(count, among)}
            self._values |= leaders
            if leaders:
                return list(leaders)
        fixed = len(self.query.fixed)
        # A word that could win is worth more the sooner it is played.
        return [
            (*words[:fixed], *sorted(words[fixed:], key=lambda word: -model.prior[model.lexicon.index[word]]))
            for words in scout.leaders(count + SHORTLIST, thorough=False).openings
        ]

    def _proven_words(self) -> list[Opening]:
        """Every first word is tried, as in `optimal build`."""
        proof = replace(self._player, objective=Objective()).proven(self._start, self.query.top, self.query.progress)
        for one in proof.best:
            guesses = one.expected_guesses or 0.0
            self._values[one.word,] = Value(one.word, guesses, 0.0, guesses, True, proof.coverage)
        self.notes.append(Note("lossless"))
        return [(one.word,) for one in proof.best]

    def _value(self, openings: Sequence[Opening], stage: str, *, exact: bool) -> None:
        for done in range(0, len(openings), VALUED_AT_ONCE):
            self.query.progress(stage, done, len(openings))
            batch = openings[done : done + VALUED_AT_ONCE]
            self._values |= zip(batch, self._valuer.values(batch, exact=exact), strict=True)

    def _guarantees(self, openings: Sequence[Opening]) -> dict[Opening, bool]:
        """Whether some play after each wins every game in hard mode, for those that the budget can settle."""
        model, rules = self._start.model, self._start.rules
        hard = Position(model, replace(rules, mode="hard")) if rules.mode == "normal" else self._start
        valuer = _patient_valuer(hard, replace(self._player, objective=Objective("within", rules.limit)))
        values = dict(zip(openings, valuer.values(openings, exact=False), strict=True))
        losing = [words for words, value in values.items() if value.loss]
        values |= zip(losing, valuer.values(losing), strict=True)
        return {words: not value.loss for words, value in values.items() if value.exact or not value.loss}


def _patient_valuer(start: Position, player: Player) -> SearchValuer:
    """A larger budget would also search more of a long tail, and then its figures would not be those of advice."""
    valuer = SearchValuer(start, player)
    if valuer.support.coverage < 1 or player.budget.seconds is not None:
        return valuer
    budget = replace(player.budget, nodes=MOVES_OF_BUDGET * player.node_limit)
    return SearchValuer(start, replace(player, budget=budget))
