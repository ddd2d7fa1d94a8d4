"""What `openers` asks of a game, and what it gets back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.games.game import Player, Position
from fivefold.notes import Shown, note_fields
from fivefold.runtime import Progress, silent

MAX_LENGTH = 3
MAX_GIVEN = 10


@dataclass(frozen=True)
class OpenerQuery:
    start: Position
    player: Player  # Its strategy is the measure to rank by, and its openers begin every sequence.
    given: tuple[tuple[str, ...], ...] = ()  # Sequences to score, in place of ranking all.
    length: int = 1  # Words in a sequence, the fixed ones included.
    top: int = 10
    worst: bool = False
    answers_only: bool = False
    exact: bool = False  # Whether to add the figures that need a search.
    games: int | None = None  # How many games to draw, where figures come from a sample.
    progress: Progress = silent


class Opener(NamedTuple):
    words: tuple[str, ...]
    figures: Mapping[str, Any]  # By JSON field. There is always `entropy`.


class Column(NamedTuple):
    heading: str
    show: Callable[[Any], str]


@dataclass(frozen=True)
class OpenerRanking(Shown):
    openers: tuple[Opener, ...]  # Best first, unless the worst were asked for.
    columns: Mapping[str, Column]  # The figures that a table shows, the most needed first.
    title: str  # What was ranked, and by what.
    proven: bool = True  # Whether no sequence left out could have made the list.
    notes: tuple[str, ...] = ()
    details: Mapping[str, Any] = field(default_factory=dict)  # A game's own further JSON fields.

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold openers --json` prints."""
        return {
            "openers": [{"words": list(opener.words), **opener.figures} for opener in self.openers],
            "proven": self.proven,
            **note_fields(self.notes),
            **self.details,
        }


def rank_openers(query: OpenerQuery) -> OpenerRanking:
    if not 1 <= query.length <= MAX_LENGTH or query.top < 1:
        raise InputError(f"A sequence has from 1 to {MAX_LENGTH} words, and at least one must be listed.")
    if any(not 1 <= len(words) <= MAX_GIVEN for words in query.given):
        raise InputError(f"A sequence to score has from 1 to {MAX_GIVEN} words.")
    return query.start.game.rank_openers(query)
