"""Squardle as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fivefold.errors import FeedbackError, IllegalGuessError, InputError, naming
from fivefold.games.advice import Advice, Board
from fivefold.games.game import Game
from fivefold.games.player import Player
from fivefold.games.position import Position, Rules
from fivefold.games.squardle import advising
from fivefold.games.squardle.boards import generated_boards, spelled
from fivefold.games.squardle.state import standing_of, survey_at, word_boards
from fivefold.games.squardle.words import words_of
from fivefold.models.model import Model
from fivefold.rules.row import Row
from fivefold.rules.squardle.grid import WORDS, letters_of
from fivefold.rules.squardle.hints import checked_hints, parse_hints, score, write_hints
from fivefold.rules.squardle.standing import LONGEST_GAME, MOST_BONUSES, STARTING_GUESSES, Standing
from fivefold.rules.words import shout


class Squardle(Game):
    name = "squardle"
    hidden_words = len(WORDS)

    def default_limit(self, rules: Rules) -> int:
        return LONGEST_GAME

    def check_rules(self, rules: Rules, model: Model) -> None:
        super().check_rules(rules, model)
        if rules.mode != "normal":
            raise InputError(f"Squardle has no {rules.mode} mode.")
        if rules.limit != LONGEST_GAME:
            raise InputError(
                f"Squardle's limit cannot be changed: {STARTING_GUESSES} guesses, "
                f"and one more for each of the first {MOST_BONUSES} words completed."
            )
        words_of(model)

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        read, standing = [], Standing()
        for number, (guess, feedback) in enumerate(rows, 1):
            if standing.won or standing.lost:
                ending = "won the game" if standing.won else "used the last guess"
                raise IllegalGuessError(f"Guess {number - 1} {ending}, so none can follow it.")
            with naming(f"Guess {number}"):
                word = model.lexicon.parse(guess)
                if not feedback:
                    raise FeedbackError(f"{shout(word)} needs its colours across and down, as in raise:bbwyy,bbwwr")
                hints = checked_hints(word, standing.slot, parse_hints(feedback))
            read.append(Row(word, write_hints(hints)))
            standing = standing.after(hints)
        return tuple(read)

    def remaining(self, position: Position) -> tuple[int, ...]:
        return tuple(map(len, position.derived(survey_at).candidates))

    def boards(self, position: Position) -> tuple[Board, ...]:
        return word_boards(position)

    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        return Row(guess, write_hints(score(answers, position.derived(standing_of).slot, guess)))

    def won(self, position: Position) -> bool:
        return position.derived(standing_of).won

    def lost(self, position: Position) -> bool:
        return position.derived(standing_of).lost

    def advise(self, position: Position, player: Player, top: int) -> Advice:
        return advising.advise(position, player, top)

    def without_deductions(self, details: Mapping[str, Any], mark: str) -> Mapping[str, Any]:
        grid = [
            [cell | {"letter": mark} if cell["state"] == "deduced" else cell for cell in row] for row in details["grid"]
        ]
        return {**details, "grid": grid}

    def choose(self, position: Position, player: Player) -> str:
        return advising.choose(position, player)

    def read_answers(self, model: Model, words: Sequence[str]) -> tuple[str, ...]:
        if len(words) != self.hidden_words:
            raise InputError(
                f"A Squardle board is six words, not {len(words)}: the three rows, then the three columns, "
                "as in ethos,dumpy,windy,endow,hymen,slyly"
            )
        board = super().read_answers(model, words)
        letters_of(board)
        for word in board:
            if not model.prior[model.lexicon.index[word]]:
                raise InputError(f"{shout(word)} is not an answer of {model.name}, so no board has it.")
        return board

    def draw_answers(self, model: Model, generator: np.random.Generator) -> tuple[str, ...]:
        words = words_of(model)
        return spelled(words, generated_boards(words, generator, 1)[0])


GAMES = {"squardle": Squardle()}
