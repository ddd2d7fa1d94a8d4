"""Lists of words as people save them."""

import logging
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from fivefold.errors import InputError
from fivefold.formats.tables import QUOTES, SAMPLE, WORD_HEADING, Record, Table, heading, read_table
from fivefold.formats.text import File
from fivefold.notes import Note, quoted
from fivefold.rules.words import MAX_LETTERS, MAX_WORDS, MIN_LETTERS, PLAIN, SIGN_WORD, Alphabet, is_lettered

WEIGHT_HEADING = re.compile(
    r"\b(weight|freq|frec|fréq|count|prob|prior|occur|likel|score|popular|peso|poids|gewicht|anzahl|häufig)"
)
# A column of places is not one of weights, even if it is called "frequency rank".
RANK_HEADING = re.compile(r"\b(rank\w*|rang\w*|pos|posi\w+|place|platz|standing|order|orden|ordre)\b")
NUMBERING_HEADING = re.compile(
    rf"{RANK_HEADING.pattern}|\b(id|index|idx|number(?! of)|n[or]|num|seq|row|line|puzzle|day|date|year|length)\b"
)
# Hunspell's flags, and the fields that may follow them: `crane/DSMG po:noun`.
HUNSPELL_FLAGS = re.compile(r"(?<=[^\W\d])/.*|\s\w\w:\S.*")


class Entry(NamedTuple):
    place: int  # Its line, or its item in JSON.
    word: str
    weight: str = ""  # As written.


@dataclass
class Contents:
    alphabet: Alphabet
    entries: list[Entry] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)  # The junk at each place.
    weights_named: bool = False  # Whether a header says that the numbers are weights.

    def add(self, place: int, text: str, weight: str = "") -> None:
        if word := as_word(text, self.alphabet):
            self.entries.append(Entry(place, word, "" if weight.lower() in NO_VALUE else weight))
        else:
            self.skipped.setdefault(place, text)


def as_word(text: str, alphabet: Alphabet = PLAIN) -> str | None:
    word = alphabet.spell(text if text.isalpha() else normalize("NFKC", text).strip().strip(QUOTES))
    return word if is_lettered(word) else None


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
    # If every number but 0 has the same mark, both readings give the same proportions.
    plain = [text for text in bare if text not in doubtful and text.strip("0")]
    if doubtful and (plain or len({"," in text for text in doubtful}) > 1):
        text = doubtful[0]
        mark, name = (",", "comma") if "," in text else (".", "point")
        raise InputError(
            f"{written[text]}: the {name} in {quoted(text)} could mark thousands or decimals. "
            f"Write it as {text.replace(mark, '')} or {text.replace(mark, '.')}0, and the others alike."
        )
    return "."


TOKEN = re.compile(r"[^\s,;|\[\](){}]+")
BULLET = re.compile(r"^([-*•]|[0-9]{1,7}[.)])\s+(?=[^\W\d])")
ASSIGNMENT = re.compile(r"^(?:[\w\s:.<>\[\]]{1,100}=|export default)\s*(?:[\w. ]{1,30}(?=\())?(?=[\[({])")
NO_VALUE = {"", "-", "na", "n/a", "#n/a", "null", "none"}
TITLE_LINES = 5


def _contents(table: Table, alphabet: Alphabet, letters: int | None) -> Contents:
    contents = Contents(alphabet, skipped={row.place: row.text for row in table.titles})
    contents.weights_named = any(_names_weights(heading(name)) for name in table.names)
    sample = table.rows[:SAMPLE]
    if _has_signs_for_letters(table):
        _read_signs(table, contents, letters)
    elif table.unit == "item":
        _read_items(table, contents)
    elif _is_hunspell(sample):
        for row in table.rows[sample[0].text.isdecimal() :]:
            contents.add(row.place, HUNSPELL_FLAGS.sub("", row.text).split()[0])
    else:
        rows = table.rows if table.names else [row if row.text.isalpha() else _unlisted(row) for row in table.rows]
        weighted = [
            row.cells for row in rows[:SAMPLE] if any(map(is_number, row.cells)) and any(map(as_word, row.cells))
        ]
        if table.names or (2 * len(weighted) >= len(sample) > 0 and not _in_pairs(weighted)):
            _read_columns(replace(table, rows=rows), contents)
        else:
            _read_running(rows, contents)
    return contents


def _unlisted(row: Record) -> Record:
    """Less its bullet or its number in a list."""
    if not (bullet := BULLET.match(row.text)):
        return row
    cells = row.cells[1:] if row.cells[0] == bullet[1] else [BULLET.sub("", row.cells[0]), *row.cells[1:]]
    return Record(row.place, cells, row.text[bullet.end() :])


