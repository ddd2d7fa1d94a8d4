"""Making the certificate of a policy."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.engine.search.searcher import Searcher
from fivefold.errors import RefusedError
from fivefold.formats.certificates import MAX_CLAIMS
from fivefold.games.candidates import candidates_of
from fivefold.proofs.policy import Policy, costs_of, find_knots, fixed_words
from fivefold.proofs.search import ProofSearch, Resources
from fivefold.rules.feedback import encode, is_win

CLAIMED_SHARE = 0.15  # Of the memory for memos, for the one that lists the sets with a claim.
BATCH = 8
BATCH_CLAIMS = 4_000_000  # The most for one batch of guesses.


def certify(policy: Policy, resources: Resources | None = None) -> dict[str, Any]:
    """The fields of a certificate, as docs/proofs.md describes them."""
    resources = resources or Resources()
    position, support, objective = policy.position, policy.candidates, policy.goal.objective
    model, fixed = position.model, fixed_words(position, policy.goal)
    playable = model.playable.copy()
    playable[position.derived(candidates_of).words] = True
    playable |= model.flags(row.guess for row in position.rows) & ~model.flags(model.banned)
    guesses, listed = [model.guesses[word] for word in np.flatnonzero(playable)], np.cumsum(playable) - 1

    def proof_for(limit: int) -> ProofSearch:
        costs = costs_of(objective, limit, support)
        if policy.search and policy.search.costs == costs:
            return policy.search
        return ProofSearch(position, support, costs, resources.memory_megabytes, open_=not fixed)

    def claims(proof: ProofSearch, bound: int) -> dict[str, list[int]]:
        parent, guess, reply, bounds = _Writer(proof, resources).write(fixed, bound).T
        return {
            "back": (np.arange(1, len(parent) + 1) - parent).tolist(),
            "guess": listed[proof.space.words[guess]].tolist(),
            "reply": reply.tolist(),
            "bound": bounds.tolist(),
        }

    fields = {
        "model": str(model),
        "guesses": guesses,
        "answers": [model.guesses[word] for word in support.words.tolist()],
        "weights": support.weights.tolist(),
        "mode": position.rules.mode,
        "limit": policy.limit,
        "objective": str(objective),
        "rows": [list(row) for row in position.rows],
        "openers": list(fixed),
        "cost": policy.cost,
        "tree": [",".join(line[len(position.rows) :]) for line in policy.tree.lines],
        "claims": claims(proof_for(policy.limit), policy.cost),
    }
    if objective.kind == "worst-then-mean" and policy.limit > position.turn:
        fewer = proof_for(policy.limit - 1)
        knots = find_knots(fewer, resources)
        fields["fewer"] = {"knots": knots} if knots else {"claims": claims(fewer, fewer.costs.loss)}
    return fields


class _Task(NamedTuple):
    """Guesses to justify on the set of one of the first claims."""

    claim: int
    bound: int
    members: Ints
    turn: int
    legal: Flags
    guesses: Sequence[int]


class _Writer:
    """Claim 0 is the root's, and is not listed. Those under fixed openers come next, then the kernel's."""

    def __init__(self, proof: ProofSearch, resources: Resources) -> None:
        self._proof, self._resources = proof, resources
        self._claimed = proof.new_memo(CLAIMED_SHARE)
        self._first: list[tuple[int, int, int, int]] = []
        self._tasks: list[_Task] = []
        self._threads = threading.local()
        self._counts: list[int] = []

    def write(self, fixed: Sequence[str], bound: int) -> Ints:
        space, resources, stage = self._proof.space, self._resources, "Writing the certificate"
        everyone, columns = np.arange(len(space.support)), [space.column(word) for word in fixed]
        root = _Task(0, bound, everyone, space.position.turn, space.problem.legal, columns)
        resources.map(stage, lambda flag, task: self._plan(self._proof.searcher(flag), task), [root])
        blocks = resources.map(stage, self._justify, self._tasks)
        number = len(self._first) + 1
        for block, task in zip(blocks, self._tasks, strict=True):
            block[:, 0] = np.where(block[:, 0] < 0, task.claim, block[:, 0] + number)
            number += len(block)
        return np.concatenate([np.array(self._first, np.int64).reshape(-1, 4), *blocks])

    def _plan(self, searcher: Searcher, task: _Task) -> None:
        """Here `task.guesses` are the fixed openers still to come."""
        space, fixed = self._proof.space, task.guesses
        searcher.enter(task.members, task.turn, task.legal)
        if not fixed or fixed[0] < 0 or not task.legal[fixed[0]]:
            guesses = sorted(searcher.bounds(task.bound)[0].tolist())
            self._tasks += [task._replace(guesses=guesses[at : at + BATCH]) for at in range(0, len(guesses), BATCH)]
        elif len(fixed) == 1 or task.turn >= len(searcher.costs.wins):
            self._tasks.append(task._replace(guesses=fixed[:1]))
        else:
            for row, bucket, pool in space.outcomes(fixed[0], task.members, task.legal):
                if not is_win(row.feedback):
                    cost = min(task.bound, space.cost_from(searcher, fixed[1:], bucket, task.turn + 1, pool))
                    self._first.append((task.claim, fixed[0], encode(row.feedback), cost))
                    self._plan(searcher, _Task(len(self._first), cost, bucket, task.turn + 1, pool, fixed[1:]))

    def _justify(self, flag: Ints, task: _Task) -> Ints:
        if not hasattr(self._threads, "claims"):
            self._threads.claims = np.empty((BATCH_CLAIMS, 4), np.int64)
        searcher, claims, count = self._proof.searcher(flag), self._threads.claims, 0
        searcher.enter(task.members, task.turn, task.legal)
        for guess in task.guesses:
            count = searcher.justify(guess, task.bound, self._claimed, claims, count)
        self._counts.append(count)
        if sum(self._counts) >= MAX_CLAIMS:
            raise RefusedError(f"The certificate would have more than the limit of {MAX_CLAIMS:,} claims.")
        if count == len(claims):
            raise RefusedError(f"One part of the certificate would have more than the limit of {count:,} claims.")
        block: Ints = claims[:count].copy()
        return block
