"""The site in Safari's engine, as far as WebKitGTK is that. Playwright cannot drive it, so WebDriver does."""

import os
import shutil
import socket
from contextlib import suppress

import httpx
import psutil
import pytest
import static_site

from fivefold.rules.feedback import score

ENTER = "\ue007"


class WebKit:
    def __init__(self, session, until):
        self.session, self.until = session, until

    def send(self, command, **fields):
        return self.session.post(command, json=fields).raise_for_status().json()["value"]

    def found(self, expression):
        return self.until(lambda: self.send("execute/sync", script=f"return {expression}", args=[]))

    def enter(self, row):
        self.found("document.querySelector('.keyboard') !== null")
        keys = [{"type": kind, "value": key} for key in row + ENTER for kind in ("keyDown", "keyUp")]
        self.send("actions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])

    def press(self, name):
        named = f"[...document.querySelectorAll('button, a')].find((one) => one.textContent.trim() === {name!r})"
        (element,) = self.found(named).values()
        self.send(f"element/{element}/click")


@pytest.fixture
def webkit(until, tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        leave = pytest.fail if os.environ.get("FIVEFOLD_REQUIRE_BROWSER") == "1" else pytest.skip
        leave("this needs Debian's webkit2gtk-driver and xvfb")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    driver = psutil.Popen(command, env=os.environ | {"HOME": str(tmp_path)})
    with httpx.Client(base_url=f"http://127.0.0.1:{port}/", timeout=60, trust_env=False) as client:

        def is_ready():
            with suppress(httpx.ConnectError):
                return client.get("status").is_success

        try:
            until(is_ready)
            session = client.post("session", json={"capabilities": {}}).raise_for_status().json()["value"]
            client.base_url = client.base_url.join(f"session/{session['sessionId']}/")
            yield WebKit(client, until)
        finally:
            for process in [*driver.children(recursive=True), driver]:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
            driver.wait()


@pytest.mark.slow
def test_a_game_is_played_reviewed_and_saved_and_is_there_offline(webkit, bare_site):
    with static_site.Host(bare_site) as host:
        webkit.send("url", url=host.address)
        guess = "store"
        while guess != "moist":
            webkit.enter(guess + score(guess, "moist"))
            webkit.found("navigator.serviceWorker.controller !== null")  # The engine is up, and the offline copy made.
            advised = f"[data-best-guess]:not([data-best-guess={guess}])"
            guess = webkit.found(f"document.querySelector('{advised}')?.dataset.bestGuess")
        webkit.enter("moist22222")
        webkit.press("Review this game")
        assert "store" in webkit.found("document.querySelector('[data-skill]') && document.body.textContent").lower()
        webkit.press("Save this game")
        webkit.press("See your games")
    webkit.send("refresh")
    webkit.found("/moist/i.test(document.querySelector('main')?.textContent)")
