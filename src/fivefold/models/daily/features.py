"""What scores a word within its kind. To add a feature, write a function and a line of `TERMS`.

Days are puzzle numbers."""

import datetime as dt
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.models.history import History
from fivefold.models.lexicon import DATA, Lexicon, bundled_lexicon, word_list, zipf
from fivefold.models.priors import offensive_words
from fivefold.rules.calendar import FIRST_DAY, puzzle_number
from fivefold.settings import DailyFeatures

# A word is of the first three kinds until it is used, and a repeat from then on.
KINDS = ("original", "wordlebot", "other", "repeat")
ORIGINAL, WORDLEBOT, OTHER, REPEAT = range(4)

# The columns of `word-traits.npy`, which `scripts/make_word_traits.py` makes and explains.
TRAIT_WIDTHS = {"grammar": 2, "parts": 4, "family": 4, "name": 2, "topics": 3, "listed": 1, "typical": 1, "meaning": 64}
TRAITS_FILE = DATA / "word-traits.npy"
TRAIT_UNIT = 1 / 16
# For each accepted word, the smallest of SCOWL's dictionaries that has it: from 10 to 95, or 100 for none.
LEVELS_FILE = DATA / "scowl-levels.npy"
USUAL_LEVEL = 35  # That of a small dictionary, and of any word that a user adds.


@cache
def trait_table() -> NDArray[np.int8]:
    table: NDArray[np.int8] = np.load(TRAITS_FILE)
    return table


class Words:
    """Arrays indexed as the lexicon is. Its words are five letters of a to z."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.letters: Ints = np.frombuffer("".join(lexicon.words).encode(), np.uint8).reshape(-1, 5).astype(np.int64)
        self.letters -= ord("a")
        self.zipf = zipf(lexicon)
        self.in_wordlebot = lexicon.flags(word_list("wordlebot-answers"))
        original = lexicon.flags(word_list("original-answers"))
        self.kinds: Ints = np.where(original, ORIGINAL, np.where(self.in_wordlebot, WORDLEBOT, OTHER))
        self.offensive = lexicon.flags(offensive_words())

    @cached_property
    def _traits(self) -> NDArray[np.int8]:
        bundled = bundled_lexicon("nyt-guesses")
        if self.lexicon is bundled:
            return trait_table()
        table = np.zeros((len(self.lexicon), trait_table().shape[1]), np.int8)
        table[self.lexicon.indices(bundled.words)] = trait_table()
        return table

    @cached_property
    def levels(self) -> Floats:
        levels, bundled = np.full(len(self.lexicon), float(USUAL_LEVEL)), bundled_lexicon("nyt-guesses")
        levels[... if self.lexicon is bundled else self.lexicon.indices(bundled.words)] = np.load(LEVELS_FILE)
        return levels

    def trait(self, name: str, rows: Ints) -> Floats:
        start = sum(list(TRAIT_WIDTHS.values())[: list(TRAIT_WIDTHS).index(name)])
        return self._traits[rows, start : start + TRAIT_WIDTHS[name]] * np.float64(TRAIT_UNIT)

    def ends(self, suffix: str, rows: Ints) -> Flags:
        """Whether each word ends so."""
        found = np.ones(len(rows), np.bool_)
        for place, letter in enumerate(suffix, 5 - len(suffix)):
            found &= self.letters[rows, place] == ord(letter) - ord("a")
        return found

    def contains(self, rows: Ints) -> Floats:
        """`[word, letter]`: 1 where the word has the letter."""
        found = np.zeros((len(rows), 26))
        found[np.arange(len(rows))[:, None], self.letters[rows]] = 1
        return found


@lru_cache(maxsize=3)
def words_of(lexicon: Lexicon) -> Words:
    return Words(lexicon)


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
        self.undated: Ints = listed[self.first_use[listed] == NEVER]  # Used, on a day unknown,
        self.undated_before = max((puzzle_number(day) for _, day in history.undated), default=0)  # but before this.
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


RECENT_DAYS = 6


class Belief(NamedTuple):
    """What a term's coefficients are taken to be before any answer is seen."""

    spread: float
    mean: float | None = 0.0  # None: whatever was fitted for the original answers.


class Term(NamedTuple):
    name: str
    group: str  # Its switch in `[daily.features]`.
    beliefs: Mapping[int, Belief]  # For each kind that it applies to.
    # One of the two: `[word, column]` for a fact about the word, or `[day, word]` for what changes daily.
    fixed: Callable[[Words, Ints], Floats] | None = None
    changing: Callable[[Words, Ints, Past, Ints], Floats] | None = None


def _frequency(words: Words, rows: Ints) -> Floats:
    """A line with two bends, at rare words and at everyday ones."""
    zipf = words.zipf[rows]
    return np.column_stack([zipf - 3.3, np.maximum(zipf - 4, 0), np.maximum(2.5 - zipf, 0)])


def _dictionary(words: Words, rows: Ints) -> Floats:
    return (words.levels[rows, None] - USUAL_LEVEL) / 20


def _endings(words: Words, rows: Ints) -> Floats:
    return np.column_stack([words.ends(ending, rows) for ending in ("y", "er", "ly", "ing")]).astype(np.float64)


def _plural_or_past(words: Words, rows: Ints) -> Floats:
    plural = words.ends("s", rows) & ~(words.ends("ss", rows) | words.ends("us", rows) | words.ends("is", rows))
    return np.column_stack([plural, words.ends("ed", rows) & ~words.ends("eed", rows)]).astype(np.float64)


