"""Reading maybe-wordle's `prior.toml` as settings of the `cooldown` model."""

import difflib
from collections.abc import Collection, Mapping
from typing import Any

from fivefold.errors import InputError

NOTE = "%s is read as maybe-wordle's, for the cooldown model. Its search knobs are not needed and are ignored."
RENAMED = {
    "base_seed_weight": "cooldown.original_weight",
    "base_history_only_weight": "cooldown.other_weight",
    "cooldown_days": "cooldown.days",
    "cooldown_floor": "cooldown.floor",
    "midpoint_days": "cooldown.midpoint_days",
    "logistic_k": "cooldown.steepness",
    "fallback_prior_mass": "cooldown.tail_share",
    "manual_weights": "multipliers",
}
RECOVERY_MODES = {"strict": "refuse", "uniform_over_support": "uniform", "epsilon_repair": "frequency"}
OTHER_SIGNS = ("proxy_weights", "exact_threshold", "search_policy_mode")


def is_maybe_wordle(tables: Mapping[str, Any]) -> bool:
    recovery = tables.get("recovery")
    if isinstance(recovery, dict) and ("epsilon_scale" in recovery or str(recovery.get("mode")) in RECOVERY_MODES):
        return True
    return any(key in tables for key in (*RENAMED, *OTHER_SIGNS))


def translate(tables: Mapping[str, Any], ours: Collection[str], source: object) -> dict[str, Any]:
    """Changes to the settings, by our names. Keys that are `ours` already pass through."""
    changes: dict[str, Any] = {"model": "cooldown"}
    for key, value in tables.items():
        if key == "recovery" and isinstance(value, dict):
            if "mode" in value:
                changes["recovery.mode"] = RECOVERY_MODES.get(str(value["mode"]), value["mode"])
        elif key in RENAMED or key in ours:
            changes[RENAMED.get(key, key)] = value
        elif close := difflib.get_close_matches(key[:50], RENAMED, n=1, cutoff=0.88):
            raise InputError(f"{source}: there is no setting {key!r}. Did you mean {close[0]}?")
    return changes


def in_its_terms(message: str) -> str:
    """A complaint about our setting, naming the key that the file has."""
    for theirs, ours in RENAMED.items():
        message = message.replace(f": {ours} ", f": {theirs} ")
    return message
