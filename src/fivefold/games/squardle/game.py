"""Squardle as a `Game`: what is known in a position, and the advice for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from fivefold.errors import FeedbackError, IllegalGuessError, InputError, naming
from fivefold.games.advice import Board, Source, Suggestion
from fivefold.games.candidates import familiar_among
from fivefold.games.game import Advice, Game, Linked, Player, Position, Rules
from fivefold.games.judging import Judge, OpenerQuery
from fivefold.games.squardle.survey import Survey, generated_boards, spelled, survey_of
from fivefold.games.squardle.words import shipped_opening, words_of
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.feedback import Row
from fivefold.rules.squardle import (
    ALL_SOLVED,
    HOLES,
    LONGEST_GAME,
    MOST_BONUSES,
    ROWS,
    SIZE,
    STARTING_GUESSES,
    WORDS,
    Standing,
    checked_hints,
    letters_of,
    parse_hints,
    score,
    slot_squares,
    standings,
    write_hints,
)
from fivefold.rules.words import shout
from fivefold.runtime import Stop
from fivefold.settings import SearchSettings

if TYPE_CHECKING:
    from fivefold.games.squardle.ranking import Ranked, Ranker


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


NODES = 10_000_000  # For one move, at the default `search.nodes`; that setting scales it.


def _choice(position: Position, player: Player) -> str:
    prepared, _ = _prepared(position, player)
    return prepared[0].word if prepared else _ranker(position, player).choose()


def _advice(position: Position, player: Player, top: int) -> Advice:
    prepared, source = _prepared(position, player)
    advice = Advice(
        position=position,
        boards=word_boards(position),
        suggestions=() if position.over else tuple(prepared[:top]),
        possible_suggestions=(),
        notes=(*position.model.notes, *_remarks(position)),
        source=source,
        details=grid_details(position) | {"finish": None},
    )
    if position.over or prepared:
        return replace(advice, familiar_suggestions=tuple(familiar_among(advice.model, advice.suggestions)))
    ranker = _ranker(position, player)
    ranker.choose()
    best, possible = (
        tuple(_described(position, ranker, one) for one in ranker.ranking(top, possible=only)) for only in (False, True)
    )
    notes = tuple(advice.notes)
    if not ranker.searched:
        notes += (Note("estimates.squardle"),)
    return replace(
        advice,
        suggestions=best,
        possible_suggestions=possible,
        familiar_suggestions=tuple(familiar_among(advice.model, best, possible)),
        notes=notes,
        source="search" if ranker.searched else "shortlist",
        nodes=ranker.nodes,
        details={**advice.details, "finish": _finish(position, player)},
    )


def _prepared(position: Position, player: Player) -> tuple[list[Suggestion], Source]:
    """The moves that need no thought: a fixed opener, or the shipped ones."""
    if player.strategy != "optimal" or player.objective.kind != "mean":
        raise InputError("Squardle is played for the fewest expected guesses: it has no other strategy or objective.")
    if pending := player.pending_openers(position):
        return [Suggestion(word=pending[0])], "forced"
    shipped = [] if position.rows else shipped_opening(words_of(position.model))[1]
    return shipped, "book" if shipped else "search"


def _ranker(position: Position, player: Player) -> Ranker:
    from fivefold.games.squardle.ranking import Ranker

    nodes = player.budget.node_limit(NODES * player.settings.search.nodes // SearchSettings().nodes)
    survey, standing = position.derived(survey_at), position.derived(standing_of)
    return Ranker(words_of(position.model), survey, standing, nodes, Stop(player.budget))


def _described(position: Position, ranker: Ranker, ranked: Ranked) -> Suggestion:
    """The figures of a split are given only when every board is listed; a sample would understate them."""
    suggestion = Suggestion(word=ranked.word, cost=ranked.turn, expected_guesses=ranked.turn, exact=ranked.exact)
    if not position.derived(survey_at).complete:
        return suggestion
    standing = position.derived(standing_of)
    sizes, chances, greens = buckets = ranker.boards.buckets(
        standing.slot, ranker.boards.words.guess_index[ranked.word]
    )
    wins = greens | standing.solved == ALL_SOLVED
    return replace(
        suggestion,
        entropy=buckets.entropy,
        win_probability=float(chances[wins].sum()),
        expected_remaining=float((chances * sizes)[~wins].sum()),
        worst_bucket=int(sizes[~wins].max(initial=0)),
    )


def _finish(position: Position, player: Player) -> list[str] | None:
    """Once the board is known, the rest of the game, which no other play makes shorter."""
    from fivefold.games.squardle.ranking import Ranker

    words, survey, standing = words_of(position.model), position.derived(survey_at), position.derived(standing_of)
    if not survey.complete or survey.count > 1:
        return None
    guesses = []
    while not standing.won:
        guesses.append(Ranker(words, survey, standing, 0, Stop(player.budget)).choose())
        standing = standing.after(score(spelled(words, survey.boards[0]), standing.slot, guesses[-1]))
    return guesses


def _remarks(position: Position) -> Iterator[str]:
    if not position.derived(survey_at).exact:
        yield Note("sampled_boards")
    if len(set(position.model.weights)) > 1:
        yield Note("weights_unused", model=position.model.name)


class Squardle(Game):
    name = "squardle"
    family = "squardle"
    hidden_words = len(WORDS)
    has_buckets = False
    opener_measure = "optimal"

    def default_limit(self, rules: Rules) -> int:
        return LONGEST_GAME

    def check_rules(self, rules: Rules, model: Model) -> None:
        super().check_rules(rules, model)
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
            with naming(f"Guess {number}", row=number):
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
        return _advice(position, player, top)

    def details(self, position: Position) -> Mapping[str, Any]:
        return grid_details(position)

    def colourings(self, model: Model, rules: Rules, rows: Sequence[Row], guess: str) -> list[Linked]:
        from fivefold.games.squardle.colourings import colourings

        return colourings(Position(model, rules, rows), guess)

    def judge(self, start: Position, player: Player, query: OpenerQuery) -> Judge:
        from fivefold.games.squardle import openers

        return openers.SquardleJudge(start, player, query)

    def without_deductions(self, details: Mapping[str, Any], mark: str) -> Mapping[str, Any]:
        grid = [
            [cell | {"letter": mark} if cell["state"] == "deduced" else cell for cell in row] for row in details["grid"]
        ]
        return {**details, "grid": grid}

    def choose(self, position: Position, player: Player) -> str:
        return _choice(position, player)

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
