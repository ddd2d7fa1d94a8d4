"""Searching a position with its guesses in each order."""

from collections.abc import Sequence
from typing import Any

from fivefold.engine.arrays import Floats, Ints
from fivefold.engine.search.searcher import NO_CEILING
from fivefold.lab.estimate.field import Field
from fivefold.lab.evidence import Evidence
from fivefold.lab.positions import Spot
from fivefold.lab.profile import Profile


def try_orders(
    evidence: Evidence, profile: Profile, coefficients: Floats, spots: Sequence[Spot]
) -> list[dict[str, Any] | None]:
    """For each position, the figures of each order; None if it is out of reach."""
    fields = (Field(spot.position(evidence, profile), profile) for spot in spots)
    return [_try_orders(field, coefficients, profile.settings.book.shortlist) for field in fields]


def _try_orders(field: Field, coefficients: Floats, shortlist: int) -> dict[str, Any] | None:
    estimates = field.estimates | {"ridge": field.features @ coefficients}
    return field.yardstick.within_reach(
        lambda: {
            name: _search(field, field.order(estimate), shortlist)
            | {"measuring_nodes": 0 if name == "bound" else field.measuring_nodes}
            for name, estimate in estimates.items()
        }
    )


def _search(field: Field, order: Ints, shortlist: int) -> dict[str, float]:
    """Prove the optimum, trying each guess whose bound is below the best cost so far."""
    searcher, best, bests = field.yardstick.searcher(), NO_CEILING, []
    for guess, bound in zip(field.guesses[order].tolist(), field.bounds[order].tolist(), strict=True):
        if bound < best:
            best = min(best, searcher.cost(guess, best))
        bests.append(best)
    first, listed = ((cost - best) / field.yardstick.weight for cost in (bests[0], bests[:shortlist][-1]))
    return {"nodes": searcher.nodes, "first_regret": first, "shortlist_regret": listed}
