"""Results remembered invisibly. A missing, damaged or unwritable cache only costs time."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from fivefold.errors import StorageError
from fivefold.storage.documents import Format, digest
from fivefold.storage.paths import cache_folder

ENTRY = Format("cache", 1)
PACKAGE = Path(__file__).resolve().parent.parent


@cache
def code_identity(*folders: str) -> str:
    """The SHA-256 of the code and data in some of the package's folders, or in all of it."""
    hasher = hashlib.sha256()
    for folder in folders or ("",):
        for path in sorted((PACKAGE / folder).rglob("*")):
            if path.suffix in {".py", ".txt", ".json", ".toml"}:
                hasher.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return hasher.hexdigest()


def recall(kind: str, key: str) -> Any:
    """What was remembered under `key`, a digest of all that it depends on, or None."""

    def intact(entry: dict[str, Any]) -> Any:
        return entry["value"] if entry["check"] == digest(key, entry["value"]) else None

    try:
        return ENTRY.read(cache_folder() / kind / f"{key}.json", intact)
    except StorageError:
        return None


def remember(kind: str, key: str, value: object) -> None:
    """Keep a JSON value whose objects have strings for keys."""
    with suppress(StorageError):
        ENTRY.write(cache_folder() / kind / f"{key}.json", {"check": digest(key, value), "value": value})
