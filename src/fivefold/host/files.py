"""Where files live, reading the user's, and writes that leave the old content or the new, whole."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fivefold.errors import InputError, StorageError
from fivefold.formats.text import MAX_TEXT_BYTES, File


def _folder(kind: str, inside_home: str) -> Path:
    if home := os.environ.get("FIVEFOLD_HOME"):
        return Path(home).expanduser() / inside_home
    import platformdirs

    path: Path = getattr(platformdirs, f"user_{kind}_path")("fivefold", appauthor=False)
    return path


def data_folder() -> Path:
    """What belongs to the user: history, words, saved games, books."""
    return _folder("data", "")


def config_folder() -> Path:
    return _folder("config", "")


def cache_folder() -> Path:
    """What can be deleted without changing any result."""
    return _folder("cache", "cache")


LOCK_WAIT_SECONDS = 30
MAX_FILE_BYTES = 2**29  # Each reader has a limit of its own below this.
# Windows refuses to replace or remove a file while a reader or a virus scanner has it open.
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def retried(change: Callable[[], object]) -> None:
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror or error}.") from error


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, which must not be replaced."""
    return path.is_char_device() or path.is_fifo()


def check_writable(*paths: Path | None) -> None:
    """Find out before a long run, and not after it. Nothing is left behind."""
    import tempfile

    for path in filter(None, paths):
        with _writing(path):
            if path.is_dir():
                raise InputError(f"{path} is a folder; give the name of a file.")
            folder = next(folder for folder in path.resolve().parents if folder.exists())
            if not _is_stream(path):
                if not folder.is_dir():
                    raise InputError(f"Cannot write {path}: {folder} is not a folder.")
                tempfile.TemporaryFile(dir=folder).close()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` durably. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    with _writing(path):
        if _is_stream(path):
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        retried(lambda: draft.replace(path))
    finally:
        with suppress(OSError):
            draft.unlink()
    # The rename is durable once the folder is flushed. Windows and some file systems cannot do that.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def locked(path: Path, wait_seconds: float = LOCK_WAIT_SECONDS) -> Iterator[None]:
    """Keep other writers of `path` out, for a read followed by a write. Readers need no lock."""
    import filelock

    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"))
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=wait_seconds)
        except filelock.Timeout as error:
            raise StorageError(f"Another fivefold is still writing {path}. Try again when it is done.") from error
    try:
        yield
    finally:
        lock.release()


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    data = bytearray()
    try:
        with path.open("rb") as file:
            # In pieces, since one read would set aside memory for the whole limit.
            while len(data) <= limit and (piece := file.read(2**16)):
                data += piece
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / 2**20:g} MB.")
    return bytes(data)


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return read_file(path, limit).text(limit)


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> File:
    return File(str(path), read_bytes(path, limit))


def read_optional(path: Path | None) -> File | None:
    return None if path is None else read_file(path)
