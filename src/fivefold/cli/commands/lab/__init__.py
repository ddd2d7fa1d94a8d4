from typer import Typer

from fivefold.cli.commands.lab import backtests, diagnoses, reports, tuning

app = Typer(help="Experiments on past days: backtests, comparisons and tuning.\n\nExample: fivefold lab plan")
for _command in (
    backtests.plan,
    backtests.backtest,
    backtests.compare,
    backtests.matrix,
    diagnoses.gap,
    diagnoses.regret,
    tuning.parameters,
    tuning.study,
    diagnoses.fit_estimate,
    reports.report,
):
    app.command()(_command)
