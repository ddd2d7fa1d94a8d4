"""The `optimal` strategy for many boards: the exact search where it can finish, and otherwise a look-ahead."""

from dataclasses import asdict, replace

from fivefold.errors import InputError
from fivefold.games.advice import Suggestion
from fivefold.games.boards.layout import layout_of
from fivefold.games.boards.openings import shipped_opening
from fivefold.games.columns import percent
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.ranking import Ranking
from fivefold.rules.objective import Objective
from fivefold.storage.cache import code_identity, recall, remember
from fivefold.storage.documents import digest


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best that could hit. With `possible` 0, no figures are due."""
    if player.objective.kind == "worst-then-mean":
        raise InputError(f"{position.rules.game.title()} can be played for mean or within:N, not worst-then-mean.")
    determined, forced = position.derived(layout_of).determined, player.pending_openers(position)
    if determined and not possible and not forced:
        return Ranking([Suggestion(word=position.model.guesses[determined[0]])], [], "search")
    ranking = (_searched if position.rows or forced else _opening)(position, player, top, possible)
    if player.objective.kind == "within" and possible:
        return replace(ranking, notes=(*ranking.notes, _price(position, player, ranking.best[0])))
    return ranking


def _searched(position: Position, player: Player, top: int, possible: int, first: str | None = None) -> Ranking:
    from fivefold.games.boards.ranker import Ranker  # The kernels load here.

    return Ranker(position, player).rank(top, possible, first)


def _opening(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The first move takes longest, so it is shipped or remembered."""
    shipped = shipped_opening(position, player)
    usual_limit = position.rules.limit >= position.game.default_limit(position.rules)
    if shipped and usual_limit and top <= len(shipped.best):
        return replace(shipped, best=shipped.best[:top], possible=shipped.possible[:possible])
    first = shipped.best[0].word if shipped and usual_limit else None
    if player.budget.seconds:
        return _searched(position, player, top, possible, first)
    key = digest(
        code_identity("engine", "games/boards"),
        position.model.identity,
        position.rules.to_dict(),
        [str(player.objective), player.node_limit, asdict(player.settings.search), top, possible, first],
    )
    if stored := recall("boards", key):
        return Ranking.from_dict(stored)
    ranking = _searched(position, player, top, possible, first)
    if not player.budget.cancelled:
        remember("boards", key, asdict(ranking))
    return ranking


def _price(position: Position, player: Player, best: Suggestion) -> str:
    """What going for a short game costs."""
    turns, seconds = player.objective.turns, player.budget.seconds
    if len(position.rows) + position.derived(layout_of).unsolved > min(turns, position.rules.limit):
        return f"Finishing in {turns} is out of reach, so the advice is for the fewest guesses."
    budget = replace(player.budget, seconds=seconds and seconds / 4)
    plain = rank(position, replace(player, objective=Objective(), budget=budget), 1, 1).best[0]
    extra = max(0.0, (best.expected_guesses or 0.0) - (plain.expected_guesses or 0.0))
    about = "" if best.exact and plain.exact else "about "
    return (
        f"The chance of finishing in {turns} is {about}{percent(best.within_probability or 0.0)}. "
        f"Going for it costs {about}{extra:.3f} expected guesses more than playing for the fewest."
    )
