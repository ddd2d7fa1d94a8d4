from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fivefold.cli.options import Json, Seed, Workers
from fivefold.cli.terminal import console, print_json, progress_bar, table
from fivefold.errors import CheckFailedError
from fivefold.host.files import read_file


def command(
    suites: Annotated[
        list[str] | None, Argument(metavar="[SUITE]...", help="Which to run, or all. Default: advice.")
    ] = None,
    data: Annotated[Path | None, Option(metavar="FOLDER", exists=True, file_okay=False, help="Reference data.")] = None,
    peer: Annotated[
        Path | None,
        Option(metavar="PATH", exists=True, dir_okay=False, help="Alex Selby's solver, to time beside ours."),
    ] = None,
    quick: Annotated[bool, Option("--quick", help="Small samples only.")] = False,
    seed: Seed = 0,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Measure speed and quality, and check known optima.

    Example: fivefold bench advice proofs
    """
    from fivefold.lab.benchmarks.figures import Bench, machine, target_text, value_text, verdict
    from fivefold.lab.benchmarks.suites import run_suites
    from fivefold.models.history import load_history
    from fivefold.models.importing import read_history

    reference = data and data / "history.csv"
    history = read_history(read_file(reference)) if reference and reference.exists() else load_history()
    with progress_bar() as progress:
        bench = Bench(data, peer, quick, seed, workers, progress, history)
        results = run_suites(suites or ["peer" if peer else "advice"], bench)
    figures = [(suite, figure) for suite, found in results.items() for figure in found]
    if json:
        listed = [asdict(figure) | {"suite": suite, "verdict": verdict(figure)} for suite, figure in figures]
        print_json({"machine": machine(), "figures": listed})
    else:
        rows = [(one.name, value_text(one), target_text(one), verdict(one), one.detail) for _, one in figures]
        console().print(table(["Figure", "Value", "Target", "", "Method"], rows, words=5))
        console().print(f"\n{machine()}", style="dim")
    if wrong := [figure.name for _, figure in figures if verdict(figure) == "wrong"]:
        raise CheckFailedError(f"These differ from their known values: {'; '.join(wrong)}.")
