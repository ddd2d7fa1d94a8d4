"""`cooldown`: the original answers, each resting after a use by a fixed curve."""

import numpy as np

from fivefold.engine.arrays import Floats
from fivefold.models.occasion import Occasion
from fivefold.storage.settings.priors import CooldownSettings


def recency(ages: Floats, curve: CooldownSettings) -> Floats:
    """The factor on a word last used so many days ago. An infinite age gives 1."""
    recovered = 0.5 + 0.5 * np.tanh(curve.steepness * (ages - curve.midpoint_days) / 2)  # The logistic function.
    return np.where(ages < curve.days, curve.floor, curve.floor + (1 - curve.floor) * recovered)


def rested_weights(occasion: Occasion, recencies: Floats) -> Floats:
    """Base times recency times multiplier, beside a flat tail of all other words."""
    curve = occasion.settings.cooldown
    original, used = occasion.listed("original-answers"), np.isfinite(occasion.ages)
    base = np.where(original, curve.original_weight, curve.other_weight * used)
    head, tail = base * recencies * occasion.multipliers, ~(original | used) * occasion.multipliers
    return _scaled(head, 1 - curve.tail_share) + _scaled(tail, curve.tail_share)


def weights(occasion: Occasion) -> Floats:
    return rested_weights(occasion, recency(occasion.ages, occasion.settings.cooldown))


def _scaled(values: Floats, total: float) -> Floats:
    return values * (total / values.sum()) if values.any() else values
