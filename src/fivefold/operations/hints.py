"""Help that leaves the word to the player."""

from dataclasses import dataclass
from typing import Annotated

from fivefold.coach import hints, verdicts
from fivefold.coach.hints import LEVELS, Hint
from fivefold.coach.verdicts import Tried, Verdict, playable_word
from fivefold.coach.yardstick import DAILY, Yardstick, yardstick_model
from fivefold.games.game import Player, Position, Situated
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import NoSpoilers, Repertoire, Searcher
from fivefold.operations.occasions import PastAnswers, Practice

Idea = Annotated[str, Flag("The guess to judge.", "WORD", most=40)]


@operation(stored=False, searches=True)
def hint(
    position: Position,
    level: Annotated[int, Flag("1 the kind of move, 2 a useful letter, 3 a good guess.", most=LEVELS)] = 1,
    *,
    no_spoilers: NoSpoilers = False,
    past_answers: PastAnswers,
    player: Player,
    repertoire: Repertoire,
) -> Hint:
    """Help in place of the word."""
    return hints.hint(repertoire.applied(position), player, level, no_spoilers=no_spoilers, past_answers=past_answers)


@operation(stored=False, searches=True)
def judge(
    position: Position, word: Idea, *, practice: Practice = False, past_answers: PastAnswers, player: Searcher
) -> Verdict:
    """The verdict that a review would give on a guess, with the best word."""
    position = position.accepting([word])
    word = playable_word(position, word)
    return verdicts.judge(yardstick_for(position, practice, past_answers, player), word)


def yardstick_for(position: Position, practice: bool, past_answers: bool, player: Player) -> Yardstick:
    """A practice game is no day's puzzle, so no history applies to it."""
    if practice and position.model.name == DAILY:
        position = Position(yardstick_model(position.model.guesses), position.rules, position.rows)
    return Yardstick.at(position, player, past_answers=past_answers)


@dataclass(frozen=True, kw_only=True)
class Trial(Situated):
    tried: Tried


@operation(stored=False, searches=True)
def try_word(
    position: Position, word: Idea, *, practice: Practice = False, past_answers: PastAnswers, player: Searcher
) -> Trial:
    """A verdict on your own idea, which names no other word."""
    verdict = judge(position, word, practice=practice, past_answers=past_answers, player=player)
    return Trial(position=position, tried=Tried.of(verdict))
