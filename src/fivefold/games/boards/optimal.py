"""The `optimal` strategy for many boards: the exact search where it can finish, and otherwise a look-ahead."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache, cached_property

import numpy as np

from fivefold.engine.boards.crowding import MOST_PAIRED, crowding
from fivefold.execution.budget import Budget
from fivefold.execution.threads import Stop
from fivefold.games.advice import Source, Suggestion
from fivefold.games.boards.exact import ExactSearch, is_searchable
from fivefold.games.boards.layout import layout_of
from fivefold.games.boards.lookahead import SCRIPT_ROWS, SHORTLIST, Lookahead
from fivefold.games.boards.problem import Problem, Value
from fivefold.games.columns import percent
from fivefold.games.player import Player
from fivefold.games.position import Position, Rules
from fivefold.games.wordle.ranking import Ranking
from fivefold.models.model import Model
from fivefold.rules.objective import Objective
from fivefold.storage.cache import code_identity, recall, remember
from fivefold.storage.documents import digest
from fivefold.storage.settings.play import SearchSettings

# What the default budget buys; other budgets scale these.
EXACT_NODES = 1_000_000
LOOKAHEAD_WORK = 60_000_000
OPENER_WORK = 800_000_000
# The exact search is not begun with more sets of answers than this for each node allowed.
ANSWERS_PER_NODE = 0.002
# With a budget of time, this share of it goes to the exact search.
EXACT_SHARE = 0.8
MOST_LISTED = SCRIPT_ROWS // 2


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best that could hit. With `possible` 0, no figures are due."""
    determined = position.derived(layout_of).determined
    if determined and not possible and not player.pending_openers(position):
        return Ranking([Suggestion(word=position.model.guesses[determined[0]])], [], "search")
    if position.rows or player.openers or player.budget.seconds:
        return _Ranker(position, player).rank(top, possible)
    return _opening(position, player, top, possible)


