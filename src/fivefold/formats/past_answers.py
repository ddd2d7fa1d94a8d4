"""The past-answer files that people keep: JSON, tables, dated lines and bare lists."""

import datetime as dt
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fivefold.errors import InputError, naming
from fivefold.formats.documents import HISTORY
from fivefold.formats.tables import COMMENT, IsHeader, Table, key, read_table
from fivefold.notes import Note, quoted
from fivefold.rules.calendar import FIRST_DAY, LAST_DAY, puzzle_day, puzzle_number
from fivefold.rules.words import is_answer

# For each order that a file may have, the layouts that only it allows. Fields are apart by single spaces.
ORDERS = {"ymd": ["%y %m %d"], "mdy": ["%m %d %Y", "%m %d %y"], "dmy": ["%d %m %Y", "%d %m %y"]}
UNMISTAKABLE = ["%Y %m %d", "%b %d %Y", "%d %b %Y", "%d %b %y", "%Y%m%d"]
SPREADSHEET_EPOCH = dt.date(1899, 12, 30)

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_TIME = r"(?:(?:t|,? )\d{1,2}:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]m\b)?(?:z|[+-]\d\d:?\d\d)?)?"
# Tried in order, so that a puzzle's number or the answer MARCH is not taken for part of a date.
FORMS = [
    re.compile(rf"(?<!\w)({form}){_TIME}(?!\w)", re.ASCII)
    for form in (
        r"\d{1,4}(?:-\d{1,2}-|/\d{1,2}/|\. ?\d{1,2}\. ?)\d{1,4}",
        rf"{_MONTH}[ -]{_DAY}(?:,? |-)20\d\d",
        rf"{_DAY}[ -]{_MONTH}(?:,? |-)20\d\d",
        rf"\d{{1,2}}-{_MONTH}-\d\d",
        r"20\d{6}",
        r"[45]\d{4}(?:\.0+)?",
    )
]
YEARLESS = re.compile(rf"(?<![\w/.-])(?:{_MONTH}[ -]{_DAY}|{_DAY}[ -]{_MONTH}|\d\d?[-/.]\d\d?\.?)(?![\w/-])", re.ASCII)


class WrittenDate(NamedTuple):
    text: str
    where: str  # The file and line, for messages.
    number: int | None = None  # What may be the puzzle's number, written beside it.


def find_date(text: str) -> tuple[str, str] | None:
    """The date in some lower-case text, and the text without it."""
    for form in FORMS:
        if found := form.search(text):
            return found[1], f"{text[: found.start()]} {text[found.end() :]}"
    return None


def written_date(text: str, where: str, number: int | None = None) -> WrittenDate:
    """The date in a cell. One without a year gets that of the puzzle whose number is beside it."""
    if found := find_date(text):
        return WrittenDate(found[0], where, number)
    if not (yearless := YEARLESS.search(text)):
        raise InputError(f"{where}: {quoted(text)} is not a date. Write it as YYYY-MM-DD.")
    if number is None:
        raise InputError(f"{where}: {quoted(text)} has no year, nor a puzzle's number beside it. Write YYYY-MM-DD.")
    with naming(where):
        day = puzzle_day(number)
    if day not in (_read(f"{yearless[0]} {day.year}", order) for order in ("mdy", "dmy")):
        raise InputError(f"{where}: puzzle {number:,} was on {day}, not on {quoted(text)}. Write YYYY-MM-DD.")
    return WrittenDate(str(day), where, number)


