"""What keeps other web sites, and oversized requests, away from the routes."""

import json
import re
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fivefold.notes import Note
from fivefold.web.work import failure_fields

MAX_BODY_BYTES = 64 * 2**10
# Any port, so that a tunnel works. A site that points its own name at this machine fails on the name.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def failure(status: int, message: str) -> Response:
    return Response(json.dumps(failure_fields(Note.of(message, "http"))), status, media_type="application/json")


class Guards:
    def __init__(self, app: ASGIApp, body_limits: Mapping[str, int]) -> None:
        self._app, self._body_limits = app, body_limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if reason := _foreign(Headers(scope=scope), scope["path"]):
            return await failure(403, reason)(scope, receive, send_guarded)

        # Counted as it comes, since a chunked request states no length.
        limit, body = self._body_limits.get(scope["path"], MAX_BODY_BYTES), bytearray()
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            if len(body) > limit:
                refusal = failure(413, f"The request is larger than the limit of {limit // 2**10:,} KB.")
                return await refusal(scope, receive, send_guarded)
            if not message.get("more_body"):
                break
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send_guarded)


def _foreign(headers: Headers, path: str) -> str | None:
    host = headers.get("Host", "")
    if not OWN_HOST.fullmatch(host):
        return "fivefold answers only to the names 127.0.0.1 and localhost."
    other_origin = any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("Origin"))
    # A browser sends no Origin with a plain GET. Other sites may link to the page itself.
    other_site = path != "/" and headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    return "fivefold answers only its own page." if other_origin or other_site else None
