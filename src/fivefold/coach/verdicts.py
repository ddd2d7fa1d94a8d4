"""One guess, judged before its colours are known."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from fivefold.coach.kinds import FEW, Kind, kind_of, open_boards
from fivefold.coach.played import check_reviewable
from fivefold.coach.reasons import discreet, reason, why_good, why_poor
from fivefold.coach.yardstick import Yardstick
from fivefold.errors import IllegalGuessError
from fivefold.games.advice import Value
from fivefold.games.boards.layout import layout_of
from fivefold.games.game import Position
from fivefold.notes import Note, percent
from fivefold.results import Result, reported
from fivefold.rules.clues import ignored_clues, violation
from fivefold.rules.words import shout

TOP = 99
# Costs that differ by less than this differ only by rounding.
NOISE = 1e-9
# What a guess may give up, in guesses and in the chance of losing, and still be called good.
GOOD, GOOD_RISK = 0.03, 0.01
# From this skill down, a guess is worth trying again. From `FULL_MARKS` up, no second opinion could matter.
WEAK, FULL_MARKS = 89, 98
# A word that is this likely plays itself.
OBVIOUS = 0.9


def rounded(score: float) -> int:
    """Halves go up, even those that floating point left a hair short."""
    return math.floor(score + 0.5 + 1e-6)


class Charge(NamedTuple):
    """What a guess gives up."""

    skill: int
    guesses: float = 0.0
    risk: float = 0.0  # The added chance of losing.

    @classmethod
    def of(cls, played: Value, best: Value) -> "Charge":
        """Skill falls in a straight line to 0, for a whole guess or a whole game given up."""
        if played.cost <= best.cost + NOISE:
            return cls(TOP)
        guesses, risk = max(0.0, played.guesses - best.guesses), max(0.0, played.loss - best.loss)
        return cls(max(0, min(TOP - 1, rounded(TOP * (1 - max(guesses, risk))))), guesses, risk)

    def lessened(self, other: "Charge") -> "Charge":
        return Charge(max(self.skill, other.skill), min(self.guesses, other.guesses), min(self.risk, other.risk))

    @property
    def slight(self) -> bool:
        return self.guesses <= GOOD and self.risk <= GOOD_RISK


@dataclass(frozen=True, kw_only=True)
class Verdict(Result):
    position: tuple[str, ...]  # The rows before the guess.
    word: str
    fits: bool  # Whether it agrees with every clue of some board.
    best: str  # The yardstick's guess.
    best_offensive: bool
    kind: Kind  # Of the move that the position wanted.
    skill: int
    skill_cost: float  # Expected guesses given up; never negative.
    loss_probability: float
    best_loss_probability: float
    good: bool  # Whether it is within a few hundredths of the best.
    weak: bool  # Whether the position is worth trying again.
    forced: bool  # Whether there was no real choice, so that it does not count in the game's skill.
    exact: bool  # Whether both values are proven, for the words that `coverage` counts.
    coverage: float
    reason: Note
    skill_text: str

    @reported
    def reason_code(self) -> str:
        return self.reason.code

    @reported
    def familiar_best(self) -> str:
        return self.best


def judge(yardstick: Yardstick, word: str, *, usual: bool = False) -> Verdict:
    """`usual` says that it is the player's usual opener, which is not found fault with every day."""
    position, best = yardstick.position, yardstick.best
    played = best if word == best.word else yardstick.value(word)
    charge = own = Charge.of(played, best)
    # Nobody is blamed for remembering past answers, and nobody for not knowing a rare word.
    beyond = not yardstick.knows(best.word)
    excuse = "remembered"
    if beyond:
        charge = Charge(TOP)
    elif position.rows and own.skill < FULL_MARKS:
        for model in yardstick.advisers(few_words=all(board.plausible <= FEW for board in yardstick.boards)):
            if values := yardstick.against_advice(word, model):
                charge = charge.lessened(Charge.of(*values))
            if charge.slight:
                excuse = "remembered" if model.last_used else "close_call"
                break
    if beyond:
        why = reason("beyond")
    elif charge.slight:
        why = why_good(yardstick, word) if own.slight else reason(excuse)
    else:
        why = reason("usual_opener") if usual else why_poor(yardstick, word)
    obvious = [board.words[0] for board in open_boards(position, yardstick.boards) if board.probabilities[0] >= OBVIOUS]
    return Verdict(
        position=tuple(map(str, position.rows)),
        word=word,
        fits=fits(position, word),
        best=best.word,
        best_offensive=best.word in position.model.offensive,
        kind=kind_of(yardstick),
        skill=charge.skill,
        skill_cost=charge.guesses,
        loss_probability=played.loss,
        best_loss_probability=best.loss,
        good=charge.slight,
        weak=bool(position.rows) and charge.skill <= WEAK,
        forced=beyond or (word in obvious and charge.slight),
        exact=best.exact and played.exact,
        coverage=min(best.coverage, played.coverage),
        reason=why,
        skill_text=_skill_text(charge, played, best, position.model.display(best.word), excused=charge != own),
    )


def _skill_text(charge: Charge, played: Value, best: Value, name: str, *, excused: bool) -> str:
    if charge.skill == TOP:
        return "It costs nothing." if excused else "The best guess." if played is best else f"As good as {name}."
    saving = f"{charge.guesses:.2f}" if charge.guesses >= 0.005 else "under 0.01"
    if excused and charge.slight:
        return f"It costs only {saving} guesses on average."
    if charge.risk > GOOD_RISK / 2:
        gain = f"saves {saving} guesses on average, and" if charge.guesses > NOISE else "is no quicker, but"
        return f"{name} {gain} cuts the chance of losing from {percent(played.loss)} to {percent(best.loss)}."
    return f"{name} saves {saving} guesses on average."


def fits(position: Position, word: str) -> bool:
    layout = position.derived(layout_of)
    return any(not ignored_clues(word, layout.columns[group.boards[0]]) for group in layout.groups)


def playable_word(position: Position, typed: str) -> str:
    """The word that a player means to try, if the game would take it now."""
    check_reviewable(position.rules)
    if position.over:
        raise IllegalGuessError("The game is over, so there is no guess to judge.")
    word, mode = position.model.lexicon.parse(typed), position.rules.mode
    if why := violation(word, position.rows, mode):
        raise IllegalGuessError(Note("illegal_try", word=shout(word), mode=mode, reason=why))
    return word


@dataclass(frozen=True)
class Tried:
    """A verdict that names no other word."""

    word: str
    fits: bool
    skill: int
    good: bool
    reason: str
    reason_code: str

    @classmethod
    def of(cls, verdict: Verdict) -> "Tried":
        why = discreet(verdict.reason)
        if clues := verdict.reason.values.get("clues"):  # The player has them already.
            why = Note.worded(why.code, f"{why.removesuffix('.')}: {clues}.", {})
        return cls(verdict.word, verdict.fits, verdict.skill, verdict.good, str(why), why.code)