def resolve(written: Sequence[WrittenDate]) -> list[dt.date]:
    """The days of one file, which has one order of day and month throughout."""
    readings = {tuple(_read(date.text, order) for date in written) for order in ORDERS}
    whole = [[day for day in reading if day] for reading in readings if all(reading)]
    if not whole:
        best = min(readings, key=lambda reading: (reading.count(None), -reading.index(None)))
        bad = written[best.index(None)]
        raise InputError(
            f"{bad.where}: {quoted(bad.text)} is not a puzzle's date. They begin on {FIRST_DAY}; write YYYY-MM-DD."
        )
    numbered = [days for days in whole if [date.number for date in written] == list(map(puzzle_number, days))]
    daily = [days for days in whole if len(days) > 1 and all(abs((a - b).days) == 1 for a, b in pairwise(days))]
    for fitting in (whole, numbered, daily):
        if len(fitting) == 1:
            return fitting[0]
    date, *days = next(row for row in zip(written, *sorted(whole), strict=True) if len(set(row[1:])) > 1)
    choices = " or ".join(sorted(set(map(str, days))))
    raise InputError(f"{date.where}: {quoted(date.text)} could be {choices}. Write the dates as YYYY-MM-DD.")


def _read(text: str, order: str) -> dt.date | None:
    """`order` applies only where the text leaves it open."""
    if re.fullmatch(r"\d{5}(\.0+)?", text):
        days = [SPREADSHEET_EPOCH + dt.timedelta(days=int(text[:5]))]
    else:
        fields = " ".join(re.findall(r"\d+|(?<![a-z])[a-z]{3}", text))
        # A short year comes first only with hyphens.
        layouts = UNMISTAKABLE if order == "ymd" and "-" not in text else UNMISTAKABLE + ORDERS[order]
        days = _parsed(fields, layouts)
    return next((day for day in days if FIRST_DAY <= day <= LAST_DAY), None)


def _parsed(fields: str, layouts: Sequence[str]) -> list[dt.date]:
    for layout in layouts:
        with suppress(ValueError):
            return [dt.datetime.strptime(fields, layout).date()]
    return []


MAX_BYTES = 8 * 2**20
MAX_ROWS = 50_000
LONGEST_LINE = 200  # That may hold one day's answer.
LONG_RUN = 6  # So many answers in a row are hardly ever in alphabetical order.
OUR_FORMAT = re.compile(r'"format"\s*:\s*"fivefold-([a-z-]+)"')
# As in any table, except that `#123` is a puzzle's number.
DATED_COMMENT = re.compile(COMMENT.pattern.replace("#(?!", r"#(?!\d|", 1))
# The names of each column, best first, without case, spaces or punctuation.
WORD = ("solution", "answer", "word", "wordleanswer", "wordleword", "wordle", "solutions", "answers", "words")
DATE = ("printdate", "date", "puzzledate", "dateused", "day")
NUMBER = (
    "dayssincelaunch",
    "number",
    "puzzlenumber",
    "puzzleno",
    "puzzle",
    "wordlenumber",
    "wordleno",
    "game",
    "no",
    "num",
    "",
)
FIRST_ANSWER = "cigar"  # Of puzzle 0.
FLAG = ("isused", "used")
EXPORTED = ("generated", "usedbefore")
YES, NO = {"true", "t", "yes", "y", "1", "1.0", "x"}, {"false", "f", "no", "n", "0", "0.0", ""}
# What may stand beside the word and the date on a line without a header.
FILLER = re.compile(r"wordle|puzzle|day|no|(?:mon|tues?|wed(?:nes)?|thu|thur|thurs(?=day)|fri|sat(?:ur)?|sun)(?:day)?")
PUZZLE_NUMBER = re.compile(r"(\d{1,6})([a-z]?)")


class Entry(NamedTuple):
    word: str
    where: str
    date: str = ""
    number: str = ""  # `324b` is the second word of a day.
    exported: str = ""  # When a list without dates was made.


@dataclass
class Found:
    """The contents of a file."""

    answers: dict[dt.date, str] = field(default_factory=dict)
    undated: dict[str, dt.date | None] = field(default_factory=dict)  # With the day of the export, if it says.
    skipped: list[str] = field(default_factory=list)  # Where something other than an answer stood.
    numbers_ignored: bool = False  # Whether numbers beside undated words may only have counted them.


