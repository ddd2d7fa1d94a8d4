"""The built-in models, by name."""

import datetime as dt
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.errors import InputError
from fivefold.models.daily import forecast
from fivefold.models.history import ONE_DAY, History, history_for
from fivefold.models.lexicon import (
    DATA,
    ENGLISH,
    FAMILIAR,
    INFLECTED,
    RARE,
    english_table,
    quordle_bank,
    word_list,
    zipf,
)
from fivefold.models.model import KEPT, Model, quantise
from fivefold.models.priors import PriorInputs, cooldown_weights, lexicon_with, offensive_words, survival_weights
from fivefold.models.user_words import UserWords, load_user_words
from fivefold.notes import Note, counted, quoted
from fivefold.rules.arithmetic import is_true_equation
from fivefold.rules.calendar import today
from fivefold.settings import Settings

# About the median frequency of the original answers, which is the least that an added word gets.
ADDED_ZIPF = 3.5
COMMONEST_ZIPF = 5.0  # A commoner word is no likelier to be set as a puzzle.
ENGLISH_WEIGHTS = {FAMILIAR: 1.0, INFLECTED: 0.2, RARE: 0.005}
EDITOR_FILE = DATA / "editor-weights.npy"  # Made by scripts/make_yardstick.py.
EVERYDAY_LISTS = ("original-answers", "wordlebot-answers")


class Prior(NamedTuple):
    weights: Callable[[PriorInputs], Floats]  # With the user's multipliers applied.
    guesses: str = "nyt-guesses"
    dated: bool = False
    also_accepts: Callable[[str], bool] | None = None  # Guesses that the game takes beyond its list.
    uneven: bool = False  # Where all answers are equally likely, losing any costs the same already.


def _equal(answers: str, occasion: PriorInputs) -> Floats:
    return np.where(occasion.listed(answers) | np.isfinite(occasion.ages), occasion.multipliers, 0.0)


def _quordle(occasion: PriorInputs) -> Floats:
    return np.where(occasion.lexicon.flags(occasion.user.added.union(quordle_bank())), occasion.multipliers, 0.0)


def _duotrigordle(occasion: PriorInputs) -> Floats:
    return _equal("original-answers", occasion) * ~occasion.lexicon.flags({"gipsy", "gypsy"} - occasion.user.added)


def _frequency(occasion: PriorInputs) -> Floats:
    least = ADDED_ZIPF * occasion.lexicon.flags(occasion.user.added)
    uses: Floats = 10 ** np.maximum(zipf(occasion.lexicon), least)
    return uses * occasion.multipliers


def _editor(occasion: PriorInputs) -> Floats:
    """`daily` with no word marked as used, as it ships."""
    lexicon, weights = occasion.lexicon, np.ones(len(occasion.lexicon))
    weights[lexicon.indices(word_list("nyt-guesses"))] = np.load(EDITOR_FILE)
    weights[lexicon.flags(occasion.user.added)] = weights[lexicon.flags(word_list("original-answers"))].mean()
    return weights * occasion.multipliers


def _english(occasion: PriorInputs) -> Floats:
    """A friend's choice. The square root of frequency keeps THAT and WITH from being most of the answers."""
    lexicon, added = occasion.lexicon, occasion.user.added
    kinds = english_table(lexicon.source).kinds | dict.fromkeys(added, FAMILIAR)
    frequency = np.clip(zipf(lexicon), ADDED_ZIPF * lexicon.flags(added), COMMONEST_ZIPF)
    weights: Floats = 10 ** (frequency / 2) * np.array([ENGLISH_WEIGHTS[kinds[word]] for word in lexicon.words])
    return weights * occasion.multipliers


