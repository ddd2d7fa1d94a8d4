"""Advice for a Squardle position."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from fivefold.errors import InputError
from fivefold.execution.threads import Stop
from fivefold.games.advice import Advice, Source, Suggestion
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.squardle.boards import spelled
from fivefold.games.squardle.opening import shipped_opening
from fivefold.games.squardle.state import grid_details, standing_of, survey_at, word_boards
from fivefold.games.squardle.words import words_of
from fivefold.rules.squardle.grid import ALL_SOLVED
from fivefold.rules.squardle.hints import score
from fivefold.storage.settings.play import SearchSettings

if TYPE_CHECKING:
    from fivefold.games.squardle.ranking import Ranked, Ranker

NODES = 10_000_000  # For one move, at the default `search.nodes`; that setting scales it.


def choose(position: Position, player: Player) -> str:
    prepared, _ = _prepared(position, player)
    return prepared[0].word if prepared else _ranker(position, player).choose()


def advise(position: Position, player: Player, top: int) -> Advice:
    prepared, source = _prepared(position, player)
    advice = Advice(
        model=position.model,
        boards=word_boards(position),
        suggestions=() if position.over else tuple(prepared[:top]),
        possible_suggestions=(),
        notes=(*position.model.notes, *_remarks(position)),
        source=source,
        details=grid_details(position) | {"finish": None},
    )
    if position.over or prepared:
        return advice
    ranker = _ranker(position, player)
    ranker.choose()
    best, possible = (
        tuple(_described(position, ranker, one) for one in ranker.ranking(top, possible=only)) for only in (False, True)
    )
    notes = advice.notes
    if not ranker.searched:
        notes += ("Too many boards are left to search within the budget, so the expected guesses are estimates.",)
    return replace(
        advice,
        suggestions=best,
        possible_suggestions=possible,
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
    suggestion = Suggestion(word=ranked.word, expected_guesses=ranked.turn, exact=ranked.exact)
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
        yield "The number of boards and the words' chances are estimated from an unbiased sample."
    if len(set(position.model.weights)) > 1:
        yield f"Squardle draws its words by how they cross, so the weights of {position.model.name} are not used."
