"""A model's weights: as a table, as CSV, and for one word with its reasons."""

import csv
import io
from typing import Any

from fivefold.cli.terminal import console, table
from fivefold.models.explaining import Explanation
from fivefold.models.model import Model
from fivefold.notes import printable
from fivefold.rules.words import shout

# A factor this near 1 is not worth a line.
NEGLIGIBLE = 0.005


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
