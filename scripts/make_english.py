"""Make the lists of four, six and seven letters again, from SCOWL and wordfreq.

apt-get install scowl && pip install wordfreq==3.1.1 && python scripts/make_english.py [FOLDER]
"""

import re
import sys
from pathlib import Path

from make_familiar import LEAST_ZIPF, LEVELS, SCOWL, scowl_words
from make_word_lists import ZIPF_NOTICE
from wordfreq import zipf_frequency

from fivefold.models.lexicon import DATA, ENGLISH, FAMILIAR, INFLECTED, RARE, UNLISTED_ZIPF
from fivefold.models.priors import offensive_words

LARGEST_LEVEL = 70  # A large dictionary. Beyond it are the words of Scrabble lists.
OTHER_SPELLINGS = ("british", "variant_1", "variant_2")  # Accepted, and never familiar.
# Model-chosen words that are not slurs, but that advice should not lead with.
DELICATE = {
    *("anal", "anus", "cock", "dick", "piss", "porn", "rape", "tits", "turd"),
    *("incest", "orgasm", "penile", "pissed", "pisses", "raping", "rapist", "rectal", "rectum", "vagina"),
    *("bitched", "bastard", "erotica", "orgasms", "penises", "pissing", "rapists", "scrotum", "vaginal", "vaginas"),
}
NOTICE = f"""\
# Words from SCOWL 2020.12.07, Copyright 2000-2011 by Kevin Atkinson; its whole notice is in SCOWL-COPYRIGHT.txt.
# Each has its Zipf frequency, and is familiar ({FAMILIAR}), a familiar plural or past tense ({INFLECTED}), \
or rare ({RARE}).
{ZIPF_NOTICE}"""


def is_inflected(word, common):
    """Whether it is the plural, third person or past tense of a common word."""
    if word.endswith("s") and not word.endswith("ss"):
        return bool({word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"} & (common - {word}))
    if word.endswith("ed") and not word.endswith("eed"):
        undoubled = word[:-3] if word[-3] == word[-4] else word[:-2]
        return bool({word[:-1], word[:-2], undoubled, word.removesuffix("ied") + "y"} & common)
    return False


def main(folder):
    levels = [level for level in LEVELS if level <= LARGEST_LEVEL]
    level_of = {word: level for level in reversed(levels) for word in scowl_words(folder, level)}
    accepted = set(level_of).union(*(scowl_words(folder, level, OTHER_SPELLINGS) for level in levels))
    stems = {word for word, level in level_of.items() if level in LEAST_ZIPF and len(word) > 2}
    for name, length in ENGLISH.items():
        lines = []
        for word in sorted(word for word in accepted if len(word) == length and re.fullmatch("[a-z]+", word)):
            zipf = zipf_frequency(word, "en", wordlist="large") or UNLISTED_ZIPF
            kind = RARE
            if zipf >= LEAST_ZIPF.get(level_of.get(word), 99) and word not in offensive_words() | DELICATE:
                kind = INFLECTED if is_inflected(word, stems) else FAMILIAR
            lines.append(f"{word} {zipf:.2f} {kind}\n")
        (DATA / f"{name}.txt").write_bytes((NOTICE + "".join(lines)).encode())
        print(name, len(lines), "words")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SCOWL)
