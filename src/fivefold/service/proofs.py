"""Optimal policies: proving them, keeping them, and checking trees and certificates."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, cast

from fivefold.errors import InputError, RefusedError, StorageError
from fivefold.formats.certificates import packed_certificate, read_certificate
from fivefold.formats.documents import digest
from fivefold.formats.text import File
from fivefold.formats.trees import POLICY, Tree, nested, read_tree, tree_text
from fivefold.games.game import Position, Rules
from fivefold.models.lexicon import LIST_NAMES, word_list
from fivefold.notes import Note, note_fields, quoted
from fivefold.proofs.policy import build_policy, explain
from fivefold.proofs.search import Goal, Policy, Resources
from fivefold.proofs.trees import check_tree
from fivefold.rules.objective import Objective
from fivefold.runtime import current
from fivefold.service import shapes
from fivefold.service.requests import GameFields, Job, PositionFields, Request, VocabularyFields, option, setting_of

KEPT = "policies"  # Each is an ordinary policy file, with its proof's figures in `about`.
MODEL_BY_ANSWERS = {"original-answers": "original", "nyt2022-answers": "nyt2022", "wordlebot-answers": "wordlebot"}
SIZE_UNITS = {"": 1, "m": 1, "mb": 1, "mib": 1, "g": 1024, "gb": 1024, "gib": 1024}


@dataclass(frozen=True, kw_only=True)
class ProofFields(PositionFields, VocabularyFields):
    objective: str = option(
        "mean", "mean; worst-then-mean; or within:N, the best chance of winning in N.", "NAME", most=40
    )
    top: int = option(1, "Prove the N best first guesses.", "N", least=1, most=50)
    coverage: float | None = option(
        None, "Prove it for the likeliest words only. Default: 0.99 of a long tail, else all.", "SHARE"
    )
    memory: str = option("1GB", "The most memory to use, in MB or as in 2GB.", "SIZE", only="cli")
    workers: int | None = option(None, "Cores to use. Default: all.", "N", least=1, only="cli")

    @property
    def searches(self) -> bool:
        return True

    def resources(self, job: Job) -> Resources:
        number = self.memory.lower().rstrip("mgib ")
        try:
            megabytes = int(float(number) * SIZE_UNITS[self.memory.lower()[len(number) :].strip()])
        except (ValueError, KeyError, OverflowError):
            raise InputError(f"The memory {quoted(self.memory)} is not a size. Write it as 800MB or 2GB.") from None
        return Resources(self.workers, megabytes, job.progress, job.cancel, job.executor)

    def policy(self, job: Job, seconds: float | None = None) -> Policy:
        goal = Goal(Objective.parse(self.objective), self.openers, self.top, self.coverage, seconds)
        return build_policy(self.now, goal, self.resources(job))


@dataclass(frozen=True)
class Proved:
    policy: Policy
    more: dict[str, Any]

    def to_dict(self) -> shapes.Policy:
        return cast(shapes.Policy, self.policy.to_dict() | self.more)

    def require_proof(self) -> None:
        if self.policy.gap:
            raise RefusedError(Note("unfinished_proof", "There is no certificate until the proof is finished."))


@dataclass(frozen=True, kw_only=True)
class ProveRequest(ProofFields, Request[Proved]):
    """Find the best policy and prove it. One that is cancelled or out of time resumes when asked for again."""

    seconds: float | None = option(
        None, "Stop after this long with the best tree so far, a lower bound and the gap.", "S", most=86_400
    )
    keep: bool = option(True, "Store the policy, and give its `id`.", only="route")

    def answer(self, job: Job) -> Proved:
        policy = self.policy(job, self.seconds)
        return Proved(policy, {"id": _keep(policy)} if self.keep else {})

    def certificate(self, proved: Proved, job: Job) -> bytes:
        from fivefold.proofs.certifying import certify

        proved.require_proof()
        return packed_certificate(certify(proved.policy, self.resources(job)))


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(ProofFields, Request[Proved]):
    """Each good guess's exact value, worst case and buckets, and its gap to the best."""

    top: int = option(5, "How many guesses to explain.", "N", least=1, most=50)

    def answer(self, job: Job) -> Proved:
        policy = self.policy(job)
        return Proved(policy, {"guesses": explain(policy)})


