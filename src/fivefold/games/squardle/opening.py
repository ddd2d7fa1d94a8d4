"""The first words that ship for the real game's lists. `fivefold openers --game squardle --json` writes the file."""

from functools import cache
from pathlib import Path

from fivefold.games.advice import Suggestion
from fivefold.games.squardle.words import Words
from fivefold.storage.documents import Format

OPENING = Format("squardle-opening", 1)
OPENING_FILE = Path(__file__).with_name("opening.json")


@cache
def _shipped() -> dict[str, list[Suggestion]]:
    def by_lists(document: dict) -> dict[str, list[Suggestion]]:  # type: ignore[type-arg]
        openers = [
            Suggestion(word=one["words"][0], expected_guesses=one["expected_guesses"], entropy=one["entropy"])
            for one in document["openers"]
        ]
        return {document["answers_identity"]: openers}

    return OPENING.read(OPENING_FILE, by_lists) or {}


def shipped_openers(words: Words) -> list[Suggestion]:
    """Best first; none if they were ranked for other answers."""
    return [one for one in _shipped().get(words.answers_identity, ()) if one.word in words.guess_index]
