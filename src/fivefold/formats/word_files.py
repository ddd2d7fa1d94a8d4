"""Lists of words as people save them."""

import csv
import json
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.text import MARKS, File, decode, likely_code_page
from fivefold.notes import Note, quoted
from fivefold.rules import words as word_rules
from fivefold.rules.words import MAX_LETTERS, MAX_WORDS, MIN_LETTERS, is_word, normalise

QUOTES = "\"'`“”„‘’«»"
WORD_HEADING = re.compile(
    r"(the |my )?((wordle|valid|allowed|possible|target) ?)?"
    r"(word|answer|guess|solution|target|term|lemma|token|entry|name|wordle|list|dictionary"
    r"|palabra|mot|wort|wörter|parola|palavra|woord|ord|slovo|słowo|слово)(e?s)?( ?list)?"
)
WEIGHT_HEADING = re.compile(r"\b(weight|freq|frec|fréq|count|prob|prior|occur|likel|peso|poids|gewicht|anzahl|häufig)")


class Entry(NamedTuple):
    place: int  # Its line, or its item in a JSON array.
    word: str
    weight: str = ""  # As written.


@dataclass
class Contents:
    entries: list[Entry] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)  # The junk at each place.
    unit: str = "line"

    def add(self, place: int, text: str, weight: str = "") -> None:
        if word := as_word(text):
            self.entries.append(Entry(place, word, weight))
        else:
            self.skipped.setdefault(place, text)


def as_word(text: str) -> str | None:
    word = normalise(text if text.isalpha() else unicodedata.normalize("NFKC", text).strip().strip(QUOTES))
    return word if is_word(word) else None


