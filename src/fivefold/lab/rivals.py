"""Another solver's or player's results, day by day, and how ours compare."""

import csv
import datetime as dt
import json
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.past_answers import DATE, HEADER_WITHIN_LINES, MAX_ROWS, WORD, WrittenDate, find_date, resolve
from fivefold.host.files import read_text
from fivefold.lab.backtest import Backtest
from fivefold.lab.statistics import paired
from fivefold.notes import quoted
from fivefold.rules.objective import MAX_TURNS

MAX_BYTES = 16 * 2**20
GUESSES = ("guesses", "guesscount", "score", "tries", "attempts", "turns")
LOST = ("x", "lost", "loss", "fail", "failed")

log = logging.getLogger(__name__)


class _Row(NamedTuple):
    where: str
    date: str
    guesses: str
    answer: str
    won: str


class Score(NamedTuple):
    guesses: int | None  # None for a loss.
    answer: str  # Empty if the file does not say.


@dataclass(frozen=True)
class Rival:
    source: Path
    scores: dict[dt.date, Score]

    def check(self, answers: dict[dt.date, str]) -> None:
        """Refuse a file that is about other days or other puzzles."""
        shared = [day for day in answers if day in self.scores]
        if not shared:
            raise InputError(f"{self.source} has none of these days: it runs {min(self.scores)} to {max(self.scores)}.")
        if wrong := [day for day in shared if self.scores[day].answer not in ("", answers[day])]:
            raise InputError(f"{self.source} and the history disagree on the answer of {wrong[0]}.")
        if len(shared) < len(answers):
            log.warning("%s has %d of the %d days; only those are paired.", self.source, len(shared), len(answers))

    def against(self, backtest: Backtest) -> dict[str, Any]:
        lost = backtest.profile.rules.limit + 1
        days = [day for day in backtest.days if day.date in self.scores]
        theirs = [min(self.scores[day.date].guesses or lost, lost) for day in days]
        ours = [day.game.length(lost - 1) for day in days]
        return {"name": self.source.name, "their_mean": sum(theirs) / len(days), **paired(ours, theirs)}


def read_rival(path: Path) -> Rival:
    """A table with `date` and `guesses` columns, or the JSON of a backtest."""
    text = read_text(path, MAX_BYTES)
    rows = list(_json_rows(text, path) if text.lstrip().startswith("{") else _table_rows(text.lower(), path))
    if not 0 < len(rows) <= MAX_ROWS:
        raise InputError(f"{path} has {len(rows):,} results; it needs from 1 to {MAX_ROWS:,}.")
    scores: dict[dt.date, Score] = {}
    for day, row in zip(resolve([_written(row) for row in rows]), rows, strict=True):
        score = Score(_count(row), row.answer)
        if scores.setdefault(day, score) != score:
            raise InputError(f"{row.where}: {day} has a second, different result. Remove one of them.")
    return Rival(path, scores)


def _written(row: _Row) -> WrittenDate:
    if not (found := find_date(row.date)):
        raise InputError(f"{row.where}: {quoted(row.date)} is not a date. Write it as YYYY-MM-DD.")
    return WrittenDate(found[0], row.where)


def _count(row: _Row) -> int | None:
    text = re.sub(r"/[0-9]+\*?$|[.,]0+$", "", row.guesses)
    if text in LOST or row.won in ("false", "no", "0"):
        return None
    if not re.fullmatch("[0-9]{1,2}", text) or not 1 <= int(text) <= MAX_TURNS + 1:
        raise InputError(f"{row.where}: {quoted(row.guesses)} is not a count of guesses, or X for a loss.")
    return int(text)


def _json_rows(text: str, path: Path) -> list[_Row]:
    try:
        return [
            _Row(
                f"{path}, game {number}",
                str(game["date"]),
                str(len(game["guesses"])),
                str(game["answers"][0]),
                str(game["won"]).lower(),
            )
            for number, game in enumerate(json.loads(text)["games"], 1)
        ]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(f"{path} is not a backtest with its games, as `lab backtest --output` writes.") from error


def _table_rows(text: str, path: Path) -> Iterator[_Row]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(' \t\xa0,;|"')]
    for index, (_, line) in enumerate(lines[:HEADER_WITHIN_LINES]):
        for separator in ",;\t| ":
            names = [re.sub("[^a-z]", "", cell) for cell in _cells(line, separator, path)]
            wanted = [[names.index(name) for name in kind if name in names] for kind in (DATE, GUESSES, WORD, ["won"])]
            if wanted[0] and wanted[1]:
                for number, row in lines[index + 1 :]:
                    cells = dict(enumerate(_cells(row, separator, path)))
                    if not row.lstrip().startswith("#"):
                        yield _Row(f"{path}, line {number}", *(cells.get(at[0], "") if at else "" for at in wanted))
                return
    raise InputError(f"{path} needs a header that names a date column and a guesses column.")


def _cells(line: str, separator: str, path: Path) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"{path} is not a table: {error}.") from error
