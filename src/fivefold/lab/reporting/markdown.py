"""Tables as Markdown, and the marked places in the docs that are made from result files."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from fivefold.errors import CheckFailedError, InputError, StorageError
from fivefold.host.files import read_text, write_atomically
from fivefold.lab.reporting.tables import Table, read_result, tables_of
from fivefold.lab.runner import without_details
from fivefold.notes import printable

OPENING = re.compile(r"<!-- report: (.+?) -->")
CLOSING = "<!-- end of report -->"


class Page(NamedTuple):
    path: Path
    text: str
    expected: str  # The text with every report made afresh.
    reports: int

    @property
    def first_difference(self) -> int:
        """As a line's number."""
        pairs = zip(self.text.split("\n"), self.expected.split("\n"), strict=False)
        return next((number for number, (ours, theirs) in enumerate(pairs, 1) if ours != theirs), 1)


def markdown_of(tables: Iterable[Table]) -> str:
    blocks = []
    for table in tables:
        rule = "|" + "".join("---|" if index < table.words else "--:|" for index in range(len(table.headings)))
        grid = "\n".join([_row(table.headings), rule, *map(_row, table.rows)])
        blocks += [f"**{_plain(table.title)}**", grid, _plain(table.remark)]
    return "\n\n".join(filter(None, blocks))


def read_pages(places: Sequence[Path]) -> list[Page]:
    """The pages that have a report, among these files and folders."""
    paths = [path for place in places for path in (sorted(place.rglob("*.md")) if place.is_dir() else [place])]
    pages = [page for page in map(_page, paths) if page.reports]
    if not pages:
        where = ", ".join(map(str, places)) or "docs or README.md"
        raise CheckFailedError(f"No page in {where} has a line such as <!-- report: FILE -->, so nothing was checked.")
    return pages


def check_pages(pages: Sequence[Page]) -> None:
    if stale := [f"{page.path}, line {page.first_difference}" for page in pages if page.text != page.expected]:
        raise CheckFailedError(
            f"These figures differ from their result files: {'; '.join(stale)}. Run `fivefold lab report --update`."
        )


def update_pages(pages: Sequence[Page]) -> list[Path]:
    stale = [page for page in pages if page.text != page.expected]
    for page in stale:
        write_atomically(page.path, page.expected)
    return [page.path for page in stale]


def _page(path: Path) -> Page:
    text, expected = read_text(path), []
    reports, inside, fenced = 0, False, False
    for line in text.split("\n"):
        opening = None if fenced else OPENING.fullmatch(line.strip())
        if inside and opening:
            break
        inside &= line.strip() != CLOSING
        if not inside:
            expected.append(line)
            fenced ^= line.lstrip().startswith("```")
        if opening:
            expected += ["", _report(path, opening[1].split()), ""]
            reports, inside = reports + 1, True
    if inside:
        raise CheckFailedError(f"{path}: a report has no closing line, {CLOSING}")
    return Page(path, text, "\n".join(expected), reports)


def _report(page: Path, names: Sequence[str]) -> str:
    """Files are named from the page's folder."""
    try:
        results = [read_result(page.parent / name) for name in names]
    except (InputError, StorageError) as error:
        raise CheckFailedError(f"{page}: {error}") from error
    for name, result in zip(names, results, strict=True):
        if result != without_details(result):
            raise CheckFailedError(f"{page}: {name} holds single days' answers. Write it with --summary.")
    return markdown_of(tables_of(results))


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_plain, cells))} |"


def _plain(text: str) -> str:
    """Names come from users' files, and must not become markup."""
    return re.sub(r"[\\`*|<\[\]&]|(?<!\w)_|_(?!\w)", r"\\\g<0>", printable(text).replace("\n", " "))
