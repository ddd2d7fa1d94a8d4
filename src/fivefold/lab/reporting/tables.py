"""The tables of any result."""

from collections.abc import Sequence

from fivefold.lab.reporting.backtests import backtest_tables
from fivefold.lab.reporting.cells import Table
from fivefold.lab.results import Result


def tables_of(results: Sequence[Result]) -> list[Table]:
    return backtest_tables(results)
