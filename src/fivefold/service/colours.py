"""The colours that a guess could still get, so that a page can fill in the rest and offer only those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from typing_extensions import TypedDict

from fivefold.errors import FivefoldError
from fivefold.games.candidates import fitting
from fivefold.games.game import Position
from fivefold.models.model import Model
from fivefold.rules import squardle
from fivefold.rules.feedback import Row, parse_feedback, score, split_row
from fivefold.service.requests import GameFields, Job, Request, option

MOST_GRIDS_SCORED = 3000


class Linked(TypedDict):
    """Tiles whose colours depend on one another, and each way in which they can be coloured together."""

    places: list[int]
    patterns: list[list[str]]


class Colours(TypedDict):
    boards: list[list[Linked]]


@dataclass(frozen=True, kw_only=True)
class ColoursRequest(GameFields, Request[Colours]):
    """The colours that a guess could get on each board. A board whose rows fit no word has an empty list."""

    boards: tuple[str, ...] = option((), "Each board's own rows, then the guess: crane:..y.g moist", most=128)

    def answer(self, job: Job) -> Colours:
        found = {board: self._on(board) for board in dict.fromkeys(self.boards)}
        return {"boards": [found[board] for board in self.boards]}

    def _on(self, board: str) -> list[Linked]:
        *rows, last = map(split_row, board.split() or [board])
        model = self.start.model
        guess = model.lexicon.parse(last.guess)
        try:
            if self.rules.game == "squardle":
                return _on_grid(Position(model, self.rules, rows), guess)
            return _on_word(model, rows, guess)
        except FivefoldError:
            return []


def _on_word(model: Model, rows: Sequence[Row], guess: str) -> list[Linked]:
    read = [Row(model.lexicon.parse(word), parse_feedback(colours, len(guess))) for word, colours in rows]
    patterns = {score(guess, model.guesses[word]) for word in fitting(model, read).words.tolist()}
    return [{"places": list(range(len(guess))), "patterns": list(map(list, sorted(patterns)))}]


def _on_grid(position: Position, guess: str) -> list[Linked]:
    """Exact once few grids are left. Before that, each hint that deduction cannot rule out."""
    from fivefold.games.squardle.survey import deduce, spelled, survey_of
    from fivefold.games.squardle.words import words_of

    words, slot = words_of(position.model), squardle.standings(position.rows)[-1].slot
    survey, squares = survey_of(words, position.rows), squardle.slot_squares(slot)
    if survey.complete and survey.count <= MOST_GRIDS_SCORED:
        scored = {squardle.score(spelled(words, grid), slot, guess) for grid in survey.boards}
        return [{"places": list(range(len(squares))), "patterns": [list(map(str, hints)) for hints in sorted(scored)]}]
    known = squardle.clues_of(position.rows)

    def hints(square: int, letter: str) -> list[str]:
        across, down = (range(1, most + 1) for most in squardle.most_arrows(guess, slot, square, letter))
        every = [
            *map(squardle.Hint, (squardle.GREEN, squardle.WHITE, squardle.BLACK)),
            *(squardle.Hint(squardle.YELLOW, count) for count in across),
            *(squardle.Hint(squardle.RED, 0, count) for count in down),
            *(squardle.Hint(squardle.ORANGE, *counts) for counts in product(across, down)),
        ]
        clues = (squardle.Clue(position.turn, guess, slot, square, letter, hint) for hint in every)
        return [str(clue.hint) for clue in clues if deduce(words, (*known, clue))]

    def linked(place: int) -> Linked:
        one, other = squares[place], squares[place + squardle.SIZE]
        pairs = product(hints(one, guess[place]), hints(other, guess[place]))
        # A letter that is nowhere is black on both its squares.
        fit = [[a, b] for a, b in pairs if a == b or (one != other and squardle.BLACK not in (a, b))]
        return {"places": [place, place + squardle.SIZE], "patterns": fit}

    return [linked(place) for place in range(squardle.SIZE)]
