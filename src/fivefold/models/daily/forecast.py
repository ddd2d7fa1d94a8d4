"""One day's probability for every word."""

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.daily.fitting import coefficients_for
from fivefold.models.daily.mood import MOOD_DAYS, mood
from fivefold.models.daily.past import EDITOR_BEGAN, NEVER, Past
from fivefold.models.daily.shares import rhythm, shares_over
from fivefold.models.daily.shipped import shipped_for
from fivefold.models.daily.terms import EARLINESS, REST, earliness, rest, terms_of
from fivefold.models.daily.unseen import Pools, Use
from fivefold.models.daily.words import KINDS, ORIGINAL, OTHER, REPEAT, words_of
from fivefold.models.occasion import Occasion
from fivefold.rules.calendar import puzzle_number

# How far the shipped shares reach past a history that ends before they were fitted.
SHIPPED_SHARES_HALF_LIFE = 45
LARGEST_SCORE = 30


class Forecast:
    """`chances[kind, word]` is the probability that the answer is that word, chosen as one of that kind."""

    def __init__(self, occasion: Occasion) -> None:
        self.day, self.settings = puzzle_number(occasion.day), occasion.settings.daily
        self.words = words_of(occasion.lexicon)
        self.past = Past(occasion.history, self.words)
        self._coefficients = coefficients_for(occasion.history, self.day, self.settings, occasion.remember)
        self.used = self.past.first_use < NEVER
        self.used[self.past.undated] = True
        self.added = occasion.lexicon.flags(occasion.user.added) & ~self.used & (self.words.kinds != ORIGINAL)
        # Each word's kind, as far as is known.
        self.kinds = np.where(self.used, REPEAT, np.where(self.added, ORIGINAL, self.words.kinds))

        appeal = np.zeros((len(KINDS), len(self.kinds)))
        for kind in range(len(KINDS)):
            # Any listed word may turn out to have been used on a missing day.
            rows = np.flatnonzero(self.kinds != OTHER if kind == REPEAT else self.kinds == kind)
            appeal[kind, rows] = _factors(self.scores(kind, rows), len(rows))
        pools = Pools(np.where(self.added, OTHER, self.kinds), appeal[:REPEAT].sum(axis=0))
        # An undated list accounts for as many of the missing days as it has words.
        listed, unseen = np.split(self.past.missing(0, self.day), [len(self.past.undated)])
        shares = self._shares(pools, unseen)
        self.unused = pools.unused * ~self.used
        self.timing = self._timing([*pools.uses, Use(self.past.undated, np.ones(len(self.past.undated)), listed)])
        self.lean = self._lean() if self.settings.features.mood and self.settings.features.frequency else 0.0
        appeal[ORIGINAL] *= np.exp(self.lean * self.words.zipf)
        if self.added.any():
            peers = (appeal[ORIGINAL] * self.unused)[(self.kinds == ORIGINAL) & ~self.added]
            appeal[ORIGINAL, self.added] = peers.mean() if len(peers) else 1

        members = np.vstack([(self.kinds == np.arange(REPEAT)[:, None]) * self.unused, 1 - self.unused])
        appeal *= np.vstack([members[:REPEAT], self.timing])
        self.shares = _normalised(shares * np.minimum(members.sum(axis=1), 1))
        within = (1 - self.settings.floor) * _normalised(appeal) + self.settings.floor * _normalised(members)
        self.chances = self.shares[:, None] * within

    def scores(self, kind: int, rows: Ints, *, lasting: bool = False) -> dict[str, Floats]:
        """What each term, or each `lasting` one, adds to the words' log weights. `timing_scores` has the rest."""
        scores = {}
        for term in terms_of(kind, self.settings.features):
            coefficients = np.array(self._coefficients[kind][term.name])
            if term.fixed:
                scores[term.name] = term.fixed(self.words, rows) @ coefficients
            elif term.changing and not lasting and term not in (REST, EARLINESS):
                scores[term.name] = term.changing(self.words, rows, self.past, np.array([self.day]))[0] * coefficients
        return scores

    def timing_scores(self, first_use: Ints, last_use: Ints) -> dict[str, Floats]:
        values = {REST.name: rest(self.day - last_use), EARLINESS.name: earliness(first_use)}
        return {name: values[name] * fitted[0] for name, fitted in self._coefficients[REPEAT].items() if name in values}

    def _timing(self, possible_uses: list[Use]) -> Floats:
        """The factor on each word as a repeat, averaged over when, and whether, it was used."""
        timing, dated = np.zeros(len(self.kinds)), self.past.answers
        scores = self.timing_scores(self.past.first_use[dated], self.past.last_use(self.day)[dated])
        timing[dated] = _factors(scores, len(dated))
        for words, chances, days in possible_uses:
            timing[words] += chances * (_factors(self.timing_scores(days, days), len(days)).mean() if len(days) else 1)
        return timing

    def _lean(self) -> float:
        past = self.past
        chosen = past.answers[(past.kinds == ORIGINAL) & (past.days >= EDITOR_BEGAN)][-MOOD_DAYS:]
        unused = np.flatnonzero((self.words.kinds == ORIGINAL) & ~self.used)
        rows = np.concatenate([chosen, unused])
        appeal = _factors(self.scores(ORIGINAL, rows, lasting=True), len(rows))
        appeal[len(chosen) :] *= self.unused[unused]
        return mood(appeal, self.words.zipf[rows], len(chosen), self.day - int(past.days.max(initial=0)) - 1)

    def _shares(self, pools: Pools, unseen: Ints) -> Floats:
        """The mix of kinds today, found while the unseen days use up the pools."""
        past, shipped = self.past, shipped_for(self.day, self.settings)
        kinds = past.kinds[past.days >= EDITOR_BEGAN]
        series = shares_over(kinds, self.settings)
        last_seen = int(past.days.max(initial=-1))
        latest, earlier, evidence_ends = series[-1], series.mean(axis=0), last_seen if len(kinds) else self.day
        if shipped:
            lacking = shipped.lacking(past.days, EDITOR_BEGAN, SHIPPED_SHARES_HALF_LIFE)
            latest = (1 - lacking) * latest + lacking * shipped.shares
            earlier, evidence_ends = shipped.overall_shares, max(last_seen, shipped.last_day)
        pools.draw(unseen[unseen <= evidence_ends], earlier)
        shares = pools.draw(unseen[unseen > evidence_ends], latest, dwindling=True)
        return shares * rhythm(kinds, series, self.day - last_seen - 1) if self.settings.features.rhythm else shares


def _factors(scores: dict[str, Floats], size: int) -> Floats:
    return np.exp(np.clip(sum(scores.values(), np.zeros(size)), -LARGEST_SCORE, LARGEST_SCORE))


def _normalised(weights: Floats) -> Floats:
    totals = weights.sum(axis=-1, keepdims=True)
    return weights / np.where(totals > 0, totals, 1)


def weights(occasion: Occasion) -> Floats:
    chances: Floats = np.maximum(Forecast(occasion).chances.sum(axis=0), 1e-12)
    return chances * occasion.multipliers
