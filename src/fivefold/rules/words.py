"""What counts as a word."""

import unicodedata
from typing import TypeGuard

from fivefold.errors import WordError
from fivefold.notes import quoted

MIN_LETTERS = 3
MAX_LETTERS = 11
MAX_WORDS = 250_000  # In one list.


def normalise(text: str) -> str:
    """Lower case, with each accented letter as one character."""
    return unicodedata.normalize("NFC", text.strip().replace("İ", "i").lower())


def is_word(word: str) -> bool:
    """Letters only. Vowel signs count, since some scripts never compose them."""
    return word.isalpha() or (word[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in word))


def parse_word(text: str, length: int | None = None) -> str:
    word = normalise(text)
    if not is_word(word):
        raise WordError(f"{quoted(text)} is not a word: only letters are allowed.")
    if length is not None and len(word) != length:
        raise WordError(f"{quoted(text)} has {len(word)} letters; words here have {length}.")
    return word


def fold_accents(word: str) -> str:
    bare = (char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))
    return unicodedata.normalize("NFC", "".join(bare))


def shout(word: str) -> str:
    """Upper case for display, letter for letter: ß does not become SS."""
    return "".join(char.upper() if len(char.upper()) == 1 else char for char in word)


def masked(word: str) -> str:
    return word[0] + "*" * (len(word) - 1)


def is_answer(word: object) -> TypeGuard[str]:
    """Whether this has the shape of an answer: five letters of a to z."""
    return isinstance(word, str) and len(word) == 5 and word.isascii() and word.isalpha() and word.islower()
