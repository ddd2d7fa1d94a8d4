"""The user's own lists: making a model of them, comparing and merging."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import numpy as np

from fivefold.engine.arrays import block_count
from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.formats.word_files import read_words
from fivefold.models.history import load_history
from fivefold.models.lexicon import LIST_NAMES, Lexicon, one_spelling, word_list
from fivefold.models.model import Model, quantise
from fivefold.models.priors import multipliers, offensive_words
from fivefold.models.user_words import load_user_words
from fivefold.notes import Note, quoted
from fivefold.rules.words import PLAIN, Alphabet, is_answer
from fivefold.settings import Settings

# The scorer keeps a bit for each letter, place and word, which only a script of thousands of signs makes large.
MAX_INDEX_BYTES = 400 * 2**20


def own_model(
    guesses: File | None,
    answers: File | None,
    settings: Settings,
    letters: int | None = None,
    alphabet: Alphabet = PLAIN,
) -> Model:
    """Answers are always guessable. Alone, `guesses` are also the answers, and English `answers` get the NYT's."""
    source = answers or guesses
    if source is None:
        raise InputError("Give a file of answers, a file of guesses, or both.")
    accepted = list(read_words(guesses, letters, alphabet)) if guesses and guesses != source else []
    alphabet = alphabet.fitted("".join(accepted))
    given = read_words(source, letters, alphabet)
    length = len(next(iter(given)))
    if accepted and len(accepted[0]) != length:
        raise InputError(f"The words of {source} have {length} letters, but those of {guesses} {len(accepted[0])}.")
    if not guesses and all(map(is_answer, given)):
        accepted = list(word_list("nyt-guesses"))

    user, alphabet = load_user_words(), alphabet.fitted("".join(given))
    signs = not next(iter(given))[0].isalpha()
    own = [word for word in map(alphabet.spell, user.added) if len(word) == length and word[0].isalpha() != signs]
    spelt = one_spelling([*given, *accepted, *own])
    weights = {spelt[word]: weight for word, weight in reversed(given.items())}
    added = {spelt[word] for word in own if not weights.get(spelt[word])}
    lexicon = Lexicon(spelt.values(), alphabet)
    _check_alphabet(lexicon)
    prior = np.array([weights.get(word, 0.0) for word in lexicon.words])
    if not (prior.any() and np.isfinite(prior).all()):
        raise InputError(f"The weights in {source} must be finite, and at least one must be above 0.")
    prior[lexicon.flags(added)] = np.sort(prior[prior > 0])[np.count_nonzero(prior) // 2]
    prior *= multipliers(lexicon, user, settings)
    if not prior.any():
        raise InputError(f"Your bans and multipliers leave {source} with no answer.")
    banned = frozenset(word for word in user.banned if word in lexicon)
    name = Path(source.name).name
    changes = f"{len(added):,} added and {len(banned):,} banned"
    return Model(
        name,
        lexicon,
        quantise(prior),
        notes=(Note("own_words", "Your own words apply to {model} too: {changes}.", model=name, changes=changes),)
        if added or banned
        else (),
        recovery=settings.recovery.mode,
        banned=banned,
        offensive=offensive_words(),
    )


def _check_alphabet(lexicon: Lexicon) -> None:
    most = MAX_INDEX_BYTES // (8 * lexicon.length * block_count(len(lexicon)))
    if (letters := len(lexicon.spelling.alphabet)) > most:
        raise InputError(f"These {len(lexicon):,} words use {letters:,} different letters; their limit is {most:,}.")


_OTHER_LISTS: dict[str, Callable[[], Collection[str]]] = {
    "used": lambda: load_history().used,
    "added": lambda: load_user_words().added,
    "banned": lambda: load_user_words().banned,
    "offensive": offensive_words,
}
ALL_LIST_NAMES = (*LIST_NAMES, *_OTHER_LISTS)


def words_in(source: str | File) -> list[str]:
    """The sorted words of one of `ALL_LIST_NAMES`, or of a file."""
    if isinstance(source, File):
        return sorted(read_words(source))
    name = source.lower()
    if name not in ALL_LIST_NAMES:
        raise InputError(f"{quoted(source, 200)} is not a file or a list. The lists are {', '.join(ALL_LIST_NAMES)}.")
    return sorted(word_list(name) if name in LIST_NAMES else _OTHER_LISTS[name]())


def compare(first: Collection[str], second: Collection[str]) -> dict[str, list[str]]:
    one, other = set(first), set(second)
    return {"both": sorted(one & other), "only_first": sorted(one - other), "only_second": sorted(other - one)}


def merge(lists: Sequence[Collection[str]], *, intersection: bool = False) -> list[str]:
    if len(lists) < 2:
        raise InputError("Give at least two lists to merge.")
    words = sorted(set(lists[0]).intersection(*lists) if intersection else set(lists[0]).union(*lists))
    if len(lengths := sorted(set(map(len, words)))) > 1:
        raise InputError(f"A list has words of one length, but these have {' and '.join(map(str, lengths))} letters.")
    return words
