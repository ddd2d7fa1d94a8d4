"""A long proof as work that can be shared out, stopped and taken up again, with a tree and a bound all the while."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.formats.documents import code_identity, digest, recall, remember
from fivefold.formats.trees import Line
from fivefold.proofs.contest import Assignment, Contest
from fivefold.proofs.growing import Branch, branches_after, grow
from fivefold.proofs.search import NEVER_STOP, ProofSearch, Resources
from fivefold.proofs.tasks import Findings, Task, perform
from fivefold.runtime import Budget, Stop, current

SAVE_EVERY_SECONDS = 5.0
TREELESS_SHARE = 8  # A branch with no strategy yet holds up the whole tree, so it gets this many shares of time.
SHORTLIST = 8
BOUND, NEWCOMER = -1, -2  # Whose turn it is, if not an opening's.
ENTRY_SECONDS = 1.0  # About what it takes to sketch a tree for one more opener.


class Outcome(NamedTuple):
    lines: list[Line] | None  # The best strategy so far.
    lower: int  # No strategy costs less.


def _key(proof: ProofSearch, *part: object) -> str:
    position = proof.position
    problem = [position.model.identity, position.rules.mode, position.rows, len(proof.support), proof.costs]
    return digest(code_identity("engine", "proofs"), problem, *part)


class Opening:
    """Fixed first guesses. Each branch that they leave has a contest of its own, and the costs add up."""

    def __init__(self, proof: ProofSearch, words: Sequence[str]) -> None:
        space, self._key = proof.space, _key(proof, "opening", words)
        branches = branches_after(space, Branch.root(space), [space.column(word) for word in words])
        self._contests = [Contest(proof, branch) for branch in branches]
        self._cap, self._changed = int(proof.support.weights.sum()) * proof.dearest + 1, False
        searcher = proof.searcher(NEVER_STOP)
        for contest, saved in zip(self._contests, recall("checkpoints", self._key) or (), strict=False):
            contest.restore(saved)
        for contest in self._contests:
            if len(contest.branch.members) <= 2 or len(contest.branch.before) >= len(proof.costs.wins):
                contest.concede(grow(space, searcher, contest.branch))

    @property
    def lower(self) -> int:
        if any(contest.lower >= contest.cap for contest in self._contests):
            return self._cap
        return sum(contest.lower for contest in self._contests)

    @property
    def upper(self) -> int | None:
        costs = [contest.best.cost for contest in self._contests if contest.best]
        return sum(costs) if len(costs) == len(self._contests) else None

    @property
    def estimate(self) -> int:
        """The upper bound. A branch with no strategy counts its lower, and half a guess for each sketch that failed."""
        return sum(one.best.cost if one.best else one.lower + one.weight * one.sketches // 2 for one in self._contests)

    @property
    def sketched(self) -> bool:
        return all(contest.sketches or contest.settled for contest in self._contests)

    @property
    def seconds(self) -> float:
        return sum(contest.seconds for contest in self._contests)

    @property
    def settled(self) -> bool:
        return self.lower >= self._cap or all(contest.settled for contest in self._contests)

    def outcome(self) -> Outcome:
        lines = [line for contest in self._contests if contest.best for line in contest.best.lines]
        return Outcome(None if self.upper is None else lines, self.lower)

    def take(self) -> Assignment | None:
        """Every branch is sketched first, the largest first. Then they share the time."""

        def turn(contest: Contest) -> tuple[bool, float, int]:
            return bool(contest.sketches), contest.seconds / (1 if contest.best else TREELESS_SHARE), -contest.weight

        for contest in sorted((one for one in self._contests if not one.settled), key=turn):
            if assignment := contest.take():
                task, record = assignment

                def noted(found: Findings) -> None:
                    record(found)  # noqa: B023  The loop ends here.
                    self._changed = True

                return task, noted
        return None

    def save(self) -> None:
        if self._changed:
            remember("checkpoints", self._key, [contest.saved() for contest in self._contests])
            self._changed = False


class AllOpenings:
    """A contest among all first guesses gives the bound. The promising ones are `Opening`s, which give the trees."""

    def __init__(self, proof: ProofSearch, ties: Ints) -> None:
        self._proof, self._key = proof, _key(proof, "opening", ())
        self._contest = Contest(proof, Branch.root(proof.space), ties)
        self._openings: dict[int, Opening] = {}
        self._seen: list[int] = []  # Every guess that has been on the shortlist.
        self._returning = [proof.space.column(word) for word in _tried(proof)]
        if saved := recall("checkpoints", self._key):
            self._contest.restore(saved["contest"])
            self._seen = saved["seen"]
            self._returning += saved["shortlist"]

    @property
    def lower(self) -> int:
        return self._contest.lower

    @property
    def upper(self) -> int | None:
        return self._contest.best.cost if self._contest.best else None

    @property
    def settled(self) -> bool:
        return self._contest.settled

    def outcome(self) -> Outcome:
        return Outcome(self._contest.best.lines if self._contest.best else None, self.lower)

    def take(self) -> Assignment | None:
        """The bound has one share of the time, and the opening in nth place has 1/n² of a share."""
        contest, openings = self._contest, self._openings
        if not contest.prepared:
            return contest.take()
        while self._returning:
            self._open(self._returning.pop())
        for beaten in [guess for guess in openings if not contest.hand_over(guess)]:
            openings.pop(beaten).save()
        places = sorted(openings, key=lambda guess: (not openings[guess].sketched, openings[guess].estimate))
        turns = [((openings[guess].seconds + ENTRY_SECONDS) * n**2, guess) for n, guess in enumerate(places, 1)]
        turns += [(contest.seconds + 2 * ENTRY_SECONDS, BOUND), (ENTRY_SECONDS * (len(self._seen) + 1) ** 2, NEWCOMER)]
        for _, turn in sorted(turns):
            if turn == NEWCOMER and self._admit_newcomer(places):
                return self.take()
            if turn == BOUND and (assignment := contest.take()):
                return assignment
            if turn in openings and (assignment := openings[turn].take()):
                return assignment[0], partial(self._record, turn, openings[turn], assignment)
        return None

    def _admit_newcomer(self, places: list[int]) -> bool:
        """The most promising guess that has not had its chance, in place of the last on a full shortlist."""
        assert self._contest.rivals is not None
        unseen = np.setdiff1d(self._contest.rivals["guess"], self._seen)
        if not len(unseen) or not all(opening.sketched for opening in self._openings.values()):
            return False
        for guess in places[SHORTLIST - 1 :]:
            self._openings.pop(guess).save()
            self._contest.hand_over(guess, back=True)
        self._open(int(unseen[np.argmin(self._proof.promise_ranks[unseen])]))
        return True

    def _open(self, guess: int) -> None:
        if guess not in self._openings and self._contest.hand_over(guess):
            self._openings[guess] = Opening(self._proof, [self._proof.space.word(guess)])
            self._seen += [guess] * (guess not in self._seen)
            self._pass_up(guess, self._openings[guess])

    def _record(self, guess: int, opening: Opening, assignment: Assignment, found: Findings) -> None:
        assignment[1](found)
        self._pass_up(guess, opening)

    def _pass_up(self, guess: int, opening: Opening) -> None:
        upper, best, settled = opening.upper, self.upper, opening.settled
        news = upper is not None and (best is None or upper < best or settled)
        self._contest.learn({guess: opening.lower}, opening.outcome().lines if news else None, rough=not settled)

    def save(self) -> None:
        for opening in self._openings.values():
            opening.save()
        shortlist = sorted({*self._openings, *self._returning})
        remember(
            "checkpoints", self._key, {"contest": self._contest.saved(), "seen": self._seen, "shortlist": shortlist}
        )


def _tried(proof: ProofSearch) -> list[str]:
    """The first guesses that were given as openers before. A proof over all of them starts from that work."""
    return list(recall("checkpoints", _key(proof, "tried")) or ())


def begun(proof: ProofSearch, words: Sequence[str]) -> bool:
    """Whether there is saved work on these openers, or with none, on all."""
    return recall("checkpoints", _key(proof, "opening", words)) is not None


def with_openers(proof: ProofSearch, words: Sequence[str], resources: Resources, seconds: float | None) -> Outcome:
    if len(words) == 1:
        remember("checkpoints", _key(proof, "tried"), sorted({*_tried(proof), *words}))
    return _conduct(proof, Opening(proof, words), resources, seconds)


def over_all_openers(proof: ProofSearch, ties: Ints, resources: Resources, seconds: float | None) -> Outcome:
    return _conduct(proof, AllOpenings(proof, ties), resources, seconds)


def _conduct(proof: ProofSearch, work: Opening | AllOpenings, resources: Resources, seconds: float | None) -> Outcome:
    stop = Stop(Budget(seconds=seconds, cancel=resources.cancel))
    began = saved = time.monotonic()
    first_lower = work.lower

    def watch() -> None:
        nonlocal saved
        if time.monotonic() - saved >= SAVE_EVERY_SECONDS:
            work.save()
            saved = time.monotonic()
        if not stop.due() and work.settled:
            stop.flag[0] = 1
        if seconds:
            resources.report("Searching until time is up", min(time.monotonic() - began, seconds), seconds)
        else:
            upper = work.upper
            resources.report(
                "Closing the gap", work.lower - first_lower if upper else 0, max(1, (upper or 0) - first_lower)
            )

    recorders = []

    def tasks() -> Iterator[Task | None]:
        while not stop.due():
            if assignment := work.take():
                recorders.append(assignment[1])
            yield assignment[0] if assignment else None

    doing = partial(perform, proof, stop.flag)
    try:
        for index, found in current().each(
            doing, tasks(), resources.workers, executor=resources.executor, stop=stop, tick=watch
        ):
            if not stop.due():
                recorders[index](found)
    finally:
        work.save()
    return work.outcome()
