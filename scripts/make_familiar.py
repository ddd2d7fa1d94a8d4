"""Make the `familiar` list and `scowl-levels.npy` again, from SCOWL and the bundled lists and frequencies.

apt-get install scowl && python scripts/make_familiar.py [FOLDER]

Then run `make_daily_fit.py`, since the shipped coefficients belong to these levels.
"""

import sys
from pathlib import Path

import numpy as np

from fivefold.models.daily.features import LEVELS_FILE
from fivefold.models.lexicon import DATA, bundled_lexicon, word_list, zipf
from fivefold.models.priors import offensive_words

SCOWL = Path("/usr/share/dict/scowl")
# SCOWL's levels run from 10, the thousand commonest words, through 35, a small dictionary, to 95.
LEVELS, UNLISTED_LEVEL = (10, 20, 35, 40, 50, 55, 60, 70, 80, 95), 100
# The larger the dictionary that a word needs, the more often it must be used: its least Zipf frequency.
LEAST_ZIPF = {10: 1.7, 20: 1.7, 35: 1.7, 40: 1.7, 50: 2.5}
# A word that the NYT's own WordleBot counts as a likely answer gets an easier test.
LEAST_ZIPF_IF_LIKELY = {10: 0.0, 20: 0.0, 35: 0.0, 40: 0.0, 50: 2.0, 55: 2.0, 60: 2.0}


def scowl_words(folder: Path, level: int, dialects: tuple[str, ...] = ("english", "american")) -> set[str]:
    """By default, those in American spelling. Names, abbreviations and contractions are in other files."""
    files = (folder / f"{dialect}-words.{level}" for dialect in dialects)
    return {word for file in files if file.exists() for word in file.read_text(encoding="utf-8").split()}


def main(folder: Path) -> None:
    accepted = bundled_lexicon("nyt-guesses")
    frequency = dict(zip(accepted.words, zipf(accepted), strict=True))
    familiar = set(word_list("original-answers"))
    for pool, thresholds in ((accepted.words, LEAST_ZIPF), (word_list("wordlebot-answers"), LEAST_ZIPF_IF_LIKELY)):
        for level, least in thresholds.items():
            familiar |= {word for word in scowl_words(folder, level).intersection(pool) if frequency[word] >= least}
    familiar -= offensive_words()
    (DATA / "familiar.txt").write_bytes("".join(f"{word}\n" for word in sorted(familiar)).encode())
    print(len(familiar), "words")
    levels = {word: level for level in reversed(LEVELS) for word in scowl_words(folder, level)}
    np.save(LEVELS_FILE, np.array([levels.get(word, UNLISTED_LEVEL) for word in accepted.words], np.uint8))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SCOWL)
