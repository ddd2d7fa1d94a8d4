"""A finished review: its scores and odds, in figures, in words and as text to post."""

from __future__ import annotations

import datetime as dt
import math
from dataclasses import asdict, dataclass, field, replace
from statistics import fmean
from typing import Any

from fivefold.coach.odds import Odds, ratio
from fivefold.coach.played import DaySource
from fivefold.coach.reasons import discreet
from fivefold.coach.spoilers import MARK, is_withheld, masked_notes, playthrough_without_spoilers
from fivefold.errors import InputError
from fivefold.formats.shares import Share
from fivefold.games.advice import Board
from fivefold.games.boards.rows import columns_of, is_solved
from fivefold.games.evaluation import Playthrough
from fivefold.games.game import Rules, game_named
from fivefold.models.model import Model
from fivefold.notes import Note, Shown, note_fields, percent, quoted
from fivefold.rules.feedback import GREEN, GREY, YELLOW, Row, score
from fivefold.rules.words import shout

LISTED = 12  # The words left that a row's JSON lists for each board, unless more are asked for.
TOP = 99
# Costs that differ by less than this differ only by rounding.
NOISE = 1e-9
# Each time this much of a guess is saved, luck's share of the scale doubles against the rest.
LUCK_DOUBLING = 0.25


def skill_score(cost: float, added_risk: float) -> int:
    """For a guess that is not a best one: a straight line down to 0, for a whole guess or a whole game given up."""
    return max(0, min(TOP - 1, rounded(TOP * (1 - max(cost, added_risk)))))


def luck_score(cost: float) -> int:
    """50 when the colours did just as expected."""
    return rounded(TOP / (1 + 2 ** (cost / LUCK_DOUBLING)))


def rounded(score: float) -> int:
    """Halves go up, even those that floating point left a hair short."""
    return math.floor(score + 0.5 + 1e-6)


@dataclass(frozen=True, kw_only=True)
class ReviewedRow:
    word: str
    feedback: str
    best: str  # `suggest`'s first choice after the player's own earlier rows.
    skill: int
    luck: int
    skill_cost: float  # Expected guesses given up against `best`; never negative.
    luck_cost: float  # What the colours added to the expectation; negative is lucky.
    expected_before: float  # For the whole game, with best play from before this row.
    expected_after: float
    loss_probability: float  # After this guess, before its colours.
    best_loss_probability: float
    exact: bool  # Whether both guesses' values are proven, for the words that `coverage` counts.
    coverage: float
    words_before: tuple[int, ...]  # On each board; 0 on one that is solved.
    words_after: tuple[int, ...]
    bits_expected: float
    bits_gained: float  # Among all accepted words, if no answer of the model gives these colours.
    ignored: tuple[str, ...]  # The clues that the guess did not use.
    odds: Odds
    familiar_best: str  # As `best`, among familiar words.
    familiar_cost: float = 0.0  # What that gives up against `best`.
    reason: Note  # Why the guess was good or poor, in one sentence.
    plausible_before: tuple[int, ...] = ()  # As `words_before`, counting only the plausible words.
    plausible_after: tuple[int, ...] = ()
    left: tuple[Board, ...] = field(default=(), repr=False)  # The words left after this row.

    @property
    def familiar_saving(self) -> float:
        """What `familiar_best` would have saved."""
        return max(0.0, self.skill_cost - self.familiar_cost)

    @property
    def solved(self) -> bool:
        """Whether it solved a board."""
        return self.words_after.count(0) > self.words_before.count(0)


