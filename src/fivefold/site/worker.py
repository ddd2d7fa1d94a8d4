"""Answering the page's requests under Pyodide. Each brings the player's files, and takes away changes."""

import errno
import gc
import importlib
import json
import os
import pkgutil
import shlex
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import fivefold
from fivefold.coach.yardstick import as_known, yardstick_model
from fivefold.errors import FivefoldError, InputError, RefusedError
from fivefold.formats.documents import code_identity
from fivefold.models import history
from fivefold.notes import Note
from fivefold.operations import requested, routes
from fivefold.operations.declaring import Call, Job
from fivefold.results import Failure, to_json
from fivefold.runtime import Runtime, install, silent

# What the core imports only to compile and load kernels for a real processor.
NATIVE_IMPORTS = {"numba", "llvmlite", "filelock", "platformdirs"}
# Requests that load the shipped data, and no kernel.
REHEARSED = {"status": {}, "config": {}, "position": {"rows": ["crane:..y.g"]}, "par": {"answers": ["crane"]}}
POLL_SECONDS = 0.1
UNEXPECTED = Note("unexpected.browser")
UNREACHABLE = Note("unreachable")
NEEDS_COMPUTER = Note("needs_computer")
UNKEPT = "cache/forecasts/"  # They are large, and every request would bring them.

carried: dict[str, bytes] = {}


def prepare() -> str:
    """All that is done before the snapshot is taken. It must load no kernel, since a snapshot cannot hold one.

    Returns the files that were imported, as JSON.
    """
    importlib.import_module("numpy.random")
    for module in pkgutil.walk_packages(fivefold.__path__, "fivefold."):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            if error.name not in NATIVE_IMPORTS:
                raise
    for operation in routes().values():
        operation.offered("route")
    code_identity()
    as_known(yardstick_model())
    with using({}):
        for name, fields in REHEARSED.items():
            to_json(requested(name, fields).run())
    os.environ["NUMBA_CACHE_DIR"] = "/kernels"
    gc.collect()
    gc.freeze()
    paths = [
        getattr(module, name, None) or "" for module in sys.modules.values() for name in ("__file__", "__cached__")
    ]
    return json.dumps([path.lstrip("/") for path in paths if path.endswith((".py", ".pyc"))])


@contextmanager
def using(files: dict[str, bytes]) -> Iterator[Runtime]:
    """For a while, a runtime with just these files."""
    earlier = install(runtime := Runtime(dict(files)))
    try:
        yield runtime
    finally:
        install(earlier)


class Cancel(threading.Event):
    """No other thread can set it, so it asks the page, now and then."""

    def __init__(self, withdrawn: Callable[[], bool]) -> None:
        super().__init__()
        self._withdrawn, self._asked = withdrawn, time.monotonic()

    def is_set(self) -> bool:
        if not super().is_set() and time.monotonic() - self._asked >= POLL_SECONDS:
            if self._withdrawn():
                self.set()
            self._asked = time.monotonic()
        return super().is_set()


def respond(name: str, fields: str, job: Job) -> dict[str, Any]:
    """The `reply` to `fields`, which are JSON; or else the `error` with its `code` and `values`."""
    try:
        if name in routes() and len(fields.encode(errors="replace")) > (limit := routes()[name].most_bytes):
            raise InputError(f"The request is larger than the limit of {limit // 2**10:,} KB.")
        call = requested(name, json.loads(fields))
        if large := call.too_large:
            command = f"fivefold {large.command} {shlex.join(_flags(call))}".strip()
            raise RefusedError(Note("too_large_here", what="This work", command=command))
        return {"reply": to_json(call.run(job))}
    except Exception as error:
        return Failure.of(_cause(error)).to_dict()


def _cause(error: Exception) -> Note:
    if isinstance(error, FivefoldError):
        return error.note
    if isinstance(error, MemoryError):
        return Note("too_large_here", what="The memory that this needs", command="fivefold web")
    if isinstance(error, OSError) and error.errno == errno.ENETDOWN:
        return UNREACHABLE
    if isinstance(error, ModuleNotFoundError) and error.name == "fivefold.host":
        return NEEDS_COMPUTER
    traceback.print_exception(error)
    return UNEXPECTED


def _flags(call: Call[Any]) -> Iterator[str]:
    """The fields that were given, as the command line takes them."""
    for name, field in call.operation.offered("cli").items():
        value, flag = call[name], (field.flag and field.flag.name) or f"--{name.replace('_', '-')}"
        if value == field.default or not isinstance(value, str | int | float):
            continue
        if name == "mode":
            yield f"--{value}"
        elif value is True:
            yield flag
        else:
            yield from (flag, str(value))


@lru_cache(maxsize=1)
def _joined_history(published: bytes, own: bytes) -> bytes:
    """The player's own history, with the days that only the site has."""
    with using({history.STORED: published}):
        site = history.load_history()
    with using({history.STORED: own}) as scratch:
        history.change_history(lambda mine: replace(mine.with_answers({**site.answers, **mine.answers}), synced=False))
    return scratch.files[history.STORED]


def carry(files: str) -> None:
    """Take the site's history, and the results that were remembered where it was built, as JSON."""
    carried.update({name: text.encode() for name, text in json.loads(files).items()})


def handle(message: Any, withdrawn: Callable[[], bool], progress: Callable[[str, float, float], None] | None) -> Any:
    """`message` has the `name`, the `fields` as JSON, and the player's `own` files.

    Returns the outcome as JSON, and each file that changed: its content, or None if it was deleted.
    """
    before = carried | {name: content.to_bytes() for name, content in message.own}
    if history.STORED in carried and before[history.STORED] is not carried[history.STORED]:
        with suppress(FivefoldError):  # The request reports the damage, if it needs the history.
            before[history.STORED] = _joined_history(carried[history.STORED], before[history.STORED])
    install(runtime := Runtime(dict(before)))
    outcome = respond(message.name, message.fields, Job(progress or silent, Cancel(withdrawn)))
    after = runtime.files
    changed = {name: after.get(name) for name in sorted({*before, *after}) if after.get(name) != before.get(name)}
    return [json.dumps(outcome), [[name, content] for name, content in changed.items() if not name.startswith(UNKEPT)]]
