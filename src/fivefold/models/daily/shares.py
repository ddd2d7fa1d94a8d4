"""The editor's mix of kinds. Nobody knows how fast it changes, so several rates of forgetting compete."""

import numpy as np

from fivefold.engine.arrays import Floats, Ints
from fivefold.models.daily.words import KINDS
from fivefold.storage.settings.priors import DailySettings

# The mix before any answer is seen, in the order of `KINDS`.
FIRST_MIX = np.array([0.85, 0.09, 0.03, 0.03])
RHYTHM_HALF_LIFE = 3.0
LEVEL_HALF_LIFE = 12.0
RHYTHM_SPREAD = 2.0
RHYTHM_MEMORY = 365


def faded(values: Floats, half_life: float) -> Floats:
    """Row t is the sum of the rows before t, the older counting less. There is one row more than was given."""
    sums, factor, reach = np.concatenate([np.zeros((1, *values.shape[1:])), values]), 0.5 ** (1 / half_life), 1
    while reach < len(sums):
        sums[reach:] += factor**reach * sums[:-reach]
        reach *= 2
    return sums


def blend(gains: Floats, memory: float) -> Floats:
    """`[day, rival]`: each rival's say, from the log likelihoods `[day, rival]` that it earned on earlier days."""
    merit = faded(gains, memory)
    say: Floats = np.exp(merit - merit.max(axis=1, keepdims=True))
    say /= say.sum(axis=1, keepdims=True)
    return say


def shares_over(kinds: Ints, settings: DailySettings) -> Floats:
    """`[day, kind]`: the mix expected on each day from the days before it, and last on the day after them all."""
    seen = np.eye(len(KINDS))[kinds]
    half_lives = settings.share_half_life_days * 2.0 ** np.arange(settings.share_rates)
    counts = np.stack([faded(seen, half_life) for half_life in half_lives], axis=1)
    counts += FIRST_MIX * settings.share_prior_days
    rivals = counts / counts.sum(axis=2, keepdims=True)
    gains = np.log(rivals[np.arange(len(kinds)), :, kinds])
    shares: Floats = np.einsum("dr,drk->dk", blend(gains, settings.share_memory_days), rivals)
    return shares


def rhythm(kinds: Ints, shares: Floats, unseen_days: int) -> Floats:
    """A factor on each kind's share: an editor may space a kind out, or run it in bursts."""
    seen = np.eye(len(KINDS))[kinds]
    # The last few days are set against the last few weeks, so that a lasting change of share is not read as a burst.
    scale = (1 - 0.5 ** (1 / LEVEL_HALF_LIFE)) / (1 - 0.5 ** (1 / RHYTHM_HALF_LIFE))
    excess = faded(seen - shares[:-1], RHYTHM_HALF_LIFE) - scale * faded(seen - shares[:-1], LEVEL_HALF_LIFE)
    excess[:, 0] = 0  # The originals are what the others are measured against.
    weights = 0.5 ** (np.arange(len(kinds))[::-1] / RHYTHM_MEMORY)
    slopes = np.zeros(len(KINDS))
    for _ in range(5):
        chances = shares[:-1] * np.exp(slopes * excess[:-1])
        chances /= chances.sum(axis=1, keepdims=True)
        gradient = weights @ ((seen - chances) * excess[:-1]) - slopes / RHYTHM_SPREAD**2
        curvature = weights @ (chances * (1 - chances) * excess[:-1] ** 2) + 1 / RHYTHM_SPREAD**2
        slopes += np.clip(gradient / curvature, -1, 1)
    factors: Floats = np.exp(np.clip(slopes * excess[-1] * 0.5 ** (unseen_days / RHYTHM_HALF_LIFE), -2, 2))
    return factors
