"""Asking the NYT, or a mirror, for answers: politely, with limits, and believing no reply unchecked."""

import datetime as dt
import email.utils
import json
import threading
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
import tenacity
from socksio import SOCKSError

from fivefold.errors import CancelledError, FivefoldError
from fivefold.formats.past_answers import MAX_BYTES
from fivefold.formats.text import File
from fivefold.models.history import Span
from fivefold.notes import quoted
from fivefold.rules.words import is_answer
from fivefold.version import VERSION

T = TypeVar("T")

RANGE_DAYS = 31
MAX_REPLY_BYTES = 2**20
LONGEST_WAIT_SECONDS = 120


class SyncError(FivefoldError):
    """The server could not be reached, or did not give what was asked."""

    retry_after: float | None = None  # The seconds for which it asked to be left alone.


class _Busy(SyncError):
    """A failure that may pass."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Patience:
    timeout: float = 10.0  # Seconds for one request, for each megabyte that its reply may have.
    attempts: int = 4
    backoff: float = 0.5  # Seconds before the first retry; each later one waits twice as long.
    pace: float = 0.1  # Seconds between requests.


def _transport(address: str) -> httpx.HTTPTransport:
    """Through the proxy that urllib would choose. httpx's own choice fails on such as NO_PROXY=[::1]."""
    url, proxies = httpx.URL(address), urllib.request.getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or any(map(urllib.request.proxy_bypass, (url.netloc.decode(), url.host))):
        return httpx.HTTPTransport()
    # Desktops write socks:// for SOCKS 5, and people leave http:// out.
    return httpx.HTTPTransport(proxy=proxy.replace("socks://", "socks5://") if "://" in proxy else f"http://{proxy}")


class Client:
    """`address` is the NYT's site, for `answers` and `answer`, or that of one file, for `file`."""

    def __init__(self, address: str, patience: Patience, cancel: threading.Event) -> None:
        self._address, self._patience, self._cancel = address, patience, cancel
        self._next_request = 0.0
        self._failed_ranges = 0
        headers = {"User-Agent": f"fivefold/{VERSION} (personal use)"}
        try:
            transport = _transport(address)
        except (ValueError, OSError, httpx.InvalidURL) as error:
            raise SyncError(f"{quoted(address, 200)} cannot be reached as set, or by that proxy: {error}.") from error
        self._http = httpx.Client(timeout=patience.timeout, headers=headers, follow_redirects=True, transport=transport)

    def close(self) -> None:
        self._http.close()

    def answers(self, span: Span) -> dict[dt.date, str]:
        """As many of the span's answers as one request gives, which may be none."""
        if self._failed_ranges >= 2:
            return {}
        try:
            reply = self._get(f"/svc/games/v1/archive/wordle/{span.first}/{span.last}")
        except SyncError as error:
            if error.retry_after is not None:
                raise  # Told to slow down, we must not ask thirty-one times instead.
            reply = None
        found = _checked(reply if isinstance(reply, list) else [], span)
        self._failed_ranges = 0 if found else self._failed_ranges + 1
        return found

    def answer(self, day: dt.date) -> str | None:
        """None if the NYT has no puzzle for that day."""
        reply = self._get(f"/svc/wordle/v2/{day}.json")
        word = _checked([reply], Span(day, day)).get(day)
        if reply is not None and word is None:
            raise SyncError(f"The reply for {day} does not hold that day's answer.")
        return word

    def file(self) -> File:
        content = self._retried(lambda: self._request(self._address, MAX_BYTES))
        if content is None:
            raise SyncError(f"There is no file at {self._address} (HTTP 404).")
        return File(self._address, content)

    def _get(self, path: str) -> Any:
        def parsed() -> Any:
            body = self._request(self._address.rstrip("/") + path, MAX_REPLY_BYTES)
            try:
                return None if body is None else json.loads(body)
            except (ValueError, RecursionError) as error:
                raise _Busy(f"The reply from {self._address} is not JSON.") from error

        return self._retried(parsed)

    def _retried(self, attempt: Callable[[], T]) -> T:
        retrying = tenacity.Retrying(
            stop=tenacity.stop_after_attempt(self._patience.attempts),
            retry=tenacity.retry_if_exception(
                lambda error: isinstance(error, _Busy) and (error.retry_after or 0) <= LONGEST_WAIT_SECONDS
            ),
            wait=self._delay,
            sleep=self._pause,
            reraise=True,
        )
        return retrying(attempt)

    def _delay(self, state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
        return max(asked or 0.0, self._patience.backoff * 2.0 ** (state.attempt_number - 1))

    def _pause(self, seconds: float) -> None:
        if self._cancel.wait(max(seconds, 0)):
            raise CancelledError("The sync was cancelled. What it had fetched is stored, and the next one resumes.")

    def _request(self, url: str, limit: int) -> bytes | None:
        """None if there is nothing at that address."""
        self._pause(self._next_request - time.monotonic())
        self._next_request = time.monotonic() + self._patience.pace
        try:
            with self._http.stream("GET", url) as reply:
                if reply.status_code == httpx.codes.NOT_FOUND:
                    return None
                _check_status(reply)
                return self._body(reply, limit)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError) as error:
            raise SyncError(f"{quoted(self._address, 200)} does not lead to an http or https address.") from error
        except httpx.TooManyRedirects as error:
            raise SyncError(f"{self._address} redirects without end.") from error
        except (httpx.HTTPError, SOCKSError) as error:
            raise _Busy(f"Cannot reach {self._address}: {str(error).rstrip('.') or type(error).__name__}.") from error

    def _body(self, reply: httpx.Response, limit: int) -> bytes:
        """The client's timeout is for each read, so a reply that trickles needs a deadline of its own."""
        megabytes, body = limit / 2**20, bytearray()
        deadline = time.monotonic() + self._patience.timeout * megabytes
        for piece in reply.iter_bytes():
            self._pause(0)
            body += piece
            if len(body) > limit:
                raise SyncError(f"The reply from {self._address} is larger than the limit of {megabytes:g} MB.")
            if time.monotonic() > deadline:
                raise _Busy(f"The reply from {self._address} comes too slowly.")
        return bytes(body)


def _check_status(reply: httpx.Response) -> None:
    status = reply.status_code
    message = f"{reply.url.host} answered with HTTP {status}"
    if status in (408, 429) or status >= 500:
        wait = _seconds(reply.headers.get("Retry-After", ""))
        advice = f" and asks for a wait of {wait:,.0f} s." if wait else "."
        raise _Busy(message + advice, 0.0 if wait is None and status == 429 else wait)
    if status != httpx.codes.OK:
        raise SyncError(f"{message}.")


def _seconds(retry_after: str) -> float | None:
    """The header is a number of seconds or a date."""
    if retry_after.isascii() and retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return max(email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time(), 0.0)
    return None


def _checked(entries: list[Any], span: Span) -> dict[dt.date, str]:
    """The well-formed answers for days that were asked for."""
    found = {}
    for entry in entries:
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            day, word = dt.date.fromisoformat(entry["print_date"]), entry["solution"].strip().lower()
            if span.first <= day <= span.last and is_answer(word):
                found[day] = word
    return found