@dataclass(frozen=True, kw_only=True)
class Review(Shown):
    model: Model
    rules: Rules
    rows: tuple[ReviewedRow, ...]
    answers: tuple[str, ...] | None
    won: bool
    over: bool
    solver: Playthrough | None  # The solver's own game from the first row, if the answers are known.
    day: dt.date | None = None
    number: int | None = None  # The puzzle's.
    wordlebot: tuple[int, int] | None = None  # The skill and luck that a pasted share quoted.
    notes: tuple[str, ...] = ()
    day_source: DaySource = "given"

    @property
    def expected_at_start(self) -> float:
        return self.rows[0].expected_before

    @property
    def score(self) -> int | None:
        """The guesses taken. A loss counts as the limit plus one, and an unfinished game has no score."""
        return len(self.rows) + (not self.won) if self.over else None

    @property
    def skill_cost(self) -> float:
        return math.fsum(row.skill_cost for row in self.rows)

    @property
    def luck_cost(self) -> float:
        return math.fsum(row.luck_cost for row in self.rows)

    @property
    def skill(self) -> int:
        """The rows' mean. Only a game of best guesses gets 99."""
        skills = [row.skill for row in self.rows]
        return min(rounded(fmean(skills)), TOP - (min(skills) < TOP))

    @property
    def luck(self) -> int:
        return luck_score(self.luck_cost)

    def share_text(self, style: str = "plain") -> str:
        """`plain` has no words; `reddit` and `discord` put them in spoiler tags."""
        return share_text(self, style)

    def to_dict(self, listed: int | None = LISTED) -> dict[str, Any]:
        """What `fivefold review --json` prints."""
        return {
            "rows": [
                vars(row)
                | {
                    "odds": asdict(row.odds),
                    "best_offensive": row.best in self.model.offensive,
                    "reason": str(row.reason),
                    "reason_code": row.reason.code,
                    "left": [self._listed(board, listed) for board in row.left],
                    "skill_text": on_skill(row, self.model),
                    "luck_text": on_luck(row),
                }
                for row in self.rows
            ],
            "expected_at_start": self.expected_at_start,
            "skill": self.skill,
            "luck": self.luck,
            "skill_cost": self.skill_cost,
            "luck_cost": self.luck_cost,
            "won": self.won,
            "score": self.score,
            "answers": self.answers and list(self.answers),
            "summary": summary(self),
            "solver": self.solver
            and self.solver.to_dict() | {"offensive": sorted(self.model.offensive.intersection(self.solver.guesses))},
            "share": {style: self.share_text(style) for style in SPOILER_TAGS},
            "date": self.day and self.day.isoformat(),
            "date_source": self.day_source,
            "number": self.number,
            "wordlebot": self.wordlebot and dict(zip(("skill", "luck"), self.wordlebot, strict=True)),
            "model": self.model.to_dict(),
            "rules": self.rules.to_dict(),
            **note_fields(self.notes),
        }

    def _listed(self, board: Board, most: int | None) -> list[dict[str, Any]]:
        words = [] if board.solved else board.to_dict(self.model, most)["candidates"]
        return [word | {"plausible": place < board.plausible} for place, word in enumerate(words)]


EXCELLENT, LUCKY, EVEN = 95, 62, 38
PRAISE = ((EXCELLENT, "Excellent. "), (85, "A strong guess. "), (70, "A fair guess. "), (0, ""))
FORTUNE = ((85, "Very lucky. "), (LUCKY, "Lucky. "), (EVEN, ""), (15, "Unlucky. "), (0, "Very unlucky. "))
NOTABLE_RISK, ALL_BUT_CERTAIN = 0.005, 0.97
WORTH_A_MENTION = 0.005  # What an obscure word must save, in guesses.


def on_skill(row: ReviewedRow, model: Model) -> str:
    """The guess against the best familiar word, and then against the best of all."""
    best, familiar = (
        "Another word" if is_withheld(one) else model.display(one) for one in (row.best, row.familiar_best)
    )
    if row.skill == TOP:
        if is_withheld(row.best) or is_withheld(row.familiar_best):
            return "A best guess."
        return "The solver's choice too." if row.word in (row.best, row.familiar_best) else f"As good as {familiar}."
    if row.loss_probability - row.best_loss_probability >= NOTABLE_RISK:
        gain = f"saves {_guesses(row.skill_cost)} on average" if row.skill_cost > NOISE else "is no quicker, but safer"
        risks = percent(row.best_loss_probability), percent(row.loss_probability)
        return f"{best} {gain}: it loses {risks[0]} of games, not {risks[1]}."
    said = _band(PRAISE, row.skill)
    if row.skill_cost <= NOISE:
        return f"{said}{best} is no quicker, but safer."
    rarer = "A rarer word" if is_withheld(row.best) else f"The rarer {best}"
    if row.familiar_saving <= NOISE:
        return f"{said}{rarer} saves {_guesses(row.skill_cost)} on average."
    said += f"{familiar} saves {_guesses(row.familiar_saving)} on average."
    return f"{said} {rarer} saves {row.skill_cost:.2f}." if row.familiar_cost >= WORTH_A_MENTION else said


def _guesses(saving: float) -> str:
    return f"{saving:.2f} guesses" if saving >= WORTH_A_MENTION else "under 0.01 guesses"


