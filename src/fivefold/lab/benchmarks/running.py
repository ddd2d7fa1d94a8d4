"""Finding suites, running them and judging their figures."""

import importlib
import pkgutil
import platform
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version

from fivefold.errors import InputError
from fivefold.lab import benchmarks
from fivefold.lab.benchmarks.figures import Bench, Figure
from fivefold.notes import quoted
from fivefold.runtime import current


def suites() -> dict[str, Callable[[Bench], Iterator[Figure]]]:
    names = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    modules = {name: importlib.import_module(f"{benchmarks.__name__}.{name}") for name in names}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def run_suites(names: Sequence[str], bench: Bench) -> dict[str, list[Figure]]:
    known = suites()
    for name in names:
        if name not in (*known, "all"):
            raise InputError(f"There is no suite {quoted(name)}. The suites are {', '.join(known)} and all.")
    return {name: list(known[name](bench)) for name in (known if "all" in names else names)}


def verdict(figure: Figure) -> str:
    if figure.expected is not None:
        return "right" if figure.value == figure.expected else "wrong"
    if figure.at_most is not None:
        return "met" if float(figure.value) <= figure.at_most else "missed"
    if figure.at_least is not None:
        return "met" if float(figure.value) >= figure.at_least else "missed"
    return ""


def value_text(figure: Figure) -> str:
    return f"{_number(figure.value)} {figure.unit}".strip()


def target_text(figure: Figure) -> str:
    targets = {"=": figure.expected, "<=": figure.at_most, ">=": figure.at_least}
    return ", ".join(f"{sign} {_number(target)}" for sign, target in targets.items() if target is not None)


def _number(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.5g}"


def machine() -> str:
    from llvmlite.binding import get_host_cpu_name

    software = f"Python {platform.python_version()}, Numba {version('numba')}"
    return f"{current().cores} cores of {get_host_cpu_name()}, {platform.system()}, {software}"
