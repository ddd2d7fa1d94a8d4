"""Lists of words, and the user's own words and lists."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fivefold.formats.text import File
from fivefold.models import own_lists, word_lists
from fivefold.models.user_words import UserWords, change_user_words
from fivefold.models.word_lists import ALL_LIST_NAMES, words_in
from fivefold.operations.declaring import operation
from fivefold.operations.fields import Flag
from fivefold.results import UNREPORTED, Result
from fivefold.rules.words import Alphabet, parse_word
from fivefold.settings import Settings

SOURCE_HELP = "A list's name, or a file."
Words = Annotated[tuple[str, ...], Flag("One or more.", "WORD...", "", commas=True)]
Undo = Annotated[bool, Flag("Take the words off this list again.")]


@dataclass(frozen=True)
class WordList(Result):
    words: list[str]


@operation(route=None)
def list_words(source: Annotated[str, Flag(SOURCE_HELP, "NAME", "")]) -> WordList:
    """A list's words, sorted."""
    from fivefold.host.files import read_file

    is_file = source.lower() not in ALL_LIST_NAMES and os.path.exists(source)  # noqa: PTH110  It never raises.
    return WordList(words_in(read_file(Path(source)) if is_file else source))


@dataclass(frozen=True)
class ListComparison(Result):
    both: list[str]
    only_first: list[str]
    only_second: list[str]
    names: tuple[str, str] = field(metadata=UNREPORTED)


@operation(route=None)
def compare_lists(
    first: Annotated[str, Flag(SOURCE_HELP, "FIRST", "")], second: Annotated[str, Flag(SOURCE_HELP, "SECOND", "")]
) -> ListComparison:
    """What two lists share, and what each has alone."""
    one, other = set(list_words(first).words), set(list_words(second).words)
    return ListComparison(sorted(one & other), sorted(one - other), sorted(other - one), (first, second))


@operation(route=None)
def merge_lists(
    sources: Annotated[tuple[str, ...], Flag("Two or more names of lists, or files.", "LIST...", "")],
    intersection: Annotated[
        bool, Flag("Keep the words that are in every list, or those in any.", name="--intersection/--union")
    ] = False,
) -> WordList:
    """One list from several, ready for --answers or --guesses. Weights are not kept."""
    return WordList(word_lists.merge([list_words(source).words for source in sources], intersection=intersection))


@dataclass(frozen=True)
class OwnWords(Result):
    added: frozenset[str]
    banned: frozenset[str]
    multipliers: Mapping[str, float]
    named: tuple[str, ...] = field(metadata=UNREPORTED)  # The words that were asked for.

    @classmethod
    def of(cls, own: UserWords, named: tuple[str, ...]) -> "OwnWords":
        return cls(own.added, own.banned, own.multipliers, tuple(map(parse_word, named)))


@operation(route=None)
def add_words(words: Words, undo: Undo = False) -> OwnWords:
    """Make words accepted, and as likely as an original answer, in every model."""
    return OwnWords.of(change_user_words(lambda own: own.without(added=words) if undo else own.adding(words)), words)


@operation(route=None)
def ban_words(words: Words, undo: Undo = False) -> OwnWords:
    """Keep words out of the answers and the advice. You can still type them in rows."""
    return OwnWords.of(change_user_words(lambda own: own.without(banned=words) if undo else own.banning(words)), words)


@operation(route=None)
def multiply_word(
    word: Annotated[str, Flag("The word.", "WORD", "")],
    factor: Annotated[float, Flag("From 0 to 1,000,000; 1 removes the multiplier.", "FACTOR", "")],
) -> OwnWords:
    """Set your own multiplier on a word's weight."""
    return OwnWords.of(change_user_words(lambda own: own.multiplying({word: factor})), (word,))


@dataclass(frozen=True)
class KeptList(Result):
    model: str  # Its name as a model.
    length: int
    answers: int
    guesses: int
    alphabet: str
    capitals: str  # Letter for letter.

    @classmethod
    def named(cls, name: str) -> "KeptList":
        model = own_lists.kept_model(name, UserWords(), Settings())
        facts = model.as_json()
        capitals = model.lexicon.alphabet.shout(facts.alphabet)
        return cls(facts.name, facts.length, facts.answers, facts.guesses, facts.alphabet, capitals)


@dataclass(frozen=True)
class KeptLists(Result):
    lists: tuple[KeptList, ...]


@operation(most_bytes=16 * 2**20)
def keep_list(
    file: Annotated[File, Flag("The answers; a second column gives weights.", name="")],
    *,
    guess_list: Annotated[File | None, Flag("Further accepted words.", name="--guesses")] = None,
    name: Annotated[str | None, Flag("What to call it. Default: the file's name.", "NAME", most=80)] = None,
    letters: Annotated[int | None, Flag("Keep the words of this length.", "N")] = None,
    fold_accents: Annotated[bool, Flag("Ignore accents.")] = False,
    keep_letters: Annotated[str, Flag("Ignore accents, except on these letters, such as ñ.", "LETTERS", most=40)] = "",
    replace: Annotated[bool, Flag("Replace another list of that name.")] = False,
) -> KeptList:
    """Keep a word list of your own, to use by name as a model."""
    own = own_lists.read_own_list(guess_list, file, letters, Alphabet.chosen(fold_accents, keep_letters))
    return KeptList.named(own_lists.keep_list(own, name, replace=replace))


@operation()
def kept_lists() -> KeptLists:
    """The word lists that you have kept."""
    return KeptLists(tuple(map(KeptList.named, own_lists.kept_names())))


@operation()
def forget_list(name: Annotated[str, Flag("The list's name.", "NAME", "", most=80)]) -> KeptLists:
    """Delete a kept word list."""
    own_lists.forget_list(name)
    return kept_lists()
