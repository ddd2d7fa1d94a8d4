"""The tables of a study."""

from collections import Counter

from fivefold.lab.reporting.cells import Table, number, period
from fivefold.lab.reporting.comparisons import verdict_table
from fivefold.lab.results import Result


def study_tables(result: Result) -> list[Table]:
    trials, best = result["trials"], result["best"]
    rows = [
        [
            str(trial["number"]) + " (base)" * (trial["number"] == 0),
            trial["state"],
            str(trial["folds"]),
            number(trial["score"], ".4f"),
            number(trial["difference"], "+.4f"),
            number(trial["latency_ms"], ".1f"),
            number(trial["memory_mb"], ".1f"),
            number(trial["pareto_rank"], "d"),
        ]
        for trial in trials
    ]
    reasons = Counter(trial["reason"] for trial in trials if trial["state"] not in ("complete", "pruned"))
    remarks = [
        "Differences are from the base on the same folds.",
        *(f"Stopped {n}: {why}." for why, n in reasons.items()),
    ]
    title = f"Study {result['name']}: {result['stage']} by {result['sampler']}, {period(result)}"
    score = "Log loss" if result["score"] == "log-loss" else "Guesses"
    headings = ["Trial", "State", "Folds", score, "Difference", "p95 ms", "MB", "Pareto rank"]
    if not best:
        remarks.append("No trial is within the latency limit." if best is None else "No trial beat the base config.")
    tables = [Table(title, headings, rows, words=2, remark=" ".join(remarks))]
    if best:
        base, values = trials[0]["parameters"], trials[best]["parameters"]
        changes = [[name, str(base[name]), str(value)] for name, value in values.items()]
        tables.append(Table(f"The best trial, {best}", ["Setting", "Base", "Best"], changes))
        tables.append(verdict_table(result["comparison"], period(result)))
    return tables
