"""Running requests in threads: a few at a time, and only while they are wanted."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from fivefold.errors import CancelledError, FivefoldError, RefusedError
from fivefold.notes import Note
from fivefold.operations.declaring import Job
from fivefold.results import Failure
from fivefold.runtime import Progress, silent

T = TypeVar("T")
Work = Callable[[Job], dict[str, Any]]

MOST_SECONDS = 60.0
MOST_WAITING = 64
POLL_SECONDS = 0.03
REPORT_SECONDS = 0.1
UNEXPECTED = Note("unexpected")

log = logging.getLogger(__name__)


class Lane:
    """Runs `width` requests at once.

    The time limit cancels the work. Giving the search `seconds` would lift its node budget, and so change the advice.
    """

    def __init__(self, width: int, closing: threading.Event, compiling: Callable[[], bool]) -> None:
        self._places = asyncio.Semaphore(width)
        self._closing, self._compiling = closing, compiling
        self.occupants = 0  # Running or waiting.

    async def run(self, request: Request, work: Work, progress: Progress = silent) -> dict[str, Any]:
        """Work whose progress is shown has no time bound."""
        if self.occupants >= MOST_WAITING:
            raise HTTPException(503, "Too many searches are waiting. Try again in a moment.")
        self.occupants += 1
        try:
            async with self._places:
                if self._closing.is_set() or await request.is_disconnected():
                    raise HTTPException(503, "The request was dropped before its turn came.")
                return await self._watch(request, work, progress)
        finally:
            self.occupants -= 1

    async def stream(self, request: Request, work: Work) -> AsyncIterator[str]:
        """Lines of JSON: progress, and then the reply or the error."""
        latest: dict[str, Any] = {}
        task = asyncio.ensure_future(
            self.run(request, work, lambda stage, done, total: latest.update(stage=stage, done=done, total=total))
        )
        try:
            while not (await asyncio.wait([task], timeout=REPORT_SECONDS))[0]:
                if latest:
                    yield json.dumps({"progress": latest}) + "\n"
            last = {"reply": task.result()}
        except HTTPException as error:
            last = Failure.of(Note.of(error.detail, "busy")).to_dict()
        except Exception as error:
            last = Failure.of(_note_of(error)).to_dict()
        finally:
            task.cancel()
        yield json.dumps(last) + "\n"

    async def _watch(self, request: Request, work: Work, progress: Progress) -> dict[str, Any]:
        cancel = threading.Event()
        result = asyncio.wrap_future(in_background(lambda: work(Job(progress, cancel))))
        began = time.monotonic()
        try:
            while not (await asyncio.wait([result], timeout=POLL_SECONDS))[0]:
                if self._closing.is_set():
                    raise HTTPException(503, "fivefold is stopping.")
                if self._compiling() or progress is not silent:
                    began = time.monotonic()
                if time.monotonic() - began > MOST_SECONDS or await request.is_disconnected():
                    cancel.set()
            return result.result()
        except CancelledError:
            raise RefusedError(Note("time_limit", seconds=MOST_SECONDS)) from None
        finally:
            result.cancel()
            cancel.set()


def _note_of(error: Exception) -> Note:
    if isinstance(error, FivefoldError):
        return error.note
    log.error("A request failed: %r", error)
    return UNEXPECTED


def in_background(work: Callable[[], T]) -> Future[T]:
    """In a daemon thread, so that Ctrl-C need not wait for it."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
