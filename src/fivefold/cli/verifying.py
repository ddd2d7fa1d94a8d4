"""What `optimal verify` does with each kind of file: its JSON, and the lines that say the same."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from fivefold.cli.options import ModelOptions, RuleOptions
from fivefold.cli.terminal import progress_bar
from fivefold.formats.certificates import read_certificate
from fivefold.formats.trees import Tree, read_tree
from fivefold.games.game import Position
from fivefold.host.files import read_file
from fivefold.models.lexicon import LIST_NAMES, word_list
from fivefold.notes import counted, printable
from fivefold.proofs.trees import check_tree
from fivefold.rules.words import shout
from fivefold.runtime import current

Verdict = tuple[dict[str, Any], list[str]]
MODEL_BY_ANSWERS = {"original-answers": "original", "nyt2022-answers": "nyt2022", "wordlebot-answers": "wordlebot"}


def verify_certificate(path: Path, workers: int | None) -> Verdict:
    from fivefold.proofs.verifier.checking import verify

    document = read_certificate(read_file(path, 2**29))
    with progress_bar() as progress:
        result = verify(document, workers or current().cores, progress)
    result |= {name: _described(document[name]) for name in ("guesses", "answers")}
    lines = [
        f"Verified: no strategy does better than this one. {counted(result['claims'], 'claim')} hold.",
        _figures(result),
    ]
    for name in ("answers", "guesses"):
        about = result[name]
        lines.append(f"{name.title()}: {about['words']:,} ({about['list'] or 'SHA-256 ' + about['sha256']})")
    weighted = "equal weights" if len(set(document["weights"])) == 1 else "weighted"
    lines.append(f"Objective: {result['objective']}, {weighted}, {result['mode']} mode, {result['limit']} guesses.")
    if result["objective"] == "worst-then-mean":
        lines.append(f"No strategy always wins within {result['limit'] - 1}.")
    if given := [*map(":".join, result["rows"]), *map(shout, result["openers"])]:
        lines.append(printable(f"Given: {', '.join(given)}."))
    return result, lines


def verify_tree(path: Path, rules: RuleOptions, models: ModelOptions) -> Verdict:
    tree = read_tree(read_file(path))
    start = _rules_for(tree, rules).start(_model_for(tree, models))
    position = Position(start.model, start.rules, tree.about.get("rows", ()))
    result = check_tree(tree, position) | {"model": start.model.to_dict(), "rules": start.rules.to_dict()}
    return result, [
        f"The tree is a legal strategy that finds {counted(len(tree.lines), 'word')}.",
        _figures(result),
        printable(f"Model: {start.model}. {start.rules}."),
        "Only a certificate shows that a strategy is best.",
    ]


def _model_for(tree: Tree, models: ModelOptions) -> ModelOptions:
    """Unless told otherwise, check a tree against the model that it names, or whose answers it has."""
    if models.model or models.guesses or models.answers:
        return models
    by_answers = MODEL_BY_ANSWERS.get(_described([line[-1] for line in tree.lines])["list"])
    day = tree.about.get("date") if models.date == "today" else None
    return replace(models, model=tree.about.get("model", by_answers), date=day or models.date)


def _rules_for(tree: Tree, rules: RuleOptions) -> RuleOptions:
    if rules != RuleOptions():
        return rules
    mode = tree.about.get("mode")
    return RuleOptions(hard=mode == "hard", strict=mode == "strict", max_guesses=tree.about.get("max_guesses"))


def _described(words: list[str]) -> dict[str, Any]:
    ordered = tuple(sorted(words))
    return {
        "words": len(words),
        "list": next((name for name in LIST_NAMES if word_list(name) == ordered), None),
        "sha256": hashlib.sha256("".join(f"{word}\n" for word in ordered).encode()).hexdigest(),
    }


def _figures(result: dict[str, Any]) -> str:
    return f"{shout(result['opener'])}: total {result['total']:,}, mean {result['mean']:.5f}, worst {result['worst']}."