def _repeated_letters(words: Words, rows: Ints) -> Floats:
    copies: Floats = 5 - words.contains(rows).sum(axis=1, keepdims=True)
    return copies


def _dropped(words: Words, rows: Ints) -> Floats:
    return np.column_stack([~words.in_wordlebot[rows]]).astype(np.float64)


def _offensive(words: Words, rows: Ints) -> Floats:
    return np.column_stack([words.offensive[rows]]).astype(np.float64)


def _trait(name: str) -> Callable[[Words, Ints], Floats]:
    return lambda words, rows: words.trait(name, rows)


def _same_first_letter(words: Words, rows: Ints, past: Past, days: Ints) -> Floats:
    before = past.answers_on(days - 1)
    same: Floats = (np.where(before < 0, -1, words.letters[before, 0])[:, None] == words.letters[rows, 0]) * 1.0
    return same


def _same_places(words: Words, rows: Ints, past: Past, days: Ints) -> Floats:
    """Greens against the last few answers, each day counting half as much as the next."""
    recent = np.zeros((len(days), 5, 26))
    for ago in range(1, RECENT_DAYS + 1):
        before = past.answers_on(days - ago)
        known = np.flatnonzero(before >= 0)
        recent[known[:, None], np.arange(5), words.letters[before[known]]] += 0.5 ** (ago - 1)
    return sum((recent[:, place].take(words.letters[rows, place], axis=1) for place in range(5)), np.zeros(1))


def rest(ages: Ints | Floats) -> Floats:
    return np.log(np.maximum(ages, 1) / 1000)


def earliness(first_days: Ints | Floats) -> Floats:
    """Near 1 for the puzzles of 2021, which few people played, and near 0 a year later."""
    return np.exp(-first_days / 200)


def _rest(words: Words, rows: Ints, past: Past, days: Ints) -> Floats:
    return rest(np.array([day - past.last_use(day)[rows] for day in days.tolist()]))


def _earliness(words: Words, rows: Ints, past: Past, days: Ints) -> Floats:
    return np.tile(earliness(past.first_use[rows]), (len(days), 1))


def _shared(spread: float, kinds: tuple[int, ...] = (WORDLEBOT, REPEAT)) -> dict[int, Belief]:
    """A taste that is learnt from the originals, which are most of the answers, and lent to other kinds."""
    return {ORIGINAL: Belief(spread)} | dict.fromkeys(kinds, Belief(spread / 2, None))


EVERY_OTHER_KIND = (WORDLEBOT, OTHER, REPEAT)
REST = Term("time since its last use", "rest", {REPEAT: Belief(1, 1)}, changing=_rest)
EARLINESS = Term("how early its first use was", "first_use", {REPEAT: Belief(2)}, changing=_earliness)
TERMS = (
    Term(
        "word frequency",
        "frequency",
        {ORIGINAL: Belief(0.7), WORDLEBOT: Belief(0.5), OTHER: Belief(0.3), REPEAT: Belief(0.6, None)},
        _frequency,
    ),
    Term(
        "how large a dictionary it needs",
        "dictionary",
        {ORIGINAL: Belief(0.5), WORDLEBOT: Belief(0.5), OTHER: Belief(0.5), REPEAT: Belief(0.25, None)},
        _dictionary,
    ),
    Term(
        "whether it is a plural or past tense",
        "forms",
        {ORIGINAL: Belief(0.5), WORDLEBOT: Belief(1, None), OTHER: Belief(1, -1), REPEAT: Belief(0.3, None)},
        _plural_or_past,
    ),
    Term("ending", "forms", _shared(0.3), _endings),
    Term("repeated letters", "repeated_letters", _shared(0.3), _repeated_letters),
    Term("its letters", "letters", _shared(0.05), Words.contains),
    Term("whether it is a dictionary headword", "grammar", _shared(0.5), _trait("grammar")),
    Term("part of speech", "grammar", _shared(0.2), _trait("parts")),
    Term("how common its inflections are", "grammar", _shared(0.2), _trait("family")),
    Term("likeness to a name", "names", _shared(0.2, EVERY_OTHER_KIND), _trait("name")),
    Term("how delicate its subject is", "topics", _shared(0.3, EVERY_OTHER_KIND), _trait("topics")),
    Term("whether it is offensive", "topics", {OTHER: Belief(1, -5)}, _offensive),
    Term("meaning", "meaning", _shared(0.08, (REPEAT,)), _trait("meaning")),
    Term("whether WordleBot lists it", "lists", {ORIGINAL: Belief(2)}, _dropped),
    Term("likeness to the original answers", "lists", {WORDLEBOT: Belief(0.3, 0.5)}, _trait("typical")),
    Term("likeness to listed answers", "lists", {OTHER: Belief(0.2, 1)}, _trait("listed")),
    Term("first letter as the day before", "recent", _shared(0.7, EVERY_OTHER_KIND), changing=_same_first_letter),
    Term("letters placed as in recent answers", "recent", _shared(0.2, EVERY_OTHER_KIND), changing=_same_places),
    REST,
    EARLINESS,
)


def terms_of(kind: int, features: DailyFeatures) -> list[Term]:
    """Those that are switched on for a kind; the fixed come before the changing."""
    return [term for term in TERMS if kind in term.beliefs and getattr(features, term.group)]