def heading(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


NUMBER = re.compile(r"[-+−]?[.,]?[0-9][0-9.,'’_ \u00a0\u202f]{0,400}([eE][-+]?[0-9]{1,4})? ?%?")
GROUPED = {mark: re.compile(rf"[1-9][0-9]{{0,2}}(\{mark}[0-9]{{3}})+") for mark in ".,"}
SPACERS = str.maketrans("−", "-", "'’_ \u00a0\u202f+")

log = logging.getLogger(__name__)


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(text) is not None


def read_weights(written: Mapping[str, str]) -> dict[str, float]:
    """The value of each distinct text in one column. `written` says where each one first stands."""
    for text, where in written.items():
        if not is_number(text):
            raise InputError(f"{where}: the weight {quoted(text)} is not a number.")
    bare = {text: text.translate(SPACERS) for text in written}
    point = _decimal_mark(bare, written)
    grouping = "," if point == "." else "."
    values = {}
    for text, digits in bare.items():
        whole = digits.rstrip("%").partition(point)[0]
        try:
            value = float(digits.rstrip("%").replace(grouping, "").replace(point, "."))
        except ValueError:
            value = math.nan
        if not 0 <= value < math.inf or (grouping in digits and not GROUPED[grouping].fullmatch(whole)):
            raise InputError(
                f"{written[text]}: {quoted(text)} cannot be a weight. "
                f"Weights are finite and not negative, and the decimal mark in this file is {point!r}."
            )
        values[text] = value / 100 if digits.endswith("%") else value
    return values


def _decimal_mark(bare: Mapping[str, str], written: Mapping[str, str]) -> str:
    """Decided for the whole column, since 1,234 alone could be either."""
    doubtful = []
    for text, digits in bare.items():
        if marks := [char for char in digits if char in ".,"]:
            if len(set(marks)) > 1 or (len(marks) == 1 and not GROUPED[marks[0]].fullmatch(digits)):
                return marks[-1]
            if len(marks) > 1:
                return "." if marks[0] == "," else ","
            doubtful.append(text)
    # If every number has the mark, both readings give the same proportions.
    if 0 < len(doubtful) < len(bare):
        text = doubtful[0]
        if "," in text:
            raise InputError(
                f"{written[text]}: the comma in {quoted(text)} could mark thousands or decimals. "
                f"Write it as {text.replace(',', '')} or {text.replace(',', '.')}, and the others alike."
            )
        log.warning("%s: the point in %s was read as a decimal point.", written[text], quoted(text))
    return "."


MAX_WRAPPERS = 4


def json_contents(document: Any, source: object) -> Contents:
    """Numbers in `document` are text, as they were written."""
    contents = Contents(unit="item")
    for place, item in enumerate(_items(document, source), 1):
        word, weight = _word_and_weight(item)
        if isinstance(word, str):
            contents.add(place, word, "" if weight is None else str(weight).strip())
        else:
            contents.skipped[place] = "null" if item is None else type(item).__name__
    return contents


def _items(document: Any, source: object) -> list[Any]:
    for _ in range(MAX_WRAPPERS):
        if isinstance(document, list):
            return document
        inner = [key for key, value in document.items() if isinstance(value, list | dict) and value]
        if not inner:
            return [list(pair) for pair in document.items()]
        lists = [key for key in inner if isinstance(document[key], list)] or inner
        named = [key for key in lists if WORD_HEADING.fullmatch(heading(key))] or lists
        if len(named) > 1:
            listed = ", ".join(map(quoted, named[:4]))
            raise InputError(f"{source} holds several lists ({listed}). Save the one you want by itself.")
        document = document[named[0]]
    raise InputError(f"{source} has no list of words within {MAX_WRAPPERS} levels.")


def _word_and_weight(item: Any) -> tuple[Any, Any]:
    if isinstance(item, list) and 1 <= len(item) <= 2:
        return item[0], item[1] if item[1:] else None
    if isinstance(item, dict):
        word = next((value for key, value in item.items() if WORD_HEADING.fullmatch(heading(key))), None)
        return word, next((value for key, value in item.items() if WEIGHT_HEADING.search(heading(key))), None)
    return item, None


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


MAX_BYTES = 32 * 2**20
MAX_LINES = 1_000_000
MAX_SEPARATORS = 4_000_000
JUNK_SHOWN = 20
FENCE = re.compile(r"^```\w*$", re.MULTILINE)
COMMENT_LINE = re.compile(r"^[ \t]*(//|#|/\*).*", re.MULTILINE)


def read_words(file: File, letters: int | None = None, fold_accents: bool = False) -> dict[str, float]:
    """Each word of a file with its weight, which is 1 if the file gives none. What is skipped is logged."""
    if letters is not None and not MIN_LETTERS <= letters <= MAX_LETTERS:
        raise InputError(f"Words have from {MIN_LETTERS} to {MAX_LETTERS} letters, not {letters}.")
    text = _text(file)
    if text.count("\n") > MAX_WORDS and not fold_accents:  # Refusing need not wait for the careful reading.
        lengths = Counter(map(len, set(filter(str.isalpha, text.lower().split("\n")))))
        length = letters or max(lengths, key=lengths.__getitem__, default=0)
        _check_count(lengths[length], length, file)
    contents = _contents(text, file)
    entries = contents.entries
    if fold_accents:
        entries = [
            one if one.word.isascii() else one._replace(word=word_rules.fold_accents(one.word)) for one in entries
        ]
    length = letters or _one_length(entries, contents, file)
    chosen = [entry for entry in entries if len(entry.word) == length]
    _report_junk(contents, file)
    if not chosen:
        raise InputError(f"{file} has no words of {letters or f'{MIN_LETTERS} to {MAX_LETTERS}'} letters.")
    distinct = dict.fromkeys((entry.word for entry in chosen), 1.0)
    _check_count(len(distinct), length, file)
    return _weighted(chosen, f"{file}, {contents.unit}") if any(entry.weight for entry in chosen) else distinct


def _check_count(count: int, length: int, file: File) -> None:
    if count > MAX_WORDS:
        raise InputError(f"{file} has {count:,} words of {length} letters; the limit is {MAX_WORDS:,}.")


def _text(file: File) -> str:
    data = file.content
    if b"\0" not in data and not data.startswith(tuple(mark for mark, _ in MARKS)):
        try:
            data.decode()
        except UnicodeDecodeError:
            if (page := likely_code_page(data)) != "cp1252":
                log.warning("%s is not UTF-8, so it was read as Windows-%s.", file, page[2:])
                data = data.decode(page, "replace").encode()
    text = decode(data, file)
    if text.count("\n") > MAX_LINES or sum(map(text.count, "\n\t ,;|")) > MAX_SEPARATORS:
        raise InputError(f"{file} is over the limit of {MAX_LINES:,} lines or {MAX_SEPARATORS:,} fields.")
    return text


def _contents(text: str, file: File) -> Contents:
    text = FENCE.sub("", text)
    bare = COMMENT_LINE.sub("", text)
    if bare.lstrip().startswith(("[", "{")):
        lines = bare.strip().split("\n")
        records = len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines[:2])
        try:
            whole = f"[{','.join(filter(str.strip, lines))}]" if records else bare
            document = json.loads(whole, parse_int=str, parse_float=_unmistakable, parse_constant=str)
        except RecursionError:
            raise InputError(f"{file} is nested too deeply to be a list of words.") from None
        except ValueError as error:
            # An array from a program, with its comments and trailing comma, can still be read as text.
            if "{" in bare or "]" not in bare:
                raise InputError(f"{file} is not valid JSON: {error}.") from None
        else:
            return json_contents(document, file)
    return text_contents(text, file)


