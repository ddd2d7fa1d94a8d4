"""Files for the readers, and the paths of the stored ones."""

from pathlib import Path

from fivefold.formats.text import File
from fivefold.host.files import read_file
from fivefold.host.machine import Machine

stored = Machine().path


def file(content, name="The file"):
    """From a path, bytes or text."""
    if isinstance(content, Path):
        return read_file(content)
    return File(name, content.encode(errors="replace") if isinstance(content, str) else content)
