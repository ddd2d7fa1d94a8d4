"""The solver playing a whole game, of any kind, against known answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.rules.row import Row
from fivefold.rules.words import shout


@dataclass(frozen=True)
class Playthrough:
    """A finished game. `remaining` has, after each row, the words left for each hidden word."""

    answers: tuple[str, ...]
    rows: tuple[Row, ...]
    won: bool
    remaining: tuple[tuple[int, ...], ...]
    forced: int = 0  # How many rows were fixed openers and not the solver's choice.

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(row.guess for row in self.rows)

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold solve --json` prints."""
        return {
            "answers": list(self.answers),
            "guesses": list(self.guesses),
            "won": self.won,
            "feedback": [row.feedback for row in self.rows],
            "remaining": [list(counts) for counts in self.remaining],
            "forced": self.forced,
        }


def play_out(
    position: Position,
    player: Player,
    answers: Sequence[str],
    choose: Callable[[Position, Player], str] | None = None,
) -> Playthrough:
    """Play on from `position`. `choose` may wrap the game's own choice, to remember or time it."""
    game = position.game
    hidden = game.read_answers(position.model, answers)
    choose = choose or game.chooser(hidden)
    remaining, forced = [], 0
    while not position.over:
        pending = player.pending_openers(position)
        forced += bool(pending)
        guess = pending[0] if pending else choose(position, player)
        position = position.play(game.reply(position, guess, hidden))
        remaining.append(position.remaining)
    found = hidden or (position.rows[-1].guess,)  # A host with no fixed answer ends on the last guess.
    return Playthrough(found, position.rows, position.won, tuple(remaining), forced)


def remarks(start: Position, player: Player, game: Playthrough) -> list[str]:
    """What was unusual about a game."""
    model = start.model
    said = [
        f"{shout(word)} is not an answer of {model.name}, so the solver had to widen to every accepted word."
        for word in game.answers
        if not model.prior[model.lexicon.index[word]]
    ]
    if game.forced < min(len(player.openers), len(game.rows)):
        said.append(f"{shout(player.openers[game.forced])} could not be played, so the solver took over there.")
    return said
