"""Running the exact search on a position."""

from collections.abc import Sequence

import numpy as np

from fivefold.engine.arrays import pack
from fivefold.engine.boards import exact as kernels
from fivefold.engine.boards.outcomes import BOARD, MOST_WORDS, PART, Line
from fivefold.execution.threads import Stop
from fivefold.games.boards.problem import Problem, Value, columns_for

MOST_OUTCOMES = 2**20  # Held at once, along one line of play.


def is_searchable(problem: Problem) -> bool:
    """Whether the search can take the position in at all."""
    groups = problem.layout.groups
    whole = sum(len(group.candidates) for group in groups) == len(problem.words)
    return whole and not problem.layout.unopened and max(len(group.candidates) for group in groups) <= MOST_WORDS


class ExactSearch:
    """Searches of one position, which share what they learn."""

    def __init__(self, problem: Problem, memo_bytes: int) -> None:
        self._problem, self._columns = problem, columns_for(problem.model)
        self._memo = np.zeros(2 ** ((memo_bytes // kernels.MEMO.itemsize).bit_length() - 1), kernels.MEMO)
        self.nodes = 0

    def rank(
        self, places: int, nodes: int, stop: Stop, *, probes: bool = True, script: Sequence[int] = ()
    ) -> list[Value] | None:
        """The best first guesses, or the first of `script` alone. None if the budget ends before the proof."""
        search = self._state(places, nodes, stop, probes, script)
        stop.run(lambda: kernels.search(search, len(self._problem.spans)))
        self.nodes += min(nodes, int(search.counters[kernels.NODES]))
        if search.counters[kernels.STOPPED]:
            return None
        podium = search.podium[np.isfinite(search.podium["cost"])].tolist()
        return [Value(int(self._columns.words[guess]), cost, late, lost, True) for guess, cost, late, lost in podium]

    def _state(self, places: int, nodes: int, stop: Stop, probes: bool, script: Sequence[int]) -> kernels.Search:
        problem, column_of = self._problem, self._columns.of_word
        count, width = len(problem.spans), problem.table.shape[1]
        depths = count + len(problem.stakes.ends) + 1
        boards = np.zeros((depths, count), BOARD)
        for board, (start, stop_at) in zip(boards[0], problem.spans.tolist(), strict=True):
            board["base"], board["mask"] = start, 2 ** (stop_at - start) - 1
        word_of = np.full(width, -1, np.int64)
        word_of[column_of[problem.words]] = np.arange(len(problem.words))
        podium = np.zeros(min(places, width), kernels.PLACE)
        podium["cost"] = np.inf
        legal = pack(np.pad(self._columns.legal, (0, width - len(self._columns.legal))))
        parts = np.empty((depths, count, MOST_WORDS), PART)
        return kernels.Search(
            line=Line(problem.table, problem.weights, boards, parts, np.empty(count + 2)),
            ends=problem.stakes.ends,
            guess_of=column_of[problem.words],
            word_of=word_of,
            legal=legal,
            script=column_of[np.array(script, np.int64)],
            podium=podium,
            memo=self._memo,
            moves=np.empty((depths, len(problem.words)), kernels.MOVE),
            alive=np.empty((depths, len(legal)), np.uint64),
            crowds=np.empty((depths, 2, width), np.uint16),
            bounds=np.empty(min(nodes, MOST_OUTCOMES)),
            words=np.empty(MOST_WORDS, np.int64),
            counters=np.array([0, nodes, 0, probes], np.int64),
            stop=stop.flag,
        )
