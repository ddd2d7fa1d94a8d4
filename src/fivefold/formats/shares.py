"""The text that games make for sharing, as it arrives from phones, chats and forums."""

import datetime as dt
import html
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from typing import Any, Literal, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.typed import typed
from fivefold.notes import Note
from fivefold.results import UNREPORTED, Result, reported
from fivefold.rules.calendar import FIRST_QUORDLE, puzzle_day
from fivefold.rules.feedback import GREEN, GREY, SQUARES, Row, is_win, score, split_row, split_rows
from fivefold.rules.words import MAX_LETTERS, MIN_LETTERS, PLAIN, SIGN, Alphabet


@dataclass(frozen=True, kw_only=True)
class Share(Result):
    """Whatever the text leaves unsaid is None or empty."""

    game: str | None = None  # Whose rules it follows.
    edition: str | None = None  # Its own name, if it is not that game's daily puzzle: `Wordle (ES)`, `Nerdle`.
    model: str | None = None  # The model that has its words, if the usual one does not.
    number: int | None = None
    day: dt.date | None = None
    limit: int | None = None
    hard: bool = False
    sequence: bool = False
    variant: str | None = None  # `chill`, `extreme` or `rescue`.
    turns: tuple[int | None, ...] = ()  # The turn on which each board fell; None for a miss.
    colours: tuple[tuple[str, ...], ...] = ()  # Each board's rows, up to the one that solved it.
    # The guesses, if the text has them, with any colours typed beside them.
    rows: tuple[Row, ...] = field(default=(), metadata=UNREPORTED)
    wordlebot: tuple[int, int] | None = None  # The skill and luck that WordleBot gave.

    @reported
    def words(self) -> tuple[str, ...]:
        return tuple(row.guess for row in self.rows)

    @reported
    def guess_count(self) -> int | None:
        if self.turns and None not in self.turns:
            return max(filter(None, self.turns))
        missed = [len(column) for column, turn in zip(self.colours, self.turns, strict=False) if turn is None]
        return max(missed, default=0) or (self.limit if self.turns else len(self.rows)) or None

    @property
    def name(self) -> str:
        """As in `Wordle` or `Extreme Octordle`."""
        parts = (self.variant, self.game or "wordle", "sequence" if self.sequence else None)
        return self.edition or " ".join(filter(None, parts)).title()

    @reported
    def title(self) -> str:
        """As in `Wordle 1,234 3/6*`."""
        result = "&".join(str(turn or "X") for turn in self.turns)
        if result:
            result = f"{result}/{self.limit}" if self.limit else f"({result})"
        if self.hard:
            result += "*"
        number = "" if self.number is None else f"{self.number:,}"
        return " ".join(filter(None, [self.name, number, result]))


class CutShortError(InputError):
    """Squares are missing from a grid, but those that are there agree with its score."""


PURPLE, MISS = "🟪", "🟥"
TILE = f"[{''.join(SQUARES)}{PURPLE}]"
KEYCAP = "\u20e3"
CLOCKS = {"🔟": 10, "🕚": 11, "🕛": 12, "🕐": 13, "🕑": 14, "🕒": 15}
COLOURED = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "purple": PURPLE, "red": MISS}
DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
EMOJI_NAMES = (
    {f"{size}{colour}_square": square for colour, square in COLOURED.items() for size in ("", "large_")}
    | {"black_large_square": "⬛", "white_large_square": "⬜", "keycap_ten": "🔟"}
    | {name: f"{digit}{KEYCAP}" for digit, name in enumerate(DIGIT_NAMES)}
    | {f"clock{(turn - 1) % 12 + 1}": clock for clock, turn in CLOCKS.items() if turn > 10}
)


def tidy(text: str, alphabet: Alphabet = PLAIN) -> str:
    """Lower case, emoji for their names, single plain spaces, plain newlines and nothing invisible."""
    return alphabet.spell(_plain(text))


