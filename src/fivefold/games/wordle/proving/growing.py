"""Writing a best strategy out as a tree."""

from collections.abc import Sequence

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.searcher import NO_CEILING, Searcher
from fivefold.engine.search.standings import Standings
from fivefold.games.wordle.arena import Arena
from fivefold.proofs.tree import Line
from fivefold.rules.feedback import encode, is_win


def grow(arena: Arena, searcher: Searcher, words: Sequence[str]) -> list[Line]:
    """The lines that play `words` while they are legal and then play best.

    Ties are settled as in advice, never by what the table happens to hold, so the tree is always the same.
    """
    answers = arena.problem.answers
    names = [arena.word(answer) for answer in answers.tolist()]
    lines: list[Line] = []

    def best_guess(members: Ints, ceiling: int) -> int:
        """A ceiling that is given is one above the least cost, so the first word below it in tie order is the one."""
        for guess in answers[members].tolist() if ceiling < NO_CEILING else ():
            if not arena.offensive[guess] and searcher.cost(guess, ceiling) < ceiling:
                return int(guess)
        return Standings(searcher, arena.preferring(answers[members]), ceiling).best(1)[0].guess

    def add_lines(members: Ints, before: Line, legal: Flags, fixed: Sequence[int], ceiling: int) -> None:
        if fixed and (fixed[0] < 0 or not legal[fixed[0]]):
            fixed = ()
        if not fixed and len(members) <= 2:
            for member in members.tolist():
                before = (*before, names[member])
                lines.append(before)
            return
        if not fixed and len(before) >= len(searcher.costs.wins):
            fixed = [answers[members[0]]]  # The objective no longer cares, but the game must still end.
        searcher.enter(members, len(before) + 1, legal)
        guess = fixed[0] if fixed else best_guess(members, ceiling)
        known = searcher.bucket_costs(guess) if len(fixed) <= 1 else {}
        line = (*before, arena.word(guess))
        for row, bucket, pool in arena.outcomes(guess, members, legal, searched=1 if len(fixed) > 1 else 3):
            if is_win(row.feedback):
                lines.append(line)
            else:
                add_lines(bucket, line, pool, fixed[1:], known.get(encode(row.feedback), NO_CEILING - 1) + 1)

    played = tuple(row.guess for row in arena.position.rows)
    columns = [arena.column(word) for word in words]
    add_lines(np.arange(len(answers)), played, arena.problem.legal, columns, NO_CEILING)
    return lines
