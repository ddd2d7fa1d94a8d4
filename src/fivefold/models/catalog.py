"""The built-in models, by name."""

import datetime as dt

from fivefold.errors import InputError
from fivefold.models.bundled import bundled_lexicon, word_list, zipf
from fivefold.models.model import Model, quantise
from fivefold.storage.settings import Settings
from fivefold.storage.text import quoted

DEFAULT_MODEL = "wordlebot"
# A fixed model's guesses and its equally likely answers.
FIXED = {
    "original": ("original-guesses", "original-answers"),
    "nyt2022": ("nyt-guesses", "nyt2022-answers"),
    "wordlebot": ("nyt-guesses", "wordlebot-answers"),
}
MODEL_NAMES = (*FIXED, "frequency")


def built_in_model(name: str, day: dt.date, settings: Settings) -> Model:
    """The named model, for `day` if it is a dated one, with the user's own words applied."""
    if name not in MODEL_NAMES:
        raise InputError(f"There is no model {quoted(name)}. The models are {', '.join(MODEL_NAMES)}.")
    if name == "frequency":
        lexicon = bundled_lexicon("nyt-guesses")
        return Model(name, lexicon, quantise(10 ** zipf(lexicon)), recovery=settings.recovery.mode)
    lexicon = bundled_lexicon(FIXED[name][0])
    prior = zipf(lexicon) * 0
    prior[lexicon.indices(word_list(FIXED[name][1]))] = 1
    return Model(name, lexicon, quantise(prior), recovery=settings.recovery.mode)
