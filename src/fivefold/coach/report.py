"""A finished review: its scores, in figures, in words and as text to post."""

import datetime as dt
import math
import re
from dataclasses import dataclass, field, replace
from statistics import fmean

from fivefold.coach.luck import Odds, luck_score
from fivefold.coach.par import Par
from fivefold.coach.played import DaySource
from fivefold.coach.reasons import discreet, whole_percent
from fivefold.coach.record import Record
from fivefold.coach.spoilers import MARK, is_withheld, masked_notes, playthrough_without_spoilers
from fivefold.coach.verdicts import TOP, Verdict, fits, rounded
from fivefold.errors import InputError
from fivefold.games.game import Position, Rules
from fivefold.games.playthrough import Playthrough
from fivefold.models.model import Model
from fivefold.notes import Note, quoted
from fivefold.results import UNREPORTED, Noted, reported
from fivefold.rules.feedback import GREEN, GREY, YELLOW
from fivefold.rules.words import shout

SPOILER_TAGS = {"plain": "", "reddit": " >!{}!<", "discord": " ||{}||"}
UNSOLVED, SOLVED = "⚪", "🟢"
SQUARES = str.maketrans({GREY: "⬛", YELLOW: "🟨", GREEN: "🟩"})


@dataclass(frozen=True)
class WordLeft:
    word: str
    probability: float
    plausible: bool
    offensive: bool
    last_used: dt.date | None


@dataclass(frozen=True, kw_only=True)
class ReviewedRow(Verdict):
    feedback: str
    luck: int
    luck_cost: float  # What the colours added to the expectation; negative is lucky.
    luck_text: str
    odds: Odds
    expected_before: float  # For the whole game, with the yardstick's play from before this row.
    expected_after: float
    words_before: tuple[int, ...]  # On each board; 0 on one that is solved.
    words_after: tuple[int, ...]
    plausible_before: tuple[int, ...]  # The same, counting only the familiar words and the answer.
    plausible_after: tuple[int, ...]
    left: tuple[tuple[WordLeft, ...], ...] = field(repr=False)  # On each board, plausible words first.
    bits_expected: float
    bits_gained: float
    ignored: tuple[str, ...]  # The clues that the guess did not use.

    @property
    def solved(self) -> bool:
        """Whether it solved a board."""
        return self.words_after.count(0) > self.words_before.count(0)

    def line_to_post(self, style: str) -> str:
        """In place of squares, many boards get a dot each, which turns green when the board is solved."""
        dots = "".join(UNSOLVED if left else SOLVED for left in self.words_after)
        word = "" if is_withheld(self.word) else SPOILER_TAGS[style].format(shout(self.word))
        return f"{self.feedback.translate(SQUARES) if len(dots) == 1 else dots} {self.skill}/{self.luck}{word}"


@dataclass(frozen=True)
class Scores:
    skill: int
    luck: int


@dataclass(frozen=True)
class SolversGame(Playthrough):
    offensive: tuple[str, ...] = ()  # Those of its guesses that a front should mask.


