"""From what the player typed or pasted to a checked game."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from fivefold.coach.record import Record
from fivefold.errors import ContradictionError, IllegalGuessError, InputError, RefusedError, naming
from fivefold.formats.shares import Share, read_shares, runs_in, tidy, typed_rows
from fivefold.games.boards.layout import board_names, layout_of
from fivefold.games.boards.rows import SOLVED, columns_of, is_solved
from fivefold.games.game import Position, Rules, game_named, replay
from fivefold.models.history import History
from fivefold.models.model import Model
from fivefold.notes import Note
from fivefold.rules.calendar import parse_day
from fivefold.rules.clues import violation
from fivefold.rules.feedback import Row, score, split_row
from fivefold.rules.words import shout

DaySource = Literal["given", "share", "history", "today", "none"]
# An answer that was last used longer ago than this is more likely today's than that day's.
REPEAT_DAYS = 365


@dataclass(frozen=True)
class Played:
    position: Position  # After the last guess.
    answers: tuple[str, ...] | None = None  # None if the game was not won and only its colours are known.
    day: dt.date | None = None  # The puzzle's day.
    share: Share | None = None
    day_source: DaySource = "given"
    notes: tuple[str, ...] = ()
    days_model: Callable[[], Model] | None = None  # Loads the day's own model, if the position has the yardstick's.

    @property
    def record(self) -> Record:
        position, rules = self.position, self.position.rules
        return Record(
            date=self.day,
            game=rules.game,
            mode=rules.mode,
            max_guesses=rules.limit,
            sequence=rules.sequence,
            model=position.model.name,
            guesses=tuple(row.guess for row in position.rows),
            feedback=tuple(row.feedback for row in position.rows),
            answers=self.answers or (),
            won=position.won,
        )


def heading_of(game: Record) -> Share:
    """What the first line of a share would say of a game, apart from its number."""
    turns = tuple(game.guesses.index(word) + 1 if word in game.guesses else None for word in game.answers)
    if not game.answers:
        columns = columns_of(game.rows, game_named(game.game).hidden_words)
        turns = tuple(len(column) if is_solved(column) else None for column in columns)
    return Share(
        game=game.game,
        edition=None if game.series == game.game else game.series.title(),
        limit=game.max_guesses,
        hard=game.mode != "normal",
        sequence=game.sequence,
        turns=turns if game.over else (),
    )


MOST_GAMES, MOST_CHARACTERS = 5_000, 1_000_000
DATED_LINE = re.compile(r"^(\d{4}-\d\d-\d\d)[ ,;:]+((?:[^\W\d_]+|\S+=\S+)(?:[ ,;:].*)?)$")
HEADING = re.compile(r"^(?=[^\n]{0,40}dle\b[^\n]{0,40}\d)", re.MULTILINE)
SHARES_AT_ONCE = 25  # A share's reader is made for a paste, and not for years of them.


def games_in(text: str) -> list[Share]:
    """Shares, or else a game a line or a paragraph. A line that starts with a date may stand among shares."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The text is longer than the limit of {MOST_CHARACTERS:,} characters.")
    if text.lstrip().startswith("{"):  # What the NYT's page stores.
        return read_shares(text)
    games, rest = [], []
    for line in tidy(text).splitlines():
        if (dated := DATED_LINE.match(line)) and not re.search(r"\d:\d|[\dx]/\d+\*?(?: |$)", dated[2]):
            games.append(Share(day=parse_day(dated[1]), rows=tuple(typed_rows(dated[2]))))
        else:
            rest.append(line)
    if any(re.search(r"[\dx]/\d+(?![^ ]*=)|^daily ", line) or runs_in(line) for line in rest) or not (
        games or any(rest)
    ):
        lead, *blocks = HEADING.split("\n".join(rest))
        games += read_shares(lead + "".join(blocks[:SHARES_AT_ONCE]))
        for first in range(SHARES_AT_ONCE, len(blocks), SHARES_AT_ONCE):
            games += read_shares("".join(blocks[first : first + SHARES_AT_ONCE]))
    else:
        for paragraph in filter(str.strip, "\n".join(rest).split("\n\n")):
            lines = [tuple(typed_rows(line)) for line in paragraph.strip().splitlines()]
            games += [Share(rows=rows) for rows in (lines if max(map(len, lines)) > 1 else [sum(lines, ())])]
    if len(games) > MOST_GAMES:
        raise InputError(f"The text holds more than the limit of {MOST_GAMES:,} games.")
    return games


