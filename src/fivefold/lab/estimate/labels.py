"""Exact costs for the guesses of a position that are worth telling apart."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fivefold.lab.estimate.field import Field
from fivefold.lab.evidence import Evidence
from fivefold.lab.positions import Spot
from fivefold.lab.profile import Profile

# Places in each of the engine's orders: the contenders, and a thinning sample of those behind them.
PLACES = (*range(10), 15, 25, 40, 70, 120, 200)


def label(evidence: Evidence, profile: Profile, spots: Sequence[Spot]) -> list[dict[str, Any]]:
    return [spot.to_dict() | _labels(Field(spot.position(evidence, profile), profile)) for spot in spots]


def _labels(field: Field) -> dict[str, Any]:
    """`costs` is None for a position that is out of reach."""
    places = [place for place in PLACES if place < len(field.guesses)]
    rows = np.unique([field.order(estimate)[places] for estimate in field.estimates.values()])
    searcher, weight = field.yardstick.searcher(), field.yardstick.weight
    return {
        "costs": field.yardstick.within_reach(lambda: [searcher.cost(int(g)) / weight for g in field.guesses[rows]]),
        "features": field.features[rows].tolist(),
        "estimates": {name: estimate[rows].tolist() for name, estimate in field.estimates.items()},
    }
