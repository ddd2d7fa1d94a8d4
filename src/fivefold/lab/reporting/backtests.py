"""The tables of backtests."""

from collections.abc import Iterator, Sequence

from fivefold.lab.reporting.cells import Table, difference, estimate, inside, number, period, rate, record, share
from fivefold.lab.results import Result


def backtest_tables(results: Sequence[Result]) -> list[Table]:
    """Side by side. A backtest alone also gets its distribution and calibration."""
    columns = [dict(_figures(result)) for result in results]
    labels = dict.fromkeys(label for column in sorted(columns, key=len, reverse=True) for label in column)
    rows = [[label, *(column.get(label, "") for column in columns)] for label in labels]
    tables = [Table("Backtest", ["", *(result["profile"]["name"] for result in results)], rows, remark=INTERVALS)]
    return tables + ([_distribution(results[0]), _calibration(results[0])] if len(results) == 1 else [])


INTERVALS = "Intervals are 95%: a 7-day block bootstrap for means, and Wilson's for rates."


def log_loss(figures: Result) -> str:
    if figures["log_loss"] is None:
        return f"{number(figures['covered_log_loss'])} on {share(figures['coverage'])} of days"
    return number(figures["log_loss"])


def _figures(result: Result) -> Iterator[tuple[str, str]]:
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


def _distribution(result: Result) -> Table:
    rows = [[str(one["guesses"]), f"{one['games']:,}", rate(one["within"])] for one in result["histogram"]]
    return Table("Distribution", ["Guesses", "Games", "Won within"], [*rows, ["lost", str(result["losses"]), ""]])


def _calibration(result: Result) -> Table:
    rows = [
        [f"{band['from'] * 100:g}% to {band['to'] * 100:g}%", share(band["forecast"]), rate(band)]
        for band in result["calibration"]
        if band["forecast"] or band["rate"]
    ]
    return Table("Calibration", ["Words given", "Forecast", "Were the answer"], rows)
