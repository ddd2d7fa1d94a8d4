"""Whole processes: the first run, a warm `suggest`, and `--help`."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np

from fivefold.lab.benchmarks.figures import Bench, Figure, empty_home, timed

SUGGEST = ["suggest", "crane:..y.g", "--date", "2026-03-09"]
LONG_SEARCH = ["suggest", "qajaq:.....", "--model", "wordlebot", "--top", "100", "--seconds"]
# Runs Python and prints its CPU seconds and peak MB. It needs a small parent, since a child's peak starts at that size.
MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def run(bench: Bench) -> Iterator[Figure]:
    with empty_home() as home:
        # Bytecode is kept as it would be after any ordinary install, and the kernels start uncompiled.
        ignored = ("NUMBA_CACHE_DIR", "PYTHONDONTWRITEBYTECODE", "OPENBLAS_NUM_THREADS")
        variables = {name: value for name, value in os.environ.items() if name not in ignored}
        variables["PYTHONPYCACHEPREFIX"] = str(home / "bytecode")

        def python(*arguments: str) -> subprocess.CompletedProcess[str]:
            return subprocess.run(
                [sys.executable, *arguments], env=variables, capture_output=True, text=True, check=True
            )

        def cost(*arguments: str) -> list[float]:
            for remembered in (home / "cache" / "advice").glob("*"):
                remembered.unlink()
            return list(map(float, python("-c", MEASURED, *arguments).stdout.split()[-2:]))

        python("-c", "import numba")
        if bench.data:
            python("-m", "fivefold", "history", "import", str(bench.data / "history.csv"))
        first = timed(lambda: python("-m", "fivefold", *SUGGEST))
        yield Figure("First run", first.seconds, "s", at_most=30, detail="It builds Wordle's kernels")
        if os.name == "posix":
            commands = [("-c", "import numpy"), ("-m", "fivefold", *SUGGEST), ("-m", "fivefold", "--help")]
            rounds = [[cost(*command) for command in commands] for _ in range(2 if bench.quick else 11)]
            (numpy, _), (suggest, megabytes), (help_, _) = np.median(rounds, axis=0).tolist()
            medians = f"{suggest:.2f} against {numpy:.2f} CPU-seconds, medians of {len(rounds)}, searching each time"
            yield Figure("Warm suggest", suggest / numpy, "times import numpy", at_most=3.5, detail=medians)
            yield Figure("Warm suggest: memory", megabytes, "MB", at_most=120)
            yield Figure("--help", help_, "CPU-seconds")
            python("-m", "fivefold", *LONG_SEARCH, "0.1")  # To compile what it needs.
            stops = [_seconds_to_stop(variables, after) for after in (2.0, 2.7, 3.4)]
            yield Figure(
                "Ctrl-C", max(stops), "s", at_most=0.2, detail="To the end of the process; the slowest of three"
            )
        imported = python("-X", "importtime", "-m", "fivefold", *SUGGEST).stderr
        yield Figure("Warm suggest: Numba modules loaded", imported.count(" numba"), expected=0)


def _seconds_to_stop(variables: dict[str, str], after: float) -> float:
    def hear_interrupts() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits them ignored.

    command = [sys.executable, "-m", "fivefold", *LONG_SEARCH, "60"]
    with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL, preexec_fn=hear_interrupts) as process:
        time.sleep(after)
        process.send_signal(signal.SIGINT)
        return timed(process.wait).seconds
