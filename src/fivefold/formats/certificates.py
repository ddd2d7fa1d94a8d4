"""The certificate file: one JSON object, compressed with gzip. docs/proofs.md has the format."""

import gzip
import json
import zlib
from collections.abc import Mapping
from typing import Any

from fivefold.errors import CheckFailedError, InputError, StorageError
from fivefold.formats.documents import Format
from fivefold.formats.text import File

CERTIFICATE = Format("certificate", 1)
MAX_CLAIMS = 20_000_000
MAX_BYTES = 2**29
# Parsed, each of these takes many times its own bytes. Nearly all of a real certificate is four flat arrays.
MAX_MARKS = {b"[": 500_000, b"{": 1_000, b'"': 2_000_000, b".": 1_000_000, b",": 5 * MAX_CLAIMS}
GZIP_MARK = b"\x1f\x8b"


def packed_certificate(fields: Mapping[str, object]) -> bytes:
    text = json.dumps(CERTIFICATE.stamp(fields), separators=(",", ":"), ensure_ascii=False)
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def read_certificate(file: File) -> dict[str, Any]:
    data = file.content
    try:
        if data.startswith(GZIP_MARK):
            unpacker = zlib.decompressobj(wbits=31)
            data = unpacker.decompress(data, MAX_BYTES)
            if unpacker.unconsumed_tail:
                raise InputError(f"{file} unpacks to more than the limit of {MAX_BYTES // 2**20} MB.")
            if not unpacker.eof:
                raise CheckFailedError(f"{file} is cut short: it ends before its compressed data does.")
        if any(data.count(mark) > most for mark, most in MAX_MARKS.items()):
            raise InputError(f"{file} holds more than a certificate may: the limit is {MAX_CLAIMS:,} claims.")
        document = json.loads(data)
    except InputError:
        raise
    except (zlib.error, ValueError, RecursionError) as error:
        raise CheckFailedError(f"{file} is damaged or cut short: {error}.") from error
    try:
        return CERTIFICATE.check(document, file)
    except StorageError as error:
        raise InputError(str(error)) from error


def is_certificate(file: File) -> bool:
    """Whether it is compressed, or was unpacked and names the format."""
    start = file.content[:2]
    return start.startswith(GZIP_MARK[: len(start)]) or b"fivefold-certificate" in file.content