def _is_hunspell(rows: Sequence[Record]) -> bool:
    """A dictionary begins with its size. Without that, several words must have flags in capitals."""
    flagged = [row.text for row in rows if re.match(r"[^\W\d]+/\S", row.text)]
    sized = any(row.text.isdecimal() for row in rows[:1])
    return bool(flagged) and (sized or sum(text.partition("/")[2].isupper() for text in flagged) > 1)


def _named_columns(names: Sequence[str]) -> tuple[int, int | None]:
    """Where a record has its word and its weight."""
    headings = list(enumerate(map(heading, names)))
    word_at = next((at for at, name in headings if WORD_HEADING.fullmatch(name)), 0)
    return word_at, next((at for at, name in headings if at != word_at and _names_weights(name)), None)


def _names_weights(name: str) -> bool:
    return WEIGHT_HEADING.search(name) is not None and not RANK_HEADING.search(name)


def _read_items(table: Table, contents: Contents) -> None:
    word_at, weight_at = _named_columns(table.names) if table.names else (0, 1)
    for place, cells, text in table.rows:
        if len(cells) == 1 and cells[0] not in ("True", "False"):
            contents.add(place, cells[0])
        elif len(cells) == (len(table.names) or 2) > 1:
            contents.add(place, cells[word_at], "" if weight_at is None else cells[weight_at])
        else:
            contents.skipped[place] = text


def _has_signs_for_letters(table: Table) -> bool:
    """Whether the words are numbers or equations. Beside words of letters, numbers are only weights."""
    word_at, _ = _named_columns(table.names)
    texts = ["".join(row.cells[word_at : word_at + 1]) if table.names else row.text for row in table.rows[:SAMPLE]]
    signed = [not re.search(r"[^\W\d]", text) and SIGN_WORD.search(text) is not None for text in texts]
    lettered = sum(re.search(r"[^\W\d]", text) is not None for text in texts[TITLE_LINES:])
    return (2 * sum(signed) > len(texts) or signed[1:] == [True]) and 10 * lettered < len(texts)


def _read_signs(table: Table, contents: Contents, letters: int | None) -> None:
    """A word has the usual length. A shorter number before it is numbering, and a number after it is its weight."""
    if table.names:
        word_at, weight_at = _named_columns(table.names)
        wanted = [word_at] if weight_at is None else [word_at, weight_at]
        lines = [[row.cells[at] for at in wanted if at < len(row.cells)] for row in table.rows]
    else:
        lines = [_tokens(row.text) for row in table.rows]
    found = [token for tokens in lines for token in tokens[: 1 if table.names else None] if SIGN_WORD.fullmatch(token)]
    lengths = Counter(map(len, [token for token in found if "=" in token] or found))
    usual = letters or max(lengths, key=lambda length: (lengths[length], length), default=0)
    for row, tokens in zip(table.rows, lines, strict=True):
        words = [token for token in tokens if len(token) == usual or len(tokens) == 1 or "=" in token]
        words = list(filter(SIGN_WORD.fullmatch, tokens[:1] if table.names else words))
        if not words or not (table.names or re.fullmatch(r"[\W\de]*", row.text)):
            contents.skipped[row.place] = row.text
        elif len(words) == 1 and (after := tokens[tokens.index(words[0]) + 1 :]):
            contents.entries.append(Entry(row.place, words[0], after[0]))
        else:
            contents.entries += [Entry(row.place, word) for word in words]


def _is_header(cells: Sequence[str]) -> bool:
    """Names of columns. Words of one length, such as WORDS and COUNT, are taken for words."""
    names = [heading(cell) for cell in cells if cell]
    if len(cells) < 2 or any(map(is_number, cells)) or len(set(map(len, names))) < 2:
        return False
    worded = sum(WORD_HEADING.fullmatch(name) is not None for name in names)
    known = any(WEIGHT_HEADING.search(name) or NUMBERING_HEADING.fullmatch(name) for name in names)
    return worded == 1 and (known or not {"definition", "meaning", "notes"}.isdisjoint(names))


def _in_pairs(rows: Sequence[Sequence[str]]) -> bool:
    """Whether lines run word, weight, word, weight."""
    return len({tuple(row[2::2]) for row in rows}) == len(rows) and all(
        len(row) >= 4 and all(map(is_number, row[1::2])) and all(len(word) == len(row[0]) for word in row[::2])
        for row in rows[:-1] or rows
    )


