"""A model: which words can be the answer, and how likely each is."""

import datetime as dt
import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from fivefold.engine.arrays import Flags, Floats, Ints
from fivefold.errors import InputError
from fivefold.formats.documents import digest
from fivefold.formats.typed import typed
from fivefold.models.lexicon import Lexicon, familiar_words, one_spelling, zipf
from fivefold.rules.words import PLAIN, masked, shout

# With weights that sum to about this, every total that the search forms fits in 63 bits.
WEIGHT_SCALE = 10**8
KEPT = "own:"  # How a model's name begins if it is a list that the user has kept.


def quantise(weights: Floats | Ints) -> Ints:
    """Integer weights in the same proportions. Small whole numbers are kept, and only 0 becomes 0."""
    values = np.asarray(weights, np.float64)
    if not (np.isfinite(values).all() and (values >= 0).all() and values.any()):
        raise InputError("Weights must be finite numbers, none negative and at least one above 0.")
    positive = values > 0
    if (values[positive] == values.max()).all():
        return positive.astype(np.int64)
    if values.max() > WEIGHT_SCALE or values.sum() > WEIGHT_SCALE or (values % 1).any():
        values = values / values.max()
        values = np.rint(values * (WEIGHT_SCALE / values.sum()))
    whole: Ints = np.maximum(values, positive).astype(np.int64)
    return whole


@lru_cache(maxsize=4)
def _familiarity(lexicon: Lexicon) -> Ints:
    """Each word's rank by frequency, and then by alphabet."""
    return np.argsort(np.argsort(-zipf(lexicon), kind="stable")).astype(np.int64)


