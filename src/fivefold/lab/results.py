"""Result files. Each says what it was measured on; a summary is one without the answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from fivefold.formats.documents import Format
from fivefold.lab.benchmarks.running import machine
from fivefold.lab.evidence import Evidence
from fivefold.lab.profile import Profile

FORMAT = Format("result", 1)
# The fields that name words of single days, and so could give the NYT's answers away, or a path on this machine.
DETAILS = ("games", "positions", "first_guesses", "config")

Result = dict[str, Any]


def result_of(kind: str, evidence: Evidence, profiles: Sequence[Profile], figures: Mapping[str, Any]) -> Result:
    context = {"sealed": evidence.sealed, "identity": evidence.identity(*profiles), "machine": machine()}
    return FORMAT.stamp({"kind": kind, **evidence.span.to_dict(), **figures, **context})


def without_details(value: Any) -> Any:
    if isinstance(value, dict):
        kept = (name for name in value if name not in DETAILS or isinstance(value[name], int))  # A count may stay.
        return {name: without_details(value[name]) for name in kept}
    return [without_details(item) for item in value] if isinstance(value, list) else value
