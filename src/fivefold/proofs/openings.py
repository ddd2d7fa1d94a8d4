"""What a proof is about: fixed first guesses, or the choice of one. Each hands out tasks, and keeps a checkpoint."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from fivefold.engine.arrays import Ints
from fivefold.engine.stopping import RAISED
from fivefold.formats.documents import code_identity, digest, recall, remember
from fivefold.proofs.contest import FIRST_NODES, Assignment, Contest, Strategy, batch_of
from fivefold.proofs.growing import Branch, branches_after, grow
from fivefold.proofs.search import NEVER_STOP, ProofSearch
from fivefold.proofs.tasks import Findings, Survey, Task, Trial, perform

TREELESS_SHARE = 8  # A branch with no strategy yet holds up the whole tree, so it gets this many shares of time.
SHORTLIST = 8
BOUND, NEWCOMER = -1, -2  # Whose turn it is, if not an opening's.
ENTRY_SECONDS = 1.0  # About what it takes to sketch a tree for one more opener.
OPENER_NODES = 16 * FIRST_NODES  # A game in which one opener needs more than this is a hard one.
REFUTING_TRIALS = 8  # A refutation may take the nodes of so many trials.
FAVOURITES = 256
GROUPING_LETTERS = 12


@dataclass
class Checkpoint:
    """The work so far. Its key names the code that did it, so another release's is never read."""

    key: str
    contests: list[dict[str, Any]] = field(default_factory=list)
    shortlist: list[str] = field(default_factory=list)  # First guesses with checkpoints of their own, to go on with.
    seen: list[str] = field(default_factory=list)  # Every guess that has been on the shortlist.

    @classmethod
    def load(cls, proof: ProofSearch, openers: Sequence[str] = (), top: int = 1) -> "Checkpoint":
        position = proof.position
        problem = [position.model.identity, position.rules.mode, position.rows, len(proof.support), proof.costs]
        key = digest(code_identity("engine", "proofs"), problem, list(openers), top)
        return cls(**recall("checkpoints", key) or {"key": key})

    def save(self) -> None:
        remember("checkpoints", self.key, vars(self))


class Opening:
    """Fixed first guesses. Each branch that they leave has a contest of its own, and the costs add up."""

    def __init__(self, proof: ProofSearch, words: Sequence[str], *, sketching: bool = True) -> None:
        space, self._checkpoint, self._sketching = proof.space, Checkpoint.load(proof, words), sketching
        branches = branches_after(space, Branch.root(space), [space.column(word) for word in words])
        self._contests = [Contest(proof, branch, sketching=sketching) for branch in branches]
        self.cap, self._changed = int(proof.support.weights.sum()) * proof.dearest + 1, False
        for contest, saved in zip(self._contests, self._checkpoint.contests, strict=False):
            contest.restore(saved)
        searcher = proof.searcher(NEVER_STOP)
        for contest in self._contests:
            if len(contest.branch.members) <= 2 or contest.branch.turn > len(proof.costs.wins):
                contest.concede(grow(space, searcher, contest.branch))

    @property
    def lower(self) -> int:
        if any(contest.lower >= contest.cap for contest in self._contests):
            return self.cap
        return sum(contest.lower for contest in self._contests)

    @property
    def upper(self) -> int | None:
        costs = [contest.upper for contest in self._contests if contest.upper is not None]
        return sum(costs) if len(costs) == len(self._contests) else None

    @property
    def leaders(self) -> list[Strategy]:
        """The one strategy that the branches make up, once each has its own."""
        if (upper := self.upper) is None:
            return []
        lines = [line for contest in self._contests for line in contest.leaders[0].lines]
        return [Strategy(upper, 0, not self.settled, lines)]

    @property
    def estimate(self) -> int:
        """The upper bound. A branch with no strategy counts its lower, and half a guess for each sketch that failed."""
        return sum(
            one.lower + one.weight * one.sketches // 2 if one.upper is None else one.upper for one in self._contests
        )

    @property
    def sketched(self) -> bool:
        return all(contest.sketches or contest.settled for contest in self._contests)

    @property
    def seconds(self) -> float:
        return sum(contest.seconds for contest in self._contests)

    @property
    def settled(self) -> bool:
        return self.lower >= self.cap or all(contest.settled for contest in self._contests)

    @property
    def progress(self) -> tuple[str, int, int]:
        weights = [(one.weight**2, one.settled) for one in self._contests]  # Work grows about as the square.
        return "Closing the gap", sum(work for work, done in weights if done), sum(work for work, _ in weights)

    def take(self) -> Assignment | None:
        """Every branch is surveyed first, which may show a loss, and then sketched. After that they share the time."""

        def turn(contest: Contest) -> tuple[int, float, int]:
            if not contest.surveyed:
                return 0, 0, -contest.weight
            if not self._sketching:  # Only the sum of the bounds matters, and heavy branches have most to add to it.
                return 1, contest.seconds / contest.weight, -contest.weight
            shares = 1 if contest.leaders else TREELESS_SHARE
            return 1 + bool(contest.sketches), contest.seconds / shares, -contest.weight

        for contest in sorted((one for one in self._contests if not one.settled), key=turn):
            if assignment := contest.take():
                return assignment[0], partial(self._record, assignment)
        return None

    def _record(self, assignment: Assignment, found: Findings) -> None:
        assignment[1](found)
        self._changed = True

    def save(self) -> None:
        if self._changed:
            self._checkpoint.contests, self._changed = [contest.saved() for contest in self._contests], False
            self._checkpoint.save()


