"""Words from JSON: an array of words, of pairs or of records, or an object of weights."""

from typing import Any

from fivefold.errors import InputError
from fivefold.models.word_files.entries import WEIGHT_HEADING, WORD_HEADING, Contents, heading
from fivefold.storage.text import quoted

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