def _keep(policy: Policy) -> str:
    """Returns its id. Proving the same policy again replaces it, but an unfinished proof never replaces a whole one."""
    tree, model = policy.tree, policy.position.model
    figures = policy.figures(policy.choices[0]) | {
        "fixed_openers": [model.lexicon.parse(word) for word in policy.goal.openers],
        "lower_bound": policy.lower_bound,
        "gap": policy.gap,
        "words": len(policy.support),
        "coverage": policy.coverage,
        "offensive": sorted(model.offensive.intersection(word for line in tree.lines for word in line)),
    }
    whole, unfinished = (digest(tree.about, figures["fixed_openers"], *mark)[:16] for mark in ([], ["unfinished"]))
    name = unfinished if policy.gap else whole
    kept = replace(tree, about={**tree.about, "proof": figures})
    current().write(f"{KEPT}/{name}.json", tree_text(kept, "json").encode())
    if not policy.gap:
        current().delete(f"{KEPT}/{unfinished}.json")
    return name


def _kept() -> dict[str, str]:
    """Each id's file, newest first. An id that is asked for is only looked up here; it never becomes a path."""
    return {name.removeprefix(f"{KEPT}/").removesuffix(".json"): name for name in current().names(KEPT)}


def _proof(document: dict[str, Any]) -> shapes.Proof:
    known = {
        "within_probability": None,
        "lower_bound": None,
        "gap": 0,
        **document["about"],
        **document["about"]["proof"],
    }
    return cast(shapes.Proof, {name: known[name] for name in shapes.Proof.__annotations__})


@dataclass(frozen=True, kw_only=True)
class KeptProofsRequest(Request[shapes.Proofs]):
    """The policies that are kept, by id, newest first. A note names any that cannot be read."""

    def answer(self, job: Job) -> shapes.Proofs:
        proofs, faults = {}, []
        for key, name in _kept().items():
            try:
                proofs[key] = POLICY.load(name, _proof)
            except StorageError as error:
                faults.append(error.note)
        return cast(shapes.Proofs, {"policies": proofs, **note_fields(faults)})


@dataclass(frozen=True, kw_only=True)
class KeptProofRequest(Request[shapes.KeptProof]):
    """A kept policy's whole tree: as nodes, as a line for each answer, and as the file that carries its rules."""

    id: str = option(..., "As `prove` gave it.")

    def answer(self, job: Job) -> shapes.KeptProof:
        name = _kept().get(self.id)
        if not (name and (content := current().read(name))):
            raise InputError(f"There is no policy {quoted(self.id)}.")
        file = File(current().place(name), content)
        proof, tree = POLICY.parse(content, file, _proof), read_tree(file)
        nodes = cast(shapes.Node, nested(tree))
        return {"proof": proof, "tree": nodes, "lines": tree_text(tree, "csv"), "file": tree_text(tree, "json")}


@dataclass(frozen=True, kw_only=True)
class CertificateRequest(Request[dict[str, Any]]):
    """What a certificate proves."""

    file: File
    workers: int | None = None

    def answer(self, job: Job) -> dict[str, Any]:
        from fivefold.proofs.verifier.checking import verify

        document = read_certificate(self.file)
        result = verify(document, self.workers or current().cores, job.progress)
        lists = {name: _described(document[name]) for name in ("guesses", "answers")}
        return result | lists | {"weighted": len(set(document["weights"])) > 1}


@dataclass(frozen=True)
class CheckedTree:
    start: Position
    tree: Tree
    figures: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return self.figures | setting_of(self.start, ())


@dataclass(frozen=True, kw_only=True)
class TreeRequest(GameFields, Request[CheckedTree]):
    """Check that a tree is a legal strategy. Unless told otherwise, under the model and rules that it names."""

    file: File = option(..., "A certificate, or a tree in any format but Graphviz.", flag="")

    def answer(self, job: Job) -> CheckedTree:
        tree, asked = read_tree(self.file), self
        about = tree.about
        if not (self.model or self.guess_list or self.answer_list):
            by_answers = MODEL_BY_ANSWERS.get(_described([line[-1] for line in tree.lines])["list"])
            day = about.get("date") if self.date == "today" else None
            asked = replace(asked, model=about.get("model", by_answers), date=day or self.date)
        if self.rules == Rules():
            asked = replace(asked, mode=about.get("mode", "normal"), max_guesses=about.get("max_guesses"))
        start = asked.start
        return CheckedTree(start, tree, check_tree(tree, Position(start.model, start.rules, about.get("rows", ()))))


def _described(words: list[str]) -> dict[str, Any]:
    ordered = tuple(sorted(words))
    return {
        "words": len(words),
        "list": next((name for name in LIST_NAMES if word_list(name) == ordered), None),
        "sha256": hashlib.sha256("".join(f"{word}\n" for word in ordered).encode()).hexdigest(),
    }
