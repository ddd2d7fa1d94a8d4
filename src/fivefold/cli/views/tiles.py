"""Coloured tiles."""

from rich.text import Text

from fivefold.rules.feedback import GREEN, GREY, YELLOW
from fivefold.rules.words import shout

STYLES = {GREEN: "bold white on green4", YELLOW: "bold black on gold1", GREY: "bold white on grey35"}


def tiles(word: str, feedback: str) -> Text:
    """A row of tiles and then its symbols, so that colour never carries the meaning alone."""
    row = Text()
    for letter, colour in zip(shout(word), feedback, strict=True):
        row.append(f" {letter} ", STYLES[colour])
    return row.append(f"  {feedback}", "dim")
