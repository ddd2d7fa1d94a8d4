"""What a player's saved games say that they should change, and nothing that so few games cannot show."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, NamedTuple

from fivefold.coach.saved import Move, SavedGame
from fivefold.notes import counted, note_fields
from fivefold.rules.calendar import today
from fivefold.rules.feedback import Row
from fivefold.rules.words import shout

WORST_SHOWN, OPENERS_SHOWN = 3, 3
# The least cost, in guesses, of a move that is called one of the worst, and of one that counts towards a habit.
BAD, NOTABLE = 0.1, 0.05
# A fault is a habit once it has been seen in this many games, and in this share of them.
HABIT_GAMES, HABIT_SHARE = 3, 0.1
# A turn is called the weakest only with this many games, and a lead of this many standard errors.
LEAST_GAMES, STANDARD_ERRORS = 10, 2.3
# By the code of a review's reason: what the player did, and what to do.
HABITS = {
    "used_before": ("played a word that had already been the answer", "Recent answers seldom come again."),
    "unlikely": ("went for the win with an unlikely word", "Try the everyday word first, and plurals last."),
    "ignored_clue": ("ignored a clue", "Before you press Enter, check the word against every row."),
    "no_win": ("passed up a likely win", "When one word stands out, play it."),
    "double_letter": ("doubled a letter while many words were left", "Early on, test five different letters."),
    "confuses": (
        "played a word that could not tell the likely answers apart",
        "Think of the words that fit, and test the letters in which they differ.",
    ),
    "less_likely": ("chose the less likely of the words that fitted", "Try the commoner word first."),
    "leaves_more": ("played a word that narrowed things down slowly", "Use the commonest letters not yet tried."),
}


@dataclass(frozen=True)
class Example:
    """One of the player's own moves."""

    game: SavedGame
    turn: int  # From 1.

    @property
    def move(self) -> Move:
        return self.game.moves[self.turn - 1]

    @property
    def rows(self) -> list[Row]:
        return list(map(Row, self.game.guesses[: self.turn], self.game.feedback))

    def __str__(self) -> str:
        word, move = shout(self.game.guesses[self.turn - 1]), self.move
        better = f" {shout(move.better)} would have saved {move.saving:.2f}." if move.saving >= 0.005 else ""
        return f"On {self.game.date}, guess {self.turn} was {word}. {move.reason}{better}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.game.id,
            "date": self.game.date.isoformat(),
            "turn": self.turn,
            "rows": [{"word": row.guess, "feedback": row.feedback} for row in self.rows],
            "text": str(self),
        }


class Lesson(NamedTuple):
    text: str
    example: Example | None = None


class Section(NamedTuple):
    code: str
    title: str
    lessons: list[Lesson]


class Streak(NamedTuple):
    """Days in a row with a win. `current` is the run that ends with the latest saved game."""

    current: int
    longest: int


class TurnCost(NamedTuple):
    turn: int
    moves: int
    cost: float  # In an average game, so that the turns add up to the whole.


