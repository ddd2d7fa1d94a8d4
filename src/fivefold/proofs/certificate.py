"""The certificate file: one JSON object, compressed with gzip. docs/certificates.md has the format."""

import gzip
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fivefold.errors import CheckFailedError, InputError, StorageError
from fivefold.storage.atomic import write_atomically
from fivefold.storage.documents import Format
from fivefold.storage.text import read_bytes

CERTIFICATE = Format("certificate", 1)
MAX_CLAIMS = 20_000_000
MAX_BYTES = 2**29
GZIP_MARK = b"\x1f\x8b"


def write_certificate(path: Path, fields: Mapping[str, object]) -> None:
    text = json.dumps(CERTIFICATE.stamp(fields), separators=(",", ":"), ensure_ascii=False)
    write_atomically(path, gzip.compress(text.encode(), compresslevel=6, mtime=0))


def is_certificate(path: Path) -> bool:
    """By its first bytes; it may have been unpacked."""
    try:
        with path.open("rb") as file:
            start = file.read(200)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    return start.startswith(GZIP_MARK[: len(start)]) or b"fivefold-certificate" in start


def read_certificate(path: Path) -> dict[str, Any]:
    data = read_bytes(path, MAX_BYTES)
    try:
        if data.startswith(GZIP_MARK):
            unpacker = zlib.decompressobj(wbits=31)
            data = unpacker.decompress(data, MAX_BYTES)
            if unpacker.unconsumed_tail:
                raise InputError(f"{path} unpacks to more than the limit of {MAX_BYTES // 2**20} MB.")
            if not unpacker.eof:
                raise CheckFailedError(f"{path} is cut short: it ends before its compressed data does.")
        document = json.loads(data)
    except InputError:
        raise
    except (zlib.error, ValueError, RecursionError) as error:
        raise CheckFailedError(f"{path} is damaged or cut short: {error}.") from error
    try:
        return CERTIFICATE.check(document, path)
    except StorageError as error:
        raise InputError(str(error)) from error
