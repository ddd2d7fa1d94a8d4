import datetime as dt
import email.utils
import json
import socket
import socketserver
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from files import file, stored

from fivefold.cli import preferring
from fivefold.errors import CancelledError, RefusedError
from fivefold.host import nyt, sync
from fivefold.host.nyt import Patience, SyncError
from fivefold.models import history as store
from fivefold.models import importing
from fivefold.models.catalog import named_model
from fivefold.models.history import History, Span, change_history, load_history
from fivefold.models.importing import import_history
from fivefold.models.lexicon import word_list
from fivefold.operations.positions import standing
from fivefold.rules.calendar import first_unfinished_day, puzzle_day, puzzle_number
from fivefold.settings import Settings

TODAY = 80
WORDS = word_list("original-answers")
QUICK = Patience(timeout=5, attempts=3, backoff=0, pace=0)


def entry(day):
    return {"id": 1, "print_date": str(day), "solution": WORDS[puzzle_number(day)]}


class Archive(BaseHTTPRequestHandler):
    """The NYT's two endpoints. `server.fault(days, ranged)` may give another status, body and headers."""

    def do_GET(self):
        if self.path.startswith("/moved"):
            return self.reply(301, b"", ("Location", self.path.removeprefix("/moved")))
        if self.path in self.server.files:
            self.server.asked.append(self.path)
            return self.reply(*self.server.files[self.path])
        ranged = "archive" in self.path
        ends = self.path.split("/")[-2:] if ranged else [self.path[-15:-5]] * 2
        days = Span(*map(dt.date.fromisoformat, ends)).days()
        self.server.asked.append(numbers := list(map(puzzle_number, days)))
        usual = (200, list(map(entry, days)) if ranged else entry(days[0]))
        return self.reply(*self.server.fault(numbers, ranged) or usual)

    def reply(self, status, body, *headers):
        with suppress(OSError):
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Archive) as server:
        server.asked, server.fault, server.files = [], lambda *_: None, {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("FIVEFOLD_NYT_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("FIVEFOLD_OFFLINE")
        for module in (sync, store, importing):
            monkeypatch.setattr(module, "today", lambda: puzzle_day(TODAY))
        yield server
        server.shutdown()


def hold(numbers, synced=False):
    change_history(lambda _: History.of({puzzle_day(n): WORDS[n] for n in numbers}, synced=synced))


def held():
    history = load_history()
    numbers = list(map(puzzle_number, history.days))
    assert history.words == tuple(WORDS[n] for n in numbers)
    return numbers


def test_a_first_sync_goes_by_ranges_and_stops_at_yesterday(server, cli):
    assert cli("history", "sync", "--json").json["added"] == TODAY
    assert held() == list(range(TODAY))
    assert list(map(len, server.asked)) == [31, 31, 18]
    assert "personal use" in " ".join(cli("history", "sync", "--help").out.split())


def test_answers_that_were_not_asked_for_are_dropped(server):
    hold(range(TODAY - 5))
    server.fault = lambda days, ranged: ranged and (200, [entry(puzzle_day(n)) for n in range(days[2], TODAY + 40)])
    sync.sync_history(patience=QUICK)
    assert held() == list(range(TODAY))
    assert WORDS[TODAY] not in stored("history.jsonl").read_text()


@pytest.mark.parametrize("reply", [(404, {}), (403, b""), (500, b""), (200, b"upstream request timeout"), (200, [1])])
def test_a_failing_range_falls_back_to_single_days(server, reply):
    hold(range(TODAY - 4))
    server.fault = lambda days, ranged: ranged and reply
    assert sync.sync_history(patience=QUICK).added == 4


def test_gaps_are_filled_and_the_last_three_days_checked_again(server):
    hold([*range(10, 20), *range(40, TODAY)])
    change_history(lambda history: history.with_answers({puzzle_day(TODAY - 3): "wrong"}))
    update = sync.sync_history(patience=QUICK)
    assert (held(), update.replaced) == (list(range(TODAY)), (puzzle_day(TODAY - 3),))
    assert sum(map(len, server.asked)) == 3 + 20 + 10


@pytest.mark.parametrize(("stored", "broken", "kept"), [((), 40, range(40)), (range(70, 75), 30, range(31, TODAY))])
@pytest.mark.parametrize("reply", [(404, {}), (503, b""), (200, entry(puzzle_day(1))), (200, {"solution": None})])
def test_a_failed_sync_leaves_no_gap_and_resumes(server, stored, broken, kept, reply):
    def fault(days, ranged):
        return (200, [entry(puzzle_day(n)) for n in days if n != broken]) if ranged else reply

    hold(stored)
    server.fault = fault
    with pytest.raises(SyncError, match="resumes"):
        sync.sync_history(patience=QUICK)
    assert held() == list(kept)
    assert server.asked.count([broken]) <= QUICK.attempts
    server.fault = lambda *_: None
    assert sync.sync_history(patience=QUICK).added == TODAY - len(kept)


def test_retry_after_is_honoured(server, monkeypatch):
    pauses, later = [], email.utils.formatdate(time.time() + 100, usegmt=True)
    replies = [(429, b"", ("Retry-After", "7")), (503, b"", ("Retry-After", later))]
    server.fault = lambda *_: replies and replies.pop(0)
    monkeypatch.setattr(nyt.Client, "_pause", lambda _, seconds: pauses.append(seconds))
    sync.sync_history(patience=QUICK)
    first, second = (pause for pause in pauses if pause > 0)
    assert first == 7
    assert 7 < second <= 100


def test_a_long_retry_after_ends_the_sync(server):
    server.fault = lambda *_: (429, b"", ("Retry-After", "3600"))
    with pytest.raises(SyncError, match="3,600 s"):
        sync.sync_history(patience=QUICK)
    assert len(server.asked) == 1


def test_cancelling_or_interrupting_keeps_what_was_fetched(server):
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        sync.sync_history(lambda _, done, total: done == 5 and cancel.set(), cancel, QUICK)
    assert held() == list(range(31))

    def interrupt(stage, done, total):
        if done == 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sync.sync_history(interrupt, patience=QUICK)
    assert held() == list(range(38))


def advice(number=TODAY):
    return named_model("cooldown", puzzle_day(number), Settings())


def test_advice_tops_up_only_after_a_sync_and_only_when_it_lacks_days(server, monkeypatch):
    monkeypatch.setattr(sync, "TOP_UP_SECONDS", 60)
    import_history(file(f"{puzzle_day(50)} {WORDS[50]}"))
    assert "stale" in advice().notes[0]
    hold(range(60), synced=True)
    advice(60)
    with monkeypatch.context() as patch:
        patch.setenv("FIVEFOLD_OFFLINE", "1")
        advice()
        with pytest.raises(RefusedError, match="FIVEFOLD_OFFLINE"):
            sync.sync_history()
    assert not server.asked
    assert (advice().history_to, advice().notes, len(server.asked)) == (puzzle_day(TODAY - 1), (), 1)
    assert (store.answer_on(puzzle_day(3)), store.answer_on(puzzle_day(TODAY))) == (WORDS[3], None)


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        ((429, b"", ("Retry-After", "3600")), 3600),
        ((429, b"", ("Retry-After", "9" * 400)), 86_400),
        ((503, b"", ("Retry-After", "30")), 30),
        *[((status, b""), 600) for status in (200, 403, 404, 429, 500)],
    ],
)
def test_after_a_failed_top_up_the_server_gets_a_rest_and_is_then_asked_again(server, monkeypatch, reply, seconds):
    def history_to(later):  # One process asks each time, as the page's server does.
        monkeypatch.setattr(time, "time", lambda: began + later)
        return puzzle_number(standing(model="cooldown", date=puzzle_day(TODAY)).model.history_to)

    began = time.time()
    hold(range(60), synced=True)
    monkeypatch.setattr(sync, "TOP_UP_SECONDS", 60)
    server.fault = lambda *_: reply
    assert history_to(0) == 59
    server.fault, server.asked = lambda *_: None, []
    assert (history_to(seconds - 1), server.asked) == (59, [])
    assert history_to(seconds + 1) == TODAY - 1


