"""The NYT's puzzle of a past day."""

import datetime as dt

from fivefold.errors import RefusedError
from fivefold.history.sync import answer_on
from fivefold.rules.calendar import today


def answers_on(game: str, day: dt.date, *, sequence: bool = False) -> tuple[str]:
    if day >= today():
        raise RefusedError("Only past puzzles can be played here, so that none is spoiled. Try --date yesterday.")
    if (answer := answer_on(day)) is None:
        raise RefusedError(f"The history has no answer for {day}. Run `fivefold history sync`, or `history import`.")
    return (answer,)
