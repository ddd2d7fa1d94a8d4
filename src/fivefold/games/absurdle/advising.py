"""Advice and moves from the search for a shortest win."""

import logging

import numpy as np

from fivefold.errors import NoPolicyError
from fivefold.games.absurdle.search import Search, Win
from fivefold.games.advice import Advice, Suggestion
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.candidates import candidates_of
from fivefold.games.wordle.game import broken_rules
from fivefold.games.wordle.ranking import described
from fivefold.rules.words import shout

log = logging.getLogger(__name__)


def advise(position: Position, player: Player, top: int) -> Advice:
    model, pool = position.model, position.derived(candidates_of)
    in_pool = np.isin(np.arange(len(model.lexicon)), pool.words)
    end = position
    while not end.over and (pending := player.pending_openers(end)):
        end = end.play(end.game.reply(end, pending[0], ()))
    forced = tuple(row.guess for row in end.rows[len(position.rows) :])
    search = Search(end, player)
    if forced:
        rest = Win((), True) if end.won else search.shortest
        wins = [Win((*forced, *rest.line), rest.proven)]
        possible = wins if in_pool[model.lexicon.index[forced[0]]] else []
    else:
        wins, possible = search.ranked(top, np.ones_like(in_pool)), search.ranked(top, in_pool)

    def suggestions(found: list[Win]) -> tuple[Suggestion, ...]:
        lengths = [min(len(position.rows) + len(win.line), position.rules.limit + 1) for win in found]
        return tuple(
            described(Suggestion(word=win.line[0], expected_guesses=float(length), exact=win.proven), model, pool)
            for win, length in zip(found, lengths, strict=True)
        )

    return Advice(
        model=model,
        boards=(pool.board(model),),
        suggestions=suggestions(wins),
        possible_suggestions=suggestions(possible),
        notes=(*model.notes, *pool.notes(model), *broken_rules(position), verdict(position, wins[0], bool(forced))),
        source="forced" if forced else "search" if wins[0].proven else "shortlist",
        nodes=search.nodes,
        details={"line": list(wins[0].line), "proven": wins[0].proven},
    )


def verdict(position: Position, win: Win, forced: bool = False) -> str:
    total = len(position.rows) + len(win.line)
    if not win.proven:
        return (
            f"A win in {total} is the shortest found, but it is not proven. More time, with --seconds, may settle it."
        )
    if len(win.line) == 1:
        return "The host has one word left."
    start = " with these openers" if forced else " from here" * bool(position.rows)
    return f"Proven: no win in {total - 1} guess{'es' * (total > 2)} exists{start}, so {total} is the shortest."


class Chooser:
    """The moves of one game. A target changes them: each must make the host keep that word."""

    def __init__(self, target: str | None) -> None:
        self._target = target
        self._plan: tuple[str, ...] = ()  # All the guesses of the game, as last planned.

    def __call__(self, position: Position, player: Player) -> str:
        if player.strategy != "optimal":
            return self._quick(position, player) if self._target else position.game.choose(position, player)
        played = tuple(row.guess for row in position.rows)
        on_course = len(self._plan) > len(played) and self._plan[: len(played)] == played
        if not (self._target and on_course):
            win = Search(position, player, self._target).shortest
            if not self._plan:
                log.info("%s", verdict(position, win))
            self._plan = (*played, *win.line)
        return self._plan[len(played)]

    def _quick(self, position: Position, player: Player) -> str:
        from fivefold.games.wordle.strategies import scorer_of

        pool, target = position.derived(candidates_of), self._target or ""
        if len(pool) == 1:
            return target
        keeping = np.isin(np.arange(len(position.model.lexicon)), Search(position, player, target).root.options)
        if not keeping.any():
            raise NoPolicyError(f"No guess here makes progress and keeps {shout(target)}. `optimal` looks ahead.")
        return position.model.guesses[int(scorer_of(position, player).ranked(pool, keeping)[0][0])]
