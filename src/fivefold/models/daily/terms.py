"""The features that score a word within its kind. To add one, write a function and a line of `TERMS`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.daily.past import Past
from fivefold.models.daily.words import ORIGINAL, OTHER, REPEAT, WORDLEBOT, Words
from fivefold.storage.settings.priors import DailyFeatures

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
