"""One day's probability for every word: the editor's mix of kinds, recent spells, and the days that are missing."""

import base64
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.formats.documents import digest, recall, remember
from fivefold.models.daily.features import (
    EARLINESS,
    EDITOR_BEGAN,
    KINDS,
    NEVER,
    ORIGINAL,
    OTHER,
    REPEAT,
    REST,
    WORDLEBOT,
    Past,
    earliness,
    rest,
    terms_of,
    words_of,
)
from fivefold.models.daily.fitting import coefficients_for, identity_of, shipped_for
from fivefold.models.priors import PriorInputs
from fivefold.rules.calendar import puzzle_number
from fivefold.settings import DailySettings

# The mix before any answer is seen, in the order of `KINDS`.
FIRST_MIX = np.array([0.85, 0.09, 0.03, 0.03])
RHYTHM_HALF_LIFE = 3.0
LEVEL_HALF_LIFE = 12.0
RHYTHM_SPREAD = 2.0
RHYTHM_MEMORY = 365


def faded(values: Floats, half_life: float) -> Floats:
    """Row t is the sum of the rows before t, the older counting less. There is one row more than was given."""
    sums, factor, reach = np.concatenate([np.zeros((1, *values.shape[1:])), values]), 0.5 ** (1 / half_life), 1
    while reach < len(sums):
        sums[reach:] += factor**reach * sums[:-reach]
        reach *= 2
    return sums


def blend(gains: Floats, memory: float) -> Floats:
    """`[day, rival]`: each rival's say, from the log likelihoods `[day, rival]` that it earned on earlier days."""
    merit = faded(gains, memory)
    say: Floats = np.exp(merit - merit.max(axis=1, keepdims=True))
    say /= say.sum(axis=1, keepdims=True)
    return say


def shares_over(kinds: Ints, settings: DailySettings) -> Floats:
    """`[day, kind]`: the mix expected on each day from the days before it, and last on the day after them all."""
    seen = np.eye(len(KINDS))[kinds]
    half_lives = settings.share_half_life_days * 2.0 ** np.arange(settings.share_rates)
    counts = np.stack([faded(seen, half_life) for half_life in half_lives], axis=1)
    counts += FIRST_MIX * settings.share_prior_days
    rivals = counts / counts.sum(axis=2, keepdims=True)
    gains = np.log(rivals[np.arange(len(kinds)), :, kinds])
    shares: Floats = np.einsum("dr,drk->dk", blend(gains, settings.share_memory_days), rivals)
    return shares


def rhythm(kinds: Ints, shares: Floats, unseen_days: int) -> Floats:
    """A factor on each kind's share: an editor may space a kind out, or run it in bursts."""
    seen = np.eye(len(KINDS))[kinds]
    # The last few days are set against the last few weeks, so that a lasting change of share is not read as a burst.
    scale = (1 - 0.5 ** (1 / LEVEL_HALF_LIFE)) / (1 - 0.5 ** (1 / RHYTHM_HALF_LIFE))
    excess = faded(seen - shares[:-1], RHYTHM_HALF_LIFE) - scale * faded(seen - shares[:-1], LEVEL_HALF_LIFE)
    excess[:, 0] = 0  # The originals are what the others are measured against.
    weights = 0.5 ** (np.arange(len(kinds))[::-1] / RHYTHM_MEMORY)
    slopes = np.zeros(len(KINDS))
    for _ in range(5):
        chances = shares[:-1] * np.exp(slopes * excess[:-1])
        chances /= chances.sum(axis=1, keepdims=True)
        gradient = weights @ ((seen - chances) * excess[:-1]) - slopes / RHYTHM_SPREAD**2
        curvature = weights @ (chances * (1 - chances) * excess[:-1] ** 2) + 1 / RHYTHM_SPREAD**2
        slopes += np.clip(gradient / curvature, -1, 1)
    factors: Floats = np.exp(np.clip(slopes * excess[-1] * 0.5 ** (unseen_days / RHYTHM_HALF_LIFE), -2, 2))
    return factors


MOOD_DAYS = 360
HALF_LIVES = np.array([8.0, 30.0])
# The precision of a lean before any answer is seen: about that of fifteen days.
PRIOR_PRECISION = 10
MEMORY_DAYS = 60


