"""The days that took four guesses or more, and what playing for three would have changed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fivefold.lab.backtest import Day, Recorder, run_backtests, runs_of
from fivefold.lab.evidence import Evidence, Profile
from fivefold.lab.runner import Runner
from fivefold.lab.statistics import mean_of, paired
from fivefold.rules.objective import Objective

TARGET = 3
ROUNDING = 1e-9


def find_gap(evidence: Evidence, profile: Profile, runner: Runner) -> dict[str, Any]:
    """Playing for three starts from the same opener, so the two games part only where the objectives do."""
    (backtest,) = run_backtests(evidence, [profile], runner, reuse=True)
    played = {day.date: day for day in backtest.days}
    tasks = [[played[day] for day in run] for run in runs_of(played)]
    days = [day for run in runner.map("Playing for three", partial(_replay, evidence, profile), tasks) for day in run]
    long = [day for day in days if day["length"] > TARGET]
    usual, bold = ([day[name] for day in days] for name in ("length", "length_for_three"))
    return {
        "profile": profile.to_dict(),
        "days": len(days),
        "long": len(long),
        "reach": {
            reach: sum(day["reach"] == reach for day in long) for reach in ("certain", "likelier", "no likelier")
        },
        "usual": _side(usual, [day["chance"] for day in days], profile),
        "for_three": _side(bold, [day["best_chance"] for day in days], profile),
        "rescued": sum(day["length_for_three"] <= TARGET for day in long),
        "spoiled": sum(ours > TARGET >= theirs for ours, theirs in zip(bold, usual, strict=True)),
        "paired_guesses": paired(bold, usual),
        "games": [day for day in days if max(day["length"], day["length_for_three"]) > TARGET],
    }


def _side(lengths: Sequence[int], chances: Sequence[float | None], profile: Profile) -> dict[str, Any]:
    return {
        "mean": mean_of(lengths),
        "within_three": sum(length <= TARGET for length in lengths),
        "chance": mean_of([chance for chance in chances if chance is not None]),
        "losses": sum(length > profile.rules.limit for length in lengths),
    }


def _replay(evidence: Evidence, profile: Profile, days: Sequence[Day]) -> list[dict[str, Any]]:
    recorder = Recorder()
    return [_replay_day(evidence, profile, recorder, day) for day in days]


def _replay_day(evidence: Evidence, profile: Profile, recorder: Recorder, day: Day) -> dict[str, Any]:
    """The chances are those of winning in three, as seen after the opener."""
    usual = bold = day.game
    words = chance = best = None
    if len(usual.guesses) > 1:
        start, player = evidence.start(profile, day.date), profile.player
        position = start.play(start.game.reply(start, usual.guesses[0], [day.answer]))
        player = replace(player, objective=Objective("within", TARGET))
        bold, valuer = recorder.play(position, player, day.answer), position.game.valuer(position, player)
        words = position.remaining[0]
        chance, best = (1 - valuer.value(game.guesses[1]).loss for game in (usual, bold))
    elif usual.won:
        chance = best = 1.0
    return {
        "date": day.date.isoformat(),
        "answer": day.answer,
        "words_after_opener": words,
        "guesses": list(usual.guesses),
        "length": usual.length(profile.rules.limit),
        "chance": chance,
        "guesses_for_three": list(bold.guesses),
        "length_for_three": bold.length(profile.rules.limit),
        "best_chance": best,
        "reach": _reach(chance or 0, best or 0),
    }


def _reach(chance: float, best: float) -> str:
    """Whether another second guess would have made three certain, or at least likelier."""
    if best <= chance + ROUNDING:
        return "no likelier"
    return "certain" if best >= 1 - ROUNDING else "likelier"
