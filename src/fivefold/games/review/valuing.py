"""What the best guess and the played one were worth. Both figures come from the game's own advice."""

from dataclasses import replace
from typing import NamedTuple

from fivefold.errors import CancelledError, RefusedError
from fivefold.execution.budget import UNLIMITED, Budget
from fivefold.games.advice import Advice
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.optimal import scheduled_day
from fivefold.rules.objective import Objective
from fivefold.rules.row import Row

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

    def best(self, position: Position) -> Value:
        if position.rows not in self._best:
            advice = self._advise(position, self.player)
            self._best[position.rows] = _value_in(advice) or self._forced(position, advice.best)
        return self._best[position.rows]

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
        word = known.word if known else position.game.choose(position, player)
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
        """An opener is valued on the day that the best one was, and a word that the user has banned still counts."""
        model = position.model
        if not position.rows and position.game.hidden_words == 1 and model.date and model.on_day:
            day = scheduled_day(model.date, self.player.settings.book.refresh_days)
            if day != model.date and word in (earlier := model.on_day(day)).lexicon:
                model = earlier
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
