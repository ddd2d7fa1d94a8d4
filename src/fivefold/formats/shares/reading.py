"""Every game in a pasted text."""

import datetime as dt
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, Literal, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.shares.grids import many_boards, one_board
from fivefold.formats.shares.guesses import typed_rows
from fivefold.formats.shares.headers import Header, headers_in
from fivefold.formats.shares.share import USUAL_LIMIT, Share
from fivefold.formats.shares.squares import PURPLE, plain_text, runs_in, tidy
from fivefold.formats.typed import typed
from fivefold.notes import Note
from fivefold.rules.calendar import puzzle_day
from fivefold.rules.feedback import GREY, Row
from fivefold.rules.words import PLAIN, Alphabet

MAX_CHARACTERS = 100_000
MAX_GAMES = 100
NOT_WORDLE = "This looks like Connections or another game with coloured squares, not like Wordle."
TOO_MANY = f"The pasted text holds more than the limit of {MAX_GAMES} games."


class Piece(NamedTuple):
    """A header, and the text from the header before it to the header after it."""

    above: str
    header: Header
    below: str

    def read(self, alphabet: Alphabet = PLAIN) -> Share:
        share, lines = self.header.share, alphabet.spell(self.below).splitlines()
        if share is None:
            raise InputError(NOT_WORDLE)
        if any(turn is not None and not 1 <= turn <= (share.limit or 0) for turn in share.turns) or share.limit == 0:
            raise InputError(f"No game can end as in {share.title}.")
        if self.header.boards > 1:
            return many_boards(share, self.header.boards, lines)
        if share.edition:  # Nerdle and its kin have purple for yellow.
            lines = [line.replace(PURPLE, "🟨") for line in lines]
        elif share.number is not None:
            share = replace(share, day=puzzle_day(share.number))
        return one_board(share, lines)[0]


def pieces_of(text: str) -> list[Piece]:
    """The text, cut at each line that names a game and its result."""
    text, headers = plain_text(text), list[Header]()
    for header in islice(headers_in(text), 3 * MAX_GAMES + 1):
        if all(header.end <= other.start or other.end <= header.start for other in headers):
            headers.append(header)
    if len(headers) > MAX_GAMES:
        raise InputError(TOO_MANY)
    headers.sort(key=lambda header: header.start)
    ends, starts = [0, *(header.end for header in headers)], [*(header.start for header in headers), len(text)]
    return [
        Piece(text[ends[at] : header.start], header, text[header.end : starts[at + 1]])
        for at, header in enumerate(headers)
    ]


def read_shares(text: str, alphabet: Alphabet = PLAIN) -> list[Share]:
    """Every game in the text, and at least one. Plain guesses count as a game."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The pasted text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if text.lstrip().startswith("{") or '"boardState"' in text:  # A browser's console puts quotes around it.
        return [_stored_game(text[text.find("{") : text.rfind("}") + 1])]
    pieces = pieces_of(text)
    games = [piece for piece in pieces if piece.header.share]
    known = [piece for piece in games if not piece.header.foreign]
    shares = [piece.read(alphabet) for piece in known or games]
    text = tidy(pieces[0].above if pieces else text, alphabet)
    shares = shares or list(islice(_without_header(text), MAX_GAMES + 1))
    if len(shares) > MAX_GAMES:
        raise InputError(TOO_MANY)
    if shares:
        return _distinct(shares)
    if pieces or PURPLE in text:
        raise InputError(NOT_WORDLE)
    if not (rows := typed_rows(text)):
        raise InputError(Note("no_game"))
    return [Share(rows=tuple(rows))]


def _stored_game(text: str) -> Share:
    """What the NYT's page keeps in the browser. Its releases have nested the same keys in several ways."""
    state: dict[str, Any] = {}

    def gather(table: dict[str, Any]) -> dict[str, Any]:
        if "boardState" in table and "boardState" in state:
            raise InputError("This JSON holds several games. Paste one of them.")
        state.update(table)
        return table

    try:
        json.loads(text, object_hook=gather)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The text looks like JSON, but is not valid: {error}.") from error
    if "boardState" not in state:
        raise InputError("This JSON is not a game as the NYT's page stores it: it has no boardState.")
    words = [word.lower() for word in typed(tuple[str, ...], state["boardState"], "boardState") if word]
    status = typed(Literal["WIN", "FAIL", "IN_PROGRESS"], state.get("status") or state.get("gameStatus"), "status")
    if status == "IN_PROGRESS" or not words:
        raise InputError("The stored game is not over yet. Finish it, and copy it again.")
    number = typed(int | None, state.get("dayOffset"), "dayOffset")
    day = typed(dt.date | None, state.get("printDate") or state.get("print_date"), "printDate")
    if status == "FAIL" and state.get("solution"):
        words.append(typed(str, state["solution"], "solution").lower())
    return Share(
        game="wordle",
        number=number,
        day=day if number is None else puzzle_day(number),
        limit=USUAL_LIMIT,
        hard=state.get("hardMode") is True,
        turns=(len(words) if status == "WIN" else None,),
        rows=tuple(Row(word, "") for word in words),
    )


def _without_header(text: str) -> Iterator[Share]:
    """Bare grids. Squares that follow a word and a colon are typed rows, which may be of any game."""
    lines = text.splitlines()
    if PURPLE in text or any(line.partition(":")[0].isalpha() and runs_in(line) for line in lines):
        return
    if sum(len(runs_in(line)) == 2 for line in lines) > 1:
        raise InputError("These are the grids of several boards. Paste the lines above them too, which name the game.")
    while any(map(runs_in, lines)):
        share, used = one_board(Share(game="wordle"), lines)
        rows = share.colours[0]
        if len(rows[0]) == 4 and GREY not in "".join(rows):
            raise InputError(NOT_WORDLE)
        yield share
        lines = lines[used:]


def _distinct(shares: list[Share]) -> list[Share]:
    """A game shared twice, say by Wordle and by Scoredle, counts once. Beside a grid, a bare score is only chat."""
    kept: list[Share] = []
    for share in [one for one in shares if one.colours or len(one.turns) > 1] or shares:
        twin = next((index for index, other in enumerate(kept) if _same_game(share, other)), None)
        if twin is None:
            kept.append(share)
        else:
            first, second = sorted((kept[twin], share), key=lambda one: one.number is None)
            kept[twin] = replace(
                first,
                hard=first.hard or second.hard,
                rows=first.rows or second.rows,
                wordlebot=first.wordlebot or second.wordlebot,
            )
    return kept


def _same_game(one: Share, other: Share) -> bool:
    return (
        (one.name, one.turns, one.colours) == (other.name, other.turns, other.colours)
        and (one.number == other.number or None in (one.number, other.number))
        and (one.rows == other.rows or not (one.rows and other.rows))
    )
