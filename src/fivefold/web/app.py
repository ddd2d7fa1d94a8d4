"""The application: routes, the page's files, guards, and every failure as one shape of JSON."""

import hashlib
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

import fivefold
from fivefold import service
from fivefold.errors import FivefoldError
from fivefold.formats.past_answers import MAX_BYTES
from fivefold.notes import Note
from fivefold.web.guards import Guards, failure
from fivefold.web.routes import Routes
from fivefold.web.work import UNEXPECTED

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows may call a script plain text.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Failure(BaseModel):
    error: str = Field(description="A sentence for the user, which names the cause.")
    code: str = Field(description="Which mistake it was.")
    values: dict[str, Any] = Field(description="What the sentence was made from, such as the `row`.")


def build_app(routes: Routes) -> ASGIApp:
    statuses = (
        "400 for input that cannot be used, 403 for a foreign Host or Origin, "
        "413 for a request that is too large, and 503 when too many are waiting."
    )
    app = FastAPI(
        title="fivefold",
        version=fivefold.__version__,
        summary="Advice, reviews and proofs for Wordle and its family.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        responses={"default": {"model": Failure, "description": statuses}},
        generate_unique_id_function=lambda route: route.name,
    )
    _handle_failures(app)
    app.include_router(routes.router)
    _serve_files(app)
    limits = {f"/api/{name}": service.request_type(name).most_bytes for name in service.REQUESTS}
    return Guards(app, limits | {"/api/history/import": MAX_BYTES})


def _handle_failures(app: FastAPI) -> None:
    @app.exception_handler(FivefoldError)
    async def refused(request: Request, error: FivefoldError) -> Response:
        return failure(400, error.note)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = "" if first["type"] == "json_invalid" else ".".join(map(str, first["loc"][1:]))[:80]
        return failure(400, Note("malformed", "{field}: {why}.", field=place or "The request", why=first["msg"]))

    @app.exception_handler(HTTPException)
    async def unserved(request: Request, error: HTTPException) -> Response:
        response = failure(error.status_code, f"{error.detail.rstrip('.')}.")
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def unexpected(request: Request, error: Exception) -> Response:
        return failure(500, UNEXPECTED)


def _serve_files(app: FastAPI) -> None:
    """They are read once, at the start, so no request ever names a path to read."""
    for path in sorted(STATIC.rglob("*")):
        if path.suffix in MEDIA_TYPES:
            name = path.relative_to(STATIC).as_posix()
            sender = _sender(path.read_bytes(), MEDIA_TYPES[path.suffix])
            app.add_route("/" if name == "index.html" else f"/static/{name}", sender, include_in_schema=False)


def _sender(content: bytes, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"', "Cache-Control": "no-cache"}

    async def send(request: Request) -> Response:
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, media_type=media_type, headers=headers)

    return send
