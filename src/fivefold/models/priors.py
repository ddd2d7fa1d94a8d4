"""What a prior may depend on, and the two priors that rest a used word by its age.

`cooldown` has a fixed curve. `survival` fits a discrete-time hazard of reuse in its place.

Each use of a word begins a spell, which its next use ends; a spell still open on the day is censored. A word is at
risk only on days whose answer is known. The hazard is constant within an era and a band of ages.
"""

import codecs
import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.models.history import History
from fivefold.models.lexicon import DATA, Lexicon, bundled_lexicon, word_list
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import puzzle_number
from fivefold.settings import CooldownSettings, Settings


@cache
def offensive_words() -> frozenset[str]:
    """Slurs and the coarsest obscenities. The list is model-labelled, and stored in ROT13."""
    return frozenset(codecs.decode((DATA / "offensive-rot13.txt").read_text(encoding="utf-8"), "rot13").split())


def lexicon_with(name: str, words: Iterable[str]) -> Lexicon:
    """A bundled list of guesses, with any of `words` that it lacks and that fit it."""
    base = bundled_lexicon(name)
    extra = frozenset(word for word in set(words).difference(base.index) if word.isascii() and base.could_hold(word))
    return _extended(name, extra) if extra else base


@lru_cache(maxsize=4)
def _extended(name: str, extra: frozenset[str]) -> Lexicon:
    return Lexicon([*bundled_lexicon(name).words, *extra], source=name)


def multipliers(lexicon: Lexicon, user: UserWords, settings: Settings) -> Floats:
    """Each word's factor: the user's times the config's, and 0 if it is banned."""
    factors = np.where(lexicon.flags(user.banned), 0.0, 1.0)
    for table in (user.multipliers, UserWords().multiplying(settings.multipliers).multipliers):
        for word in table.keys() & lexicon.index.keys():
            factors[lexicon.index[word]] *= table[word]
    return factors


@dataclass(frozen=True, eq=False)
class PriorInputs:
    day: dt.date
    history: History  # Only what was known on the morning of `day`.
    lexicon: Lexicon
    user: UserWords
    settings: Settings
    remember: bool = False  # Whether fits may use the cache on disk.

    def listed(self, name: str) -> Flags:
        """The words of a bundled list, and the user's additions."""
        return self.lexicon.flags(self.user.added.union(word_list(name)))

    @cached_property
    def multipliers(self) -> Floats:
        return multipliers(self.lexicon, self.user, self.settings)

    @cached_property
    def ages(self) -> Floats:
        """Days since each word's last use; infinite if there was none.

        A word that is only on an undated list is put on the middle one of the days that the history lacks.
        """
        ages, history = np.full(len(self.lexicon), np.inf), self.history
        for known in {known for _, known in history.undated}:
            missing = [day for span in history.missing(known) for day in span.days()] or [known]
            words = (word for word, since in history.undated if since == known)
            ages[self.lexicon.indices(words)] = (self.day - missing[len(missing) // 2]).days
        last_uses = dict(zip(history.words, map(puzzle_number, history.days), strict=True))
        ages[self.lexicon.indices(last_uses)] = puzzle_number(self.day) - np.array(list(last_uses.values()))
        return ages


def cooldown_recency(ages: Floats, curve: CooldownSettings) -> Floats:
    """The factor on a word last used so many days ago. An infinite age gives 1."""
    recovered = 0.5 + 0.5 * np.tanh(curve.steepness * (ages - curve.midpoint_days) / 2)  # The logistic function.
    return np.where(ages < curve.days, curve.floor, curve.floor + (1 - curve.floor) * recovered)


def rested_weights(occasion: PriorInputs, recencies: Floats) -> Floats:
    """Base times recency times multiplier, beside a flat tail of all other words."""
    curve = occasion.settings.cooldown
    original, used = occasion.listed("original-answers"), np.isfinite(occasion.ages)
    base = np.where(original, curve.original_weight, curve.other_weight * used)
    head, tail = base * recencies * occasion.multipliers, ~(original | used) * occasion.multipliers
    return _scaled(head, 1 - curve.tail_share) + _scaled(tail, curve.tail_share)


def cooldown_weights(occasion: PriorInputs) -> Floats:
    return rested_weights(occasion, cooldown_recency(occasion.ages, occasion.settings.cooldown))


def _scaled(values: Floats, total: float) -> Floats:
    return values * (total / values.sum()) if values.any() else values


REPEATS_BEGAN = dt.date(2026, 2, 1)
LONGEST_AGE = 3650  # The last band is open.
PRIOR_RATIO = 0.01  # A used word's hazard over an unused one's, before any reuse is seen.


class Hazard(NamedTuple):
    """Chances of being the answer, for one word on one day of an era."""

    ages: Ints  # The first age of each band, in days.
    reuses: Ints  # Seen in each band.
    exposure: Ints  # Word-days at risk in each band.
    reuse: Floats  # The smoothed hazard of each band.
    never_used: float  # The hazard of an original answer that has not been used.


def fit_hazard(occasion: PriorInputs) -> Hazard:
    """The hazard in the era of the occasion's day."""
    history, settings = occasion.history, occasion.settings.survival
    days = np.array([puzzle_number(day) for day in history.days], np.int64)
    in_era = (days >= puzzle_number(REPEATS_BEGAN)) == (occasion.day >= REPEATS_BEGAN)
    observed = days[in_era]

    ends, latest = np.full(len(days), puzzle_number(occasion.day)), dict[str, int]()
    for index, word in enumerate(history.words):
        if word in latest:
            ends[latest[word]] = days[index]
        latest[word] = index
    ages = np.arange(0, LONGEST_AGE, settings.band_days)
    edges = np.append(np.maximum(ages, 1), 10**7)
    at_risk = np.searchsorted(observed, np.minimum(days[:, None] + edges, ends[:, None] + 1))
    exposure = np.diff(at_risk, axis=1).sum(axis=0)
    reuses = np.histogram((ends - days)[np.isin(ends, observed)], edges)[0]

    originals = set(word_list("original-answers")) - (history.used - set(history.words))
    first = {word: index for index, word in reversed(list(enumerate(history.words))) if word in originals}
    fresh = np.isin(np.arange(len(days)), list(first.values()))
    unused = len(originals) - np.cumsum(fresh) + fresh
    never_used = (fresh[in_era].sum() + 1) / (unused[in_era].sum() + max(len(originals) - len(first), 1))

    # Gamma priors: the era's overall hazard leans on `PRIOR_RATIO`, and each band's on the era's.
    overall = (reuses.sum() + 1) / (exposure.sum() + 1 / (PRIOR_RATIO * never_used))
    reuse = (reuses + settings.smoothing) / (exposure + settings.smoothing / overall)
    return Hazard(ages, reuses, exposure, reuse, float(never_used))


def survival_recency(occasion: PriorInputs) -> Floats:
    """Each word's hazard, as a multiple of a never-used word's."""
    hazard = fit_hazard(occasion)
    bands = np.searchsorted(hazard.ages, occasion.ages, side="right") - 1
    return np.where(np.isfinite(occasion.ages), hazard.reuse[bands] / hazard.never_used, 1.0)


def survival_weights(occasion: PriorInputs) -> Floats:
    return rested_weights(occasion, survival_recency(occasion))
