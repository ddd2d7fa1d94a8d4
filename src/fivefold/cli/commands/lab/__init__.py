from typer import Typer

from fivefold.cli.commands.lab import experiments, reports, tuning

app = Typer(help="Experiments on past days: backtests, comparisons and tuning.\n\nExample: fivefold lab plan")
for _command in (
    experiments.plan,
    experiments.backtest,
    experiments.compare,
    experiments.matrix,
    experiments.gap,
    experiments.regret,
    tuning.parameters,
    tuning.study,
    experiments.fit_estimate,
    reports.report,
):
    app.command()(_command)
