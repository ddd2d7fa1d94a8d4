"""The first words that ship for the real game's answers. docs/squardle.md has the command that writes the file."""

from functools import cache
from pathlib import Path
from typing import Any

from fivefold.games.advice import Suggestion
from fivefold.games.squardle.words import Words
from fivefold.storage.documents import Format

OPENING = Format("squardle-opening", 1)
OPENING_FILE = Path(__file__).with_name("opening.json")


@cache
def _document() -> dict[str, Any]:
    return OPENING.read(OPENING_FILE, dict) or {}


def shipped_opening(words: Words) -> tuple[int, list[Suggestion]]:
    """How many games the openers were ranked on, and the openers, best first. Other answers have none."""
    document = _document()
    if document.get("answers_identity") != words.answers_identity:
        return 0, []
    return document["games"], [
        Suggestion(word=one["words"][0], expected_guesses=one["expected_guesses"], entropy=one["entropy"])
        for one in document["openers"]
        if one["words"][0] in words.guess_index
    ]
