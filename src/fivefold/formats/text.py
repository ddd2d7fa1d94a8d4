"""Text as people save it."""

import logging
import re
import unicodedata
from dataclasses import dataclass, field

from fivefold.errors import InputError

MAX_TEXT_BYTES = 64 * 2**20
# For chats and shares, whose squares no code page has. A broken byte in one then spoils only its own character.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Unicode, and what Windows saves for alphabets. A word list is too little text to choose among more.
ENCODINGS = (*UNICODE, *(f"cp{page}" for page in range(1250, 1258)))
FENCED = re.compile(r"(\s*)```\w*(\n[^`]*)```\s*")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class File:
    """Something that a user brings, as a front has read it."""

    name: str
    content: bytes = field(repr=False)

    def text(self, limit: int = MAX_TEXT_BYTES, encodings: tuple[str, ...] = ENCODINGS) -> str:
        """In NFC, with plain newlines."""
        import chardet

        size = len(self.content)
        if size > limit:
            raise InputError(f"{self} is larger than the limit of {limit / 2**20:g} MB.")
        found = chardet.detect(self.content, max_bytes=size + 1, include_encodings=encodings, no_match_encoding="utf-8")
        encoding = found["encoding"] or "utf-8"
        text = _plain(self.content.decode(encoding, "replace"))
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise InputError(f"{self} is not a text file: line {line} has a NUL. Save it as plain text or CSV.")
        if not encoding.lower().startswith(("utf", "ascii")):
            log.warning("%s was read as %s. If its letters look wrong, save it as UTF-8.", self, encoding.title())
        return unfenced(text)

    def __str__(self) -> str:
        return self.name


def unfenced(text: str) -> str:
    """Less the code fence that comes with a copy from a chat. Lines keep their numbers."""
    return "".join(fenced.groups()) if (fenced := FENCED.fullmatch(text)) else text


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
