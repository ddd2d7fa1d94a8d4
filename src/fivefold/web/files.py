"""The page's own files. They are read once, at the start, so no request ever names a path to read."""

import hashlib
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`, which on Windows may call a script plain text.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def serve(app: FastAPI) -> None:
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
