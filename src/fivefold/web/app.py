"""The application: routes, the page's files, guards, and every failure as one shape of JSON."""

import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from fivefold import operations
from fivefold.errors import FivefoldError
from fivefold.web.guards import failure, guarded
from fivefold.web.routes import Routes
from fivefold.web.schema import description
from fivefold.web.work import UNEXPECTED

STATIC = Path(__file__).parent / "static"


def build_app(routes: Routes) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call a script plain text.
    served = [
        Route("/", lambda request: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/api/openapi.json", lambda request: JSONResponse(description())),
        Route("/api/stop", routes.stop, methods=["POST"]),
        *(Route(f"/api/{name}", partial(routes.answer, name), methods=["POST"]) for name in operations.routes()),
    ]
    failures = dict.fromkeys((FivefoldError, HTTPException, ClientDisconnect, Exception), _failed)
    return guarded(Starlette(routes=served, exception_handlers=failures))


async def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error, FivefoldError):
        return failure(400, error.note)
    if isinstance(error, HTTPException):
        response = failure(error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response
    return failure(500, UNEXPECTED)
