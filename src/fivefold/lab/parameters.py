"""The settings as a researcher sees them, read off the one schema."""

import math
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from fivefold.models.catalog import MODEL_NAMES
from fivefold.settings import Settings, Spec, walk


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    default: Any
    value: Any
    spec: Spec

    @property
    def choices(self) -> tuple[Any, ...]:
        """Empty for a number."""
        if self.name == "model":
            return MODEL_NAMES
        if self.kind is bool:
            return (False, True)
        return get_args(self.kind) if get_origin(self.kind) is Literal else ()

    @property
    def ends(self) -> tuple[float, float]:
        """Of a number's range, on the scale on which it is tuned."""
        return self._scaled(self.spec.low or 0), self._scaled(self.spec.high or 0)

    def at(self, share: float) -> float:
        """The value that lies this share of the way through the range."""
        low, high = self.ends
        place = low + share * (high - low)
        value: float = self.tidy(math.exp(place) if self.spec.log else place)
        return value

    def share(self, value: float) -> float:
        low, high = self.ends
        return (self._scaled(value) - low) / (high - low)

    def tidy(self, value: Any) -> Any:
        """A value as one would write it in a config: four digits are more than 360 days can tell apart."""
        if self.choices:
            return value
        rounded = round(value) if self.kind is int else float(f"{value:.4g}")
        return self.kind(min(max(rounded, self.spec.low or 0), self.spec.high or 0))

    def to_dict(self) -> dict[str, Any]:
        kind = {Literal: "choice", str: "choice", dict: "table"}.get(
            get_origin(self.kind) or self.kind
        ) or self.kind.__name__
        return {
            "name": self.name,
            "type": kind,
            "low": self.spec.low,
            "high": self.spec.high,
            "choices": list(self.choices),
            "log": self.spec.log,
            "default": self.default,
            "value": self.value,
            "stage": self.spec.stage,
            "tunable": self.spec.tunable,
            "help": self.spec.help,
        }

    def _scaled(self, value: float) -> float:
        return math.log(value) if self.spec.log else value


def parameters_of(settings: Settings) -> list[Parameter]:
    pairs = zip(walk(settings), walk(Settings()), strict=True)
    return [Parameter(name, kind, default, value, spec) for (name, kind, value, spec), (_, _, default, _) in pairs]
