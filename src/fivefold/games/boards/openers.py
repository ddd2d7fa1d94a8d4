"""Fixed openers on many boards: what they leave behind, and their ranking.

A sum over identical boards ranks words as one board does, so Wordle ranks them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.errors import CancelledError, InputError
from fivefold.games.boards import optimal
from fivefold.games.evaluation import draw_targets
from fivefold.games.game import Player, Position, replay
from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.playthrough import Playthrough, Statistic, Target
from fivefold.games.wordle import openers as one_board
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
    return shown + ", ..." * (len(listed) > most)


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


def rank_openers(query: OpenerQuery) -> OpenerRanking:
    start, searched = query.start, query.player.strategy == "optimal"
    player = replace(query.player, strategy="entropy") if searched else query.player
    ranking = one_board.rank_openers(replace(query, start=Position(start.model), player=player, exact=False))
    if max(len(opener.words) for opener in ranking.openers) > start.rules.limit:
        raise InputError(f"The openers are more than the {start.rules.limit} guesses that the game allows.")
    targets = draw_targets(start, query.games or DEFAULT_GAMES, query.player.seed)
    sample, openers = Sample(start, targets), []
    for done, (words, figures) in enumerate(ranking.openers):
        query.progress("Sampling games", done, len(ranking.openers))
        results = sample.after(words)
        shown: dict[str, Any] = {"entropy": figures["entropy"] * start.game.hidden_words, **shares(results)}
        if searched or query.exact:
            fixed = replace(query.player, strategy="optimal", openers=words, budget=Budget())
            shown["expected_guesses"] = optimal.rank(start, fixed, 1, 1).best[0].expected_guesses
        if query.given:
            shown["next_guesses"] = _next_guesses(query, words, targets, results)
        openers.append(Opener(words, shown))
    title, notes = (
        ranking.title,
        [Note("sampled_games", "The shares are of {games:,} random games.", games=len(targets))],
    )
    if searched:
        openers.sort(key=lambda opener: opener.figures["expected_guesses"], reverse=query.worst)
        title += ", in order of expected guesses"
    if searched or query.exact:
        notes.append(
            Note("estimates", "The expected guesses are estimates, from sampled games played on with a quick policy.")
        )
    columns = {
        "expected_guesses": Column("Expected guesses", "{:.3f}".format),
        "entropy": Column("Bits", "{:.2f}".format),
        "determined": Column("Determined", percent),
        "forced": Column("Forced", percent),
        "next_guesses": Column("Best next", partial(next_guesses_text, model=start.model, most=3)),
    }
    used = {key: column for key, column in columns.items() if key in openers[0].figures}
    proven = ranking.proven and not searched
    return OpenerRanking(tuple(openers), used, title, proven, (*ranking.notes, *notes), {"games": len(targets)})


def _next_guesses(
    query: OpenerQuery, words: Sequence[str], targets: Sequence[Target], results: Sequence[Aftermath]
) -> list[dict[str, Any]]:
    """The strategy's choice in each game that has no determined word."""
    player, chosen = replace(query.player, openers=(), budget=Budget(cancel=query.player.budget.cancel)), []
    for done, (target, result) in enumerate(zip(targets, results, strict=True)):
        query.progress(f"Next guesses after {' '.join(words)}", done, len(targets))
        if player.budget.cancelled:
            raise CancelledError("The ranking was cancelled.")
        if not result.determined and not result.forced:
            position = replay(query.start, [Row(word, "") for word in words], target)
            chosen += [] if position.over else [position.game.choose(position, player)]
    return next_guesses(chosen, len(targets))
