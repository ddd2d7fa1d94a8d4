"""The words that one board could still be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.errors import ContradictionError, FeedbackError, RefusedError
from fivefold.games.advice import Board
from fivefold.games.position import Position
from fivefold.models.model import Model
from fivefold.rules.clashes import check_row, check_rows
from fivefold.rules.feedback import COLOUR_NAMES, COLOURS
from fivefold.rules.row import Row
from fivefold.rules.words import shout


@dataclass(frozen=True)
class Candidates:
    words: Ints  # Indices into the lexicon, heaviest first.
    weights: Ints
    widened: bool = False  # Whether no answer of the model fitted, so that these are any accepted words.

    def __len__(self) -> int:
        return len(self.words)

    def head(self, count: int) -> "Candidates":
        return Candidates(self.words[:count], self.weights[:count], self.widened)

    def weight_of(self, model: Model) -> dict[str, int]:
        """Each word's weight, heaviest first."""
        pairs = zip(self.words.tolist(), self.weights.tolist(), strict=True)
        return {model.guesses[word]: weight for word, weight in pairs}

    def board(self, model: Model, *, solved: bool = False) -> Board:
        words = tuple(map(model.guesses.__getitem__, self.words.tolist()))
        return Board(words, tuple((self.weights / self.weights.sum()).tolist()), solved)

    def notes(self, model: Model) -> tuple[str, ...]:
        if not self.widened:
            return ()
        weighing = "weighted by word frequency" if model.recovery == "frequency" else "equally likely"
        return (f"No answer of {model.name} fits, so the advice widens to every accepted word, {weighing}.",)


def fitting(model: Model, rows: Sequence[Row]) -> Candidates:
    """The model's answers that fit the rows or, if there are none, the accepted words that do."""
    fits = model.lexicon.spelling.allowed(rows, "strict")
    weights = model.prior * fits
    widened = not weights.any()
    if widened:
        check_rows_of(model, rows, fits)
        if model.recovery == "refuse":
            raise RefusedError(
                f"No answer of {model.name} fits these rows, though other accepted words do ({fits.sum():,}). "
                "`--recovery frequency` would consider them."
            )
        weights = model.fallback * fits
        if not weights.any():
            banned = ", ".join(shout(model.guesses[word]) for word in np.flatnonzero(fits)[:5])
            raise ContradictionError(f"Only banned words fit these rows: {banned}.")
    words = model.ranked(weights)
    return Candidates(words, weights[words], widened)


def candidates_of(position: Position) -> Candidates:
    """For a game of one board. Use it through `position.derived`."""
    return fitting(position.model, position.rows)


def legal_guesses(position: Position) -> Flags:
    """The words that may be suggested, for a game of one board."""
    model = position.model
    return model.lexicon.spelling.allowed(position.rows, position.rules.mode) & ~model.flags(model.banned)


def check_rows_of(model: Model, rows: Sequence[Row], fits: Flags) -> None:
    """If no accepted word fits, say why, with the likeliest fix."""
    if fits.any():
        return
    try:
        check_rows(rows)
    except ContradictionError as clash:
        raise ContradictionError(f"{clash}{_likely_fix(model, rows)}") from None
    spelling = model.lexicon.spelling
    last = next(count for count in range(1, len(rows) + 1) if not spelling.allowed(rows[:count], "strict").any())
    named = "row 1" if last == 1 else f"rows 1 to {last}"
    raise ContradictionError(
        f"None of the {len(model.lexicon):,} accepted words fits {named}.{_likely_fix(model, rows)}"
    )


def _likely_fix(model: Model, rows: Sequence[Row]) -> str:
    """The change of one tile that leaves the most probability."""
    spelling = model.lexicon.spelling
    best, advice = (0, 0), " Check the words and colours."
    for index, row in enumerate(rows):
        others = spelling.allowed([*rows[:index], *rows[index + 1 :]], "strict")
        for place, changed in _retouched(row) if others.any() else ():
            fits = others & spelling.allowed([changed], "strict")
            merit = (int(model.prior[fits].sum()), int(fits.sum()))
            if merit > best:
                tile = f"the {shout(row.guess[place])} at letter {place + 1} of row {index + 1}"
                colour = COLOUR_NAMES[changed.feedback[place]]
                best, advice = merit, f" Should {tile} be {colour}, as in {changed} ?"
    return advice


def _retouched(row: Row) -> Iterator[tuple[int, Row]]:
    for place in range(len(row.guess)):
        for colour in COLOURS:
            changed = Row(row.guess, row.feedback[:place] + colour + row.feedback[place + 1 :])
            try:
                check_row(changed, 0)
            except FeedbackError:
                continue
            yield place, changed
