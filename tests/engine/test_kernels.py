"""The kernel seam: the checks at the boundary, the cache, the compiler's process, and polling."""

import logging
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import numpy as np
import pytest

from fivefold.engine import kernel, loader, native, stopping
from fivefold.engine.absurdle import host_choices
from fivefold.engine.knots import leaving_whole
from fivefold.engine.search.memo import new_memo
from fivefold.engine.search.searcher import Problem, Searcher
from fivefold.engine.spelling import Spelling
from fivefold.errors import FivefoldError, OutOfBudget
from fivefold.rules.objective import Costs

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
# Guess 0 gives both answers the same reply, and the other 63 do not.
TABLE = np.array([[0] * 64, range(64)], np.uint8)
BOTH = np.array([0, 1], np.int64)


def whole(table=TABLE, members=BOTH):
    found = np.zeros(1, np.uint64)
    leaving_whole(table, members, found)
    return int(found[0])


def searcher_with(flag):
    letters = np.random.default_rng(0).integers(9, size=(1500, 5))
    words = sorted({"".join(chr(97 + letter) for letter in word) for word in letters})
    everyone = np.arange(len(words))
    problem = Problem(Spelling.of(words), everyone, np.ones_like(everyone), "normal", everyone >= 0)
    return Searcher(problem, Costs.guesses(6, 20), new_memo(2**20), flag)


def python(code, **variables):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | variables)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"members": BOTH.astype(np.float64)}, "members must be .* of int64, not float64"),
        ({"members": np.arange(4)[::2]}, "members must be a contiguous"),
        ({"members": BOTH[None]}, "members must be a contiguous 1-dimensional"),
        ({"members": [0, 1]}, "members must be"),
        ({"members": np.zeros(17, np.uint8)[1:].view(np.int64)}, "members must be"),
        ({"table": TABLE.astype(np.int8)}, "table must be .* of feedback, not int8"),
        ({"table": np.asfortranarray(TABLE)}, "table must be a contiguous"),
    ],
)
def test_an_array_of_the_wrong_type_or_layout_never_reaches_a_kernel(arguments, complaint):
    assert whole() == 1
    with pytest.raises(TypeError, match=complaint):
        whole(**arguments)


def test_default_integers_of_32_bits_are_widened_only_where_they_are_the_default(monkeypatch):
    with pytest.raises(TypeError, match="not int32"):
        whole(members=BOTH.astype(np.int32))
    monkeypatch.setattr(kernel, "DEFAULT_INTEGER", np.dtype(np.int32))
    assert whole(members=BOTH.astype(np.int32)) == 1


def test_a_struct_is_checked_cannot_be_changed_and_is_packed_again_when_copied():
    searcher = searcher_with(stopping.new_flag())
    fields = {name: getattr(searcher.state, name) for name in type(searcher.state).__annotations__}
    with pytest.raises(TypeError, match="block_rows holds uint16, but the other feedback is uint8"):
        type(searcher.state)(**fields | {"block_rows": fields["block_rows"].astype(np.uint16)})
    with pytest.raises(AttributeError):
        searcher.state.width = 1
    copy = pickle.loads(pickle.dumps(searcher))
    copy.bounds()
    assert (searcher.nodes, copy.nodes > 0) == (0, True)


def test_polling_changes_neither_the_result_nor_the_nodes():
    plain, flag, polls = searcher_with(stopping.new_flag()), stopping.new_flag(), []
    polled = searcher_with(flag)
    with stopping.polling(flag, lambda: polls.append(polled.nodes)):
        costs = [polled.cost(guess) for guess in range(40)]
    assert (costs, polled.nodes) == ([plain.cost(guess) for guess in range(40)], plain.nodes)
    gaps = np.diff([0, *polls]) / stopping.NODES_BETWEEN_POLLS
    assert len(gaps) >= 2
    assert 0.5 < gaps.min() <= gaps.max() < 1.5  # In the middle of a scan, `nodes` lags a little.


@pytest.mark.parametrize(
    ("poll", "error"),
    [
        (lambda flag: flag.put(0, 1), OutOfBudget),
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda _: signal.default_int_handler(signal.SIGINT, None), KeyboardInterrupt),
    ],
)
def test_a_poll_stops_the_search_by_the_flag_or_by_an_error(poll, error):
    flag = stopping.new_flag()
    searcher = searcher_with(flag)
    with pytest.raises(error), stopping.polling(flag, lambda: poll(flag)):
        list(map(searcher.cost, range(40)))
    assert searcher.nodes < 1.5 * stopping.NODES_BETWEEN_POLLS


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """An empty cache, and a list of the builds. They hand back real code that is made only once."""
    code, made = loader._machine_code("absurdle", "uint8"), []

    def build(group, replies, target, report):
        made.append(group)
        return code

    monkeypatch.setattr(loader, "build", build)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    return made


