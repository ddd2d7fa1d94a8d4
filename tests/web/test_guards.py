import json
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection

import httpx
import pytest

from fivefold.games.wordle.game import Wordle
from fivefold.operations.advice import CUT_SHORT
from fivefold.web import work as lanes

ROWS = {"rows": ["crane:..y.g"]}
JSON = {"Content-Type": "application/json"}


def test_foreign_hosts_and_origins_are_refused(api, server):
    own = server.root.rstrip("/")
    foreign = [
        {"Host": "example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": own + "0"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ]
    for headers in foreign:
        assert api.post("status", headers=headers).status_code == 403, headers
        assert api.post("stop", headers=headers).status_code == 403, headers
    assert api.post("position", json=ROWS, headers={"Origin": own}).status_code == 200
    assert api.post("status", headers={"Host": "localhost:9"}).status_code == 200
    assert api.get(server.root, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_only_the_pages_own_files_are_served_and_all_under_the_policy(api, server, home):
    (home / "other.json").write_text("{}")
    (home / "policies").mkdir()
    paths = {"": 200, "static/js/main.js": 200, "static/%2e%2e/app.py": 404, "static/": 404, "docs": 404}
    for path, status in paths.items():
        reply = api.get(server.root + path)
        assert reply.status_code == status, path
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert api.post("proof", json={"id": "../other"}).status_code == 400
    assert api.post("restore", json={"file": str(home / "other.json")}).json()["code"] == "malformed"
    script = api.get(f"{server.root}static/js/main.js")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert api.get(script.url, headers={"If-None-Match": script.headers["ETag"]}).status_code == 304


def test_large_requests_are_refused_with_or_without_a_length(api):
    body = b" " * (2**16 + 1)
    assert api.post("position", content=body).status_code == 413
    assert api.post("position", content=iter([body[:9], body[9:]])).status_code == 413
    assert api.post("shares", json={"text": body.decode()}).status_code == 200


def test_stored_data_wants_the_token(api, server):
    game = {"rows": ["crane", "moist", "ghost"], "date": "2024-11-04"}
    stored = {"games": {}, "export": {}, "config": {"mode": "hard"}, "history": {}, "review": game | {"save": True}}
    for name, fields in (stored | {"delete_game": {"id": "0"}, "stop": {}}).items():
        for offered in ("", "token wrong", f"token {server.token[:-1]}"):
            reply = api.post(name, json=fields, headers={"Authorization": offered})
            assert (reply.status_code, reply.json()["code"]) == (403, "needs_token"), name
    bare = {"Authorization": ""}
    assert api.post("position", json=ROWS, headers=bare).status_code == 200
    assert api.post("games", params={"token": server.token}, headers=bare).json()["games"] == []
    assert api.post("config").json()["mode"] == "normal"
    assert server.address.endswith(f"/?token={server.token}")


def test_malformed_requests_get_a_sentence(api):
    generator = random.Random(8)
    values = [None, -1, 10**30, 1e999, True, "", "\ud800", "\0", "<b>", "x" * 99, "9999-99-99", [], [[]], {}, ["?:*"]]
    values += ["quordle", "hard", ["crane"], ["crane:ggggy"], ["crane:ggggg"] * 2, "crane", [""], "sharé"]
    position = ["game", "mode", "model", "date", "rows", "answers", "sequence"]
    routes = {
        "position": ({}, position),
        "buckets": ({"guess": "crane"}, [*position, "board", "guess"]),
        "hint": ({}, [*position, "level"]),
        "review": ({}, [*position, "text", "pick"]),
        "shares": ({}, ["text"]),
        "weight": ({"word": "crane"}, ["model", "date", "word"]),
    }
    statuses = set()
    for route, (needed, fields) in routes.items():
        changes = ({generator.choice(fields): generator.choice(values)} for _ in range(50))
        for body in [b"", b"[", b"\xff", b"[" * 50_000, b"null", *(json.dumps(needed | one) for one in changes)]:
            reply = api.post(route, content=body, headers=JSON)
            statuses.add(reply.status_code)
            assert reply.status_code == 200 or (reply.status_code == 400 and reply.json()["error"]), (route, body)
    assert statuses == {200, 400}


def test_twenty_searches_at_once_all_get_the_same_advice(api):
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda _: api.post("advice", json=ROWS).json(), range(20)))
    assert replies[0]["suggestions"][0]["exact"]
    assert replies == replies[:1] * 20