def _opening(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The first move takes longest, so it is remembered."""
    key = digest(
        code_identity("engine", "games/boards"),
        position.model.identity,
        position.rules.to_dict(),
        [str(player.objective), player.node_limit, asdict(player.settings.search), top, possible],
    )
    if stored := recall("boards", key):
        lists = {name: [Suggestion(**one) for one in stored[name]] for name in ("best", "possible")}
        return Ranking(**stored | lists | {"notes": tuple(stored["notes"])})
    ranking = _Ranker(position, player).rank(top, possible)
    if not player.budget.cancelled:
        remember("boards", key, asdict(ranking))
    return ranking


class _Ranker:
    def __init__(self, position: Position, player: Player) -> None:
        self._position, self._player = position, player
        self._timed = player.budget.seconds is not None and player.budget.nodes is None
        if player.budget.seconds is not None:
            _load_kernels(position.model.lexicon.length)
        budget = player.budget
        self._stop = Stop(budget)
        self._exact_stop = Stop(replace(budget, seconds=budget.seconds and budget.seconds * EXACT_SHARE))
        self._problem = Problem.of(position, player)
        self._lookahead = Lookahead(self._problem, self._stop)
        self._effort = player.node_limit / SearchSettings().nodes
        self._nodes = max(1, min(int(EXACT_NODES * self._effort), 2**60))
        self._work = int((LOOKAHEAD_WORK if position.rows else OPENER_WORK) * (1 if self._timed else self._effort))

    def rank(self, top: int, possible: int) -> Ranking:
        problem, model = self._problem, self._position.model
        openers = model.lexicon.indices(self._player.pending_openers(self._position)).tolist()
        script = openers or problem.layout.determined[:1]
        first = self._exactly(1, script=script)
        exact = first is not None
        if first is None:
            first = self._lookahead.value([script], self._work // 8) if script else self._race()
        best = first[:1] if openers else self._following(first, top, probes=True)
        hitting = self._following(first, possible, probes=False) if possible and not openers else []
        source: Source = "forced" if openers else "search" if exact else "shortlist"
        listed, likely = ([problem.stakes.suggestion(model, value) for value in values] for values in (best, hitting))
        notes = [*self._method(exact, bool(script)), *(self._price(listed[0]) if possible else ())]
        nodes = self._search.nodes if self._search else 0
        return Ranking(listed, likely, source, problem.coverage, nodes + self._lookahead.work // 64, tuple(notes))

    @cached_property
    def _search(self) -> ExactSearch | None:
        groups = self._problem.layout.groups
        answers = math.prod(math.perm(len(group.candidates), len(group.boards)) for group in groups)
        # A determined word's free information shrinks the search a good deal.
        reach = self._nodes * ANSWERS_PER_NODE * (4 if self._problem.layout.determined else 1)
        if not is_searchable(self._problem) or answers > min(reach, 1e6):
            return None
        most = self._player.settings.search.table_megabytes << 20
        return ExactSearch(self._problem, min(most, 2**17 + answers * 2**12))

    def _exactly(self, places: int, *, probes: bool = True, script: Sequence[int] = ()) -> list[Value] | None:
        if self._search is None:
            return None
        # Places after the first get a larger allowance, since they cannot change the move.
        nodes = self._nodes * (4 if places > 1 or not probes else 1)
        return self._search.rank(places, nodes, self._exact_stop, probes=probes, script=script)

    def _race(self) -> list[Value]:
        """With time to spare, the race is run again with more guesses and more games."""
        size, work = SHORTLIST, self._work
        values = self._lookahead.race(self._lookahead.shortlist(size), work)
        while self._timed and work < self._work * 4**6 and not self._stop.due():
            size, work = min(size * 3 // 2, SCRIPT_ROWS), work * 4
            again = self._lookahead.race(self._lookahead.shortlist(size), work)
            values = values if self._stop.due() else again
        return values

    def _following(self, first: list[Value], places: int, *, probes: bool) -> list[Value]:
        """A list of `places` that begins with the chosen guess, unless that is a probe and `probes` are not wanted."""
        chosen, lookahead = first[0], self._lookahead
        head = [chosen] if probes or lookahead.hits[chosen.guess] else []
        if places <= len(head):
            return head
        rest = self._exactly(places, probes=probes) if chosen.exact else None
        if rest is None:
            places = min(places, MOST_LISTED)
            guesses = lookahead.shortlist(max(SHORTLIST if probes else 16, places), probes=probes)
            if probes and len(first) > 1:
                guesses = list(dict.fromkeys([*(value.guess for value in first), *guesses]))
            else:
                guesses = [value.guess for value in lookahead.race(guesses, self._work // 4, places)]
            rest = lookahead.value([[guess] for guess in guesses[:places]], self._work // max(8, places))
            # Sampling may flatter a guess that lost the longer race; it is shown level with the winner.
            rest = [chosen._replace(guess=one.guess, exact=False) if one.cost < chosen.cost else one for one in rest]
            rest.sort(key=lambda value: value.cost)
        return [*head, *(value for value in rest if value.guess != chosen.guess)][:places]

    def _method(self, exact: bool, scripted: bool) -> list[str]:
        if exact:
            return []
        if self._problem.layout.unopened:
            reason = "Some boards are not open yet"
        elif self._search is None and not is_searchable(self._problem):
            reason = "There are too many words left for an exact search"
        else:
            reason = "The exact search needs a larger budget (--seconds)"
        looked = "looks ahead" if scripted else "looks ahead from a shortlist"
        said = [f"{reason}, so the advice {looked} over sampled games, and its figures are estimates."]
        if self._problem.coverage < 0.9995:
            said.append(f"It samples the likeliest words, which cover {percent(self._problem.coverage)} of games.")
        return said

    def _price(self, best: Suggestion) -> list[str]:
        """What going for a short game costs."""
        stakes = self._problem.stakes
        if stakes.within is None:
            return []
        if not best.within_probability and stakes.ends[0, 1]:
            return [f"Finishing in {stakes.within} is out of reach, so the advice is for the fewest guesses."]
        seconds = self._player.budget.seconds
        budget = replace(self._player.budget, seconds=seconds and seconds / 4)
        plain = rank(self._position, replace(self._player, objective=Objective(), budget=budget), 1, 1).best[0]
        extra = max(0.0, (best.expected_guesses or 0.0) - (plain.expected_guesses or 0.0))
        about = "" if best.exact and plain.exact else "about "
        return [
            f"The chance of finishing in {stakes.within} is {about}{percent(best.within_probability or 0.0)}. "
            f"Going for it costs {about}{extra:.3f} expected guesses more than playing for the fewest."
        ]


@cache
def _load_kernels(length: int) -> None:
    """Run both searches on a toy position, so that loading or compiling them is not charged to the clock."""
    model = Model.from_words([letter * length for letter in "abc"])
    problem = Problem.of(Position(model, Rules("dordle")), Player())
    ExactSearch(problem, 2**10).rank(1, 100, Stop(Budget()))
    Lookahead(problem, Stop(Budget())).value([[0]], 1)
    crowding(problem.table, np.zeros(MOST_PAIRED + 1, np.int64), problem.weights)