@dataclass(frozen=True)
class ModelFacts:
    name: str
    date: dt.date | None
    history_to: dt.date | None
    identity: str
    answers: int
    guesses: int
    length: int
    alphabet: str


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Accepted words with an integer weight each; those above 0 are the answers.

    Get one from `load_model` or `Model.from_words`.
    """

    name: str
    lexicon: Lexicon
    prior: Ints  # A weight for each word of the lexicon.
    date: dt.date | None = None  # The day that a dated model is for.
    history_to: dt.date | None = None  # The last day of history that informed it.
    notes: tuple[str, ...] = ()
    recovery: str = "frequency"  # How `fallback` weighs the accepted words.
    banned: frozenset[str] = field(default_factory=frozenset)  # Accepted in rows, never suggested.
    offensive: frozenset[str] = field(default_factory=frozenset)  # Masked in displays; they lose ties.
    # Makes a dated model again as it was on an earlier day, which is how the opener keeps its schedule.
    on_day: Callable[[dt.date], "Model"] | None = None
    everyday: frozenset[str] = field(default_factory=frozenset)  # Worth a guess to keep winnable, however unlikely.
    vocabulary: frozenset[str] | None = None  # If the solver may play only these, beside words that could win.
    last_used: Mapping[str, dt.date] = field(default_factory=dict)  # Each past answer's latest day before `date`.
    also_accepts: Callable[[str], bool] | None = None  # Guesses that the game takes beyond the lexicon.

    @classmethod
    def from_words(
        cls,
        answers: Iterable[str] | Mapping[str, float],
        guesses: Iterable[str] = (),
        *,
        name: str = "custom",
    ) -> "Model":
        """`answers` are equally likely, or a mapping to weights. They are always guessable."""
        if isinstance(answers, Mapping):
            given = typed(dict[str, float], answers, "answers")
        else:
            given = dict.fromkeys(typed(tuple[str, ...], answers, "answers"), 1.0)
        guesses = typed(tuple[str, ...], guesses.keys() if isinstance(guesses, Mapping) else guesses, "guesses")
        alphabet = PLAIN.fitted("".join([*given, *guesses]))
        spelt = one_spelling(map(alphabet.parse, [*given, *guesses]))
        weights = {spelt[alphabet.parse(word)]: weight for word, weight in given.items()}
        lexicon = Lexicon(spelt.values(), alphabet)
        return cls(
            typed(str, name, "name"),
            lexicon,
            quantise(np.array([weights.get(word, 0) for word in lexicon.words], float)),
        )

    @property
    def guesses(self) -> tuple[str, ...]:
        return self.lexicon.words

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """Likeliest first."""
        return tuple(self.lexicon.words[word] for word in self.ranked(self.prior).tolist())

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The weight of each of `answers`."""
        return tuple(self.prior[self.ranked(self.prior)].tolist())

    def probability(self, word: str) -> float:
        return float(self.prior[self.lexicon.index[self.lexicon.parse(typed(str, word, "word"))]] / self.prior.sum())

    @cached_property
    def identity(self) -> str:
        """The SHA-256 of everything in the model that can change a move."""
        weights = hashlib.sha256(self.prior.astype("<i8").tobytes()).hexdigest()
        flagged = sorted(word for word in self.offensive if word in self.lexicon)
        narrowed = [] if self.vocabulary is None else [sorted(self.vocabulary)]
        return digest(self.lexicon.identity, weights, self.recovery, sorted(self.banned), flagged, *narrowed)

    @cached_property
    def preference(self) -> Ints:
        """Lower for the word to take when all else is equal: inoffensive, then an answer, then common."""
        group = (self.prior == 0) + 2 * self.flags(self.offensive)
        preference: Ints = _familiarity(self.lexicon) + len(self.lexicon) * group
        return preference

    @cached_property
    def fallback(self) -> Ints:
        """The weights to use when no answer fits the rows."""
        weights = 10 ** zipf(self.lexicon) if self.recovery == "frequency" else np.ones(len(self.lexicon))
        return quantise(weights) * ~self.flags(self.banned)

    @cached_property
    def familiar(self) -> Flags:
        """The words that people know, and the answers if they are a short list. In another language, every word."""
        listed = (self.prior > 0) & (2 * np.count_nonzero(self.prior) <= len(self.lexicon))
        familiar = self.flags(familiar_words(self.lexicon))
        english = 10 * np.count_nonzero(familiar) >= len(self.lexicon)
        return ((familiar | listed) & ~self.flags(self.offensive)) if english else np.ones(len(self.lexicon), np.bool_)

    @cached_property
    def everyday_flags(self) -> Flags:
        return self.flags(self.everyday) & ~self.flags(self.offensive)

    @cached_property
    def playable(self) -> Flags:
        """What the solver may play as a probe. A word that could win may always be played."""
        return ~self.flags(self.banned) & (True if self.vocabulary is None else self.flags(self.vocabulary))

    def restricted(self, vocabulary: frozenset[str]) -> "Model":
        again = self.on_day and partial(_restricted_on, self.on_day, vocabulary)
        return replace(self, vocabulary=vocabulary, on_day=again)

    def flags(self, words: Iterable[str]) -> Flags:
        return self.lexicon.flags(words)

    def ranked(self, weights: Ints) -> Ints:
        """The words whose weight is above 0, heaviest first."""
        words = np.flatnonzero(weights)
        return words[np.lexsort((self.preference[words], -weights[words]))]

    def without(self, word: str) -> "Model":
        """This model with one more word banned."""
        prior = self.prior * ~self.flags([word])
        if not prior.any():
            raise InputError(f"{shout(word)} is the only answer of {self.name}.")
        return replace(self, prior=prior, banned=self.banned | {word}, on_day=None)

    def accepting(self, typed: Iterable[str]) -> "Model":
        """This model with those of the player's guesses that the game takes and the lexicon lacks, never to suggest."""
        accepts, old = self.also_accepts, self.lexicon
        words = {word for word in map(old.alphabet.spell, typed) if word not in old} if accepts else set()
        if not (accepts and (words := {word for word in words if len(word) == old.length and accepts(word)})):
            return self
        lexicon = Lexicon([*old.words, *words], old.alphabet, old.source)
        prior = np.zeros(len(lexicon), np.int64)
        prior[lexicon.indices(old.words)] = self.prior
        return replace(self, lexicon=lexicon, prior=prior, banned=self.banned | words)

    def refuses(self, word: str) -> bool:
        """Whether a word is banned because the game is thought not to take it."""
        return word in self.banned and not (self.also_accepts and self.also_accepts(word))

    def display(self, word: str) -> str:
        """A word as a front shows it when the user did not type it."""
        return self.lexicon.alphabet.shout(masked(word) if word in self.offensive else word)

    def as_json(self) -> ModelFacts:
        return ModelFacts(
            name=self.name,
            date=self.date,
            history_to=self.history_to,
            identity=self.identity,
            answers=int(np.count_nonzero(self.prior)),
            guesses=len(self.lexicon),
            length=self.lexicon.length,
            alphabet="".join(sorted(self.lexicon.spelling.alphabet, key=lambda letter: (not letter.isalnum(), letter))),
        )

    def __str__(self) -> str:
        sizes = f"{np.count_nonzero(self.prior):,} answers, {len(self.lexicon):,} guesses"
        if self.date is None:
            return f"{self.name} ({sizes})"
        history = f"history to {self.history_to}" if self.history_to else "no history"
        return f"{self.name} for {self.date}, {history} ({sizes})"

    def __repr__(self) -> str:
        return f"<Model {self}>"


def _restricted_on(on_day: Callable[[dt.date], Model], vocabulary: frozenset[str], day: dt.date) -> Model:
    return on_day(day).restricted(vocabulary)
