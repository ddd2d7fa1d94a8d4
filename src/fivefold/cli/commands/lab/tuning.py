import json as json_text
import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from fivefold.cli.commands.lab.shared import DayOptions, ModelName, ProfileOptions, RunOptions
from fivefold.cli.options import Config, Hard, Json, with_readers
from fivefold.cli.terminal import console, note, print_json, table
from fivefold.errors import InputError
from fivefold.host.extras import require_packages
from fivefold.host.files import locked, read_optional
from fivefold.lab.parameters import parameters_of
from fivefold.lab.runner import result_of
from fivefold.lab.study.design import load_study, study_path
from fivefold.settings import Stage, load_settings

WIDE_COLUMNS = 130  # A narrower terminal has no room for the meanings.
MAX_TRIALS = 10_000
LOCK_WAIT_SECONDS = 1


def parameters(
    stage: Annotated[Stage | None, Option(help="List only this stage's.")] = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """List every setting: its type, range, default and stage, and whether tuning may touch it.

    Example: fivefold lab parameters --stage search
    """
    listed = [
        one.to_dict() for one in parameters_of(load_settings(read_optional(config))) if stage in (None, one.spec.stage)
    ]
    if json:
        print_json({"parameters": listed})
        return
    out = console()
    rows = [
        [
            one["name"],
            one["type"],
            _range(one),
            _default(one),
            one["stage"],
            "yes" if one["tunable"] else "no",
            one["help"],
        ]
        for one in listed
    ]
    headings = ["Setting", "Type", "Range", "Default", "Stage", "Tuned", "Meaning"]
    shown = len(headings) if out.width >= WIDE_COLUMNS else len(headings) - 1
    out.print(table(headings[:shown], [row[:shown] for row in rows], words=shown))


def _range(parameter: dict[str, Any]) -> str:
    if parameter["low"] is None:
        return ", ".join(parameter["choices"]) if parameter["type"] == "choice" else ""
    return f"{parameter['low']:,} to {parameter['high']:,}" + (", log" if parameter["log"] else "")


def _default(parameter: dict[str, Any]) -> str:
    default, value = (json_text.dumps(parameter[name]) for name in ("default", "value"))
    return default if value == default else f"{default} (now {value})"


@with_readers
def study(
    *,
    name: Annotated[str, Argument(metavar="NAME", help="The study to make or resume.")],
    stage: Annotated[Stage | None, Option(help="Whose settings to tune. Default: prior.")] = None,
    sampler: Annotated[Literal["grid", "qmc", "random", "tpe", "cmaes"] | None, Option(help="Default: tpe.")] = None,
    trials: Annotated[
        int | None, Option(min=1, max=MAX_TRIALS, metavar="N", help="The total, the base config included. Default: 20.")
    ] = None,
    seed: Annotated[int | None, Option(min=0, metavar="N", help="The sampler's seed. Default: 0.")] = None,
    base_config: Annotated[Path | None, Option(metavar="FILE", help="The settings to start from and to beat.")] = None,
    model: ModelName = None,
    hard: Hard = False,
    sweep: Annotated[bool, Option("--sweep", help="Try each knob alone first.")] = False,
    parameter: Annotated[list[str] | None, Option(metavar="NAME", help="Tune only this setting; repeatable.")] = None,
    score: Annotated[
        Literal["log-loss", "guesses"] | None, Option(help="Default: log-loss for the prior, and otherwise guesses.")
    ] = None,
    trial_seconds: Annotated[float | None, Option(metavar="S", help="Each trial's time. Default: 600.")] = None,
    trial_megabytes: Annotated[
        int | None, Option(min=1, metavar="MB", help="The memory of a trial's process. Default: 4096.")
    ] = None,
    max_latency: Annotated[
        float | None, Option(metavar="MS", help="Put no trial forward whose p95 move is slower.")
    ] = None,
    days: DayOptions,
    run: RunOptions,
) -> None:
    """Tune one stage's settings with Optuna, and write a config if the best trial passes `compare`.

    Running it again resumes, after a kill too. Options that are left out keep the study's own values.

    Example: fivefold lab study taste --stage prior --sampler tpe --trials 20 --seed 1
    """
    require_packages("A study", "optuna", "scipy", "cmaes", "psutil")
    from fivefold.lab.study.conduct import conduct, design_for, open_study

    for flag, value in (("--trial-seconds", trial_seconds), ("--max-latency", max_latency)):
        if value is not None and not 0 < value < math.inf:
            raise InputError(f"{flag} must be a number above 0, not {value}.")
    asked = _given(
        base=ProfileOptions(model, base_config).profile().settings if model or base_config else None,
        stage=stage,
        sampler=sampler,
        seed=seed,
        sweep=sweep or None,
        score=score,
        mode="hard" if hard else None,
        only=tuple(sorted(set(parameter))) if parameter else None,
    )
    limits = _given(trials=trials, seconds=trial_seconds, megabytes=trial_megabytes, latency_ms=max_latency)
    with locked(study_path(name), LOCK_WAIT_SECONDS):
        stored = load_study(name)
        design = design_for(stored, asked)
        if stored:
            days = replace(days, first=days.first or str(stored.span.first), last=days.last or str(stored.span.last))
        with run.runner() as runner:
            evidence = days.admit([design.profile({})])
            figures = conduct(open_study(name, stored, design, evidence, limits), evidence, runner)
        result = result_of("study", evidence, [design.profile({})], figures)
        kept = study_path(name).with_name("result.json")
        run.publish(result, evidence, {kept: json_text.dumps(result) + "\n"})
    note(f"The result is kept in {kept}.")
    note(f"The config is {figures['config']}." if figures["config"] else "No config was written.")


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
