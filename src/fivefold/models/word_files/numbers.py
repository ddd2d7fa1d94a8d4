"""Weights, as spreadsheets write them in different countries."""

import logging
import math
import re
from collections.abc import Mapping

from fivefold.errors import InputError
from fivefold.storage.text import quoted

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
