"""Running a request's work in a thread: a few at a time, for a bounded time, and only while it is wanted."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from fastapi import HTTPException, Request

T = TypeVar("T")
Work = Callable[[threading.Event], T]

MOST_SECONDS = 60.0
MOST_WAITING = 64
POLL_SECONDS = 0.03


class Lane:
    """The time bound sets the work's cancel event. Giving the search `seconds` would lift its node budget,
    and so change the advice."""

    def __init__(self, width: int, closing: threading.Event, compiling: Callable[[], bool]) -> None:
        self._places = asyncio.Semaphore(width)
        self._closing, self._compiling = closing, compiling
        self.occupants = 0  # Running or waiting.

    async def run(self, request: Request, work: Work[T]) -> T:
        if self.occupants >= MOST_WAITING:
            raise HTTPException(503, "Too many searches are waiting. Try again in a moment.")
        self.occupants += 1
        try:
            async with self._places:
                if await self._unwanted(request):
                    raise HTTPException(503, "The request was dropped before its turn came.")
                return await self._watch(request, work)
        finally:
            self.occupants -= 1

    async def _unwanted(self, request: Request) -> bool:
        return self._closing.is_set() or await request.is_disconnected()

    async def _watch(self, request: Request, work: Work[T]) -> T:
        cancel = threading.Event()
        result = asyncio.wrap_future(in_background(lambda: work(cancel)))
        began = time.monotonic()
        try:
            while not (await asyncio.wait([result], timeout=POLL_SECONDS))[0]:
                if self._closing.is_set():
                    result.cancel()
                    raise HTTPException(503, "fivefold is stopping.")
                if self._compiling():
                    began = time.monotonic()
                if time.monotonic() - began > MOST_SECONDS or await request.is_disconnected():
                    cancel.set()
            return result.result()
        finally:
            cancel.set()


def in_background(work: Callable[[], T]) -> Future[T]:
    """In a daemon thread, so that Ctrl-C need not wait for the compiler."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
