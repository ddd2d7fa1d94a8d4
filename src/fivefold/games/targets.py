"""The hidden words of the games that `evaluate` plays."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from fivefold.errors import InputError
from fivefold.games.position import Position
from fivefold.storage.atomic import write_atomically
from fivefold.storage.text import read_text

Target = tuple[str, ...]
MAX_GAMES = 250_000
HEADING = re.compile(r"((hidden|target)[ _]?)?(answer|word|target|solution|board|game)s?[ _]?\d*|sep=", re.IGNORECASE)

log = logging.getLogger(__name__)


def draw_targets(start: Position, count: int, seed: int) -> list[Target]:
    """Random games. A larger count with the same seed begins with the same games."""
    if not 1 <= count <= MAX_GAMES:
        raise InputError(f"The number of games must be from 1 to {MAX_GAMES:,}, not {count:,}.")
    generator = np.random.default_rng(seed)
    return [start.game.draw_answers(start.model, generator) for _ in range(count)]


def read_targets(path: Path, start: Position) -> list[Target]:
    """One game a line. A line that is no game is an error, since skipping it would change the mean."""
    lines = read_text(path).split("\n", 4 * MAX_GAMES)
    targets: list[Target] = []
    for number, line in enumerate(lines, 1):
        words = re.findall(r"[^\s,;\"'\ufeff\u200b]+", line.partition("#")[0])
        if not words:
            continue
        if len(targets) == MAX_GAMES or number > 4 * MAX_GAMES:
            raise InputError(f"{path} is longer than the limit of {MAX_GAMES:,} games.")
        try:
            targets.append(start.game.read_answers(start.model, words))
        except InputError as error:
            prose = sum(len(word) != start.model.lexicon.length for word in words) > max(1, len(words) // 2)
            if targets or number > 5 or not (prose or all(map(HEADING.fullmatch, words))):
                raise type(error)(f"{path}, line {number}: {error}") from None
            log.info("%s, line %d: skipped a header.", path, number)
    if not targets:
        raise InputError(f"{path} has no games. Give one a line, with spaces or commas between its words.")
    return targets


def write_targets(path: Path, targets: Iterable[Sequence[str]]) -> None:
    write_atomically(path, "".join(" ".join(target) + "\n" for target in targets))
