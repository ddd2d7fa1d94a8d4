"""A group's results: a table for each game, with head-to-head records and each day's grids."""

import datetime as dt
import json
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import fmean

from fivefold.coach.links import read_link
from fivefold.coach.par import par_of
from fivefold.coach.posts import NO_SCORE, NO_SPEAKER, WORDLE, LeftOut, Post, posts_in
from fivefold.errors import InputError
from fivefold.formats.chats import read_chat
from fivefold.formats.shares import USUAL_LIMIT
from fivefold.formats.text import File
from fivefold.formats.typed import typed
from fivefold.notes import Note, counted
from fivefold.results import INLINE, Noted, to_json
from fivefold.rules.calendar import today

MOST_RIVALS = 40  # Head-to-head records grow as the square of this.
MOST_NOTES = 10
KEPT_VERSION = 1
SECOND_RESULT = "An earlier result for the same puzzle differs, and counts."


@dataclass(frozen=True)
class Entry:
    name: str
    score: int  # A loss counts as the limit plus one.
    won: bool
    hard: bool
    colours: tuple[str, ...]
    link: str | None  # The fragment of its review's link.


@dataclass(frozen=True)
class Day:
    number: int | None  # The puzzle's, if anything in the chat tells.
    date: dt.date | None
    results: tuple[Entry, ...]  # Best first.


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    games: int
    mean: float
    against_par: float | None  # Guesses over par, on the days whose answer a link tells. An estimate.
    skill: float | None  # The mean over the games whose review's link was posted.
    losses: int
    days_won: int  # Days with company on which nobody did better.
    distribution: dict[str, int]


@dataclass(frozen=True)
class Rivalry:
    """Over the days that both played. `wins` are those of `first`."""

    first: str
    second: str
    wins: int
    losses: int
    draws: int


@dataclass(frozen=True)
class Table:
    game: str
    limit: int
    players: tuple[Standing, ...]  # Best first.
    head_to_head: tuple[Rivalry, ...]
    days: tuple[Day, ...]  # Latest first.


@dataclass(frozen=True)
class League(Noted):
    table: Table = field(metadata=INLINE)  # Wordle's, or else that of the game that was played most.
    other_games: tuple[Table, ...]
    left_out: tuple[LeftOut, ...]
    kept: str  # The results and nothing else of the chat, to give back with the next one.


def league_of(chat: File | None, kept: str, judged: Callable[[Sequence[str]], Mapping[str, int]]) -> League:
    """The league of a chat, added to the results that an earlier one kept. `judged` gives the skill of links."""
    notes: list[Note] = []
    new, left_out = posts_in(read_chat(chat, notes)) if chat else ([], [])
    if chat and not new:
        raise InputError(_why_none(left_out, notes))
    games: dict[tuple[str, int], list[Post]] = defaultdict(list)
    posts = _counted_once([*_read_kept(kept), *new] if kept else new, left_out)
    for post in posts:
        games[post.game.casefold(), post.limit].append(post)
    if not games:
        raise InputError(Note("no_chat"))
    ordered = sorted(games.values(), key=lambda posts: (posts[0].game != WORDLE, -len(posts)))
    skills = judged([post.link for post in posts if post.link])
    tables = tuple(_table(posts, skills) for posts in ordered)
    notes += _notes_on(left_out)
    if any(len(table.players) > MOST_RIVALS for table in tables):
        notes.append(Note("many_players", count=MOST_RIVALS))
    kept = json.dumps({"version": KEPT_VERSION, "results": to_json(posts)}, ensure_ascii=False, separators=(",", ":"))
    return League(tables[0], tables[1:], tuple(left_out), kept, notes=tuple(notes))


