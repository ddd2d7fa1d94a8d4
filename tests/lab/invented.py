"""An invented history, so that the lab's tests can open sealed days freely."""

import random

from fivefold.models.history import History, change_history
from fivefold.models.lexicon import word_list
from fivefold.rules.calendar import puzzle_day

DAYS = 1600
WORDS = random.Random(0).sample(sorted(word_list("nyt2022-answers")), DAYS + 60)
SEALED = DAYS - 30
# Settings under which an opener takes no time to choose.
QUICK = "[book]\nshortlist = 1\n[search]\ncoverage = 0.5\n"


def store(days=DAYS, changes=None, without=()):
    answers = dict(enumerate(WORDS[:days])) | (changes or {})
    history = History.of({puzzle_day(day): word for day, word in answers.items() if day not in without})
    change_history(lambda _: history)


def days(first, count):
    return "--from", puzzle_day(first), "--to", puzzle_day(first + count - 1)