def works_in_a_new_process(monkeypatch):
    from fivefold.engine.absurdle import _choose

    monkeypatch.setattr(loader, "_libraries", {})
    monkeypatch.setattr(_choose, "_entries", {})
    return host_choices(TABLE, 2, np.arange(243)).buckets.tolist() == [1, 2]


def test_a_damaged_kernel_is_quietly_compiled_again(builds, tmp_path, monkeypatch, caplog):
    assert [works_in_a_new_process(monkeypatch) for _ in range(2)] == [True, True]
    assert len(builds) == 1
    (path,) = tmp_path.rglob("*.bin")
    intact = path.read_bytes()
    for count, damaged in enumerate((b"", intact[:50], intact[:500] + bytes([intact[500] ^ 1]) + intact[501:]), 2):
        path.write_bytes(damaged)
        assert [works_in_a_new_process(monkeypatch) for _ in range(2)] == [True, True]
        assert (len(builds), path.read_bytes()) == (count, intact)
    assert all(record.levelno <= logging.INFO for record in caplog.records)


def test_a_cache_that_cannot_be_written_only_costs_time(builds, tmp_path, monkeypatch):
    (tmp_path / "kernels").write_text("A file, where the folder should be.")
    assert [works_in_a_new_process(monkeypatch) for _ in range(2)] == [True, True]
    assert len(builds) == 2


def test_of_two_first_runs_one_builds_and_the_other_waits(builds, monkeypatch):
    both_missed, found = threading.Barrier(2), []

    @contextmanager
    def progress_bar():
        both_missed.wait(60)
        yield lambda *_: None

    monkeypatch.setattr(loader, "_progress_bar", progress_bar)
    # This is below the lock that a process's threads share, so each thread stands for a process.
    runs = [threading.Thread(target=lambda: found.append(loader._machine_code("absurdle", "uint8"))) for _ in "ab"]
    for run in runs:
        run.start()
    for run in runs:
        run.join()
    assert (len(builds), len(found), len(set(found))) == (1, 2, 1)


def test_the_cache_tells_apart_source_processors_and_bounds_checks(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "PACKAGE", shutil.copytree(loader.PACKAGE / "engine", tmp_path / "engine").parent)
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    identities = [loader._identity("wordle")]
    for name in ("search/scan.py", "stopping.py", "lowering.py", "boards/exact.py"):
        with (tmp_path / "engine" / name).open("a") as source:
            source.write("# Changed.\n")
        identities.append(loader._identity("wordle"))
    assert identities.pop() == identities[-1]  # Another group's source makes no difference.
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    identities.append(loader._identity("wordle"))
    another = native.host()._replace(cpu="another")
    monkeypatch.setattr(native, "host", lambda: another)
    assert len({*identities, loader._identity("wordle")}) == 6


def test_a_first_run_reports_progress_checks_bounds_if_asked_and_imports_no_numba(tmp_path):
    code = """
import contextlib, sys
import numpy as np
from fivefold.engine import absurdle, loader
shares = []
loader.watch_builds(lambda: contextlib.nullcontext(lambda stage, done, total: shares.append(done / total)))
try:
    absurdle.host_choices(np.full((1, 64), 3, np.uint8), 64, np.arange(3))
except IndexError:
    print(shares == sorted(shares), shares[0], shares[-1], len(set(shares)) > 3, "numba" in sys.modules)
"""
    ran = python(code, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_BOUNDSCHECK="1", NUMBA_DISABLE_JIT="1")
    assert (ran.stdout, ran.stderr) == ("True 0.0 1.0 True False\n", "")


def test_a_compiler_that_fails_says_why():
    with pytest.raises(FivefoldError, match=r"(?s)could not be compiled.*nonsense"):
        loader.build("absurdle", "nonsense", "host", print)


@posix_only
def test_ctrl_c_during_a_build_ends_the_compiler_and_stores_nothing(tmp_path, monkeypatch):
    compilers, popen = [], subprocess.Popen

    def interrupt(stage, done, total):
        if compilers:
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: compilers.append(popen(*a, **k)) or compilers[0])
    monkeypatch.setattr(loader, "_progress_bar", contextmanager(lambda: (yield interrupt)))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with pytest.raises(KeyboardInterrupt):
        loader._machine_code("wordle", "uint8")
    assert (compilers[0].wait(5), loader.building(), list(tmp_path.glob("*.bin"))) == (-signal.SIGKILL, False, [])
