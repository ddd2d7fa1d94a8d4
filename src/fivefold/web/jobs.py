"""Long work that outlives its request, with progress and cancellation. One job of each kind runs at a time."""

import logging
import threading
from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, Field

from fivefold.errors import CancelledError, FivefoldError, RefusedError
from fivefold.runtime import Progress
from fivefold.web.failures import UNEXPECTED
from fivefold.web.lanes import in_background

Kind = Literal["history", "policy"]
Task = Callable[[Progress, threading.Event], dict[str, Any]]

log = logging.getLogger(__name__)


class Job(BaseModel, frozen=True):
    state: Literal["idle", "running", "done", "cancelled", "failed"] = "idle"
    stage: str = ""
    done: float = 0
    total: float = 0
    message: str | None = Field(default=None, description="Why it failed, or what a cancelled job kept.")
    result: dict[str, Any] | None = Field(default=None, description="What the same command prints with --json.")


class Runner:
    """The latest job of one kind."""

    def __init__(self) -> None:
        self.job = Job()
        self._cancel = threading.Event()

    def start(self, stage: str, task: Task) -> Job:
        """Call it from the event loop, which keeps two starts apart."""
        if self.job.state == "running":
            raise RefusedError("An earlier job is still running. Wait for it, or cancel it.")
        self._cancel = threading.Event()
        self.job = started = Job(state="running", stage=stage)
        in_background(lambda: self._run(task))
        return started

    def cancel(self) -> None:
        self._cancel.set()

    def _run(self, task: Task) -> None:
        try:
            self._update(result=task(self._report, self._cancel), state="done")
        except FivefoldError as error:
            self._update(state="cancelled" if isinstance(error, CancelledError) else "failed", message=str(error))
        except Exception as error:
            log.error("A job failed: %r", error)
            self._update(state="failed", message=UNEXPECTED)

    def _report(self, stage: str, done: float, total: float) -> None:
        self._update(stage=stage, done=done, total=total)

    def _update(self, **changes: object) -> None:
        self.job = self.job.model_copy(update=changes)
