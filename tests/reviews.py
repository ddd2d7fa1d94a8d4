"""Reviews to save, made from one that was searched once."""

from dataclasses import replace
from functools import cache

from fivefold import Model, Position, review


@cache
def _reviewed():
    return review(Position(Model.from_words(["crane"])), "crane", past_answers=False)


def game_of(day, *moves, source="given", id=None, **record):
    """Each of `moves` changes the fields of one row, and `record` those of the game as it was played."""
    plain = _reviewed()
    rows = tuple(replace(plain.rows[0], **move) for move in moves or [{}])
    played = {"guesses": tuple(row.word for row in rows), "feedback": tuple(row.feedback for row in rows)}
    record = replace(plain.record, date=day, **played, **record)
    return replace(plain, date=day, date_source=source, id=id, rows=rows, won=record.won, record=record)
