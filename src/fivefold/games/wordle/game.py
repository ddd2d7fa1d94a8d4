"""Wordle as a `Game`."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags
from fivefold.errors import CancelledError, FeedbackError, IllegalGuessError, RefusedError, naming
from fivefold.games.advice import Advice, Board, Suggestion
from fivefold.games.candidates import Candidates, Ranking, candidates_of, described, familiar_among, legal_guesses
from fivefold.games.evaluation import Playthrough, Target
from fivefold.games.game import Game, Player, Position, Replay, Rules
from fivefold.games.openers import OpenerQuery, OpenerRanking
from fivefold.games.wordle.traps import trap_notes
from fivefold.models.history import answer_on
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.calendar import today
from fivefold.rules.clues import check_row, violation
from fivefold.rules.feedback import GREEN, Row, decode, is_win, parse_feedback, score
from fivefold.rules.words import shout
from fivefold.runtime import Progress


class Wordle(Game):
    name = "wordle"
    family = "wordle"
    default_model: str | None = None
    plain_wordle = True

    def default_limit(self, rules: Rules) -> int:
        return 6

    def read_rows(self, model: Model, rules: Rules, rows: Sequence[Row]) -> tuple[Row, ...]:
        read: list[Row] = []
        for number, (guess, feedback) in enumerate(rows, 1):
            if read and is_win(read[-1].feedback):
                raise IllegalGuessError(f"Row {number - 1} won the game, so no row can follow it.")
            with naming(f"Row {number}", row=number):
                word = model.lexicon.parse(guess)
                if not feedback:
                    raise FeedbackError(Note("needs_colours", "{word} needs its colours.", word=shout(word)))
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
        familiar = ranking.familiar or familiar_among(model, ranking.best, ranking.possible)
        traps = trap_notes(position, ranking.best[0] if ranking.best and ranking.source != "forced" else None)
        return Advice(
            model=model,
            boards=self.boards(position),
            suggestions=tuple(described(one, model, candidates) for one in ranking.best),
            possible_suggestions=tuple(described(one, model, candidates) for one in ranking.possible),
            familiar_suggestions=tuple(described(one, model, candidates) for one in familiar),
            notes=(*model.notes, *candidates.notes(model), *broken_rules(position), *traps, *ranking.notes),
            coverage=ranking.coverage,
            source=ranking.source,
            nodes=ranking.nodes,
        )

    def choose(self, position: Position, player: Player) -> str:
        pending = player.pending_openers(position)
        return pending[0] if pending else _rank(position, player, 1, 0).best[0].word

    def daily_answers(self, day: dt.date, rules: Rules, played: Replay | None = None) -> Sequence[str]:
        if day >= today():
            raise RefusedError(Note("not_past", "Only past puzzles can be played here, so that none is spoiled."))
        if (answer := answer_on(day)) is None:
            raise RefusedError(Note("day_missing", "The history has no answer for {day}.", day=str(day)))
        return (answer,)

    def rank_openers(self, query: OpenerQuery) -> OpenerRanking:
        from fivefold.games.wordle import openers

        return openers.rank_openers(query)

    def play_quickly(
        self, start: Position, player: Player, targets: Sequence[Target], progress: Progress
    ) -> list[Playthrough] | None:
        return _walk_quickly(start, player, targets, progress)


def _rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    if player.policy is not None:
        from fivefold.games.wordle.policies import follow

        if followed := follow(player.policy, position):
            return followed
        ranking = _rank(position, replace(player, policy=None), top, possible)
        return replace(
            ranking,
            notes=(
                Note("left_policy", "The game has left the saved policy, so this is ordinary advice."),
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
        Note(
            "illegal_row", "Row {row} was not legal in {mode} mode: {reason}.", row=index + 1, mode=mode, reason=reason
        )
        for index, row in enumerate(rows)
        if (reason := violation(row.guess, rows[:index], mode))
    ]


class Node(NamedTuple):
    rows: tuple[Row, ...]
    remaining: tuple[tuple[int, ...], ...]
    forced: int
    candidates: Candidates
    legal: Flags  # Before the last row.


def _walk_quickly(
    start: Position, player: Player, targets: Sequence[Target], progress: Progress
) -> list[Playthrough] | None:
    """A quick strategy's tree, walked on arrays, which is far cheaper than making each `Position`.

    None where the general walk is needed: for a search, or for a target that the model must widen to reach.
    """
    model, rules = start.model, start.rules
    wanted = model.flags(word for (word,) in targets)
    if player.strategy == "optimal" or start.over or not model.prior[wanted].all():
        return None
    from fivefold.games.wordle.strategies import scorer_of

    scorer, spelling, limit = scorer_of(start, player), model.lexicon.spelling, rules.limit
    finished: dict[str, Playthrough] = {}
    pending = [Node(start.rows, (), 0, start.derived(candidates_of), legal_guesses(start))]
    while pending:
        rows, remaining, forced, candidates, legal = pending.pop()
        if player.budget.cancelled:
            raise CancelledError("The evaluation was cancelled.")
        if rules.mode != "normal" and len(candidates) > 1:
            legal = legal & spelling.allowed(rows[-1:], rules.mode)
        openers = player.pending_openers(Position(model, rules, rows)) if len(rows) < len(player.openers) else ()
        if callable(player.strategy):
            scorer = scorer_of(Position(model, rules, rows), player)
        guess = model.lexicon.index[openers[0]] if openers else scorer.best(candidates, legal)
        for feedback, bucket in _buckets(start, guess, candidates):
            played, left = (*rows, Row(model.guesses[guess], feedback)), (*remaining, (len(bucket),))
            if is_win(feedback) or len(played) == limit:
                for word in map(model.guesses.__getitem__, bucket.words.tolist()):
                    finished[word] = Playthrough((word,), played, is_win(feedback), left, forced + bool(openers))
            elif wanted[bucket.words].any():
                pending.append(Node(played, left, forced + bool(openers), bucket, legal))
        if len(candidates) > 2:
            progress("Playing", min(len(finished), len(targets)), len(targets))
    return [finished[word] for (word,) in targets]


def _buckets(start: Position, guess: int, candidates: Candidates) -> list[tuple[str, Candidates]]:
    lexicon, words = start.model.lexicon, candidates.words
    if len(words) == 1 and words[0] == guess:
        return [(GREEN * lexicon.length, candidates)]
    places: dict[int, list[int]] = {}
    for place, code in enumerate(lexicon.spelling.replies(guess, words).tolist()):
        places.setdefault(code, []).append(place)
    chosen = {code: np.array(found) for code, found in places.items()}
    return [
        (decode(code, lexicon.length), Candidates(words[at], candidates.weights[at])) for code, at in chosen.items()
    ]


GAMES = {"wordle": Wordle()}
