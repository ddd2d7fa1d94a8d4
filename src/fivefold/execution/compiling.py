"""The decorators that every Numba kernel goes through."""

import hashlib
import inspect
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config, event

from fivefold.formats.documents import PACKAGE
from fivefold.host.files import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)


def kernel(function: F) -> F:
    """Compile on first use, release the GIL, and keep the machine code if there is anywhere to keep it."""
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy")(function)
    numba_config: Any = config
    users_choice = numba_config.CACHE_DIR
    numba_config.CACHE_DIR = str(_code_folder(Path(inspect.getfile(function)).resolve().parent))
    try:
        with suppress(RuntimeError):  # No folder is writable: compile in every process.
            dispatcher.enable_caching()
            dispatcher._cache = _ForgivingCache(dispatcher._cache)
    finally:
        numba_config.CACHE_DIR = users_choice
    return cast(F, dispatcher)


def routine(function: F) -> F:
    """For a function that only kernels call. It compiles faster, and is cached as part of them."""
    options: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(F, numba.njit(**options)(function))


@cache
def _code_folder(source_folder: Path) -> Path:
    """Numba notices only changes to a kernel's own file, so the folder's name covers what it may call:
    the modules beside it and those in the packages above it."""
    hasher = hashlib.sha256(f"boundscheck={os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for folder in (source_folder, *source_folder.parents):
        if PACKAGE in folder.parents:
            for path in sorted(folder.glob("*.py")):
                hasher.update(path.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or cache_folder() / "kernels"
    return Path(root) / hasher.hexdigest()[:16]


class _ForgivingCache:
    """Numba's cache, except that a damaged entry or a full disk only means compiling again."""

    def __init__(self, strict: Any) -> None:
        self._strict = strict

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return self._strict.load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self._strict.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            self._strict.save_overload(signature, result)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._strict, name)


class _Announcer(event.Listener):
    """Says once why this run is slow."""

    announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced and started.data["dispatcher"].py_func.__module__.startswith("fivefold."):
            self.announced = True
            log.info("Compiling for this machine. That takes up to half a minute, once.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
