"""Checking a certificate, or a tree."""

import hashlib
from dataclasses import dataclass, replace
from typing import Annotated

from fivefold.errors import InputError
from fivefold.formats.certificates import is_certificate, read_certificate
from fivefold.formats.text import File
from fivefold.formats.trees import read_tree
from fivefold.games.game import Position, Rules
from fivefold.models.catalog import MODEL_NAMES, is_kept_name
from fivefold.models.lexicon import LIST_NAMES, word_list
from fivefold.operations.declaring import UNWATCHED, Job, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import ModelChoice, Workers
from fivefold.proofs.trees import CheckedTree, Figures, check_tree
from fivefold.results import Result

MODEL_BY_ANSWERS = {"original-answers": "original", "nyt2022-answers": "nyt2022", "wordlebot-answers": "wordlebot"}


@dataclass(frozen=True)
class ListedWords:
    words: int
    list: str | None  # The name of the bundled list that they are.
    sha256: str  # Of the words in order, with a newline after each.


@dataclass(frozen=True, kw_only=True)
class Verified(Result, Figures):
    """What a certificate proves."""

    cost: int
    weight: int
    claims: int
    objective: str
    mode: str
    limit: int
    rows: list[list[str]]
    openers: list[str]
    guesses: ListedWords
    answers: ListedWords
    weighted: bool


@operation(route=None)
def verify(certificate: File, *, workers: Workers = None, job: Job = UNWATCHED) -> Verified:
    """What a certificate proves. Raises `CheckFailedError`, with the reason, if it does not hold."""
    from fivefold.proofs.verifier import checking

    if not is_certificate(certificate):
        raise InputError(
            f"{certificate} is not a certificate. If it is a tree, `verify_tree` checks that it is legal; "
            "to show that it is best, have `prove` write a certificate."
        )
    document = read_certificate(certificate)
    return Verified(
        **checking.verify(document, workers, job.progress),
        guesses=_listed(document["guesses"]),
        answers=_listed(document["answers"]),
        weighted=len(set(document["weights"])) > 1,
    )


@operation(route=None)
def verify_tree(
    file: Annotated[File, Flag("A certificate, or a tree in any format but Graphviz.", name="")],
    *,
    choice: ModelChoice,
    rules: Rules,
) -> CheckedTree:
    """Check that a tree is a legal strategy. Unless told otherwise, under the model and rules that it names."""
    if is_certificate(file):
        raise InputError(f"{file} is not a tree. If it is a certificate, `verify` checks it.")
    tree = read_tree(file)
    about = tree.about
    if not (choice.model or choice.has_own_lists):
        by_answers = MODEL_BY_ANSWERS.get(_listed([line[-1] for line in tree.lines]).list or "")
        day = about.get("date") if choice.date == "today" else None
        choice = replace(choice, model=about.get("model", by_answers), date=day or choice.date)
        if choice.model and choice.model not in MODEL_NAMES and not is_kept_name(choice.model):
            raise InputError(f"{file} is a tree for word lists of your own. Give the same lists to check it.")
    if rules == Rules():
        rules = Rules(mode=about.get("mode", "normal"), max_guesses=about.get("max_guesses"))
    return check_tree(tree, Position(choice.load(rules.game), rules, about.get("rows", ())))


def _listed(words: list[str]) -> ListedWords:
    ordered = tuple(sorted(words))
    name = next((name for name in LIST_NAMES if word_list(name) == ordered), None)
    return ListedWords(len(words), name, hashlib.sha256("".join(f"{word}\n" for word in ordered).encode()).hexdigest())
