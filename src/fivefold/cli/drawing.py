"""The library's results as the terminal draws them, for `print` and for notebooks."""

import importlib
import pkgutil

from fivefold.cli import commands, views
from fivefold.cli.terminal import console, draw, recording
from fivefold.notes import printable

PAGE = '<pre style="font-family: Menlo, Consolas, monospace; line-height: 1.3">{code}</pre>'


def _modules_with_views() -> list[str]:
    return [
        module.name
        for package in (views, commands)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        if not module.ispkg
    ]


def drawn(result: object, html: bool) -> str | None:
    """None if no command draws such a result."""
    for name in _modules_with_views():
        importlib.import_module(name)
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
