"""A finished review: its scores and odds, in figures, in words and as text to post."""

from __future__ import annotations

import datetime as dt
import math
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import reduce
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fivefold.coach.spoilers import MARK, is_withheld, masked_notes, playthrough_without_spoilers
from fivefold.engine.arrays import Floats, Ints
from fivefold.errors import InputError
from fivefold.formats.shares import Share
from fivefold.games.boards.layout import hit_chances, layout_of
from fivefold.games.boards.rows import columns_of, is_solved
from fivefold.games.evaluation import Playthrough
from fivefold.games.game import Position, Rules, game_named
from fivefold.models.model import Model
from fivefold.notes import note_fields, percent, quoted
from fivefold.rules.feedback import GREEN, GREY, YELLOW, Row, encode, score
from fivefold.rules.words import shout

if TYPE_CHECKING:
    from fivefold.models.model import Model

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


STEPS_PER_DOUBLING = 32


@dataclass(frozen=True)
class Odds:
    """Chances as they stood before the guess.

    Several boards are taken as independent, and compared by the product of their words left.
    """

    win: float  # Of solving a board with this guess.
    landing: float  # Of these very colours; 0 if no answer of the model gives them.
    fewer: float  # Of being left with fewer words than these colours leave. A win leaves none.
    more: float


class _Replies(NamedTuple):
    """One board's replies to a guess, by code."""

    chances: Floats
    sizes: Ints
    seen: int


def odds_of(before: Position, after: Position) -> Odds:
    model, layout, columns = before.model, before.derived(layout_of), after.derived(layout_of).columns
    guess, winning = model.lexicon.index[after.rows[-1].guess], encode(GREEN * model.lexicon.length)
    boards = []
    for group in layout.groups:
        codes = model.lexicon.spelling.replies(guess, group.candidates.words)
        masses = np.bincount(codes, group.candidates.weights, winning + 1)
        sizes = np.bincount(codes[codes != winning], minlength=winning + 1)
        boards += [_Replies(masses / masses.sum(), sizes, encode(columns[one][-1].feedback)) for one in group.boards]
    win = min(1.0, float(hit_chances(model, layout)[guess]))
    landing = float(np.prod([board.chances[board.seen] for board in boards]))
    if not landing:
        return Odds(win, 0.0, 0.0, 0.0)
    # Logarithms turn the product into a sum, whose distribution is a convolution.
    steps = [board.sizes if len(boards) == 1 else _logarithms(board.sizes) for board in boards]
    spread = reduce(np.convolve, (np.bincount(step, board.chances) for step, board in zip(steps, boards, strict=True)))
    seen = sum(int(step[board.seen]) for step, board in zip(steps, boards, strict=True))
    return Odds(win, landing, min(1.0, float(spread[:seen].sum())), min(1.0, float(spread[seen + 1 :].sum())))


def _logarithms(sizes: Ints) -> Ints:
    """A solved board counts as half a word."""
    steps: Ints = np.rint(np.log2(np.maximum(2 * sizes, 1)) * STEPS_PER_DOUBLING).astype(np.int64)
    return steps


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

    @property
    def solved(self) -> bool:
        """Whether it solved a board."""
        return self.words_after.count(0) > self.words_before.count(0)


