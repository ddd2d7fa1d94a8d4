"""The results in a chat's messages: whose each is, and of which puzzle. One that is in doubt is left out and named."""

import datetime as dt
import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from fivefold.coach import links
from fivefold.errors import InputError
from fivefold.formats.messages import Message, label_of, tidy_name
from fivefold.formats.shares import (
    MAX_CHARACTERS,
    RECAP,
    TILE,
    USUAL_LENGTH,
    USUAL_LIMIT,
    CutShortError,
    Piece,
    Share,
    pieces_of,
    runs_in,
    tidy,
)
from fivefold.formats.typed import Between
from fivefold.games.game import Rules
from fivefold.rules.calendar import FIRST_DAY, LAST_DAY, puzzle_day, puzzle_number

WORDLE = Share().name
MAY_HOLD_RESULT = re.compile(rf"{TILE}|_square:|\u20e3|[0-9x]/[0-9]|dle|daily|#/", re.IGNORECASE)
QUOTED = re.compile(r"^ *(?:>|&gt;)(?!!).*", re.MULTILINE)  # `>!` opens a spoiler.
OPENING_QUOTES = ('"', "'", "“", "‘", "„", "‚", "«", "« ", "「")
PASSED_ON = re.compile(r"\W*(forwarded|fwd?|from)\b", re.IGNORECASE)
# `Mine:` introduces the speaker's own result. `Dad:` may not.
OWN = re.compile(r"\b(i|me|my|mine|(to|yester)day|finally|phew)\b", re.IGNORECASE)
RECAP_LINES = re.compile(rf"(?P<intro>^.*\n)??(?:(?:{RECAP.pattern})\n?)+", RECAP.flags)

NO_SPEAKER = "It is not clear who posted it."
REMARK = "It has no grid, and reads as a remark."
QUOTATION = "It is quoted from another message."
NO_HEADER = "The grid does not say which game it is of."
NO_SCORE = "That game has no score to rank."
UNFINISHED = "The game is not over."


@dataclass(frozen=True, kw_only=True)
class Post:
    """One player's result in one puzzle. It holds nothing else that was said."""

    name: str
    game: str = WORDLE
    limit: Annotated[int, Between(1, 99)] = USUAL_LIMIT
    score: Annotated[int, Between(1, 100)]  # The guesses taken. A loss counts as the limit plus one.
    number: int | None = None
    date: dt.date | None = None
    occasion: str = ""  # Tells puzzles apart that have no number or date.
    hard: bool = False
    colours: tuple[str, ...] = ()
    link: str | None = None  # The fragment of its review's link.

    @property
    def puzzle(self) -> dt.date | int | str:
        return self.date or (self.occasion if self.number is None else self.number)

    @property
    def title(self) -> str:
        turns = (self.score if self.score <= self.limit else None,)
        return Share(edition=self.game, number=self.number, limit=self.limit, turns=turns).title


class LeftOut(NamedTuple):
    name: str | None  # None if the speaker is in doubt.
    result: str
    day: str | None  # Of its message, as the chat writes it.
    reason: str


class Recap(NamedTuple):
    """What Discord's Wordle app posts each morning: the scores of the day before."""

    posts: list[Post]
    streak: int | None
    days_on: int  # From the first recap of its message. A copy gives later ones no stamp of their own.


def posts_in(messages: Sequence[Message]) -> tuple[list[Post], list[LeftOut]]:
    names = _names_by_account(messages)
    messages = [one._replace(name=names.get(one.account, one.name)) for one in messages]
    speakers = {one.name for one in messages if one.name}
    # A recap mentions people by account, or without the number that some exports put after a name.
    names |= {name[:-5]: name for name in sorted(speakers) if re.search("#[0-9]{4}$", name)}
    found: list[tuple[str, Post | Recap]] = []
    left_out: list[LeftOut] = []
    owners: dict[Post, str] = {}
    for message in messages:
        if MAY_HOLD_RESULT.search(message.text):
            text = QUOTED.sub("", message.text[:MAX_CHARACTERS])
            found += [(message.day, recap) for recap in _recaps(text, names)]
            for item in _results(message._replace(text=RECAP.sub("", text)), speakers):
                if isinstance(item, LeftOut):
                    left_out.append(item)
                    continue
                owner = owners.setdefault(replace(item, name=""), item.name)
                if item.colours and owner != item.name and re.search(rf"(?<!\w){re.escape(owner)}(?!\w)", text):
                    left_out.append(LeftOut(item.name, item.title, message.day or None, f"It is a copy of {owner}'s."))
                else:
                    found.append((message.day, item))
    return list(_placed(found)), left_out


def _names_by_account(messages: Sequence[Message]) -> dict[str, str]:
    """Each account's latest name. Namesakes are numbered."""
    latest = {message.account: message.name for message in messages if message.account and message.name}
    seen: Counter[str] = Counter()
    for account, name in latest.items():
        seen[name] += 1
        latest[account] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return latest