def _read_kept(kept: str) -> tuple[Post, ...]:
    damaged = InputError(Note("damaged_league"))
    try:
        document = json.loads(kept)
        newer = document["version"] > KEPT_VERSION
        posts: tuple[Post, ...] = () if newer else typed(tuple[Post, ...], document["results"], "results")
    except (InputError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise damaged from error
    if newer:
        raise InputError(Note("newer_league"))
    if any(post.score > post.limit + 1 or re.search("[^.yg]", "".join(post.colours)) for post in posts):
        raise damaged
    return posts


def _why_none(left_out: Sequence[LeftOut], notes: Sequence[Note]) -> Note:
    if any(one.reason == NO_SPEAKER for one in left_out):
        return Note("no_names")
    reasons = [*_notes_on(left_out), *notes]
    return Note("no_results", why=f" {reasons[0]}" if reasons else "")


def _notes_on(left_out: Sequence[LeftOut]) -> list[Note]:
    named, notes = [one for one in left_out if one.reason != NO_SCORE], []
    for one in named[:MOST_NOTES]:
        whose = f", from {one.name}" if one.name else ""
        what = f"{one.result}{whose} ({one.day})" if one.day else f"{one.result}{whose}"
        code = {NO_SPEAKER: "nameless", SECOND_RESULT: "two_results"}.get(one.reason, "unreadable_result")
        notes.append(Note.worded(code, f"Left out: {what}. {one.reason}", one._asdict()))
    if len(named) > MOST_NOTES:
        notes.append(Note("more_notes", count=len(named) - MOST_NOTES))
    if unscored := len(left_out) - len(named):
        notes.append(Note("unscored_games", grids=counted(unscored, "grid")))
    return notes


def _counted_once(posts: Sequence[Post], left_out: list[LeftOut]) -> list[Post]:
    """A player's first result of a puzzle counts. A repeat of it may add its grid, its mode or its link."""
    firsts: dict[tuple[object, ...], Post] = {}
    owners: dict[str, str] = {}
    for post in posts:
        key = post.game.casefold(), post.limit, post.puzzle, post.name
        first = firsts.get(key, post)
        if post.link and owners.setdefault(post.link, post.name) != post.name and key not in firsts:
            left_out.append(LeftOut(post.name, post.title, None, f"It is the link that {owners[post.link]} posted."))
        elif first.score != post.score or (first.colours and post.colours and first.colours != post.colours):
            left_out.append(LeftOut(post.name, post.title, None, SECOND_RESULT))
        else:
            firsts[key] = replace(
                first, hard=first.hard or post.hard, colours=first.colours or post.colours, link=first.link or post.link
            )
    return list(firsts.values())


def _table(posts: Sequence[Post], skills: Mapping[str, int]) -> Table:
    puzzles = defaultdict(list)
    for post in posts:
        puzzles[post.puzzle].append(post)
    days = sorted(map(_day, puzzles.values()), key=lambda day: -1 if day.number is None else day.number)[::-1]
    players = _standings(days, posts[0].limit, skills)
    rivalries = _rivalries([player.name for player in players[:MOST_RIVALS]], days)
    return Table(posts[0].game, posts[0].limit, players, tuple(rivalries), tuple(days))


def _day(posts: Sequence[Post]) -> Day:
    date, number = posts[0].date, next((post.number for post in posts if post.number is not None), None)
    entries = [Entry(one.name, one.score, one.score <= one.limit, one.hard, one.colours, one.link) for one in posts]
    # Somewhere it is already tomorrow, but no real puzzle is later than that.
    real = date and date <= today() + dt.timedelta(days=1)
    return Day(number, date if real else None, tuple(sorted(entries, key=lambda entry: entry.score)))


def _standings(days: Sequence[Day], limit: int, skills: Mapping[str, int]) -> tuple[Standing, ...]:
    lost = limit + 1
    scores: dict[str, list[int]] = defaultdict(list)
    over_par: dict[str, list[float]] = defaultdict(list)
    own_skills: dict[str, list[int]] = defaultdict(list)
    days_won: Counter[str] = Counter()
    for day in days:
        answer = _answer_of(day) if limit == USUAL_LIMIT else None
        for result in day.results:
            if answer and (par := par_of(answer, "hard" if result.hard else "normal")):
                over_par[result.name].append(result.score - par.mean)
            if result.link and result.link in skills:
                own_skills[result.name].append(skills[result.link])
            scores[result.name].append(result.score)
            days_won[result.name] += len(day.results) > 1 and result.won and result.score == day.results[0].score
    means = {name: fmean(own) for name, own in scores.items()}
    ordered = sorted(means.values())
    return tuple(
        Standing(
            rank=bisect_left(ordered, means[name]) + 1,
            name=name,
            games=len(own),
            mean=means[name],
            against_par=fmean(over_par[name]) if over_par[name] else None,
            skill=fmean(own_skills[name]) if own_skills[name] else None,
            losses=own.count(lost),
            days_won=days_won[name],
            distribution={"X" if score == lost else str(score): own.count(score) for score in range(1, lost + 1)},
        )
        for name, own in sorted(scores.items(), key=lambda item: (means[item[0]], -len(item[1]), item[0]))
    )


def _answer_of(day: Day) -> str | None:
    """What the day's links agree on."""
    answers = {word for result in day.results if result.link for word in read_link(result.link).answers}
    return answers.pop() if len(answers) == 1 else None


def _rivalries(names: Sequence[str], days: Sequence[Day]) -> Iterator[Rivalry]:
    tables = [{result.name: result.score for result in day.results} for day in days]
    for first, second in combinations(names, 2):
        if leads := [table[second] - table[first] for table in tables if first in table and second in table]:
            wins, draws = sum(lead > 0 for lead in leads), leads.count(0)
            yield Rivalry(first, second, wins, len(leads) - wins - draws, draws)
