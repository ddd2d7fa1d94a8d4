import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from fivefold.cli.calling import answered, calls, renders, report
from fivefold.cli.options import Json, Top
from fivefold.cli.terminal import console, note, notes, print_json, table
from fivefold.errors import InputError
from fivefold.formats.tables import as_text_cell
from fivefold.host.files import write_atomically
from fivefold.models.priors import offensive_words
from fivefold.models.word_lists import ALL_LIST_NAMES, words_in
from fivefold.notes import counted, printable
from fivefold.operations import models, words
from fivefold.operations.declaring import Call
from fivefold.operations.models import Weight, Weights
from fivefold.operations.words import SOURCE_HELP, KeptList, KeptLists, ListComparison, OwnWords, WordList
from fivefold.rules.words import is_answer, masked, shout

NEGLIGIBLE = 0.005  # A factor this near 1 is not worth a line.
WEIGHTS_SHOWN = 20

app = Typer(help="Word lists, a model's weights, and your own words.\n\nExample: fivefold words weights crane")


@app.command("list")
def list_words(
    name: Annotated[str | None, Argument(metavar="[NAME]", help=SOURCE_HELP)] = None, json: Json = False
) -> None:
    """A list, a word a line. With no name, the lists that there are.

    Example: fivefold words list original-answers
    """
    if name is not None:
        listed = words.list_words(name)
        if name.lower() == "offensive" and not json:
            listed = WordList(_masked(listed.words))
        report(listed, _show_list, json=json)
        return
    sizes = {known: len(words_in(known)) for known in ALL_LIST_NAMES}
    if json:
        print_json({"lists": sizes})
    else:
        console().print(table(["List", "Words"], [[known, f"{size:,}"] for known, size in sizes.items()]))


@app.command()
@calls(words.add_words)
def add(call: Call[OwnWords], json: Json = False) -> None:
    """Example: fivefold words add loris"""
    added = _changed(call, "No longer added" if call["undo"] else "Added", json).named
    if not call["undo"]:
        unfit = (shout(word) for word in added if not is_answer(word))
        notes(f"{word} is not five letters of a to z, so it applies only to lists of its kind." for word in unfit)


@app.command()
@calls(words.ban_words)
def ban(call: Call[OwnWords], json: Json = False) -> None:
    """Example: fivefold words ban tarse"""
    _changed(call, "No longer banned" if call["undo"] else "Banned", json)


@app.command(context_settings={"ignore_unknown_options": True})
@calls(words.multiply_word)
def multiply(call: Call[OwnWords], json: Json = False) -> None:
    """Example: fivefold words multiply harry 0.1"""
    _changed(call, f"Multiplier {call['factor']:g}", json)


def _changed(call: Call[OwnWords], done: str, json: bool) -> OwnWords:
    own = answered(call)
    report(own, lambda own: print(f"{done}: {', '.join(map(shout, own.named))}."), json=json)
    return own


@app.command()
@renders(words.compare_lists)
def compare(parts: ListComparison, top: Top = 20) -> None:
    """Example: fivefold words compare original-answers nyt2022-answers"""
    print(f"In both: {counted(len(parts.both), 'word')}.")
    for name, alone in zip(parts.names, (parts.only_first, parts.only_second), strict=True):
        sample = " ".join(map(shout, _masked(alone[:top]))) + (" ..." if len(alone) > top else "")
        print(printable(f"Only in {name}: {counted(len(alone), 'word')}. {sample}".rstrip()))


@app.command()
@calls(words.merge_lists)
def merge(
    call: Call[WordList],
    output: Annotated[Path | None, Option(metavar="FILE", help="Write the list to a file.")] = None,
    json: Json = False,
) -> None:
    """Example: fivefold words merge original-answers wordlebot-answers --intersection"""
    merged = answered(call)
    if output:
        write_atomically(output, _lines(merged))
        note(f"Wrote {counted(len(merged.words), 'word')} to {output}.")
    if json or not output:
        report(merged, _show_list, json=json)


