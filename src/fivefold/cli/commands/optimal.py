"""`optimal`, and proven policies in a terminal."""

from collections.abc import Iterator
from typing import TypeVar

from rich.text import Text
from typer import Typer

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json, Scheduler, Workers
from fivefold.cli.terminal import console, draw, note, table
from fivefold.formats.certificates import is_certificate
from fivefold.notes import counted, percent, printable
from fivefold.operations import proofs, verifying
from fivefold.operations.declaring import Call
from fivefold.operations.verifying import Verified
from fivefold.proofs.explaining import Bucket, Explanation
from fivefold.proofs.policy import Choice, Policy
from fivefold.proofs.trees import CheckedTree, Figures
from fivefold.rules.words import shout

R = TypeVar("R")

BUCKETS_SHOWN, WORDS_SHOWN = 8, 4

app = Typer(
    help="Find, prove and explain best policies.\n\nExample: fivefold optimal build --model original --opener salet"
)


@app.command()
@calls(proofs.prove)
def build(*, call: Call[Policy], scheduler: Scheduler = None, json: Json = False) -> None:
    """Example: fivefold optimal build --model original --opener salet --tree salet.txt"""
    try:
        report(_resumable(call, scheduler), show_policy, json=json)
    except proofs.UnfinishedProofError as error:
        report(error.policy, show_policy, json=json)
        raise


@app.command()
@calls(proofs.explain)
def explain(*, call: Call[Explanation], scheduler: Scheduler = None, json: Json = False) -> None:
    """Example: fivefold optimal explain --model original crane:..y.g"""
    report(_resumable(call, scheduler), show_explanation, json=json)


@app.command()
@calls(verifying.verify_tree)
def verify(*, call: Call[CheckedTree], workers: Workers = None, json: Json = False) -> None:
    """Check a certificate, which needs no options, or check a tree against a model and rules.

    Example: fivefold optimal verify salet.txt --model original
    """
    if is_certificate(call["file"]):
        checking = call.turned_into(verifying.verify, certificate=call["file"], workers=workers)
        report(answered(checking), show_verified, json=json, valid=True)
    else:
        report(call.run(), show_checked_tree, json=json, valid=True)


def _resumable(call: Call[R], scheduler: str | None) -> R:
    try:
        return answered(call, scheduler)
    except KeyboardInterrupt:
        note("Stopped. The same command takes the proof up where it left off.")
        raise


@draw.register
def show_checked_tree(checked: CheckedTree) -> None:
    _say(f"The tree is a legal strategy that finds {counted(checked.support.words, 'word')}.")
    _say(_figures(checked))
    _say(f"Model: {checked.model}. {checked.rules}.")
    _say("Only a certificate shows that a strategy is best.")


@draw.register
def show_verified(result: Verified) -> None:
    _say(f"Verified: no strategy does better than this one. {counted(result.claims, 'claim')} checked.")
    _say(_figures(result))
    for name, listed in (("Answers", result.answers), ("Guesses", result.guesses)):
        _say(f"{name}: {listed.words:,} ({listed.list or 'SHA-256 ' + listed.sha256})")
    weighted = "weighted" if result.weighted else "equal weights"
    _say(f"Objective: {result.objective}, {weighted}, {result.mode} mode, {result.limit} guesses.")
    if result.objective == "worst-then-mean":
        _say(f"No strategy always wins within {result.limit - 1}.")
    if given := [*map(":".join, result.rows), *map(shout, result.openers)]:
        _say(f"Given: {', '.join(given)}.")


def _say(line: str) -> None:
    console().print(printable(line), soft_wrap=True)


def _figures(result: Figures) -> str:
    return f"{shout(result.opener)}: total {result.total:,}, mean {result.mean:.5f}, worst {result.worst}."


@draw.register
def show_policy(policy: Policy) -> None:
    out, support, goal = console(), policy.support, policy.goal
    in_time = [] if policy.within_probability is None else ["In time"]
    headings = ["Guess", *in_time, "Total", "Mean", "Worst", "" if policy.gap else "Gap"]
    out.print(table(headings, [list(_cells(policy, choice)) for choice in policy.openers]))
    given = f", given {', '.join(map(shout, goal.openers))}" if goal.openers else ""
    words = counted(support.words, "word")
    if support.coverage < 1:
        words = f"the likeliest {words}, which hold {percent(support.coverage)} of the probability"
    out.print(printable(f"\n{'Not proven' if policy.gap else 'Proven'} best by {goal.objective}{given}, for {words}."))
    if policy.gap and (bound := policy.lower_bound):
        out.print(f"Lower bound {bound:,} (mean {bound / support.weight:.5f}), so the gap is {policy.gap:,}.")
    if goal.objective.kind == "worst-then-mean":
        out.print(f"No strategy always wins within {policy.limit - 1}.")
    out.print(printable(f"Model: {policy.model}. {policy.rules}."), style="dim")


def _cells(policy: Policy, choice: Choice) -> Iterator[str | Text]:
    yield Text(policy.model.display(choice.opener), "bold")
    if choice.within_probability is not None:
        yield percent(choice.within_probability)
    gap = (choice.cost - policy.cost) / policy.support.weight
    yield from (f"{choice.total:,}", f"{choice.mean:.5f}", str(choice.worst), f"+{gap:.5f}" if gap else "")


@draw.register
def show_explanation(explanation: Explanation) -> None:
    show_policy(explanation)
    model, out = explanation.model, console()

    def cells(bucket: Bucket) -> list[str]:
        words = " ".join(map(model.display, bucket.words[:WORDS_SHOWN]))
        return [
            bucket.feedback,
            f"{words} ..." if len(bucket.words) > WORDS_SHOWN else words,
            model.display(bucket.next) if bucket.next else "won",
            f"{len(bucket.words):,}",
            percent(bucket.probability),
            f"{bucket.mean:.3f}",
            str(bucket.worst),
        ]

    for guess in explanation.guesses:
        rows = list(map(cells, guess.buckets[:BUCKETS_SHOWN]))
        out.print(Text(f"\n{model.display(guess.word)}: {counted(len(guess.buckets), 'bucket')}", "bold"))
        out.print(table(["Colours", "Words", "Then", "Count", "Chance", "Mean", "Worst"], rows, words=3))
        if rest := guess.buckets[BUCKETS_SHOWN:]:
            out.print(f"and {len(rest)} more of at most {counted(len(rest[0].words), 'word')}; --json lists all.")