@dataclass(frozen=True, kw_only=True)
class Review(Noted):
    title: str  # As in `Wordle 1,234 3/6*`.
    rows: tuple[ReviewedRow, ...]
    answers: tuple[str, ...] | None
    won: bool
    score: int | None  # The guesses taken. A loss counts as the limit plus one, and an unfinished game has none.
    solver: SolversGame | None  # The yardstick's own game from the first row, if the answers are known.
    par: Par | None
    link: str | None  # None under a list of the user's own, which a link cannot carry.
    date: dt.date | None
    date_source: DaySource
    number: int | None  # The puzzle's.
    wordlebot: Scores | None  # As a pasted share quoted them.
    past_answers: bool  # Whether the player was held to the history.
    model: Model
    rules: Rules
    record: Record = field(metadata=UNREPORTED, repr=False)
    id: str | None = None  # Of the saved game.
    saved: int | None = None  # How many games are now kept, if this one has just been.

    @reported
    def expected_at_start(self) -> float:
        return self.rows[0].expected_before

    @reported
    def skill_cost(self) -> float:
        return math.fsum(row.skill_cost for row in self.rows)

    @reported
    def luck_cost(self) -> float:
        return math.fsum(row.luck_cost for row in self.rows)

    @reported
    def opener_skill(self) -> int:
        return self.rows[0].skill

    @reported
    def skill(self) -> int:
        """The mean of the real choices after the opener; or the opener's, if there were none. 99 needs 99 in each."""
        skills = [row.skill for row in self.rows[1:] if not row.forced] or [self.opener_skill]
        return TOP if min(skills) == TOP else min(rounded(fmean(skills)), TOP - 1)

    @reported
    def luck(self) -> int:
        return luck_score(self.luck_cost)

    @reported
    def beaten(self) -> float | None:
        """The estimated share of everyday players who took more guesses."""
        return self.par.beaten(self.score) if self.par and self.score else None

    @reported
    def par_text(self) -> str | None:
        if self.par is None:
            return None
        players = "everyday players" if self.rules.mode == "normal" else "everyday players in hard mode"
        text = f"Par is {self.par.mean:.1f}: an estimate of what {players} take on this word."
        if self.won and self.beaten is not None:
            text += f" You beat about {whole_percent(self.beaten)} of them."
        return text

    @reported
    def summary(self) -> str:
        if self.won:
            result = f"Solved in {len(self.rows)}."
        elif self.score:
            result = f"Not solved this time, which counts as {self.score}."
        else:
            result = f"Not finished: best play from here would take {self.rows[-1].expected_after:.2f} in all."
        choices = "cost nothing" if self.skill_cost < 0.005 else f"added {self.skill_cost:.2f}"
        luck = f"{'added' if self.luck_cost > 0 else 'saved'} {abs(self.luck_cost):.2f}"
        if abs(self.luck_cost) < 0.005:
            luck = "played no part"
        expected = f"Best play expected {self.expected_at_start:.2f} guesses"
        return f"{result} {expected}; your choices {choices}, and luck {luck}."

    @reported
    def share(self) -> dict[str, str]:
        return {style: self.share_text(style) for style in SPOILER_TAGS}

    def share_text(self, style: str = "plain") -> str:
        """`plain` has no words; `reddit` and `discord` put them in spoiler tags."""
        if style not in SPOILER_TAGS:
            raise InputError(f"There is no share style {quoted(style)}. The styles are {', '.join(SPOILER_TAGS)}.")
        # Reddit joins lines that do not end in two spaces.
        grid = ("  \n" if style == "reddit" else "\n").join(row.line_to_post(style) for row in self.rows)
        return f"{self.title}\n\n{grid}\n\nfivefold: skill {self.skill}, luck {self.luck}"


def review_without_spoilers(review: Review) -> Review:
    """Question marks replace the answers, the solver's own words, and each best guess that could have won.

    Withholding a best guess only when it was right would point at it. The player's other guesses stay.
    """
    mask = MARK * review.model.lexicon.length
    answers = {*(review.answers or ()), *(row.word for row in review.rows if row.solved)}
    harmless = {row.word for row in review.rows} - answers
    typed = [f"{row.word if row.word in harmless else mask}:{row.feedback}" for row in review.rows]

    def masked(row: ReviewedRow) -> ReviewedRow:
        before = Position(review.model, review.rules, row.position)
        could_win = row.best in answers or review.rules.sequence or fits(before, row.best)
        hidden = could_win and row.best not in harmless
        return replace(
            row,
            position=tuple(typed[: len(row.position)]),
            word=row.word if row.word in harmless else mask,
            best=mask if hidden else row.best,
            skill_text=row.skill_text.replace(review.model.display(row.best), mask) if hidden else row.skill_text,
            ignored=("not shown",) if row.ignored else (),  # Spelt out, they could add up to an answer.
            reason=discreet(row.reason),
            luck_text=re.sub(r"\w*_\w*", "one pattern", row.luck_text),
            left=(),
        )

    named = {str(note.values.get("answer")).lower() for note in map(Note.of, review.notes)}
    return replace(
        review,
        rows=tuple(map(masked, review.rows)),
        answers=review.answers and (mask,) * len(review.answers),
        solver=review.solver and replace(playthrough_without_spoilers(review.solver), offensive=()),
        par=review.par and replace(review.par, answer=mask),
        notes=tuple(masked_notes(review.notes, answers | named)),
    )
