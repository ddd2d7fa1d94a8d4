"""The words that Quordle's generator rejects. The game edits its list, so the user can replace ours."""

import logging
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fivefold.errors import InputError, StorageError, naming
from fivefold.models.quordle import quordle_bank
from fivefold.rules.words import parse_word
from fivefold.storage.documents import Format
from fivefold.storage.paths import data_folder
from fivefold.storage.text import read_text

JULY_2022 = frozenset({"agora", "gipsy", "gypsy", "hussy", "junta", "junto", "mammy", "moron", "slave", "welch"})
STORED = Format("quordle-blacklist", 1)
MAX_BYTES = 2**20
HEADER_LINES = 5  # A title or a heading may stand this far down, before the first word.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Blacklist:
    words: frozenset[str] = JULY_2022
    own: bool = False

    @property
    def notes(self) -> tuple[str, ...]:
        if self.own:
            return ()
        return (
            "This uses the built-in blacklist, the ten words of July 2022. The live game's longer list changes "
            "about one day in six; give it once with --blacklist FILE.",
        )


def stored_path() -> Path:
    return data_folder() / "quordle-blacklist.json"


def load_blacklist() -> Blacklist:
    def build(document: dict[str, Any]) -> Blacklist:
        if not isinstance(document["words"], list):
            raise TypeError("its words are not a list")
        return Blacklist(frozenset(parse_word(word, 5) for word in document["words"]), own=True)

    return STORED.read(stored_path(), build) or Blacklist()


def replace_blacklist(path: Path) -> Blacklist:
    """Remember the words in `path`."""
    words = parse_blacklist(read_text(path, MAX_BYTES), path)
    load_blacklist()  # A stored list that is damaged or too new is reported, not overwritten.
    STORED.write(stored_path(), {"words": sorted(words)})
    return Blacklist(words, own=True)


def forget_blacklist() -> None:
    try:
        stored_path().unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot remove {stored_path()}: {error.strerror or error}.") from error


def check_blacklist(words: Collection[str]) -> None:
    """With most of the bank barred, four acceptable words would hardly ever come together."""
    bank = quordle_bank()
    barred = len(set(words).intersection(bank))
    if barred > len(bank) // 2:
        raise InputError(f"A blacklist may bar half of the bank's {len(bank):,} words at most, not {barred:,}.")


def parse_blacklist(text: str, source: object) -> frozenset[str]:
    """Words separated by lines, spaces or commas, perhaps quoted as in a JSON list. `#` begins a comment."""
    words: set[str] = set()
    for number, line in enumerate(text.splitlines(), 1):
        tokens = re.findall(r"""[^\s,;"'\[\]\x1a]+""", line.partition("#")[0])
        if not words and number <= HEADER_LINES and 2 * sum(len(token) != 5 for token in tokens) > len(tokens):
            log.info("%s, line %d: skipped a header.", source, number)
            continue
        with naming(f"{source}, line {number}"):
            words |= {parse_word(token, 5) for token in tokens}
    if not words:
        raise InputError(f"{source} has no words.")
    with naming(str(source)):
        check_blacklist(words)
    return frozenset(words)
