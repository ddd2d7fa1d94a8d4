"""Running requests in threads: a few at a time, only while they are wanted, or as jobs that outlive their route."""

import asyncio
import json
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from typing import Any, Literal, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, Field

from fivefold.errors import CancelledError, FivefoldError, RefusedError
from fivefold.notes import Note, printable
from fivefold.runtime import Progress, silent
from fivefold.service.requests import Job

T = TypeVar("T")
Work = Callable[[Job], dict[str, Any]]

MOST_SECONDS = 60.0
MOST_WAITING = 64
POLL_SECONDS = 0.03
REPORT_SECONDS = 0.1
UNEXPECTED = Note("unexpected", "fivefold met an unexpected error. The terminal that runs it has the details.")

log = logging.getLogger(__name__)


def failure_fields(note: Note) -> dict[str, Any]:
    return {"error": printable(note), "code": note.code, "values": note.values}


class Lane:
    """The time bound sets the work's cancel event. Giving the search `seconds` would lift its node budget,
    and so change the advice."""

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
            last = failure_fields(Note.of(error.detail, "busy"))
        except Exception as error:
            last = failure_fields(_note_of(error))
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
            text = "The work reached the limit of {seconds:g} seconds for a request that is not streamed."
            raise RefusedError(Note("time_limit", text, seconds=MOST_SECONDS)) from None
        finally:
            result.cancel()
            cancel.set()


class JobState(BaseModel, frozen=True):
    state: Literal["idle", "running", "done", "cancelled", "failed"] = "idle"
    stage: str = ""
    done: float = 0
    total: float = 0
    message: str | None = Field(default=None, description="Why it failed, or what a cancelled job kept.")
    result: dict[str, Any] | None = Field(default=None, description="What the same command prints with --json.")


class Runner:
    """The latest job of one kind. One runs at a time."""

    def __init__(self) -> None:
        self.job = JobState()
        self._cancel = threading.Event()

    def start(self, stage: str, work: Work) -> JobState:
        """Call it from the event loop, which keeps two starts apart."""
        if self.job.state == "running":
            raise RefusedError("An earlier job is still running. Wait for it, or cancel it.")
        self._cancel = threading.Event()
        self.job = started = JobState(state="running", stage=stage)
        in_background(lambda: self._run(work))
        return started

    def cancel(self) -> None:
        self._cancel.set()

    def _run(self, work: Work) -> None:
        job = Job(lambda stage, done, total: self._update(stage=stage, done=done, total=total), self._cancel)
        try:
            self._update(result=work(job), state="done")
        except Exception as error:
            state = "cancelled" if isinstance(error, CancelledError) else "failed"
            self._update(state=state, message=str(_note_of(error)))

    def _update(self, **changes: object) -> None:
        self.job = self.job.model_copy(update=changes)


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
