"""What counts as a letter and as a word."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import TypeGuard

from fivefold.errors import WordError
from fivefold.notes import Note, quoted

MIN_LETTERS = 3
MAX_LETTERS = 11
MAX_WORDS = 250_000  # In one list.

SIGN = "[-0-9+*/=]"  # The letters of Primel and Nerdle.
SIGN_WORD = re.compile(rf"(?=[-+*/=]*[0-9]){SIGN}{{{MIN_LETTERS},}}")
TYPED_SIGNS = str.maketrans("×÷−–", "*/--")
# Greek and Hebrew write some letters differently at the end of a word.
FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
TURKISH_LETTERS = "ıİğĞ"
TURKISH_SHARE = 0.005  # Of a text's characters. Turkish has ten times this, and a stray İzmir is far below it.


@dataclass(frozen=True)
class Alphabet:
    """Which characters are one letter in a game. Every word, from a file or as typed, is spelt by this."""

    dotless: bool = False  # Turkish case: I is the capital of ı, and İ of i.
    folds: bool = False  # Whether accents are ignored,
    kept: str = ""  # except on these letters.

    @classmethod
    def chosen(cls, fold_accents: bool, keep_letters: str) -> "Alphabet":
        """To keep some accented letters is to fold the rest."""
        return cls(folds=fold_accents or bool(keep_letters), kept=cls().spell(keep_letters))

    def fitted(self, text: str) -> "Alphabet":
        """With the case rules of the language that `text` is in."""
        return replace(self, dotless=self.dotless or sum(map(text.count, TURKISH_LETTERS)) > TURKISH_SHARE * len(text))

    def spell(self, text: str) -> str:
        """Lower case, with each accented letter as one character."""
        word = text.strip()
        if word.isascii() and not self.dotless:
            return word.lower()
        word = unicodedata.normalize("NFC", word).translate(TYPED_SIGNS)
        word = unicodedata.normalize("NFC", word.replace("I", "ı" if self.dotless else "i").replace("İ", "i").lower())
        return "".join(char if char in self.kept else _unaccented(char) for char in word) if self.folds else word

    def parse(self, text: str, length: int | None = None) -> str:
        word = self.spell(text)
        if not is_word(word):
            raise WordError(Note("not_a_word", text=quoted(text)))
        if length is not None and len(word) != length:
            raise WordError(f"{quoted(text)} has {len(word)} letters; words here have {length}.")
        return word

    def shout(self, word: str) -> str:
        """Upper case for display, letter for letter: ß does not become SS."""
        letters = word.replace("i", "İ") if self.dotless else word
        return "".join(char.upper() if len(char.upper()) == 1 else char for char in letters)


PLAIN = Alphabet()
normalise, parse_word, shout = PLAIN.spell, PLAIN.parse, PLAIN.shout


def _unaccented(letter: str) -> str:
    bare = (char for char in unicodedata.normalize("NFD", letter) if not unicodedata.combining(char))
    return unicodedata.normalize("NFC", "".join(bare))


def plain_forms(word: str) -> str:
    """The letters that a word is scored by. It keeps its final forms everywhere else."""
    return word if word.isascii() else word.translate(FINAL_FORMS)


def is_lettered(word: str) -> bool:
    """Vowel signs count, since some scripts never compose them."""
    return word.isalpha() or (word[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in word))


def is_word(word: str) -> bool:
    return is_lettered(word) or SIGN_WORD.fullmatch(word) is not None


def masked(word: str) -> str:
    return word[0] + "*" * (len(word) - 1)


def is_answer(word: object) -> TypeGuard[str]:
    """Whether this has the shape of an answer: five letters of a to z."""
    return isinstance(word, str) and len(word) == 5 and word.isascii() and word.isalpha() and word.islower()
