"""Hard mode's traps: words that differ in one place, such as _IGHT, can only be tried one a turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fivefold.games.advice import Suggestion
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Position
from fivefold.notes import Note, counted, percent
from fivefold.rules.feedback import GREEN
from fivefold.rules.words import shout

BLANK = "_"
# Smaller chances of losing are not worth a warning.
NOTABLE = 0.005


class Trap(NamedTuple):
    pattern: str
    size: int
    loss_probability: float  # From these words alone, when they are tried likeliest first from now on.


def worst_trap(position: Position) -> Trap | None:
    """The family of words, with more members than there are guesses left, that loses the most games."""
    return max(_traps(position), key=lambda trap: trap.loss_probability, default=None)


def trap_notes(position: Position, best: Suggestion | None = None, *, look_ahead: bool = True) -> list[Note]:
    """A warning or none. Without `look_ahead` it names only letters that the player has already found."""
    if position.rules.mode == "normal" or position.over:
        return []
    left = position.rules.limit - len(position.rows)
    turns = counted(left, "guess", "guesses")
    greens, trap, risk = _greens(position), worst_trap(position), best.loss_probability if best else None
    if trap:
        facts = {"words": trap.size, "pattern": shout(trap.pattern), "chance": percent(trap.loss_probability)}
        if trap.pattern == greens:
            facts["chance"] = percent(risk or trap.loss_probability)  # Caution may try them in another order.
            return [Note("trap", turns=turns, **facts)]
        if look_ahead and left > 1 and trap.loss_probability >= NOTABLE:
            if risk is None:
                return [Note("trap_ahead", **facts)]
            return [Note("trap_ahead.best", best=percent(risk), **facts)]
    if risk and risk >= NOTABLE and left > 1 and greens.strip(BLANK):
        return [Note("few_places", pattern=shout(greens), turns=turns, chance=percent(risk))]
    return []


def _greens(position: Position) -> str:
    known = {place: row.guess[place] for row in position.rows for place, hue in enumerate(row.feedback) if hue == GREEN}
    return "".join(known.get(place, BLANK) for place in range(position.model.lexicon.length))


def _traps(position: Position) -> Iterator[Trap]:
    """The worst family for each place that can be left blank."""
    candidates, lexicon = position.derived(candidates_of), position.model.lexicon
    letters, left = lexicon.spelling.letters[candidates.words], position.rules.limit - len(position.rows)
    for place in range(lexicon.length if len(candidates) > left else 0):
        others = np.delete(letters, place, axis=1)
        order = np.lexsort(others.T)  # It is stable, so each family stays likeliest first.
        begins = np.r_[True, np.diff(others[order], axis=0).any(axis=1)]
        starts, family = np.flatnonzero(begins), begins.cumsum() - 1
        untried = np.arange(len(order)) - starts[family] >= left
        lost = np.bincount(family, candidates.weights[order] * untried)
        if lost.any():
            worst = int(lost.argmax())
            word = lexicon.words[int(candidates.words[order[starts[worst]]])]
            pattern = word[:place] + BLANK + word[place + 1 :]
            yield Trap(pattern, int((family == worst).sum()), float(lost[worst] / candidates.weights.sum()))