# What one message holds


def _results(message: Message, speakers: set[str]) -> list[Post | LeftOut]:
    def left_out(result: str, reason: str, name: str = message.name) -> LeftOut:
        return LeftOut(name or None, result, message.day or None, reason)

    try:
        pieces = pieces_of(message.text)
    except InputError as error:
        return [left_out("A message", str(error.note))]
    results: list[Post | LeftOut] = []
    if sum(bool(runs_in(line)) for line in tidy(pieces[0].above if pieces else message.text).splitlines()) > 1:
        results.append(left_out("A grid", NO_HEADER))
    name = message.name
    for index, piece in enumerate(pieces):
        title = piece.header.share.title if piece.header.share else "A grid"
        if _speaker_may_change(piece.above, message, speakers, first=index == 0):
            name = ""
        talk = set(re.findall(r"\w+", f"{piece.above} {piece.below}")) - {message.name}
        try:
            post = _post(name, _share_in(piece, names_another=not talk.isdisjoint(speakers)))
            results.append(post if name else left_out(title, NO_SPEAKER, name))
        except InputError as error:
            results.append(left_out(title, str(error.note), name))
    for link in re.finditer(rf"#/{links.REVIEW}/\w*/?\w*", message.text, re.IGNORECASE):
        try:
            _add_link(results, link[0].lower(), name)
        except InputError as error:
            results.append(left_out("A review's link", str(error.note), name))
    return results


def _speaker_may_change(above: str, message: Message, speakers: set[str], first: bool) -> bool:
    """Whether the lines between a result and the one before it, or its heading, may introduce someone else."""
    for index, line in enumerate(above.split("\n")):
        label = label_of(line + " ")
        named = tidy_name(label or line)
        if (named in speakers and named != message.name) or PASSED_ON.match(line):
            return True
        if (label or line.endswith(":")) and label != message.name and (index > 0 or not OWN.search(line)):
            return True
    if first:
        return False
    # A line after a grid may be a name that lacks its colon, unless it is a link or a figure. Under a stamp,
    # what goes on in small letters is the same speaker's talk.
    after_grid = re.split(f"{TILE}|\u20e3", above)[-1].split("\n")[1:]
    lines = [line for line in after_grid if line and not re.search(r"\w\.[a-z]{2}|: [0-9]", line)]
    return any(not message.stamped or (line[0].isupper() and len(line.split()) <= 3) for line in lines)


def _share_in(piece: Piece, *, names_another: bool) -> Share:
    header = piece.header.share
    if header is None:
        raise InputError(NO_SCORE)
    lead, rest = piece.above.rpartition("\n")[2], piece.below.partition("\n")[0]
    if lead.endswith(OPENING_QUOTES):  # As in a phone's `Liked “Wordle 1,000 3/6 ...”`.
        raise InputError(QUOTATION)
    try:
        share = piece.read()
    except InputError as error:
        damaged = isinstance(error, CutShortError) or "\ufffd" in piece.below
        if damaged and header.turns and max(turn or 0 for turn in header.turns) <= (header.limit or 0):
            return piece._replace(below="").read()  # The score stands, without its grid.
        raise
    amid_talk = names_another or re.search(r"[^\W\d_]|\?", lead + re.sub(r"<.*>|\(.*\)", "", rest))
    if not share.colours and piece.header.boards == 1 and (share.number is None or amid_talk):
        raise InputError(REMARK)
    if not header.turns and share.turns == (None,) and share.guess_count != share.limit:
        raise InputError(UNFINISHED)
    return share


def _post(name: str, share: Share) -> Post:
    limit = share.limit or Rules(share.game or Rules.game, sequence=share.sequence).limit
    return Post(
        name=name,
        game=share.name,
        limit=limit,
        score=max(turn or limit + 1 for turn in share.turns),
        number=share.number,
        date=share.day,
        hard=share.hard,
        colours=share.colours[0] if len(share.colours) == 1 else (),
    )


def _add_link(results: list[Post | LeftOut], link: str, name: str) -> None:
    """A link goes with the grid beside it that shows the same game. Otherwise it is a result of its own."""
    game = links.read_link(link)
    for index, post in enumerate(results):
        if isinstance(post, Post) and post.colours == game.feedback:
            results[index] = replace(post, link=link)
            return
    if not name or not game.over:
        raise InputError(UNFINISHED if name else NO_SPEAKER)
    if game.date is None:
        raise InputError("It is not of a daily puzzle.")
    usual_words = len(game.guesses[0]) == USUAL_LENGTH and game.guesses[0].isalpha()
    title = Rules(game.game, sequence=game.sequence).title if usual_words else game.model.title()
    results.append(
        Post(
            name=name,
            game=title,
            limit=game.max_guesses,
            score=game.score,
            number=puzzle_number(game.date) if title == WORDLE else None,
            date=game.date,
            hard=game.mode != "normal",
            colours=game.feedback if all(re.fullmatch("[.yg]+", row) for row in game.feedback) else (),
            link=link,
        )
    )


