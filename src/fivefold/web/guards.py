"""What keeps other web sites, other users and oversized requests away from the routes."""

import json
import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fivefold.notes import Note
from fivefold.results import Failure

# Any port, so that a tunnel works. A site that points its own name at this machine fails on the name.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def failure(status: int, message: str) -> Response:
    fields = Failure.of(Note.of(message, "http")).to_dict()
    return Response(json.dumps(fields), status, media_type="application/json")


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        reason = _foreign(Headers(scope=scope), scope["path"])
        await (failure(403, reason) if reason else app)(scope, receive, send_with_headers)

    return guard


def require_token(request: Request, token: str) -> None:
    offered = (request.query_params.get("token", ""), request.headers.get("Authorization", "").removeprefix("token "))
    if not any(secrets.compare_digest(one.encode(), token.encode()) for one in offered):
        raise HTTPException(403, Note("needs_token"))


async def bounded_body(request: Request, limit: int) -> bytes:
    """Counted as it comes, since a chunked request states no length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"The request is larger than the limit of {limit // 2**10:,} KB.")
    return bytes(body)


def _foreign(headers: Headers, path: str) -> str | None:
    host = headers.get("Host", "")
    if not OWN_HOST.fullmatch(host):
        return "fivefold answers only to the names 127.0.0.1 and localhost."
    other_origin = any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("Origin"))
    # A browser sends no Origin with a plain GET. Other sites may link to the page itself.
    other_site = path != "/" and headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    return "fivefold answers only its own page." if other_origin or other_site else None
