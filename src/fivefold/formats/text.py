"""Text as people save it."""

import codecs
import logging
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from fivefold.errors import InputError

# The accented letters of each language, or the commonest letters of another script. Ties go to the first.
LETTERS = {
    "cp1252": ("áéíóúñü", "àâçéèêëîïôùûüœ", "äöüß", "åäöé", "æøåé", "ãõáàâçéêíóôú", "àèéìòù", "áðéíóúýþæö"),
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ"),
    "cp1254": ("çğıİöşüâ",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
}
SCRIPTS = {"cp1251": "оеаинтсрвлкм", "cp1253": "αοιετσνηυρπκ", "cp1255": "יוהמלראתבשנ", "cp1256": "اليمونرتبعد"}


def likely_code_page(data: bytes) -> str:
    """The page under which the bytes above 127 look most like one language."""
    counts = Counter(data[: 2**20])
    high = {byte: count for byte, count in counts.items() if byte > 127}
    latin = sum(count for byte, count in counts.items() if bytes([byte]).isalpha())

    def fit(page: str, letters: str) -> int:
        decoded = ((bytes([byte]).decode(page, "replace"), count) for byte, count in high.items())
        return sum(count for letter, count in decoded if letter in letters or letter.lower() in letters)

    if sum(high.values()) > 2 * latin:
        return max(SCRIPTS, key=lambda page: fit(page, SCRIPTS[page]))
    fits = {page: max(fit(page, letters) for letters in languages) for page, languages in LETTERS.items()}
    # Loan words bring stray accents, so the usual page gives way only to a clear lead.
    rival = max(fits, key=fits.__getitem__)
    return rival if fits[rival] > 1.1 * fits["cp1252"] + 1 else "cp1252"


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


@dataclass(frozen=True)
class File:
    """Something that a user brings, as a front has read it."""

    name: str
    content: bytes = field(repr=False)

    def text(self, limit: int = MAX_TEXT_BYTES) -> str:
        if len(self.content) > limit:
            raise InputError(f"{self} is larger than the limit of {limit / 2**20:g} MB.")
        return unfenced(decode(self.content, self))

    def __str__(self) -> str:
        return self.name


def unfenced(text: str) -> str:
    """Less the code fence that comes with a copy from a chat. Lines keep their numbers."""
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
