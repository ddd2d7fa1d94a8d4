"""A word file, from its bytes to words with weights."""

import json
import logging
import math
import re
from collections import Counter
from pathlib import Path

from fivefold.errors import InputError
from fivefold.models.lexicon import MAX_WORDS
from fivefold.models.word_files.entries import Contents, Entry
from fivefold.models.word_files.from_json import json_contents
from fivefold.models.word_files.from_lines import text_contents
from fivefold.models.word_files.numbers import read_weights
from fivefold.rules import words as word_rules
from fivefold.rules.words import MAX_LETTERS, MIN_LETTERS
from fivefold.storage.code_pages import likely_code_page
from fivefold.storage.text import MARKS, decode, quoted, read_bytes

MAX_BYTES = 32 * 2**20
MAX_LINES = 1_000_000
MAX_SEPARATORS = 4_000_000
JUNK_SHOWN = 20
FENCE = re.compile(r"^```\w*$", re.MULTILINE)
COMMENT_LINE = re.compile(r"^[ \t]*(//|#|/\*).*", re.MULTILINE)

log = logging.getLogger(__name__)


def read_words(path: Path, letters: int | None = None, fold_accents: bool = False) -> dict[str, float]:
    """Each word of a file with its weight, which is 1 if the file gives none. What is skipped is logged."""
    if letters is not None and not MIN_LETTERS <= letters <= MAX_LETTERS:
        raise InputError(f"Words have from {MIN_LETTERS} to {MAX_LETTERS} letters, not {letters}.")
    text = _text(path)
    if text.count("\n") > MAX_WORDS and not fold_accents:  # Refusing need not wait for the careful reading.
        lengths = Counter(map(len, set(filter(str.isalpha, text.lower().split("\n")))))
        length = letters or max(lengths, key=lengths.__getitem__, default=0)
        _check_count(lengths[length], length, path)
    contents = _contents(text, path)
    entries = contents.entries
    if fold_accents:
        entries = [
            one if one.word.isascii() else one._replace(word=word_rules.fold_accents(one.word)) for one in entries
        ]
    length = letters or _one_length(entries, contents, path)
    chosen = [entry for entry in entries if len(entry.word) == length]
    _report_junk(contents, path)
    if not chosen:
        raise InputError(f"{path} has no words of {letters or f'{MIN_LETTERS} to {MAX_LETTERS}'} letters.")
    distinct = dict.fromkeys((entry.word for entry in chosen), 1.0)
    _check_count(len(distinct), length, path)
    return _weighted(chosen, f"{path}, {contents.unit}") if any(entry.weight for entry in chosen) else distinct


def _check_count(count: int, length: int, path: Path) -> None:
    if count > MAX_WORDS:
        raise InputError(f"{path} has {count:,} words of {length} letters; the limit is {MAX_WORDS:,}.")


def _text(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES)
    if b"\0" not in data and not data.startswith(tuple(mark for mark, _ in MARKS)):
        try:
            data.decode()
        except UnicodeDecodeError:
            if (page := likely_code_page(data)) != "cp1252":
                log.warning("%s is not UTF-8, so it was read as Windows-%s.", path, page[2:])
                data = data.decode(page, "replace").encode()
    text = decode(data, path)
    if text.count("\n") > MAX_LINES or sum(map(text.count, "\n\t ,;|")) > MAX_SEPARATORS:
        raise InputError(f"{path} is over the limit of {MAX_LINES:,} lines or {MAX_SEPARATORS:,} fields.")
    return text


def _contents(text: str, path: Path) -> Contents:
    text = FENCE.sub("", text)
    bare = COMMENT_LINE.sub("", text)
    if bare.lstrip().startswith(("[", "{")):
        lines = bare.strip().split("\n")
        records = len(lines) > 1 and all(line.startswith("{") and line.endswith("}") for line in lines[:2])
        try:
            whole = f"[{','.join(filter(str.strip, lines))}]" if records else bare
            document = json.loads(whole, parse_int=str, parse_float=_unmistakable, parse_constant=str)
        except RecursionError:
            raise InputError(f"{path} is nested too deeply to be a list of words.") from None
        except ValueError as error:
            # An array from a program, with its comments and trailing comma, can still be read as text.
            if "{" in bare or "]" not in bare:
                raise InputError(f"{path} is not valid JSON: {error}.") from None
        else:
            return json_contents(document, path)
    return text_contents(text, path)


def _unmistakable(number: str) -> str:
    """A JSON number, written so that its point cannot be taken to mark thousands."""
    return f"{float(number):.17e}"


def _one_length(entries: list[Entry], contents: Contents, path: Path) -> int:
    counts = Counter(len(entry.word) for entry in entries if MIN_LETTERS <= len(entry.word) <= MAX_LETTERS)
    for entry in entries:
        if len(entry.word) not in counts:
            contents.skipped.setdefault(entry.place, entry.word)
    if len(counts) > 1:
        usual = counts.most_common(1)[0][0]
        odd = next(entry for entry in entries if len(entry.word) in counts and len(entry.word) != usual)
        found = ", ".join(f"{count:,} of {length} letters" for length, count in sorted(counts.items()))
        raise InputError(
            f"{path} has words of different lengths ({found}), such as {quoted(odd.word)} at {contents.unit} "
            f"{odd.place}. Choose one with --letters N, as in --letters {usual}."
        )
    return next(iter(counts), 0)


def _report_junk(contents: Contents, path: Path) -> None:
    places = sorted(contents.skipped)
    for place in places[:JUNK_SHOWN]:
        log.warning("%s, %s %d: skipped %s.", path, contents.unit, place, quoted(contents.skipped[place]))
    if more := places[JUNK_SHOWN:]:
        log.warning("%s: skipped %s more, from %s %d to %d.", path, f"{len(more):,}", contents.unit, more[0], more[-1])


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