def _recaps(text: str, names: dict[str, str]) -> Iterator[Recap]:
    first_streak = None
    for index, lines in enumerate(RECAP_LINES.finditer(text) if "@" in text else ()):
        if not re.search("👑|:crown:|streak|results", lines[0], re.IGNORECASE):
            continue  # A person wrote it.
        posts = []
        for line in RECAP.finditer(lines[0]):
            score = int(line["turns"]) if line["turns"].isdigit() else USUAL_LIMIT + 1
            for mention in re.split(r"(?:^| )<?@!?", html.unescape(line["mentions"]))[1:]:
                name = tidy_name(re.sub(r"\\(\W|_)", r"\1", mention).strip(" >"))
                posts.append(Post(name=names.get(name, name), score=score))
        count = re.search(r"([0-9]{1,5})\W{1,3}day\W{1,3}streak", lines[0])
        streak = int(count[1]) if count else None
        first_streak = first_streak or streak
        days_on = max(streak - first_streak, index) if streak and first_streak else index
        yield Recap([post for post in posts if post.name], streak, days_on)


# Which puzzle a result is of, where it does not say


def _placed(found: Sequence[tuple[str, Post | Recap]]) -> Iterator[Post]:
    todays = _puzzles_by_day(found)
    usual = {item.number for _, item in found if isinstance(item, Post) and item.game == WORDLE}
    scores: dict[int, dict[str, int]] = defaultdict(dict)
    for day, item in found:
        today = todays.get(day)
        if isinstance(item, Recap):
            number = _recapped(item, scores) if today is None else today - 1 + item.days_on
            listed = " ".join(f"{post.name} {post.score}" for post in item.posts)
            occasion = f"{item.streak or day} {listed}"
            yield from (_numbered(post, number, occasion) for post in item.posts)
        elif item.number is None and item.date is None:
            occasion = day or f"{item.name} {' '.join(item.colours)}"
            yield _numbered(item, today if item.game == WORDLE else None, occasion)
        else:
            # `Finally Wordle 1,000` is the NYT's game after all, if that was the day's puzzle.
            is_todays = item.number in usual if today is None else item.number == today
            mistaken = is_todays and item.game.lower().endswith(" wordle")
            post = _numbered(replace(item, game=WORDLE), item.number, "") if mistaken else item
            if post.game == WORDLE and post.number is not None:
                scores[post.number][post.name] = post.score
            yield post


def _numbered(post: Post, number: int | None, occasion: str) -> Post:
    if number is None or not 0 <= number <= puzzle_number(LAST_DAY):
        return replace(post, occasion=occasion)
    return replace(post, number=number, date=puzzle_day(number))


def _recapped(recap: Recap, scores: dict[int, dict[str, int]]) -> int | None:
    """With no date to go by: the earlier of the last two puzzles so far whose scores the recap repeats."""
    for number in sorted(scores)[-2:]:
        agreeing = [scores[number][post.name] == post.score for post in recap.posts if post.name in scores[number]]
        if agreeing and all(agreeing):
            return number
    return None


def _puzzles_by_day(found: Sequence[tuple[str, Post | Recap]]) -> dict[str, int]:
    """The NYT's puzzle on each day of the chat: the one that most posted, unless the date shows those to be late."""
    posted: dict[str, Counter[int]] = defaultdict(Counter)
    for day, item in found:
        if day and isinstance(item, Post) and item.game == WORDLE and item.number is not None:
            posted[day][item.number] += 1
    commonest = {day: max(numbers, key=lambda one: (numbers[one], one)) for day, numbers in posted.items()}

    def fit(calendar: dict[str, int]) -> tuple[int, int]:
        return sum(calendar.get(day) == number for day, number in commonest.items()), len(calendar)

    days = {day for day, _ in found}
    calendars = [_calendar(days, order) for order in ("dmy", "mdy")]
    best = max(calendars, key=fit)
    if fit(calendars[0]) == fit(calendars[1]):  # Nothing tells the day from the month.
        best = dict(calendars[0].items() & calendars[1].items())
    # A player in another time zone may be a day ahead or behind.
    return best | {day: number for day, number in commonest.items() if abs(best.get(day, number) - number) <= 1}


def _calendar(days: set[str], order: str) -> dict[str, int]:
    """The puzzle of each day that is a date in this order of day, month and year, or that begins with its year."""
    puzzles = {}
    for day in days:
        numbers = re.findall(r"\d{1,4}", day)
        with suppress(ValueError):
            parts = dict(zip("ymd" if numbers and len(numbers[0]) == 4 else order, map(int, numbers), strict=True))
            date = dt.date(parts["y"] + 2000 if parts["y"] < 100 else parts["y"], parts["m"], parts["d"])
            if FIRST_DAY <= date <= LAST_DAY:
                puzzles[day] = puzzle_number(date)
    return puzzles
