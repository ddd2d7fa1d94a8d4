"""The lines that begin a share."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import NamedTuple

from fivefold.errors import InputError
from fivefold.rules.calendar import FIRST_QUORDLE, puzzle_day
from fivefold.rules.shares.share import Share

# The boards and the guesses allowed. Chill and Extreme are modes of Quordle.
SHAPES = {
    "dordle": (2, 7),
    "quordle": (4, 9),
    "chill": (4, 12),
    "extreme": (4, 8),
    "octordle": (8, 13),
    "sedecordle": (16, 21),
    "duotrigordle": (32, 37),
}

NUMBER = r"(?P<number>[0-9]{1,3}(?:[,.'’ ][0-9]{3}){1,2}|[0-9]{1,9})(?![0-9])"
TURN = r"(?:[0-9]{1,2}|x)"
# A letter may not come before a name, which keeps other games such as Nerdle and Swordle out.
WORDLE = re.compile(
    rf"(?P<bold>\*{{0,3}})(?<![a-z])(?:wordle|scoredle) ?(?:#? ?{NUMBER})?(?:[^\w\n]|:[a-z_]{{1,30}}:){{0,8}}"
    rf"(?P<turns>{TURN})/(?P<limit>[0-9]{{1,2}})(?![0-9/])\\?(?P<stars>\*{{0,4}})",
)
BOARDS = re.compile(
    rf"(?<![a-z])(?:(?P<period>daily|weekly|practice|free) )?(?:sequence )?(?P<name>{'|'.join(SHAPES)})\b"
    rf"(?: challenge| sequence)?(?: #?{NUMBER}(?![&\u20e3]))?"
    rf"(?: (?P<turns>{TURN}(?:&{TURN}){{1,31}})/(?P<limit>[0-9]{{1,2}}))?"
)
CONNECTIONS = re.compile(r"^[^\w\n]{0,8}connections\b[^\w\n]{0,8}(?:$|puzzle)", re.MULTILINE)
# A line of the recap that Discord's Wordle app posts for a group.
RECAP = re.compile(r"^(?:[^\w\n]|:crown:){0,8}(?P<turns>[1-6x])/(?P<limit>6): ?<?@", re.MULTILINE)


class Header(NamedTuple):
    start: int
    end: int
    share: Share | None  # None for a game that only looks like ours.
    boards: int = 1


def headers_in(text: str) -> Iterator[Header]:
    """In no set order. The text is tidy, and so in lower case."""
    for match in WORDLE.finditer(text):
        number = _number(match)
        share = Share(
            game="wordle",
            number=number,
            day=None if number is None else puzzle_day(number),
            limit=int(match["limit"]),
            hard=len(match["stars"]) > len(match["bold"]),
            turns=_turns(match),
        )
        yield Header(*match.span(), share)
    yield from (_many_boards(match) for match in BOARDS.finditer(text) if match["period"] or match["turns"])
    for match in RECAP.finditer(text):
        yield Header(*match.span(), Share(game="wordle", limit=6, turns=_turns(match)))
    for match in CONNECTIONS.finditer(text):
        yield Header(*match.span(), None)


def _many_boards(match: re.Match[str]) -> Header:
    name, number, sequence = match["name"], _number(match), "sequence" in match[0]
    boards, limit = SHAPES[name]
    dated = name == "quordle" and match["period"] in ("daily", None) and number is not None and number < 100_000
    share = Share(
        game="quordle" if boards == 4 else name,
        number=number,
        day=FIRST_QUORDLE + dt.timedelta(days=number or 0) if dated else None,
        limit=int(match["limit"]) if match["limit"] else None if sequence else limit,
        sequence=sequence,
        turns=_turns(match) if match["turns"] else (),
    )
    return Header(*match.span(), share, boards)


def _number(match: re.Match[str]) -> int | None:
    return int(re.sub("[^0-9]", "", match["number"])) if match["number"] else None


def _turns(match: re.Match[str]) -> tuple[int | None, ...]:
    turns = tuple(int(turn) if turn.isdigit() else None for turn in match["turns"].split("&"))
    limit = int(match["limit"])
    if not limit or any(turn is not None and not 1 <= turn <= limit for turn in turns):
        raise InputError(f"No game can end with the score {match['turns']}/{match['limit']}.")
    return turns
