"""A review as text to post."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fivefold.errors import InputError
from fivefold.games.boards.entry import columns_of, is_solved
from fivefold.games.game import game_named
from fivefold.games.spoilers import is_withheld
from fivefold.rules.feedback import GREEN, GREY, YELLOW
from fivefold.rules.row import Row
from fivefold.rules.shares.share import Share
from fivefold.rules.words import shout
from fivefold.storage.text import quoted

if TYPE_CHECKING:
    from fivefold.games.review.report import Review

SPOILER_TAGS = {"plain": "", "reddit": " >!{}!<", "discord": " ||{}||"}
UNSOLVED, SOLVED = "⚪", "🟢"
SQUARES = str.maketrans({GREY: "⬛", YELLOW: "🟨", GREEN: "🟩"})


def share_text(review: Review, style: str) -> str:
    """In place of squares, many boards get a dot each, which turns green when the board is solved."""
    if style not in SPOILER_TAGS:
        raise InputError(f"There is no share style {quoted(style)}. The styles are {', '.join(SPOILER_TAGS)}.")
    rules = review.rules
    columns = columns_of([Row(row.word, row.feedback) for row in review.rows], game_named(rules.game).hidden_words)
    turns = tuple(len(column) if is_solved(column) else None for column in columns) if review.over else ()
    header = Share(
        game=rules.game,
        number=review.number,
        limit=rules.limit,
        hard=rules.mode != "normal",
        sequence=rules.sequence,
        turns=turns,
    )
    lines = []
    for row in review.rows:
        colours = (
            row.feedback if len(columns) == 1 else "".join(UNSOLVED if left else SOLVED for left in row.words_after)
        )
        word = "" if is_withheld(row.word) else SPOILER_TAGS[style].format(shout(row.word))
        lines.append(f"{colours.translate(SQUARES)} {row.skill}/{row.luck}{word}")
    # Reddit joins lines that do not end in two spaces.
    grid = ("  \n" if style == "reddit" else "\n").join(lines)
    return f"{header.title}\n\n{grid}\n\nfivefold: skill {review.skill}, luck {review.luck}"