def test_advice_survives_a_broken_server_and_honours_the_wait_that_a_sync_was_given(server):
    hold(range(60), synced=True)
    server.fault = lambda *_: (429, b"", ("Retry-After", "3600"))
    with pytest.raises(SyncError):
        sync.sync_history(patience=QUICK)
    assert ("stale" in advice().notes[0], len(server.asked)) == (True, 1)


def test_advice_waits_only_once_for_a_silent_server(server, monkeypatch):
    hold(range(60), synced=True)
    release, clients, client = threading.Event(), [], nyt.Client
    server.fault = lambda *_: release.wait() and (500, b"")
    monkeypatch.setattr(sync, "TOP_UP_SECONDS", 0.2)
    monkeypatch.setattr(nyt, "Client", lambda *given: clients.append(1) or client(*given))
    try:
        assert advice().history_to == advice().history_to == puzzle_day(59)
    finally:
        release.set()
    assert len(clients) == 1


def test_a_slip_is_mended_and_any_day_can_be_fetched_again(server, cli):
    hold(range(TODAY))
    change_history(lambda history: history.with_answers({puzzle_day(7): "mosit", puzzle_day(20): "wrong"}))
    assert cli("history", "sync", "--json").json["replaced"] == [str(puzzle_day(7))]
    assert cli("history", "sync", "--day", puzzle_day(20), "--json").json["replaced"] == [str(puzzle_day(20))]
    assert held() == list(range(TODAY))
    assert "not over" in cli("history", "sync", "--day", puzzle_day(TODAY)).err
    server.fault = lambda days, ranged: days == [20] and (404, b"")
    assert f"no answer for {puzzle_day(20)}" in cli("history", "sync", "--day", puzzle_day(20)).err


