"""The line that names a game and its result."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from fivefold.formats.shares.share import USUAL_LIMIT, Share
from fivefold.formats.shares.squares import CLOCKS, KEYCAP, MISS, TILE
from fivefold.rules.calendar import FIRST_QUORDLE

# The boards, the guesses allowed, and those of the variants that allow another number.
SHAPES = {"dordle": (2, 7), "quordle": (4, 9), "octordle": (8, 13), "sedecordle": (16, 21), "duotrigordle": (32, 37)}
VARIANT_LIMITS = {("quordle", "chill"): 12, ("quordle", "extreme"): 8, ("octordle", "extreme"): 12}
VARIANT = "chill|extreme|rescue"
GAME = f"{'|'.join(SHAPES)}|sedec-?order"
LINES_TO_NAME = 24  # A header that does not name its game has a link or a tag below its scores.

NUMBER = r"(?P<number>[0-9]{1,3}(?:[,.'’ ][0-9]{3}){1,2}|[0-9]{1,9})(?![0-9])"
TURN = r"(?:[0-9]{1,2}|x)"
SCORE = rf"(?P<turns>{TURN})/(?P<limit>[0-9]{{1,2}})(?![0-9/])\\?(?P<stars>\*{{0,4}})"
GAP = r"(?:[^\w\n]|:[a-z_]{1,30}:){0,8}"
# Archive sites give a number and a date, and leave the score to the grid.
UNSCORED = rf"(?(number)(?: \(?[0-9-]{{10}}\)?)?(?:\s{{1,3}}guesses: ?\w)?(?=\s{{0,4}}{TILE})|(?!))"
# Words before the name that are in the same case as it, or any words after it, may be part of another game's name.
WORDLE = re.compile(
    r"(?P<bold>\*{0,3})(?<![a-z])(?P<name>"
    r"(?P<before>(?-i:(?:[a-z][\w'’]{0,19} ){1,4}(?=wordle)|(?:[A-Z][\w'’]{0,19} ){0,4}))(?:wordle|scoredle)"
    r"(?P<after> (?:puzzle )?created by .{1,60}?(?=\s[0-9x]/)|(?:[ -]\(?(?:[^\W\d]|[🇦-🇿]){1,20}\)?){0,3}?))"
    rf":? ?(?:#? ?{NUMBER})?(?:(?:{GAP}|\n){SCORE}|{UNSCORED})",
    re.IGNORECASE,
)
# Words that people put beside the name of the NYT's own game.
ASIDES = re.compile(
    r"\b(?:my|the|nyt|new york times|daily|(?:to|yester)day(?:['’]?s)?|archive|replay|puzzle|no|number|score|result)\b"
)
# Any other game that writes a name, a number and a score above one grid.
OTHER = re.compile(
    rf"(?P<bold>\*{{0,3}})(?<!\w)(?P<name>[^\W\d_][\w.'’()@ -]{{1,39}}?) ?#? ?{NUMBER}{GAP}{SCORE}"
    rf"(?=.{{0,30}}\s{{0,4}}{TILE})",
    re.IGNORECASE,
)
MODELS = {"nerdle": "nerdle", "mini nerdle": "mini-nerdle", "primel": "primel"}
WITH_MODEL = re.compile(
    rf"(?P<bold>\*{{0,3}})(?<![a-z])(?P<name>{'|'.join(MODELS)})(?:game)? ?(?:#? ?{NUMBER})?{GAP}{SCORE}", re.IGNORECASE
)
BOARDS = re.compile(
    rf"(?<![a-z])(?:(?P<period>daily|weekly|practice|free) )?(?=(?:{VARIANT}|sequence|{GAME})\b|#[0-9])"
    rf"(?:(?:{VARIANT}|sequence)\b)?(?: ?(?P<name>{GAME})\b)?(?: (?:challenge|sequence|{VARIANT})\b)?"
    rf"(?: ?#?{NUMBER}(?![&\u20e3]))?(?: (?P<turns>{TURN}(?:&{TURN}){{1,31}})/(?P<limit>[0-9]{{1,2}}))?",
    re.IGNORECASE,
)
LOOKALIKES = re.compile(
    r"^[^\w\n]{0,8}(?:connections\b[^\w\n]{0,8}(?:$|puzzle)|(?:don['’]t wordle|squareword\.org) [0-9])",
    re.IGNORECASE | re.MULTILINE,
)
# A line of the recap that Discord's Wordle app posts for a group.
RECAP = re.compile(
    r"^(?:[^\w\n]|:crown:){0,8}(?P<turns>[1-6x])/(?P<limit>6): ?(?P<mentions><?@.*)", re.IGNORECASE | re.MULTILINE
)


class Header(NamedTuple):
    start: int
    end: int
    share: Share | None  # None for a game that only looks like ours.
    boards: int = 1
    foreign: bool = False  # Only its shape shows that it is a game.


def headers_in(text: str) -> Iterator[Header]:
    """Where two overlap, the first is right."""
    for match in LOOKALIKES.finditer(text):
        yield Header(*match.span(), None)
    for match in WORDLE.finditer(text):
        yield Header(*match.span(), _one_board(match, _edition_of(match)))
    for match in WITH_MODEL.finditer(text):
        yield Header(*match.span(), _one_board(match, match["name"].title()))
    for match in BOARDS.finditer(text):
        if (match["period"] or match["turns"]) and (name := _game_of(match)):
            yield _many_boards(match, name)
    for match in RECAP.finditer(text):
        yield Header(*match.span(), Share(game="wordle", limit=USUAL_LIMIT, turns=_turns(match)))
    for match in OTHER.finditer(text):
        yield Header(*match.span(), _one_board(match, match["name"]), foreign=True)


def _edition_of(header: re.Match[str]) -> str | None:
    """`Harry Potter Wordle 45` is another game. `My Wordle 45` and `Wordle was hard 5/6` are not."""
    before, after = (ASIDES.sub("", header[side].lower()).strip() for side in ("before", "after"))
    if before != "custom" and not (header["number"] or "").isdigit():  # Only the NYT's numbers have a separator.
        before = ""
    named = header["number"] or not header["after"].islower() or re.search("created by|custom", after)
    return header["name"] if before or (after and named) else None


def _one_board(match: re.Match[str], edition: str | None) -> Share:
    return Share(
        game="wordle",
        edition=edition,
        model=MODELS.get((edition or "").lower()),
        number=_number(match),
        limit=int(match["limit"] or USUAL_LIMIT),
        hard=len(match["stars"] or "") > len(match["bold"]),
        turns=_turns(match),
    )


def _game_of(header: re.Match[str]) -> str | None:
    """`Daily Rescue 140` is Quordle's, unless a link says otherwise; `Daily #1597` needs its link."""
    if header["name"]:
        return header["name"].lower()
    below = header.string[header.end() : header.end() + 2000].lower().split("\n")[1:LINES_TO_NAME]
    scores = "\n".join(takewhile(lambda line: not re.search(r"\b(daily|weekly) ", line), below))
    if not re.search(f"[{KEYCAP}{MISS}{''.join(CLOCKS)}]", scores):
        return None
    if link := re.search(rf"(?<=[#/])({GAME})|({GAME})(?=\.com)", scores):
        return link[0]
    return "quordle" if re.search(f"{VARIANT}|sequence", header[0].lower()) else None


