import gc
import io
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from fivefold.host.machine import Machine
from fivefold.runtime import install

ROOT = Path(__file__).resolve().parent.parent
SHARED_DATA = ROOT.parent / "shared" / "data"
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")

# Each test has its own home, but the compiled kernels are shared between tests and between runs.
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".numba_cache"))
# The same economies as the program's `main`, which the `cli` fixture does not go through.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(200_000)
install(Machine())


def pytest_collection_modifyitems(items):
    """Keep the two workers from compiling the same kernels. The first starts with the API's tests, which compile
    Wordle's search and proofs. The second starts halfway down the list, so the other games' tests go there."""
    items.sort(key=lambda item: item.path.name != "test_api.py")
    games = ("squardle", "boards")
    other_games = [item for game in games for item in items if item.path.parent.name == game]
    rest = [item for item in items if item.path.parent.name not in games]
    half = len(items) // 2
    items[:] = rest[:half] + other_games + rest[half:]


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_users_files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIVEFOLD_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("FIVEFOLD_OFFLINE", "1")
        patch.delenv("FIVEFOLD_NYT_URL", raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        reason = "the reference data in ../shared/data is absent"
        if os.environ.get("FIVEFOLD_REQUIRE_DATA") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED_DATA


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process."""
    from fivefold.cli.app import run

    def call(*arguments, stdin=""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        code = run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return call


@pytest.fixture
def cli_process():
    """Runs a command line in a process of its own, with further environment variables."""

    def call(*arguments, stdin="", **variables):
        done = subprocess.run(
            [sys.executable, "-m", "fivefold", *map(str, arguments)],
            input=stdin.encode(),
            capture_output=True,
            env=os.environ | variables,
            timeout=280,
        )
        return Result(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))

    return call


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A real scheduler's address on loopback, and its process and its two workers' by name."""
    from distributed import Client

    folder, processes = tmp_path_factory.mktemp("dask"), {}

    def start(name, *arguments):
        variables = os.environ | {"FIVEFOLD_HOME": str(folder / name), "DASK_TEMPORARY_DIRECTORY": str(folder)}
        variables["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "4s"  # How long a dead worker is waited for.
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", str(folder / "address")]
        processes[name] = subprocess.Popen(command, env=variables, cwd=folder, stderr=subprocess.DEVNULL)

    try:
        start("scheduler", "scheduler", "--port", "0")
        for name in ("first", "second"):
            start(name, "worker", "--name", name, "--nthreads", "1", "--no-nanny")
        for _ in range(1200):
            if (folder / "address").exists() and (folder / "address").read_text().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads((folder / "address").read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes
    finally:
        for process in processes.values():
            process.kill()
            process.wait()
