"""The few habits that cost a player most, and nothing that so few games cannot show."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, variance
from typing import Literal, NamedTuple

from fivefold.coach.kinds import Kind
from fivefold.coach.reasons import EVERYDAY_ZIPF
from fivefold.coach.saved import Move, SavedGame
from fivefold.models.lexicon import Lexicon, zipf
from fivefold.notes import counted
from fivefold.results import Noted
from fivefold.rules.calendar import today
from fivefold.rules.clues import Mode
from fivefold.rules.words import shout

MOST_LESSONS = 3
# A fault is a habit once it has been seen in this many games, and costs this much in an average game.
HABIT_GAMES, HABIT_COST = 2, 0.02
# An opener that costs less than this is not worth changing.
OPENER_COST = 0.05
# A habit is said to change only with this many games, and by this many standard errors between their two halves.
TREND_GAMES, STANDARD_ERRORS = 10, 1.65
# An example is one of a habit's latest cases, and if possible its words are everyday ones.
LATEST_CASES = 15

Direction = Literal["better", "worse", "steady"]


class Habit(NamedTuple):
    code: str
    reasons: tuple[str, ...]  # The codes of the reviews' reasons that show it.
    title: str
    did: str
    advice: str


HABITS = (
    Habit(
        "trap",
        ("trap", "trap_ahead"),
        "See the trap before you step in it",
        "tried look-alike words one at a time, or set yourself up to",
        "Before you play a word, count the others that are a letter away from it. With three or more, find a word "
        "that tests their letters together. In hard mode, do so before the greens tie your hands.",
    ),
    Habit(
        "clues",
        ("ignored_clue",),
        "Check a word against every row",
        "spent a tile on something that you already knew",
        "Before you press Enter, look for grey letters in your word, and for yellow ones in a place where they failed.",
    ),
    Habit(
        "likely",
        ("unlikely", "inflected", "used_before", "less_common"),
        "Try the everyday word first",
        "went for the win with a long shot",
        "The answer is nearly always a common word, and hardly ever a plural or a past tense. When a word fits, "
        "ask whether a plainer one does too.",
    ),
    Habit(
        "go",
        ("no_win",),
        "Go for it when few words are left",
        "played a word that could not win, when it was time to try one that could",
        "With only a few words left, a word that fits tells you nearly as much as a probe, and it may win.",
    ),
    Habit(
        "letters",
        ("rare_letter", "double_letter", "leaves_more"),
        "Test common letters while many words are left",
        "played a word that narrowed things down slowly",
        "Early on you are not trying to win yet. Fill the free tiles with different letters, and take them from "
        "E, A, R, O, T, L, I, S, N and C while any of those is untried.",
    ),
    Habit(
        "compare",
        ("confuses",),
        "Think of three words before you play one",
        "played a word that could not tell the last few apart",
        "Do not stop at the first word that fits. Find two more, and play the one whose colours would show you "
        "which of the others it is.",
    ),
)


@dataclass(frozen=True, kw_only=True)
class Example:
    """One of the player's own moves, with all that is needed to stand in its position again."""

    id: str
    date: dt.date
    game: str
    mode: Mode
    max_guesses: int
    sequence: bool
    model: str
    turn: int  # From 1.
    position: tuple[str, ...]  # The rows before it.
    word: str
    feedback: str
    best: str
    kind: Kind
    text: str


@dataclass(frozen=True, kw_only=True)
class Lesson:
    code: str
    title: str
    text: str
    cost: float  # In guesses, in an average game.
    games: int  # In which it was seen.
    trend: Direction | None  # None while there are too few games to tell.
    trend_text: str
    example: Example


class Streak(NamedTuple):
    """Days in a row with a win. `current` is the run that ends with the latest saved game."""

    current: int
    longest: int


class TurnCost(NamedTuple):
    turn: int
    moves: int
    cost: float  # In an average game, so that the turns add up to the whole.


@dataclass(frozen=True, kw_only=True)
class Lessons(Noted):
    game: str
    games: int
    streak: Streak
    record: tuple[str, ...]
    opener: str | None
    by_turn: tuple[TurnCost, ...]
    lessons: tuple[Lesson, ...]  # Costliest first.


def lessons_from(games: Sequence[SavedGame], series: str, notes: Sequence[str] = ()) -> Lessons:
    """`games` are of one kind, oldest first. Those with no moves count only in the record."""
    streak, judged = streak_of(games), [game for game in games if game.moves]
    lessons = filter(None, (_lesson(habit, judged) for habit in HABITS))
    return Lessons(
        game=series,
        games=len(games),
        streak=streak,
        record=tuple(_record(games, streak)) if games else (),
        opener=_opener(judged) if judged else None,
        by_turn=tuple(_by_turn(judged)),
        lessons=tuple(sorted(lessons, key=lambda lesson: -lesson.cost)[:MOST_LESSONS]),
        notes=tuple(notes),
    )


