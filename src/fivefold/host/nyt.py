"""Asking the NYT for answers: politely, with limits, and believing no reply unchecked."""

import datetime as dt
import email.utils
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx
import tenacity

import fivefold
from fivefold.errors import CancelledError, FivefoldError
from fivefold.models.history import Span
from fivefold.rules.words import is_answer

RANGE_DAYS = 31
MAX_REPLY_BYTES = 2**20
LONGEST_WAIT_SECONDS = 120


class SyncError(FivefoldError):
    """The NYT could not be reached, or did not give what was asked."""


class _Busy(SyncError):
    """A failure that may pass."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Patience:
    timeout: float = 10.0  # Seconds for one request.
    attempts: int = 4
    backoff: float = 0.5  # Seconds before the first retry; each later one waits twice as long.
    pace: float = 0.1  # Seconds between requests.


class Client:
    def __init__(self, address: str, patience: Patience, cancel: threading.Event) -> None:
        self._address, self._patience, self._cancel = address.rstrip("/"), patience, cancel
        self._next_request = 0.0
        self._failed_ranges = 0
        agent = f"fivefold/{fivefold.__version__} (personal use)"
        try:
            self._http = httpx.Client(timeout=patience.timeout, headers={"User-Agent": agent})
        except (ValueError, ImportError, OSError, httpx.InvalidURL) as error:
            raise SyncError(f"The proxy or certificate settings cannot be used: {error}.") from error

    def close(self) -> None:
        self._http.close()

    def answers(self, span: Span) -> dict[dt.date, str]:
        """As many of the span's answers as one request gives, which may be none."""
        if self._failed_ranges >= 2:
            return {}
        try:
            reply = self._get(f"/svc/games/v1/archive/wordle/{span.first}/{span.last}")
        except SyncError as error:
            if isinstance(error, _Busy) and error.retry_after is not None:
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

    def _get(self, path: str) -> Any:
        retrying = tenacity.Retrying(
            stop=tenacity.stop_after_attempt(self._patience.attempts),
            retry=tenacity.retry_if_exception(
                lambda error: isinstance(error, _Busy) and (error.retry_after or 0) <= LONGEST_WAIT_SECONDS
            ),
            wait=self._delay,
            sleep=self._pause,
            reraise=True,
        )
        return retrying(self._request, path)

    def _delay(self, state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
        return max(asked or 0.0, self._patience.backoff * 2.0 ** (state.attempt_number - 1))

    def _pause(self, seconds: float) -> None:
        if self._cancel.wait(max(seconds, 0)):
            raise CancelledError("The sync was cancelled. What it had fetched is stored, and the next one resumes.")

    def _request(self, path: str) -> Any:
        self._pause(self._next_request - time.monotonic())
        self._next_request = time.monotonic() + self._patience.pace
        try:
            with self._http.stream("GET", self._address + path) as reply:
                if reply.status_code == httpx.codes.NOT_FOUND:
                    return None
                _check_status(reply)
                body = self._body(reply)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
            raise SyncError(f"{self._address} is not a web address. Check FIVEFOLD_NYT_URL.") from error
        except httpx.HTTPError as error:
            raise _Busy(f"Cannot reach {self._address}: {str(error).rstrip('.') or type(error).__name__}.") from error
        try:
            return json.loads(body)
        except (ValueError, RecursionError) as error:
            raise _Busy(f"The reply from {self._address} is not JSON.") from error

    def _body(self, reply: httpx.Response) -> bytes:
        """The client's timeout is for each read, so a reply that trickles needs a deadline of its own."""
        deadline, body = time.monotonic() + self._patience.timeout, b""
        for piece in reply.iter_bytes():
            self._pause(0)
            body += piece
            if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise _Busy(f"The reply from {self._address} does not end.")
        return body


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