def _unmistakable(number: str) -> str:
    """A JSON number, written so that its point cannot be taken to mark thousands."""
    return f"{float(number):.17e}"


def _one_length(entries: list[Entry], contents: Contents, file: File) -> int:
    counts = Counter(len(entry.word) for entry in entries if MIN_LETTERS <= len(entry.word) <= MAX_LETTERS)
    for entry in entries:
        if len(entry.word) not in counts:
            contents.skipped.setdefault(entry.place, entry.word)
    if len(counts) > 1:
        usual = counts.most_common(1)[0][0]
        odd = next(entry for entry in entries if len(entry.word) in counts and len(entry.word) != usual)
        found = ", ".join(f"{count:,} of {length} letters" for length, count in sorted(counts.items()))
        raise InputError(
            Note(
                "mixed_lengths",
                "{file} has words of different lengths ({found}), such as {word} at {place}.",
                file=file.name,
                found=found,
                word=quoted(odd.word),
                place=f"{contents.unit} {odd.place}",
                usual=usual,
            )
        )
    return next(iter(counts), 0)


def _report_junk(contents: Contents, file: File) -> None:
    places = sorted(contents.skipped)
    for place in places[:JUNK_SHOWN]:
        log.warning("%s, %s %d: skipped %s.", file, contents.unit, place, quoted(contents.skipped[place]))
    if more := places[JUNK_SHOWN:]:
        log.warning("%s: skipped %s more, from %s %d to %d.", file, f"{len(more):,}", contents.unit, more[0], more[-1])


def _weighted(entries: list[Entry], source: str) -> dict[str, float]:
    """Spellings of one word add up, as counts from a corpus should."""
    places: dict[str, str] = {}
    for entry in entries:
        if entry.weight and entry.weight not in places:
            places[entry.weight] = f"{source} {entry.place}"
    values = read_weights(places)
    *others, last = entries
    above = sum(values.get(entry.weight, 0) for entry in others)
    if last.word in ("total", "sum") and len(others) > 1 and math.isclose(values.get(last.weight, -1), above):
        log.warning("%s %d: skipped the total.", source, last.place)
        entries = others
    weights: dict[str, float] = {}
    repeats = []
    for entry in entries:
        if entry.weight:
            repeats += [entry] * (entry.word in weights)
            weights[entry.word] = weights.get(entry.word, 0) + values[entry.weight]
    if repeats:
        log.warning("%s %d: %s is listed again. The weights of a repeated word are added.", source, *repeats[0][:2])
    if bare := [entry for entry in entries if entry.word not in weights]:
        least = min([1.0, *filter(None, weights.values())])
        log.warning("%s %d: %s has no weight. Words without one (%d) get %g.", source, *bare[0][:2], len(bare), least)
        weights |= dict.fromkeys((entry.word for entry in bare), least)
    return weights