def _plain(text: str) -> str:
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    invisible = [char for char in set(text) if char in "\ufe0e\ufe0f" or unicodedata.category(char) == "Cf"]
    text = text.translate(dict.fromkeys(map(ord, invisible))).replace("\\_", "_")
    text = re.sub(f"(?ai):({'|'.join(EMOJI_NAMES)}):", lambda name: EMOJI_NAMES[name[1].lower()], text)
    return "\n".join(" ".join(line.split()) for line in text.splitlines())


def runs_in(line: str) -> list[str]:
    """Each unbroken run of squares that is long enough to be a row. A square or two is only chat."""
    runs: list[str] = re.findall(f"{TILE}+", line)
    if all(len(run) == 1 for run in runs):  # Some programs put a space after every emoji.
        runs = re.findall(f"{TILE}+", line.replace(" ", ""))
    return [run for run in runs if len(run) >= MIN_LETTERS]


def colours_of(run: str) -> str:
    return "".join(SQUARES[square] for square in run)


def turns_in(text: str, boards: int) -> list[int | None]:
    """The turn on which each board fell, from keycaps and clocks; None for a miss."""
    marks = re.findall(f"[0-9]{KEYCAP}|[{''.join(CLOCKS)}{MISS}]", text)
    if boards > 8 and (len(marks) >= 2 * boards or f"0{KEYCAP}" in marks):  # The long games write two digits.
        pairs = re.findall(f"([0-9]){KEYCAP} ?([0-9]){KEYCAP}|{MISS}{MISS}?", text)
        return [int(tens + units) if tens else None for tens, units in pairs]
    return [None if mark == MISS else CLOCKS.get(mark) or int(mark[0]) for mark in marks]


