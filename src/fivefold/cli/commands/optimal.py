"""`optimal`, and proven policies in a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from rich.text import Text
from typer import Option, Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json, Scheduler, Workers
from fivefold.cli.terminal import console, note, notes, print_json, progress_bar, table
from fivefold.formats.certificates import is_certificate
from fivefold.formats.trees import TreeFormat, form_of, tree_text
from fivefold.host.files import check_writable, write_atomically
from fivefold.host.processes import executor_at
from fivefold.notes import counted, percent, printable
from fivefold.proofs.search import Policy
from fivefold.rules.words import shout
from fivefold.service.proofs import CertificateRequest, ExplainRequest, ProveRequest, TreeRequest
from fivefold.service.requests import Job

BUCKETS_SHOWN, WORDS_SHOWN = 8, 4


app = Typer(
    help="Find, prove and explain best policies.\n\nExample: fivefold optimal build --model original --opener salet"
)


@app.command()
@with_groups
def build(
    request: ProveRequest,
    tree: Annotated[Path | None, Option(metavar="FILE", help="Write the strategy here.")] = None,
    tree_format: Annotated[
        TreeFormat | None,
        Option(help="Default: by suffix (.json, .dot, .tree for Selby's), else comma-separated lines."),
    ] = None,
    certificate: Annotated[Path | None, Option(metavar="FILE", help="Write a proof that `verify` checks.")] = None,
    scheduler: Scheduler = None,
    json: Json = False,
) -> None:
    """Find the best policy, from the start or from given rows, and prove it.

    Example: fivefold optimal build --model original --opener salet --tree salet.txt
    """
    check_writable(tree, certificate)
    with _job(scheduler) as job:
        reply = replace(request, keep=False).answer(job)
        if tree:
            write_atomically(tree, tree_text(reply.policy.tree, tree_format or form_of(tree.suffix)))
        if certificate and not reply.policy.gap:
            write_atomically(certificate, request.certificate(reply, job))
    if json:
        print_json(reply.to_dict())
    else:
        show_policy(reply.policy)
    notes(reply.policy.notes)
    if certificate:
        reply.require_proof()


@app.command()
@with_groups
def explain(request: ExplainRequest, scheduler: Scheduler = None, json: Json = False) -> None:
    """Each good guess's exact value, worst case and buckets, and its gap to the best.

    Example: fivefold optimal explain --model original crane:..y.g
    """
    with _job(scheduler) as job:
        reply = request.answer(job)
    if json:
        print_json(reply.to_dict())
    else:
        show_explanation(reply.policy, reply.more["guesses"])
    notes(reply.policy.notes)


@app.command()
@with_groups
def verify(request: TreeRequest, workers: Workers = None, json: Json = False) -> None:
    """Check a certificate, which needs no options, or check a tree against a model and rules.

    Example: fivefold optimal verify salet.txt --model original
    """
    if is_certificate(request.file):
        with progress_bar() as progress:
            result = request.turned_into(CertificateRequest, workers=workers).answer(Job(progress))
        lines = list(_certificate_lines(result))
    else:
        checked = request.answer(Job())
        result = checked.to_dict()
        lines = [
            f"The tree is a legal strategy that finds {counted(len(checked.tree.lines), 'word')}.",
            _figures(result),
            f"Model: {checked.start.model}. {checked.start.rules}.",
            "Only a certificate shows that a strategy is best.",
        ]
    if json:
        print_json({"valid": True} | result)
    else:
        print(printable("\n".join(lines)))


@contextmanager
def _job(scheduler: str | None) -> Iterator[Job]:
    try:
        with executor_at(scheduler) as executor, progress_bar() as progress:
            yield Job(progress, executor=executor)
    except KeyboardInterrupt:
        note("Stopped. The same command takes the proof up where it left off.")
        raise


def _certificate_lines(result: dict[str, Any]) -> Iterator[str]:
    yield f"Verified: no strategy does better than this one. {counted(result['claims'], 'claim')} hold."
    yield _figures(result)
    for name in ("answers", "guesses"):
        about = result[name]
        yield f"{name.title()}: {about['words']:,} ({about['list'] or 'SHA-256 ' + about['sha256']})"
    weighted = "weighted" if result["weighted"] else "equal weights"
    yield f"Objective: {result['objective']}, {weighted}, {result['mode']} mode, {result['limit']} guesses."
    if result["objective"] == "worst-then-mean":
        yield f"No strategy always wins within {result['limit'] - 1}."
    if given := [*map(":".join, result["rows"]), *map(shout, result["openers"])]:
        yield f"Given: {', '.join(given)}."


def _figures(result: dict[str, Any]) -> str:
    return f"{shout(result['opener'])}: total {result['total']:,}, mean {result['mean']:.5f}, worst {result['worst']}."


def show_policy(policy: Policy) -> None:
    model, within = policy.position.model, policy.goal.objective.kind == "within"
    rows: list[list[str | Text]] = []
    for choice in policy.choices:
        figures, gap = policy.figures(choice), (choice.cost - policy.choices[0].cost) / policy.weight
        chance = [percent(figures["within_probability"])] if within else []
        sums = [f"{choice.total:,}", f"{figures['mean']:.5f}", str(figures["worst"]), f"+{gap:.5f}" if gap else ""]
        rows.append([Text(model.display(choice.word), "bold"), *chance, *sums])
    out = console()
    out.print(table(["Guess", *["In time"] * within, "Total", "Mean", "Worst", "" if policy.gap else "Gap"], rows))
    given = f", given {', '.join(map(shout, policy.goal.openers))}" if policy.goal.openers else ""
    words = counted(len(policy.support), "word")
    if policy.coverage < 1:
        words = f"the likeliest {words}, which hold {percent(policy.coverage)} of the probability"
    out.print(
        printable(f"\n{'Not proven' if policy.gap else 'Proven'} best by {policy.goal.objective}{given}, for {words}.")
    )
    if policy.gap and (bound := policy.lower_bound):
        out.print(f"Lower bound {bound:,} (mean {bound / policy.weight:.5f}), so the gap is {policy.gap:,}.")
    if policy.goal.objective.kind == "worst-then-mean":
        out.print(f"No strategy always wins within {policy.limit - 1}.")
    out.print(printable(f"Model: {model}. {policy.position.rules}."), style="dim")


def show_explanation(policy: Policy, guesses: list[dict[str, Any]]) -> None:
    show_policy(policy)
    model, out = policy.position.model, console()
    for guess in guesses:
        buckets = guess["buckets"]
        rows = [
            [
                bucket["feedback"],
                " ".join(map(model.display, bucket["words"][:WORDS_SHOWN]))
                + " ..." * (len(bucket["words"]) > WORDS_SHOWN),
                model.display(bucket["next"]) if bucket["next"] else "won",
                f"{len(bucket['words']):,}",
                percent(bucket["probability"]),
                f"{bucket['mean']:.3f}",
                str(bucket["worst"]),
            ]
            for bucket in buckets[:BUCKETS_SHOWN]
        ]
        out.print(Text(f"\n{model.display(guess['word'])}: {counted(len(buckets), 'bucket')}", "bold"))
        out.print(table(["Colours", "Words", "Then", "Count", "Chance", "Mean", "Worst"], rows, words=3))
        if rest := buckets[BUCKETS_SHOWN:]:
            out.print(f"and {len(rest)} more of at most {counted(len(rest[0]['words']), 'word')}; --json lists all.")
