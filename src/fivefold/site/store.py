"""What is kept between builds, and files as the builder handles them: bytes by their paths."""

import gzip
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from fivefold.formats.documents import digest

Files = dict[str, bytes]


def kept(path: Path, key: str, make: Callable[[], Files]) -> Files:
    """The files that `path` holds for `key`, a digest of all that goes into them, or else new ones.

    It begins with a check of the key and the rest, so one that is out of date, cut short or damaged is made again.
    """

    def check(content: bytes) -> bytes:
        return hashlib.sha256(key.encode() + content).digest()

    stored = path.read_bytes() if path.exists() else b""
    if stored[:32] == check(stored[32:]):
        return _unpacked(stored[32:])
    content = packed(files := make())
    path.write_bytes(check(content) + content)
    return files


def packed(files: Files) -> bytes:
    """A line of JSON with each file's name and size, and then the files, end to end."""
    index = json.dumps([(name, len(content)) for name, content in files.items()]).encode()
    return b"".join([index, b"\n", *files.values()])


def _unpacked(pack: bytes) -> Files:
    files, end = {}, pack.index(b"\n") + 1
    for name, size in json.loads(pack[:end]):
        files[name], end = pack[end : end + size], end + size
    return files


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def read(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def within(folder: str, files: Files) -> Files:
    """The files, moved into a folder."""
    return {f"{folder}/{name}": content for name, content in files.items()}


def identity(files: Files) -> str:
    return digest({name: hashlib.sha256(content).hexdigest() for name, content in files.items()})[:12]
