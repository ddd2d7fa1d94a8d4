"""Settings of the dated models."""

from dataclasses import dataclass, field

from fivefold.storage.settings.schema import Spec, setting

MAX_MULTIPLIER = 1e6


def _tuned(default: float, help: str, low: float, high: float, *, log: bool = False) -> float:
    return setting(default, help, "prior", low, high, tunable=True, log=log)


@dataclass(frozen=True)
class CooldownSettings:
    original_weight: float = _tuned(0.75, "Base weight of the original answers and your additions", 0.001, 10, log=True)
    other_weight: float = _tuned(0.5, "Base weight of other past answers", 0.0, 10)
    days: int = setting(365, "Days after a use for which a word stays at the floor", "prior", 0, 5000, tunable=True)
    floor: float = _tuned(0.01, "Recency of a word that was just used", 0.0, 1)
    midpoint_days: float = _tuned(1680.0, "Days after a use at which recency has half recovered", 0.0, 10_000)
    steepness: float = _tuned(0.03054, "How quickly recency recovers, a day", 0.0001, 1, log=True)
    tail_share: float = _tuned(0.066, "The probability that all other accepted words share", 0.0, 0.9)


@dataclass(frozen=True)
class PriorSettings:
    """A TOML table for each dated model, and one of words."""

    cooldown: CooldownSettings = field(default_factory=CooldownSettings)
    multipliers: dict[str, float] = field(
        default_factory=dict, hash=False, metadata={"spec": Spec("A factor on the weight of each word named", "prior")}
    )