def _read_columns(table: Table, contents: Contents) -> None:
    rows = [row.cells for row in table.rows]
    first = 0 if table.names else _first_row(rows)
    names = [heading(cell) for cell in (rows[first - 1] if first else table.names)]
    contents.skipped |= {row.place: row.text for row in table.rows[:first]}
    word_at, weight_at = _columns(rows[first : first + SAMPLE], names, bool(table.names))
    contents.weights_named = any(map(_names_weights, names))
    # An unquoted decimal comma in a file of commas makes one cell too many.
    split_numbers = table.separator == "," and weight_at == word_at + 1 and len(names) <= weight_at + 1
    for row in table.rows[first:]:
        cells = row.cells if len(row.cells) > 1 else row.cells[0].split()
        weight = cells[weight_at] if weight_at is not None and weight_at < len(cells) else ""
        if split_numbers and len(cells) == word_at + 3 and weight.isdecimal() and cells[-1].isdecimal():
            if not names and weight != "0":
                raise InputError(
                    f"{table.where(row)}: {weight},{cells[-1]} could be one number or two. "
                    "Add a header that names the columns, such as word,weight."
                )
            weight = f"{weight},{cells[-1]}"
        elif not table.separator and weight_at == word_at + 1 and _spaced_thousands(cells[word_at + 1 :], row.text):
            weight = "".join(cells[word_at + 1 :])
        if word_at >= len(cells) or _is_header(cells) or (len(weight) > 3 and weight.isalpha()):
            contents.skipped[row.place] = row.text
        else:
            contents.add(row.place, cells[word_at], weight)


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
        if index != word_at and _names_weights(name) and (named or len(names) == width):
            return word_at, index
    for index in (*range(word_at + 1, width), *range(min(word_at, width))):
        name = names[index] if index < len(names) else ""
        numeric = 2 * sum(map(is_number, columns[index])) > len(columns[index])
        if numeric and not NUMBERING_HEADING.search(name) and not (index < word_at and _counts_up(columns[index])):
            return word_at, index
    return word_at, None


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return 2 * len(numbers) > len(cells) and all(b == a + 1 for a, b in pairwise(numbers))


def _read_running(lines: Sequence[Record], contents: Contents) -> None:
    tokens = [[line.text] if line.text.isalpha() else _tokens(line.text) for line in lines]
    lengths = Counter(len(token) for found in tokens[TITLE_LINES:] or tokens[1:] for token in found if token.isalpha())
    usual = lengths.most_common(1)[0][0] if lengths else 0
    uniform = lengths[usual] >= 0.9 * lengths.total()
    one_a_line = 2 * sum(len(found) == 1 for found in tokens) > len(tokens)
    for index, (line, found) in enumerate(zip(lines, tokens, strict=True)):
        if len(found) == 1 and contents.entries:
            contents.add(line.place, found[0])
            continue
        words = [token for token in found if not is_number(token)]
        odd = sum(len(word) != usual for word in words)
        on_top = not contents.entries and index < min(TITLE_LINES, len(lines) - 1)
        prose = len(words) > 1 and odd and ((one_a_line and line.text.count(",") < 2) or (on_top and uniform))
        if not words or prose or (on_top and _is_title(line, lines[index + 1 : index + SAMPLE], bool(odd))):
            contents.skipped[line.place] = line.text
            continue
        for token, following in pairwise([*found, ""]):
            if not is_number(token):
                contents.add(line.place, token, following if is_number(following) else "")


def _tokens(text: str) -> list[str]:
    """The words and numbers of a line, which may be part of an array in a program."""
    if weighted := re.fullmatch(r"(\S+)[ \t;]+([0-9]+,[0-9]+)", text):
        return list(weighted.groups())
    found = [token.strip(QUOTES) for token in TOKEN.findall(ASSIGNMENT.sub("", text))]
    return [token for token in found if token]


def _is_title(line: Record, below: Sequence[Record], odd_length: bool) -> bool:
    """A heading may be a fine word itself, as WORDS is, so it must also stand out from what follows."""
    text, rest = line.text.strip(",;\t" + QUOTES), [other.text.strip(QUOTES) for other in below]
    cased_apart = text[:1].isupper() and not text.isupper() and not any(other.istitle() for other in rest[-3:])
    if WORD_HEADING.fullmatch(heading(text)):
        shouted = text.isupper() and rest[-1].islower()
        out_of_order = len(rest) > 3 and rest == sorted(rest) and text > rest[0]
        return odd_length or cased_apart or shouted or out_of_order or text.endswith(":")
    return cased_apart and (odd_length or " " in text) and (" " in text or below[0].place > line.place + 1)


MAX_BYTES = 32 * 2**20
JUNK_SHOWN = 20
FEWEST_SHUFFLED = 6  # Fewer weights than this may be 1, 2, 3 in some order by chance.


