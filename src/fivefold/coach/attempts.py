"""Trying a position again: each word is right or not, and the best one stays hidden until then."""

from dataclasses import dataclass

from fivefold.coach.kinds import FEW, open_boards
from fivefold.coach.reasons import why_best
from fivefold.coach.verdicts import Tried, judge, playable_word
from fivefold.coach.yardstick import Yardstick
from fivefold.errors import IllegalGuessError
from fivefold.results import Result


@dataclass(frozen=True, kw_only=True)
class Attempt(Result):
    word: str | None  # None if the player asked to be shown.
    right: bool  # Whether it is within a few hundredths of a guess of the best familiar word.
    skill: int | None
    text: str  # For a wrong try, it names no other word.
    best: str | None = None  # With its `reason`, once a try is right or the player has given up.
    reason: str | None = None
    left: str | None = None  # A sentence with the words that were left, from then on too.


def attempt(yardstick: Yardstick, typed: str | None) -> Attempt:
    """Judge a try or, with none, show the best word. One that the game would refuse is an error, and no try."""
    position, show = yardstick.position, yardstick.position.model.display
    if position.over:
        raise IllegalGuessError("The game is over, so there is no guess to try.")
    verdict = None if typed is None else judge(yardstick, playable_word(position, typed))
    if verdict and not verdict.good:
        opening = "Not quite." if verdict.weak else "Close, but there is better."
        text = f"{opening} {Tried.of(verdict).reason}"
        return Attempt(word=verdict.word, right=False, skill=verdict.skill, text=text)
    best, why = yardstick.best.word, why_best(yardstick)
    if verdict is None:
        text = f"The best is {show(best)}. {why}"
    elif verdict.word == best:
        text = f"Right: {show(best)} is the best. {why}"
    else:
        text = f"Right: {show(verdict.word)} is about as good as the best, {show(best)}. {verdict.reason}"
    return Attempt(
        word=verdict.word if verdict else None,
        right=verdict is not None,
        skill=verdict.skill if verdict else None,
        text=text,
        best=best,
        reason=why,
        left=_words_left(yardstick),
    )


def _words_left(yardstick: Yardstick) -> str | None:
    board, *others = open_boards(yardstick.known, yardstick.boards)
    if others or not 1 < board.remaining <= FEW:
        return None
    return f"The words were {', '.join(map(yardstick.position.model.display, board.words))}."