def rules_for(share: Share, asked: Rules) -> Rules:
    """The rules that the share shows, with whatever more the user asked for."""
    game = share.game or asked.game
    if asked.game not in (game, Rules.game):
        raise InputError(f"The share is of {game.title()}, not of {asked.game.title()}.")
    mode = "hard" if share.hard and asked.mode == "normal" else asked.mode
    rules = Rules(game, mode, asked.max_guesses, asked.sequence or share.sequence)
    return rules if asked.max_guesses or share.limit in (None, rules.limit) else replace(rules, max_guesses=share.limit)


def check_reviewable(rules: Rules) -> None:
    if not game_named(rules.game).reviewable:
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
    start = start.accepting(row.guess for row in rows)
    if share and share.turns:
        position, known = _from_share(start, rows, answers or (), share)
    else:
        position, known = _from_rows(start, rows, answers)
    if position.won:
        known = tuple(word for _, word in sorted(position.derived(layout_of).solved.items()))
    for index, row in enumerate(position.rows):
        if reason := violation(row.guess, position.rows[:index], start.rules.mode):
            raise IllegalGuessError(
                Note("illegal_guess", row=index + 1, word=shout(row.guess), mode=start.rules.mode, reason=reason)
            )
    return Played(position, known, day, share)


def likely_day(answer: str, history: History, now: dt.date) -> tuple[dt.date, Note | None]:
    """The day of an undated game of Wordle. Today's answer is never stored, so any answer might be today's."""
    if (used := _last_day_of(answer, history)) is None:
        return now, None
    if (now - used).days > REPEAT_DAYS:
        return now, Note("maybe_repeat", word=shout(answer), day=str(used))
    return used, Note("earlier_day", word=shout(answer), day=str(used))


def against_history(played: Played, history: History) -> Note | None:
    """A note if the day's real answer does not fit this game of Wordle. A player who has no answer is told none."""
    real = history.answers.get(played.day) if played.day else None
    if real is None:
        return None
    if played.answers and (word := played.answers[0]) != real:
        used = _last_day_of(word, history)
        values = {"day": str(played.day), "answer": shout(real), "word": shout(word), "used": used and str(used)}
        if used:
            return Note("other_answer.used", **values)
        return Note("other_answer", **values)
    if all(score(row.guess, real) == row.feedback for row in played.position.rows):
        return None
    return Note("other_answer.colours", day=str(played.day))


def _last_day_of(word: str, history: History) -> dt.date | None:
    return max((day for day, answer in history.answers.items() if answer == word), default=None)


def _from_rows(
    start: Position, rows: Sequence[Row], answers: Sequence[str] | None
) -> tuple[Position, tuple[str, ...] | None]:
    if not rows:
        raise InputError(Note("no_game"))
    words = _accepted(start, rows)
    if not answers and not all(row.feedback for row in rows):
        if start.game.hidden_words > 1:
            raise InputError(Note("needs_answers.or_colours"))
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
        raise InputError(Note("needs_guesses", title=share.title, count=count))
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
        raise InputError(Note("needs_answers", title=share.title, what=unknown))
    cells = [[column[turn] if turn < len(column) else SOLVED for column in share.colours] for turn in range(count)]
    return replay(start, [Row(word, ",".join(row)) for word, row in zip(words, cells, strict=True)], None), None


def _check_board(share: Share, board: int, words: Sequence[str], answer: str) -> None:
    """The messages name no answer, which the player may not have seen yet."""
    where = f", board {board + 1}" if len(share.turns) > 1 else ""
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
