"""A candidate against a baseline on the same days, and whether it should take the baseline's place."""

import math
from typing import Any, NamedTuple

from fivefold.lab.backtest import Backtest, Safety, run_backtests
from fivefold.lab.evidence import Evidence
from fivefold.lab.plan import FOLD_DAYS
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import paired
from fivefold.models.history import ONE_DAY, Span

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
            fold.to_dict() | {"candidate": _within(ours, fold).mean, "baseline": _within(theirs, fold).mean}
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
