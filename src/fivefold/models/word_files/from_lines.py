"""Words from text: a table with a word to a row, or words run together in any layout."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from fivefold.errors import InputError
from fivefold.models.word_files.entries import QUOTES, WEIGHT_HEADING, WORD_HEADING, Contents, as_word, heading
from fivefold.models.word_files.numbers import is_number

COMMENT = re.compile(r"#(?![A-Z/0]+[!?A](\W|$)|[,;\t]).*|//.*|^\s*(sep=.$|-- |[;%] ).*")
TOKEN = re.compile(r"[^\s,;|\[\](){}]+")
BULLET = re.compile(r"^([-*•]|[0-9]{1,7}[.)])\s+(?=[^\W\d])")
ASSIGNMENT = re.compile(r"^[\w\s:.<>\[\]]{1,100}=\s*(?=[\[({])")
INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")
NO_VALUE = {"", "-", "na", "n/a", "#n/a", "null", "none"}
# How many lines are looked at to learn a file's layout, and how many of them may be titles.
SAMPLE = 400
TITLE_LINES = 5


class Line(NamedTuple):
    number: int
    text: str


def text_contents(text: str, source: object) -> Contents:
    lines = []
    for number, raw in enumerate(text.translate(INVISIBLE).split("\n"), 1):
        kept = raw if raw.isalpha() else BULLET.sub("", COMMENT.sub("", raw).strip(" "))
        if kept.isalpha() or kept.strip(',;\t \u00a0"'):
            lines.append(Line(number, kept))
    delimiter = _delimiter(lines[:SAMPLE])
    sample = [_cells(line.text, delimiter) for line in lines[:SAMPLE]]
    header = next((index for index, cells in enumerate(sample[: TITLE_LINES + 1]) if _is_header(cells)), None)
    weighted = [cells for cells in sample if any(map(is_number, cells)) and any(map(as_word, cells))]
    if header is not None or (2 * len(weighted) >= len(sample) > 0 and not _in_pairs(weighted)):
        return _table(lines, delimiter, header, source)
    return _running(lines)


def _delimiter(lines: Sequence[Line]) -> str | None:
    """None stands for white space. A comma between digits is part of a number unless other commas divide cells."""
    for mark, pattern in (("\t", "\t"), (";", ";"), ("|", r"\|"), (",", r"\D,|,\D"), (":", ":"), ("=", "=")):
        if 2 * sum(re.search(pattern, line.text) is not None for line in lines) >= len(lines) > 0:
            return mark
    return None


def _cells(text: str, delimiter: str | None) -> list[str]:
    if delimiter is None:
        cells = text.split()
    elif '"' in text and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    return [cell.strip().strip(QUOTES + ",{}") for cell in cells]


def _is_header(cells: Sequence[str]) -> bool:
    """Names of columns. Words of one length, such as WORDS and COUNT, are taken for words."""
    names = [heading(cell) for cell in cells if cell]
    if len(cells) < 2 or any(map(is_number, cells)) or len(set(map(len, names))) < 2:
        return False
    worded = sum(WORD_HEADING.fullmatch(name) is not None for name in names)
    weighed = any(WEIGHT_HEADING.search(name) for name in names)
    return worded == 1 and (weighed or not {"id", "date", "definition", "meaning", "rank", "notes"}.isdisjoint(names))


def _in_pairs(rows: Sequence[Sequence[str]]) -> bool:
    """Whether lines run word, weight, word, weight."""
    return len({tuple(row[2::2]) for row in rows}) == len(rows) and all(
        len(row) >= 4 and all(map(is_number, row[1::2])) and all(len(word) == len(row[0]) for word in row[::2])
        for row in rows[:-1] or rows
    )


def _table(lines: Sequence[Line], delimiter: str | None, header: int | None, source: object) -> Contents:
    contents = Contents()
    rows = [_cells(line.text, delimiter) for line in lines]
    first = header + 1 if header is not None else _first_row(rows)
    names = [heading(cell) for cell in rows[first - 1]] if first else []
    contents.skipped = {line.number: line.text for line in lines[: first if header is None else header]}
    word_at, weight_at = _columns(rows[first : first + SAMPLE], names, header is not None)
    # An unquoted decimal comma in a file of commas makes one cell too many.
    split_numbers = delimiter == "," and weight_at == word_at + 1 and len(names) <= weight_at + 1
    for line, cells in zip(lines[first:], rows[first:], strict=True):
        cells = cells if len(cells) > 1 else line.text.split()
        weight = cells[weight_at] if weight_at is not None and weight_at < len(cells) else ""
        if split_numbers and len(cells) == word_at + 3 and weight.isdecimal() and cells[-1].isdecimal():
            if not names and weight != "0":
                raise InputError(
                    f"{source}, line {line.number}: {weight},{cells[-1]} could be one number or two. "
                    "Add a header that names the columns, such as word,weight."
                )
            weight = f"{weight},{cells[-1]}"
        elif delimiter is None and weight_at == word_at + 1 and _spaced_thousands(cells[word_at + 1 :], line.text):
            weight = "".join(cells[word_at + 1 :])
        if word_at >= len(cells) or _is_header(cells) or (len(weight) > 3 and weight.isalpha()):
            contents.skipped[line.number] = line.text
        else:
            contents.add(line.number, cells[word_at], "" if weight.lower() in NO_VALUE else weight)
    return contents


def _spaced_thousands(cells: Sequence[str], text: str) -> bool:
    return len(cells) > 1 and re.search(r"\s[0-9]{1,3}(\s[0-9]{3})+([.,][0-9]+)?$", text) is not None


def _first_row(rows: Sequence[Sequence[str]]) -> int:
    """Where a table with no known header begins: after its titles and the names of its columns."""
    width = Counter(sum(map(bool, cells)) for cells in rows[:SAMPLE]).most_common(1)[0][0]
    for index, cells in enumerate(rows[:TITLE_LINES]):
        filled = [cell for cell in cells if cell]
        if any(map(is_number, filled)) and any(map(as_word, filled)) and len(filled) <= width + 1:
            length = len(next(filter(as_word, filled)))
            unweighted = [len(row[0]) == length and row[0].islower() and not any(row[1:]) for row in rows[:index]]
            return unweighted.index(True) if any(unweighted) else index
    return 0


def _columns(rows: Sequence[Sequence[str]], names: Sequence[str], named: bool) -> tuple[int, int | None]:
    """The column of words, and that of weights if there is one."""
    width = min(max(map(len, rows), default=1), 50)
    columns = [[cells[index] for cells in rows if index < len(cells) and cells[index]] for index in range(width)]
    wordy = [index for index, cells in enumerate(columns) if 2 * sum(map(bool, map(as_word, cells))) > len(rows)]
    word_at = next((index for index, name in enumerate(names) if named and WORD_HEADING.fullmatch(name)), None)
    word_at = next(iter(wordy), 0) if word_at is None else word_at
    for index, name in enumerate(names):
        if index != word_at and WEIGHT_HEADING.search(name) and "rank" not in name and (named or len(names) == width):
            return word_at, index
    for index in (*range(word_at + 1, width), *range(min(word_at, width))):
        name = names[index] if index < len(names) else ""
        counting = index < word_at and all(b == str(int(a) + 1) for a, b in pairwise(columns[index]) if _small(a))
        numeric = 2 * sum(map(is_number, columns[index])) > len(columns[index])
        if numeric and not counting and not re.search(r"\b(id|rank|index|number|no|day|date|length)\b", name):
            return word_at, index
    return word_at, None


def _small(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _running(lines: Sequence[Line]) -> Contents:
    contents = Contents()
    tokens = [[line.text] if line.text.isalpha() else _tokens(line.text) for line in lines]
    lengths = Counter(len(token) for found in tokens[TITLE_LINES:] or tokens[1:] for token in found if token.isalpha())
    usual = lengths.most_common(1)[0][0] if lengths else 0
    uniform = lengths[usual] >= 0.9 * lengths.total()
    one_a_line = 2 * sum(len(found) == 1 for found in tokens) > len(tokens)
    for index, (line, found) in enumerate(zip(lines, tokens, strict=True)):
        if len(found) == 1 and contents.entries:
            contents.add(line.number, found[0])
            continue
        words = [token for token in found if not is_number(token)]
        odd = sum(len(word) != usual for word in words)
        on_top = not contents.entries and index < min(TITLE_LINES, len(lines) - 1)
        prose = len(words) > 1 and odd and ((one_a_line and line.text.count(",") < 2) or (on_top and uniform))
        if not words or prose or (on_top and _is_title(line, lines[index + 1 : index + SAMPLE], bool(odd))):
            contents.skipped[line.number] = line.text
            continue
        for token, following in pairwise([*found, ""]):
            if not is_number(token):
                contents.add(line.number, token, following if is_number(following) else "")
    return contents


def _tokens(text: str) -> list[str]:
    """The words and numbers of a line, which may be part of an array in a program."""
    if weighted := re.fullmatch(r"(\S+)[ \t;]+([0-9]+,[0-9]+)", text):
        return list(weighted.groups())
    found = [token.strip(QUOTES) for token in TOKEN.findall(ASSIGNMENT.sub("", text))]
    return [token for token in found if token]


def _is_title(line: Line, below: Sequence[Line], odd_length: bool) -> bool:
    """A heading may be a fine word itself, as WORDS is, so it must also stand out from what follows."""
    text, rest = line.text.strip(",;\t" + QUOTES), [other.text.strip(QUOTES) for other in below]
    cased_apart = text[:1].isupper() and not text.isupper() and not any(other.istitle() for other in rest[-3:])
    if WORD_HEADING.fullmatch(heading(text)):
        shouted = text.isupper() and rest[-1].islower()
        out_of_order = len(rest) > 3 and rest == sorted(rest) and text > rest[0]
        return odd_length or cased_apart or shouted or out_of_order or text.endswith(":")
    return cased_apart and (odd_length or " " in text) and (" " in text or below[0].number > line.number + 1)
