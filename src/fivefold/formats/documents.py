"""Stored JSON, each kind with a format name and a version, and results that are remembered invisibly."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from fivefold.errors import StorageError
from fivefold.runtime import current

T = TypeVar("T")


def digest(*parts: object) -> str:
    """The SHA-256 of JSON-like values: the identity of whatever depends on just them."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


@dataclass(frozen=True)
class Format:
    """A kind of document. Raising `version` needs a migration from every earlier one."""

    name: str
    version: int

    def stamp(self, fields: Mapping[str, object]) -> dict[str, object]:
        return {"format": f"fivefold-{self.name}", "version": self.version, **fields}

    def check(self, document: object, source: object) -> dict[str, Any]:
        """`document` itself, if it is of this kind and not from a newer fivefold."""
        if not isinstance(document, dict) or document.get("format") != f"fivefold-{self.name}":
            raise StorageError(f"{source} is not a fivefold {self.name} file. It was left untouched.")
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise StorageError(f"{source} is damaged: it has no format version. It was left untouched.")
        if version > self.version:
            raise StorageError(
                f"{source} has format version {version}, and this fivefold reads up to {self.version}. "
                "Upgrade fivefold to open it."
            )
        return document

    def text(self, fields: Mapping[str, object], indent: int | None = None) -> str:
        return json.dumps(self.stamp(fields), ensure_ascii=False, indent=indent) + "\n"

    def parse(self, content: bytes | str, source: object, build: Callable[[dict[str, Any]], T]) -> T:
        """`build(document)`. Whatever `build` trips over counts as damage."""
        try:
            return build(self.check(json.loads(content), source))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else str(error)
            raise StorageError(f"{source} is damaged ({cause}). It was left untouched.") from error

    def load(self, name: str, build: Callable[[dict[str, Any]], T]) -> T | None:
        """From the runtime's stored files. None if there is no such file."""
        content = current().read(name)
        return None if content is None else self.parse(content, current().place(name), build)

    def save(self, name: str, fields: Mapping[str, object], indent: int | None = None) -> None:
        current().write(name, self.text(fields, indent).encode())


HISTORY = Format("history", 1)
CACHE_ENTRY = Format("cache", 1)
PACKAGE = Path(__file__).resolve().parent.parent


@cache
def code_identity(*folders: str) -> str:
    """The SHA-256 of the code and data in some of the package's folders or files, or in all of it."""
    hasher = hashlib.sha256()
    for folder in folders or ("",):
        for path in [PACKAGE / folder, *sorted((PACKAGE / folder).rglob("*"))]:
            if path.suffix in {".py", ".txt", ".json", ".toml"}:
                hasher.update(_file_identity(path))
    return hasher.hexdigest()


@cache
def _file_identity(path: Path) -> bytes:
    """Kept for each file, since the site works these out when it is built, and then leaves some files behind."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest()


def recall(kind: str, key: str) -> Any:
    """What was remembered under `key`, a digest of all that it depends on. A missing or damaged entry is None."""

    def intact(entry: dict[str, Any]) -> Any:
        return entry["value"] if entry["check"] == digest(key, entry["value"]) else None

    try:
        return CACHE_ENTRY.load(f"cache/{kind}/{key}.json", intact)
    except StorageError:
        return None


def remember(kind: str, key: str, value: object) -> None:
    """Keep a JSON value whose objects have strings for keys. Failing to only costs time."""
    with suppress(StorageError):
        CACHE_ENTRY.save(f"cache/{kind}/{key}.json", {"check": digest(key, value), "value": value})
