"""The lab's commands that play past days."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fivefold.cli.commands.lab.shared import DayOptions, ProfileOptions, RunOptions, StrategyOptions
from fivefold.cli.options import Json, Openers, with_readers
from fivefold.cli.terminal import console, print_json, table
from fivefold.errors import InputError
from fivefold.host.files import check_writable
from fivefold.lab import comparison
from fivefold.lab import estimate as fitting
from fivefold.lab.backtest import editors_mix, run_backtests
from fivefold.lab.comparison import read_matrix, run_matrix
from fivefold.lab.gap import find_gap
from fivefold.lab.plan import pinned_plan, renew_plan
from fivefold.lab.regret import measure_regret
from fivefold.lab.rivals import read_rival
from fivefold.lab.runner import result_of
from fivefold.models.history import load_history
from fivefold.notes import counted
from fivefold.results import to_json

Fresh = Annotated[bool, Option("--fresh", help="Play every day again, although a stored run has the same identity.")]


def plan(
    renew: Annotated[
        bool, Option("--renew", help="Move the folds and the sealed days on to the last stored day.")
    ] = False,
    json: Json = False,
) -> None:
    """Show the development folds and the sealed days.

    The first lab command that reads the history pins them.

    Example: fivefold lab plan
    """
    history = load_history()
    pinned = renew_plan(history) if renew else pinned_plan(history)
    if json:
        print_json(to_json(pinned))
        return
    spans = {f"Fold {number}": fold for number, fold in enumerate(pinned.folds, 1)} | {"Sealed": pinned.sealed}
    rows = [
        (name, str(span.first), str(span.last), str(sum(day in history.answers for day in span.days())))
        for name, span in spans.items()
    ]
    console().print(table(["", "From", "To", "Days stored"], rows, words=3))
    if pinned.spent_on:
        print(f"\nThe sealed days are spent: they were first opened on {pinned.spent_on}.")
    else:
        print("\nThe sealed days have not been opened.")
    if later := sum(day > pinned.last_day for day in history.days):
        print(f"The history has {counted(later, 'later day')}, also sealed. --renew moves the plan on.")


@with_readers
def backtest(
    *,
    days: DayOptions,
    profiles: ProfileOptions,
    strategies: StrategyOptions,
    against: Annotated[
        Path | None, Option(metavar="FILE", help="Results to pair with: date and guesses columns, or a backtest.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each day.")] = None,
    run: RunOptions,
) -> None:
    """Play past days as `solve --date` would have on each morning.

    Example: fivefold lab backtest --from 2026-01-01 --to 2026-01-31 --model cooldown
    """
    check_writable(csv)
    profile = strategies.applied(profiles.profile())
    rival = read_rival(against) if against else None
    with run.runner() as runner:
        evidence = days.admit([profile])
        if rival:
            rival.check({day: evidence.history.answers[day] for day in evidence.days})
        (played,) = run_backtests(evidence, [profile], runner)
    figures = played.summary() | {
        "against": rival and rival.against(played),
        "mix": editors_mix(evidence, profile.settings),
        "games": played.games(),
    }
    run.publish(result_of("backtest", evidence, [profile], figures), evidence, {csv: played.to_csv()})


@with_readers
def compare(
    *,
    profiles: ProfileOptions,
    strategies: StrategyOptions,
    baseline: Annotated[Path | None, Option(metavar="FILE", help="The config to beat. Default: your settings.")] = None,
    days: DayOptions,
    fresh: Fresh = False,
    run: RunOptions,
) -> None:
    """Judge a candidate against a baseline over all folds, and say whether to promote it.

    --config, --model, --strategy, --objective and --opener make the candidate. --hard and --strict apply to both.

    Example: fivefold lab compare --config candidate.toml
    """
    candidate = strategies.applied(profiles.profile())
    both = [candidate, replace(profiles, model=None, config=baseline).profile()]
    if candidate == both[1]:
        raise InputError("The candidate is the same as the baseline. Give it with --config FILE or --model NAME.")
    run.experiment(
        "compare",
        days,
        both,
        lambda evidence, runner: comparison.compare(evidence, candidate, both[1], runner, reuse=not fresh),
    )


@with_readers
def matrix(
    *,
    file: Annotated[Path, Argument(metavar="FILE", help="Profiles, as TOML; or baselines, ablations or survival.")],
    profiles: ProfileOptions,
    days: DayOptions,
    fresh: Fresh = False,
    run: RunOptions,
) -> None:
    """Backtest named profiles side by side. Each is an overlay on your settings, and is paired with the first.

    Example: fivefold lab matrix ablations
    """
    listed = read_matrix(file, profiles.profile())
    run.experiment(
        "matrix", days, listed, lambda evidence, runner: run_matrix(evidence, listed, runner, reuse=not fresh)
    )


@with_readers
def gap(*, days: DayOptions, profiles: ProfileOptions, run: RunOptions) -> None:
    """Show the days that took four or more, and what playing for three would win and lose.

    Example: fivefold lab gap --from 2026-01-01 --to 2026-01-31
    """
    profile = profiles.profile()
    run.experiment("gap", days, [profile], lambda evidence, runner: find_gap(evidence, profile, runner))


@with_readers
def regret(
    *,
    days: DayOptions,
    profiles: ProfileOptions,
    opener: Openers = None,
    positions: Annotated[int, Option(min=1, metavar="N", help="The most positions of each size.")] = 40,
    run: RunOptions,
) -> None:
    """Measure how far each quick strategy and each budget is from the exact optimum, on positions of real days.

    Example: fivefold lab regret --positions 10
    """
    profile = StrategyOptions(opener=opener).applied(profiles.profile())
    run.experiment(
        "regret", days, [profile], lambda evidence, runner: measure_regret(evidence, profile, positions, runner)
    )


@with_readers
def fit_estimate(
    *,
    days: DayOptions,
    profiles: ProfileOptions,
    opener: Openers = None,
    positions: Annotated[int, Option(min=5, metavar="N", help="The most positions to label.")] = 300,
    run: RunOptions,
) -> None:
    """Fit a ridge model of a guess's cost, and judge it against the search's own ordering.

    Labels are kept as they are made, so a stopped run resumes.

    Example: fivefold lab fit-estimate --positions 100
    """
    profile = StrategyOptions(opener=opener).applied(profiles.profile())
    run.experiment(
        "fit-estimate",
        days,
        [profile],
        lambda evidence, runner: fitting.fit_estimate(evidence, profile, positions, runner),
    )
