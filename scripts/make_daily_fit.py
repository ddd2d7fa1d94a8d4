"""Make `daily-fit.json` again: the coefficients and shares that `daily` uses in place of missing history.

python scripts/make_daily_fit.py HISTORY_FILE 2026-06-17

The date is the last day to fit. The result holds no answer, and informs only later days.
"""

import json
import sys
from pathlib import Path

import numpy as np

from fivefold.history.archive import ONE_DAY
from fivefold.history.importing import read_history
from fivefold.models.daily.fitting import fit
from fivefold.models.daily.past import EDITOR_BEGAN, Past
from fivefold.models.daily.shares import shares_over
from fivefold.models.daily.shipped import SHIPPED_FILE
from fivefold.models.daily.words import KINDS, words_of
from fivefold.models.layers import lexicon_with
from fivefold.rules.calendar import parse_day
from fivefold.storage.settings.priors import DailySettings


def shipped_fields(history, last_day):
    history, settings = history.before(last_day + ONE_DAY), DailySettings()
    if missing := history.missing(last_day + ONE_DAY):
        sys.exit(f"The history lacks {missing[0]}.")
    past = Past(history, words_of(lexicon_with("nyt-guesses", history.used)))
    kinds = past.kinds[EDITOR_BEGAN:]
    coefficients, precisions = fit(history, settings)
    return {
        "fitted_to": last_day.isoformat(),
        "first_days": [EDITOR_BEGAN + int(np.argmax(kinds == kind)) for kind in range(len(KINDS))],
        "shares": shares_over(kinds, settings)[-1].round(5).tolist(),
        "overall_shares": (np.bincount(kinds, minlength=len(KINDS)) / len(kinds)).round(5).tolist(),
        "coefficients": coefficients,
        "precisions": precisions,
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    fields = shipped_fields(read_history(Path(sys.argv[1])), parse_day(sys.argv[2]))
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    SHIPPED_FILE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
