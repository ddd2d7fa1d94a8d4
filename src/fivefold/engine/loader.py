"""Getting a group of kernels into this process: from the cache, or else from the compiler.

The compiler runs in a child process, so this one never imports Numba, and Ctrl-C need not wait for LLVM.
A damaged or unwritable cache only costs time.
"""

import ctypes
import hashlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

from fivefold.errors import FivefoldError

PACKAGE = Path(__file__).resolve().parent.parent
# The source of each group's kernels, and of all that they use besides `SHARED_SOURCE`.
GROUPS = {
    "tables": ("engine/spelling.py", "engine/measures.py", "engine/sequences.py"),
    "wordle": ("engine/search/*.py", "engine/stopping.py"),
    "absurdle": ("engine/absurdle.py",),
    "knots": ("engine/knots.py",),
    "boards": ("engine/boards/*.py", "engine/stopping.py"),
    "squardle": ("engine/squardle/*.py", "rules/squardle.py"),
    "verifier": ("proofs/verifier/loops.py", "proofs/verifier/counting.py"),
}
SHARED_SOURCE = tuple(f"engine/{name}.py" for name in ("arrays", "vectors", "kernel", "lowering", "compiler", "native"))
# Feedback on up to 5, 10 and 20 letters.
REPLY_TYPES = ("uint8", "uint16", "uint32")
# The compiler's lines of output begin with these words. Any other line is a complaint.
PROGRESS, RESULT = "progress", "result"
STAGE = "Compiling for this machine"

Library = Callable[[str], Callable[[Any], int]]  # From a kernel's symbol to its C function.
Report = Callable[[str, float, float], None]  # The stage, the amount done and the amount in all.
Bar = Callable[[], AbstractContextManager[Report]]
ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)

log = logging.getLogger(__name__)
_libraries: dict[str, Library] = {}
_locks: dict[str, threading.Lock] = {}
_builds: set[str] = set()
_progress_bar: Bar | None = None


def building() -> bool:
    """Whether any thread is waiting for the compiler."""
    return bool(_builds)


def watch_builds(progress_bar: Bar | None) -> None:
    """Have each build open `progress_bar`, and report to it."""
    global _progress_bar
    _progress_bar = progress_bar


def source_files(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(PACKAGE.glob(pattern))]


def group_of(module: str) -> str:
    path = Path(*module.split(".")).with_suffix(".py")
    return next(group for group, patterns in GROUPS.items() if any(map(path.match, patterns)))


def load(group: str, replies: str | None = None) -> Library:
    """The group's machine code for one type of feedback; with none given, for a type that is loaded already."""
    if replies is None:
        replies = next((dtype for dtype in REPLY_TYPES if f"{group}-{dtype}" in _libraries), REPLY_TYPES[0])
    name = f"{group}-{replies}"
    with _locks.setdefault(name, threading.Lock()):
        if name not in _libraries:
            in_browser = sys.platform == "emscripten"
            _libraries[name] = _open_module(name) if in_browser else _open_object(group, replies)
    return _libraries[name]


def cache_folder() -> Path:
    if folder := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(folder)
    if home := os.environ.get("FIVEFOLD_HOME"):
        return Path(home).expanduser() / "cache" / "kernels"
    import platformdirs

    return platformdirs.user_cache_path("fivefold", appauthor=False) / "kernels"


def _open_module(name: str) -> Library:
    """A browser has no compiler. It is given WebAssembly modules that were built beforehand."""
    path = cache_folder() / f"{name}.wasm"
    path.read_bytes()  # Some are fetched when first read, and CDLL would hide why that failed.
    module = ctypes.CDLL(str(path))
    return lambda symbol: ENTRY((symbol, module))


def _open_object(group: str, replies: str) -> Library:
    from fivefold.engine import native

    address = native.link(_machine_code(group, replies))
    return lambda symbol: ENTRY(address(symbol))


def _machine_code(group: str, replies: str) -> bytes:
    path = cache_folder() / f"{group}-{replies}-{_identity(group)}.bin"
    if code := _read(path):
        return code
    import filelock

    with ExitStack() as held:
        _builds.add(path.name)
        held.callback(_builds.discard, path.name)
        _announce()
        bar = None if threading.current_thread().daemon else _progress_bar  # A daemon may never get to close it.
        report = held.enter_context(bar()) if bar else lambda *_: None
        report(STAGE, 0, 1)
        with suppress(OSError):  # Of two first runs, one builds and the other waits here.
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(path.with_suffix(".lock")))
        if code := _read(path):
            return code
        code = build(group, replies, "host", report)
        with suppress(OSError):  # A reader takes a half-written file for a damaged one, and waits for the lock.
            path.write_bytes(hashlib.sha256(code).digest() + code)
        return code


def _identity(group: str) -> str:
    """A digest of all that the group's machine code depends on."""
    from fivefold.engine import native

    setting = native.host(), _checks_bounds()
    source = b"".join(path.read_bytes() for path in source_files(*SHARED_SOURCE, *GROUPS[group]))
    return hashlib.sha256(repr(setting).encode() + source).hexdigest()[:16]


def _checks_bounds() -> bool:
    return os.environ.get("NUMBA_BOUNDSCHECK") == "1"


def _read(path: Path) -> bytes | None:
    """The code in a cache file, which begins with its SHA-256. LLVM would crash on damaged code."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    return stored[32:] if hashlib.sha256(stored[32:]).digest() == stored[:32] else None


@cache
def _announce() -> None:
    log.info(f"{STAGE}. That takes some seconds, once for each game.")


def build(group: str, replies: str, target: str, report: Report) -> bytes:
    """An object file of the group's kernels, for one of `compiler.TARGETS` or for the "host"."""
    import subprocess

    # Numba's settings are meant for the user's own code, and some would spoil ours.
    variables = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    variables |= {"NUMBA_BOUNDSCHECK": str(int(_checks_bounds())), "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    command = [sys.executable, "-P", "-m", "fivefold.engine.compiler", group, replies, target]
    pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    complaints = []
    with subprocess.Popen(command, env=variables, text=True, errors="replace", **pipes) as compiler:
        try:
            for line in compiler.stdout or ():
                word, _, value = line.partition(" ")
                if word == RESULT and value.endswith("\n"):
                    report(STAGE, 1, 1)
                    return bytes.fromhex(value)
                if word == PROGRESS:
                    report(STAGE, float(value), 1)
                else:
                    complaints.append(line)
        finally:
            compiler.kill()
    raise FivefoldError(f"The kernels for {group} could not be compiled.\n{''.join(complaints)}".strip())
