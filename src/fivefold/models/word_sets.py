"""Lists of words by name or by file, and comparing and merging them."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from fivefold.errors import InputError
from fivefold.history.store import load_history
from fivefold.models.bundled import LIST_NAMES, word_list
from fivefold.models.layers import offensive_words
from fivefold.models.user_words import load_user_words
from fivefold.models.word_files.reading import read_words
from fivefold.storage.text import quoted

_OTHER_LISTS: dict[str, Callable[[], Collection[str]]] = {
    "used": lambda: load_history().used,
    "added": lambda: load_user_words().added,
    "banned": lambda: load_user_words().banned,
    "offensive": offensive_words,
}
ALL_LIST_NAMES = (*LIST_NAMES, *_OTHER_LISTS)


def words_in(source: str) -> list[str]:
    """The sorted words of a named list or, failing that, of a file."""
    name = source.lower()
    if name in ALL_LIST_NAMES:
        return sorted(word_list(name) if name in LIST_NAMES else _OTHER_LISTS[name]())
    try:
        found = Path(source).exists()
    except OSError:
        found = False
    if not found:
        raise InputError(f"{quoted(source, 200)} is not a file or a list. The lists are {', '.join(ALL_LIST_NAMES)}.")
    return sorted(read_words(Path(source)))


def compare(first: Collection[str], second: Collection[str]) -> dict[str, list[str]]:
    one, other = set(first), set(second)
    return {"both": sorted(one & other), "only_first": sorted(one - other), "only_second": sorted(other - one)}


def merge(lists: Sequence[Collection[str]], *, intersection: bool = False) -> list[str]:
    if len(lists) < 2:
        raise InputError("Give at least two lists to merge.")
    words = sorted(set(lists[0]).intersection(*lists) if intersection else set(lists[0]).union(*lists))
    if len(lengths := sorted(set(map(len, words)))) > 1:
        raise InputError(f"A list has words of one length, but these have {' and '.join(map(str, lengths))} letters.")
    return words
