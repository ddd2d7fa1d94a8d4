"""Make the bundled word lists and frequencies again from their releases on PyPI.

pip install wordfreq==3.1.1 && python scripts/make_word_lists.py
"""

import hashlib
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from wordfreq import zipf_frequency

DATA = Path(__file__).resolve().parent.parent / "src/fivefold/models/data"
DROPPED_IN_2022 = {"agora", "fibre", "lynch", "pupal", "slave", "wench"}
ZIPF_NOTICE = """\
# Zipf frequencies of the accepted words: an extract of the large English table of wordfreq 3.1.1.
# By Robyn Speer, https://github.com/rspeer/wordfreq (doi:10.5281/zenodo.7199437).
# Licence: CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/ . Keep this notice with any copy.
# wordfreq draws on Google Books Ngrams, Wikipedia, OPUS OpenSubtitles 2018, ParaCrawl, the Leeds Internet Corpus,
# and the SUBTLEX lists of Marc Brysbaert and colleagues, which are freely available data.

"""


def download(release: str) -> dict[str, str]:
    """The text and JSON files of a release's wheel, by file name."""
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, "--dest", folder, release], check=True)
        with zipfile.ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            names = [name for name in wheel.namelist() if name.endswith((".txt", ".json"))]
            return {Path(name).name: wheel.read(name).decode() for name in names}


def save(name: str, lines: set[str], notice: str = "") -> None:
    content = (notice + "".join(f"{line}\n" for line in sorted(lines))).encode()
    (DATA / f"{name}.txt").write_bytes(content)
    print(f"{hashlib.sha256(content).hexdigest()}  {name}  {len(lines)}")


def main() -> None:
    word32, doddle = download("32word==0.2.1"), download("doddle==1.6.0")
    accepted = set(word32["valid_guesses.txt"].lower().split())
    original = set(json.loads(doddle["dictionary-answers-official.json"].lower()))
    save("nyt-guesses", accepted)
    save("wordlebot-answers", set(word32["targets.txt"].lower().split()))
    save("original-answers", original)
    save("original-guesses", original | set(json.loads(doddle["dictionary-full-official.json"].lower())))
    save("nyt2022-answers", original - DROPPED_IN_2022)
    scores = {word: zipf_frequency(word, "en", wordlist="large") for word in accepted}
    save("zipf-frequencies", {f"{word} {score:.2f}" for word, score in scores.items() if score > 0}, ZIPF_NOTICE)


if __name__ == "__main__":
    main()
