"""A group's Wordle results: the league table, head-to-head records and each day's grids."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.chats import Message
from fivefold.formats.shares import MAX_CHARACTERS, read_shares
from fivefold.notes import Note, counted, note_fields
from fivefold.rules.calendar import puzzle_day, puzzle_number, today

LIMIT = 6
LOST = LIMIT + 1
MOST_RIVALS = 40  # Head-to-head records grow as the square of this.
MOST_NOTES = 10
SCORE = re.compile(r"[1-6x]/6", re.IGNORECASE)
# Discord's Wordle app posts yesterday's results, a line for each score.
RECAP = re.compile(r"^(?:[^\w\n]|:crown:){0,8}([1-6x])/6: ?(<?@.*)", re.MULTILINE | re.IGNORECASE)
QUOTED = re.compile(r"^(?:>|&gt;) .*", re.MULTILINE)


@dataclass(frozen=True)
class Result:
    name: str
    score: int  # A loss counts as the limit plus one.
    hard: bool = False
    colours: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        return self.score <= LIMIT


@dataclass(frozen=True)
class Day:
    number: int | None  # The puzzle's, if anything in the chat tells.
    results: tuple[Result, ...]  # Best first.

    @property
    def date(self) -> dt.date | None:
        """Somewhere it is already tomorrow, but no real puzzle is later than that."""
        return None if self.number is None or self.number > puzzle_number(today()) + 1 else puzzle_day(self.number)


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    games: int
    mean: float
    losses: int
    days_won: int  # Days with company on which nobody did better.
    distribution: dict[str, int]


@dataclass(frozen=True)
class Record:
    """Over the days that both played. `wins` are those of `first`."""

    first: str
    second: str
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True)
class League:
    players: tuple[Standing, ...]  # Best first.
    head_to_head: tuple[Record, ...]
    days: tuple[Day, ...]  # Latest first.
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold group --json` prints."""
        return {
            "players": [asdict(player) for player in self.players],
            "head_to_head": [asdict(record) for record in self.head_to_head],
            "days": [
                {
                    "date": day.date and day.date.isoformat(),
                    "number": day.number,
                    "results": [
                        asdict(result) | {"won": result.won, "colours": list(result.colours)} for result in day.results
                    ],
                }
                for day in self.days
            ],
            **note_fields(self.notes),
        }


class _Posted(NamedTuple):
    result: Result
    number: int | None
    stamp: str
    message: int
    recap: bool = False


def league_of(messages: Sequence[Message]) -> League:
    notes: list[Note] = []
    posted = list(_results_in(messages, notes))
    if not posted:
        raise InputError(
            Note("no_results", "The chat holds no Wordle result.{why}", why="".join(f" {one}" for one in notes[:1]))
        )
    named = [one for one in posted if one.result.name]
    if not named:
        text = "The text has results but no names. Copy several messages at once, or export the chat."
        raise InputError(Note("no_names", text))
    if nameless := len(posted) - len(named):
        notes.append(Note("nameless", "Left out, for want of a name: {results}.", results=counted(nameless, "result")))
    days = _days(named, notes)
    players = _standings(days)
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [Note("more_notes", "There are {count:,} more such notes.", count=len(notes) - MOST_NOTES)]
    if len(players) > MOST_RIVALS:
        notes.append(Note("many_players", "Head-to-head records are for the best {count}.", count=MOST_RIVALS))
    return League(players, tuple(_records([one.name for one in players[:MOST_RIVALS]], days)), days, tuple(notes))


