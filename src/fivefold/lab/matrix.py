"""Named profiles from a TOML file, side by side."""

import difflib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from fivefold.errors import InputError
from fivefold.games.game import Rules
from fivefold.games.wordle.strategies import cost_of
from fivefold.host.files import read_file
from fivefold.lab.backtest import run_backtests
from fivefold.lab.comparison import pairing
from fivefold.lab.evidence import Evidence
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.notes import quoted
from fivefold.rules.objective import Objective
from fivefold.settings import read_toml

SHIPPED = Path(__file__).parent / "matrices"
MAX_PROFILES = 200
# A profile's own keys. Any other is a setting.
KEYS: dict[str, type] = {"strategy": str, "objective": str, "mode": str, "openers": list, "play": bool}


def shipped_matrices() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def read_matrix(given: Path, base: Profile) -> list[Profile]:
    """Each profile is `base`, under the file's `[common]` table, under its own. `given` may name a shipped file."""
    path = SHIPPED / f"{given}.toml" if str(given) in shipped_matrices() and not given.is_file() else given
    if not path.exists():
        raise InputError(f"There is no file {given}. The shipped matrices are {', '.join(shipped_matrices())}.")
    tables = read_toml(read_file(path))
    profiles, common = tables.pop("profiles", None), tables.pop("common", {})
    if tables or not isinstance(profiles, dict) or not profiles:
        found = f", and has {quoted(next(iter(tables)))}" if tables else ""
        raise InputError(f"{path} should hold [profiles.NAME] tables and perhaps a [common] one{found}.")
    if len(profiles) > MAX_PROFILES:
        raise InputError(f"{path} has {len(profiles):,} profiles; the limit is {MAX_PROFILES}.")
    base = _overlaid(base, common, f"{path}, [common]")
    return [
        _overlaid(replace(base, name=name), table, f"{path}, profile {quoted(name)}")
        for name, table in profiles.items()
    ]


def run_matrix(evidence: Evidence, profiles: Sequence[Profile], runner: Runner, *, reuse: bool) -> dict[str, Any]:
    """Every profile is paired with the first."""
    first, *others = run_backtests(evidence, profiles, runner, reuse=reuse)
    rows = [first.summary(), *(other.summary() | pairing(other, first) for other in others)]
    return {"profiles": [row | {"reused": one.reused} for row, one in zip(rows, [first, *others], strict=True)]}


def _overlaid(profile: Profile, table: object, where: str) -> Profile:
    if not isinstance(table, dict):
        raise InputError(f"{where} must be a table of changes.")
    own = {key: value for key, value in table.items() if key in KEYS}
    changes = {key: value for key, value in table.items() if key not in KEYS}
    for key, value in own.items():
        if not isinstance(value, KEYS[key]):
            raise InputError(f"{where}: {key} must be a {KEYS[key].__name__}, not {quoted(str(value))}.")
    for key in changes:
        if key != "model" and (close := difflib.get_close_matches(key[:50], KEYS, n=1, cutoff=0.85)):
            raise InputError(f"{where}: there is no key {quoted(key)}. Did you mean {close[0]}?")
    settings = profile.settings.overlaid(changes, where)
    try:
        strategy = own.get("strategy", profile.strategy).lower()
        if strategy != "optimal":
            cost_of(strategy)
        return Profile(
            profile.name,
            settings,
            Rules(mode=own.get("mode", profile.rules.mode)),
            strategy,
            Objective.parse(own.get("objective", str(profile.objective))),
            tuple(str(word).lower() for word in own.get("openers", profile.openers)),
            own.get("play", profile.play),
        )
    except InputError as error:
        raise InputError(f"{where}: {error}") from error
