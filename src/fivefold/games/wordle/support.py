"""Which candidates the search takes into account. A long tail of unlikely words is left out."""

import math
from typing import NamedTuple

import numpy as np

from fivefold.engine.arrays import reply_type
from fivefold.games.player import Player
from fivefold.games.wordle.candidates import Candidates
from fivefold.models.lexicon import Lexicon

# Sizes of support for `REFERENCE_NODES`. Work grows about as the square of the size.
REFERENCE_NODES = 150_000_000
NODES_PER_SECOND = 150_000_000
ALWAYS_WORDS, FLAT_TAIL_WORDS, EXACT_WORDS, SHORTLIST_WORDS = 48, 150, 500, 4_000
# Leaving out more than this is worse than giving up on a proof.
LEAST_COVERAGE = 0.75
PROOF_COVERAGE = 0.99
MAX_TABLE_BYTES = 2**29  # For advice; a proof has `--memory`.


class Support(NamedTuple):
    candidates: Candidates
    coverage: float
    large: bool  # Whether an exact search is unlikely to finish.


def table_bytes(words: int, lexicon: Lexicon) -> int:
    return words * len(lexicon) * reply_type(lexicon.length).itemsize


def covering(candidates: Candidates, coverage: float) -> int:
    """The fewest words that hold this share of the weight, without parting equally likely ones."""
    weights = candidates.weights
    last = min(int(np.searchsorted(weights.cumsum(), coverage * weights.sum())), len(weights) - 1)
    return int((weights >= weights[last]).sum())


def choose_support(candidates: Candidates, player: Player, *, opening: bool) -> Support:
    """An opener is chosen once and remembered, so it is worth valuing on more words than a proof could reach."""
    weights, seconds = candidates.weights, player.budget.seconds
    nodes = player.node_limit if seconds is None else min(player.node_limit, seconds * NODES_PER_SECOND)
    scale = max(1.0, math.sqrt(nodes / REFERENCE_NODES))
    wanted = max(covering(candidates, player.settings.search.coverage), int(ALWAYS_WORDS * scale))

    def capped(most: int) -> tuple[int, float]:
        size = min(wanted, len(weights)) if wanted <= most or len(weights) <= most else (weights > weights[most]).sum()
        return int(size), float(weights[:size].sum() / weights.sum())

    size, coverage = capped(int(EXACT_WORDS * scale))
    # Hundreds of equally unlikely words make the search far slower, and hardly ever change its choice.
    above_flat = int((weights > weights[max(size - 1, 0)]).sum())
    if size - above_flat > FLAT_TAIL_WORDS * scale and capped(above_flat)[1] >= LEAST_COVERAGE:
        size, coverage = capped(above_flat)
    large = coverage < min(1.0 if opening else LEAST_COVERAGE, player.settings.search.coverage)
    if large:
        size, coverage = capped(SHORTLIST_WORDS)
        if coverage < LEAST_COVERAGE:  # The weights are flat, so there is no tail to leave out.
            size, coverage = capped(len(weights))
    return Support(candidates.head(size), coverage, large)


def proof_support(candidates: Candidates, coverage: float | None) -> tuple[Candidates, float]:
    """The words that a proof is about, and their share of the weight: all, unless there is a long tail."""
    weights, size = candidates.weights, len(candidates)
    if coverage is not None:
        size = covering(candidates, coverage)
    elif size > SHORTLIST_WORDS:
        size = min(covering(candidates, PROOF_COVERAGE), int((weights > weights[SHORTLIST_WORDS]).sum()))
        if weights[:size].sum() < LEAST_COVERAGE * weights.sum():
            size = len(candidates)
    return candidates.head(size), float(weights[:size].sum() / weights.sum())
