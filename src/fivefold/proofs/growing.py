"""Turning what a search knows of a set of answers into the lines of a tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.searcher import NO_CEILING, Searcher, Standings
from fivefold.formats.trees import Line
from fivefold.games.wordle.space import SearchSpace
from fivefold.rules.feedback import encode, is_win


class Branch(NamedTuple):
    """The answers that are left after some guesses, and what may be played next."""

    members: Ints
    before: Line
    legal: Flags

    @classmethod
    def root(cls, space: SearchSpace) -> "Branch":
        return cls(np.arange(len(space.support)), tuple(row.guess for row in space.position.rows), space.problem.legal)

    @property
    def turn(self) -> int:
        return len(self.before) + 1

    def enter(self, searcher: Searcher) -> None:
        searcher.enter(self.members, self.turn, self.legal)


# Picks a guess for the searcher's set in hand. A ceiling that is given is one above the cost that the search found.
Chooser = Callable[[SearchSpace, Searcher, int], int]


def best_guess(space: SearchSpace, searcher: Searcher, ceiling: int) -> int:
    """Ties are settled as in advice, never by what the table happens to hold, so the tree is always the same."""
    candidates = space.problem.answers[searcher.members]
    for guess in candidates.tolist() if ceiling < NO_CEILING else ():
        if not space.offensive[guess] and searcher.cost(guess, ceiling) < ceiling:
            return int(guess)
    return Standings(searcher, space.preferring(candidates), ceiling).best(1)[0].guess


def good_guess(space: SearchSpace, searcher: Searcher, ceiling: int) -> int:
    """Any guess that meets the ceiling. A narrow search may not find one again, and then the most promising will do."""
    if ceiling == NO_CEILING:
        return best_guess(space, searcher, ceiling)
    guesses, bounds = searcher.bounds(ceiling)
    ordered = guesses[np.lexsort((space.offensive[guesses], bounds))].tolist()
    return int(next((guess for guess in ordered if searcher.cost(guess, ceiling) < ceiling), ordered[0]))


def grow(
    space: SearchSpace, searcher: Searcher, start: Branch, fixed: Sequence[int] = (), choose: Chooser = best_guess
) -> list[Line]:
    """The lines that play the `fixed` guesses while they are legal, and then play as `choose` does."""
    answers = space.problem.answers
    lines: list[Line] = []

    def add_lines(branch: Branch, fixed: Sequence[int], ceiling: int) -> None:
        members, before, legal = branch
        if fixed and (fixed[0] < 0 or not legal[fixed[0]]):
            fixed = ()
        if not fixed and len(members) <= 2:
            for answer in answers[members].tolist():
                before = (*before, space.word(answer))
                lines.append(before)
            return
        if not fixed and len(before) >= len(searcher.costs.wins):
            fixed = [answers[members[0]]]  # The objective no longer cares, but the game must still end.
        branch.enter(searcher)
        guess = fixed[0] if fixed else choose(space, searcher, ceiling)
        known = searcher.bucket_costs(guess) if len(fixed) <= 1 else {}
        line = (*before, space.word(guess))
        for row, bucket, pool in space.outcomes(guess, members, legal, searched=1 if len(fixed) > 1 else 3):
            if is_win(row.feedback):
                lines.append(line)
            else:
                add_lines(Branch(bucket, line, pool), fixed[1:], known.get(encode(row.feedback), NO_CEILING - 1) + 1)

    add_lines(start, fixed, NO_CEILING)
    return lines


def branches_after(space: SearchSpace, start: Branch, fixed: Sequence[int]) -> Iterator[Branch]:
    """Where the choice is free again after the `fixed` guesses. An answer that they find is a branch of its own."""
    if not fixed or fixed[0] < 0 or not start.legal[fixed[0]]:
        yield start
        return
    for row, bucket, pool in space.outcomes(fixed[0], start.members, start.legal):
        if is_win(row.feedback):
            yield start._replace(members=bucket)
        else:
            yield from branches_after(space, Branch(bucket, (*start.before, row.guess), pool), fixed[1:])
