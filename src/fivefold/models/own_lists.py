"""A model made from the user's own word files."""

from pathlib import Path

import numpy as np

from fivefold.engine.arrays import block_count
from fivefold.errors import InputError
from fivefold.models.bundled import word_list
from fivefold.models.layers import multipliers, offensive_words
from fivefold.models.lexicon import Lexicon
from fivefold.models.model import Model, quantise
from fivefold.models.user_words import load_user_words
from fivefold.models.word_files.reading import read_words
from fivefold.rules import words as word_rules
from fivefold.storage.settings import Settings

__all__ = ["own_model", "read_words"]

# The scorer keeps a bit for each letter, place and word, which only a script of thousands of signs makes large.
MAX_INDEX_BYTES = 400 * 2**20


def own_model(
    guesses: Path | None,
    answers: Path | None,
    settings: Settings,
    letters: int | None = None,
    fold_accents: bool = False,
) -> Model:
    """Answers are always guessable. Alone, `guesses` are also the answers, and English `answers` get the NYT's."""
    source = answers or guesses
    if source is None:
        raise InputError("Give a file of answers, a file of guesses, or both.")
    weights = read_words(source, letters, fold_accents)
    length = len(next(iter(weights)))
    accepted: list[str] = []
    if guesses and guesses != source:
        accepted = list(read_words(guesses, letters, fold_accents))
        if len(accepted[0]) != length:
            raise InputError(f"The words of {source} have {length} letters, but those of {guesses} {len(accepted[0])}.")
    elif not guesses and length == 5 and all(map(str.isascii, weights)):
        accepted = list(word_list("nyt-guesses"))

    user = load_user_words()
    spelt = map(word_rules.fold_accents, user.added) if fold_accents else user.added
    added = {word for word in spelt if len(word) == length and not weights.get(word)}
    lexicon = Lexicon([*weights, *accepted, *added], folds_accents=fold_accents)
    _check_alphabet(lexicon)
    prior = np.array([weights.get(word, 0.0) for word in lexicon.words])
    if not (prior.any() and np.isfinite(prior).all()):
        raise InputError(f"The weights in {source} must be finite, and at least one must be above 0.")
    prior[lexicon.flags(added)] = np.sort(prior[prior > 0])[np.count_nonzero(prior) // 2]
    prior *= multipliers(lexicon, user, settings)
    if not prior.any():
        raise InputError(f"Your bans and multipliers leave {source} with no answer.")
    banned = frozenset(word for word in user.banned if word in lexicon)
    changes = f"{len(added):,} added and {len(banned):,} banned"
    return Model(
        source.name,
        lexicon,
        quantise(prior),
        notes=(f"Your own words apply to {source.name} too: {changes}.",) if added or banned else (),
        recovery=settings.recovery.mode,
        banned=banned,
        offensive=offensive_words(),
    )


def _check_alphabet(lexicon: Lexicon) -> None:
    most = MAX_INDEX_BYTES // (8 * lexicon.length * block_count(len(lexicon)))
    if (letters := len(lexicon.spelling.alphabet)) > most:
        raise InputError(f"These {len(lexicon):,} words use {letters:,} different letters; their limit is {most:,}.")
