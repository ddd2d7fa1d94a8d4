"""The computer as host, for any game."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from fivefold.coach.hints import LEVELS, hint
from fivefold.errors import IllegalGuessError
from fivefold.games.game import Player, Position
from fivefold.rules.clues import violation
from fivefold.rules.words import shout


@dataclass(frozen=True)
class Hosted:
    """A game in progress whose answers only the host knows."""

    position: Position
    answers: tuple[str, ...]
    day: dt.date | None = None  # If it is the real game's puzzle of that day.
    hints: int = 0  # How many the player has taken.

    @classmethod
    def at_random(cls, start: Position, seed: int | None = None) -> "Hosted":
        """Drawn from the model, but never a word that would have to be masked if there is another."""
        generator = np.random.default_rng(seed)
        for _ in range(100):
            answers = start.game.draw_answers(start.model, generator)
            if start.model.offensive.isdisjoint(answers):
                break
        return cls(start, answers)

    @classmethod
    def on_day(cls, start: Position, day: dt.date) -> "Hosted":
        answers = start.game.daily_answers(day, start.rules)
        return cls(start, start.game.read_answers(start.model, answers), day)

    def guess(self, text: str) -> "Hosted":
        """The game after a guess. One that is refused costs no turn."""
        now = self.position
        word = now.model.accepting([text]).lexicon.parse(text)
        if now.over:
            raise IllegalGuessError("The game is over.")
        if reason := violation(word, now.rows, now.rules.mode):
            raise IllegalGuessError(f"{shout(word)} is not allowed in {now.rules.mode} mode: {reason}.")
        return replace(self, position=now.play(now.game.reply(now, word, self.answers)))


def hints(game: Hosted, player: Player) -> Iterator[str]:
    """Ever stronger help. It comes from the solver, which knows no more than the player does."""
    position = game.position
    for level in range(1, LEVELS):
        yield hint(position, player, level).lines[-1]
    if game.answers and not position.game.hidden_words:
        way = position.game.chooser(game.answers)(position, player)
        yield f"{position.model.display(way)} leads towards {shout(game.answers[0])}."
    else:
        yield hint(position, player, LEVELS).lines[-1]
