"""What can be said of a position without searching."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from fivefold.errors import FivefoldError
from fivefold.games.advice import BoardListing
from fivefold.games.candidates import board_of, buckets_of
from fivefold.games.game import Linked, Position, Situated
from fivefold.models.model import Model
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Day, ModelChoice, Start
from fivefold.results import INLINE, Result
from fivefold.rules.feedback import score, split_row
from fivefold.rules.words import PLAIN
from fivefold.settings import Settings

BoardNumber = Annotated[int, Flag("Counted from 0.")]


@operation(route=None)
def load_model(name: str | None = None, *, date: Day = "today", settings: Settings) -> Model:
    """A built-in model, by default `daily`. A dated one knows only the stored history before `date`."""
    return ModelChoice(settings, date, name).load()


@operation(route=None)
def feedback(guess: str, answer: str) -> str:
    """Wordle's colours for a guess: `.` for grey, `y` for yellow and `g` for green."""
    alphabet = PLAIN.fitted(guess + answer)
    return score(alphabet.parse(guess), alphabet.parse(answer))


@dataclass(frozen=True, kw_only=True)
class Standing(Situated):
    rows: tuple[str, ...]
    remaining: tuple[int, ...]
    won: bool
    over: bool
    details: Mapping[str, Any] = field(metadata=INLINE)


@operation(route="position", stored=False)
def standing(position: Position) -> Standing:
    """Check rows, and count the words that are left. Squardle adds the fields that describe its grid."""
    return Standing(
        position=position,
        rows=tuple(map(str, position.rows)),
        remaining=position.remaining,
        won=position.won,
        over=position.over,
        details=position.game.details(position),
    )


@operation(stored=False)
def candidates(position: Position, board: BoardNumber = 0) -> BoardListing:
    """Every word that one board could still be, likeliest first."""
    return board_of(position, board).listing(position.model)


@dataclass(frozen=True)
class Word:
    word: str
    offensive: bool


@dataclass(frozen=True)
class Bucket:
    feedback: str
    probability: float
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Buckets(Result):
    buckets: tuple[Bucket, ...]


@operation(stored=False)
def buckets(
    position: Position, guess: Annotated[str, Flag("The word to try.", most=40)], board: BoardNumber = 0
) -> Buckets:
    """How a guess would split the words left on a board, likeliest first."""
    offensive = position.model.offensive
    return Buckets(
        tuple(
            Bucket(feedback, probability, tuple(Word(word, word in offensive) for word in words))
            for feedback, probability, words in buckets_of(position.accepting([guess]), guess, board)
        )
    )


@dataclass(frozen=True)
class Colours(Result):
    boards: tuple[list[Linked], ...]


@operation(stored=False)
def colours(
    start: Start,
    boards: Annotated[tuple[str, ...], Flag("Each board's own rows, then the guess: crane:..y.g moist", most=128)] = (),
) -> Colours:
    """The colours that a guess could get on each board. A board whose rows fit no word has an empty list."""

    def possible_on(board: str) -> list[Linked]:
        *rows, last = map(split_row, board.split() or [board])
        model = start.model.accepting(row.guess for row in (*rows, last))
        guess = model.lexicon.parse(last.guess)
        try:
            return start.game.colourings(model, start.rules, rows, guess)
        except FivefoldError:
            return []

    found = {board: possible_on(board) for board in dict.fromkeys(boards)}
    return Colours(tuple(found[board] for board in boards))
