"""Losing: which words the advice really loses, found by following it, and what a slower guess protects."""

from dataclasses import replace

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.games.advice import Value
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.lines import Line
from fivefold.games.wordle.traps import NOTABLE
from fivefold.games.wordle.valuer import SearchValuer
from fivefold.rules.feedback import GREY, Row, decode, is_win

# A search leaves out the unlikeliest words, but later turns take them in. With `EARLY_GUESSES_LEFT` or more, most of
# them are still won. These are the shares taken to be lost, set above the most that sampled positions lost.
EARLY_GUESSES_LEFT = 5
UNSEARCHED_LOST = 0.05
UNSEARCHED_LOST_IN_HARD_MODE = {0: 0.15, 1: 0.25, 2: 0.6}  # By the letters found, since each must be played again.
MARGIN = 0.9  # Later advice may lose a little more of the searched words than this turn's plan does.


def may_matter(value: Value, valuer: SearchValuer) -> bool:
    """Whether the chance of losing after this guess could be notable, so that it is worth following the advice."""
    # If the search could not take all the words that it wanted, the next turn's search will.
    coverage = valuer.player.settings.search.coverage if valuer.support.short else value.coverage
    return value.loss + (1 - coverage) * _share_of_unsearched_lost(valuer.position) > NOTABLE * MARGIN


def _share_of_unsearched_lost(position: Position) -> float:
    if position.rules.limit - len(position.rows) < EARLY_GUESSES_LEFT:
        return 1.0
    if position.rules.mode == "normal":
        return UNSEARCHED_LOST
    found = max((len(row.feedback) - row.feedback.count(GREY) for row in position.rows), default=0)
    return UNSEARCHED_LOST_IN_HARD_MODE.get(found, 1.0)


class Follower:
    """Plays the advice, turn by turn, wherever a word might be lost."""

    def __init__(self, player: Player) -> None:
        self._player = replace(player, workers=1)
        self.nodes = 0

    def loss_probability(self, position: Position, line: Line) -> float:
        """Over every word that is left, when `line` is played and then the advice."""
        candidates = position.derived(candidates_of)
        lost = self.lost(position, line, candidates.words)
        return float(candidates.weights[np.isin(candidates.words, lost)].sum() / candidates.weights.sum())

    def saved(self, valuer: SearchValuer, word: str, rival: str) -> list[str]:
        """The words that are won after `word` and lost after `rival`: everyday ones first, and then the likeliest."""
        position, model = valuer.position, valuer.position.model
        lost_by_rival = self.lost(position, (rival,), valuer.at_risk(rival))
        saved = set(lost_by_rival) - set(self.lost(position, (word,), np.array(lost_by_rival, np.int64)))
        likeliest = [one for one in position.derived(candidates_of).words.tolist() if one in saved]
        return [model.guesses[one] for one in sorted(likeliest, key=lambda one: not model.everyday_flags[one])]

    def lost(self, position: Position, line: Line, answers: Ints) -> list[int]:
        """Those of `answers` that are not found in time, when `line` is played and then the advice."""
        lexicon, guesses_left = position.model.lexicon, position.rules.limit - position.turn
        guess, advice_is_next = lexicon.index[line[0]], len(line) == 1
        buckets = lexicon.spelling.buckets(guess, position.derived(candidates_of).words)
        lost: list[int] = []
        for reply, sought in lexicon.spelling.buckets(guess, answers).items():
            row, fitting = Row(line[0], decode(reply, lexicon.length)), buckets[reply]
            # Every advised guess wins or rules out a word, so a guess for each word that fits is always enough.
            if is_win(row.feedback) or (advice_is_next and len(fitting) <= guesses_left):
                continue
            if not guesses_left:
                lost += sought.tolist()
            elif advice_is_next and guesses_left == 1:
                lost += sought[sought != fitting[0]].tolist()  # The last guess is the likeliest word.
            else:
                lost += self._lost_later(position.play(row), line[1:], sought)
        return lost

    def _lost_later(self, position: Position, line: Line, answers: Ints) -> list[int]:
        played = tuple(row.guess for row in position.rows)
        if still_legal := replace(self._player, openers=(*played, *line)).pending_openers(position):
            return self.lost(position, still_legal, answers)
        valuer = SearchValuer(position, self._player)
        best = valuer.best()
        self.nodes += valuer.nodes
        if best.is_played_as_planned and not best.loss:
            return []
        return self.lost(position, (best.word,), answers)
