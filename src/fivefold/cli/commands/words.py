import csv
import io
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json, Top
from fivefold.cli.terminal import console, note, notes, print_json, table
from fivefold.errors import InputError
from fivefold.host.files import read_file, write_atomically
from fivefold.models import word_lists
from fivefold.models.explaining import Explanation
from fivefold.models.model import Model
from fivefold.models.priors import offensive_words
from fivefold.models.user_words import UserWords, change_user_words
from fivefold.models.word_lists import ALL_LIST_NAMES, words_in
from fivefold.notes import counted, note_fields, printable
from fivefold.rules.words import is_answer, masked, parse_word, shout
from fivefold.service.about import WeightRequest
from fivefold.service.requests import Job, split_words

Words = Annotated[list[str], Argument(metavar="WORD...")]
Undo = Annotated[bool, Option("--undo", help="Take the words off this list again.")]
NEGLIGIBLE = 0.005  # A factor this near 1 is not worth a line.
SOURCE_HELP = "A list's name, or a file."

app = Typer(help="Word lists, a model's weights, and your own words.\n\nExample: fivefold words weights crane")


@app.command("list")
def list_words(
    name: Annotated[str | None, Argument(metavar="[NAME]", help=SOURCE_HELP)] = None, json: Json = False
) -> None:
    """A list, a word a line. With no name, the lists that there are.

    Example: fivefold words list original-answers
    """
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
    parts = word_lists.compare(_words_in(first), _words_in(second))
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
    words = word_lists.merge(list(map(_words_in, sources)), intersection=intersection)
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
    request: WeightRequest,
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
    if str(csv) == "-" and (json or word):
        raise InputError("With --csv - the standard output holds only the CSV. Give --csv a file.")
    model = request.load_model()
    if str(csv) == "-":
        print(weights_csv(model), end="")
    elif csv:
        write_atomically(csv, weights_csv(model))
        note(f"Wrote {counted(len(model.answers), 'weight')} to {csv}.")
    if word:
        reply = replace(request, word=word).answer(Job())
        if json:
            print_json(reply.to_dict())
        else:
            show_explanation(model, reply.explanation)
    elif json:
        print_json({"words": weight_rows(model)[:top], "model": model.to_dict(), **note_fields(model.notes)})
    elif not csv:
        show_weights(model, top or 20)
    notes(model.notes)


def _parsed(given: list[str]) -> list[str]:
    return [parse_word(word) for text in given for word in split_words(text) or [text]]


def _change(change: Callable[[UserWords], UserWords], words: list[str], done: str, json: bool) -> None:
    changed = change_user_words(change)
    if json:
        print_json(
            {"added": sorted(changed.added), "banned": sorted(changed.banned), "multipliers": changed.multipliers}
        )
    else:
        print(f"{done}: {', '.join(map(shout, words))}.")


def _masked(words: Sequence[str]) -> list[str]:
    return [masked(word) if word in offensive_words() else word for word in words]


def _print_lines(words: Sequence[str]) -> None:
    print("".join(f"{word}\n" for word in words), end="")


def _words_in(source: str) -> list[str]:
    is_file = source.lower() not in ALL_LIST_NAMES and os.path.exists(source)  # noqa: PTH110  It never raises.
    return words_in(read_file(Path(source)) if is_file else source)


def weight_rows(model: Model) -> list[dict[str, Any]]:
    total = sum(model.weights)
    return [
        {"word": word, "weight": weight, "probability": weight / total, "offensive": word in model.offensive}
        for word, weight in zip(model.answers, model.weights, strict=True)
    ]


def weights_csv(model: Model) -> str:
    """Its first two columns make it a file for `--answers`."""
    rows, text = weight_rows(model), io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {"offensive": str(row["offensive"]).lower()} for row in rows)
    return text.getvalue()


def show_weights(model: Model, top: int) -> None:
    lines, so_far = [], 0.0
    for rank, row in enumerate(weight_rows(model)[:top], 1):
        so_far += row["probability"]
        lines.append([model.display(row["word"]), f"{rank:,}", f"{row['probability']:.3%}", f"{so_far:.1%}"])
    console().print(table(["Word", "Rank", "Chance", "So far"], lines))
    print(printable(f"\nModel: {model}."))


def show_explanation(model: Model, explanation: Explanation) -> None:
    word, chance = shout(explanation.word), explanation.probability
    if explanation.rank is None:
        print(
            f"{word} is {'banned, so it is' if explanation.word in model.banned else 'accepted, but it is'} no answer."
        )
    else:
        print(f"{word}: 1 in {1 / chance:,.0f}, ranked {explanation.rank:,} of {len(model.answers):,}.")
    if explanation.used_on:
        print(f"It was the answer on {', '.join(map(str, explanation.used_on))}.")
    if explanation.rank and explanation.reasons:
        shown = [reason for reason in explanation.reasons if abs(reason.factor - 1) > NEGLIGIBLE]
        lines = [[reason.name[0].upper() + reason.name[1:], f"x {reason.factor:.3g}"] for reason in shown]
        print()
        console().print(table(["Reason", "Factor"], [*lines, ["Probability", f"= {chance:.3g}"]]))
    print(printable(f"\nModel: {model}."))
