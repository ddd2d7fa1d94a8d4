"""Fixed openers on many boards: what they leave behind, and their ranking.

A sum over identical boards ranks words as one board does, so Wordle ranks them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import CancelledError, InputError
from fivefold.games.evaluation import draw_targets
from fivefold.games.game import Player, Position, replay
from fivefold.games.judging import Figures, Judge, Nominees, OpenerQuery, Opening
from fivefold.games.playthrough import Playthrough, Statistic, Target
from fivefold.games.wordle.openers import MeasureJudge
from fivefold.models.model import Model
from fivefold.notes import Note, percent
from fivefold.rules.feedback import Row
from fivefold.rules.words import shout
from fivefold.runtime import Budget


class Aftermath(NamedTuple):
    determined: bool  # Some unsolved board's word is known.
    forced: bool  # Typing known words, each of which reveals more, finishes the game.


class Sample:
    """Games whose answers are known, with no search or `Position` needed to play them."""

    def __init__(self, start: Position, targets: Sequence[Target]) -> None:
        lexicon = start.model.lexicon
        hidden = np.array([lexicon.indices(target) for target in targets])
        self._words = np.union1d(np.flatnonzero(start.model.prior), hidden)
        self._games: list[list[int]] = np.searchsorted(self._words, hidden).tolist()
        self._lexicon, self._visible = lexicon, 1 if start.rules.sequence else hidden.shape[1]
        self._replies = cache(lambda guess: lexicon.spelling.replies(guess, self._words).astype(np.int32))

    def after(self, openers: Sequence[str]) -> list[Aftermath]:
        guesses = self._lexicon.indices(openers).tolist()
        labels = np.unique([self._replies(guess) for guess in guesses], axis=1, return_inverse=True)[1].ravel()
        members = cache(lambda label: np.flatnonzero(labels == label))
        return [
            self._finish({word: members(labels[word]) for word in game if self._words[word] not in guesses})
            for game in self._games
        ]

    def _finish(self, boards: dict[int, Ints]) -> Aftermath:
        """`boards` has the words left, by each unsolved board's answer."""
        determined = False
        while boards:
            shown = list(boards)[: self._visible]
            small = (word for word in shown if len(boards[word]) <= len(shown))
            known = next((word for word in small if set(boards[word].tolist()) <= set(shown)), None)
            if known is None:
                break
            determined, codes = True, self._replies(int(self._words[known]))
            boards = {word: left[codes[left] == codes[word]] for word, left in boards.items() if word != known}
        return Aftermath(determined, not boards)


def shares(results: Sequence[Aftermath]) -> dict[str, float]:
    return {name: sum(getattr(one, name) for one in results) / len(results) for name in Aftermath._fields}


def next_guesses(words: Iterable[str], games: int) -> list[dict[str, Any]]:
    """How often each of `words` came up, commonest first."""
    counts = sorted(Counter(words).items(), key=lambda pair: (-pair[1], pair[0]))
    return [{"word": word, "share": count / games} for word, count in counts]


def next_guesses_text(listed: Sequence[dict[str, Any]], model: Model, most: int = 5) -> str:
    shown = ", ".join(f"{model.display(one['word'])} {percent(one['share'])}" for one in listed[:most])
    return f"{shown}, ..." if len(listed) > most else shown


def statistics(start: Position, player: Player, games: Sequence[Playthrough]) -> Iterator[Statistic]:
    fixed = player.pending_openers(start)
    if not fixed:
        return
    openers = (*(row.guess for row in start.rows), *fixed)
    sample = Sample(start, [game.answers for game in games])
    stages = [sample.after(openers[:count]) for count in range(1, len(openers) + 1)]
    for key, label in (("determined", "A board is determined"), ("forced", "The finish is forced")):
        values = [shares(stage)[key] for stage in stages]
        text = ", ".join(f"{percent(share)} after {shout(word)}" for word, share in zip(openers, values, strict=True))
        yield Statistic(key, label, values, text)
    chosen = (
        game.guesses[len(openers)]
        for game, result in zip(games, stages[-1], strict=True)
        if not result.determined and len(game.rows) > len(openers)
    )
    listed = next_guesses(chosen, len(games))
    text = next_guesses_text(listed, start.model) or "always a determined word"
    yield Statistic("next_guesses", "Best next guess, if none is determined", listed, text)


DEFAULT_GAMES = 500


class BoardsJudge(Judge):
    """One board's leaders, with what they leave behind on many. `optimal` orders them by a look-ahead."""

    def __init__(self, start: Position, player: Player, query: OpenerQuery) -> None:
        super().__init__(query)
        if max(map(len, query.given), default=query.length) > start.rules.limit:
            raise InputError(f"The openers are more than the {start.rules.limit} guesses that the game allows.")
        self._start, self._player, self._searched = start, player, player.strategy == "optimal"
        measuring = replace(player, strategy="entropy") if self._searched else player
        self._one_board = MeasureJudge(Position(start.model), measuring, replace(query, exact=False))
        self.measure = "expected guesses" if self._searched else self._one_board.measure
        self.figure = "expected_guesses" if self._searched else "entropy"
        self._targets = draw_targets(start, query.games or DEFAULT_GAMES, player.seed)
        self.games = len(self._targets)
        self.notes = [
            *self._one_board.notes,
            Note("sampled_games", games=self.games),
        ]
        valuer = start.game.valuer(start, replace(player, budget=Budget(cancel=player.budget.cancel)))
        self._value = cache(lambda words: valuer.value(*words))

    def nominees(self) -> Nominees:
        found = self._one_board.nominees()
        return Nominees(found.openings, False, len(found.openings)) if self._searched else found

    def costs(self, openings: Sequence[Opening]) -> Sequence[float]:
        return [self._value(words).cost for words in openings] if self._searched else self._one_board.costs(openings)

    def figures(self, openings: Sequence[Opening]) -> list[Figures]:
        sample, listed = Sample(self._start, self._targets), []
        for done, words in enumerate(openings):
            self.query.progress("Sampling games", done, len(openings))
            results, bits = sample.after(words), self._one_board.measured(words)["entropy"]
            figures: Figures = {"entropy": bits * self._start.game.hidden_words, **shares(results)}
            if self._searched or self.query.exact:
                figures["expected_guesses"] = self._value(words).guesses
            if self.query.given:
                figures["next_guesses"] = self._next_guesses(words, results)
            listed.append(figures)
        return listed

    def _next_guesses(self, words: Opening, results: Sequence[Aftermath]) -> list[dict[str, Any]]:
        """The strategy's choice in each game that has no determined word."""
        player = replace(self._player, openers=(), budget=Budget(cancel=self._player.budget.cancel))
        chosen = []
        for done, (target, result) in enumerate(zip(self._targets, results, strict=True)):
            self.query.progress(f"Next guesses after {' '.join(words)}", done, len(results))
            if player.budget.cancelled:
                raise CancelledError("The ranking was cancelled.")
            if not result.determined and not result.forced:
                position = replay(self._start, [Row(word, "") for word in words], target)
                if not position.over:
                    chosen.append(position.game.choose(position, player))
        return next_guesses(chosen, len(results))
