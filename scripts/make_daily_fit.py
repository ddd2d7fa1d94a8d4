"""Make `daily-fit.json` again: the coefficients and shares that `daily` uses in place of missing history.

python scripts/make_daily_fit.py HISTORY_FILE 2026-06-17

The date is the last day to fit. The result holds no answer, and informs only later days.
"""

import json
import sys
from pathlib import Path

import numpy as np

from fivefold.host.files import read_file
from fivefold.models.daily.features import EDITOR_BEGAN, KINDS, Past, words_of
from fivefold.models.daily.fitting import SHIPPED_FILE, fit
from fivefold.models.daily.forecast import shares_over
from fivefold.models.history import ONE_DAY
from fivefold.models.importing import read_history
from fivefold.models.priors import lexicon_with
from fivefold.rules.calendar import parse_day
from fivefold.settings import DailySettings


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
    fields = shipped_fields(read_history(read_file(Path(sys.argv[1]))), parse_day(sys.argv[2]))
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    SHIPPED_FILE.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