class Refutation(Trial):
    """A trial of one opener by contests on its branches, with no sketches. Their censuses do most of the work."""

    def do(self, proof: ProofSearch, flag: Ints, found: Findings) -> None:
        guess, ceiling = next(iter(self.ceilings.items()))
        opening, searcher = Opening(proof, [proof.space.word(guess)], sketching=False), proof.searcher(flag)
        limit = searcher.nodes + self.nodes
        while opening.lower < ceiling and searcher.nodes < limit and (assignment := opening.take()):
            task, record = assignment
            findings = perform(proof, flag, task)
            if flag[RAISED]:  # The task may have been cut short.
                break
            record(findings)
        found.bounds[guess] = opening.lower
        if opening.lower < ceiling and opening.settled:
            found.lines = opening.leaders[0].lines
        elif opening.lower < ceiling:
            found.unfinished = guess


class AllOpenings(Contest):
    """The contest among all first guesses. In an easy game, trials of whole guesses settle it.

    In a hard one, or against the clock, they only give the bound. The trees then come from a shortlist of `Opening`s.
    """

    def __init__(self, proof: ProofSearch, top: int, workers: int, *, timed: bool) -> None:
        super().__init__(proof, Branch.root(proof.space), top, sketching=False)
        self._workers, self._timed = workers, timed
        self._checkpoint = Checkpoint.load(proof, top=top)
        self._openings: dict[int, Opening] = {}
        self._returning = [proof.space.column(word) for word in self._checkpoint.shortlist]
        self._seen = {proof.space.column(word) for word in self._checkpoint.seen}
        for saved in self._checkpoint.contests:
            self.restore(saved)

    @property
    def progress(self) -> tuple[str, int, int]:
        entrants = int(self.branch.legal.sum())
        return "Trying first guesses", entrants - len(self.rivals) if self.surveyed else 0, entrants

    @property
    def _hard(self) -> bool:
        return self._timed or bool(self._seen or self._returning or self.rivals["setbacks"].any())

    def ranks(self) -> Ints:
        return self._ties

    @cached_property
    def _ties(self) -> Ints:
        """Of equal first guesses: inoffensive, then likelier to win at once, then first in the alphabet.

        Under `within:N` thousands may tie, and going by promise ends the search at the first of them.
        """
        space = self.proof.space
        wins = np.zeros(len(space.words), np.int64)
        wins[space.problem.answers] = space.support.weights
        keys = (space.words, -wins) if self.proof.lossless else (self.proof.promise_ranks,)
        return np.argsort(np.lexsort((*keys, space.offensive))).astype(np.int64)

    @cached_property
    def _trial_places(self) -> Ints:
        """The favourites go first, to set the ceiling. The rest are shuffled, which makes the time left honest."""
        promise = self.proof.promise_ranks
        shuffled = FAVOURITES + np.random.default_rng(0).permutation(len(promise))
        return np.where(promise < FAVOURITES, promise, shuffled) if self.proof.lossless else promise

    def preparation(self) -> Task | None:
        """A whole game is too large for an attempt or a sketch."""
        return None if self.surveyed else Survey(self.branch, self.cap)

    def census_target(self) -> int | None:
        return self.cap if len(self.leaders) == self.top else None

    def trial(self) -> Trial | None:
        """In a hard game, a guess that a census has left more than a rung below its ceiling is too much for a trial."""
        trial = super().trial()
        if trial and self._hard and self.proof.lossless and len(self.leaders) == self.top:
            guess, ceiling = next(iter(trial.ceilings.items()))
            (rival,) = self.rivals[self.rivals["guess"] == guess]
            if rival["counted"] and ceiling - rival["bound"] > self.rung:
                return Refutation(trial.branch, trial.ceilings, REFUTING_TRIALS * trial.nodes)
        return trial

    def choose_for_census(self, waiting: Ints, most: int) -> Ints:
        """A share for each worker, of guesses with the same common letters, since their buckets are alike."""
        problem = self.proof.space.problem
        commonest = np.argsort(-np.bincount(problem.guesses.letters[problem.answers].ravel()), kind="stable")
        letters = problem.guesses.letters[self.rivals["guess"][waiting]]
        order = np.lexsort([(letters != letter).all(axis=1) for letter in commonest[:GROUPING_LETTERS][::-1]])
        return waiting[order[: min(most, 1 + problem.guesses.size // self._workers)]]

    def choose_for_trial(self, free: Ints, batch: int) -> tuple[Ints, Ints, int]:
        """Against the clock, the lowest bounds rise by rungs. Otherwise each guess is tried in full."""
        if self._timed:
            return super().choose_for_trial(free, batch)
        rivals = self.rivals[free]
        order = np.lexsort((self._trial_places[rivals["guess"]], rivals["setbacks"]))
        chosen = batch_of(order, rivals["setbacks"], batch if len(self.leaders) == self.top else 1)
        return free[chosen], self.ceilings(rivals[chosen]), OPENER_NODES

    def take(self) -> Assignment | None:
        """In a hard game, the bound has one share of the time, and the opening in nth place has 1/n² of a share."""
        if not (self._hard and self.surveyed):
            return super().take()
        openings = self._openings
        while self._returning:
            self._open(self._returning.pop())
        for guess in [guess for guess in openings if guess not in self.rivals["guess"]]:
            self._close(guess)
        places = sorted(openings, key=lambda guess: (not openings[guess].sketched, openings[guess].estimate))
        turns = [((openings[guess].seconds + ENTRY_SECONDS) * n**2, guess) for n, guess in enumerate(places, 1)]
        turns += [(self.seconds + 2 * ENTRY_SECONDS, BOUND), (ENTRY_SECONDS * (len(self._seen) + 1) ** 2, NEWCOMER)]
        for _, turn in sorted(turns):
            if turn == NEWCOMER and self._admit_newcomer(places):
                return self.take()
            if turn == BOUND and (assignment := super().take()):
                return assignment
            if turn in openings and (assignment := openings[turn].take()):
                return assignment[0], partial(self._record_opening, turn, openings[turn], assignment)
        return None

    def _admit_newcomer(self, places: list[int]) -> bool:
        """The most promising guess that has not had its chance, in place of the last on a full shortlist."""
        unseen = np.setdiff1d(self.rivals["guess"], list(self._seen))
        if not len(unseen) or not all(opening.sketched for opening in self._openings.values()):
            return False
        for guess in places[SHORTLIST - 1 :]:
            self._close(guess)
        self._open(int(unseen[np.argmin(self.proof.promise_ranks[unseen])]))
        return True

    def _open(self, guess: int) -> None:
        if guess not in self._openings and guess in self.rivals["guess"]:
            self.rivals["busy"][self.rivals["guess"] == guess] = True
            self._seen.add(guess)
            self._openings[guess] = Opening(self.proof, [self.proof.space.word(guess)])
            self._pass_up(guess, self._openings[guess])

    def _close(self, guess: int) -> None:
        self._openings.pop(guess).save()
        self.rivals["busy"][self.rivals["guess"] == guess] = False

    def _record_opening(self, guess: int, opening: Opening, assignment: Assignment, found: Findings) -> None:
        assignment[1](found)
        self._pass_up(guess, opening)

    def _pass_up(self, guess: int, opening: Opening) -> None:
        found = [leader._replace(rank=int(self._ties[guess])) for leader in opening.leaders]
        self.learn({guess: opening.lower}, *found)

    def save(self) -> None:
        for opening in self._openings.values():
            opening.save()
        checkpoint, word = self._checkpoint, self.proof.space.word
        checkpoint.contests = [self.saved()]
        checkpoint.shortlist = sorted(map(word, {*self._openings, *self._returning}))
        checkpoint.seen = sorted(map(word, self._seen))
        checkpoint.save()


def shortlist(proof: ProofSearch, opener: str) -> None:
    """Have a later proof over every first guess start from the work on this one."""
    checkpoint = Checkpoint.load(proof)
    checkpoint.shortlist = sorted({*checkpoint.shortlist, opener})
    checkpoint.save()
