"""Splitting a game's length into what was expected, what the choices cost and what the colours did.

Each position has one expectation, that of its best guess. A row's two costs are the step from one
expectation to the next, so the sum holds however good or rough the values are.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fivefold.coach.hints import lead_of
from fivefold.coach.odds import odds_of
from fivefold.coach.played import Played
from fivefold.coach.reasons import clues_ignored, fault, praise
from fivefold.coach.report import NOISE, TOP, Review, ReviewedRow, luck_score, skill_score
from fivefold.errors import CancelledError, RefusedError
from fivefold.games.advice import Advice, Suggestion
from fivefold.games.boards.layout import layout_of, story_of, with_figures
from fivefold.games.evaluation import play_out
from fivefold.games.game import Player, Position
from fivefold.notes import Note, percent
from fivefold.rules.calendar import puzzle_number
from fivefold.rules.feedback import Row
from fivefold.rules.objective import Objective
from fivefold.rules.words import shout
from fivefold.runtime import UNLIMITED, Budget, Progress, silent

# When a budget gave no figure, a proof is hardly tried again, but the estimate may run to its end.
RETRY_PROOF_NODES = 1_000_000


class Value(NamedTuple):
    word: str
    guesses: float  # Expected, for the whole game.
    loss_probability: float
    exact: bool
    coverage: float
    from_book: bool


class Valuer:
    """Plays as `suggest` does by default, under the given player's budget and settings."""

    def __init__(self, player: Player) -> None:
        self.player = replace(player, strategy="optimal", objective=Objective(), openers=())
        self._best: dict[tuple[Row, ...], Value] = {}
        self._familiar: dict[tuple[Row, ...], str] = {}

    def best(self, position: Position) -> Value:
        if position.rows not in self._best:
            advice = self._advise(position, self.player)
            self._best[position.rows] = _value_in(advice) or self._forced(position, advice.best)
            self._familiar[position.rows] = lead_of(advice).word
        return self._best[position.rows]

    def familiar(self, position: Position) -> Value:
        """The best familiar word, valued as it would be if it were played."""
        self.best(position)
        return self.played(position, self._familiar[position.rows])

    def played(self, position: Position, word: str) -> Value:
        best = self.best(position)
        if best.word == word:
            return best
        value = self._forced(position, word)
        if not best.from_book:
            return value
        # A book has its own day and budget, so only the gap between two fresh values carries over to it.
        fresh = self._forced(position, best.word)
        risk = best.loss_probability + value.loss_probability - fresh.loss_probability
        return value._replace(guesses=best.guesses + value.guesses - fresh.guesses, loss_probability=max(0.0, risk))

    def choose(self, position: Position, player: Player) -> str:
        """The solver's move, with no second search where the review has already been."""
        known = self._best.get(position.rows)
        word = known.word if known and not player.pending_openers(position) else position.game.choose(position, player)
        self._check_cancel()
        return word

    def risk_adjusted(self, value: Value, position: Position) -> float:
        """What advice is ranked by: a loss costs more than the one extra guess that it counts as."""
        surcharge = max(0, self.player.settings.search.loss_cost - position.rules.limit - 1)
        return value.guesses + surcharge * value.loss_probability

    def _forced(self, position: Position, word: str) -> Value:
        position = self._comparable(position, word)
        forced = replace(self.player, openers=(*(row.guess for row in position.rows), word))
        value = _value_in(self._advise(position, forced)) or _value_in(self._advise(position, _patient(forced)))
        if value is None or value.word != word:
            raise RefusedError(f"Row {position.turn} has too many words left to search, so it cannot be reviewed.")
        return value

    def _comparable(self, position: Position, word: str) -> Position:
        """A word that the user has banned still counts."""
        model = position.model
        if word in model.banned:
            model = replace(model, banned=model.banned - {word})
        return position if model is position.model else Position(model, position.rules, position.rows)

    def _advise(self, position: Position, player: Player) -> Advice:
        advice = position.game.advise(position, player, 1)
        self._check_cancel()
        return advice

    def _check_cancel(self) -> None:
        if self.player.budget.cancelled:
            raise CancelledError("The review was cancelled.")


def _value_in(advice: Advice) -> Value | None:
    first = advice.suggestions[0]
    if first.expected_guesses is None:
        return None
    risk, from_book = first.loss_probability or 0.0, advice.source == "book"
    return Value(first.word, first.expected_guesses, risk, first.exact, advice.coverage, from_book)


def _patient(player: Player) -> Player:
    settings = replace(player.settings, search=replace(player.settings.search, nodes=UNLIMITED))
    return replace(player, settings=settings, budget=Budget(nodes=RETRY_PROOF_NODES, cancel=player.budget.cancel))


