"""The policies that the page has proved. Each is an ordinary policy file, with its proof's figures in `about`."""

from dataclasses import dataclass, fields, replace
from typing import Any

from fivefold.errors import InputError, StorageError
from fivefold.formats.documents import digest
from fivefold.formats.text import File
from fivefold.formats.trees import POLICY, nested, read_tree, tree_text
from fivefold.notes import quoted
from fivefold.proofs.policy import Policy
from fivefold.proofs.trees import Figures
from fivefold.results import Noted, Result
from fivefold.rules.clues import Mode
from fivefold.runtime import current

FOLDER = "policies"


@dataclass(frozen=True, kw_only=True)
class Proof(Figures):
    """What a kept policy proves. With `fixed_openers`, `proven` means best given those."""

    model: str
    date: str | None
    mode: Mode
    max_guesses: int
    objective: str
    fixed_openers: list[str]
    words: int
    coverage: float
    offensive: list[str]
    within_probability: float | None = None
    lower_bound: int | None = None
    gap: int = 0


@dataclass(frozen=True, kw_only=True)
class KeptProofs(Noted):
    policies: dict[str, Proof]  # By id, newest first.


@dataclass(frozen=True)
class TreeNode:
    guess: str
    words: int
    wins: bool
    replies: dict[str, "TreeNode"]

    @classmethod
    def of(cls, node: dict[str, Any]) -> "TreeNode":
        replies = {feedback: cls.of(child) for feedback, child in node["replies"].items()}
        return cls(node["guess"], node["words"], node["wins"], replies)


@dataclass(frozen=True)
class KeptProof(Result):
    proof: Proof
    tree: TreeNode
    lines: str  # One for each answer.
    file: str  # As JSON, which carries the rules.


def keep_policy(policy: Policy) -> str:
    """Returns its id. Proving the same policy again replaces it, but an unfinished proof never replaces a whole one."""
    tree, model = policy.tree, policy.position.model
    shared = ("opener", "total", "mean", "worst", "proven", "within_probability", "lower_bound", "gap")
    figures = {name: getattr(policy, name) for name in shared} | {
        "fixed_openers": [model.lexicon.parse(word) for word in policy.goal.openers],
        "words": policy.support.words,
        "coverage": policy.support.coverage,
        "offensive": sorted(model.offensive.intersection(word for line in tree.lines for word in line)),
    }
    whole = digest(tree.about, figures["fixed_openers"])[:16]
    unfinished = digest(tree.about, figures["fixed_openers"], "unfinished")[:16]
    name = unfinished if policy.gap else whole
    kept = replace(tree, about={**tree.about, "proof": figures})
    current().write(f"{FOLDER}/{name}.json", tree_text(kept, "json").encode())
    if not policy.gap:
        current().delete(f"{FOLDER}/{unfinished}.json")
    return name


def list_kept() -> KeptProofs:
    proofs, faults = {}, []
    for key, name in _names().items():
        try:
            proofs[key] = POLICY.load(name, _proof_in)
        except StorageError as error:
            faults.append(error.note)
    return KeptProofs(policies={key: proof for key, proof in proofs.items() if proof}, notes=faults)


def read_kept(key: str) -> KeptProof:
    name = _names().get(key)
    if not (name and (content := current().read(name))):
        raise InputError(f"There is no policy {quoted(key)}.")
    file = File(current().place(name), content)
    proof, tree = POLICY.parse(content, file, _proof_in), read_tree(file)
    return KeptProof(proof, TreeNode.of(nested(tree)), tree_text(tree, "csv"), tree_text(tree, "json"))


def _names() -> dict[str, str]:
    """Each id's file, newest first. An id that is asked for is only looked up here; it never becomes a path."""
    return {name.removeprefix(f"{FOLDER}/").removesuffix(".json"): name for name in current().names(FOLDER)}


def _proof_in(document: dict[str, Any]) -> Proof:
    known = document["about"] | document["about"]["proof"]
    return Proof(**{field.name: known[field.name] for field in fields(Proof) if field.name in known})
