"""The JSON routes. Each request of `service` is `POST /api/NAME`, and its schema comes from its fields."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, create_model
from typing_extensions import is_typeddict

from fivefold import service
from fivefold.engine.loader import building
from fivefold.errors import FivefoldError
from fivefold.formats.text import File
from fivefold.host.files import read_optional
from fivefold.rules.objective import Objective
from fivefold.service import requests, shapes
from fivefold.service.history import ImportRequest
from fivefold.service.requests import Job, options_of
from fivefold.web.work import JobState, Lane, Runner, in_background

Handler = TypeVar("Handler", bound=Callable[..., Any])

STREAM = "application/x-ndjson"
JobKind = Literal["history", "policy"]
FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


class Upload(BaseModel, extra="forbid"):
    name: str = Field(max_length=255)
    base64: str = Field(pattern=r"^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$")


class Status(shapes.Status):
    compiling: bool
    searches: int
    can: list[str]


def body_model(name: str) -> type[BaseModel]:
    """A misspelt field is refused, not ignored."""
    fields: dict[str, Any] = {}
    for field, (kind, default, option) in options_of(service.request_type(name), "route").items():
        kinds = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        given = Upload if kinds[0] is File else kinds[0]
        limits: dict[str, Any] = {"le" if given in (int, float) else "max_length": option.most, "ge": option.least}
        bounded: Any = Annotated[given, Field(**limits)]
        fields[field] = bounded | None if NoneType in kinds else bounded, Field(default, description=option.help)
    model: type[BaseModel] = create_model(f"{name}_request", __config__={"extra": "forbid"}, **fields)
    return model


def reply_shape(name: str) -> Any:
    reply = get_type_hints(service.request_type(name).answer)["return"]
    return reply if is_typeddict(reply) or get_origin(reply) is dict else get_type_hints(reply.to_dict)["return"]


class Routes:
    """The routes of one server, and what they share."""

    def __init__(self, config: Path | None, stop_server: Callable[[], None]) -> None:
        self._config, self._stop_server = config, stop_server
        self._closing = threading.Event()
        # Checking a row or making a preview never waits behind a search.
        self._quick = Lane(4, self._closing, building)
        self._searches = Lane(2, self._closing, building)
        self._runners = {kind: Runner() for kind in get_args(JobKind)}
        self.router = APIRouter(prefix="/api")
        for name in service.REQUESTS:
            self._add_request(name)
        self._add_others()

    def warm_up(self) -> None:
        """Load the kernels, or begin to build them, before the first search needs them."""

        def work() -> None:
            with suppress(FivefoldError):  # The page reports it when it asks for advice.
                request = self._request("advice", {"model": "original", "rows": ["crane:..y.g"]})
                request.answer(Job(cancel=self._closing))

        in_background(work)

    def close(self) -> None:
        self._closing.set()
        for runner in self._runners.values():
            runner.cancel()

    def _request(self, name: str, fields: dict[str, Any]) -> requests.Request[Any]:
        return service.from_json(service.request_type(name), fields, read_optional(self._config))

    def _answer(self, name: str, **fields: Any) -> dict[str, Any]:
        return service.answer_json(self._request(name, fields), Job())

    def _status(self) -> dict[str, Any]:
        busy = {"compiling": building(), "searches": self._searches.occupants}
        return self._answer("status") | busy | {"can": ["sync", "stop"]}

    def _add_request(self, name: str) -> None:
        async def route(body: BaseModel, request: Request) -> Response:
            asked = self._request(name, body.model_dump(mode="json", exclude_unset=True))
            lane = self._searches if asked.searches else self._quick
            work = (lambda job: self._status()) if name == "status" else partial(service.answer_json, asked)
            if STREAM in request.headers.get("Accept", ""):
                return StreamingResponse(lane.stream(request, work), media_type=STREAM)
            return Response(json.dumps(await lane.run(request, work)), media_type="application/json")

        route.__annotations__["body"] = body_model(name)
        about = service.request_type(name).__doc__
        self.router.post(f"/{name}", name=name, description=about, response_model=reply_shape(name))(route)

    def _add_others(self) -> None:
        """The server's own routes, and those that ask by a URL or run as a job."""
        router, runners = self.router, self._runners

        def get(path: str, shape: Any) -> Callable[[Handler], Handler]:
            return router.get(path, response_model=None, responses={200: {"model": shape}})

        @get("/status", Status)
        async def server_status() -> Any:
            """What the server offers, and how busy it is."""
            return self._status()

        @router.post("/stop", status_code=204)
        async def stop() -> None:
            """Stop the server. A launcher with no terminal has no Ctrl-C."""
            self._stop_server()

        @get("/trend", shapes.Trend)
        def get_trend(game: str = "wordle") -> Any:
            return self._answer("trend", game=game)

        @get("/history", shapes.History)
        def get_history() -> Any:
            return self._answer("history")

        @get("/policies", shapes.Proofs)
        def get_proofs() -> Any:
            return self._answer("proofs")

        @get("/policies/{id}", shapes.KeptProof)
        def get_proof(id: str) -> Any:
            return self._answer("proof", id=id)

        async def start_proof(body: BaseModel) -> JobState:
            """`prove`, as the `policy` job."""
            fields = body.model_dump(mode="json", exclude_unset=True)
            Objective.parse(fields.get("objective", "mean"))
            return runners["policy"].start("Preparing", partial(service.answer_json, self._request("prove", fields)))

        start_proof.__annotations__["body"] = body_model("prove")
        router.post("/policies", status_code=202)(start_proof)

        @router.post("/history/sync", status_code=202)
        async def start_sync() -> JobState:
            """`sync`, as the `history` job."""
            return runners["history"].start("Syncing", partial(service.answer_json, self._request("sync", {})))

        @router.post("/history/import", status_code=202, openapi_extra=FILE_BODY)
        async def start_import(request: Request, replace: bool = False) -> JobState:
            """`import` of the file that is the body, as the `history` job."""
            asked = ImportRequest(file=File("The file", await request.body()), replace=replace)
            return runners["history"].start("Importing", partial(service.answer_json, asked))

        @router.get("/jobs/{kind}")
        async def job(kind: JobKind) -> JobState:
            """The latest job of a kind."""
            return runners[kind].job

        @router.delete("/jobs/{kind}")
        async def cancel_job(kind: JobKind) -> JobState:
            """Ask the job to stop. It is running until it has."""
            runners[kind].cancel()
            return runners[kind].job
