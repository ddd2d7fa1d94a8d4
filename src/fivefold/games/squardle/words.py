"""A model's words, as Squardle's inference and search need them."""

from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import Ints, pack
from fivefold.engine.squardle.boards import LETTERS, skeletons_of
from fivefold.errors import InputError
from fivefold.formats.documents import Format, digest
from fivefold.games.advice import Suggestion
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.squardle import SIZE, WORDS

if TYPE_CHECKING:
    from fivefold.engine.squardle.finish import Guesses

# Boards grow as the sixth power of the answers: 2,315 make 336 million, and this many some 9 billion.
MOST_ANSWERS = 4000
# The game's weights for drawing a crossing letter, a to z, in hundredths.
LETTER_WEIGHTS = np.array([
    96, 107, 88, 81, 84, 116, 93, 118, 113, 113, 171, 70, 87,
    74, 108, 105, 113, 57, 151, 62, 119, 109, 124, 110, 97, 109,
])  # fmt: skip


class Words:
    """Answers are numbered in skeleton order, and guesses in order of preference."""

    def __init__(self, model: Model) -> None:
        self.model = model
        if model.lexicon.length != SIZE or not "".join(model.guesses).isascii():
            raise InputError("Squardle needs words of five letters, from a to z.")
        answers = np.flatnonzero(model.prior)
        if len(answers) > MOST_ANSWERS:
            raise InputError(Note("squardle_answers", most=MOST_ANSWERS, model=model.name, answers=len(answers)))
        self._spelled = np.frombuffer("".join(model.guesses).encode(), np.uint8).reshape(-1, SIZE) - ord("a")
        answers = answers[np.argsort(skeletons_of(self._spelled[answers].astype(np.int64)), kind="stable")]
        self.answers = tuple(model.guesses[word] for word in answers.tolist())
        self.letters = self._spelled[answers].astype(np.int64)
        self.skeletons = skeletons_of(self.letters)
        # `[letter, answer]`: how many copies it has.
        self.copies = (self.letters == np.arange(LETTERS)[:, None, None]).sum(axis=2, dtype=np.int8)
        # The game draws crossing letters and then a word that fits, so a word with rivals is rarer.
        share = 1 / np.bincount(self.skeletons)[self.skeletons]
        drawn = LETTER_WEIGHTS[self.letters[:, ::2]].prod(axis=1) / 100**3
        self.chances = np.array([share * drawn] * 3 + [share] * 3)

    def grids(self, boards: Ints) -> NDArray[np.uint8]:
        """`[board, square]`: the letters of boards that are given as six answers each."""
        grids = np.zeros((len(boards), SIZE * SIZE), np.uint8)
        letters = self.letters.astype(np.uint8)
        for word, squares in enumerate(WORDS):
            grids[:, squares] = letters[boards[:, word]]
        return grids

    @cached_property
    def answers_identity(self) -> str:
        return digest(self.answers)

    @cached_property
    def _playable(self) -> Ints:
        order = np.argsort(self.model.preference)
        playable: Ints = order[(self.model.playable | (self.model.prior > 0))[order]]
        return playable

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        return tuple(self.model.guesses[word] for word in self._playable.tolist())

    @cached_property
    def guess_index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.guesses)}

    @cached_property
    def arrays(self) -> "Guesses":
        from fivefold.engine.squardle.finish import Guesses, fitted_stencils

        letters = self._spelled[self._playable]
        digits = np.arange(LETTERS + 1, dtype=np.uint8)[:, None]
        placed = pack((np.ascontiguousarray(letters.T)[:, None, :] + 1 == digits) | (digits == 0))
        return Guesses(letters, placed, fitted_stencils(letters))


@lru_cache(maxsize=4)
def words_of(model: Model) -> Words:
    return Words(model)


# The first words for the real game's answers. `scripts/make_squardle_opening.py` writes the file.
OPENING = Format("squardle-opening", 1)
OPENING_FILE = Path(__file__).with_name("opening.json")


@cache
def _document() -> dict[str, Any]:
    return OPENING.parse(OPENING_FILE.read_bytes(), OPENING_FILE, dict)


def shipped_opening(words: Words) -> tuple[int, list[Suggestion]]:
    """How many games the openers were ranked on, and the openers, best first. Other answers have none."""
    document = _document()
    if document.get("answers_identity") != words.answers_identity:
        return 0, []
    return document["games"], [
        Suggestion(
            word=one["words"][0],
            cost=one["expected_guesses"],
            expected_guesses=one["expected_guesses"],
            entropy=one["entropy"],
        )
        for one in document["openers"]
        if one["words"][0] in words.guess_index
    ]
