"""The hints that a guess could still get on Squardle's grid."""

from itertools import product

from fivefold.games.game import Linked, Position
from fivefold.games.squardle.survey import deduce, spelled, survey_of
from fivefold.games.squardle.words import words_of
from fivefold.rules import squardle

MOST_GRIDS_SCORED = 3000


def colourings(position: Position, guess: str) -> list[Linked]:
    """Exact once few grids are left. Before that, each hint that deduction cannot rule out."""
    words, slot = words_of(position.model), squardle.standings(position.rows)[-1].slot
    survey, squares = survey_of(words, position.rows), squardle.slot_squares(slot)
    if survey.complete and survey.count <= MOST_GRIDS_SCORED:
        scored = {squardle.score(spelled(words, grid), slot, guess) for grid in survey.boards}
        return [Linked(list(range(len(squares))), [list(map(str, hints)) for hints in sorted(scored)])]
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
        return Linked([place, place + squardle.SIZE], fit)

    return [linked(place) for place in range(squardle.SIZE)]
