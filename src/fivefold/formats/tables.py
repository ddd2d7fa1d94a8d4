"""Any list or table that a user brings, as rows of cells: CSV, plain lines, JSON, or an array in a program."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from fivefold.errors import InputError

IsHeader = Callable[[Sequence[str]], bool]

MAX_ROWS = 1_000_000
MAX_CELLS = 4_000_000
HEADER_WITHIN_ROWS = 30
SAMPLE = 400  # The rows that are looked at to learn a file's layout.
QUOTES = "\"'`“”„‘’«»"
INVISIBLE = str.maketrans("\u00a0", " ", "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # As East Asian keyboards type ASCII.
# `#N/A` is a spreadsheet's error, and a `#` that fills a cell is the name of a column.
COMMENT = re.compile(r"#(?![A-Z/0]+[!?A](\W|$)| ?[,;|\t]).*|(?<!:)//.*|^\s*(```|sep=.$|-- |[;%] ).*")
BLANK = re.compile(r'[\s,;|:"-]*')
# Each with the sign of a line that it divides. Between digits, a comma or `=` is part of a number or an equation.
SEPARATORS = {"\t": "\t", ";": ";", "|": r"\|", ",": r"\D,|,\D", ":": ":", "=": r"[^\W\d]\W?="}
WORD_HEADING = re.compile(
    r"(the |my )?((wordle|valid|allowed|possible|target|hidden) ?)?"
    r"(word|answer|guess|solution|target|term|lemma|token|entry|name|wordle|list|dictionary|prime|equation"
    r"|palabra|mot|wort|wörter|parola|palavra|woord|ord|slovo|słowo|слово)(e?s)?( ?list)?"
)


class Record(NamedTuple):
    place: int  # Its line, or its item in JSON.
    cells: list[str]
    text: str


@dataclass
class Table:
    source: str
    rows: list[Record]
    names: list[str] = field(default_factory=list)  # Of the columns, if the file has a header.
    titles: list[Record] = field(default_factory=list)  # What stood above the header.
    separator: str | None = None  # None for white space, and for JSON.
    unit: str = "line"

    def where(self, row: Record) -> str:
        return f"{self.source}, {self.unit} {row.place}"

    def cell(self, row: Record, names: Sequence[str]) -> str | None:
        """The first that is filled among the columns with these keys. None if there is no such column."""
        found = [row.cells[at : at + 1] for name in names for at in self._columns.get(name, ())]
        return next((cells[0] for cells in found if any(cells)), "") if found else None

    @cached_property
    def _columns(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for at, name in enumerate(self.names):
            columns.setdefault(key(name), []).append(at)
        return columns


def as_text_cell(cell: str) -> str:
    """A spreadsheet would work out a word such as `=1+11`. An apostrophe marks it as text."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def heading(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


def key(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return heading(name).replace(" ", "")


def read_table(
    text: str, source: str, is_header: IsHeader, most_rows: int = MAX_ROWS, comment: re.Pattern[str] = COMMENT
) -> Table:
    """Comments and empty rows are left out. `is_header` knows the names of the caller's columns."""
    if text.count("\n") > MAX_ROWS or sum(map(text.count, "\n\t ,;|")) > MAX_CELLS:
        raise InputError(f"{source} is over the limit of {MAX_ROWS:,} lines or {MAX_CELLS:,} fields.")
    text = text.translate(INVISIBLE | FULL_WIDTH)
    documents = _documents(text, source)
    table = _from_json(documents, source, is_header) if documents else _from_lines(text, source, is_header, comment)
    if len(table.rows) > most_rows:
        raise InputError(f"{source} has {len(table.rows):,} rows; the limit is {most_rows:,}.")
    return table


def _from_lines(text: str, source: str, is_header: IsHeader, comment: re.Pattern[str]) -> Table:
    whole, lines = text.split("\n"), []
    for number, line in enumerate(whole, 1):
        if line.isalpha() or not BLANK.fullmatch(line := _uncommented(line, comment)):
            lines.append((number, line))
    for index, (_, line) in enumerate(lines[:HEADER_WITHIN_ROWS]):
        below = [line for _, line in lines[index : index + SAMPLE]]
        shared = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in below) > len(below)]
        for separator in [*shared, None] if set(shared) <= {":", "="} else shared:
            if len(line) < 2_000 and is_header(names := _cells(line, separator)):
                # Under a header, a comment ends with its cell.
                body = [(at, whole[at - 1].strip(" ") if separator else line) for at, line in lines[index + 1 :]]
                rows = [row for row in _rows(body, separator, source, comment) if row.cells != names]
                return Table(source, rows, names, list(_rows(lines[:index], None, source, comment)), separator)
    sample = [line for _, line in lines[:SAMPLE]]
    signs = {mark: sum(re.search(sign, line) is not None for line in sample) for mark, sign in SEPARATORS.items()}
    separator = next((mark for mark, count in signs.items() if 2 * count >= len(sample) > 0), None)
    return Table(source, list(_rows(lines, separator, source, comment)), separator=separator)