@pytest.fixture
def endless(monkeypatch):
    """Searches run until they are cancelled. This lists their cancel events."""
    real, events = Wordle.advise, []

    def advise(game, position, player, top):
        if player.strategy == "optimal":
            events.append(player.budget.cancel)
            player.budget.cancel.wait()
        return real(game, position, replace(player, strategy="entropy"), top)

    monkeypatch.setattr(Wordle, "advise", advise)
    monkeypatch.setattr(lanes, "MOST_SECONDS", 10**6)
    return events


def test_a_dropped_request_cancels_its_search(api, endless, until):
    connection = HTTPConnection(api.base_url.host, api.base_url.port)
    connection.request("POST", "/api/advice", json.dumps(ROWS), JSON)
    (cancel,) = until(lambda: endless)
    assert not cancel.is_set()
    connection.close()
    until(lambda: cancel.is_set() and not api.post("status").json()["searches"])


def test_the_time_bound_ends_a_search_and_says_so(api, endless, monkeypatch):
    monkeypatch.setattr(lanes, "MOST_SECONDS", 0.05)
    advice = api.post("advice", json=ROWS).json()
    assert advice["suggestions"]
    assert CUT_SHORT in advice["notes"]


def test_quick_requests_pass_waiting_searches_and_too_many_are_refused(api, server, endless, until, monkeypatch):
    monkeypatch.setattr(lanes, "MOST_WAITING", 5)
    with ThreadPoolExecutor(5) as pool:
        waiting = [pool.submit(api.post, "advice", json=ROWS) for _ in range(5)]
        until(lambda: api.post("status").json()["searches"] == 5 and len(endless) >= 2)
        assert api.post("advice", json=ROWS | {"strategy": "entropy"}).status_code == 200
        assert api.post("advice", json=ROWS).status_code == 503
        assert len(endless) == 2
        assert api.post("stop").status_code == 204
        assert [one.result().status_code for one in waiting] == [503] * 5
    until(lambda: not server.thread.is_alive())


def test_a_port_in_use_or_a_bad_config_is_reported(api, cli, config):
    result = cli("web", "--no-browser", "--port", api.base_url.port)
    assert (result.code, "Cannot listen on port" in result.err) == (2, True)
    config.write_text("colour = 1")
    assert "no setting 'colour'" in cli("web", "--no-browser", "--port", 0, "--config", config).err


def test_the_command_opens_the_browser_at_its_address(cli, monkeypatch):
    opened = threading.Event()

    def browse(address):
        with httpx.Client(trust_env=False, timeout=240) as client:
            if "fivefold" in client.get(address).text:
                opened.set()
            client.post(address.replace("?", "api/stop?"))

    monkeypatch.setattr("webbrowser.open", browse)
    monkeypatch.setattr("fivefold.web.routes.Routes.warm_up", lambda _: None)  # It would outlive the test.
    monkeypatch.setenv("FIVEFOLD_TOKEN", "fixed")
    result = cli("web", "--port", 0)
    assert (result.code, opened.is_set()) == (0, True)
    assert result.out.startswith("http://127.0.0.1:")
    assert result.out.endswith("/?token=fixed\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_stops_the_command_quietly_even_while_it_compiles(tmp_path, monkeypatch, until):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    # A job in the background inherits deafness to Ctrl-C.
    program = "import signal, fivefold.cli.app as app; signal.signal(2, signal.default_int_handler); app.main()"
    command = [sys.executable, "-c", program, "web", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            with httpx.Client(
                base_url=process.stdout.readline().partition("?")[0], trust_env=False, timeout=240
            ) as client:
                until(lambda: client.post("api/status").json()["compiling"])
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=240)[1]
            assert process.returncode == 130
        finally:
            process.kill()
