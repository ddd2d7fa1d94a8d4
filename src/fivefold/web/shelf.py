"""The policies that the page has built. Each is an ordinary policy file, with its proof's figures in `about`."""

import datetime as dt
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from fivefold.errors import InputError, StorageError
from fivefold.formats.documents import digest
from fivefold.formats.text import File
from fivefold.formats.trees import POLICY, Tree, read_tree, tree_text
from fivefold.notes import quoted
from fivefold.proofs.search import Policy
from fivefold.rules.clues import Mode
from fivefold.runtime import current


class Proof(BaseModel):
    """What was proved."""

    model: str
    date: dt.date | None
    mode: Mode
    max_guesses: int
    objective: str
    fixed_openers: list[str] = Field(description="With any, `proven` means best given these.")
    opener: str
    total: int = Field(description="Weight times guesses, summed over the answers.")
    mean: float
    worst: int
    within_probability: float | None = None
    proven: bool
    words: int
    coverage: float = Field(description="The share of the model's probability that the words have.")
    offensive: list[str] = Field(description="The words of the tree that a display should mask.")


def keep(policy: Policy) -> str:
    """Returns its id. Building the same policy again replaces it."""
    tree, model = policy.tree, policy.position.model
    figures = policy.figures(policy.choices[0]) | {
        "fixed_openers": [model.lexicon.parse(word) for word in policy.goal.openers],
        "words": len(policy.support),
        "coverage": policy.coverage,
        "offensive": sorted(model.offensive.intersection(word for line in tree.lines for word in line)),
    }
    name = digest(tree.about, figures["fixed_openers"])[:16]
    current().write(
        f"policies/{name}.json", tree_text(replace(tree, about={**tree.about, "proof": figures}), "json").encode()
    )
    return name


def listing() -> tuple[dict[str, Proof], list[str]]:
    """The proofs by id, newest first, and what is wrong with any file that cannot be read."""
    proofs, faults = {}, []
    for name, path in _files().items():
        try:
            if proof := POLICY.load(path, _proof):
                proofs[name] = proof
        except StorageError as error:
            faults.append(str(error))
    return proofs, faults


def take(name: str) -> tuple[Proof, Tree]:
    """`name` is only looked up among the files that there are; it never becomes part of a path."""
    path = _files().get(name)
    if not (path and (proof := POLICY.load(path, _proof))):
        raise InputError(f"There is no policy {quoted(name)}.")
    return proof, read_tree(File(path, current().read(path) or b""))


def _files() -> dict[str, str]:
    return {Path(name).stem: name for name in current().names("policies")}


def _proof(document: dict[str, Any]) -> Proof:
    return Proof.model_validate({**document["about"], **document["about"]["proof"]})
