"""Reading from and writing to the terminal. Results go to standard output; all else to standard error."""

from __future__ import annotations

import io
import json
import logging
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache, singledispatch
from typing import TYPE_CHECKING, Any, TextIO

from fivefold.cli.wording import worded
from fivefold.notes import Note, printable
from fivefold.runtime import Progress

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress as Bar
    from rich.table import Table
    from rich.text import Text

LOG_EVERY_SECONDS = 10
RECORDED_WIDTH = 100

_recorder: ContextVar[Console | None] = ContextVar("recorder", default=None)


def prepare_streams() -> None:
    """Neither a missing stream nor a character that the terminal's code page lacks may end the program."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # A file or a pipe gets every word whole. Squares and rules keep to the code page, in case it is shown.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        _native_encodings[sys.stdout] = sys.stdout.encoding
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


_native_encodings: dict[object, str] = {}


def _encoding_of(stream: TextIO) -> str:
    return (_native_encodings.get(stream) or stream.encoding or "ascii").lower()


def console(*, stderr: bool = False) -> Console:
    """Markup is off, so that users' text stays text; style with `rich.text.Text`."""
    from rich.console import Console

    if recorder := _recorder.get():
        return recorder
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 160

    class NativeConsole(Console):
        @property
        def encoding(self) -> str:
            return _encoding_of(stream)

    return NativeConsole(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


@contextmanager
def recording() -> Iterator[Console]:
    """What the views draw goes to this console's record, and not to the terminal."""
    from rich.console import Console

    plain: dict[str, Any] = dict.fromkeys(("markup", "emoji", "highlight", "force_jupyter"), False)
    recorder = Console(file=io.StringIO(), record=True, width=RECORDED_WIDTH, **plain)
    token = _recorder.set(recorder)
    try:
        yield recorder
    finally:
        _recorder.reset(token)


@singledispatch
def draw(result: object) -> None:
    """Commands register their views here, so that the library prints a result as they do."""
    raise NotImplementedError


def can_show(text: str) -> bool:
    try:
        text.encode(_encoding_of(sys.stdout))
    except UnicodeEncodeError:
        return False
    return True


def note(text: str) -> None:
    lines = printable(text).split("\n")
    if sys.stderr.isatty():
        lines = [_wrapped(line, shutil.get_terminal_size().columns) for line in lines]
    print("\n".join(lines), file=sys.stderr, flush=True)


def _wrapped(line: str, width: int) -> str:
    """Broken between words, unless it holds a command, which must stay whole to be copied."""
    if len(line) <= width or "fivefold " in line:
        return line
    indent = "    " if line.startswith(" ") else ""
    return textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def notes(texts: Iterable[str]) -> None:
    sys.stdout.flush()
    for text in texts:
        note(f"Note: {worded(text)}")


class NoteHandler(logging.Handler):
    """Shows what the library logs. A note is shown once, however many turns of a game give it."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[Note] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if not isinstance(record.msg, Note):
            note(worded(record.getMessage()))
        elif record.msg not in self._shown:
            self._shown.add(record.msg)
            note(worded(record.msg))


def print_json(document: Mapping[str, Any]) -> None:
    if "note_data" in document:
        document = {**document, "notes": [worded(Note.worded(**note)) for note in document["note_data"]]}
    print(json.dumps(document, allow_nan=False))


def ask(prompt: str) -> str | None:
    """A line from the user, or None at the end of input."""
    sys.stdout.flush()
    print(prompt, end="", file=sys.stderr, flush=True)
    line = ""
    try:
        line = sys.stdin.readline()
    finally:  # After Ctrl-C too, whatever comes next starts on a line of its own.
        if not line or not sys.stdin.isatty():
            print(file=sys.stderr)
    return line.strip() if line else None


def table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]], *, words: int = 1) -> Table:
    """A plain table whose first `words` columns are aligned left, and the figures after them right."""
    from rich.table import Table

    grid = Table(box=None, pad_edge=False, header_style="dim")
    for index, heading in enumerate(headings):
        grid.add_column(heading, justify="left" if index < words else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(printable(cell) if isinstance(cell, str) else cell for cell in row))
    return grid


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar with an ETA on a terminal; elsewhere, a line now and then."""
    if not sys.stderr.isatty():
        yield _ProgressLog()
        return
    with ExitStack() as shown:
        # Most work reports nothing, and need not wait for Rich to load.
        started = cache(lambda: shown.enter_context(_new_bar()))

        def report(stage: str, done: float, total: float) -> None:
            bar = started()
            if bar.tasks and bar.tasks[0].description != stage:
                bar.remove_task(bar.tasks[0].id)
            task = bar.tasks[0].id if bar.tasks else bar.add_task(stage, total=total, completed=int(done))
            bar.update(task, completed=done, total=total)

        yield report


def _new_bar() -> Bar:
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        "ETA",
        progress.TimeRemainingColumn(),
    )
    return progress.Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False)


class _ProgressLog:
    def __init__(self) -> None:
        self._stage, self._first_done = "", 0.0
        self._began = self._shown = time.monotonic()

    def __call__(self, stage: str, done: float, total: float) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self._stage, self._first_done, self._began = stage, done, now
        if now - self._shown >= LOG_EVERY_SECONDS and done > self._first_done:
            self._shown = now
            left = (now - self._began) * (total - done) / (done - self._first_done)
            note(f"{stage}: {done / total:.0%}, ETA {left:,.0f} s")
