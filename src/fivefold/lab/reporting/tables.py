"""The tables of any result."""

from collections.abc import Callable, Sequence
from pathlib import Path

from fivefold.errors import InputError
from fivefold.host.files import read_bytes
from fivefold.lab.reporting.backtests import backtest_tables
from fivefold.lab.reporting.cells import Table
from fivefold.lab.reporting.comparisons import comparison_tables, matrix_tables
from fivefold.lab.reporting.diagnoses import estimate_tables, gap_tables, regret_tables
from fivefold.lab.reporting.studies import study_tables
from fivefold.lab.results import FORMAT, Result

MAX_BYTES = 64 * 2**20
KINDS: dict[str, Callable[[Result], list[Table]]] = {
    "compare": comparison_tables,
    "matrix": matrix_tables,
    "gap": gap_tables,
    "regret": regret_tables,
    "fit-estimate": estimate_tables,
    "study": study_tables,
}


def tables_of(results: Sequence[Result]) -> list[Table]:
    """Backtests come first, side by side."""
    backtests = [result for result in results if result["kind"] == "backtest"]
    others = [table for result in results if result["kind"] != "backtest" for table in KINDS[result["kind"]](result)]
    return (backtest_tables(backtests) if backtests else []) + others


def read_result(path: Path) -> Result:
    """A file counts as whole if its tables can be made."""

    def whole(result: Result) -> Result:
        try:
            for table in tables_of([result]):
                "".join([table.title, *table.headings, *(cell for row in table.rows for cell in row)])
        except ArithmeticError as error:
            raise ValueError(error) from error
        return result

    if not path.exists():
        raise InputError(f"There is no result file {path}.")
    return FORMAT.parse(read_bytes(path, MAX_BYTES), path, whole)
