"""The library's results as the terminal draws them, for `print` and for notebooks."""

import importlib

from fivefold.cli import commands
from fivefold.cli.app import COMMANDS
from fivefold.cli.terminal import console, draw, recording
from fivefold.notes import printable

PAGE = '<pre style="font-family: Menlo, Consolas, monospace; line-height: 1.3">{code}</pre>'


def drawn(result: object, html: bool) -> str | None:
    """None if no command draws such a result."""
    for name in COMMANDS:
        importlib.import_module(f"{commands.__name__}.{name}")
        if type(result) in draw.registry:
            break
    else:
        return None
    with recording() as recorder:
        draw(result)
        for note in getattr(result, "notes", ()):
            console().print(printable(f"Note: {note}"), style="dim")
    if html:
        return recorder.export_html(inline_styles=True, code_format=PAGE)
    return "\n".join(line.rstrip() for line in recorder.export_text().splitlines())
