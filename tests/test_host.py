"""What differs from one machine to the next: installing, busy files, folders that cannot be written, processes."""

import os
import runpy
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from files import stored

from fivefold.errors import RefusedError, StorageError
from fivefold.host import files, processes
from fivefold.host.extras import require_packages
from fivefold.host.machine import Machine
from fivefold.proofs import books

ROOT = Path(__file__).resolve().parent.parent


@pytest.mark.parametrize(("method", "left"), [("replace", b"new"), ("unlink", None)])
def test_a_file_that_is_open_elsewhere_for_a_moment_is_still_changed(monkeypatch, method, left):
    machine, real, refusals = Machine(), getattr(Path, method), [PermissionError(13, "Access is denied")] * 3
    machine.write("kept", b"old")

    def busy(*arguments, **named):
        if refusals:
            raise refusals.pop()
        return real(*arguments, **named)

    monkeypatch.setattr(Path, method, busy)
    machine.write("kept", left) if left else machine.delete("kept")
    assert (machine.read("kept"), refusals) == (left, [])
    machine.write("kept", b"old")
    monkeypatch.setattr(files, "RETRY_PAUSES", (0, 0))
    refusals += [PermissionError(13, "Access is denied")] * 3
    with pytest.raises(StorageError, match="denied"):
        machine.write("kept", left) if left else machine.delete("kept")
    assert machine.read("kept") == b"old"


@pytest.fixture
def small(tmp_path):
    (tmp_path / "words.txt").write_text("crane moist ghost plank")
    return "--guesses", tmp_path / "words.txt"


@pytest.mark.parametrize("spoil", [lambda text: text[:50], lambda text: text.replace('"version": 1', '"version": 99')])
def test_a_damaged_or_newer_book_is_not_overwritten(cli, small, monkeypatch, spoil):
    assert cli("book", "build", *small).code == cli("book", "build", *small).code == 0
    (book,) = stored("books").glob("*.json")
    book.write_text(spoilt := spoil(book.read_text()))
    monkeypatch.setattr(books, "search", None)
    refused = cli("book", "build", *small)
    assert (refused.code, book.name in refused.err.replace("\n", ""), book.read_text()) == (2, True, spoilt)


@pytest.fixture
def read_only(tmp_path):
    """Permissions do not stop root, but Linux's /proc does."""
    folder = tmp_path / "locked"
    folder.mkdir(0o500)
    if os.access(folder, os.W_OK) and sys.platform != "linux":
        pytest.skip("no folder here refuses this user")
    return Path("/proc") if os.access(folder, os.W_OK) else folder


def test_long_work_finds_out_first_that_it_cannot_be_kept(cli, small, monkeypatch, read_only):
    monkeypatch.setattr(Machine, "each", None)
    assert "Cannot write" in cli("optimal", "build", *small, "--tree", read_only / "new" / "tree.json").err
    monkeypatch.setenv("FIVEFOLD_HOME", str(read_only / "home"))
    monkeypatch.setattr(books, "search", None)
    assert "Cannot write" in cli("book", "build", *small).err


def test_the_hint_for_a_missing_package_names_this_python():
    require_packages("A study", "json")
    with pytest.raises(RefusedError) as refused:
        require_packages("A study", "json", "absent_here")
    assert sys.executable in str(refused.value)
    assert "-m pip install absent_here" in str(refused.value)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(processes, "sys", type("Windows", (), {"platform": "win32"}))
    with processes.local_workers(200) as pool:
        assert pool._max_workers == 61


PARENT = """
import os, time
from fivefold.host.processes import local_workers
with local_workers(1) as pool:
    print(pool.submit(os.getpid).result(), flush=True)
    pool.submit(time.sleep, 100).result()
"""


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(name):
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.send_signal(getattr(signal, name))
    deadline = time.monotonic() + 20
    try:
        while worker.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                worker.kill()
                pytest.fail("The worker outlived its parent.")
            time.sleep(0.02)
    except psutil.NoSuchProcess:
        pass


@pytest.mark.skipif(os.name != "posix", reason="links")
def test_run_py_links_the_interpreter_and_recovers_when_that_has_gone(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    install, real_call, installs = runpy.run_path(tmp_path / "run.py")["install"], subprocess.call, []

    def without_pip(command, **named):
        if "pip" in command:
            installs.append(command)
        return real_call([*command, "--without-pip"]) if "venv" in command else 0

    monkeypatch.setattr(subprocess, "call", without_pip)
    python = tmp_path / ".venv" / "bin" / "python"
    install("")
    install("")
    assert (python.is_symlink(), len(installs)) == (True, 1)
    python.unlink()
    python.symlink_to(tmp_path / "uninstalled")
    install("")
    assert (python.exists(), len(installs)) == (True, 2)