def _results_in(messages: Sequence[Message], notes: list[Note]) -> Iterator[_Posted]:
    scored = [one._replace(text=QUOTED.sub("", one.text)) for one in messages if SCORE.search(one.text)]
    names = _names_by_account(scored)
    for index, message in enumerate(scored):
        name = names.get(message.account, message.name)
        if lines := RECAP.findall(message.text):
            for score, mentions in lines:
                for mention in filter(None, (one.strip(" >") for one in re.split("<?@!?", mentions))):
                    result = Result(names.get(mention, mention), int(score) if score.isdigit() else LOST)
                    yield _Posted(result, None, message.stamp, index, recap=True)
        elif re.search("wordle|scoredle", message.text, re.IGNORECASE):
            try:
                shares = read_shares(message.text[:MAX_CHARACTERS])
            except InputError as error:
                text = "A message from {name} was left out. {reason}"
                notes.append(Note("unreadable_result", text, name=name or "someone", reason=str(error.note)))
                continue
            for share in shares:
                if share.game == "wordle" and share.limit == LIMIT and share.turns:
                    result = Result(name, share.turns[0] or LOST, share.hard, share.colours[0] if share.colours else ())
                    yield _Posted(result, share.number, message.stamp, index)


def _names_by_account(messages: Sequence[Message]) -> dict[str, str]:
    """Each account's latest name. Namesakes are numbered."""
    latest = {message.account: message.name for message in messages if message.account and message.name}
    seen: Counter[str] = Counter()
    for account, name in latest.items():
        seen[name] += 1
        latest[account] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return latest


def _days(posted: Sequence[_Posted], notes: list[Note]) -> tuple[Day, ...]:
    """A result with no number belongs to the puzzle that most others posted on that day."""
    numbers: dict[str, Counter[int]] = defaultdict(Counter)
    for one in posted:
        if one.stamp and one.number is not None:
            numbers[one.stamp][one.number] += 1

    def puzzle_of(one: _Posted) -> int | str:
        if one.number is not None:
            return one.number
        if one.stamp in numbers:
            return max(0, numbers[one.stamp].most_common(1)[0][0] - one.recap)
        with suppress(ValueError):
            return max(0, puzzle_number(dt.date.fromisoformat(one.stamp)) - one.recap)
        return one.stamp if one.stamp and not one.recap else f"message {one.message}"

    puzzles: dict[int | str, dict[str, Result]] = defaultdict(dict)
    for one in posted:
        puzzle, result = puzzle_of(one), one.result
        first = puzzles[puzzle].setdefault(result.name, result)
        if first.score != result.score:
            text = "{name} posted two different results for {puzzle}. The first counts."
            title = f"Wordle {puzzle:,}" if isinstance(puzzle, int) else "one day"
            notes.append(Note("two_results", text, name=result.name, puzzle=title))
        elif not first.colours:
            puzzles[puzzle][result.name] = result
    days = [
        Day(puzzle if isinstance(puzzle, int) else None, tuple(sorted(results.values(), key=lambda one: one.score)))
        for puzzle, results in puzzles.items()
    ]
    return tuple(sorted(days, key=lambda day: -1 if day.number is None else day.number))[::-1]


def _standings(days: Sequence[Day]) -> tuple[Standing, ...]:
    scores: dict[str, list[int]] = defaultdict(list)
    days_won: Counter[str] = Counter()
    for day in days:
        for result in day.results:
            scores[result.name].append(result.score)
            days_won[result.name] += len(day.results) > 1 and result.won and result.score == day.results[0].score
    means = {name: fmean(own) for name, own in scores.items()}
    ordered = sorted(means.values())
    return tuple(
        Standing(
            rank=ordered.index(means[name]) + 1,
            name=name,
            games=len(own),
            mean=means[name],
            losses=own.count(LOST),
            days_won=days_won[name],
            distribution={"X" if score == LOST else str(score): own.count(score) for score in range(1, LOST + 1)},
        )
        for name, own in sorted(scores.items(), key=lambda item: (means[item[0]], -len(item[1]), item[0]))
    )


def _records(names: Sequence[str], days: Sequence[Day]) -> Iterator[Record]:
    tables = [{result.name: result.score for result in day.results} for day in days]
    for first, second in combinations(names, 2):
        if leads := [table[second] - table[first] for table in tables if first in table and second in table]:
            wins, draws = sum(lead > 0 for lead in leads), leads.count(0)
            yield Record(first, second, wins, len(leads) - wins - draws, draws)
