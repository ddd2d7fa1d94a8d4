"""Settings of the dated models."""

from dataclasses import dataclass, field

from fivefold.storage.settings.schema import setting


@dataclass(frozen=True)
class CooldownSettings:
    original_weight: float = setting(0.75, "Base weight of the original answers", "prior", 0.001, 10.0)


@dataclass(frozen=True)
class PriorSettings:
    """A TOML table for each dated model."""

    cooldown: CooldownSettings = field(default_factory=CooldownSettings)
