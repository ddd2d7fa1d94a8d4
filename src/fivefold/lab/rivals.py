"""Another solver's or player's results, day by day, and how ours compare."""

import datetime as dt
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.formats.past_answers import DATE, WORD, dated_table, resolve, written_date
from fivefold.formats.tables import Record, Table, key
from fivefold.host.files import read_text
from fivefold.lab.backtest import Backtest
from fivefold.lab.statistics import paired
from fivefold.notes import quoted
from fivefold.rules.objective import MAX_TURNS

MAX_BYTES = 16 * 2**20
GUESSES = ("guesses", "guesscount", "score", "tries", "attempts", "turns")
LOST = ("x", "lost", "loss", "fail", "failed")

log = logging.getLogger(__name__)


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
    table = dated_table(read_text(path, MAX_BYTES).lower(), str(path), _is_header)
    if not _is_header(list(map(key, table.names))):
        raise InputError(
            f"{path} needs a header that names a date column and a guesses column, "
            "or to be a backtest with its games, as `lab backtest --output` writes."
        )
    if not table.rows:
        raise InputError(f"{path} has 0 results.")
    days = resolve([written_date(table.cell(row, DATE) or "", table.where(row)) for row in table.rows])
    scores: dict[dt.date, Score] = {}
    for day, row in zip(days, table.rows, strict=True):
        score = Score(_count(table, row), table.cell(row, WORD) or "")
        if scores.setdefault(day, score) != score:
            raise InputError(f"{table.where(row)}: {day} has a second, different result. Remove one of them.")
    return Rival(path, scores)


def _is_header(names: Sequence[str]) -> bool:
    return any(name in DATE for name in names) and any(name in GUESSES for name in names)


def _count(table: Table, row: Record) -> int | None:
    written = table.cell(row, GUESSES) or ""
    text = re.sub(r"/[0-9]+\*?$|[.,]0+$", "", written)
    if text in LOST or (table.cell(row, ["won"]) or "").lower() in ("false", "no", "0"):
        return None
    if table.unit != "line" and text.replace(" ", "").isalpha():  # A backtest lists the guesses themselves.
        return len(text.split())
    if not re.fullmatch("[0-9]{1,2}", text) or not 1 <= int(text) <= MAX_TURNS + 1:
        raise InputError(f"{table.where(row)}: {quoted(written)} is not a count of guesses, or X for a loss.")
    return int(text)
