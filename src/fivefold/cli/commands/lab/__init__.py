from typer import Typer

from fivefold.cli.commands.lab import backtests

app = Typer(help="Experiments on past days: backtests, comparisons and tuning.\n\nExample: fivefold lab plan")
for _command in (backtests.plan, backtests.backtest):
    app.command()(_command)
