"""The tables of each kind of result, which a terminal and Markdown can both show."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fivefold.errors import InputError
from fivefold.host.files import read_bytes
from fivefold.lab.runner import FORMAT, Findings
from fivefold.notes import percent

ABSENT = "-"


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1  # How many columns, from the left, are text and not figures.
    remark: str = ""


def number(value: float | None, form: str = ".3f") -> str:
    return ABSENT if value is None else format(value, form)


def share(value: float | None) -> str:
    return ABSENT if value is None else percent(value)


def estimate(value: float | None, interval: Sequence[float] | None, form: str = ".3f") -> str:
    return number(value, form) + (f" ({interval[0]:{form}} to {interval[1]:{form}})" if interval else "")


def rate(figure: Mapping[str, Any]) -> str:
    return estimate(figure["rate"], figure["interval"], ".1%")


def difference(pairing: Mapping[str, Any] | None) -> str:
    return estimate(pairing["difference"], pairing["interval"], "+.3f") if pairing else ABSENT


def record(pairing: Mapping[str, Any] | None) -> str:
    return f"{pairing['wins']}/{pairing['ties']}/{pairing['losses']}" if pairing else ABSENT


def inside(figures: Mapping[str, Any], group: str, name: str) -> Any:
    """A figure of a group that may be missing."""
    return (figures.get(group) or {}).get(name)


def period(result: Mapping[str, Any]) -> str:
    return f"{result['from']} to {result['to']}" + (" (sealed)" if result["sealed"] else "")


def backtest_tables(results: Sequence[Findings]) -> list[Table]:
    """Side by side. A backtest alone also gets its distribution and calibration."""
    columns = [dict(_figures(result)) for result in results]
    labels = dict.fromkeys(label for column in sorted(columns, key=len, reverse=True) for label in column)
    rows = [[label, *(column.get(label, "") for column in columns)] for label in labels]
    tables = [Table("Backtest", ["", *(result["profile"]["name"] for result in results)], rows, remark=INTERVALS)]
    return tables + ([_distribution(results[0]), _calibration(results[0])] if len(results) == 1 else [])


INTERVALS = "Intervals are 95%: a 7-day block bootstrap for means, and Wilson's for rates."


def log_loss(figures: Findings) -> str:
    if figures["log_loss"] is None:
        return f"{number(figures['covered_log_loss'])} on {share(figures['coverage'])} of days"
    return number(figures["log_loss"])


def _figures(result: Findings) -> Iterator[tuple[str, str]]:
    yield "Days", period(result)
    yield "Mean guesses", estimate(result["mean"], result["interval"])
    yield "Expected by the model", number(result["expected_guesses"])
    yield "Won in 1, 2, 3, ...", ", ".join(str(tally["games"]) for tally in result["histogram"])
    yield "Lost", f"{result['losses']} of {result['days']}, {rate(result['loss_rate'])}"
    if against := result.get("against"):
        yield f"Mean of {against['name']}", f"{against['their_mean']:.3f} on {against['days']} days"
        yield "Paired difference", difference(against)
        yield "Wins/ties/losses", record(against)
    finite = result["log_loss"] is not None
    yield "Log loss", estimate(result["log_loss"], result["log_loss_interval"]) if finite else log_loss(result)
    yield "Brier score", number(result["brier"], ".5f")
    yield "Answers that the model allowed", share(result["coverage"])
    for recall in result["recall"]:
        yield f"Answer in the top {recall['top']:,}", rate(recall)
    if search := result["search"]:
        yield "Probability searched: mean, least", f"{share(search['coverage'])}, {share(search['least_coverage'])}"
        yield "Moves proven best", share(search["exact"])
    for label, group in (("Move", "latency_ms"), ("Second guess", "second_guess_ms")):
        times = (number(inside(result, group, name), ".1f") for name in ("p50", "p95", "max"))
        yield f"{label}, ms: median, p95, most", ", ".join(times)


def _distribution(result: Findings) -> Table:
    rows = [[str(one["guesses"]), f"{one['games']:,}", rate(one["within"])] for one in result["histogram"]]
    return Table("Distribution", ["Guesses", "Games", "Won within"], [*rows, ["lost", str(result["losses"]), ""]])


def _calibration(result: Findings) -> Table:
    rows = [
        [f"{band['from'] * 100:g}% to {band['to'] * 100:g}%", share(band["forecast"]), rate(band)]
        for band in result["calibration"]
        if band["forecast"] or band["rate"]
    ]
    return Table("Calibration", ["Words given", "Forecast", "Were the answer"], rows)


def comparison_tables(result: Findings) -> list[Table]:
    folds = [
        [f"{fold['from']} to {fold['to']}", number(fold["candidate"]), number(fold["baseline"])]
        for fold in result["folds"]
    ]
    return [
        Table("Mean guesses by fold", ["Days", "Candidate", "Baseline"], folds),
        verdict_table(result, period(result)),
    ]


def verdict_table(comparison: Findings, days: str) -> Table:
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


def matrix_tables(result: Findings) -> list[Table]:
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


def _same_forecast(one: Findings, other: Findings) -> bool:
    same = all(one["profile"][name] == other["profile"][name] for name in ("model", "settings"))
    return same and bool(one["profile"]["play"])


REACH = {
    "certain": "Another second guess made three certain",
    "likelier": "Another second guess made three likelier",
    "no likelier": "No second guess gave a better chance",
}


def gap_tables(result: Findings) -> list[Table]:
    sides = [result["usual"], result["for_three"]]
    days = [
        [
            game["date"],
            " ".join(game["guesses"]).upper(),
            number(game["words_after_opener"], ","),
            share(game["chance"]),
            share(game["best_chance"]),
            f"{game['length']} > {game['length_for_three']}",
        ]
        for game in result.get("games", ())
        if game["length"] > 3
    ]
    rows = [
        ["Won within three", *(str(side["within_three"]) for side in sides)],
        ["Chance of that after the opener", *(share(side["chance"]) for side in sides)],
        ["Mean guesses", *(number(side["mean"]) for side in sides)],
        ["Lost", *(str(side["losses"]) for side in sides)],
    ]
    pairing = result["paired_guesses"]
    remark = (
        f"Days that playing for three brings within three: {result['rescued']}; that it pushes past three: "
        f"{result['spoiled']}. It changes the mean by {difference(pairing)}; wins/ties/losses {record(pairing)}."
    )
    headings = ["Day", "Guesses", "Words after opener", "Chance of three", "At best", "Playing for three"]
    return [
        *([Table("Days that took four or more", headings, days, words=2)] if days else []),
        Table(
            f"{result['long']} of {result['days']} days took four or more, {period(result)}",
            ["After the opener", "Days"],
            [[REACH[reach], str(count)] for reach, count in result["reach"].items()],
        ),
        Table("Playing for three, from the same opener", ["", "Usual play", "For three"], rows, remark=remark),
    ]


def regret_tables(result: Findings) -> list[Table]:
    sizes, overall = result["sizes"], result["sizes"][-1]["players"]
    rows = [
        [
            name,
            *(number(size["players"][name]["mean"], ".4f") if size["players"] else ABSENT for size in sizes),
            number(figures["worst"]),
            share(figures["optimal"]),
        ]
        for name, figures in overall.items()
    ]
    counts = [
        [label, *(str(size[name]) for size in sizes), "", ""]
        for label, name in (("Positions solved", "solved"), ("Out of reach", "out_of_reach"))
    ]
    headings = ["Words left", *(size["size"] for size in sizes), "Worst", "Best move"]
    remark = "Mean guesses that one move gives away, against the exact optimum over every word left."
    return [Table(f"Regret, {result['profile']['name']}, {period(result)}", headings, rows + counts, remark=remark)]


def estimate_tables(result: Findings) -> list[Table]:
    orders = result["orders"]
    rows = [
        [
            name,
            share(order["accuracy"]),
            number(order["first_regret"], ".5f"),
            number(order["shortlist_regret"], ".5f"),
            number(order["nodes"], ",.0f"),
            number(1 - order["nodes"] / orders["bound"]["nodes"] if orders["bound"]["nodes"] else None, "+.1%"),
            number(order["measuring_nodes"], ",.0f"),
        ]
        for name, order in orders.items()
    ]
    verdicts = [
        [
            job,
            result[key]["rival"],
            estimate(result[key]["difference"], result[key]["interval"], form),
            "yes" if result[key]["adopt"] else "no",
        ]
        for job, key, form in (
            ("Search: nodes, measuring included", "for_search", "+,.0f"),
            ("Shortlist: regret", "for_shortlist", "+.5f"),
        )
    ]
    splits = "; ".join(f"{name} {one['size']}, {one['from']} to {one['to']}" for name, one in result["splits"].items())
    counts = f"Exact labels: {result['labels']:,}. Positions: {splits}; out of reach {result['out_of_reach']}."
    terms = ", ".join(f"{name} {value:+.4f}" for name, value in result["coefficients"].items())
    headings = ["Order", "Pairs right", "Regret of first", "Of shortlist", "Nodes", "Saved", "Nodes to measure"]
    return [
        Table(f"Ordering estimates, {period(result)}", headings, rows, remark=counts),
        Table(
            "The ridge against the engine",
            ["Job", "Rival", "Difference (95% interval)", "Adopt"],
            verdicts,
            words=2,
            remark=f"Coefficients, with a penalty of {result['penalty']:g}: {terms}.",
        ),
    ]


def study_tables(result: Findings) -> list[Table]:
    trials, best = result["trials"], result["best"]
    rows = [
        [
            str(trial["number"] or "0 (base)"),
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


MAX_BYTES = 64 * 2**20
KINDS: dict[str, Callable[[Findings], list[Table]]] = {
    "compare": comparison_tables,
    "matrix": matrix_tables,
    "gap": gap_tables,
    "regret": regret_tables,
    "fit-estimate": estimate_tables,
    "study": study_tables,
}


def tables_of(results: Sequence[Findings]) -> list[Table]:
    """Backtests come first, side by side."""
    backtests = [result for result in results if result["kind"] == "backtest"]
    others = [table for result in results if result["kind"] != "backtest" for table in KINDS[result["kind"]](result)]
    return (backtest_tables(backtests) if backtests else []) + others


def read_result(path: Path) -> Findings:
    """A file counts as whole if its tables can be made."""

    def whole(result: Findings) -> Findings:
        try:
            for table in tables_of([result]):
                "".join([table.title, *table.headings, *(cell for row in table.rows for cell in row)])
        except ArithmeticError as error:
            raise ValueError(error) from error
        return result

    if not path.exists():
        raise InputError(f"There is no result file {path}.")
    return FORMAT.parse(read_bytes(path, MAX_BYTES), path, whole)
