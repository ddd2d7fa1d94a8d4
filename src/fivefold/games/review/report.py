"""A finished review."""

import datetime as dt
import math
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from fivefold.games.position import Rules
from fivefold.games.review import wording
from fivefold.games.review.odds import Odds
from fivefold.games.review.scores import TOP, luck_score, rounded
from fivefold.games.review.sharing import SPOILER_TAGS, share_text
from fivefold.games.solving import Playthrough
from fivefold.models.model import Model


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
                    "skill_text": wording.on_skill(row, self.model),
                    "luck_text": wording.on_luck(row),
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
            "summary": wording.summary(self),
            "solver": self.solver
            and self.solver.to_dict() | {"offensive": sorted(self.model.offensive.intersection(self.solver.guesses))},
            "share": {style: self.share_text(style) for style in SPOILER_TAGS},
            "date": self.day and self.day.isoformat(),
            "number": self.number,
            "model": self.model.to_dict(),
            "rules": self.rules.to_dict(),
            "notes": list(self.notes),
        }
