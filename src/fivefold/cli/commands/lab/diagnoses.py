from typing import Annotated

from typer import Option

from fivefold.cli.commands.lab.shared import DayOptions, ProfileOptions, RunOptions, StrategyOptions
from fivefold.cli.groups import with_groups
from fivefold.cli.options import Openers


@with_groups
def gap(*, days: DayOptions, profiles: ProfileOptions, run: RunOptions) -> None:
    """Show the days that took four or more, and what playing for three would win and lose.

    Example: fivefold lab gap --from 2026-01-01 --to 2026-01-31
    """
    from fivefold.lab.gap import find_gap

    profile = profiles.profile()
    run.experiment("gap", days, [profile], lambda evidence, runner: find_gap(evidence, profile, runner))


@with_groups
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
    from fivefold.lab.regret import measure_regret

    profile = StrategyOptions(opener=opener).applied(profiles.profile())
    run.experiment(
        "regret", days, [profile], lambda evidence, runner: measure_regret(evidence, profile, positions, runner)
    )


@with_groups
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
    from fivefold.lab.estimate import fitting

    profile = StrategyOptions(opener=opener).applied(profiles.profile())
    run.experiment(
        "fit-estimate",
        days,
        [profile],
        lambda evidence, runner: fitting.fit_estimate(evidence, profile, positions, runner),
    )