def review(played: Played, player: Player, progress: Progress = silent) -> Review:
    """Whatever the player's strategy, the yardstick is always `suggest`'s default.

    The player's openers are the usual ones, with which the solver's own game starts.
    """
    end, share, valuer = played.position, played.share, Valuer(player)
    positions = [*(Position(end.model, end.rules, end.rows[:count]) for count in range(len(end.rows))), end]
    usual, rows = player.pending_openers(positions[0]), []
    for index in range(len(end.rows)):
        progress("Reviewing", index, len(positions))
        rows.append(_reviewed_row(positions[index], positions[index + 1], valuer, usual))
    progress("Reviewing", len(rows), len(positions))
    own = replace(valuer.player, openers=usual)
    solver = play_out(positions[0], own, played.answers, valuer.choose) if played.answers else None
    # Quordle's other modes have numbers of their own, which would read as the daily puzzle's.
    number = share.number if share and (share.day or not end.game.generates_daily) else None
    if number is None and played.day and played.day_source != "today" and end.game.plain_wordle:
        number = puzzle_number(played.day)
    return Review(
        model=end.model,
        rules=end.rules,
        rows=tuple(rows),
        answers=played.answers,
        won=end.won,
        over=end.over,
        solver=solver,
        day=played.day,
        number=number,
        wordlebot=share.wordlebot if share else None,
        day_source=played.day_source,
        notes=(*played.notes, *end.model.notes, *_caveats(played, rows)),
    )


def _reviewed_row(before: Position, after: Position, valuer: Valuer, usual: Sequence[str]) -> ReviewedRow:
    word, feedback = after.rows[-1]
    best = valuer.best(before)
    played = valuer.played(before, word)
    as_good = valuer.risk_adjusted(played, before) <= valuer.risk_adjusted(best, before) + NOISE
    skill_cost = 0.0 if as_good else max(0.0, played.guesses - best.guesses)
    expected_after = float(len(after.rows) + (not after.won)) if after.over else valuer.best(after).guesses
    luck_cost = expected_after - best.guesses - skill_cost
    odds, familiar = odds_of(before, after), valuer.familiar(before)
    boards, left = before.game.boards(before), after.game.boards(after)
    unsolved = [board for board in boards if not board.solved]
    unsolved = unsolved[:1] if before.rules.sequence else unsolved
    behind = valuer.risk_adjusted(played, before) - valuer.risk_adjusted(familiar, before) - NOISE
    is_usual = not before.rows and word in usual[:1]
    return ReviewedRow(
        word=word,
        feedback=feedback,
        best=best.word,
        skill=TOP if as_good else skill_score(skill_cost, played.loss_probability - best.loss_probability),
        luck=luck_score(luck_cost),
        skill_cost=skill_cost,
        luck_cost=luck_cost if abs(luck_cost) > 1e-13 else 0.0,
        expected_before=best.guesses,
        expected_after=expected_after,
        loss_probability=played.loss_probability,
        best_loss_probability=best.loss_probability,
        exact=best.exact and played.exact,
        coverage=min(best.coverage, played.coverage),
        words_before=_words_left(before),
        words_after=_words_left(after),
        bits_expected=with_figures(Suggestion(word=word), before.model, before.derived(layout_of)).entropy or 0.0,
        bits_gained=math.log2(1 / odds.landing) if odds.landing else after.derived(story_of).rows[-1].bits_gained,
        ignored=tuple(clues_ignored(word, before)),
        odds=odds,
        familiar_best=familiar.word,
        familiar_cost=max(0.0, familiar.guesses - best.guesses),
        reason=praise(word, unsolved)
        if as_good
        else fault(word, familiar.word, behind, before, unsolved, usual=is_usual),
        plausible_before=tuple(0 if board.solved else board.plausible for board in boards),
        plausible_after=tuple(0 if board.solved else board.plausible for board in left),
        left=left,
    )


def _words_left(position: Position) -> tuple[int, ...]:
    solved = position.derived(layout_of).solved
    return tuple(0 if board in solved else count for board, count in enumerate(position.remaining))


def _caveats(played: Played, rows: Sequence[ReviewedRow]) -> Iterator[str]:
    model = played.position.model
    for word in played.answers or ():
        if not model.prior[model.lexicon.index[word]]:
            yield Note(
                "unlisted_answer",
                "{word} is not an answer of {model}. Rows are judged by that list while any of its "
                "words fit; then the review widens to every accepted word.",
                word=shout(word),
                model=model.name,
            )
    if played.answers is None:
        yield Note("answer_unknown", "Without the answer, the solver's own game cannot be shown.")
    if rough := [str(number) for number, row in enumerate(rows, 1) if not row.exact]:
        which = f"row{'s' * (len(rough) > 1)} {', '.join(rough)}"
        yield Note("rough_values", "The values of {rows} are estimates, not proofs.", rows=which)
    if (coverage := min(row.coverage for row in rows)) < 0.9995:
        text = "The search covers the likeliest words: at least {share} of the probability in each row."
        yield Note("coverage", text, share=percent(coverage))
