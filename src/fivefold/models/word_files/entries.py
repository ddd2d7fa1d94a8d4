"""What a word file holds, before its words are chosen by length."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from fivefold.rules.words import is_word, normalise

QUOTES = "\"'`“”„‘’«»"
WORD_HEADING = re.compile(
    r"(the |my )?((wordle|valid|allowed|possible|target) ?)?"
    r"(word|answer|guess|solution|target|term|lemma|token|entry|name|wordle|list|dictionary"
    r"|palabra|mot|wort|wörter|parola|palavra|woord|ord|slovo|słowo|слово)(e?s)?( ?list)?"
)
WEIGHT_HEADING = re.compile(r"\b(weight|freq|frec|fréq|count|prob|prior|occur|likel|peso|poids|gewicht|anzahl|häufig)")


class Entry(NamedTuple):
    place: int  # Its line, or its item in a JSON array.
    word: str
    weight: str = ""  # As written.


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)  # The junk at each place.
    unit: str = "line"

    def add(self, place: int, text: str, weight: str = "") -> None:
        if word := as_word(text):
            self.entries.append(Entry(place, word, weight))
        else:
            self.skipped.setdefault(place, text)


def as_word(text: str) -> str | None:
    word = normalise(text if text.isalpha() else unicodedata.normalize("NFKC", text).strip().strip(QUOTES))
    return word if is_word(word) else None


def heading(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
