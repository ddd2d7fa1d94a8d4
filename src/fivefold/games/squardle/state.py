"""What is known in a position, in the form that the fronts draw."""

from typing import Any

import numpy as np

from fivefold.games.advice import Board
from fivefold.games.position import Position
from fivefold.games.squardle.survey import Survey, survey_of
from fivefold.games.squardle.words import words_of
from fivefold.rules.squardle.grid import HOLES, ROWS, SIZE, WORDS, slot_squares
from fivefold.rules.squardle.hints import parse_hints
from fivefold.rules.squardle.standing import Standing, standings


def standing_of(position: Position) -> Standing:
    return standings(position.rows)[-1]


def survey_at(position: Position) -> Survey:
    return survey_of(words_of(position.model), position.rows)


def known_letters(position: Position) -> dict[int, str]:
    """The squares that are solved or deduced."""
    words = words_of(position.model)
    known: dict[int, str] = {}
    for squares, candidates in zip(WORDS, position.derived(survey_at).candidates, strict=True):
        agreed = (words.letters[candidates] == words.letters[candidates[0]]).all(axis=0)
        known |= {squares[place]: words.answers[candidates[0]][place] for place in np.flatnonzero(agreed)}
    return known


def word_boards(position: Position) -> tuple[Board, ...]:
    words, survey = words_of(position.model), position.derived(survey_at)
    complete = position.derived(standing_of).complete
    boards = []
    for candidates, chances, solved in zip(survey.candidates, survey.chances, complete, strict=True):
        pairs = zip(map(words.answers.__getitem__, candidates.tolist()), chances.tolist(), strict=True)
        boards.append(Board(*zip(*sorted(pairs, key=lambda pair: (-pair[1], pair[0])), strict=True), solved=solved))  # type: ignore[misc]
    return tuple(boards)


def grid_details(position: Position) -> dict[str, Any]:
    """The JSON fields that describe the grid. docs/squardle.md lists them."""
    before = standings(position.rows)
    standing, survey, known = before[-1], position.derived(survey_at), known_letters(position)

    def cell(square: int) -> dict[str, str | None]:
        solved = standing.solved >> square & 1
        state = "hole" if square in HOLES else "solved" if solved else "deduced" if square in known else "unknown"
        return {"letter": known.get(square), "state": state}

    played = [
        {
            "guess": guess,
            "slot": then.slot,
            "hints": [
                {"row": square // SIZE, "column": square % SIZE, "letter": letter, **hint._asdict()}
                for square, letter, hint in zip(slot_squares(then.slot), guess * 2, parse_hints(feedback), strict=True)
            ],
        }
        for (guess, feedback), then in zip(position.rows, before, strict=False)
    ]
    return {
        "grid": [[cell(SIZE * row + column) for column in range(SIZE)] for row in range(len(ROWS))],
        "slot": None if position.over else standing.slot,
        "guesses_left": standing.guesses_left,
        "board_count": survey.count,
        "board_count_exact": survey.exact,
        "played": played,
    }
