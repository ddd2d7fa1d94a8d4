"""Proven policies in a terminal."""

from typing import Any

from rich.text import Text

from fivefold.cli.terminal import console, table
from fivefold.notes import counted, percent, printable
from fivefold.proofs.search import Policy
from fivefold.rules.words import shout

BUCKETS_SHOWN, WORDS_SHOWN = 8, 4


def show_policy(policy: Policy) -> None:
    model, within = policy.position.model, policy.goal.objective.kind == "within"
    rows: list[list[str | Text]] = []
    for choice in policy.choices:
        figures, gap = policy.figures(choice), (choice.cost - policy.choices[0].cost) / policy.weight
        chance = [percent(figures["within_probability"])] if within else []
        sums = [f"{choice.total:,}", f"{figures['mean']:.5f}", str(figures["worst"]), f"+{gap:.5f}" if gap else ""]
        rows.append([Text(model.display(choice.word), "bold"), *chance, *sums])
    out = console()
    out.print(table(["Guess", *["In time"] * within, "Total", "Mean", "Worst", "Gap"], rows))
    given = f", given {', '.join(map(shout, policy.goal.openers))}" if policy.goal.openers else ""
    words = counted(len(policy.support), "word")
    if policy.coverage < 1:
        words = f"the likeliest {words}, which hold {percent(policy.coverage)} of the probability"
    out.print(printable(f"\nProven best by {policy.goal.objective}{given}, for {words}."))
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
