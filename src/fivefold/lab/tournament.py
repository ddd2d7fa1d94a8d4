"""Openers against each other on real days."""

from collections.abc import Sequence
from dataclasses import replace

from fivefold.games.openers import Column, Opener, OpenerQuery, OpenerRanking, rank_openers
from fivefold.lab.backtest import run_backtests
from fivefold.lab.evidence import Evidence
from fivefold.lab.profile import Profile
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import block_interval, paired
from fivefold.notes import percent

COLUMNS = {
    "mean": Column("Mean", "{:.4f}".format),
    "four_or_more": Column("4 or more", percent),
    "losses": Column("Lost", "{:,}".format),
    "difference": Column("Behind", "{:+.4f}".format),
    "difference_interval": Column("95% interval", lambda span: "{:+.3f} to {:+.3f}".format(*span)),
    "entropy": Column("Bits", "{:.3f}".format),
}
LUCK = "A lead whose interval includes 0 may be luck. --strategy optimal without days ranks by expected guesses."


def tournament(query: OpenerQuery, evidence: Evidence, profile: Profile, runner: Runner) -> OpenerRanking:
    """The query's words or, with none, its leaders by entropy on the first morning. `profile` plays on from them."""
    start = evidence.start(profile, evidence.days[0])
    field = rank_openers(replace(query, start=start, player=replace(query.player, strategy="entropy"), exact=False))
    profiles = [replace(profile, openers=opener.words) for opener in field.openers]
    results = sorted(
        zip(field.openers, run_backtests(evidence, profiles, runner), strict=True), key=lambda pair: pair[1].mean
    )
    leader = results[0][1].lengths
    openers = [
        Opener(
            opener.words, {"entropy": opener.figures["entropy"], "losses": test.losses} | _figures(test.lengths, leader)
        )
        for opener, test in results
    ]
    days = evidence.days
    return OpenerRanking(
        tuple(openers[::-1] if query.worst else openers),
        COLUMNS,
        f"Openers on the real days from {days[0]} to {days[-1]} ({len(days):,}), then {profile.strategy} play",
        proven=False,
        notes=(*field.notes, *[LUCK] * (len(openers) > 1)),
        details={"from": days[0].isoformat(), "to": days[-1].isoformat(), "days": len(days)},
    )


def _figures(lengths: Sequence[int], leader: Sequence[int]) -> dict[str, object]:
    behind = paired(lengths, leader)
    return {
        "mean": sum(lengths) / len(lengths),
        "interval": block_interval(lengths),
        "four_or_more": sum(length >= 4 for length in lengths) / len(lengths),
        "difference": behind["difference"],
        "difference_interval": None if lengths == leader else behind["interval"],
    }