def _uncommented(line: str, comment: re.Pattern[str]) -> str:
    found = comment.search(line)
    in_quotes = found and line.count('"', 0, found.start()) % 2 and '"' in found[0]
    return (line[: found.start()] if found and not in_quotes else line).strip(" ")


def _cells(line: str, separator: str | None) -> list[str]:
    cells = line.split(separator) if separator is None or '"' not in line else next(_reader([line], separator))
    return [cell.strip().strip(QUOTES + ",{}") for cell in cells]


def _reader(lines: Sequence[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(
    lines: Sequence[tuple[int, str]], separator: str | None, source: str, comment: re.Pattern[str]
) -> Iterator[Record]:
    if separator is None:
        yield from (Record(number, [line] if line.isalpha() else _cells(line, None), line) for number, line in lines)
        return
    # A quoted cell may run over several lines. One that is never closed takes the extra, empty line too.
    reader, start = _reader([*(line for _, line in lines), ""], separator), 0
    try:
        while start < len(lines):
            cells = [comment.sub("", cell).strip().strip(QUOTES + ",{}") for cell in next(reader)]
            if reader.line_num > len(lines):
                raise csv.Error("a quotation mark is not closed")
            yield Record(lines[start][0], cells, lines[start][1])
            start = reader.line_num
    except csv.Error as error:
        raise InputError(f"{source}, line {lines[start][0]} is not valid CSV: {error}.") from error


MAX_WRAPPERS = 4
MAX_COLUMNS = 200
ANSWER = ("word", "answer", "solution")  # A key that marks one record.
RECORD_FIELD = re.compile(r"date|day|number|word|answer|solution|weight|count|freq|prob")
LEADING = re.compile(r"""(?:\s|/\*.*?\*/|(?://|#|```|import |['"]use )[^\n]*)*+""", re.DOTALL)
# Where a program's data begins: `const words: string[] = [`, `export default new Set([`.
DECLARATION = re.compile(r"(?:=|\bexport default)\s*(?:[\w. ]{1,30}\(\s*)?(?=[\[{])")
PROGRAM = re.compile(rf"[\w\s:.<>\[\]]{{0,100}}?{DECLARATION.pattern}")
# A string, which stays; then a code fence, other quotes, a bare key, comments and a last comma.
NOT_JSON = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)|```.*|['`](?P<quoted>[^'`"\\\n]*+)['`]|(?<![\w$])(?P<key>\w++)(?=\s*+:)"""
    r"|(?://|#).*|/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?|,(?=(?:\s|(?://|#).*+)*+[\]}])"
)


def data_start(text: str) -> int | None:
    """Where the first array or object begins, if the text is JSON or a program that declares some data."""
    start = leading.end() if (leading := LEADING.match(text)) else 0
    if text.startswith(("[", "{"), start):
        return start
    return declared.end() if (declared := PROGRAM.match(text, start)) else None


def _documents(text: str, source: str) -> list[Any]:
    """One JSON document, several as in JSON Lines, or the data of a program. Empty for any other text."""
    start = leading.end() if (leading := LEADING.match(text)) else 0
    if (data := data_start(text)) is None:
        return []
    program = data != start
    if sum(map(text.count, "[{")) > MAX_ROWS // 2:
        raise InputError(f"{source} is over the limit of {MAX_ROWS // 2:,} lists and records.")
    text = "\n" * text.count("\n", 0, start) + as_json(text[start:])
    # Numbers stay text, and a point in one cannot be taken to mark thousands.
    decoder = json.JSONDecoder(parse_int=str, parse_float=_unmistakable, parse_constant=str)
    opening, documents, at = DECLARATION if program else re.compile(r"(?=[^\s;,])"), [], 0
    try:
        while found := opening.search(text, at):
            document, at = decoder.raw_decode(text, found.end())
            documents.append(document)
    except RecursionError:
        raise InputError(f"{source} is nested too deeply to be a list.") from None
    except ValueError as error:
        if program and documents and re.match(r"\{[\w\s,]*\}", text[found.end() if found else 0 :]):
            return documents  # As in `module.exports = { words }`.
        if not program and ("{" in text or "]" not in text):
            raise InputError(f"{source} is not valid JSON: {error}.") from None
        return []  # Such as `[crane, slate]`, which can still be read as lines.
    return documents


def as_json(text: str) -> str:
    """Less what programs write and JSON does not. Lines keep their numbers."""

    def mended(match: re.Match[str]) -> str:
        return (match["string"] or f'"{match[match.lastgroup]}"') if match.lastgroup else "\n" * match[0].count("\n")

    return NOT_JSON.sub(mended, text)


def _unmistakable(number: str) -> str:
    value = float(number)
    return f"{value:.0f}" if value.is_integer() else f"{value:.17e}"


def _from_json(documents: Sequence[Any], source: str, is_header: IsHeader) -> Table:
    in_lines = len(documents) > 1 and all(isinstance(document, dict) for document in documents)
    items = documents if in_lines else [item for one in documents for item in _items(one, source, is_header)]
    names = list(dict.fromkeys(name for item in items if isinstance(item, dict) for name in item))
    if len(names) > MAX_COLUMNS or len(names) * len(items) > MAX_CELLS:
        raise InputError(f"{source} is over the limit of {MAX_COLUMNS} columns or {MAX_CELLS:,} fields.")
    rows = []
    for place, item in enumerate(items, 1):
        values = map(item.get, names) if isinstance(item, dict) else item if isinstance(item, list) else [item]
        cells = list(map(_text, values))
        rows.append(Record(place, cells, " ".join(cells)))
    return Table(source, rows, names, unit="item")


def _text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(part for part in value if isinstance(part, str))
    return "" if value is None or isinstance(value, dict) else str(value).strip()


def _items(document: Any, source: str, is_header: IsHeader) -> list[Any]:
    """The list that a document is or wraps. A mapping is a list too, of its keys with their values."""
    for _ in range(MAX_WRAPPERS):
        if not isinstance(document, dict):
            return document if isinstance(document, list) else [document]
        inner: dict[str, Any] = {name: one for name, one in document.items() if isinstance(one, list | dict) and one}
        lists = {name: value for name, value in inner.items() if isinstance(value, list)}
        if lists and all(re.match(r"\d+[-/.]\d+[-/.]\d", _text(value)) for value in inner.values()):
            return [[name, date] for name, dates in lists.items() for date in dates]
        if records := [value for value in lists.values() if isinstance(value[0], dict) and is_header(list(value[0]))]:
            return max(records, key=len)
        named = [
            name for name in lists or inner if WORD_HEADING.fullmatch(heading(name)) or re.match("past|used", name)
        ]
        if not named and any(key(name) in ANSWER and str(value).isalpha() for name, value in document.items()):
            return [document]
        if not inner:
            return [list(pair) for pair in document.items()]
        if not lists and len(inner) == len(document) and _are_records(list(inner.values())):
            return [{"key": name, **record} for name, record in inner.items()]
        choices = named or list(lists or inner)
        if len(choices) > 1:
            listed = ", ".join(repr(name[:40]) for name in choices[:4])
            raise InputError(f"{source} holds several lists ({listed}). Save the one you want by itself.")
        document = document[choices[0]]
    raise InputError(f"{source} has no list within {MAX_WRAPPERS} levels.")


def _are_records(values: Sequence[dict[str, Any]]) -> bool:
    """As opposed to wrappers, or to mappings of words or of days. One alone must have a date."""
    fields = [[key(name) for name, item in value.items() if isinstance(item, str)] for value in values]
    if len(values) == 1:
        return any(name.endswith("date") or name in ANSWER for name in fields[0]) and len(fields[0]) < 20
    return all(any(map(RECORD_FIELD.search, names)) for names in fields)
