"""`openers` for many boards. A sum over identical boards ranks words as one board does, so Wordle ranks them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fivefold.errors import CancelledError, InputError
from fivefold.execution.budget import Budget
from fivefold.games.boards import optimal
from fivefold.games.boards.fixed_openers import Aftermath, Sample, next_guesses, next_guesses_text, shares
from fivefold.games.columns import percent
from fivefold.games.known_answers import replay
from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking
from fivefold.games.position import Position
from fivefold.games.targets import Target, draw_targets
from fivefold.games.wordle import openers as one_board
from fivefold.rules.row import Row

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
    title, notes = ranking.title, [f"The shares are of {len(targets):,} random games; --games changes that."]
    if searched:
        openers.sort(key=lambda opener: opener.figures["expected_guesses"], reverse=query.worst)
        title += ", in order of expected guesses"
    if searched or query.exact:
        notes.append("The expected guesses are estimates, from sampled games played on with a quick policy.")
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
