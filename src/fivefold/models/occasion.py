"""Everything that a built-in prior may depend on."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fivefold.engine.arrays import Flags, Floats
from fivefold.history.archive import History
from fivefold.models.bundled import word_list
from fivefold.models.layers import multipliers
from fivefold.models.lexicon import Lexicon
from fivefold.models.user_words import UserWords
from fivefold.rules.calendar import puzzle_number
from fivefold.storage.settings import Settings


@dataclass(frozen=True, eq=False)
class Occasion:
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
