from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from typer import Argument, Option

from fivefold.cli.terminal import note
from fivefold.errors import InputError
from fivefold.host.extras import require_packages
from fivefold.lab.reporting.markdown import check_pages, markdown_of, read_pages, update_pages
from fivefold.lab.reporting.tables import read_result, tables_of
from fivefold.notes import counted

USUAL_PAGES = (Path("README.md"), Path("docs"))


def report(
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE]...", help="Result files; with --check or --update, pages or folders of pages."),
    ] = None,
    plots: Annotated[Path | None, Option(metavar="FOLDER", help="Draw plots into this folder, and link them.")] = None,
    check: Annotated[bool, Option("--check", help="Fail if the docs' figures differ from their result files.")] = False,
    update: Annotated[bool, Option("--update", help="Write the result files' figures into the docs.")] = False,
) -> None:
    """Turn result files into Markdown and plots, or hold the docs to them.

    A page asks for tables with the lines <!-- report: FILE... --> and <!-- end of report -->. The pages are
    README.md and docs/ unless others are given.

    Example: fivefold lab report daily.json cooldown.json --plots plots
    """
    if check + update + bool(plots) > 1:
        raise InputError("Give only one of --check, --update and --plots.")
    if check or update:
        pages = read_pages(files or [place for place in USUAL_PAGES if place.exists()])
        for path in update_pages(pages) if update else ():
            note(f"Updated {path}.")
        if check:
            check_pages(pages)
        print(f"The docs match their result files: {counted(sum(page.reports for page in pages), 'report')}.")
        return
    if not files:
        raise InputError("Give result files, as --output and --summary write them, or --check.")
    results = [read_result(file) for file in files]
    images = []
    if plots:
        require_packages("Plotting", "matplotlib")
        from fivefold.lab.reporting.plots import write_plots

        images = write_plots(results, plots)
        if not images:
            note("These results have nothing to plot.")
    links = [f"![{image.stem}]({quote(image.as_posix())})" for image in images]
    print("\n\n".join([markdown_of(tables_of(results)), *links]))
