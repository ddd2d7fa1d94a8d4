"""Wordle as a `Game`."""

from collections.abc import Sequence
from dataclasses import replace

from fivefold.errors import FeedbackError, IllegalGuessError, naming
from fivefold.games.advice import Advice, Board, Suggestion
from fivefold.games.game import Game
from fivefold.games.player import Player
from fivefold.games.position import Position, Rules
from fivefold.games.wordle.candidates import candidates_of
from fivefold.games.wordle.ranking import Ranking, described
from fivefold.games.wordle.traps import trap_notes
from fivefold.models.catalog import DEFAULT_MODEL
from fivefold.models.model import Model
from fivefold.rules.clashes import check_row
from fivefold.rules.feedback import is_win, parse_feedback, score
from fivefold.rules.hard_mode import violation
from fivefold.rules.row import Row
from fivefold.rules.words import shout


class Wordle(Game):
    name = "wordle"
    default_model = DEFAULT_MODEL

    def default_limit(self, rules: Rules) -> int:
        return 6

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        read: list[Row] = []
        for number, (guess, feedback) in enumerate(rows, 1):
            if read and is_win(read[-1].feedback):
                raise IllegalGuessError(f"Row {number - 1} won the game, so no row can follow it.")
            with naming(f"Row {number}"):
                word = model.lexicon.parse(guess)
                if not feedback:
                    raise FeedbackError(f"{shout(word)} needs its colours, as in crane:..y.g")
                read.append(Row(word, parse_feedback(feedback, len(word))))
            check_row(read[-1], number)
        return tuple(read)

    def remaining(self, position: Position) -> tuple[int, ...]:
        return (len(position.derived(candidates_of)),)

    def boards(self, position: Position) -> tuple[Board, ...]:
        return (position.derived(candidates_of).board(position.model, solved=position.won),)

    def cautions(self, position: Position) -> Sequence[str]:
        widened = () if position.won else position.derived(candidates_of).notes(position.model)
        return (*widened, *trap_notes(position, look_ahead=False))

    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        return Row(guess, score(guess, answers[0]))

    def won(self, position: Position) -> bool:
        return bool(position.rows) and is_win(position.rows[-1].feedback)

    def advise(self, position: Position, player: Player, top: int) -> Advice:
        model, candidates = position.model, position.derived(candidates_of)
        ranking = Ranking([], [], "search") if position.over else _rank(position, player, top, top)
        traps = trap_notes(position, ranking.best[0] if ranking.best and ranking.source != "forced" else None)
        return Advice(
            model=model,
            boards=self.boards(position),
            suggestions=tuple(described(one, model, candidates) for one in ranking.best),
            possible_suggestions=tuple(described(one, model, candidates) for one in ranking.possible),
            notes=(*model.notes, *candidates.notes(model), *broken_rules(position), *traps, *ranking.notes),
            coverage=ranking.coverage,
            source=ranking.source,
            nodes=ranking.nodes,
        )

    def choose(self, position: Position, player: Player) -> str:
        pending = player.pending_openers(position)
        return pending[0] if pending else _rank(position, player, 1, 0).best[0].word


def _rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    if player.policy is not None:
        from fivefold.games.wordle.policies import follow

        if followed := follow(player.policy, position):
            return followed
        ranking = _rank(position, replace(player, policy=None), top, possible)
        return replace(
            ranking, notes=("The game has left the saved policy, so this is ordinary advice.", *ranking.notes)
        )
    # The kernels load here, and only those that the strategy needs.
    if player.strategy == "optimal":
        from fivefold.games.wordle import optimal

        return optimal.rank(position, player, top, possible)
    from fivefold.games.wordle import strategies

    ranking = strategies.rank(position, player, top, possible)
    if pending := player.pending_openers(position):
        return Ranking([Suggestion(word=pending[0])], ranking.possible, "forced")
    return ranking


def broken_rules(position: Position) -> list[str]:
    """Rows that were not played by the rules in force are accepted, but may mean a mistyped colour."""
    mode, rows = position.rules.mode, position.rows
    return [
        f"Row {index + 1} was not legal in {mode} mode: {reason}."
        for index, row in enumerate(rows)
        if (reason := violation(row.guess, rows[:index], mode))
    ]


GAMES = {"wordle": Wordle()}
