"""Wordle as a `Game`."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from fivefold.errors import FeedbackError, IllegalGuessError, RefusedError, naming
from fivefold.games.advice import Board, Ranking, Suggestion, Valuer
from fivefold.games.candidates import candidates_of, described, familiar_among
from fivefold.games.game import Advice, Game, Linked, Player, Position, Replay, Rules
from fivefold.games.judging import Judge, OpenerQuery
from fivefold.games.playthrough import Playthrough, Target
from fivefold.games.wordle.traps import trap_notes
from fivefold.models.history import History, answer_on, history_for
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.calendar import puzzle_number, today
from fivefold.rules.clues import MODES, check_row, violation
from fivefold.rules.feedback import Row, decode, is_win, parse_feedback, score
from fivefold.rules.words import shout
from fivefold.runtime import Progress


class OneBoard(Game):
    """Wordle's colours on one board, whoever hosts the game."""

    modes = MODES

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        read: list[Row] = []
        for number, (guess, feedback) in enumerate(rows, 1):
            if read and is_win(read[-1].feedback):
                raise IllegalGuessError(f"Row {number - 1} won the game, so no row can follow it.")
            with naming(f"Row {number}", row=number):
                word = model.lexicon.parse(guess)
                if not feedback:
                    raise FeedbackError(Note("needs_colours", word=shout(word)))
                read.append(Row(word, parse_feedback(feedback, len(word))))
            check_row(read[-1], number)
        return tuple(read)

    def remaining(self, position: Position) -> tuple[int, ...]:
        return (len(position.derived(candidates_of)),)

    def boards(self, position: Position) -> tuple[Board, ...]:
        return (position.derived(candidates_of).board(position.model, solved=position.won),)

    def cautions(self, position: Position) -> Sequence[str]:
        widened = () if position.won else position.derived(candidates_of).notes(position.model)
        return (*widened, *broken_rules(position), *trap_notes(position, look_ahead=False))

    def reply(self, position: Position, guess: str, answers: Sequence[str]) -> Row:
        return Row(guess, score(guess, answers[0]))

    def colourings(self, model: Model, rules: Rules, rows: Sequence[Row], guess: str) -> list[Linked]:
        """All words at once, since a page waits for this before every move."""
        left = Position(model, rules, rows).derived(candidates_of).words
        codes = set(model.lexicon.spelling.replies(model.lexicon.index[guess], left).tolist())
        patterns = sorted(decode(code, len(guess)) for code in codes)
        return [Linked(list(range(len(guess))), [list(pattern) for pattern in patterns])]

    def won(self, position: Position) -> bool:
        return bool(position.rows) and is_win(position.rows[-1].feedback)

    def advise(self, position: Position, player: Player, top: int) -> Advice:
        model, candidates = position.model, position.derived(candidates_of)
        top = 1 if player.detail == "best" else top
        ranking = Ranking([], [], "search") if position.over else _rank(position, player, top, top)
        familiar = ranking.familiar or familiar_among(model, ranking.best, ranking.possible)
        traps = trap_notes(position, ranking.best[0] if ranking.best and ranking.source != "forced" else None)
        (board,) = self.boards(position)
        listed = {*ranking.best, *ranking.possible, *familiar}
        figured = {one: described(one, model, candidates, board.plausible) for one in listed}
        return Advice(
            position=position,
            boards=(board,),
            suggestions=tuple(figured[one] for one in ranking.best),
            possible_suggestions=tuple(figured[one] for one in ranking.possible),
            familiar_suggestions=tuple(figured[one] for one in familiar),
            notes=(*model.notes, *candidates.notes(model), *broken_rules(position), *traps, *ranking.notes),
            coverage=ranking.coverage,
            source=ranking.source,
            nodes=ranking.nodes,
        )

    def choose(self, position: Position, player: Player) -> str:
        pending = player.pending_openers(position)
        return pending[0] if pending else _rank(position, player, 1, 0).best[0].word


class Wordle(OneBoard):
    """The NYT's game: its answer is fixed, and its days have a history."""

    name = "wordle"
    default_model = None
    reviewable = True

    def check_tree(self, wanted: str) -> None:
        """Its strategies are such trees."""

    def puzzle_number(self, day: dt.date | None, stated: int | None = None) -> int | None:
        return puzzle_number(day) if day and stated is None else stated

    def past_answers(self, day: dt.date) -> History:
        return history_for(day)

    def daily_answers(self, day: dt.date, rules: Rules, played: Replay | None = None) -> Sequence[str]:
        if day >= today():
            raise RefusedError(Note("not_past"))
        if (answer := answer_on(day)) is None:
            raise RefusedError(Note("day_missing", day=str(day)))
        return (answer,)

    def valuer(self, position: Position, player: Player) -> Valuer:
        from fivefold.games.wordle.valuer import SearchValuer

        return SearchValuer(position, player)

    def judge(self, start: Position, player: Player, query: OpenerQuery) -> Judge:
        from fivefold.games.wordle import openers

        return openers.judge(start, player, query)

    def play_quickly(
        self, start: Position, player: Player, targets: Sequence[Target], progress: Progress
    ) -> list[Playthrough] | None:
        from fivefold.games.wordle.walk import walk_quickly

        return walk_quickly(start, player, targets, progress)


def _rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    if player.policy is not None:
        from fivefold.games.wordle.policies import follow

        if followed := follow(player.policy, position):
            return followed
        ranking = _rank(position, replace(player, policy=None), top, possible)
        return replace(
            ranking,
            notes=(
                Note("left_policy"),
                *ranking.notes,
            ),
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
        Note("illegal_row", row=index + 1, mode=mode, reason=reason)
        for index, row in enumerate(rows)
        if (reason := violation(row.guess, rows[:index], mode))
    ]


GAMES = {"wordle": Wordle()}
