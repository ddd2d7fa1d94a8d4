"""Looking words up by what is known of their letters."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from fivefold.engine.arrays import Flags
from fivefold.errors import InputError
from fivefold.models.lexicon import Lexicon
from fivefold.notes import Note, counted, quoted
from fivefold.rules.words import plain_forms

BLANK = "."
# A phone turns three dots into one character.
BLANKS = str.maketrans({"…": 3 * BLANK} | dict.fromkeys("_? ", BLANK))
LETTER_BLANKS = str.maketrans("-*", 2 * BLANK)  # In an equation these are signs.


@dataclass(frozen=True)
class Pattern:
    """What is known of a word."""

    placed: str  # A letter or a blank for each place.
    has: Counter[str]  # The fewest copies of each, placed ones included.
    lacks: frozenset[str]
    not_at: tuple[frozenset[str], ...]  # For each place.

    def matches(self, lexicon: Lexicon) -> Flags:
        letters, alphabet = lexicon.spelling.letters, lexicon.spelling.alphabet

        def places_of(letter: str) -> Flags:
            found: Flags = letters == alphabet.get(letter, -1)
            return found

        fits = np.ones(len(lexicon), np.bool_)
        for place, letter in enumerate(self.placed):
            if letter != BLANK:
                fits &= places_of(letter)[:, place]
            for barred in self.not_at[place]:
                fits &= ~places_of(barred)[:, place]
        for letter, copies in self.has.items():
            fits &= places_of(letter).sum(axis=1) >= copies
        for letter in self.lacks:
            fits &= ~places_of(letter).any(axis=1)
        return fits


def read_pattern(lexicon: Lexicon, placed: str, has: str = "", lacks: str = "", not_at: Sequence[str] = ()) -> Pattern:
    """As a person typed it. An empty `placed` is all blanks. One that no word could fit is refused, with the cause."""
    places = _places(lexicon, placed or BLANK * lexicon.length)
    barred = [_places(lexicon, text) for text in not_at]
    pattern = Pattern(
        places,
        Counter(_letters(lexicon, has)) | Counter(places.replace(BLANK, "")),
        frozenset(_letters(lexicon, lacks)),
        tuple(frozenset(text[place] for text in barred) - {BLANK} for place in range(lexicon.length)),
    )
    if cause := _contradiction(pattern, lexicon):
        raise InputError(Note("contradictory_pattern", cause=cause))
    return pattern


def _places(lexicon: Lexicon, text: str) -> str:
    spaced = text.split()  # As in `_ _ A _ E`.
    places = "".join(spaced) if len(spaced) == lexicon.length else text
    places = places.translate(BLANKS).translate(LETTER_BLANKS if _is_lettered(lexicon) else {})
    places = plain_forms(lexicon.alphabet.spell(places))
    _check_letters(lexicon, places.replace(BLANK, ""), text)
    if len(places) != lexicon.length:
        values = {"pattern": quoted(text), "places": counted(len(places), "place"), "length": lexicon.length}
        raise InputError(Note("pattern_length", **values))
    return places


def _letters(lexicon: Lexicon, text: str) -> str:
    letters = plain_forms(lexicon.alphabet.spell("".join(text.replace(",", " ").split())))
    _check_letters(lexicon, letters, text)
    return letters


def _is_lettered(lexicon: Lexicon) -> bool:
    return lexicon.words[0][0].isalpha()


def _check_letters(lexicon: Lexicon, letters: str, text: str) -> None:
    """A letter that no word of the list has is still a letter."""
    for letter in letters:
        is_letter = unicodedata.category(letter)[0] in "LM" if _is_lettered(lexicon) else letter in "0123456789+-*/="
        if not is_letter:
            raise InputError(
                f"{letter!r} in {quoted(text)} is not a letter of these words. A blank is a dot, as in ..a.e"
            )


def _contradiction(pattern: Pattern, lexicon: Lexicon) -> str | None:
    shout = lexicon.alphabet.shout
    if both := sorted(pattern.lacks.intersection(pattern.has)):
        return f"the word both has and lacks {' and '.join(map(shout, both))}"
    for place, letter in enumerate(pattern.placed):
        if letter in pattern.not_at[place]:
            return f"{shout(letter)} is both at place {place + 1} and not there"
    if pattern.has.total() > lexicon.length:
        return f"it needs {pattern.has.total()} letters, and a word has {lexicon.length}"
    loose = sorted((pattern.has - Counter(pattern.placed)).elements())
    if crowded := _crowded(loose, pattern):
        return f"there is no room left for {' and '.join(map(shout, crowded))}"
    return None


def _crowded(loose: Sequence[str], pattern: Pattern) -> list[str]:
    """The fewest of the letters still to place that have too few places open to them between them."""
    blanks = [barred for letter, barred in zip(pattern.placed, pattern.not_at, strict=True) if letter == BLANK]
    for count in range(1, len(loose) + 1):
        for letters in combinations(loose, count):
            if sum(not barred.issuperset(letters) for barred in blanks) < count:
                return list(letters)
    return []
