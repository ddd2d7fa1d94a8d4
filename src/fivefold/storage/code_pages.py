"""Telling which Windows code page a file of words was saved in."""

from collections import Counter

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
