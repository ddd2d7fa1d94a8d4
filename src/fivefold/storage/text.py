"""Users' text: decoding files as people save them, and passing it on as plain text."""

import codecs
import logging
import re
import unicodedata
from pathlib import Path

from fivefold.errors import InputError

MAX_TEXT_BYTES = 64 * 2**20
# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
FENCED = re.compile(r"(\s*)```\w*(\n[^`]*)```\s*")

log = logging.getLogger(__name__)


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
    """A file's text, less the code fence that comes with a copy from a chat. Lines keep their numbers."""
    text = decode(read_bytes(path, limit), path)
    return "".join(fenced.groups()) if (fenced := FENCED.fullmatch(text)) else text


def decode(data: bytes, source: object) -> str:
    """Text in NFC with plain newlines. An encoding that had to be assumed is logged."""
    encoding = next((name for mark, name in MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise InputError(f"{source} is not valid {encoding.upper()} text: {error.reason}.") from error
        text = data.decode("cp1252", errors="replace")
        log.warning("%s is not UTF-8, so it was read as Windows-1252 (Latin-1).", source)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{source} is not a text file: line {line} has a NUL. Save it as plain text or CSV.")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def _unmarked(data: bytes) -> str:
    """UTF-16 gives itself away by the zero bytes of its Latin letters and newlines. A stray one does not."""
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if abs(even - odd) <= data[:4096].count(b"\n") // 2:
        return "utf-8"
    return "utf-16-le" if odd > even else "utf-16-be"


def printable(text: str) -> str:
    """`text` with control characters escaped, so that it cannot steer a terminal."""
    unsafe = {"Cc", "Cs", "Cf"}
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in unsafe else char for char in text
    )


def quoted(text: str, width: int = 40) -> str:
    """A short, safe quotation of what the user gave, for a message."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")
