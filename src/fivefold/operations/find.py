"""Looking words up by pattern."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from fivefold.models.finding import read_pattern
from fivefold.models.history import load_history
from fivefold.models.model import Model
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import ModelChoice
from fivefold.results import Noted


@dataclass(frozen=True)
class FoundWord:
    word: str
    probability: float  # Among the words that fit.
    familiar: bool
    used: bool  # Whether it has been the NYT's answer,
    last_used: dt.date | None  # and when, if that is known.
    offensive: bool


@dataclass(frozen=True)
class FoundWords(Noted):
    words: tuple[FoundWord, ...]  # Likeliest first.
    count: int  # Of all that fit, listed or not.
    familiar_count: int
    model: Model


@operation(stored=False)
def find(
    pattern: Annotated[str, Flag("Letters in their places, and dots elsewhere: ..a.e", "PATTERN", "", most=40)] = "",
    *,
    has: Annotated[str, Flag("Letters that the word has. Twice means two or more.", "LETTERS", most=80)] = "",
    lacks: Annotated[str, Flag("Letters that it lacks.", "LETTERS", most=400)] = "",
    not_at: Annotated[
        tuple[str, ...], Flag("Letters that are not in these places: .r... Repeatable.", "PATTERN", most=100)
    ] = (),
    top: Annotated[int | None, Flag("List only so many everyday words, and as many others.", "N", least=1)] = None,
    choice: ModelChoice,
) -> FoundWords:
    """The words that fit a pattern, everyday ones first."""
    model = choice.load()
    fits = read_pattern(model.lexicon, pattern, has, lacks, not_at).matches(model.lexicon)
    found = model.ranked(model.prior * fits)
    familiar = model.familiar[found]
    # Each word's place among the familiar words, or among the others.
    places = np.where(familiar, np.cumsum(familiar), np.cumsum(~familiar))
    history = load_history().before(choice.day)
    last_used, total = dict(zip(history.words, history.days, strict=True)), int(model.prior[found].sum())

    def described(index: int) -> FoundWord:
        word, probability = model.guesses[index], int(model.prior[index]) / total
        is_familiar, is_offensive = bool(model.familiar[index]), word in model.offensive
        return FoundWord(word, probability, is_familiar, word in history.used, last_used.get(word), is_offensive)

    listed = found[places <= (top or len(found))].tolist()
    return FoundWords(tuple(map(described, listed)), len(found), int(familiar.sum()), model, notes=model.notes)
