"""Make the yardstick's files again: the weights of the `editor` model, and then the values of its openers.

    python scripts/make_yardstick.py ../shared/data/crowd_openers.csv

The argument lists the crowd's favourite openers, one a line (see `models/data/NOTICE.md`). It takes a minute.
Then raise `EDITION` in `coach/saved.py`.
"""

import csv
import datetime as dt
import json
import sys
from pathlib import Path

import numpy as np

from fivefold import Position, Rules
from fivefold.coach.yardstick import OPENERS_FILE, as_known, yardstick_model
from fivefold.games.game import Player
from fivefold.models.catalog import EDITOR_FILE, prior_inputs
from fivefold.models.daily.features import ORIGINAL, REPEAT
from fivefold.models.daily.fitting import shipped_fit
from fivefold.models.daily.forecast import Forecast
from fivefold.models.history import History
from fivefold.models.lexicon import word_list, zipf
from fivefold.models.model import quantise
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import puzzle_day
from fivefold.settings import Settings

# Beside the crowd's favourites, people open with whatever everyday word of five different letters comes to mind.
EVERYDAY_ZIPF = 3.3


def weights() -> np.ndarray:
    """The shipped fit's mix of kinds, and its taste within each. With no word used, a repeat is an original."""
    shipped, settings = shipped_fit(), Settings()
    day = puzzle_day(shipped.last_day) + dt.timedelta(1)
    forecast = Forecast(prior_inputs("daily", day, History(), UserWords(), settings))
    shares, floor = shipped.shares[:REPEAT].copy(), settings.daily.floor
    shares[ORIGINAL] += shipped.shares[REPEAT]
    chances = np.zeros(len(forecast.kinds))
    for kind, share in enumerate(shares):
        words = np.flatnonzero(forecast.kinds == kind)
        appeal = np.exp(sum(forecast.scores(kind, words, lasting=True).values()))
        chances[words] = share * ((1 - floor) * appeal / appeal.sum() + floor / len(words))
    return quantise(chances).astype(np.int32)


def opener_values(mode: str, favourites: list[str]) -> dict[str, list[float]]:
    """Best first, but with none that is unfamiliar in the lead."""
    model = as_known(yardstick_model())
    start = Position(model, Rules(mode=mode))
    valuer, frequency = start.game.valuer(start, Player()), dict(zip(model.guesses, zipf(model.lexicon), strict=True))
    everyday = [
        word for word in word_list("original-answers") if frequency[word] >= EVERYDAY_ZIPF and len(set(word)) == 5
    ]
    words = sorted({*favourites, *everyday, *valuer.promising(100, valuer.playable)})
    values = sorted(valuer.values([(word,) for word in words], exact=False), key=lambda value: value.cost)
    best = next(value for value in values if value.word in model.vocabulary)
    return {value.word: [round(value.guesses, 4), round(value.loss, 5)] for value in (best, *values)}


def main() -> None:
    np.save(EDITOR_FILE, weights())
    listed = [row[0] for row in csv.reader(Path(sys.argv[1]).read_text().splitlines()) if row]
    favourites = [word for word in listed if word in yardstick_model().lexicon]
    openers = {mode: opener_values(mode, favourites) for mode in ("normal", "hard")}
    OPENERS_FILE.write_text(json.dumps(openers, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()
