"""Ways of playing side by side on the same days: a candidate against a baseline, a matrix of profiles, or openers."""

import difflib
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.games.game import Rules
from fivefold.games.wordle.strategies import cost_of
from fivefold.host.files import read_file
from fivefold.lab.backtest import Backtest, Safety, run_backtests
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.plan import FOLD_DAYS
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import paired
from fivefold.models.history import ONE_DAY, Span
from fivefold.notes import quoted
from fivefold.results import to_json
from fivefold.rules.objective import Objective
from fivefold.settings import read_toml

# A search may cover less than the baseline's only while it still covers this much.
ENOUGH_COVERAGE = 0.99


class Verdict(NamedTuple):
    promote: bool
    reason: str


def compare(
    evidence: Evidence, candidate: Profile, baseline: Profile, runner: Runner, *, reuse: bool = True
) -> dict[str, Any]:
    ours, theirs = run_backtests(evidence, [candidate, baseline], runner, reuse=reuse)
    differences = pairing(ours, theirs)
    return {
        "candidate": ours.summary() | {"reused": ours.reused},
        "baseline": theirs.summary() | {"reused": theirs.reused},
        **differences,
        "folds": [
            to_json(fold) | {"candidate": _within(ours, fold).mean, "baseline": _within(theirs, fold).mean}
            for fold in folds_of(evidence)
        ],
        **judge(ours.safety, theirs.safety, differences)._asdict(),
    }


def pairing(ours: Backtest, theirs: Backtest) -> dict[str, Any]:
    """Guesses are paired if both played; log losses, if neither ruled an answer out."""
    finite = math.inf not in ours.surprises + theirs.surprises
    return {
        "paired_guesses": paired(ours.lengths, theirs.lengths) if ours.profile.play and theirs.profile.play else None,
        "paired_log_loss": paired(ours.surprises, theirs.surprises) if finite else None,
    }


def veto(ours: Safety, theirs: Safety) -> str | None:
    """Why no gain in the mean could make up for this candidate, if so."""
    if ours.losses > theirs.losses:
        return f"it loses more games, {ours.losses} against {theirs.losses}"
    if ours.ruled_out > theirs.ruled_out:
        return f"it rules out more of the answers, {ours.ruled_out} against {theirs.ruled_out}"
    if ours.coverage < min(theirs.coverage, ENOUGH_COVERAGE):
        return f"its search covers less of the probability, {ours.coverage:.1%} against {theirs.coverage:.1%}"
    return None


def judge(ours: Safety, theirs: Safety, differences: dict[str, Any]) -> Verdict:
    """Losses, then coverage, then the mean, then log loss. A difference counts only if its interval leaves out 0."""
    if reason := veto(ours, theirs):
        return Verdict(False, reason)
    if ours.losses < theirs.losses:
        return Verdict(True, f"it loses fewer games, {ours.losses} against {theirs.losses}")
    guesses, log_loss = ((differences[name] or {}).get("interval") for name in ("paired_guesses", "paired_log_loss"))
    if guesses is None:
        return Verdict(False, "there are too few days for an interval")
    if guesses[0] > 0:
        return Verdict(False, "it takes more guesses")
    if guesses[1] < 0:
        return Verdict(True, "it takes fewer guesses")
    if log_loss and log_loss[1] < 0:
        return Verdict(True, "its log loss is lower, and it is not shown to take more guesses")
    return Verdict(False, "neither its guesses nor its log loss are shown to be better")


def folds_of(evidence: Evidence) -> list[Span]:
    """The days in folds, oldest first, counted back from the last day as the plan's are."""
    span = evidence.span
    lasts = [span.last - ONE_DAY * back for back in range(0, span.length, FOLD_DAYS)]
    folds = [Span(max(span.first, last - ONE_DAY * (FOLD_DAYS - 1)), last) for last in reversed(lasts)]
    return [fold for fold in folds if any(day in evidence.history.answers for day in fold.days())]


def _within(backtest: Backtest, span: Span) -> Backtest:
    return Backtest(backtest.profile, tuple(day for day in backtest.days if span.first <= day.date <= span.last))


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
