"""The words that a game accepts, and the lists and frequencies that ship in the package."""

import hashlib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache, partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.engine.spelling import Spelling
from fivefold.errors import InputError, WordError
from fivefold.notes import Note, quoted
from fivefold.rules.arithmetic import equations, is_true_equation, primes
from fivefold.rules.words import MAX_LETTERS, MAX_WORDS, MIN_LETTERS, PLAIN, Alphabet, plain_forms


class Lexicon:
    """Distinct, normalised words of one length, sorted. Arrays about words are indexed as these are."""

    def __init__(self, words: Iterable[str], alphabet: Alphabet = PLAIN, source: str = "") -> None:
        self.words = tuple(sorted(dict.fromkeys(words)))
        self.alphabet = alphabet
        self.source = source  # The bundled list that it is made from, if any.
        lengths = sorted(set(map(len, self.words)))
        if not 1 <= len(self.words) <= MAX_WORDS:
            raise InputError(f"A word list needs from 1 to {MAX_WORDS:,} words, not {len(self.words):,}.")
        if len(lengths) > 1 or not MIN_LETTERS <= lengths[0] <= MAX_LETTERS:
            raise InputError(
                f"Words must all have one length, from {MIN_LETTERS} to {MAX_LETTERS} letters; "
                f"these have {', '.join(map(str, lengths))}."
            )
        self.length = lengths[0]

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling.of(self.words)

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(("\n".join(self.words) + "\n").encode()).hexdigest()

    def could_hold(self, word: str) -> bool:
        """Whether a word is of this list's length and kind: letters, or digits and signs."""
        return len(word) == self.length and word[0].isalpha() == self.words[0][0].isalpha()

    def indices(self, words: Iterable[str]) -> Ints:
        return np.array([self.index[word] for word in words], np.int64)

    def flags(self, words: Iterable[str]) -> Flags:
        """True at each of `words` that is here."""
        marked = np.zeros(len(self), np.bool_)
        marked[[index for index in map(self.index.get, words) if index is not None]] = True
        return marked

    def parse(self, text: str) -> str:
        """The accepted word that the user typed."""
        word, shout = self.alphabet.parse(text, self.length), self.alphabet.shout
        if word in self:
            return word
        if written := next((other for other in self.words if plain_forms(other) == plain_forms(word)), None):
            return written
        close = [other for other in self.words if sum(map(str.__ne__, word, other)) == 1][:3]
        if "=" in word and not is_true_equation(word):
            raise WordError(Note("false_equation", word=word))
        raise WordError(Note("unknown_word", word=shout(word), words=len(self), close=list(map(shout, close))))


def one_spelling(words: Iterable[str]) -> dict[str, str]:
    """For each word, the first of those that have its letters. Two that differ only in a final form are one."""
    first: dict[str, str] = {}
    return {word: first.setdefault(plain_forms(word), word) for word in words}


DATA = Path(__file__).parent / "data"
BUNDLED = ("nyt-guesses", "wordlebot-answers", "original-answers", "original-guesses", "nyt2022-answers", "familiar")
GENERATED = {"primel": partial(primes, 5), "nerdle": partial(equations, 8), "mini-nerdle": partial(equations, 6)}
ENGLISH = {"english-4": 4, "english-6": 6, "english-7": 7}  # With their lengths.
LIST_NAMES = (*BUNDLED, *ENGLISH, *GENERATED)
FAMILIAR, INFLECTED, RARE = "fir"  # The kinds of word in an English list.
# wordfreq lists nothing below 1 on the Zipf scale; a word that it lacks is taken to be half as common.
UNLISTED_ZIPF = 0.7


@cache
def word_list(name: str) -> tuple[str, ...]:
    if name not in LIST_NAMES:
        raise InputError(f"There is no list {quoted(name)}. The lists are {', '.join(LIST_NAMES)}.")
    if name in GENERATED:
        return tuple(GENERATED[name]())
    if name in ENGLISH:
        return tuple(english_table(name).kinds)
    return tuple((DATA / f"{name}.txt").read_text(encoding="utf-8").split())


@cache
def bundled_lexicon(name: str) -> Lexicon:
    return Lexicon(word_list(name), source=name)


def _fields(name: str) -> list[str]:
    _notice, _, table = (DATA / f"{name}.txt").read_text(encoding="utf-8").partition("\n\n")
    return table.split()


class EnglishTable(NamedTuple):
    zipf: dict[str, float]
    kinds: dict[str, str]


@cache
def english_table(name: str) -> EnglishTable:
    fields = _fields(name)
    words, frequencies, kinds = fields[::3], map(float, fields[1::3]), fields[2::3]
    return EnglishTable(dict(zip(words, frequencies, strict=True)), dict(zip(words, kinds, strict=True)))


@cache
def _zipf_table() -> dict[str, float]:
    fields = _fields("zipf-frequencies")
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


def zipf(lexicon: Lexicon) -> Floats:
    """Each word's frequency in English: the base-10 logarithm of its uses in a billion words."""
    return _zipf(lexicon).copy()


@lru_cache(maxsize=4)
def _zipf(lexicon: Lexicon) -> Floats:
    table = english_table(lexicon.source).zipf if lexicon.source in ENGLISH else _zipf_table()
    return np.fromiter(map(table.get, lexicon.words, repeat(UNLISTED_ZIPF)), np.float64, len(lexicon))


def familiar_words(lexicon: Lexicon) -> Iterable[str]:
    """The English words of its length that people know."""
    if lexicon.source in ENGLISH:
        return (word for word, kind in english_table(lexicon.source).kinds.items() if kind != RARE)
    return word_list("familiar")


@cache
def quordle_bank() -> tuple[str, ...]:
    """The original answers with KAPUT in CAPUT's place. The daily generator depends on this order."""
    return tuple("kaput" if word == "caput" else word for word in word_list("original-answers"))
