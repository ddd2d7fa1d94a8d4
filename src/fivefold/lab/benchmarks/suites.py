"""Every benchmark suite, by name."""

from collections.abc import Callable, Iterator, Sequence

from fivefold.errors import InputError
from fivefold.lab.benchmarks.advice import advice, models, startup
from fivefold.lab.benchmarks.coach import coach
from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home
from fivefold.lab.benchmarks.games import boards, classic, squardle
from fivefold.lab.benchmarks.proofs import certificates, marathon, peer, proofs, refuting
from fivefold.lab.benchmarks.scaling import scaling
from fivefold.notes import quoted

SUITES: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    suite.__name__: suite
    for suite in (
        advice,
        boards,
        certificates,
        classic,
        coach,
        marathon,
        models,
        peer,
        proofs,
        refuting,
        scaling,
        squardle,
        startup,
    )
}


def run_suites(names: Sequence[str], bench: Bench) -> dict[str, list[Figure]]:
    for name in names:
        if name not in (*SUITES, "all"):
            raise InputError(f"There is no suite {quoted(name)}. The suites are {', '.join(SUITES)} and all.")
    results = {}
    for name in SUITES if "all" in names else names:
        with empty_home():
            results[name] = list(SUITES[name](bench))
    return results
