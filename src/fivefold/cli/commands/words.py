import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json, ModelOptions, Top, split_words
from fivefold.cli.terminal import console, note, notes, print_json, table
from fivefold.errors import InputError
from fivefold.host.files import read_file, write_atomically
from fivefold.notes import counted, note_fields, printable
from fivefold.rules.words import masked, parse_word, shout

if TYPE_CHECKING:
    from fivefold.models.user_words import UserWords

Words = Annotated[list[str], Argument(metavar="WORD...")]
Undo = Annotated[bool, Option("--undo", help="Take the words off this list again.")]
SOURCE_HELP = "A list's name, or a file."

app = Typer(help="Word lists, a model's weights, and your own words.\n\nExample: fivefold words weights crane")


@app.command("list")
def list_words(
    name: Annotated[str | None, Argument(metavar="[NAME]", help=SOURCE_HELP)] = None, json: Json = False
) -> None:
    """A list, a word a line. With no name, the lists that there are.

    Example: fivefold words list original-answers
    """
    from fivefold.models.word_lists import ALL_LIST_NAMES, words_in

    if name is None:
        sizes = {known: len(words_in(known)) for known in ALL_LIST_NAMES}
        if json:
            print_json({"lists": sizes})
        else:
            console().print(table(["List", "Words"], [[known, f"{size:,}"] for known, size in sizes.items()]))
    elif json:
        print_json({"words": _words_in(name)})
    else:
        _print_lines(_masked(_words_in(name)) if name.lower() == "offensive" else _words_in(name))


@app.command()
def add(words: Words, undo: Undo = False, json: Json = False) -> None:
    """Make words accepted, and as likely as an original answer, in every model.

    Example: fivefold words add loris
    """
    from fivefold.models.history import is_answer

    named = _parsed(words)
    if undo:
        _change(lambda own: own.without(added=named), named, "No longer added", json)
        return
    _change(lambda own: own.adding(named), named, "Added", json)
    unfit = [word for word in named if not is_answer(word)]
    notes(f"{shout(word)} is not five letters of a to z, so it applies only to your own lists." for word in unfit)


@app.command()
def ban(words: Words, undo: Undo = False, json: Json = False) -> None:
    """Keep words out of the answers and the advice. You can still type them in rows.

    Example: fivefold words ban tarse
    """
    named = _parsed(words)
    if undo:
        _change(lambda own: own.without(banned=named), named, "No longer banned", json)
    else:
        _change(lambda own: own.banning(named), named, "Banned", json)


@app.command(context_settings={"ignore_unknown_options": True})
def multiply(
    word: Annotated[str, Argument(metavar="WORD")],
    factor: Annotated[float, Argument(metavar="FACTOR", help="From 0 to 1,000,000; 1 removes the multiplier.")],
    json: Json = False,
) -> None:
    """Set your own multiplier on a word's weight.

    Example: fivefold words multiply harry 0.1
    """
    _change(lambda own: own.multiplying({word: factor}), [parse_word(word)], f"Multiplier {factor:g}", json)


@app.command()
def compare(
    first: Annotated[str, Argument(metavar="FIRST", help=SOURCE_HELP)],
    second: Annotated[str, Argument(metavar="SECOND", help=SOURCE_HELP)],
    top: Top = 20,
    json: Json = False,
) -> None:
    """What two lists share, and what each has alone.

    Example: fivefold words compare original-answers nyt2022-answers
    """
    from fivefold.models import word_lists as word_sets

    parts = word_sets.compare(_words_in(first), _words_in(second))
    if json:
        print_json(parts)
        return
    print(f"In both: {counted(len(parts['both']), 'word')}.")
    for name, alone in ((first, parts["only_first"]), (second, parts["only_second"])):
        sample = " ".join(map(shout, _masked(alone[:top]))) + " ..." * (len(alone) > top)
        print(printable(f"Only in {name}: {counted(len(alone), 'word')}. {sample}".rstrip()))


@app.command()
def merge(
    sources: Annotated[list[str], Argument(metavar="LIST...", help="Two or more names of lists, or files.")],
    intersection: Annotated[
        bool, Option("--intersection/--union", help="Keep the words that are in every list, or those in any.")
    ] = False,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write the list to a file.")] = None,
    json: Json = False,
) -> None:
    """One list from several, ready for --answers or --guesses. Weights are not kept.

    Example: fivefold words merge original-answers wordlebot-answers --intersection
    """
    from fivefold.models import word_lists as word_sets

    words = word_sets.merge(list(map(_words_in, sources)), intersection=intersection)
    if output:
        write_atomically(output, "".join(f"{word}\n" for word in words))
        note(f"Wrote {counted(len(words), 'word')} to {output}.")
    if json:
        print_json({"words": words})
    elif not output:
        _print_lines(words)


@app.command()
@with_groups
def weights(
    models: ModelOptions,
    word: Annotated[str | None, Argument(metavar="[WORD]", help="Say why this word has its weight.")] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many to list. Default: 20, or all in JSON.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Export every weight; - for standard output.")] = None,
    json: Json = False,
) -> None:
    """The likeliest answers of a date's model, or why one word has its weight.

    Example: fivefold words weights crane --date 2026-03-09
    """
    from fivefold.cli.views import weights as view
    from fivefold.models.catalog import stored_inputs
    from fivefold.models.explaining import explain_weight, standing

    if str(csv) == "-" and (json or word):
        raise InputError("With --csv - the standard output holds only the CSV. Give --csv a file.")
    model = models.load()
    if str(csv) == "-":
        print(view.weights_csv(model), end="")
    elif csv:
        write_atomically(csv, view.weights_csv(model))
        note(f"Wrote {counted(len(model.answers), 'weight')} to {csv}.")
    if word:
        if models.guesses or models.answers:
            explanation = standing(model, word)
        else:
            explanation = explain_weight(model.name, stored_inputs(model.name, models.day, models.settings), word)
        if json:
            print_json(explanation.to_dict() | {"model": model.to_dict(), **note_fields(model.notes)})
        else:
            view.show_explanation(model, explanation)
    elif json:
        print_json({"words": view.weight_rows(model)[:top], "model": model.to_dict(), **note_fields(model.notes)})
    elif not csv:
        view.show_weights(model, top or 20)
    notes(model.notes)


def _parsed(given: list[str]) -> list[str]:
    return [parse_word(word) for text in given for word in split_words(text) or [text]]


def _change(change: Callable[["UserWords"], "UserWords"], words: list[str], done: str, json: bool) -> None:
    from fivefold.models.user_words import change_user_words

    changed = change_user_words(change)
    if json:
        print_json(changed.to_dict())
    else:
        print(f"{done}: {', '.join(map(shout, words))}.")


def _masked(words: Sequence[str]) -> list[str]:
    from fivefold.models.priors import offensive_words

    return [masked(word) if word in offensive_words() else word for word in words]


def _print_lines(words: Sequence[str]) -> None:
    print("".join(f"{word}\n" for word in words), end="")


def _words_in(source: str) -> list[str]:
    from fivefold.models.word_lists import ALL_LIST_NAMES, words_in

    is_file = source.lower() not in ALL_LIST_NAMES and os.path.exists(source)  # noqa: PTH110  It never raises.
    return words_in(read_file(Path(source), 2**25) if is_file else source)
