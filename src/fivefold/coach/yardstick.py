"""Whom a player is compared with: a perfect player who knows the familiar words and remembers no past answers.

In place of the daily model it has the weights of `editor`, and the values of its openers ship in `data/`. Both are
made by `scripts/make_yardstick.py`. Under any other model it knows that model, and still plays only familiar words.
"""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import compress
from pathlib import Path

import numpy as np

from fivefold.errors import CancelledError
from fivefold.games.advice import PLAUSIBLE_SHARE, Board, Value, Valuer, plausible_count
from fivefold.games.game import Player, Position, Rules
from fivefold.models.catalog import EDITOR_FILE, make_model
from fivefold.models.history import History
from fivefold.models.lexicon import Lexicon, bundled_lexicon
from fivefold.models.model import Model
from fivefold.models.priors import offensive_words
from fivefold.models.user_words import UserWords
from fivefold.rules.feedback import Row
from fivefold.rules.objective import Objective
from fivefold.settings import SearchSettings, Settings

DAILY = "daily"
# Most daily positions are proven within this. In the rest, a proof takes seconds and changes a value by under 0.01.
DAILY_NODES = 5_000_000
OPENERS_FILE = Path(__file__).parent / "data" / "yardstick-openers.json"


def yardstick_model(accepted: Iterable[str] = ()) -> Model:
    """The daily model with no word marked as used. Any further `accepted` words are as unlikely as can be."""
    return _with_words(frozenset(accepted).difference(bundled_lexicon("nyt-guesses").index))


@lru_cache(maxsize=2)
def _with_words(further: frozenset[str]) -> Model:
    bundled = bundled_lexicon("nyt-guesses")
    lexicon = Lexicon([*bundled.words, *further]) if further else bundled
    prior = np.ones(len(lexicon), np.int64)
    prior[lexicon.indices(bundled.words) if further else ...] = np.load(EDITOR_FILE)
    return Model(DAILY, lexicon, prior, offensive=offensive_words())


@lru_cache(maxsize=1)
def _without_history(day: dt.date) -> Model:
    return make_model(DAILY, day, History(), UserWords(), Settings())


@lru_cache(maxsize=4)
def as_known(model: Model) -> Model:
    """A model cut down to the familiar words. If many of its answers are not, the likely ones count as known too."""
    known = model.familiar & ~model.flags(model.banned)
    if model.prior[known].sum() < PLAUSIBLE_SHARE * model.prior.sum():
        answers = model.ranked(model.prior)
        known[answers[: plausible_count(model.prior[answers] / model.prior.sum())]] = True
    vocabulary = frozenset(compress(model.guesses, known))
    return replace(
        model, prior=model.prior * known, vocabulary=vocabulary, everyday=frozenset(), recovery="frequency", on_day=None
    )


class Yardstick:
    """The yardstick in one position. Make one for a game with `at`, and walk down its rows with `after`."""

    def __init__(
        self,
        position: Position,
        known: Position,
        player: Player,
        valuer: Valuer,
        days_model: Callable[[], Model] | None,
    ) -> None:
        self.position = position  # Under the whole model, for counting the words that fit.
        self.known = known  # The same rows, under the words that a person knows.
        self._player, self._valuer, self._days_model = player, valuer, days_model
        self._next: dict[Row, Yardstick] = {}
        self._values: dict[str, Value] = {}

    @classmethod
    def at(
        cls,
        position: Position,
        player: Player,
        *,
        past_answers: bool = False,
        days_model: Callable[[], Model] | None = None,
    ) -> Yardstick:
        """With `past_answers` a daily model keeps its history.

        A position that is already under `yardstick_model` may come with a way to load its day's own model, which
        takes time and so is put off until a guess needs it.
        """
        given = position.model
        if given.name == DAILY and given.date:
            days_model = days_model or (lambda: given)
            if not past_answers:
                position = Position(yardstick_model(given.guesses), position.rules, position.rows)
        player = replace(player, strategy="optimal", objective=Objective(), openers=())
        if given.name == DAILY and player.budget.seconds is None:
            player = replace(player, budget=replace(player.budget, nodes=min(player.node_limit, DAILY_NODES)))
        known = Position(as_known(position.model), position.rules, position.rows)
        return cls(position, known, player, known.game.valuer(known, player), days_model)

    def after(self, row: Row) -> Yardstick:
        if row not in self._next:
            position, known = self.position.play(row), self.known.play(row)
            self._next[row] = Yardstick(position, known, self._player, self._valuer.after(row), self._days_model)
        return self._next[row]

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        """The known words that each board could still be; or, if there are none, the accepted ones."""
        return self.known.boards

    @cached_property
    def best(self) -> Value:
        if shipped := self._shipped():
            return self.value(next(iter(shipped)))
        return self._finished(self._valuer.best(exact=bool(self.known.rows)))

    def value(self, word: str) -> Value:
        """Of any accepted word, with best familiar play after it."""
        if word not in self._values:
            self._values[word] = self._value(word)
        return self._values[word]

    def advisers(self, *, few_words: bool) -> Iterator[Model]:
        """The models behind that day's advice: with the player's history, and without any.

        The second knows less of the editor's taste, which a person cannot be held to between two everyday words.
        It differs enough to ask only when few words are left.
        """
        if self._days_model is None:
            return
        yield (model := self._days_model())
        forgets = self.position.model.date is None
        if forgets and model.last_used and model.date and few_words:
            yield _without_history(model.date)

    def against_advice(self, word: str, model: Model) -> tuple[Value, Value] | None:
        """The values of a word and of a model's familiar advice. None if that could not make the word look better."""
        if not all(guess in model.lexicon for guess in (word, *(row.guess for row in self.known.rows))):
            return None
        position = Position(model, self.known.rules, self.known.rows)
        valuer = position.game.valuer(position, self._player)
        played = self._finished(valuer.value(word))
        # The advice is at least as good as the yardstick's word, and valuing one word is far quicker than finding it.
        rival, own = valuer.value(self.best.word), self.value(word)
        if played.guesses - rival.guesses >= own.guesses - self.best.guesses > 0 and own.loss <= self.best.loss:
            return None
        advised = self._finished(valuer.familiar())
        return (advised if advised.word == word else played), advised

    def knows(self, word: str) -> bool:
        return word in (self.known.model.vocabulary or ())

    def _value(self, word: str) -> Value:
        if shipped := self._shipped().get(word):
            guesses, loss = shipped
            cost = guesses + (SearchSettings.loss_cost - self.known.rules.limit - 1) * loss
            return Value(word, guesses, loss, cost, exact=False, coverage=SearchSettings.coverage)
        return self._finished(self._valuer.value(word, exact=bool(self.known.rows)))

    def _shipped(self) -> dict[str, list[float]]:
        """The shipped openers, best first, if this is the opening that they were valued in."""
        rules, model = self.known.rules, self.position.model
        usual = str(rules) == str(Rules(mode=rules.mode))
        usual &= self._player.settings.search.loss_cost == SearchSettings.loss_cost
        if self.known.rows or not usual or model.name != DAILY or model.date:
            return {}
        return _shipped_openers().get(rules.mode, {})

    def _finished(self, value: Value) -> Value:
        if self._player.budget.cancelled:
            raise CancelledError("The review was cancelled.")
        return value


@cache
def _shipped_openers() -> dict[str, dict[str, list[float]]]:
    """For each mode and opener: the expected guesses, and the chance of losing."""
    openers: dict[str, dict[str, list[float]]] = json.loads(OPENERS_FILE.read_bytes())
    return openers