PRIORS = {
    "daily": Prior(forecast.weights, dated=True, uneven=True),
    "editor": Prior(_editor, uneven=True),
    "cooldown": Prior(cooldown_weights, dated=True, uneven=True),
    "survival": Prior(survival_weights, dated=True, uneven=True),
    "frequency": Prior(_frequency, uneven=True),
    "original": Prior(partial(_equal, "original-answers"), "original-guesses"),
    "nyt2022": Prior(partial(_equal, "nyt2022-answers")),
    "wordlebot": Prior(partial(_equal, "wordlebot-answers")),
    "quordle": Prior(_quordle, "original-guesses"),
    "duotrigordle": Prior(_duotrigordle),
    **{name: Prior(_english, name) for name in ENGLISH},
    "primel": Prior(partial(_equal, "primel"), "primel"),
    "nerdle": Prior(partial(_equal, "nerdle"), "nerdle", also_accepts=is_true_equation),
    "mini-nerdle": Prior(partial(_equal, "mini-nerdle"), "mini-nerdle", also_accepts=is_true_equation),
    "formal-v1": Prior(partial(_equal, "original-answers"), dated=True),
}
MODEL_NAMES = tuple(PRIORS)


def prior_named(name: str) -> Prior:
    if name.lower() not in PRIORS:
        raise InputError(f"There is no model {quoted(name)}. The models are {', '.join(MODEL_NAMES)}.")
    return PRIORS[name.lower()]


def is_dated(name: str) -> bool:
    """Whether a model depends on the day and the history. A name that no model has is an error."""
    return not is_kept_name(name) and prior_named(name).dated


def named_model(name: str, day: dt.date, settings: Settings) -> Model:
    """A built-in model or a kept list, for `day` if it is a dated one, with the user's own history and words."""
    if is_kept_name(name):
        from fivefold.models.own_lists import kept_model

        return kept_model(name, load_user_words(), settings)
    history = history_for(day) if is_dated(name) else History()
    return _recent_model(name, day, history, load_user_words(), settings, remember=True)


def is_kept_name(name: str) -> bool:
    return name.lower().startswith(KEPT)


def make_model(
    name: str, day: dt.date, history: History, user: UserWords, settings: Settings, *, remember: bool = False
) -> Model:
    """A model from values alone. It ignores `history` from `day` on, and writes no cache unless told to `remember`."""
    return model_for(name, prior_inputs(name, day, history, user, settings, remember=remember))


_recent_model = lru_cache(maxsize=8)(make_model)


def stored_inputs(name: str, day: dt.date, settings: Settings) -> PriorInputs:
    history = history_for(day) if prior_named(name).dated else History()
    return prior_inputs(name, day, history, load_user_words(), settings, remember=True)


def prior_inputs(
    name: str, day: dt.date, history: History, user: UserWords, settings: Settings, *, remember: bool = False
) -> PriorInputs:
    prior = prior_named(name)
    known = history.before(day) if prior.dated else History()
    # A word that was added later says nothing of that day's answer, but may be typed in a game of it.
    lexicon = lexicon_with(prior.guesses, known.used | user.added)
    return PriorInputs(day, known, lexicon, user.informing(day) if prior.dated else user, settings, remember)


def model_for(name: str, occasion: PriorInputs) -> Model:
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
        everyday=known.used.union(user.added, *map(word_list, EVERYDAY_LISTS)) if prior.uneven else frozenset(),
        on_day=again if prior.dated else None,
        also_accepts=prior.also_accepts,
        last_used=dict(zip(known.words, known.days, strict=True)),
    )


def _changed_list_notes(name: str, occasion: PriorInputs) -> tuple[str, ...]:
    """Figures on a fixed list are compared with published ones, so a change to it must not be silent."""
    changed = np.count_nonzero(occasion.lexicon.flags(occasion.user.added) | (occasion.multipliers != 1))
    if not changed:
        return ()
    return (Note("own_words", model=name, words=int(changed)),)


def history_notes(known: History, day: dt.date) -> tuple[str, ...]:
    """One line on what the history lacks for `day`, if anything that a sync could fetch."""
    missing = known.missing(min(day, today()))
    count = sum(span.length for span in missing)
    if not count:
        return ()
    if not known.used:
        return (Note("no_history", days=count),)
    if not known.days:
        return (Note("undated_history"),)
    lacks = {"lacks": counted(count, "day"), "days": count}
    if known.days[-1] + ONE_DAY == missing[-1].first:
        return (Note("stale_history", last=str(known.last_day), **lacks),)
    return (Note("gaps", last=str(missing[-1].last), **lacks),)
