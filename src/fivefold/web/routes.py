"""The JSON routes: each operation is `POST /api/NAME`."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from fivefold.engine.loader import building
from fivefold.errors import FivefoldError, InputError
from fivefold.notes import Note
from fivefold.operations import requested, routes
from fivefold.operations.declaring import Call, Job
from fivefold.results import to_json
from fivefold.web.guards import bounded_body, require_token
from fivefold.web.work import Lane, in_background

STREAM = "application/x-ndjson"


class Routes:
    """The routes of one server, and what they share."""

    def __init__(self, config: Path | None, token: str, stop_server: Callable[[], None]) -> None:
        self._config, self._token, self._stop_server = config, token, stop_server
        self._closing = threading.Event()
        # Checking a row or making a preview never waits behind a search.
        self._quick = Lane(4, self._closing, building)
        self._searches = Lane(2, self._closing, building)

    def warm_up(self) -> None:
        """Load the kernels, or begin to build them, before the first search needs them."""

        def work() -> None:
            with suppress(FivefoldError):  # The page reports it when it asks for advice.
                self._call("advice", {"model": "original", "rows": ["crane:..y.g"]}).run(Job(cancel=self._closing))

        in_background(work)

    def close(self) -> None:
        self._closing.set()

    async def answer(self, name: str, request: Request) -> Response:
        call = self._call(name, _parsed(await bounded_body(request, routes()[name].most_bytes)))
        if call.stored:
            require_token(request, self._token)

        def work(job: Job) -> dict[str, Any]:
            reply: dict[str, Any] = to_json(call.run(job))
            if name == "status":
                reply |= {"compiling": building(), "searches": self._searches.occupants, "can": ["sync", "stop"]}
            return reply

        lane = self._searches if call.searches else self._quick
        if STREAM in request.headers.get("Accept", ""):
            return StreamingResponse(lane.stream(request, work), media_type=STREAM)
        return Response(json.dumps(await lane.run(request, work)), media_type="application/json")

    async def stop(self, request: Request) -> Response:
        """A launcher with no terminal has no Ctrl-C."""
        require_token(request, self._token)
        self._stop_server()
        return Response(status_code=204)

    def _call(self, name: str, fields: object) -> Call[Any]:
        call = requested(name, fields)
        return call.changed(config=self._config) if "config" in call.operation.fields else call


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body or b"{}")
    except (ValueError, RecursionError):
        raise InputError(Note("malformed", field="The request", why="is not JSON")) from None
