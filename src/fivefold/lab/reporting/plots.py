"""Plots of results, as PNG files."""

import datetime as dt
import io
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fivefold.errors import InputError
from fivefold.host.files import write_atomically
from fivefold.lab.runner import Findings
from fivefold.notes import printable

STYLE = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False}


def write_plots(results: Sequence[Findings], folder: Path) -> list[Path]:
    """Every plot that the results have the figures for."""
    try:
        with rc_context(STYLE):  # type: ignore[arg-type]
            images = {name: _image(draw, data) for name, (draw, data) in _plots(results).items() if data}
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"A result file is damaged, so it cannot be plotted ({error}).") from error
    for name, image in images.items():
        write_atomically(folder / f"{name}.png", image)
    return [folder / f"{name}.png" for name in images]


Drawing = Callable[[Axes, Sequence[Findings]], None]


def _plots(results: Sequence[Findings]) -> dict[str, tuple[Drawing, Sequence[Findings]]]:
    summaries = [one for result in results for one in _summaries(result)]
    mixes = [result["mix"] for result in results if result.get("mix")]
    studies = [result for result in results if result["kind"] == "study"]
    return {
        "distribution": (_distribution, [one for one in summaries if "histogram" in one]),
        "calibration": (_calibration, list({str(one["calibration"]): one for one in summaries[::-1]}.values())[::-1]),
        "editors-mix": (_mix, max(mixes, key=len, default=[])),
        **{f"study-{number}": (_progress, [study]) for number, study in enumerate(studies, 1)},
    }


def _summaries(result: Findings) -> list[Findings]:
    if result["kind"] == "backtest":
        return [result]
    if result["kind"] == "compare":
        return [result["candidate"], result["baseline"]]
    return list(result.get("profiles", ()))


def _image(draw: Drawing, data: Sequence[Findings]) -> bytes:
    figure, image = Figure((9, 4.5), layout="constrained"), io.BytesIO()
    axes = figure.add_subplot()
    draw(axes, data)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize="small")
    figure.savefig(image, format="png", dpi=110)
    return image.getvalue()


def _label(summary: Findings) -> str:
    return printable(summary["profile"]["name"])[:40]


def _distribution(axes: Axes, summaries: Sequence[Findings]) -> None:
    width = 0.8 / len(summaries)
    for index, summary in enumerate(summaries):
        games = np.array([*(tally["games"] for tally in summary["histogram"]), summary["losses"]])
        places = np.arange(len(games)) - 0.4 + width * (index + 0.5)
        axes.bar(places, games / summary["days"], width, label=f"{_label(summary)} ({summary['mean']:.3f})")
    axes.set_xticks(range(len(games)), [*map(str, range(1, len(games))), "lost"])
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.set(title="Guesses taken", xlabel="Guesses", ylabel="Share of days")


def _calibration(axes: Axes, summaries: Sequence[Findings]) -> None:
    for summary in summaries:
        bands = [band for band in summary["calibration"] if band["forecast"] or band["rate"]]
        forecast, seen = (np.array([band[name] for band in bands]) for name in ("forecast", "rate"))
        errors = np.abs(np.array([band["interval"] for band in bands]).T - seen)
        axes.errorbar(forecast, seen, errors, fmt="o", capsize=2, alpha=0.8, label=_label(summary))
    axes.axline((0, 0), slope=1, color="grey", linewidth=1, label="perfect")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, 0))
    axes.set(title="Calibration, by bands of word probability", xlabel="Probability given to the band")
    axes.set_ylabel("Days with the answer in it (95% interval)")


def _mix(axes: Axes, months: Sequence[Findings]) -> None:
    dates = np.array([dt.date.fromisoformat(f"{month['month']}-15") for month in months])
    for kind in months[0]["estimated"]:
        seen = [month["answers"].get(kind, 0) / sum(month["answers"].values()) for month in months]
        (line,) = axes.plot(dates, [month["estimated"][kind] for month in months], label=printable(kind))
        axes.plot(dates, seen, ".", color=line.get_color(), alpha=0.5)
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.set(title="The editor's mix: each month's answers (dots) and the estimate (lines)", ylabel="Share of answers")


def _progress(axes: Axes, studies: Sequence[Findings]) -> None:
    (study,) = studies
    scored = [trial for trial in study["trials"] if trial["difference"] is not None]
    for state in dict.fromkeys(trial["state"] for trial in scored):
        points = [(trial["number"], trial["difference"]) for trial in scored if trial["state"] == state]
        axes.plot(*zip(*points, strict=True), "o" if state == "complete" else "x", label=printable(state))
    gains = [trial["difference"] if trial["state"] == "complete" else np.inf for trial in study["trials"]]
    axes.step(range(len(gains)), list(accumulate(gains, min)), where="post", color="black", label="best so far")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(title=f"Study {printable(study['name'])}", xlabel="Trial")
    axes.set_ylabel(f"{printable(study['score'])}, less the base's on the same folds")
