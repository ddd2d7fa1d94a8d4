"""Lists of words by name or from a file: comparing and merging them."""

from collections.abc import Callable, Collection, Sequence

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.formats.word_files import read_words
from fivefold.models.history import load_history
from fivefold.models.lexicon import LIST_NAMES, word_list
from fivefold.models.priors import offensive_words
from fivefold.models.user_words import load_user_words
from fivefold.notes import quoted

_OTHER_LISTS: dict[str, Callable[[], Collection[str]]] = {
    "used": lambda: load_history().used,
    "added": lambda: load_user_words().added,
    "banned": lambda: load_user_words().banned,
    "offensive": offensive_words,
}
ALL_LIST_NAMES = (*LIST_NAMES, *_OTHER_LISTS)


def words_in(source: str | File) -> list[str]:
    """The sorted words of one of `ALL_LIST_NAMES`, or of a file."""
    if isinstance(source, File):
        return sorted(read_words(source))
    name = source.lower()
    if name not in ALL_LIST_NAMES:
        raise InputError(f"{quoted(source, 200)} is not a file or a list. The lists are {', '.join(ALL_LIST_NAMES)}.")
    return sorted(word_list(name) if name in LIST_NAMES else _OTHER_LISTS[name]())


def merge(lists: Sequence[Collection[str]], *, intersection: bool = False) -> list[str]:
    if len(lists) < 2:
        raise InputError("Give at least two lists to merge.")
    words = sorted(set(lists[0]).intersection(*lists) if intersection else set(lists[0]).union(*lists))
    if len(lengths := sorted(set(map(len, words)))) > 1:
        raise InputError(f"A list has words of one length, but these have {' and '.join(map(str, lengths))} letters.")
    return words
