"""What the colours did for a guess: its odds beforehand, a score, and a sentence."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from fivefold.coach.kinds import Trap, families
from fivefold.coach.reasons import a_chance
from fivefold.coach.verdicts import NOISE, TOP, rounded
from fivefold.games.boards.layout import hit_chances, layout_of
from fivefold.games.game import Position
from fivefold.notes import counted
from fivefold.rules.feedback import GREEN, encode
from fivefold.rules.words import shout

# Each time this much of a guess is saved, luck's share of the scale doubles against the rest.
LUCK_DOUBLING = 0.25
LUCKY, EVEN = 62, 38
FORTUNE = ((85, "Very lucky"), (LUCKY, "Lucky"), (EVEN, ""), (15, "Unlucky"), (0, "Very unlucky"))
ALIKE = 3  # So many words that differ in one place are slow to get through.
CLEARLY = 0.8  # A count is clearly less than another below this share of it.


def luck_score(cost: float) -> int:
    """50 when the colours did just as expected."""
    return rounded(TOP / (1 + 2 ** (cost / LUCK_DOUBLING)))


@dataclass(frozen=True)
class Odds:
    """Among the plausible words. Several boards are taken as independent."""

    win: float  # Of solving a board with this guess.
    landing: float  # Of these very colours; 0 if no plausible word gives them.
    typical: int  # The words left by the median colours, summed over the boards.


def odds_of(before: Position, after: Position) -> Odds:
    lexicon, layout, columns = before.model.lexicon, before.derived(layout_of), after.derived(layout_of).columns
    guess, winning = lexicon.index[after.rows[-1].guess], encode(GREEN * lexicon.length)
    landing, typical = 1.0, 0
    for group in layout.groups:
        codes = lexicon.spelling.replies(guess, group.candidates.words)
        chances = np.bincount(codes, group.chances, winning + 1)
        sizes = np.bincount(codes[codes != winning], minlength=winning + 1)
        order = np.argsort(sizes, kind="stable")
        typical += len(group.boards) * int(sizes[order[np.searchsorted(chances[order].cumsum(), 0.5)]])
        for board in group.boards:
            landing *= float(chances[encode(columns[board][-1].feedback)])
    return Odds(min(1.0, float(hit_chances(before.model, layout)[guess])), min(1.0, landing), typical)


def luck_text(luck: int, odds: Odds, plausible: Sequence[Collection[str]], *, solved: bool, several: bool) -> str:
    """`plausible` has each open board's words after the row. Only what points the same way as the score is told."""
    left = sum(map(len, plausible))
    fortune = next(text for least, text in FORTUNE if luck >= least)
    goal = "solving a board" if several else "winning"
    if solved and not several and odds.win > 0.9:
        return "No luck was needed."
    if odds.landing > 1 - NOISE:
        return "Luck played no part: these colours were certain."
    if solved and odds.win < 0.9 and (luck >= LUCKY or not several):
        what = f"it had {a_chance(odds.win)} of {goal}, and did" if odds.win else "few would have tried this word"
    elif not odds.landing:
        what = "no everyday word gives these colours"
    elif not fortune:
        what = "the colours helped about as much as usual"
    elif luck < EVEN and not solved and (odds.win >= 0.25 or (odds.win and left <= 2)):
        what = f"it had {a_chance(odds.win)} of {goal}, and missed"
    elif (left < CLEARLY * odds.typical and luck >= LUCKY) or (CLEARLY * left > odds.typical > 0 and luck < EVEN):
        what = f"it left {counted(left, 'word')}, where {odds.typical:,} would be typical"
    elif left == 1:
        what = "it left just one word" if luck >= LUCKY else "it still left a word to play"
    elif luck < EVEN and (family := _look_alikes(plausible)):
        alike = "all" if len(family.words) == left else len(family.words)
        what = f"it left {left:,} words, and {alike} of them fit {shout(family.pattern)}"
    else:
        what = f"it left {left:,} words, which are {'quicker' if luck >= LUCKY else 'slower'} than usual to narrow down"
    return f"{fortune}: {what}." if fortune else f"{what.capitalize()}."


def _look_alikes(plausible: Sequence[Collection[str]]) -> Trap | None:
    found = (family for words in plausible for family in families(sorted(words), 1) if len(family.words) >= ALIKE)
    return max(found, key=lambda family: len(family.words), default=None)
