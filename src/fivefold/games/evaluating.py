"""Playing many games of any kind. Games that have looked the same so far share each move, so a tree is walked once."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fivefold.errors import CancelledError, InputError
from fivefold.execution.executors import run_tasks
from fivefold.execution.progress import Progress, silent
from fivefold.games.evaluation import Evaluation
from fivefold.games.extras import family_function
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.solving import Playthrough
from fivefold.games.targets import Target, draw_targets
from fivefold.rules.row import Row

# Games to draw where there are too many to play them all.
DEFAULT_GAMES = 100
# Enough tasks for an even load and a smooth progress bar.
TASKS = 200


class Branch(NamedTuple):
    """The games that reach one position."""

    rows: tuple[Row, ...]
    remaining: tuple[tuple[int, ...], ...]  # After each row but the last.
    forced: int
    targets: list[Target]


def evaluate(
    start: Position,
    player: Player,
    targets: Iterable[str | Sequence[str]] | None = None,
    *,
    games: int | None = None,
    progress: Progress = silent,
    executor: Executor | None = None,
) -> Evaluation:
    """Play `suggest`'s first choice against `targets`, or `games` random ones, or every answer by its weight."""
    if targets is not None and games is not None:
        raise InputError("Give either the targets or a number of random games.")
    if targets is None:
        hidden, weights = default_targets(start, games, player.seed)
    else:
        given = [targets] if isinstance(targets, str) else targets
        split = [one.replace(",", " ").split() if isinstance(one, str) else one for one in given]
        hidden, weights = [start.game.read_answers(start.model, words) for words in split], None
    if not hidden:
        raise InputError("There are no games to play.")
    distinct = list(dict.fromkeys(hidden))
    _check_fit(start, distinct)
    own_way = family_function(start.rules.game, "evaluation", "play_games")
    # Where no word is hidden the player sees the target, so games cannot share moves, even on other machines.
    here = executor is None or not start.game.hidden_words
    played = own_way(start, player, distinct, progress) if own_way and here else None
    found = dict(zip(distinct, played or play_games(start, player, distinct, progress, executor), strict=True))
    name = player.strategy if isinstance(player.strategy, str) else getattr(player.strategy, "__name__", "custom")
    in_order = tuple(found[target] for target in hidden)
    return Evaluation(start, player, in_order, weights or (1,) * len(hidden), weights is None, name)


def default_targets(start: Position, games: int | None, seed: int) -> tuple[list[Target], tuple[int, ...] | None]:
    """Every possible game with its weight, or else a sample, which has no weights."""
    if games is None and start.game.hidden_words == 0:
        return [()], (1,)
    if games is not None or start.game.hidden_words > 1:
        return draw_targets(start, DEFAULT_GAMES if games is None else games, seed), None
    model = start.model
    fits = model.lexicon.spelling.allowed(start.rows, "strict")
    words = model.ranked(model.prior * fits)
    return [(model.guesses[word],) for word in words.tolist()], tuple(model.prior[words].tolist())


def _check_fit(start: Position, targets: Sequence[Target]) -> None:
    for turn, row in enumerate(start.rows):
        before = Position(start.model, start.rules, start.rows[:turn])
        for target in targets:
            if start.game.reply(before, row.guess, target) != row:
                raise InputError(f"{' '.join(target).upper()} does not fit row {turn + 1}.")


def play_games(
    start: Position,
    player: Player,
    targets: Sequence[Target],
    progress: Progress = silent,
    executor: Executor | None = None,
) -> list[Playthrough]:
    """The game against each of `targets`, which all differ, through `Game.choose` alone."""
    progress("Playing", 0, len(targets))
    share = max(1, len(targets) // TASKS)
    finished: dict[Target, Playthrough] = {}
    tasks: list[list[Branch]] = [[]]
    # The moves that many games share are found here, on every core; each task below takes one.
    pending = [Branch(start.rows, (), 0, list(targets))]
    while pending:
        branch = pending.pop()
        if len(branch.targets) > max(share, len(targets) // 8):
            pending += _advance(start, player, branch, finished)
        elif sum(len(other.targets) for other in tasks[-1]) < share:
            tasks[-1].append(branch)
        else:
            tasks.append([branch])
    alone = player if len(tasks) == 1 else replace(player, workers=1)
    for _, games in run_tasks(partial(_finish, start, alone), tasks, player.workers, executor):
        finished |= games
        progress("Playing", len(finished), len(targets))
    return [finished[target] for target in targets]


def _finish(start: Position, player: Player, branches: Sequence[Branch]) -> dict[Target, Playthrough]:
    finished: dict[Target, Playthrough] = {}
    pending = list(branches)
    while pending:
        pending += _advance(start, player, pending.pop(), finished)
    return finished


def _advance(start: Position, player: Player, branch: Branch, finished: dict[Target, Playthrough]) -> list[Branch]:
    """Make one move, or note in `finished` that the branch's games are over."""
    game, position = start.game, Position(start.model, start.rules, branch.rows)
    remaining = (*branch.remaining, position.remaining) if branch.rows != start.rows else ()
    if position.over:
        for target in branch.targets:
            answers = target or (position.rows[-1].guess,)  # A host with no fixed answer ends on the last guess.
            finished[target] = Playthrough(answers, position.rows, position.won, remaining, branch.forced)
        return []
    openers = player.pending_openers(position)
    guess = openers[0] if openers else game.choose(position, player)
    if player.budget.cancelled:
        raise CancelledError("The evaluation was cancelled.")
    replies: dict[Row, list[Target]] = {}
    for target in branch.targets:
        replies.setdefault(game.reply(position, guess, target), []).append(target)
    forced = branch.forced + bool(openers)
    return [Branch((*position.rows, row), remaining, forced, targets) for row, targets in replies.items()]
