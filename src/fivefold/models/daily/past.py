"""A history as arrays. Days are puzzle numbers."""

import datetime as dt

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.history.archive import History
from fivefold.models.daily.words import REPEAT, Words
from fivefold.rules.calendar import FIRST_DAY, puzzle_number

# Until the NYT named an editor, the answers came from a shuffled list and say nothing of anyone's taste.
EDITOR_BEGAN = puzzle_number(dt.date(2022, 11, 7))
NEVER = 10**7


class Past:
    def __init__(self, history: History, words: Words) -> None:
        self.days: Ints = np.fromiter(map(dt.date.toordinal, history.days), np.int64) - FIRST_DAY.toordinal()
        self.answers = words.lexicon.indices(history.words)
        self.first_use: Ints = np.full(len(words.lexicon), NEVER)
        np.minimum.at(self.first_use, self.answers, self.days)
        listed = words.lexicon.indices(word for word, _ in history.undated)
        self.undated: Ints = listed[self.first_use[listed] == NEVER]  # Used, on a day unknown.
        self.kinds: Ints = np.where(self.first_use[self.answers] < self.days, REPEAT, words.kinds[self.answers])

    def last_use(self, day: int) -> Ints:
        """Each word's last day before this one, or -1."""
        last, end = np.full(len(self.first_use), -1), np.searchsorted(self.days, day)
        np.maximum.at(last, self.answers[:end], self.days[:end])
        return last

    def answers_on(self, days: Ints) -> Ints:
        """-1 where the answer is not known."""
        at = np.searchsorted(self.days, days)
        return np.where(np.append(self.days, NEVER)[at] == days, np.append(self.answers, -1)[at], -1)

    def missing(self, start: int, stop: int) -> Ints:
        days = np.arange(start, stop)
        return days[self.answers_on(days) < 0]
