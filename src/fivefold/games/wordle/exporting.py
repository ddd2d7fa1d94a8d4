"""An evaluation as a tree."""

from dataclasses import replace

from fivefold.errors import RefusedError
from fivefold.games.evaluation import Evaluation
from fivefold.games.position import Position
from fivefold.games.solving import Playthrough, play_out
from fivefold.games.wordle.policies import purpose
from fivefold.proofs.tree import Tree
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.words import shout


def tree_of(evaluation: Evaluation) -> Tree:
    """A line must end with its answer, so a lost game is played on past the limit."""
    start = evaluation.start
    lines = {game.answers: (game if game.won else _played_on(evaluation, game)).guesses for game in evaluation.games}
    about = purpose(start, evaluation.player.objective) | {"strategy": evaluation.name}
    return Tree.of(lines.values(), about)


def _played_on(evaluation: Evaluation, lost: Playthrough) -> Playthrough:
    start = evaluation.start
    unlimited = Position(start.model, replace(start.rules, max_guesses=MAX_TURNS), lost.rows)
    game = play_out(unlimited, evaluation.player, lost.answers)
    if not game.won:
        raise RefusedError(f"{evaluation.name} does not find {shout(lost.answers[0])} in {MAX_TURNS} guesses.")
    return game
