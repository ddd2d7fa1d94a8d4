"""The tables of comparisons and matrices."""

from fivefold.lab.reporting.backtests import log_loss
from fivefold.lab.reporting.cells import ABSENT, Table, difference, estimate, inside, number, period, record, share
from fivefold.lab.results import Result


def comparison_tables(result: Result) -> list[Table]:
    folds = [
        [f"{fold['from']} to {fold['to']}", number(fold["candidate"]), number(fold["baseline"])]
        for fold in result["folds"]
    ]
    return [
        Table("Mean guesses by fold", ["Days", "Candidate", "Baseline"], folds),
        verdict_table(result, period(result)),
    ]


def verdict_table(comparison: Result, days: str) -> Table:
    sides = [comparison["candidate"], comparison["baseline"]]
    settings = [side["profile"]["settings"] for side in sides]
    rows = [
        ["Profile", *(side["profile"]["name"] for side in sides), ""],
        *(
            [name, *(str(own.get(name, "default")) for own in settings), ""]
            for name in settings[0] | settings[1]
            if settings[0].get(name) != settings[1].get(name)
        ),
        ["Lost", *(str(side["losses"]) for side in sides), ""],
        ["Answers allowed", *(share(side["coverage"]) for side in sides), ""],
        ["Probability searched", *(share(inside(side, "search", "coverage")) for side in sides), ""],
        ["Mean guesses", *(number(side["mean"]) for side in sides), difference(comparison["paired_guesses"])],
        ["Wins/ties/losses", "", "", record(comparison["paired_guesses"])],
        ["Log loss", *map(log_loss, sides), difference(comparison["paired_log_loss"])],
        ["Expected by the model", *(number(side["expected_guesses"]) for side in sides), ""],
        ["Move p95, CPU ms", *(number(inside(side, "cpu_ms", "p95"), ".1f") for side in sides), ""],
        ["Run", *("stored" if side["reused"] else "new" for side in sides), ""],
    ]
    verdict = "Promote the candidate" if comparison["promote"] else "Do not promote the candidate"
    headings = ["", "Candidate", "Baseline", "Difference (95% interval)"]
    return Table(f"Comparison, {days}", headings, rows, remark=f"{verdict}: {comparison['reason']}.")


def matrix_tables(result: Result) -> list[Table]:
    profiles = result["profiles"]
    first = profiles[0]["profile"]["name"]
    remark = f"Differences are from {first}, paired by day, with 95% block-bootstrap intervals; less is better."
    play = [
        [
            one["profile"]["name"],
            estimate(one["mean"], one["interval"]),
            difference(one.get("paired_guesses")),
            record(one.get("paired_guesses")),
            share(one["histogram"][2]["within"]["rate"]),
            str(one["losses"]),
            number(one["expected_guesses"]),
            number(inside(one, "cpu_ms", "p95"), ".1f"),
        ]
        for one in profiles
        if one["profile"]["play"]
    ]
    # Profiles that differ only in their play share a forecast.
    forecasts = [
        [
            one["profile"]["name"],
            log_loss(one),
            difference(one.get("paired_log_loss")),
            number(one["brier"], ".5f"),
            next((share(recall["rate"]) for recall in one["recall"] if recall["top"] == 100), ABSENT),
        ]
        for index, one in enumerate(profiles)
        if not any(_same_forecast(one, other) for other in profiles[:index])
    ]
    headings = ["Profile", "Mean guesses", "Difference", "W/T/L", "In three", "Lost", "Expected", "p95 CPU ms"]
    return [
        *([Table(f"Play, {period(result)}", headings, play)] if play else []),
        Table(
            f"Forecasts, {period(result)}",
            ["Profile", "Log loss", "Difference", "Brier", "Top 100"],
            forecasts,
            1,
            remark,
        ),
    ]


def _same_forecast(one: Result, other: Result) -> bool:
    same = all(one["profile"][name] == other["profile"][name] for name in ("model", "settings"))
    return same and bool(one["profile"]["play"])