def test_redirects_are_followed_but_not_for_ever(server, cli, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_NYT_URL", f"{server.url}/moved")
    assert sync.sync_history(patience=QUICK).added == TODAY
    server.files["/round"] = (302, b"", ("Location", "/round"))
    assert "redirects without end" in cli("history", "sync", "--source", f"{server.url}/round").err


def test_a_reply_that_is_too_large_is_called_so(server):
    server.fault = lambda *_: (200, b" " * (nyt.MAX_REPLY_BYTES + 1))
    with pytest.raises(SyncError, match="larger than the limit of 1 MB"):
        sync.sync_history(patience=QUICK)


class Socks(socketserver.StreamRequestHandler):
    """A SOCKS 5 proxy that leads only to the test's archive."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        self.rfile.read(10)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.used = True
        with socket.create_connection(self.server.archive) as archive:
            archive.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
            self.wfile.write(archive.makefile("rb").read())


@pytest.mark.parametrize(
    ("scheme", "exempt", "used"),
    [("socks5", "[::1]", True), ("socks", "::1/128,fe80::/10", True), ("socks5h", "[::1], 127.0.0.1", False)],
)
def test_a_socks_proxy_and_odd_exemptions(server, monkeypatch, scheme, exempt, used):
    for name in ("http_proxy", "HTTP_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.archive, proxy.used = server.server_address, False
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        monkeypatch.setenv("no_proxy", exempt)
        try:
            assert (sync.sync_history(patience=QUICK).added, proxy.used) == (TODAY, used)
        finally:
            proxy.shutdown()


def mirror(last):
    days = range(last + 1)
    return 200, {"results": [{"date": str(puzzle_day(n)), "number": 977 * n % 2000, "word": WORDS[n]} for n in days]}


def table(last):
    lines = "".join(f"{puzzle_day(n)};{WORDS[n].upper()}\r\n" for n in range(last + 1))
    return 200, f"Date;Answer\r\n{lines}".encode("utf-16")


@pytest.mark.parametrize("shape", [mirror, table])
def test_a_source_is_read_as_an_import_is_and_never_gives_away_today(server, cli, shape):
    server.files["/used"] = shape(TODAY + 2)
    synced = cli("history", "sync", "--source", f"{server.url}/moved/used", "--json")
    assert (synced.json["added"], held(), server.asked) == (TODAY, list(range(TODAY)), ["/used"])
    assert WORDS[TODAY] not in (stored("history.jsonl").read_text() + synced.out + synced.err).lower()


def test_advice_tops_up_from_the_last_source(server, cli, monkeypatch):
    monkeypatch.setattr(sync, "TOP_UP_SECONDS", 60)
    server.files["/used"] = mirror(59)
    cli("history", "sync", "--source", f"{server.url}/used")
    assert f"from {server.url}/used" in cli("history", "status").out
    server.files["/used"] = mirror(TODAY)
    assert (advice().history_to, server.asked) == (puzzle_day(TODAY - 1), ["/used"] * 2)
    assert WORDS[TODAY] not in stored("history.jsonl").read_text()
    cli("history", "sync")
    assert cli("history", "status", "--json").json["source"] is None


@pytest.mark.parametrize("remedy", [["--replace"], ["--day", puzzle_day(5)]])
def test_a_source_contradicts_a_stored_day_only_when_told_to(server, cli, remedy):
    change_history(lambda _: History.of({puzzle_day(5): "wrong"}))
    server.files["/used"] = mirror(9)
    command = ("history", "sync", "--source", f"{server.url}/used")
    assert ("--replace" in cli(*command).err, load_history().words, sync.stored_source()) == (True, ("wrong",), None)
    assert (cli(*command, *remedy).code, held()) == (0, list(range(10)))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{}/absent", "no file"),
        ("{}/barred", "HTTP 403"),
        ("{}/empty", "/empty"),
        ("used.csv", "http or"),
        ("", "http or"),
    ],
)
def test_a_bad_source_is_named_and_changes_nothing(server, cli, source, cause):
    server.files.update({"/absent": (404, b""), "/barred": (403, b""), "/empty": (200, b"")})
    refused = cli("history", "sync", "--source", source.format(server.url))
    assert (refused.code, cause in refused.err, load_history(), sync.stored_source()) == (2, True, History(), None)


def test_a_day_is_finished_everywhere_at_noon_utc_on_the_next():
    noon = dt.datetime(2025, 3, 10, 12, tzinfo=dt.UTC)
    assert first_unfinished_day(noon) == dt.date(2025, 3, 10)
    assert first_unfinished_day(noon - dt.timedelta(seconds=1)) == dt.date(2025, 3, 9)


def test_a_first_run_syncs_if_the_offer_is_taken(server, monkeypatch, capsys):
    monkeypatch.setattr(preferring, "ask", lambda prompt: "Y")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    preferring.offer_sync(standing.given({}))
    assert len(load_history().days) == TODAY