def mood(appeal: Floats, zipf: Floats, chosen: int, unseen_days: int) -> float:
    """What to add to the slope on frequency.

    The arrays hold the last `chosen` answers of a kind, in order, and then its words that are still unused. Rival
    estimates of the lean, one of them always 0, have a say by how well they foretold those answers.
    """
    if not chosen:
        return 0.0
    # A word was on offer up to the day on which it was chosen.
    total, first, second = (np.cumsum((appeal * zipf**power)[::-1])[::-1][:chosen] for power in range(3))
    surprise, variance = zipf[:chosen] - first / total, second / total - (first / total) ** 2
    leans = np.zeros((chosen + 1, 1 + len(HALF_LIVES)))
    for rival, half_life in enumerate(HALF_LIVES, 1):
        leans[:, rival] = faded(surprise, half_life) / (faded(variance, half_life) + PRIOR_PRECISION)
    gains = leans[:-1] * surprise[:, None] - leans[:-1] ** 2 * variance[:, None] / 2  # To second order.
    lasting = np.append(0, 0.5 ** (unseen_days / HALF_LIVES))
    return float(blend(gains, MEMORY_DAYS)[-1] @ (leans[-1] * lasting))


STEPS = 8  # For each stretch of days.


class Pools:
    """The listed words, which the days that the history lacks use up. Other words are too many to run low.

    A word that is known to be used takes no part, but is carried along to show how it would have fared.
    """

    def __init__(self, kinds: Ints, appeal: Floats, used: Flags) -> None:
        self._members = {kind: np.flatnonzero(kinds == kind) for kind in (ORIGINAL, WORDLEBOT)}
        self._appeal, self._used = appeal, used
        self.unused = np.ones(len(kinds))  # The chance of each.
        self.uses: list[Use] = []

    def draw(self, days: Ints, shares: Floats, *, dwindling: bool = False) -> Floats:
        """Use up words on these days, and return the shares after them.

        If `dwindling`, a kind's share falls with what is left of it, as it has for the originals.
        """
        shuffled = days < EDITOR_BEGAN
        for step in _steps(days[shuffled]):
            self._take(ORIGINAL, step, len(step), np.ones(len(self._appeal)))
        for step in _steps(days[~shuffled]):
            left = np.ones(len(shares))
            for kind in self._members:
                left[kind] = self._take(kind, step, len(step) * shares[kind], self._appeal)
            if dwindling:
                shares = shares * left / (shares @ left)
        return shares

    def _take(self, kind: int, days: Ints, count: float, appeal: Floats) -> float:
        """Returns the fraction of the kind's appeal that is left."""
        words = self._members[kind]
        unused, appeal = self.unused[words] * ~self._used[words], appeal[words]
        if unused.sum() < 1:
            return 1.0
        # Each word is taken at a rate in proportion to its appeal, for as long as it takes to use `count` words.
        count, time, kept = min(count, unused.sum() * 0.9), 0.0, unused
        for _ in range(3):
            time += float((count - (unused - kept).sum()) / (kept @ appeal))
            kept = unused * np.exp(-time * appeal)
        spared = np.exp(-time * appeal)
        self.uses.append(Use(words, self.unused[words] * (1 - spared), days))
        self.unused[words] *= spared
        return float((kept @ appeal) / (unused @ appeal))


class Use(NamedTuple):
    words: Ints
    chances: Floats  # That each was first used on one of the days.
    days: Ints


def _steps(days: Ints) -> Iterator[Ints]:
    yield from np.array_split(days, min(STEPS, len(days))) if len(days) else ()


# How far the shipped shares reach past a history that ends before they were fitted.
SHIPPED_SHARES_HALF_LIFE = 45
LARGEST_SCORE = 30
# The most that a used word keeps of the chance that it would have if its use were not known. That chance is
# worked out only roughly, hence the margin.
MOST_KEPT = 0.85


