"""A model made from the user's own word files."""

from pathlib import Path

from fivefold.models.bundled import word_list
from fivefold.models.model import Model
from fivefold.storage.settings import Settings
from fivefold.storage.text import read_text


def read_words(path: Path, letters: int | None = None, fold_accents: bool = False) -> dict[str, float]:
    """Each word of a file with its weight, which is 1 where none is given."""
    lines = [line.split() for line in read_text(path).lower().splitlines() if line.strip()]
    return {fields[0]: float(fields[1]) if len(fields) > 1 else 1.0 for fields in lines}


def own_model(
    guesses: Path | None,
    answers: Path | None,
    settings: Settings,
    letters: int | None = None,
    fold_accents: bool = False,
) -> Model:
    source = answers or guesses
    assert source
    extra = read_words(guesses) if guesses else word_list("nyt-guesses")
    return Model.from_words(read_words(source), extra, name=source.name)
