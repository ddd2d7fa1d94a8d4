"""The `optimal` strategy for many boards: the exact search where it can finish, and otherwise a look-ahead.

First moves ship in `openings.json`, from a longer look-ahead than a user would wait for.

`scripts/make_board_openings.py` makes the file again.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fivefold.engine import loader
from fivefold.engine.arrays import reply_type
from fivefold.errors import InputError
from fivefold.formats.documents import Format, code_identity, digest, recall, remember
from fivefold.games.advice import Ranking, Source, Suggestion, Value
from fivefold.games.boards.layout import layout_of
from fivefold.games.boards.lookahead import SCRIPT_ROWS, Lookahead
from fivefold.games.boards.search import ExactSearch, Outlook, Problem, is_searchable
from fivefold.games.game import Player, Position
from fivefold.notes import Note, percent
from fivefold.rules.objective import Objective
from fivefold.runtime import Stop
from fivefold.settings import SearchSettings

OPENINGS = Format("board-openings", 1)
LISTED = 5  # In each shipped list.
PATH = Path(__file__).with_name("openings.json")


def opening_key(position: Position, player: Player) -> str:
    model, rules = position.model, position.rules
    weights = hashlib.sha256(model.prior.astype("<i8").tobytes()).hexdigest()
    inputs = digest(model.lexicon.identity, weights, str(player.objective), player.settings.search.loss_cost)
    return f"{rules.title.lower().replace(' ', '-')}-{model.name}-{inputs[:16]}"


def shipped_opening(position: Position, player: Player) -> Ranking | None:
    stored = _shipped().get(opening_key(position, player)) if player.use_books else None
    if stored is None:
        return None
    ranking = Ranking.from_dict(stored)
    model = position.model
    return (
        ranking
        if model.playable[model.lexicon.indices(one.word for one in (*ranking.best, *ranking.possible))].all()
        else None
    )


@cache
def _shipped() -> dict[str, Any]:
    return OPENINGS.parse(PATH.read_bytes(), PATH, lambda document: dict(document["openings"]))


# What the default budget buys. Other budgets scale the nodes and the work.
EXACT_NODES = 4_000_000
LATER_WORK, LATER_SHORTLIST = 60_000_000, 48
OPENING_WORK, OPENING_SHORTLIST = 400_000_000, 16
# With a budget of time: a generous guess at the search's speed, and the share of the time that may go to it.
NODES_A_SECOND = 30_000_000
LONG_SHARE = 0.8
MOST_ESTIMATED = SCRIPT_ROWS // 2


class Ranker:
    def __init__(self, position: Position, player: Player) -> None:
        self._position, self._player, budget = position, player, player.budget
        if budget.seconds is not None:
            load_kernels(position.model.lexicon.length)
        self._stop = Stop(budget)
        self._long_stop = Stop(replace(budget, seconds=budget.seconds and budget.seconds * LONG_SHARE))
        self._problem = Problem.of(position, player)
        self._lookahead = Lookahead(self._problem)
        self._seconds = budget.seconds if budget.nodes is None else None
        effort = player.node_limit / SearchSettings().nodes
        self._nodes = max(1, min(int(EXACT_NODES * effort), 2**60))
        self._effort = 1.0 if self._seconds else min(effort, 1000.0)
        self._work = int((LATER_WORK if position.rows else OPENING_WORK) * self._effort)
        self._estimates: dict[int, Outlook] = {}

    def rank(self, top: int, possible: int, first: str | None = None) -> Ranking:
        """`first` is a guess already known to be the choice."""
        problem, model = self._problem, self._position.model
        openers = model.lexicon.indices(self._player.pending_openers(self._position)).tolist()
        script = openers or ([model.lexicon.index[first]] if first else problem.layout.determined[:1])
        leaders = [self._outlook(script)] if script else self._exactly(1) or self._race()
        exact = leaders[0].exact
        best = leaders[:1] if openers else self._following(leaders, top, probes=True)
        hitting = [] if openers else self._following(leaders, possible, probes=False)
        listed, likely = ([problem.stakes.suggestion(model, value) for value in values] for values in (best, hitting))
        source: Source = "forced" if openers else "search" if exact else "shortlist"
        nodes = (self._search.nodes if self._search else 0) + self._lookahead.work // 128
        return Ranking(listed, likely, source, problem.coverage, nodes, () if exact else tuple(self._method()))

    def value(self, words: Sequence[str]) -> Value:
        """Of playing these words in turn, and then playing best."""
        model = self._position.model
        outlook = self._outlook(model.lexicon.indices(words).tolist())
        shown = self._problem.stakes.suggestion(model, outlook)
        guesses, loss = shown.expected_guesses or 0.0, shown.loss_probability or 0.0
        return Value(words[0], guesses, loss, outlook.cost, outlook.exact, self._problem.coverage)

    def _outlook(self, script: Sequence[int]) -> Outlook:
        return (self._exactly(1, script=script) or self._lookahead.value([script], self._work // 4, self._stop))[0]

    @cached_property
    def _needed(self) -> float:
        """A guess at the nodes that the exact search would take."""
        layout = self._problem.layout
        if not is_searchable(self._problem):
            return math.inf
        answers = math.prod(math.perm(len(group.candidates), len(group.boards)) for group in layout.groups)
        words = sum(len(group.candidates) for group in layout.groups if not group.determined)
        # The nodes needed go roughly as the fourth power of the words. Free information from a determined word,
        # or there being only one board, makes it far fewer.
        return max(words**4 * 1.8, answers * 100) / (64 if layout.unsolved == 1 else 4 if layout.determined else 1)

    @cached_property
    def _search(self) -> ExactSearch | None:
        allowed = self._seconds * NODES_A_SECOND if self._seconds else self._nodes
        if self._needed > allowed:
            return None
        most = self._player.settings.search.table_megabytes << 20
        return ExactSearch(self._problem, min(most, 2**16 + int(self._needed) * 2))

    def _exactly(self, places: int, *, probes: bool = True, script: Sequence[int] = ()) -> list[Outlook] | None:
        nodes = self._nodes * 3 // 2 if places > 1 else self._nodes
        if self._search is None:
            return None
        return self._search.rank(places, nodes, self._long_stop, probes=probes, script=script)

    def _race(self) -> list[Outlook]:
        """With time to spare, the race is run again with more guesses and more games."""

        def run(factor: float, stop: Stop) -> list[Outlook]:
            usual = LATER_SHORTLIST if self._position.rows else OPENING_SHORTLIST
            size = min(SCRIPT_ROWS, max(4, int(usual * (self._effort * factor) ** 0.25)))
            return self._lookahead.race(self._lookahead.shortlist(size), int(self._work * factor), stop)

        values = run(1, self._stop)
        for factor in (4, 16, 64, 256, 1024) if self._seconds else ():
            again = run(factor, self._long_stop)
            if self._long_stop.due():
                break
            values = again
        return values

    def _following(self, leaders: list[Outlook], places: int, *, probes: bool) -> list[Outlook]:
        """A list of `places` that begins with the chosen guess, unless that is a probe and `probes` are not wanted."""
        chosen = leaders[0]
        head = [chosen] if probes or self._lookahead.hits[chosen.guess] else []
        if places <= len(head):
            return head[:places]
        rest = self._exactly(places, probes=probes) if chosen.exact else None
        if rest is None:
            rest = self._estimated(leaders, min(places, MOST_ESTIMATED), probes)
        return [*head, *(value for value in rest if value.guess != chosen.guess)][:places]

    def _estimated(self, leaders: list[Outlook], places: int, probes: bool) -> list[Outlook]:
        chosen, lookahead = leaders[0], self._lookahead
        raced = [value.guess for value in leaders if probes or lookahead.hits[value.guess]]
        if len(raced) <= places:
            shortlist = lookahead.shortlist(max(LATER_SHORTLIST // 2, places), probes=probes)
            raced = [value.guess for value in lookahead.race(shortlist, self._work // 4, self._stop, places)]
        guesses = [guess for guess in raced[:places] if guess != chosen.guess]
        for guess in guesses:
            if guess not in self._estimates:
                self._estimates[guess] = lookahead.refined(guess, self._work // max(12, places), self._stop)
        # Sampling may flatter a guess that lost the longer race; it is shown level with the winner.
        values = (self._estimates[guess] for guess in guesses)
        level = (chosen._replace(guess=one.guess, exact=False) if one.cost < chosen.cost else one for one in values)
        return sorted(level, key=lambda value: value.cost)

    def _method(self) -> Iterator[Note]:
        if self._problem.layout.unopened:
            yield Note("estimates.unopened")
        elif self._needed < 30 * NODES_A_SECOND:
            yield Note("needs_budget")
        else:
            yield Note("estimates")
        if self._problem.coverage < 0.9995:
            yield Note("coverage.sampled", share=percent(self._problem.coverage))


def load_kernels(length: int) -> None:
    """Compile or load both searches for words of this length, so that no clock has to run meanwhile."""
    for group in ("tables", "boards"):
        loader.load(group, reply_type(length).name)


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
        remember("boards", key, ranking.to_dict())
    return ranking


def _price(position: Position, player: Player, best: Suggestion) -> str:
    """What going for a short game costs."""
    turns, seconds = player.objective.turns, player.budget.seconds
    if len(position.rows) + position.derived(layout_of).unsolved > min(turns, position.rules.limit):
        return Note("out_of_reach", turns=turns)
    budget = replace(player.budget, seconds=seconds and seconds / 4)
    plain = rank(position, replace(player, objective=Objective(), budget=budget), 1, 1).best[0]
    extra = max(0.0, (best.expected_guesses or 0.0) - (plain.expected_guesses or 0.0))
    about = "" if best.exact and plain.exact else "about "
    return Note("price_of_haste", turns=turns, about=about, chance=percent(best.within_probability or 0.0), extra=extra)
