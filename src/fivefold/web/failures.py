"""Every failure as one shape of JSON."""

import json
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from fivefold.errors import FivefoldError
from fivefold.notes import printable

UNEXPECTED = "fivefold met an unexpected error. The terminal that runs it has the details."


class Failure(BaseModel):
    error: str = Field(description="A sentence for the user, which names the cause.")


DESCRIBED: dict[int | str, dict[str, Any]] = {
    "default": {
        "model": Failure,
        "description": "400 for input that cannot be used, 403 for a foreign Host or Origin, "
        "413 for a request that is too large, and 503 when too many are waiting.",
    }
}


def failure(status: int, message: str) -> Response:
    return Response(json.dumps({"error": printable(message)}), status, media_type="application/json")


def handle(app: FastAPI) -> None:
    @app.exception_handler(FivefoldError)
    async def refused(request: Request, error: FivefoldError) -> Response:
        return failure(400, str(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        place = "" if first["type"] == "json_invalid" else ".".join(map(str, first["loc"][1:]))[:80]
        return failure(400, f"{place or 'The request'}: {first['msg']}.")

    @app.exception_handler(HTTPException)
    async def unserved(request: Request, error: HTTPException) -> Response:
        response = failure(error.status_code, f"{error.detail.rstrip('.')}.")
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def unexpected(request: Request, error: Exception) -> Response:
        return failure(500, UNEXPECTED)