def read_words(file: File, letters: int | None = None, alphabet: Alphabet = PLAIN) -> dict[str, float]:
    """Each word of a file with its weight, which is 1 if the file gives none. What is skipped is logged."""
    if letters is not None and not MIN_LETTERS <= letters <= MAX_LETTERS:
        raise InputError(f"Words have from {MIN_LETTERS} to {MAX_LETTERS} letters, not {letters}.")
    text = file.text(MAX_BYTES)
    if text.count("\n") > MAX_WORDS and not alphabet.folds:  # Refusing need not wait for the careful reading.
        lengths = Counter(map(len, set(filter(str.isalpha, text.lower().split("\n")))))
        length = letters or max(lengths, key=lengths.__getitem__, default=0)
        _check_count(lengths[length], length, file)
    table = read_table(text, file.name, _is_header)
    contents = _contents(table, alphabet.fitted(text), letters)
    length = letters or _one_length(contents, table)
    chosen = [entry for entry in contents.entries if len(entry.word) == length]
    _report_junk(contents, table)
    if not chosen:
        raise InputError(f"{file} has no words of {letters or f'{MIN_LETTERS} to {MAX_LETTERS}'} letters.")
    distinct = dict.fromkeys((entry.word for entry in chosen), 1.0)
    _check_count(len(distinct), length, file)
    if not any(entry.weight for entry in chosen):
        return distinct
    if not contents.weights_named and _are_places([entry.weight for entry in contents.entries]):
        raise InputError(
            f"The numbers in {file} count the words off, so they may be places in a ranking and not weights. "
            "Name their column weight or rank, or take it out."
        )
    return _weighted(chosen, f"{file}, {table.unit}")


def _are_places(numbers: Sequence[str]) -> bool:
    """Whether they run 1, 2, 3, or are such a run shuffled, as in a ranking that was sorted by word."""
    if len(numbers) < 3 or not all(text.isdecimal() and len(text) < 10 for text in numbers):
        return False
    places = list(map(int, numbers))
    run = list(range(min(places), min(places) + len(places)))
    shuffled = len(places) >= FEWEST_SHUFFLED and run[0] <= 1 and sorted(places) == run and places != run[::-1]
    return places == run or shuffled


def word_rows(file: File, is_title: Callable[[list[str]], bool], most: int) -> Iterator[tuple[str, list[str]]]:
    """The place and the words of each row, for a caller to whom junk is an error. Titles are skipped and logged."""
    table = read_table(file.text(MAX_BYTES), file.name, _is_header, most)
    word_at, begun = _named_columns(table.names)[0], False
    for index, row in enumerate(table.rows):
        text = "".join(row.cells[word_at : word_at + 1]) if table.names else _unlisted(row).text
        words = _tokens(text.replace(",", " "))
        on_top = not begun and index < min(TITLE_LINES, len(table.rows) - 1)
        if on_top and (is_title(words) or _is_title(row, table.rows[index + 1 : index + SAMPLE], odd_length=False)):
            log.warning("%s: skipped the header %s.", table.where(row), quoted(row.text))
        elif words:
            begun = True
            yield table.where(row), words


def _check_count(count: int, length: int, file: File) -> None:
    if count > MAX_WORDS:
        raise InputError(f"{file} has {count:,} words of {length} letters; the limit is {MAX_WORDS:,}.")


def _one_length(contents: Contents, table: Table) -> int:
    entries = contents.entries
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
                file=table.source,
                found=found,
                word=quoted(odd.word),
                place=f"{table.unit} {odd.place}",
                usual=usual,
            )
        )
    return next(iter(counts), 0)


def _report_junk(contents: Contents, table: Table) -> None:
    places, file, unit = sorted(contents.skipped), table.source, table.unit
    for place in places[:JUNK_SHOWN]:
        log.warning("%s, %s %d: skipped %s.", file, unit, place, quoted(contents.skipped[place]))
    if more := places[JUNK_SHOWN:]:
        log.warning("%s: skipped %s more, from %s %d to %d.", file, f"{len(more):,}", unit, more[0], more[-1])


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
            if entry.word in weights:
                repeats.append(entry)
            weights[entry.word] = weights.get(entry.word, 0) + values[entry.weight]
    if repeats:
        log.warning("%s %d: %s is listed again. The weights of a repeated word are added.", source, *repeats[0][:2])
    if bare := [entry for entry in entries if entry.word not in weights]:
        least = min([1.0, *filter(None, weights.values())])
        log.warning("%s %d: %s has no weight. Words without one (%d) get %g.", source, *bare[0][:2], len(bare), least)
        weights |= dict.fromkeys((entry.word for entry in bare), least)
    return weights