def on_luck(row: ReviewedRow) -> str:
    """Only odds that point the same way as the score are told, so that no row reads as lucky and unlucky at once."""
    odds, several = row.odds, sum(map(bool, row.words_before)) > 1
    fortune = _band(FORTUNE, row.luck)
    if not odds.landing:
        return f"{fortune}No listed answer gives these colours, so they came as a surprise."
    if odds.landing > 1 - NOISE:
        return "The win was certain." if row.solved and not several else "These colours were certain."
    if row.solved and not several and odds.win >= ALL_BUT_CERTAIN:
        return "The win was all but certain."
    goal = "solve a board" if several else "win"
    if row.solved and (row.luck >= EVEN or not several):
        return f"{fortune}The odds were {ratio(odds.win)} to {goal}." if odds.win < 1 - NOISE else _spread(row)
    if row.luck < EVEN and odds.win >= 0.5 and not row.solved:
        return f"{fortune}The odds were {ratio(odds.win)} to {goal}, and it missed."
    return _spread(row)


def _spread(row: ReviewedRow) -> str:
    fortune, fewer, more = _band(FORTUNE, row.luck), row.odds.fewer_plausible, row.odds.more_plausible
    if not fortune:
        return "The colours did about as well as expected."
    if row.luck >= LUCKY:
        if more > fewer:
            return f"{fortune}The odds were {ratio(more)} to be left with more plausible words."
        return f"{fortune}The words that were left are easy to tell apart."
    if fewer > more and fewer - row.odds.win <= NOISE and not row.solved:
        return f"{fortune}The odds were {ratio(row.odds.win)} to win, and it missed."
    if fewer > more:
        return f"{fortune}The odds were {ratio(fewer)} to be left with fewer plausible words."
    return f"{fortune}The words that were left are hard to tell apart."


def summary(review: Review) -> str:
    luck = review.luck_cost
    if review.won:
        result = f"Solved in {len(review.rows)}."
    elif review.over:
        result = f"Not solved this time, which counts as {review.score}."
    else:
        result = f"The game is not over: best play from here takes {review.rows[-1].expected_after:.2f} in all."
    added = f"{review.skill_cost:.2f}" if review.skill_cost >= 0.005 else "under 0.01"
    choices = "every guess of yours was a best one" if review.skill == TOP else f"your choices added {added}"
    fortune = "luck played no part" if abs(luck) < 0.005 else f"luck {'added' if luck > 0 else 'saved'} {abs(luck):.2f}"
    return f"{result} Best play expected {review.expected_at_start:.2f} guesses; {choices}, and {fortune}."


def _band(bands: tuple[tuple[int, str], ...], score: int) -> str:
    return next(text for least, text in bands if score >= least)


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


def review_without_spoilers(review: Review) -> Review:
    """Question marks replace the answers, the solver's own words, and each best guess that could have won.

    Withholding a best guess only when it was right would point at it. The player's other guesses stay.
    """
    mask = MARK * review.model.lexicon.length
    answers = {*(review.answers or ()), *(row.word for row in review.rows if row.solved)}
    harmless = {row.word for row in review.rows} - answers

    def could_win(word: str, turn: int) -> bool:
        earlier = review.rows[:turn]
        boards = zip(*(row.feedback.split(",") for row in earlier), strict=True)
        fits = (
            all(score(row.word, word) == cell for row, cell in zip(earlier, cells, strict=True)) for cells in boards
        )
        return word in answers or not earlier or review.rules.sequence or any(fits)

    def shown(word: str, turn: int) -> str:
        return mask if word not in harmless and could_win(word, turn) else word

    rows = [
        replace(
            row,
            word=row.word if row.word in harmless else mask,
            best=shown(row.best, turn),
            familiar_best=shown(row.familiar_best, turn),
            ignored=("not shown",) if row.ignored else (),  # Spelt out, they could add up to an answer.
            reason=discreet(row.reason),
            left=(),
        )
        for turn, row in enumerate(review.rows)
    ]
    named = {str(note.values.get("answer")).lower() for note in map(Note.of, review.notes)}
    return replace(
        review,
        rows=tuple(rows),
        answers=review.answers and (mask,) * len(review.answers),
        solver=review.solver and playthrough_without_spoilers(review.solver),
        notes=tuple(masked_notes(review.notes, answers | named)),
    )
