"""Losing: which words the advice really loses, found by following it, and what a slower guess protects."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.games.advice import Value
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.lines import Line
from fivefold.games.wordle.traps import NOTABLE
from fivefold.games.wordle.valuer import SearchValuer
from fivefold.notes import Note
from fivefold.rules.feedback import GREY, Row, decode, is_win

# Later turns take in the words that this turn's search leaves out, and with `ROOMY` guesses left they win most of
# them. These shares of them are above what sampled positions lost. In hard mode it grows with the letters found.
ROOMY, TAIL_LOST = 5, 0.05
HARD_TAIL_LOST = {0: 0.15, 1: 0.25, 2: 0.6}
MARGIN = 0.9  # Later advice may lose a little more of the searched words than this turn's plan.
VISIBLE = 0.0005  # A smaller difference in guesses does not show in a table.
WORDS_NAMED = 4


def may_matter(value: Value, valuer: SearchValuer) -> bool:
    """Whether the chance of losing after this guess could be notable, once the words not searched are counted."""
    position, tail = valuer.position, 1 - value.coverage
    if valuer.support.short:  # Most of what is left out is then likely enough for the next turn to search.
        tail = 1 - valuer.player.settings.search.coverage
    if position.rules.limit - len(position.rows) >= ROOMY:
        found = max((len(row.feedback) - row.feedback.count(GREY) for row in position.rows), default=0)
        tail *= TAIL_LOST if position.rules.mode == "normal" else HARD_TAIL_LOST.get(found, 1.0)
    return value.loss + tail > NOTABLE * MARGIN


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

    def lost(self, position: Position, line: Line, words: Ints) -> list[int]:
        """Those of `words` that are not found in time."""
        lexicon, left = position.model.lexicon, position.rules.limit - position.turn
        guess, lost = lexicon.index[line[0]], []
        buckets = lexicon.spelling.buckets(guess, position.derived(candidates_of).words)
        for reply, asked in lexicon.spelling.buckets(guess, words).items():
            row = Row(line[0], decode(reply, lexicon.length))
            # Each advised guess wins or rules out a word, so no more words than guesses are always found.
            if is_win(row.feedback) or (len(line) == 1 and len(buckets[reply]) <= left):
                continue
            if not left:
                lost += asked.tolist()
            elif len(line) == 1 and left == 1:
                lost += asked[asked != buckets[reply][0]].tolist()  # The last guess is the likeliest word.
            else:
                lost += self._lost_later(position.play(row), line[1:], asked)
        return lost

    def _lost_later(self, position: Position, line: Line, words: Ints) -> list[int]:
        played = tuple(row.guess for row in position.rows)
        if pending := replace(self._player, openers=(*played, *line)).pending_openers(position):
            return self.lost(position, pending, words)
        valuer = SearchValuer(position, self._player)
        best = valuer.best()
        self.nodes += valuer.nodes
        if best.exact and best.coverage == 1 and not best.loss:
            return []
        return self.lost(position, (best.word,), words)

    def protection(self, valuer: SearchValuer, leader: Value, listed: Sequence[Value]) -> Note | None:
        """Why `leader` stands above the quickest word that is listed, if that is another."""
        position = valuer.position
        quickest = min((one for one in listed if one.cost >= leader.cost), key=lambda one: one.guesses)
        if leader.guesses - quickest.guesses < VISIBLE:
            return None
        lost = self.lost(position, (quickest.word,), valuer.at_risk(quickest.word))
        saved = set(lost) - set(self.lost(position, (leader.word,), np.array(lost, np.int64)))
        model, candidates = position.model, position.derived(candidates_of).words.tolist()
        facts = {
            "word": model.display(leader.word),
            "quicker": model.display(quickest.word),
            "guesses": leader.guesses - quickest.guesses,
        }
        if not saved:
            return Note("safer", **facts)
        ordered = sorted(
            (word for word in candidates if word in saved), key=lambda word: not model.everyday_flags[word]
        )
        return Note("protects", words=_listed([model.display(model.guesses[word]) for word in ordered]), **facts)


def _listed(words: list[str]) -> str:
    if len(words) > WORDS_NAMED:
        words = [*words[: WORDS_NAMED - 1], f"{len(words) - WORDS_NAMED + 1:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
