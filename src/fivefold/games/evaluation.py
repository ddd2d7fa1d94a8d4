"""The solver playing whole games, of any kind, and how it did.

Games that have looked the same so far share each move, so a tree is walked once."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from fivefold.engine.arrays import Flags, Ints
from fivefold.errors import CancelledError, InputError, naming
from fivefold.formats.text import File
from fivefold.formats.word_files import word_rows
from fivefold.games.game import Player, Position, Situated
from fivefold.games.playthrough import Playthrough, Statistic, Target
from fivefold.notes import Note
from fivefold.results import INLINE, UNREPORTED, reported
from fivefold.rules.feedback import Row
from fivefold.rules.words import shout
from fivefold.runtime import Progress, current, silent


@dataclass(frozen=True, kw_only=True)
class Solution(Situated, Playthrough):
    """The solver's game from a position."""


def play_out(
    position: Position,
    player: Player,
    answers: Sequence[str],
    choose: Callable[[Position, Player], str] | None = None,
) -> Playthrough:
    """Play on from `position`. `choose` may wrap the game's own choice, to remember or time it."""
    game = position.game
    hidden = game.read_answers(position.model, answers)
    choose = choose or game.chooser(hidden)
    remaining, forced = [], 0
    while not position.over:
        pending = player.pending_openers(position)
        forced += bool(pending)
        guess = pending[0] if pending else choose(position, player)
        position = position.play(game.reply(position, guess, hidden))
        remaining.append(position.remaining)
    found = hidden or (position.rows[-1].guess,)  # A host with no fixed answer ends on the last guess.
    return Playthrough(found, position.rows, position.won, tuple(remaining), forced)


def remarks(start: Position, player: Player, game: Playthrough) -> list[Note]:
    """What was unusual about a game."""
    model = start.model
    said = [
        Note("unlisted_answer", word=shout(word), model=model.name)
        for word in game.answers
        if not model.prior[model.lexicon.index[word]]
    ]
    if game.forced < min(len(player.openers), len(game.rows)):
        said.append(Note("opener_dropped", word=shout(player.openers[game.forced])))
    return said


MAX_GAMES = 250_000
HEADING = re.compile(r"((hidden|target)[ _]?)?(answer|word|target|solution|board|game)s?[ _]?\d*", re.IGNORECASE)


def draw_targets(start: Position, count: int, seed: int) -> list[Target]:
    """Random games. A larger count with the same seed begins with the same games."""
    if not 1 <= count <= MAX_GAMES:
        raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}, not {count:,}.")
    generator = np.random.default_rng(seed)
    return [start.game.draw_answers(start.model, generator) for _ in range(count)]