LETTERS = r"[^\W\d_]+"
EQUATION = r"[0-9][-0-9+*/]{1,10}=-?[0-9]+"
# Links, forum tags and the labels of figures hold words that are not guesses.
NOT_GUESSES = re.compile(r"https?://\S*|\S{0,40}\.com\S*|\[/?spoiler\]|[0-9] ?words\b|\b(skill|score):? ?[0-9]")
# What a player adds to a word: `crane (263 left)`, `ghost - nothing else would fit`.
ANNOTATION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=[^\W\d_])(?: ?[^\w\s,;/'’] | [^\w\s,;/]|[!:.]$| [0-9]).*")
SPOILER_TAGS = re.compile(r">!|!<|\|\||\[/?spoiler\]")
# Alex Selby's notations: `crane BBBBB1 moist BYBGG2` and `crane.BBBBB.moist.BYBGG`.
SELBY_STEP = re.compile(rf"({LETTERS})[. ]([byg]{{3,11}})[0-9]{{0,2}}(?:[. ]|$)")
# One guess and then only colours. BOGGY is a word, so `o` is not a colour beside `b`, `g` and `y`.
COLOURED_ROW = re.compile(rf"{LETTERS}[ :=,](?:(?:[^\w:=]|[012bgy]|(?<=[ ,:])x(?=,|$))+|(?:[^\w:=]|o)+)")


def words_in(line: str) -> list[str]:
    return re.findall(f"{EQUATION}|{LETTERS}", NOT_GUESSES.sub(" ", line))


def beside_rows(lines: Sequence[str], length: int) -> list[str]:
    """One word from each line of a grid, or none at all."""
    found = [[word for word in words_in(line) if len(word) == length] for line in lines]
    return [words[0] for words in found] if all(found) else []


def under_grid(lines: Sequence[str], length: int, counts: range) -> list[str]:
    """The first list of words, on one line or on several, that is as long as the game."""
    listed: list[str] = []
    for line in [*lines, "."]:
        words = words_in(line.rpartition(": ")[2]) or words_in(line)
        if words and all(len(word) == length for word in words):
            if len(words) in counts and len(words) > 1:
                return words
            listed += words
        elif line:
            if len(listed) in counts:
                return listed
            listed = []
    return []


def typed_rows(text: str) -> list[Row]:
    """Guesses as people type them: bare or with their colours, on one line or on several."""
    rows = []
    for line in SPOILER_TAGS.sub(" ", text).splitlines():
        line = re.sub(r"^[0-9]{1,2}[.):] ", "", line.strip())
        if len(line) < LONGEST_LINE and not SELBY_STEP.sub("", line):
            rows += [Row(*step) for step in SELBY_STEP.findall(line)]
        elif re.match(f"{SIGN}{{3}}", line):
            rows += split_rows(re.split(r"\s+|[,;] ", re.sub(r": ", ":", line)))
        elif COLOURED_ROW.fullmatch(line) and not re.fullmatch(rf"{LETTERS}(,{LETTERS})+,?", line):
            rows.append(split_row(line))
        else:
            for part in re.sub(r"([:=]) ", r"\1", line).split():
                if re.search("[:=]", part):
                    rows.append(split_row(part))
                else:
                    rows += [Row(word, "") for word in re.split("[,;]", part) if word]
    return rows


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
# Words in capitals before the name, or any words after it, may be part of another game's name.
WORDLE = re.compile(
    r"(?P<bold>\*{0,3})(?<![a-z])(?P<name>(?P<before>(?:(?-i:[A-Z])[\w'’]{0,19} ){0,4})(?:wordle|scoredle)"
    r"(?P<after> (?:puzzle )?created by .{1,60}?(?= [0-9x]/)|(?:[ -]\(?(?:[^\W\d]|[🇦-🇿]){1,20}\)?){0,3}?))"
    rf":? ?(?:#? ?{NUMBER})?(?:{GAP}{SCORE}|{UNSCORED})",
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
    text, headers = _plain(text), list[Header]()
    for header in islice(_headers_in(text), 3 * MAX_GAMES + 1):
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


def _headers_in(text: str) -> Iterator[Header]:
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
    if before and not (header["number"] or "").isdigit():  # Only the NYT's has come to a number with a separator.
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


USUAL_LENGTH = 5
USUAL_LIMIT = 6
LONGEST_LINE = 1000
LINES_SEARCHED = 200  # For the words and the scores that go with a grid.
WORDLEBOT = re.compile(r"wordlebot\s{1,9}skill ([0-9]{1,2})/99\s{1,9}luck ([0-9]{1,2})/99")


def _rows(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each row's line and colours. Rows that lost the breaks between them are parted again."""
    for index, line in enumerate(lines):
        for run in runs_in(line) if PURPLE not in line else ():
            step = USUAL_LENGTH if len(run) > MAX_LETTERS or len(run) == 2 * USUAL_LENGTH else len(run)
            yield from ((index, colours_of(run[start : start + step])) for start in range(0, len(run), step))


def one_board(header: Share, lines: Sequence[str]) -> tuple[Share, int]:
    """The game that the first rows show, and the number of lines that they take."""
    places: list[int] = []
    colours: list[str] = []
    for index, row in _rows(lines):
        places.append(index)
        width = len(colours[0] if colours else row)
        if is_win(row) and header.turns == (len(colours) + 1,):  # A text message may cut the last squares off.
            colours.append(row.ljust(width, GREEN))
        else:
            colours.append(row)
        if len(colours[-1]) != width:
            raise CutShortError(f"Row {len(colours)} of the share has {len(row)} squares, but row 1 has {width}.")
        if is_win(row) or len(colours) == (header.limit or USUAL_LIMIT):
            break
    used = places[-1] + 1 if places else 0
    turns = (_agreed(header, 0, colours),) if colours else header.turns
    scores = WORDLEBOT.search("\n".join(lines[used : used + LINES_SEARCHED]))
    share = replace(
        header,
        turns=turns,
        colours=(tuple(colours),) if colours else (),
        wordlebot=(int(scores[1]), int(scores[2])) if scores else None,
    )
    length = len(colours[0]) if colours else USUAL_LENGTH
    beside = beside_rows([lines[index] for index in places], length) if len(set(places)) == len(places) else []
    return _with_words(share, beside, lines[places[0] if places else 0 :], length), used


def many_boards(header: Share, boards: int, lines: Sequence[str]) -> Share:
    turns = header.turns or tuple(turns_in("\n".join(lines), boards)[:boards])
    if len(turns) != boards or 0 in turns:
        raise InputError(f"The share of {header.title} has a score for {len(turns)} of its {boards} boards.")
    share = replace(header, turns=turns, limit=header.limit and max(header.limit, *(turn or 0 for turn in turns)))
    # The grids of Sequence hide some rows, and its turns are enough.
    columns = [] if share.sequence else _columns(share, lines)
    for board, column in enumerate(columns):
        _agreed(share, board, column)
    return _with_words(replace(share, colours=tuple(map(tuple, columns))), [], lines, USUAL_LENGTH)


def _columns(share: Share, lines: Sequence[str]) -> list[list[str]]:
    """Boards come in pairs, side by side. A solved board is padded with black until its neighbour is done."""
    columns: list[list[str]] = []
    height, done = 0, True
    for line in lines:
        pair = [row for _, row in _rows([line])]
        if len(pair) != 2 or (done and set("".join(runs_in(line))) == {"⬛"} and columns):
            continue
        if done:
            if len(columns) >= len(share.turns):
                break
            columns += [[], []]
            height = 0
        height += 1
        for column, row in zip(columns[-2:], pair, strict=True):
            if not (column and is_win(column[-1])):
                column.append(row)
        done = height == share.limit or all(is_win(column[-1]) for column in columns[-2:])
    return columns


def _agreed(header: Share, board: int, colours: Sequence[str]) -> int | None:
    """The turn on which the grid shows the board to fall, which must be the header's."""
    turn = len(colours) if is_win(colours[-1]) else None
    if header.turns and (turn != header.turns[board] or (turn is None and len(colours) != header.limit)):
        grid = f"the grid of board {board + 1}" if len(header.turns) > 1 else "its grid"
        shown = f"is all green in row {turn}" if turn else f"stops at row {len(colours)} with no win"
        cut = turn is None and len(colours) < (header.turns[board] or header.limit or 0)
        kind = CutShortError if cut else InputError
        raise kind(f"The share says {header.title}, but {grid} {shown}. Was all of it pasted?")
    return turn


def _with_words(share: Share, beside: Sequence[str], lines: Sequence[str], length: int) -> Share:
    """A list under the grid may end with the answers that were missed."""
    count = share.guess_count or 0
    counts = range(count, count + share.turns.count(None) + 1)
    below = [line[:LONGEST_LINE] for line in lines[:LINES_SEARCHED] if not runs_in(line)]
    bare = [ANNOTATION.sub("", NOT_GUESSES.sub(" ", line)) for line in below]
    first_words = ["".join(words_in(line)[:1]) for line in below]
    lists: list[Sequence[str]] = [
        listed for view in (below, bare, first_words) if (listed := under_grid(view, length, counts))
    ]
    # A remark may itself be made of words of the right length. The colours tell which reading is meant.
    words = beside or max(lists, key=lambda words: _gives_grid(words, share), default=())
    return replace(share, rows=tuple(Row(word, "") for word in words))


def _gives_grid(words: Sequence[str], share: Share) -> bool:
    return (tuple(score(word, words[-1]) for word in words),) == share.colours


MAX_CHARACTERS = 100_000
MAX_GAMES = 100
NOT_WORDLE = "This looks like Connections or another game with coloured squares, not like Wordle."
TOO_MANY = f"The pasted text holds more than the limit of {MAX_GAMES} games."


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
        raise InputError(Note("no_game", "There is no game to review."))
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
    day = typed(dt.date | None, state.get("printDate"), "printDate")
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