def read_answers(text: str, source: str) -> Found:
    found = Found()
    entries = list(_entries(text, source, found.skipped))
    if numbered := [entry for entry in entries if _number(entry) is not None and not (entry.date or entry.exported)]:
        if _are_puzzle_numbers(numbered):
            entries = list(map(_dated_by_number, entries))
        else:
            found.numbers_ignored = True
    dated = [entry for entry in entries if entry.date]
    variants: dict[dt.date, str] = {}
    for day, entry in zip(resolve([_written(entry.date, entry) for entry in dated]), dated, strict=True):
        variant = number[2] if (number := PUZZLE_NUMBER.fullmatch(entry.number)) else ""
        if day not in variants or variant > variants[day]:
            found.answers[day], variants[day] = entry.word, variant
        elif variant == variants[day] and found.answers[day] != entry.word:
            raise InputError(f"{entry.where}: {day} has a second, different answer. Remove one of them.")
    exports = {entry.exported: entry for entry in entries if entry.exported}
    # An export whose date is ambiguous is taken to be made today, which is never too early.
    days = {text: _certain_day(text, entry) for text, entry in exports.items()}
    found.undated = {entry.word: days.get(entry.exported) for entry in entries if not entry.date}
    if not entries:
        raise InputError(f"{source} has no past answers. Give a date and a word a line, as in: 2021-06-19 cigar")
    return found


def _number(entry: Entry) -> int | None:
    return int(number[1]) if (number := PUZZLE_NUMBER.fullmatch(entry.number)) else None


def _are_puzzle_numbers(entries: Sequence[Entry]) -> bool:
    """As opposed to the numbering of a list, which begins at 0 or 1 or follows the alphabet, and to counts."""
    words = {_number(entry) or 0: entry.word for entry in entries}
    if len({entry.number for entry in entries}) < len({(entry.number, entry.word) for entry in entries}):
        return False
    if min(words) <= 1:
        return words.get(0) == FIRST_ANSWER
    in_order = [word for _, word in sorted(words.items())]
    return len(words) < LONG_RUN or in_order != sorted(in_order)


def _dated_by_number(entry: Entry) -> Entry:
    if entry.date or entry.exported or (number := _number(entry)) is None:
        return entry
    with naming(entry.where):
        return entry._replace(date=str(puzzle_day(number)))


def _written(text: str, entry: Entry) -> WrittenDate:
    return written_date(text, entry.where, _number(entry))


def _certain_day(text: str, entry: Entry) -> dt.date | None:
    try:
        return resolve([_written(text, entry)])[0]
    except InputError:
        return None


def dated_table(text: str, source: str, is_header: IsHeader) -> Table:
    """`is_header` is given the keys of the names."""
    return read_table(text, source, lambda names: is_header(list(map(key, names))), MAX_ROWS, DATED_COMMENT)


def _is_header(names: Sequence[str]) -> bool:
    """A lone `word` needs no table."""
    return any(name in WORD for name in names) and any(name in (*DATE, *FLAG, *NUMBER, "id") for name in names if name)


def _entries(text: str, source: str, skipped: list[str]) -> Iterator[Entry]:
    ours = OUR_FORMAT.search(text)
    if ours and ours[1] == HISTORY.name:
        first, _, rest = text.partition("\n")
        with suppress(ValueError, RecursionError):
            HISTORY.check(json.loads(first), source)
            text = f"\n{rest}"
    elif (ours and ours[1] == "games") or all(f'"{name}"' in text for name in ("guesses", "feedback", "won")):
        raise InputError(Note("saved_games", file=source))
    elif ours:
        raise InputError(f"{source} is a fivefold {ours[1]} file, not a list of past answers.")
    table = dated_table(text, source, _is_header)
    # Spaces do not divide columns if a date may have some.
    if table.names and (table.separator or table.unit != "line" or any(key(name) in FLAG for name in table.names)):
        return _from_records(table, skipped)
    lines = [(table.where(row), row.text.lower()) for row in table.rows]
    if any(_dated_line(*line) for line in lines):
        return _from_dated_lines(lines, skipped)
    return _from_bare_lines(lines, skipped)