@dataclass(frozen=True)
class Lessons:
    game: str
    games: int
    streak: Streak
    by_turn: list[TurnCost]
    sections: list[Section]
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold lessons --json` prints."""
        return {
            "game": self.game,
            "games": self.games,
            "streak": self.streak._asdict(),
            "by_turn": [turn._asdict() for turn in self.by_turn],
            "sections": [
                {
                    "code": code,
                    "title": title,
                    "lessons": [{"text": text, "example": example and example.to_dict()} for text, example in lessons],
                }
                for code, title, lessons in self.sections
            ],
            **note_fields(self.notes),
        }


def lessons_from(games: Sequence[SavedGame], game: str, notes: Sequence[str] = ()) -> Lessons:
    """`games` are of one kind, oldest first. Those with no moves count only in the record."""
    streak, judged = streak_of(games), [one for one in games if one.moves]
    moves = [Example(one, turn) for one in judged for turn in range(1, len(one.moves) + 1)]
    by_turn = []
    for turn in sorted({one.turn for one in moves}):
        costs = [one.move.cost for one in moves if one.turn == turn]
        by_turn.append(TurnCost(turn, len(costs), math.fsum(costs) / len(judged)))
    sections = [Section("record", "Your record", list(_record(games, streak)))] if games else []
    if judged:
        later = sorted((one for one in moves if one.turn > 1), key=lambda one: -one.move.saving)
        sections += [
            Section("opener", "Your opener", list(_openers(judged))),
            Section("turns", "The cost by turn", list(_turns(judged, by_turn))),
            Section("worst", "Your worst moves", _worst(later)),
            Section("habits", "Your habits", _habits(later, len(judged))),
        ]
    return Lessons(game, len(games), streak, by_turn, sections, tuple(notes))


def streak_of(games: Sequence[SavedGame]) -> Streak:
    """As in the NYT's own count, a day with no game ends a run. A day's first game is the one that counts."""
    won_on = {game.date: game.won for game in reversed(games)}
    runs: dict[dt.date, int] = {}
    for day in sorted(won_on):
        runs[day] = runs.get(day - dt.timedelta(days=1), 0) + 1 if won_on[day] else 0
    return Streak(runs[max(runs)], max(runs.values())) if runs else Streak(0, 0)


def _record(games: Sequence[SavedGame], streak: Streak) -> Iterator[Lesson]:
    count, last = len(games), games[-1].date
    span = " to ".join(dict.fromkeys([str(games[0].date), str(last)]))
    wins, mean = sum(game.won for game in games), fmean(game.score for game in games)
    losses = " A loss counts as one more than the limit." * (wins < count)
    yield Lesson(f"You won {wins:,} of {counted(count, 'game')} ({span}), in {mean:.2f} guesses on average.{losses}")
    run = counted(streak.current, "day")
    now = f"Your streak is {run}" if (today() - last).days <= 1 else f"On {last} your streak stood at {run}"
    yield Lesson(f"{now}, and your longest is {counted(streak.longest, 'day')}.")
    choices, luck = fmean(game.skill_cost for game in games), fmean(game.luck_cost for game in games)
    yield Lesson(
        f"Best play expected {fmean(game.expected_at_start for game in games):.2f} guesses a game. Your choices added "
        f"{choices:.2f}, and luck {'added' if luck > 0 else 'saved'} {abs(luck):.2f}."
    )


def _openers(games: Sequence[SavedGame]) -> Iterator[Lesson]:
    """An opener's cost is worked out over every possible answer, so even one game shows it."""
    used = Counter(game.guesses[0] for game in games)
    for word, count in used.most_common(OPENERS_SHOWN):
        own = [game for game in games if game.guesses[0] == word]
        cost, saving = fmean(game.moves[0].cost for game in own), fmean(game.moves[0].saving for game in own)
        said = f"{shout(word)}, in {counted(count, 'game')}, "
        if saving < NOTABLE / 2:
            yield Lesson(f"{said}is within {max(cost, 0.01):.2f} guesses of the best opener. Keep it.")
            continue
        better = shout(own[-1].moves[0].better)
        yield Lesson(
            f"{said}costs {cost:.2f} guesses a game against the best opener. A familiar one such as {better} would "
            f"save you {saving:.2f}: about one guess every {counted(max(1, round(1 / saving)), 'game')}.",
            Example(own[-1], 1),
        )
    if len(used) > OPENERS_SHOWN:
        cost = fmean(game.moves[0].cost for game in games)
        yield Lesson(f"In all you used {len(used):,} openers, which cost {cost:.2f} guesses a game.")


def _turns(games: Sequence[SavedGame], by_turn: Sequence[TurnCost]) -> Iterator[Lesson]:
    listed = "; ".join(f"guess {one.turn}, {one.cost:.2f}" for one in by_turn)
    yield Lesson(f"Guesses given up in an average game: {listed}.")
    first, *others = sorted(by_turn, key=lambda one: -one.cost)
    if first.cost < NOTABLE:
        return

    def cost(game: SavedGame, turn: int) -> float:
        return game.moves[turn - 1].cost if turn <= len(game.moves) else 0.0

    def clearly_behind(other: TurnCost) -> bool:
        leads = [cost(game, first.turn) - cost(game, other.turn) for game in games]
        return fmean(leads) > STANDARD_ERRORS * stdev(leads) / math.sqrt(len(leads))

    if len(games) >= LEAST_GAMES and all(map(clearly_behind, others)):
        costliest = max(games, key=lambda game: cost(game, first.turn))
        yield Lesson(f"Guess {first.turn} is clearly where you give up most.", Example(costliest, first.turn))
    else:
        yield Lesson(f"With {counted(len(games), 'game')}, it is too early to say which turn is your weakest.")


def _worst(later: Sequence[Example]) -> list[Lesson]:
    """`later` are the moves after the opener, costliest first."""
    worst = [one for one in later[:WORST_SHOWN] if one.move.saving >= BAD]
    lessons = [Lesson(f"{shout(one.rows[-1].guess)} cost {one.move.cost:.2f} guesses.", one) for one in worst]
    return lessons or [Lesson(f"After the opener, no familiar word would have saved you even {BAD} guesses.")]


def _habits(later: Sequence[Example], games: int) -> list[Lesson]:
    faults: dict[str, list[Example]] = defaultdict(list)
    for one in later:
        if one.move.code in HABITS and one.move.saving >= NOTABLE:
            faults[one.move.code].append(one)
    lessons = []
    for code, seen in sorted(faults.items(), key=lambda item: -sum(one.move.cost for one in item[1])):
        if (count := len({one.game.id for one in seen})) >= max(HABIT_GAMES, HABIT_SHARE * games):
            did, advice = HABITS[code]
            cost = sum(one.move.cost for one in seen)
            example = next((one for one in seen if one not in later[:WORST_SHOWN]), seen[0])  # One not shown yet.
            lessons.append(
                Lesson(f"In {count:,} of {games:,} games you {did}, for {cost:.2f} guesses in all. {advice}", example)
            )
    if games < HABIT_GAMES:
        return [Lesson(f"A habit takes at least {HABIT_GAMES} games to show, and you have saved {games}.")]
    return lessons or [Lesson("No fault comes up often enough to call it a habit.")]