def streak_of(games: Sequence[SavedGame]) -> Streak:
    """As in the NYT's own count, a day with no game ends a run. A day's first game is the one that counts."""
    won_on = {game.date.toordinal(): game.won for game in reversed(games)}
    runs: dict[int, int] = {}
    for day in sorted(won_on):
        runs[day] = runs.get(day - 1, 0) + 1 if won_on[day] else 0
    return Streak(runs[max(runs)], max(runs.values())) if runs else Streak(0, 0)


def _record(games: Sequence[SavedGame], streak: Streak) -> Iterator[str]:
    count, last = len(games), games[-1].date
    span = " to ".join(dict.fromkeys([str(games[0].date), str(last)]))
    wins, mean = sum(game.won for game in games), fmean(game.score for game in games)
    losses = f" A loss counts as {games[-1].max_guesses + 1}." if wins < count else ""
    yield f"You won {wins:,} of {counted(count, 'game')} ({span}), in {mean:.2f} guesses on average.{losses}"
    run = counted(streak.current, "day")
    now = f"Your streak is {run}" if (today() - last).days <= 1 else f"On {last} your streak stood at {run}"
    yield f"{now}, and your longest is {counted(streak.longest, 'day')}."
    choices, luck = fmean(game.skill_cost for game in games), fmean(game.luck_cost for game in games)
    yield (
        f"Best play expected {fmean(game.expected_at_start for game in games):.2f} guesses a game. Your choices added "
        f"{choices:.2f}, and luck {'added' if luck > 0 else 'saved'} {abs(luck):.2f}."
    )


def _opener(games: Sequence[SavedGame]) -> str:
    """An opener's cost is worked out over every possible answer, so even one game shows it."""
    used = Counter(game.guesses[0] for game in games)
    cost, best = fmean(game.moves[0].cost for game in games), shout(games[-1].moves[0].better)
    said = f"Your opener, {shout(games[0].guesses[0])}, costs" if len(used) == 1 else f"Your {len(used):,} openers cost"
    if cost < OPENER_COST:
        return f"{said} next to nothing. There is no need to change."
    every = "every game" if cost > 2 / 3 else f"every {round(1 / cost)} games"
    return f"{said} {cost:.2f} guesses a game. {best} would save you about one guess {every}."


def _by_turn(games: Sequence[SavedGame]) -> Iterator[TurnCost]:
    for turn in range(max((len(game.moves) for game in games), default=0)):
        costs = [game.moves[turn].cost for game in games if turn < len(game.moves)]
        yield TurnCost(turn + 1, len(costs), math.fsum(costs) / len(games))


def _lesson(habit: Habit, games: Sequence[SavedGame]) -> Lesson | None:
    def cases_in(game: SavedGame) -> dict[int, Move]:
        return {turn: move for turn, move in enumerate(game.moves, 1) if turn > 1 and move.code in habit.reasons}

    seen = [game for game in games if cases_in(game)]
    costs = [sum(move.cost for move in cases_in(game).values()) for game in games]
    if len(seen) < HABIT_GAMES or fmean(costs) < HABIT_COST:
        return None
    cases = [(game, turn) for game in seen for turn in cases_in(game)][-LATEST_CASES:]
    trend, trend_text = _trend(costs)
    return Lesson(
        code=habit.code,
        title=habit.title,
        text=f"In {len(seen):,} of {len(games):,} games you {habit.did}. {habit.advice}",
        cost=fmean(costs),
        games=len(seen),
        trend=trend,
        trend_text=trend_text,
        example=_example(*max(cases, key=_worth_showing)),
    )


def _worth_showing(case: tuple[SavedGame, int]) -> tuple[bool, bool, bool, float]:
    game, turn = case
    move = game.moves[turn - 1]
    better, played = (zipf(Lexicon([word]))[0] >= EVERYDAY_ZIPF for word in (move.better, game.guesses[turn - 1]))
    return better, move.weak, played, move.cost


def _example(game: SavedGame, turn: int) -> Example:
    move, word = game.moves[turn - 1], game.guesses[turn - 1]
    return Example(
        **{name: getattr(game, name) for name in ("id", "date", "game", "mode", "max_guesses", "sequence", "model")},
        turn=turn,
        position=game.position(turn),
        word=word,
        feedback=game.feedback[turn - 1],
        best=move.better,
        kind=move.kind,
        text=f"On {game.date} you played {shout(word)}, which cost {move.cost:.2f} guesses. {move.reason}",
    )


def _trend(costs: Sequence[float]) -> tuple[Direction | None, str]:
    """The later half of the games against the earlier."""
    if len(costs) < TREND_GAMES:
        return None, f"It takes {TREND_GAMES} games to tell whether this is getting better."
    half = len(costs) // 2
    earlier, later = costs[-2 * half : -half], costs[-half:]
    change, error = fmean(later) - fmean(earlier), math.sqrt((variance(earlier) + variance(later)) / half)
    figures = f"{fmean(later):.2f} a game in your last {half:,}, and {fmean(earlier):.2f} before that"
    if abs(change) <= STANDARD_ERRORS * error:
        return "steady", f"No clear change yet: {figures}."
    return ("better", f"It is getting better: {figures}.") if change < 0 else ("worse", f"It is growing: {figures}.")
