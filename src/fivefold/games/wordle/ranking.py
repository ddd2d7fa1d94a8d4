"""What a way of choosing guesses hands back, and the one-turn figures that every suggestion shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fivefold.games.advice import Source, Suggestion
from fivefold.games.wordle.candidates import Candidates
from fivefold.models.model import Model


@dataclass(frozen=True)
class Ranking:
    best: Sequence[Suggestion]
    possible: Sequence[Suggestion]  # Among the words that could win now.
    source: Source
    coverage: float = 1.0
    nodes: int = 0
    notes: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Ranking":
        """The inverse of `asdict`."""
        best, possible = ([Suggestion(**one) for one in fields[name]] for name in ("best", "possible"))
        return cls(best, possible, fields["source"], fields["coverage"], fields["nodes"], tuple(fields["notes"]))


def described(suggestion: Suggestion, model: Model, candidates: Candidates) -> Suggestion:
    """`suggestion` with its one-turn figures, which are over every candidate. The win is a bucket of one."""
    guess = model.lexicon.index[suggestion.word]
    _, bucket, sizes = np.unique(
        model.lexicon.spelling.replies(guess, candidates.words), return_inverse=True, return_counts=True
    )
    total = candidates.weights.sum()
    chances = np.bincount(bucket, candidates.weights) / total
    return replace(
        suggestion,
        entropy=float(chances @ np.log2(1 / chances)),
        win_probability=float(candidates.weights[candidates.words == guess].sum() / total),
        expected_remaining=float(chances @ sizes),
        worst_bucket=int(sizes.max()),
    )
