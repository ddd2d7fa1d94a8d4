"""The built-in models, by name."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.errors import InputError
from fivefold.history.archive import ONE_DAY, History
from fivefold.history.sync import history_for
from fivefold.models import cooldown, survival
from fivefold.models.bundled import zipf
from fivefold.models.daily import forecast
from fivefold.models.layers import lexicon_with, offensive_words
from fivefold.models.model import Model, quantise
from fivefold.models.occasion import Occasion
from fivefold.models.quordle import quordle_bank
from fivefold.models.user_words import UserWords, load_user_words
from fivefold.rules.calendar import today
from fivefold.storage.settings import Settings
from fivefold.storage.text import quoted

# About the median frequency of the original answers, which is the least that an added word gets.
ADDED_ZIPF = 3.5


class Prior(NamedTuple):
    weights: Callable[[Occasion], Floats]  # With the user's multipliers applied.
    guesses: str = "nyt-guesses"
    dated: bool = False


def _equal(answers: str, occasion: Occasion) -> Floats:
    return np.where(occasion.listed(answers) | np.isfinite(occasion.ages), occasion.multipliers, 0.0)


def _quordle(occasion: Occasion) -> Floats:
    return np.where(occasion.lexicon.flags(occasion.user.added.union(quordle_bank())), occasion.multipliers, 0.0)


def _frequency(occasion: Occasion) -> Floats:
    least = ADDED_ZIPF * occasion.lexicon.flags(occasion.user.added)
    uses: Floats = 10 ** np.maximum(zipf(occasion.lexicon), least)
    return uses * occasion.multipliers


PRIORS = {
    "daily": Prior(forecast.weights, dated=True),
    "cooldown": Prior(cooldown.weights, dated=True),
    "survival": Prior(survival.weights, dated=True),
    "frequency": Prior(_frequency),
    "original": Prior(partial(_equal, "original-answers"), "original-guesses"),
    "nyt2022": Prior(partial(_equal, "nyt2022-answers")),
    "wordlebot": Prior(partial(_equal, "wordlebot-answers")),
    "quordle": Prior(_quordle, "original-guesses"),
    "formal-v1": Prior(partial(_equal, "original-answers"), dated=True),
}
MODEL_NAMES = tuple(PRIORS)
DEFAULT_MODEL: str = Settings.model


def prior_named(name: str) -> Prior:
    if name.lower() not in PRIORS:
        raise InputError(f"There is no model {quoted(name)}. The models are {', '.join(MODEL_NAMES)}.")
    return PRIORS[name.lower()]


def built_in_model(name: str, day: dt.date, settings: Settings) -> Model:
    """The named model, for `day` if it is a dated one, with the user's own history and words."""
    return model_for(name, stored_occasion(name, day, settings))


def make_model(
    name: str, day: dt.date, history: History, user: UserWords, settings: Settings, *, remember: bool = False
) -> Model:
    """A model from values alone. It ignores `history` from `day` on, and writes no cache unless told to `remember`."""
    return model_for(name, occasion_of(name, day, history, user, settings, remember=remember))


def stored_occasion(name: str, day: dt.date, settings: Settings) -> Occasion:
    history = history_for(day) if prior_named(name).dated else History()
    return occasion_of(name, day, history, load_user_words(), settings, remember=True)


def occasion_of(
    name: str, day: dt.date, history: History, user: UserWords, settings: Settings, *, remember: bool = False
) -> Occasion:
    prior = prior_named(name)
    known = history.before(day) if prior.dated else History()
    return Occasion(day, known, lexicon_with(prior.guesses, known.used | user.added), user, settings, remember)


def model_for(name: str, occasion: Occasion) -> Model:
    prior, name = prior_named(name), name.lower()
    weights, known, user, settings = prior.weights(occasion), occasion.history, occasion.user, occasion.settings
    if not weights.any():
        raise InputError(f"Your bans, multipliers and settings leave {name} with no answer.")
    again = partial(make_model, name, history=known, user=user, settings=settings, remember=occasion.remember)
    return Model(
        name,
        occasion.lexicon,
        quantise(weights),
        date=occasion.day if prior.dated else None,
        history_to=known.last_day,
        notes=history_notes(known, occasion.day) if prior.dated else _changed_list_notes(name, occasion),
        recovery=settings.recovery.mode,
        banned=frozenset(word for word in user.banned if word in occasion.lexicon),
        offensive=offensive_words(),
        on_day=again if prior.dated else None,
    )


def _changed_list_notes(name: str, occasion: Occasion) -> tuple[str, ...]:
    """Figures on a fixed list are compared with published ones, so a change to it must not be silent."""
    changed = np.count_nonzero(occasion.lexicon.flags(occasion.user.added) | (occasion.multipliers != 1))
    return (f"Your own words apply to {name} too: {changed:,} added, banned or multiplied.",) if changed else ()


def history_notes(known: History, day: dt.date) -> tuple[str, ...]:
    """One line on what the history lacks for `day`, if anything that a sync could fetch."""
    missing = known.missing(min(day, today()))
    count = sum(span.length for span in missing)
    if not count:
        return ()
    if not known.used:
        return (f"No history: `fivefold history sync` would let the advice discount the {count:,} past answers.",)
    if not known.days:
        return ("The history has no dates: `fivefold history sync` would add when each word was used.",)
    days = f"{count:,} day{'s' * (count > 1)}"
    if known.days[-1] + ONE_DAY == missing[-1].first:
        return (f"The history is stale: it ends on {known.last_day} and lacks {days}. Run `fivefold history sync`.",)
    return (f"The history has gaps: it lacks {days}, the latest {missing[-1].last}. Run `fivefold history sync`.",)
