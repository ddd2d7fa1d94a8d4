"""Hard mode's traps: words that differ in one place, such as _IGHT, can only be tried one a turn."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fivefold.games.advice import Suggestion
from fivefold.games.columns import percent
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import candidates_of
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


def trap_notes(position: Position, best: Suggestion | None = None, *, look_ahead: bool = True) -> list[str]:
    """A warning or none. Without `look_ahead` it names only letters that the player has already found."""
    if position.rules.mode == "normal" or position.over:
        return []
    left = position.rules.limit - len(position.rows)
    turns = "1 guess" if left == 1 else f"{left} guesses"
    greens, trap, risk = _greens(position), worst_trap(position), best.loss_probability if best else None
    if trap and trap.pattern == greens:
        return [
            f"Trap: {trap.size} words fit {shout(greens)}, and hard mode can try only one a turn. "
            f"With {turns} left, the chance of losing is {percent(trap.loss_probability)}."
        ]
    if trap and look_ahead and left > 1 and trap.loss_probability >= NOTABLE:
        instead = "" if risk is None else f" With the best guess it is {percent(risk)}."
        return [
            f"Trap ahead: {trap.size} words fit {shout(trap.pattern)}, and hard mode could try only one a turn. "
            f"Play one of them now, and the chance of losing is at least {percent(trap.loss_probability)}.{instead}"
        ]
    if risk and risk >= NOTABLE and left > 1 and greens.strip(BLANK):
        return [
            f"Trap: hard mode must keep {shout(greens)}, which leaves few places to test letters in. "
            f"With {turns} left, the chance of losing is {percent(risk)} even with the best guess."
        ]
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