@app.command()
@renders(words.keep_list)
def keep(kept: KeptList) -> None:
    """Example: fivefold words keep palabras.txt --keep-letters ñ"""
    sizes = f"{counted(kept.answers, 'answer')} and {counted(kept.guesses, 'guess', 'guesses')}"
    print(f"Kept {sizes} of {kept.length} letters. Use them with --model {kept.model}")


@app.command()
@renders(words.kept_lists)
def kept(kept: KeptLists) -> None:
    """Example: fivefold words kept"""
    _show_kept(kept)


@app.command()
@renders(words.forget_list)
def forget(left: KeptLists) -> None:
    """Example: fivefold words forget palabras"""
    _show_kept(left)


def _show_kept(kept: KeptLists) -> None:
    rows = [[one.model, str(one.length), f"{one.answers:,}", f"{one.guesses:,}"] for one in kept.lists]
    console().print(table(["Model", "Letters", "Answers", "Guesses"], rows) if rows else "No list is kept.")


@app.command()
@calls(models.weights)
def weights(
    call: Call[Weights],
    word: Annotated[str | None, Argument(metavar="[WORD]", help="Say why this word has its weight.")] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help=f"How many to list. Default: {WEIGHTS_SHOWN}, or all in JSON.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Export every weight; - for standard output.")] = None,
    json: Json = False,
) -> None:
    """The likeliest answers of a date's model, or why one word has its weight.

    Example: fivefold words weights crane --date 2026-03-09
    """
    if str(csv) == "-" and (json or word):
        raise InputError("With --csv - the standard output holds only the CSV. Give --csv a file.")
    listed = answered(call)
    if str(csv) == "-":
        print(_weights_csv(listed), end="")
    elif csv:
        write_atomically(csv, _weights_csv(listed))
        note(f"Wrote {counted(len(listed.words), 'weight')} to {csv}.")
    if word:
        report(answered(call.turned_into(models.weight, word=word)), _show_weight, json=json)
    elif json or not csv:
        shown = listed.words[: top or (None if json else WEIGHTS_SHOWN)]
        report(replace(listed, words=shown), _show_weights, json=json)
    else:
        notes(listed.notes)


def _masked(listed: Sequence[str]) -> list[str]:
    return [masked(word) if word in offensive_words() else word for word in listed]


def _lines(listed: WordList) -> str:
    return "".join(f"{word}\n" for word in listed.words)


def _show_list(listed: WordList) -> None:
    print(_lines(listed), end="")


def _weights_csv(listed: Weights) -> str:
    """Its first two columns make it a file for `--answers`."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["word", "weight", "probability", "offensive"])
    for one in listed.words:
        writer.writerow([as_text_cell(one.word), one.weight, one.probability, str(one.offensive).lower()])
    return text.getvalue()


def _show_weights(listed: Weights) -> None:
    lines, so_far = [], 0.0
    for rank, one in enumerate(listed.words, 1):
        so_far += one.probability
        lines.append([listed.model.display(one.word), f"{rank:,}", f"{one.probability:.3%}", f"{so_far:.1%}"])
    console().print(table(["Word", "Rank", "Chance", "So far"], lines))
    print(printable(f"\nModel: {listed.model}."))


def _show_weight(weight: Weight) -> None:
    model, told = weight.model, weight.explanation
    word, chance = shout(told.word), told.probability
    if told.rank is None:
        print(f"{word} is {'banned, so it is' if told.word in model.banned else 'accepted, but it is'} no answer.")
    else:
        print(f"{word}: 1 in {1 / chance:,.0f}, ranked {told.rank:,} of {len(model.answers):,}.")
    if told.used_on:
        print(f"It was the answer on {', '.join(map(str, told.used_on))}.")
    if told.rank and told.reasons:
        shown = [reason for reason in told.reasons if abs(reason.factor - 1) > NEGLIGIBLE]
        lines = [[reason.name[0].upper() + reason.name[1:], f"x {reason.factor:.3g}"] for reason in shown]
        print()
        console().print(table(["Reason", "Factor"], [*lines, ["Probability", f"= {chance:.3g}"]]))
    print(printable(f"\nModel: {model}."))