@dataclass(frozen=True, kw_only=True)
class Review:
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

    def to_dict(self) -> dict[str, Any]:
        """What `fivefold review --json` prints."""
        return {
            "rows": [
                asdict(row)
                | {
                    "best_offensive": row.best in self.model.offensive,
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
            "number": self.number,
            "model": self.model.to_dict(),
            "rules": self.rules.to_dict(),
            **note_fields(self.notes),
        }


EXCELLENT, LUCKY, EVEN = 95, 62, 38
PRAISE = ((EXCELLENT, "Excellent. "), (85, "A strong guess. "), (70, "A fair guess. "), (0, ""))
FORTUNE = ((85, "Very lucky. "), (LUCKY, "Lucky. "), (EVEN, ""), (15, "Unlucky. "), (0, "Very unlucky. "))
NOTABLE_RISK, NOTABLE_WIN = 0.005, 0.02
PLAIN_DENOMINATOR = 20


def on_skill(row: ReviewedRow, model: Model) -> str:
    said = _against_the_best(row, model)
    if row.ignored:
        lead = "It could afford to set clues aside" if row.skill >= EXCELLENT else "Clues not used"
        said += f" {lead}: {'; '.join(row.ignored)}."
    return said


def _against_the_best(row: ReviewedRow, model: Model) -> str:
    best = "Another word" if is_withheld(row.best) else model.display(row.best)
    if row.skill == TOP:
        if is_withheld(row.best):
            return "A best guess."
        return "The solver's choice too." if row.word == row.best else f"As good as the solver's choice, {best}."
    saving = f"{row.skill_cost:.2f}" if row.skill_cost >= 0.005 else "under 0.01"
    gain = f"saves {saving} guesses on average" if row.skill_cost > NOISE else "is no quicker, but safer"
    if row.loss_probability - row.best_loss_probability < NOTABLE_RISK:
        return f"{_band(PRAISE, row.skill)}{best} {gain}."
    return (
        f"{best} {gain}: it loses {percent(row.best_loss_probability)} of games, not {percent(row.loss_probability)}."
    )


def on_luck(row: ReviewedRow) -> str:
    odds, several = row.odds, sum(map(bool, row.words_before)) > 1
    fortune = _band(FORTUNE, row.luck)
    if not odds.landing:
        return f"{fortune}No answer of the model gives these colours, so they came as a surprise."
    if odds.landing > 1 - NOISE:
        return "It was the only word left." if row.solved and not several else "These colours were certain."
    if row.solved and not several:
        return f"{fortune}The odds were {ratio(odds.win)} to win."
    chances = [] if several else [f"{ratio(odds.landing)} to land here"]
    if odds.win < 1 - NOISE and (row.solved or odds.win >= NOTABLE_WIN):
        chances.append(f"{ratio(odds.win)} to {'solve a board' if several else 'win'}")
    chance, what = max((odds.fewer, "fewer"), (odds.more, "more"))
    if chance > NOISE and (several or what == "more" or chance - odds.win > NOISE):
        chances.append(f"{ratio(chance)} to be left with {what} words")
    said = f"The odds were {', '.join(chances)}." if chances else "Other colours would have left as many words."
    if row.luck < EVEN and odds.more > odds.fewer:
        said += " But the words that are left are hard to tell apart."
    elif row.luck >= LUCKY and odds.fewer > odds.more:
        said += " But the words that are left are easy to tell apart."
    return fortune + said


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


def ratio(chance: float) -> str:
    """`3 in 4`, or `about 1 in 37`. What is not certain never reads as certain."""
    plain = Fraction(chance).limit_denominator(PLAIN_DENOMINATOR)
    if not 0 < plain < 1 or abs(plain - chance) > 1e-12:
        if 0.15 <= chance <= 0.85:
            plain = Fraction(chance).limit_denominator(10)
        else:
            rare = Fraction(1, round(1 / max(min(chance, 1 - chance), NOISE)))
            plain = rare if chance < 0.5 else 1 - rare
    return f"{'about ' * (abs(plain - chance) > 1e-12)}{plain.numerator:,} in {plain.denominator:,}"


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

    rows = [
        replace(
            row,
            word=row.word if row.word in harmless else mask,
            best=mask if row.best not in harmless and could_win(row.best, turn) else row.best,
            ignored=("not shown",) if row.ignored else (),  # Spelt out, they could add up to an answer.
        )
        for turn, row in enumerate(review.rows)
    ]
    return replace(
        review,
        rows=tuple(rows),
        answers=review.answers and (mask,) * len(review.answers),
        solver=review.solver and playthrough_without_spoilers(review.solver),
        notes=tuple(masked_notes(review.notes, answers)),
    )