def _from_records(table: Table, skipped: list[str]) -> Iterator[Entry]:
    for row in table.rows:
        where, row = table.where(row), row._replace(cells=[cell.lower() for cell in row.cells])
        word, date, number, flag, exported = (
            table.cell(row, names) for names in ((*WORD, "key"), DATE, NUMBER, FLAG, EXPORTED)
        )
        if date is None and exported is None:
            date = next((cell for cell in row.cells if re.match(r"\d+[-/.]\d+[-/.]\d", cell[:12])), None)
        if date and re.fullmatch(r"\d{1,4}", date):  # A column called `day` may count them.
            date, number = "", date
        if number is None:  # The NYT's own `id` is not the puzzle's number, so it can only bear out a date.
            number = table.cell(row, ["id", "key"] if date else ["key"])
        if flag is not None and flag not in YES | NO:
            raise InputError(f"{where}: {quoted(flag)} does not say whether the word was used. Write true or false.")
        if flag in NO:
            continue
        word = (word or "").strip("@*' ")
        if not word:
            skipped.append(where)
        elif not is_answer(word):
            raise InputError(f"{where}: {quoted(word)} is not a word of five letters from a to z.")
        elif flag is None:
            yield Entry(word, where, date or "", re.sub(r"wordle|\.0$|[#,. ]", "", number or ""), exported or "")
        else:  # Beside a flag, a date is the export's.
            yield Entry(word, where, exported=exported or date or "")


def _tokens(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub(r"(?<=\b\d),(?=\d{3}\b)", "", text))


def _dated_line(where: str, line: str) -> Entry | None:
    if len(line) > LONGEST_LINE:
        return None
    if date := find_date(line):
        return _dated_word(where, *date)
    # MARCH is an answer too, so each place where a date could begin is tried.
    for yearless in filter(None, (YEARLESS.match(line, start.start()) for start in re.finditer(r"\b\w", line))):
        entry = _dated_word(where, yearless[0], f"{line[: yearless.start()]} {line[yearless.end() :]}")
        if entry and entry.number:
            return entry
    return None


def _dated_word(where: str, date: str, rest: str) -> Entry | None:
    tokens = [token for token in _tokens(rest) if not FILLER.fullmatch(token)]
    numbers = [token for token in tokens if PUZZLE_NUMBER.fullmatch(token)]
    words = [token for token in tokens if token not in numbers]
    return Entry(words[0], where, date, "".join(numbers[:1])) if len(words) == 1 and is_answer(words[0]) else None


def _from_dated_lines(lines: Sequence[tuple[str, str]], skipped: list[str]) -> Iterator[Entry]:
    begun = False
    for where, line in lines:
        if entry := _dated_line(where, line):
            begun = True
            yield entry
        elif re.match(r"\W*\d", line) if not begun else find_date(line[:LONGEST_LINE]):
            raise InputError(f"{where}: {quoted(line)} should be one date and one word of five letters.")
        elif begun or find_date(line[:LONGEST_LINE]):
            skipped.append(where)


def _from_bare_lines(lines: Sequence[tuple[str, str]], skipped: list[str]) -> Iterator[Entry]:
    """Words alone or each with a number, perhaps under a title and in sections headed by a letter."""
    words = others = 0
    for where, line in lines:
        if len(line) <= LONGEST_LINE and (entry := _dated_word(where, "", line)) and entry.number:
            words += 1
            yield entry
            continue
        tokens = [token for token in _tokens(re.sub(r"^\d+[.)]? ", "", line)) if len(token) > 1 or token.isdigit()]
        if tokens in (["words"], ["word"]) and not words:
            continue
        if all(map(is_answer, tokens)):
            words += len(tokens)
            if words > MAX_ROWS:
                raise InputError(f"{where}: there are over {MAX_ROWS:,} words, which is the limit.")
            yield from (Entry(token, where) for token in tokens)
        else:
            others += 1
            skipped.append(where)
    if others > max(words, 1):
        raise InputError(f"{skipped[0]} is not a past answer, and nor are most lines. Write: 2021-06-19 cigar")
