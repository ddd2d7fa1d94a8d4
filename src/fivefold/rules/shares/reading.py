"""Reading a paste, which may hold chat, other games and more than one share."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from fivefold.errors import InputError
from fivefold.rules.feedback import GREY
from fivefold.rules.shares.grids import many_boards, one_board
from fivefold.rules.shares.guesses import typed_rows
from fivefold.rules.shares.headers import headers_in
from fivefold.rules.shares.share import Share
from fivefold.rules.shares.tiles import PURPLE, runs_in, tidy

MAX_CHARACTERS = 100_000
MAX_GAMES = 100
NOT_WORDLE = "This looks like Connections or another game with coloured squares, not like Wordle."


def read_shares(text: str) -> list[Share]:
    """Every game in the text, and at least one. Plain guesses count as a game."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The pasted text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    text = tidy(text)
    headers = sorted(islice(headers_in(text), MAX_GAMES + 1), key=lambda header: header.start)
    shares = []
    for header, end in zip(headers, [*(header.start for header in headers[1:]), len(text)], strict=False):
        lines = text[header.end : end].splitlines()
        if header.share and header.boards > 1:
            shares.append(many_boards(header.share, header.boards, lines))
        elif header.share:
            shares.append(one_board(header.share, lines)[0])
    if not shares:
        shares = list(islice(_without_header(text[: headers[0].start] if headers else text), MAX_GAMES + 1))
    if max(len(shares), len(headers)) > MAX_GAMES:
        raise InputError(f"The pasted text holds more than the limit of {MAX_GAMES} games.")
    if shares:
        return _distinct(shares)
    if headers or PURPLE in text:
        raise InputError(NOT_WORDLE)
    if not (rows := typed_rows(text)):
        raise InputError("There is no game to review. Give its guesses, as in: fivefold review crane moist ghost")
    return [Share(rows=tuple(rows))]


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
        (one.game, one.turns, one.colours) == (other.game, other.turns, other.colours)
        and (one.number == other.number or None in (one.number, other.number))
        and (one.rows == other.rows or not (one.rows and other.rows))
    )
