"""Checking a tree against a model, and making one from an evaluation."""

from dataclasses import dataclass, replace

from fivefold.errors import CheckFailedError, RefusedError
from fivefold.formats.trees import Tree, rows_of
from fivefold.games.candidates import candidates_of
from fivefold.games.evaluation import Evaluation, play_out
from fivefold.games.game import Position, Situated
from fivefold.games.playthrough import Playthrough
from fivefold.games.wordle.policies import misfit, purpose
from fivefold.rules.objective import MAX_TURNS, Objective
from fivefold.rules.words import shout


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Of a strategy."""

    opener: str
    total: int  # Weight times guesses, summed over the answers.
    mean: float
    worst: int
    proven: bool


@dataclass(frozen=True)
class Support:
    """The answers that figures are about."""

    words: int
    weight: int
    coverage: float  # Their share of the probability.


@dataclass(frozen=True, kw_only=True)
class CheckedTree(Situated, Figures):
    support: Support


def check_tree(tree: Tree, position: Position) -> CheckedTree:
    """The figures of a tree that is a legal, winning strategy from `position`. That it is best is not checked."""
    model, rules, played = position.model, position.rules, len(position.rows)
    if reason := misfit(tree, position):
        raise CheckFailedError(f"The tree does not suit {model}: {reason}.")
    weights = position.derived(candidates_of).weight_of(model)
    found = {line[-1] for line in tree.lines}
    for line in tree.lines:
        if line[-1] not in weights or rows_of(line)[:played] != position.rows or len(line) <= played:
            raise CheckFailedError(f"The tree has a line for {shout(line[-1])}, which cannot be the answer here.")
        if len(line) > rules.limit and Objective.parse(str(tree.about.get("objective", "mean"))).kind != "within":
            raise CheckFailedError(
                f"The tree needs {len(line)} guesses for {shout(line[-1])}; the limit is {rules.limit}."
            )
    lightest = min(weights[word] for word in found)
    for word, weight in weights.items():
        if weight >= lightest and word not in found:
            raise CheckFailedError(f"The tree has no line for {shout(word)}.")
    weight, total = sum(weights[word] for word in found), tree.total(weights)
    return CheckedTree(
        position=position,
        opener=tree.lines[0][played],
        total=total,
        mean=total / weight,
        worst=tree.worst,
        proven=False,
        support=Support(len(found), weight, weight / sum(weights.values())),
    )


def tree_of(evaluation: Evaluation) -> Tree:
    """A line must end with its answer, so a lost game is played on past the limit."""
    start = evaluation.position
    lines = {game.answers: (game if game.won else _played_on(evaluation, game)).guesses for game in evaluation.games}
    about = purpose(start, evaluation.player.objective) | {"strategy": evaluation.strategy}
    return Tree.of(lines.values(), about)


def _played_on(evaluation: Evaluation, lost: Playthrough) -> Playthrough:
    start = evaluation.position
    unlimited = Position(start.model, replace(start.rules, max_guesses=MAX_TURNS), lost.rows)
    game = play_out(unlimited, evaluation.player, lost.answers)
    if not game.won:
        raise RefusedError(f"{evaluation.strategy} does not find {shout(lost.answers[0])} in {MAX_TURNS} guesses.")
    return game
