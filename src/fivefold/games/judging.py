"""What the ranker of openers asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.runtime import Progress, silent

Opening = tuple[str, ...]  # Words to play first, whatever their colours.
Figures = dict[str, Any]  # By JSON field.

MAX_LENGTH = 3
MAX_GIVEN = 10


@dataclass(frozen=True)
class OpenerQuery:
    fixed: Opening = ()  # The words that begin every opening.
    given: tuple[Opening, ...] = ()  # Whole openings to score, in place of looking for the best.
    length: int = 1  # Words in an opening, the fixed ones included.
    top: int = 10
    worst: bool = False
    answers_only: bool = False
    exact: bool = False  # Whether to add the figures that need a search.
    games: int | None = None  # How many games to draw, where figures come from a sample.
    progress: Progress = silent

    def __post_init__(self) -> None:
        if not 1 <= self.length <= MAX_LENGTH:
            raise InputError(f"A sequence has from 1 to {MAX_LENGTH} words.")
        if any(not 1 <= len(words) - len(self.fixed) <= MAX_GIVEN for words in self.given):
            raise InputError(f"A sequence to score has from 1 to {MAX_GIVEN} words.")
        if not self.given and self.length <= len(self.fixed):
            raise InputError(f"A length of {self.length} leaves no word to choose after {len(self.fixed)} fixed ones.")


class Nominees(NamedTuple):
    openings: Sequence[Opening]
    proven: bool  # Whether no opening that is left out could make the list.
    tried: int  # How many words, or sequences of them, these were chosen from.


class Judge(ABC):
    """Values the openings of one query. A player's strategy is the measure to value them by."""

    measure: str  # Its name, for a title.
    figure: str  # The one of `figures` that shows it.
    games: int | None = None  # The size of its sample, if it draws one.

    def __init__(self, query: OpenerQuery) -> None:
        self.query = query
        self.notes: list[str] = []

    @abstractmethod
    def nominees(self) -> Nominees:
        """Openings among which the query's best, or its worst, are to be found."""

    @abstractmethod
    def costs(self, openings: Sequence[Opening]) -> Sequence[float]:
        """What the ranking follows. The least is best."""

    @abstractmethod
    def figures(self, openings: Sequence[Opening]) -> Sequence[Figures]:
        """Asked only of those that are listed. It may sharpen their `costs`."""
