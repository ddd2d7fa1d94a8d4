"""Following a saved policy."""

from typing import Any

import numpy as np

from fivefold.errors import CheckFailedError
from fivefold.formats.documents import digest
from fivefold.formats.trees import Tree, rows_of
from fivefold.games.advice import Ranking, Suggestion
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Position
from fivefold.notes import Note
from fivefold.rules.objective import Objective


def purpose(position: Position, objective: Objective) -> dict[str, Any]:
    """What a policy records of what it was built for."""
    model = position.model
    return {
        "model": model.name,
        "date": model.date and model.date.isoformat(),
        "guesses": digest([word for word in model.guesses if word not in model.banned]),
        "answers": digest(sorted(model.answers)),
        "weights": digest(sorted(zip(model.answers, model.weights, strict=True))),
        "mode": position.rules.mode,
        "max_guesses": position.rules.limit,
        "objective": str(objective),
        "rows": [str(row) for row in position.rows],
    }


def misfit(tree: Tree, position: Position) -> str | None:
    """Why the tree was not made for this model and these rules, or None if it was."""
    model, rules = position.model, position.rules
    position.game.check_tree("A saved policy")
    differences = {
        "guesses": "it was built for another list of guesses",
        "answers": "it was built for another list of answers",
        "weights": "it was built for other weights",
        "mode": f"it was built for {tree.about.get('mode')} mode",
        "max_guesses": f"it was built for a limit of {tree.about.get('max_guesses')} guesses",
    }
    wanted = purpose(position, Objective())
    for name, difference in differences.items():
        if name in tree.about and tree.about[name] != wanted[name]:
            return difference
    for word in sorted({word for line in tree.lines for word in line}):
        if word not in model.lexicon:
            return f"it plays {word}, which {model.name} does not accept"
    # A tree that does not say what it is for must at least have the right answers, less an unlikely tail.
    if "answers" not in tree.about:
        found, answers = {line[-1] for line in tree.lines}, set(model.answers)
        weights = dict(zip(model.answers, model.weights, strict=True))
        lightest = min(weights.get(word, 0) for word in found)
        if found != {word for word in answers if weights[word] >= lightest}:
            return f"it lacks {len(answers - found):,} answers of {model.name}, and has {len(found - answers):,} others"
    try:
        tree.check(rules.mode, len(tree.about.get("rows", ())))
    except CheckFailedError as fault:
        return str(fault).replace("The tree", "it").rstrip(".")
    return None


def follow(tree: Tree, position: Position) -> Ranking | None:
    """The tree's next guess, or None if the rows have left it."""
    played, model = len(position.rows), position.model
    candidates = position.derived(candidates_of)
    weights = candidates.weight_of(model)
    lines = [line for line in tree.lines if line[-1] in weights and rows_of(line)[:played] == position.rows]
    if not lines or played < len(tree.about.get("rows", ())) or lines[0][played] in model.banned:
        return None
    shares, limit = np.array([weights[line[-1]] for line in lines]), position.rules.limit
    mean = float(np.average([min(len(line), limit + 1) for line in lines], weights=shares))
    move = Suggestion(word=lines[0][played], expected_guesses=mean)
    note = Note("policy", turn=max(map(len, lines)))
    coverage = float(shares.sum() / candidates.weights.sum())
    return Ranking([move], [move] if move.word in weights else [], "policy", coverage, notes=(note,))
