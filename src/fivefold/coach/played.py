"""From what the player typed or pasted to a checked game."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from fivefold.errors import ContradictionError, IllegalGuessError, InputError, RefusedError, naming
from fivefold.formats.shares import Share
from fivefold.games.boards.layout import board_names, layout_of
from fivefold.games.boards.rows import SOLVED
from fivefold.games.game import FAMILIES, Position, Rules, replay
from fivefold.notes import Note
from fivefold.rules.clues import violation
from fivefold.rules.feedback import Row, score, split_row
from fivefold.rules.words import shout


@dataclass(frozen=True)
class Played:
    position: Position  # After the last guess.
    answers: tuple[str, ...] | None = None  # None if the game was not won and only its colours are known.
    day: dt.date | None = None  # The puzzle's day, if the player or the share said so.
    share: Share | None = None


def rules_for(share: Share, asked: Rules) -> Rules:
    """The rules that the share shows, with whatever more the user asked for."""
    game = share.game or asked.game
    if asked.game not in (game, Rules.game):
        raise InputError(f"The share is of {game.title()}, not of {asked.game.title()}.")
    mode = "hard" if share.hard and asked.mode == "normal" else asked.mode
    rules = Rules(game, mode, asked.max_guesses, asked.sequence or share.sequence)
    return rules if asked.max_guesses or share.limit in (None, rules.limit) else replace(rules, max_guesses=share.limit)


def check_reviewable(rules: Rules) -> None:
    if FAMILIES[rules.game] not in ("wordle", "boards"):
        raise RefusedError(f"Reviews are for Wordle and the many-board games, not for {rules.game.title()}.")


def played_game(
    start: Position,
    guesses: Iterable[Row | str] = (),
    answers: Sequence[str] | None = None,
    share: Share | None = None,
    day: dt.date | None = None,
) -> Played:
    """Guesses may be bare or have their colours. With neither colours nor `answers`, the last one is the answer."""
    check_reviewable(start.rules)
    rows = [split_row(row) if isinstance(row, str) else row for row in guesses] or list(share.rows if share else ())
    if share and share.turns:
        position, known = _from_share(start, rows, answers or (), share)
    else:
        position, known = _from_rows(start, rows, answers)
    if position.won:
        known = tuple(word for _, word in sorted(position.derived(layout_of).solved.items()))
    for index, row in enumerate(position.rows):
        if reason := violation(row.guess, position.rows[:index], start.rules.mode):
            raise IllegalGuessError(
                f"Row {index + 1}: {shout(row.guess)} is not legal in {start.rules.mode} mode, since {reason}. "
                "Check the word, or review the game in normal mode."
            )
    return Played(position, known, day or (share.day if share else None), share)


def _from_rows(
    start: Position, rows: Sequence[Row], answers: Sequence[str] | None
) -> tuple[Position, tuple[str, ...] | None]:
    if not rows:
        raise InputError(Note("no_game", "There is no game to review."))
    words = _accepted(start, rows)
    if not answers and not all(row.feedback for row in rows):
        if start.game.hidden_words > 1:
            raise InputError(Note("needs_answers", "The review needs the answers, or else every row's colours."))
        answers = words[-1:]
    known = _read_answers(start, answers) if answers else None
    return replay(start, rows, known), known


def _from_share(
    start: Position, rows: Sequence[Row], given: Sequence[str], share: Share
) -> tuple[Position, tuple[str, ...] | None]:
    """The player's own words give the answer of each board that fell. The puzzle's number plays no part."""
    count = share.guess_count or start.rules.limit
    missed = [board for board, turn in enumerate(share.turns) if turn is None]
    words = _accepted(start, rows)
    if not words:
        raise InputError(
            Note(
                "needs_guesses",
                "{title} shows no letters, so the review needs its guesses, {count} in all.",
                title=share.title,
                count=count,
            )
        )
    if missed and len(words) == count + len(missed):
        words, given = words[:count], given or words[count:]
    if len(words) != count:
        raise InputError(f"The guesses of {share.title} number {count}, not {len(words)}.")
    found = {board: words[turn - 1] for board, turn in enumerate(share.turns) if turn}
    if given and len(given) == len(missed):
        found |= dict(zip(missed, _parsed_answers(start, given), strict=True))
    elif given:
        found = dict(enumerate(_read_answers(start, given)))
    for board, answer in found.items():
        _check_board(share, board, words, answer)
    if len(found) == len(share.turns):
        answers = _read_answers(start, [found[board] for board in sorted(found)])
        return replay(start, rows[:count], answers), answers
    if len(share.colours) < len(share.turns):
        unknown = "the answer" if len(share.turns) == 1 else f"the answer of {board_names(tuple(missed)).lower()}"
        raise InputError(
            Note(
                "needs_answers", "{title} has no colours, so the review needs {what}.", title=share.title, what=unknown
            )
        )
    cells = [[column[turn] if turn < len(column) else SOLVED for column in share.colours] for turn in range(count)]
    return replay(start, [Row(word, ",".join(row)) for word, row in zip(words, cells, strict=True)], None), None


def _check_board(share: Share, board: int, words: Sequence[str], answer: str) -> None:
    """The messages name no answer, which the player may not have seen yet."""
    where = f", board {board + 1}" * (len(share.turns) > 1)
    shown = share.colours[board] if board < len(share.colours) else ()
    for number, (word, colours) in enumerate(zip(words, shown, strict=False), 1):
        if (scored := score(word, answer)) != colours:
            raise ContradictionError(
                f"Row {number}{where}: the share shows {colours} but {shout(word)} would get {scored} "
                "against that answer. Check the words and their order."
            )
    turn = words.index(answer) + 1 if answer in words else None
    if turn != share.turns[board]:
        told = [f"on turn {when}" if when else "never" for when in (share.turns[board], turn)]
        raise ContradictionError(f"By the share{where} the answer came {told[0]}, but by these words {told[1]}.")


def _accepted(start: Position, rows: Sequence[Row]) -> list[str]:
    words = []
    for number, row in enumerate(rows, 1):
        with naming(f"Row {number}", row=number):
            words.append(start.model.lexicon.parse(row.guess))
    return words


def _parsed_answers(start: Position, answers: Sequence[str]) -> list[str]:
    with naming("The answer"):
        return [start.model.lexicon.parse(word) for word in answers]


def _read_answers(start: Position, answers: Sequence[str]) -> tuple[str, ...]:
    return start.game.read_answers(start.model, _parsed_answers(start, answers))
