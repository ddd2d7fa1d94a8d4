"""Proving a best policy, explaining it, and keeping it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from fivefold.errors import InputError, RefusedError
from fivefold.formats.trees import TreeFormat, form_of, tree_text
from fivefold.games.game import Position
from fivefold.notes import Note, quoted
from fivefold.operations.declaring import UNWATCHED, Job, TooLarge, group, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Openers, Repertoire, Workers
from fivefold.proofs.explaining import Explanation, explained
from fivefold.proofs.kept import KeptProof, KeptProofs, keep_policy, list_kept, read_kept
from fivefold.proofs.policy import Goal, Policy, build_policy
from fivefold.proofs.search import Resources
from fivefold.rules.objective import Objective

SIZE_UNITS = {"": 1, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}

Seconds = Annotated[
    float | None, Flag("Stop after this long with the best tree so far, a lower bound and the gap.", "S", most=86_400)
]
Top = Annotated[int, Flag("Prove the N best first guesses.", "N", least=1, most=50)]


@group
def goal_of(
    objective: Annotated[
        str, Flag("mean; worst-then-mean; or within:N, the best chance of winning in N.", "NAME", most=40)
    ] = "mean",
    openers: Openers = (),
    coverage: Annotated[
        float | None, Flag("Prove it for the likeliest words only. Default: 0.99 of a long tail, else all.", "SHARE")
    ] = None,
) -> Goal:
    return Goal(Objective.parse(objective), openers, coverage=coverage)


@group
def resources_of(
    memory: Annotated[str | int, Flag("The most memory to use, in MB or as in 2GB.", "SIZE", only="cli")] = "1GB",
    workers: Workers = None,
    job: Job = UNWATCHED,
) -> Resources:
    size = str(memory).lower()
    number = size.rstrip("mgib ")
    try:
        megabytes = int(float(number) * SIZE_UNITS[size[len(number) :].strip()])
    except (ValueError, KeyError, OverflowError):
        raise InputError(f"The memory {quoted(str(memory))} is not a size. Write it as 800MB or 2GB.") from None
    return Resources(workers, megabytes, job.progress, job.cancel, job.executor)


def _from_nothing(given: Mapping[str, Any]) -> bool:
    return not (given.get("openers") or given.get("rows"))


class UnfinishedProofError(RefusedError):
    """A certificate was asked for, but time ran out. `policy` is the best so far."""

    def __init__(self, policy: Policy) -> None:
        super().__init__(Note("unfinished_proof"))
        self.policy = policy


@operation(route=None)
def prove(
    position: Position,
    *,
    top: Top = 1,
    seconds: Seconds = None,
    tree: Annotated[Path | None, Flag("Write the strategy here.")] = None,
    tree_format: Annotated[
        TreeFormat | None, Flag("Default: by suffix (.json, .dot, .tree for Selby's), else comma-separated lines.")
    ] = None,
    certificate: Annotated[Path | None, Flag("Write a proof that `verify` checks.")] = None,
    goal: Goal,
    repertoire: Repertoire,
    resources: Resources,
) -> Policy:
    """Find the best policy, from the start or from given rows, and prove it.

    After `seconds` that is the best tree so far, with a lower bound. The same call then goes on from there.
    """
    from fivefold.formats.certificates import packed_certificate
    from fivefold.host.files import check_writable, write_atomically  # A browser has no paths.
    from fivefold.proofs.certifying import certify

    check_writable(tree, certificate)
    policy = build_policy(repertoire.applied(position), replace(goal, top=top, seconds=seconds), resources)
    if tree:
        write_atomically(tree, tree_text(policy.tree, tree_format or form_of(tree.suffix)))
    if certificate and policy.gap:
        raise UnfinishedProofError(policy)
    if certificate:
        write_atomically(certificate, packed_certificate(certify(policy, resources)))
    return replace(policy, search=None)  # Its table is large.


@operation(stored=False, lengthy=True, too_large=TooLarge("optimal explain", _from_nothing))
def explain(
    position: Position,
    *,
    top: Annotated[int, Flag("How many guesses to explain.", "N", least=1, most=50)] = 5,
    goal: Goal,
    repertoire: Repertoire,
    resources: Resources,
) -> Explanation:
    """Each good guess's exact value, worst case and buckets, and its gap to the best."""
    policy = build_policy(repertoire.applied(position), replace(goal, top=top), resources)
    return explained(replace(policy, search=None))


@dataclass(frozen=True, kw_only=True)
class KeptPolicy(Policy):
    id: str | None


@operation(
    route="prove",
    stored=lambda given: given.get("keep", True),
    lengthy=True,
    too_large=TooLarge("optimal build", _from_nothing),
)
def prove_and_keep(
    position: Position,
    *,
    top: Top = 1,
    seconds: Seconds = None,
    keep: Annotated[bool, Flag("Store the policy, and give its `id`.")] = True,
    goal: Goal,
    repertoire: Repertoire,
    resources: Resources,
) -> KeptPolicy:
    """Find the best policy and prove it. One that is cancelled or out of time resumes when asked for again."""
    policy = build_policy(repertoire.applied(position), replace(goal, top=top, seconds=seconds), resources)
    return KeptPolicy(**vars(policy), id=keep_policy(policy) if keep else None)


@operation(route="proofs")
def kept_proofs() -> KeptProofs:
    """The policies that are kept, by id, newest first. A note names any that cannot be read."""
    return list_kept()


@operation(route="proof")
def kept_proof(id: Annotated[str, Flag("As `prove` gave it.", most=200)]) -> KeptProof:
    """A kept policy's whole tree: as nodes, as a line for each answer, and as the file that carries its rules."""
    return read_kept(id)
