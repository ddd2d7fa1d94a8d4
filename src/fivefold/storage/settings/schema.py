"""How a setting is declared. Validation, `lab parameters` and studies all derive from this."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Stage = Literal["prior", "search", "book", "recovery"]


@dataclass(frozen=True)
class Spec:
    help: str
    stage: Stage
    low: float | None = None
    high: float | None = None
    tunable: bool = False
    log: bool = False  # Whether tuning samples it on a logarithmic scale.


def setting(
    default: T,
    help: str,
    stage: Stage,
    low: float | None = None,
    high: float | None = None,
    *,
    tunable: bool = False,
    log: bool = False,
) -> T:
    return field(default=default, metadata={"spec": Spec(help, stage, low, high, tunable, log)})


def walk(section: Any, prefix: str = "") -> Iterator[tuple[str, Any, Any, Spec]]:
    """Each setting's dotted name, type, value and declaration."""
    for entry in fields(section):
        value = getattr(section, entry.name)
        if is_dataclass(value):
            yield from walk(value, f"{prefix}{entry.name}.")
        elif "spec" in entry.metadata:
            yield prefix + entry.name, entry.type, value, entry.metadata["spec"]
