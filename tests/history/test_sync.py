import datetime as dt
import email.utils
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from files import file, stored

from fivefold.errors import CancelledError, RefusedError
from fivefold.host import nyt, sync
from fivefold.host.nyt import Patience, SyncError
from fivefold.models import history as store
from fivefold.models.catalog import built_in_model
from fivefold.models.history import History, Span, change_history, load_history
from fivefold.models.importing import import_history
from fivefold.models.lexicon import word_list
from fivefold.rules.calendar import puzzle_day, puzzle_number
from fivefold.settings import Settings

TODAY = 80
WORDS = word_list("original-answers")
QUICK = Patience(timeout=5, attempts=3, backoff=0, pace=0)


def entry(day):
    return {"id": 1, "print_date": str(day), "solution": WORDS[puzzle_number(day)]}


class Archive(BaseHTTPRequestHandler):
    """The NYT's two endpoints. `server.fault(days, ranged)` may give another status, body and headers."""

    def do_GET(self):
        ranged = "archive" in self.path
        ends = self.path.split("/")[-2:] if ranged else [self.path[-15:-5]] * 2
        days = Span(*map(dt.date.fromisoformat, ends)).days()
        self.server.asked.append(numbers := list(map(puzzle_number, days)))
        usual = (200, list(map(entry, days)) if ranged else entry(days[0]))
        status, body, *headers = self.server.fault(numbers, ranged) or usual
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
        server.asked, server.fault = [], lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("FIVEFOLD_NYT_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("FIVEFOLD_OFFLINE")
        for module in (sync, store):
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
    return built_in_model("cooldown", puzzle_day(number), Settings())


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


def test_advice_survives_a_broken_server_and_waits_only_once_for_a_silent_one(server, monkeypatch):
    hold(range(60), synced=True)
    monkeypatch.setattr(sync, "TOP_UP_SECONDS", 60)
    server.fault = lambda *_: (500, b"")
    assert "stale" in advice().notes[0]

    release, clients, client = threading.Event(), [], nyt.Client
    server.fault = lambda *_: release.wait() and (500, b"")
    monkeypatch.setattr(sync, "TOP_UP_SECONDS", 0.2)
    monkeypatch.setattr(nyt, "Client", lambda *given: clients.append(1) or client(*given))
    try:
        assert advice().history_to == advice().history_to == puzzle_day(59)
    finally:
        release.set()
    assert len(clients) == 1
