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
    from fivefold.lab.results import result_of

    profile = profiles.profile()
    with run.runner() as runner:
        evidence = days.admit([profile])
        figures = find_gap(evidence, profile, runner)
    run.publish(result_of("gap", evidence, [profile], figures), evidence)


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
    from fivefold.lab.results import result_of

    profile = StrategyOptions(opener=opener).applied(profiles.profile())
    with run.runner() as runner:
        evidence = days.admit([profile])
        figures = measure_regret(evidence, profile, positions, runner)
    run.publish(result_of("regret", evidence, [profile], figures), evidence)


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
    from fivefold.lab.results import result_of

    profile = StrategyOptions(opener=opener).applied(profiles.profile())
    with run.runner() as runner:
        evidence = days.admit([profile])
        figures = fitting.fit_estimate(evidence, profile, positions, runner)
    run.publish(result_of("fit-estimate", evidence, [profile], figures), evidence)