def _many_boards(match: re.Match[str], name: str) -> Header:
    words, period, number = match[0].lower(), (match["period"] or "daily").lower(), _number(match)
    game = name if name in SHAPES else "sedecordle"  # Sedec-order is its sequence.
    sequence, variant = "sequence" in words or name != game, "".join(re.findall(VARIANT, words)[:1])
    boards, limit = SHAPES[game]
    usual_limit = None if sequence else VARIANT_LIMITS.get((game, variant), limit)
    share = Share(
        game=game,
        number=number,
        limit=int(match["limit"]) if match["limit"] else usual_limit,
        sequence=sequence,
        variant=variant or None,
        turns=_turns(match),
    )
    if period != "daily":
        share = replace(share, edition=f"{period.title()} {share.name}")
    elif game == "quordle" and not variant and number is not None and number < 100_000:
        share = replace(share, day=FIRST_QUORDLE + dt.timedelta(days=number))
    return Header(*match.span(), share, boards)


def _number(match: re.Match[str]) -> int | None:
    return int(re.sub("[^0-9]", "", match["number"])) if match["number"] else None


def _turns(match: re.Match[str]) -> tuple[int | None, ...]:
    return tuple(int(turn) if turn.isdigit() else None for turn in match["turns"].split("&")) if match["turns"] else ()
