"""The user's own lists as a model: read from files, or kept under a name."""

import re
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from fivefold.engine.arrays import block_count
from fivefold.errors import InputError
from fivefold.formats.documents import Format
from fivefold.formats.text import File
from fivefold.formats.word_files import read_words
from fivefold.models.lexicon import Lexicon, one_spelling, word_list
from fivefold.models.model import KEPT, Model, quantise
from fivefold.models.priors import multipliers, offensive_words
from fivefold.models.user_words import UserWords, load_user_words
from fivefold.notes import Note, quoted
from fivefold.rules.words import PLAIN, Alphabet, is_answer, is_word
from fivefold.runtime import current
from fivefold.settings import Settings

# The scorer keeps a bit for each letter, place and word, which only a script of thousands of signs makes large.
MAX_INDEX_BYTES = 400 * 2**20


@dataclass(frozen=True)
class OwnList:
    name: str
    answers: dict[str, float]  # With their weights. They are always guessable.
    guesses: list[str] | None  # None: the NYT's, if the answers are five letters of a to z.
    alphabet: Alphabet


def read_own_list(
    guesses: File | None, answers: File | None, letters: int | None = None, alphabet: Alphabet = PLAIN
) -> OwnList:
    """Alone, `guesses` are also the answers."""
    source = answers or guesses
    if source is None:
        raise InputError("Give a file of answers, a file of guesses, or both.")
    accepted = list(read_words(guesses, letters, alphabet)) if guesses and guesses != source else []
    alphabet = alphabet.fitted("".join(accepted))
    given = read_words(source, letters, alphabet)
    length = len(next(iter(given)))
    if accepted and len(accepted[0]) != length:
        raise InputError(f"The words of {source} have {length} letters, but those of {guesses} {len(accepted[0])}.")
    return OwnList(Path(source.name).name, given, accepted if guesses else None, alphabet.fitted("".join(given)))


def own_model(
    guesses: File | None,
    answers: File | None,
    settings: Settings,
    letters: int | None = None,
    alphabet: Alphabet = PLAIN,
) -> Model:
    return model_of(read_own_list(guesses, answers, letters, alphabet), load_user_words(), settings)


def model_of(own: OwnList, user: UserWords, settings: Settings) -> Model:
    """With those of the user's words that are of the list's length and kind."""
    first = next(iter(own.answers))
    accepted = own.guesses or []
    if own.guesses is None and all(map(is_answer, own.answers)):
        accepted = list(word_list("nyt-guesses"))
    like_the_list = Lexicon([first]).could_hold
    additions = list(filter(like_the_list, map(own.alphabet.spell, sorted(user.added))))
    spelt = one_spelling([*own.answers, *accepted, *additions])
    weights = {spelt[word]: weight for word, weight in reversed(own.answers.items())}
    added = {spelt[word] for word in additions if not weights.get(spelt[word])}
    lexicon = Lexicon(spelt.values(), own.alphabet)
    _check_alphabet(lexicon)
    prior = np.array([weights.get(word, 0.0) for word in lexicon.words])
    if not (prior.any() and np.isfinite(prior).all()):
        raise InputError(f"The weights in {own.name} must be finite, and at least one must be above 0.")
    prior[lexicon.flags(added)] = np.sort(prior[prior > 0])[np.count_nonzero(prior) // 2]
    prior *= multipliers(lexicon, user, settings)
    if not prior.any():
        raise InputError(f"Your bans and multipliers leave {own.name} with no answer.")
    banned = frozenset(word for word in user.banned if word in lexicon)
    notes = (Note("own_words", model=own.name, words=len(added | banned)),) if added or banned else ()
    recovery, offensive = settings.recovery.mode, offensive_words()
    return Model(own.name, lexicon, quantise(prior), notes=notes, recovery=recovery, banned=banned, offensive=offensive)


def _check_alphabet(lexicon: Lexicon) -> None:
    most = MAX_INDEX_BYTES // (8 * lexicon.length * block_count(len(lexicon)))
    if (letters := len(lexicon.spelling.alphabet)) > most:
        raise InputError(f"These {len(lexicon):,} words use {letters:,} different letters; their limit is {most:,}.")


FORMAT = Format("list", 1)
FOLDER = "lists"
MAX_NAME_LETTERS = 32


def keep_list(own: OwnList, name: str | None, *, replace: bool = False) -> str:
    """Store a list that makes a model, and return that model's name. By default it is named after its file."""
    model_of(own, UserWords(), Settings())
    name = KEPT + _plain_name(name or Path(own.name).stem)
    content, stored = FORMAT.text(asdict(own) | {"name": name}).encode(), _stored_name(name)
    with current().locked(stored):
        if not replace and current().read(stored) not in (None, content):
            raise InputError(Note("list_exists", name=name))
        current().write(stored, content)
    return name


def kept_names() -> list[str]:
    stems = (PurePosixPath(stored).stem for stored in current().names(FOLDER))
    return sorted(KEPT + stem for stem in stems)


def forget_list(name: str) -> None:
    _content(name)
    current().delete(_stored_name(name))


def kept_model(name: str, user: UserWords, settings: Settings) -> Model:
    return _kept_model(_content(name), current().place(_stored_name(name)), user, settings)


@lru_cache(maxsize=2)  # The page asks for it with every key.
def _kept_model(content: bytes, place: str, user: UserWords, settings: Settings) -> Model:
    def build(fields: dict[str, Any]) -> OwnList:
        own = OwnList(str(fields["name"]), fields["answers"], fields["guesses"], Alphabet(**fields["alphabet"]))
        if not all(map(is_word, [*own.answers, *(own.guesses or ())])) or min(own.answers.values()) < 0:
            raise ValueError("a word or a weight is not valid")
        return own

    return model_of(FORMAT.parse(content, place, build), user, settings)


def _content(name: str) -> bytes:
    if (content := current().read(_stored_name(name))) is None:
        kept = ", ".join(kept_names()) or "none"
        raise InputError(Note("no_such_list", name=quoted(name), kept=kept))
    return content


def _plain_name(name: str) -> str:
    """Letters and digits of any script, with hyphens between."""
    parts = re.findall(r"[^\W_]+", PLAIN.spell(name).removeprefix(KEPT))
    if not parts:
        raise InputError(f"{quoted(name)} cannot name a list. Use letters or digits.")
    return "-".join(parts)[:MAX_NAME_LETTERS].rstrip("-")


def _stored_name(name: str) -> str:
    return f"{FOLDER}/{_plain_name(name)}.json"
