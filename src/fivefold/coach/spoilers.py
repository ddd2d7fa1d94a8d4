"""Advice and games with every word withheld that may still be hidden."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from fivefold.games.advice import Suggestion
from fivefold.games.game import Advice, Position
from fivefold.games.playthrough import Playthrough
from fivefold.notes import Note
from fivefold.rules.words import shout

MARK = "?"
Game = TypeVar("Game", bound=Playthrough)


def is_withheld(word: str) -> bool:
    return word.startswith(MARK)


def without_spoilers(position: Position, advice: Advice, answers: Collection[str] = ()) -> Advice:
    """Question marks replace every word that an unsolved board could be.

    Withholding only the true answers would point at them. A board that Sequence has not opened could be
    anything, so it withholds just its answer, if that is known.
    """
    unsolved = [board for board in advice.boards if not board.solved]
    shown = unsolved[:1] if position.rules.sequence else unsolved
    secret = {word for board in shown for word in board.words}
    secret |= set(answers) - {row.guess for row in position.rows}
    mask = MARK * advice.model.lexicon.length

    def masked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: masked(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [masked(item) for item in value]
        return mask if isinstance(value, str) and value in secret else value

    def listed(suggestions: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
        return tuple(replace(one, word=masked(one.word)) for one in suggestions)

    return replace(
        advice,
        boards=tuple(one if one.solved else replace(one, words=(mask,) * one.remaining) for one in advice.boards),
        suggestions=listed(advice.suggestions),
        possible_suggestions=listed(advice.possible_suggestions),
        familiar_suggestions=listed(advice.familiar_suggestions),
        notes=tuple(masked_notes(advice.notes, secret)),
        details=masked(dict(position.game.without_deductions(advice.details, MARK))),
    )


def masked_notes(notes: Iterable[str], secret: Collection[str]) -> list[Note]:
    """Notes name words, and patterns such as _IGHT, in capitals."""
    shouted = set(map(shout, secret))

    def masked_word(word: re.Match[str]) -> str:
        return MARK * len(word[0]) if word[0] in shouted or ("_" in word[0] and word[0].isupper()) else word[0]

    def masked(value: Any) -> Any:
        return re.sub(r"\w+", masked_word, value) if isinstance(value, str) else value

    return [
        Note.worded(note.code, masked(note), {name: masked(value) for name, value in note.values.items()})
        for note in map(Note.of, notes)
    ]


def playthrough_without_spoilers(game: Game) -> Game:
    """Only the colours, the counts and the user's own openers are left, since any later guess is a clue."""
    rows = [
        row if turn < game.forced and row.guess not in game.answers else row._replace(guess=MARK * len(row.guess))
        for turn, row in enumerate(game.rows)
    ]
    return replace(game, answers=tuple(MARK * len(word) for word in game.answers), rows=tuple(rows))
