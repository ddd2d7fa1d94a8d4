"""Playing bare guesses in a game whose answers are known."""

from collections.abc import Iterable, Sequence

from fivefold.errors import ContradictionError, IllegalGuessError, naming
from fivefold.games.position import Position
from fivefold.rules.row import Row
from fivefold.rules.words import shout


def replay(position: Position, rows: Iterable[Row], answers: Sequence[str] | None) -> Position:
    """`position` with `rows` played. With `answers`, the host colours each row and checks any colours given."""
    if answers is None:
        return Position(position.model, position.rules, (*position.rows, *rows))
    for row in rows:
        if position.over:
            raise IllegalGuessError(f"The game ended at row {len(position.rows)}, so no row can follow it.")
        with naming(f"Row {position.turn}"):
            guess = position.model.lexicon.parse(row.guess)
        hosted = position.play(position.game.reply(position, guess, answers))
        if row.feedback and position.play(row).rows != hosted.rows:
            raise ContradictionError(
                f"Row {position.turn}: the answers give {shout(guess)} the colours {hosted.rows[-1].feedback} instead."
            )
        position = hosted
    return position