def read_targets(file: File, start: Position) -> list[Target]:
    """One game a line. A line that is no game is an error, since skipping it would change the mean."""
    lexicon = start.model.lexicon

    def is_title(words: list[str]) -> bool:
        prose = sum(len(word) != lexicon.length for word in words) > max(1, len(words) // 2)
        return prose or (all(map(HEADING.fullmatch, words)) and not all(word.lower() in lexicon for word in words))

    targets: list[Target] = []
    for where, words in word_rows(file, is_title, MAX_GAMES):
        with naming(where):
            targets.append(start.game.read_answers(start.model, words))
    if not targets:
        raise InputError(f"{file} has no games. Give one a line, with spaces or commas between its words.")
    return targets


class Tally(NamedTuple):
    """The games won in exactly so many guesses."""

    guesses: int
    games: int
    probability: float
    within: float  # The chance of winning in this many or fewer.


class GameSummary(NamedTuple):
    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    won: bool
    weight: int


@dataclass(frozen=True, kw_only=True)
class WeightedGame(Playthrough):
    weight: int

    def as_json(self) -> GameSummary:
        """There may be very many, so the colours and counts are left out."""
        return GameSummary(self.answers, self.guesses, self.won, self.weight)


@dataclass(frozen=True, kw_only=True, repr=False)
class Evaluation(Situated):
    """Finished games, each with a weight. A loss counts as the limit plus one."""

    player: Player = field(metadata=UNREPORTED)
    games: tuple[WeightedGame, ...]
    sampled: bool = field(metadata=UNREPORTED)  # Whether the games stand for others, so that the mean has an interval.
    statistics: tuple[Statistic, ...] = field(metadata=UNREPORTED)
    further: Mapping[str, Any] = field(metadata=INLINE)  # Their values.
    compared: tuple["Evaluation", ...] = ()  # Other strategies on the same games.
    difference: float | None = None  # For one of those: its mean less the first's.
    difference_interval: tuple[float, float] | None = None  # Paired, for a sample.

    @cached_property
    def lengths(self) -> Ints:
        """Each game's count of guesses."""
        return np.array([len(game.rows) if game.won else self.rules.limit + 1 for game in self.games])

    @cached_property
    def weights(self) -> Ints:
        return np.array([game.weight for game in self.games], np.int64)

    @reported
    def strategy(self) -> str:
        strategy = self.player.strategy
        return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "custom")

    @reported
    def objective(self) -> str:
        return str(self.player.objective)

    @reported
    def openers(self) -> tuple[str, ...]:
        return tuple(map(self.model.lexicon.parse, self.player.openers))

    @reported
    def mean(self) -> float:
        return float(self.lengths @ self.weights / self.weights.sum())

    @reported
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of a sample's mean."""
        return mean_interval(self.lengths) if self.sampled else None

    @reported
    def total(self) -> int:
        return int(self.lengths.sum())

    @reported
    def worst(self) -> int:
        return int(self.lengths.max())

    @reported
    def losses(self) -> int:
        return sum(not game.won for game in self.games)

    @reported
    def loss_probability(self) -> float:
        return self._chance(self.lengths > self.rules.limit)

    @reported
    def histogram(self) -> tuple[Tally, ...]:
        return tuple(
            Tally(turn, int((self.lengths == turn).sum()), self._chance(self.lengths == turn), self.within(turn))
            for turn in range(1, min(self.worst, self.rules.limit) + 1)
        )

    @reported
    def too_long(self) -> tuple[Target, ...]:
        """The answers that were lost, or would have been under `usual_limit`."""
        return tuple(self.games[index].answers for index in np.flatnonzero(self.lengths > self.usual_limit))

    @property
    def usual_limit(self) -> int:
        """The real game's limit, or the one in force if that is lower."""
        return min(self.rules.limit, self.position.game.default_limit(self.rules))

    def within(self, guesses: int) -> float:
        """The chance of winning in that many guesses or fewer."""
        return self._chance(self.lengths <= min(guesses, self.rules.limit))

    def beside(self, others: Iterable["Evaluation"]) -> "Evaluation":
        """With others on the same games, each compared with this one."""

        def compared(other: Evaluation) -> Evaluation:
            interval = mean_interval(other.lengths - self.lengths) if self.sampled else None
            return replace(other, difference=other.mean - self.mean, difference_interval=interval)

        return replace(self, compared=tuple(map(compared, others)))

    def _chance(self, chosen: Flags) -> float:
        return float(self.weights[chosen].sum() / self.weights.sum())

    def __repr__(self) -> str:
        games = f"{len(self.games):,} games, {self.losses} lost"
        return f"<Evaluation of {self.strategy}: mean {self.mean:.4f} over {games}>"


def mean_interval(sample: Ints | Sequence[int]) -> tuple[float, float] | None:
    """The 95% interval of a sample's mean, by Student's t."""
    if len(sample) < 2:
        return None
    # With t = sqrt(n - 1) tan(angle), the angle's density is proportional to cos(angle) ** (n - 2).
    angles = np.linspace(0, np.pi / 2, 2**18)
    mass = np.cumsum(np.cos(angles) ** (len(sample) - 2))
    margin = math.tan(np.interp(0.95, mass / mass[-1], angles)) * float(np.std(sample))
    return float(np.mean(sample)) - margin, float(np.mean(sample)) + margin


# Games to draw where there are too many to play them all.
DEFAULT_GAMES = 100
# Enough tasks for an even load and a smooth progress bar.
TASKS = 200
MOST_REMARKS = 4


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
    # Where no word is hidden the player sees the target, so games cannot share moves, even on other machines.
    here = executor is None or not start.game.hidden_words
    played = start.game.play_quickly(start, player, distinct, progress) if here else None
    found = dict(zip(distinct, played or play_games(start, player, distinct, progress, executor), strict=True))
    weighted = zip(hidden, weights or (1,) * len(hidden), strict=True)
    in_order = tuple(WeightedGame(**vars(found[target]), weight=weight) for target, weight in weighted)
    said = list(dict.fromkeys(note for game in found.values() for note in remarks(start, player, game)))
    if (more := len(said) - MOST_REMARKS + 1) > 1:
        said[-more:] = [Note("more_remarks", count=more)]
    statistics = tuple(start.game.statistics(start, player, in_order))
    return Evaluation(
        position=start,
        player=player,
        games=in_order,
        sampled=weights is None,
        statistics=statistics,
        further={statistic.key: statistic.value for statistic in statistics},
        notes=(*start.model.notes, *said),
    )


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
    finish = partial(_finish, start, alone)
    for _, games in current().each(finish, tasks, player.workers, processes=True, executor=executor):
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