class Forecast:
    """`chances[kind, word]` is the probability that the answer is that word, chosen as one of that kind."""

    def __init__(self, occasion: PriorInputs) -> None:
        self.day, self.settings = puzzle_number(occasion.day), occasion.settings.daily
        self.words = words_of(occasion.lexicon)
        self.past = Past(occasion.history, self.words)
        self._coefficients = coefficients_for(occasion.history, self.day, self.settings, occasion.remember)
        self.used = self.past.first_use < NEVER
        self.used[self.past.undated] = True
        self.added = occasion.lexicon.flags(occasion.user.added) & ~self.used & (self.words.kinds != ORIGINAL)
        unused_kinds = np.where(self.added, ORIGINAL, self.words.kinds)
        self.kinds = np.where(self.used, REPEAT, unused_kinds)  # Each word's kind, as far as is known.

        appeal = np.zeros((len(KINDS), len(self.kinds)))
        for kind in range(len(KINDS)):
            # Any listed word may turn out to have been used on a missing day.
            rows = np.flatnonzero(self.kinds != OTHER if kind == REPEAT else unused_kinds == kind)
            appeal[kind, rows] = _factors(self.scores(kind, rows), len(rows))
        pools = Pools(np.where(self.added, OTHER, unused_kinds), appeal[:REPEAT].sum(axis=0), self.used)
        listed_days, unseen_days = self._missing_days()
        shares = self._shares(pools, unseen_days)
        self.unused = pools.unused * ~self.used
        self.lean = self._lean() if self.settings.features.mood and self.settings.features.frequency else 0.0
        appeal[ORIGINAL] *= np.exp(self.lean * self.words.zipf)
        if self.added.any():
            peers = (appeal[ORIGINAL] * self.unused)[(self.kinds == ORIGINAL) & ~self.added]
            appeal[ORIGINAL, self.added] = peers.mean() if len(peers) else 1

        possible_timing = np.zeros(len(self.kinds))
        for words, chances, days in pools.uses:
            possible_timing[words] += chances * self._mean_timing(days)
        self.timing = np.where(self.used, self._known_timing(listed_days), possible_timing)

        def offer(unused: Floats, timing: Floats) -> tuple[Floats, Floats]:
            """`[kind, word]`: the chance that the word is of that kind, and its weight among the kind's words."""
            fresh = (unused_kinds == np.arange(REPEAT)[:, None]) * unused
            return np.vstack([fresh, 1 - unused]), appeal * np.vstack([fresh, timing])

        floor = self.settings.floor
        self.members, weights = offer(self.unused, self.timing)
        self.shares = _normalised(shares * np.minimum(self.members.sum(axis=1), 1))
        self.earned = (1 - floor) * _normalised(weights)  # Each word's part of its kind, less the floor.
        self.within = self.earned + floor * _normalised(self.members)
        chances = self.shares[:, None] * self.within

        # To learn that a word was used must never make it likelier.
        members_if_unknown, weights_if_unknown = offer(pools.unused, possible_timing)
        if_unknown = _normalised(shares) @ (
            (1 - floor) * _joining(weights_if_unknown, weights) + floor * _joining(members_if_unknown, self.members)
        )
        self.kept = np.ones(len(self.kinds))
        self.kept[self.used] = np.minimum(MOST_KEPT * if_unknown[self.used] / chances[REPEAT, self.used], 1)
        self.chances: Floats = chances * self.kept / (chances * self.kept).sum()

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

    def _missing_days(self) -> tuple[Ints, Ints]:
        """The days on which an undated list's words may have been used, and the days that no word accounts for."""
        missing, count = self.past.missing(0, self.day), len(self.past.undated)
        listed = missing[: max(count, int(np.searchsorted(missing, self.past.undated_before)))]
        # A short list could be of any of its days, so those that it accounts for are spread evenly.
        accounted = np.linspace(0, len(listed), min(count, len(listed)), endpoint=False).astype(np.int64)
        return listed, np.delete(missing, accounted)

    def _mean_timing(self, days: Ints) -> float:
        """The factor on a word as a repeat, if it was used on any one of these days."""
        return float(_factors(self.timing_scores(days, days), len(days)).mean()) if len(days) else 1.0

    def _known_timing(self, listed_days: Ints) -> Floats:
        """The factor on each word that is known to be used."""
        timing, dated = np.zeros(len(self.kinds)), self.past.answers
        scores = self.timing_scores(self.past.first_use[dated], self.past.last_use(self.day)[dated])
        timing[dated] = _factors(scores, len(dated))
        timing[self.past.undated] = self._mean_timing(listed_days)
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


def _joining(newcomers: Floats, weights: Floats) -> Floats:
    """The part that each newcomer would have, if it alone joined a row of `weights`."""
    totals = weights.sum(axis=1, keepdims=True) + newcomers
    return newcomers / np.where(totals > 0, totals, 1)


REMEMBERED_DAYS = 32  # Each day's chances take the place of those from so many days before.


def weights(occasion: PriorInputs) -> Floats:
    return (_remembered(occasion) if occasion.remember else _chances(occasion)) * occasion.multipliers


def _chances(occasion: PriorInputs) -> Floats:
    chances: Floats = np.maximum(Forecast(occasion).chances.sum(axis=0), 1e-12)
    return chances


def _remembered(occasion: PriorInputs) -> Floats:
    day, evidence = puzzle_number(occasion.day), identity_of(occasion.history, occasion.settings.daily)
    key, slot = digest(day, evidence, occasion.lexicon.identity, sorted(occasion.user.added)), day % REMEMBERED_DAYS
    if (kept := recall("forecasts", str(slot))) and kept["key"] == key:
        return np.frombuffer(base64.b64decode(kept["chances"]), "<f8")
    chances = _chances(occasion)
    remember("forecasts", str(slot), {"key": key, "chances": base64.b64encode(chances.astype("<f8").data).decode()})
    return chances
