"""Optimal policies: building them, and reading their trees."""

import threading
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from fivefold.formats.trees import nested, tree_text
from fivefold.games.game import Position, Rules
from fivefold.proofs.policy import build_policy
from fivefold.proofs.search import Goal, Resources
from fivefold.rules.clues import Mode
from fivefold.rules.objective import Objective
from fivefold.runtime import Progress
from fivefold.web import shelf
from fivefold.web.jobs import Job
from fivefold.web.routes.shapes import ModelQuery, Name, Reply
from fivefold.web.services import Shared

router = APIRouter(tags=["policies"])


class BuildQuery(ModelQuery):
    mode: Mode = "normal"
    objective: Name = "mean"
    openers: list[Name] = Field(default=[], max_length=6, description="A fixed sequence. Default: the best of all.")


@router.post("/policies", status_code=202)
async def build(query: BuildQuery, services: Shared) -> Job:
    """Start a build, as the `policy` job. Its result also has the policy's `id`. A cancelled build resumes."""
    goal = Goal(Objective.parse(query.objective), tuple(query.openers))

    def task(progress: Progress, cancel: threading.Event) -> dict[str, Any]:
        start = Position(query.load(services), Rules(mode=query.mode))
        policy = build_policy(start, goal, Resources(progress=progress, cancel=cancel))
        return policy.to_dict() | {"id": shelf.keep(policy)}

    return services.runners["policy"].start("Preparing", task)


class PoliciesReply(Reply):
    policies: dict[str, shelf.Proof] = Field(description="By id, newest first.")
    notes: list[str]


@router.get("/policies")
def policies() -> PoliciesReply:
    """The policies that have been built here."""
    proofs, faults = shelf.listing()
    return PoliciesReply(policies=proofs, notes=faults)


class Node(Reply):
    guess: str
    words: int = Field(description="How many are left before the guess.")
    wins: bool = Field(description="Whether the guess is one of them.")
    replies: dict[str, "Node"] = Field(description="By feedback.")


class PolicyReply(Reply):
    proof: shelf.Proof
    tree: Node
    lines: str = Field(description="The tree as `fivefold optimal verify` reads it: a line for each answer.")


@router.get("/policies/{id}", response_model=PolicyReply)
def policy(id: str) -> Any:
    """A policy's whole tree."""
    proof, tree = shelf.take(id)
    return {"proof": proof, "tree": nested(tree), "lines": tree_text(tree, "csv")}
