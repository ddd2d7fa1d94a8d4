"""Stored JSON, each kind with a format name and a version."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from fivefold.errors import StorageError
from fivefold.storage.atomic import write_atomically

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

    def write(self, path: Path, fields: Mapping[str, object]) -> None:
        write_atomically(path, json.dumps(self.stamp(fields), ensure_ascii=False) + "\n")

    def read(self, path: Path, build: Callable[[dict[str, Any]], T]) -> T | None:
        """`build(document)`, or None if there is no file. Whatever `build` trips over counts as damage."""
        try:
            return build(self.check(json.loads(path.read_bytes()), path))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Cannot read {path}: {error.strerror or error}.") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            cause = f"no {error}" if isinstance(error, KeyError) else str(error)
            raise StorageError(f"{path} is damaged ({cause}). It was left untouched.") from error
