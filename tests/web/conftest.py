import datetime as dt
import inspect
import json
import os
import shutil
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
import static_site

from fivefold.engine import loader
from fivefold.host import sync
from fivefold.models import history as store
from fivefold.models.history import Span
from fivefold.models.lexicon import word_list
from fivefold.rules.calendar import puzzle_day, puzzle_number
from fivefold.web.server import Server

PATIENCE_SECONDS = int(os.environ.get("FIVEFOLD_TEST_PATIENCE", 60))
SITE_PATIENCE_SECONDS = 3 * PATIENCE_SECONDS  # Its engine has to start, and has one thread.
QUICK_BROWSER_TEST = "test_a_whole_game_with_undo_edit_reload_and_its_review"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def config(home):
    """The original lists make for quick searches."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "config.toml").write_text('model = "original"\n')
    return home / "config.toml"


@pytest.fixture(scope="session")
def kernels():
    """Compiled beforehand, so that no test needs the patience to wait for the compiler."""
    for group in ("tables", "wordle"):
        loader.load(group, "uint16")  # For words of over five letters.
    for group in loader.GROUPS:
        loader.load(group, "uint8")


@pytest.fixture
def server(config, kernels):
    server = Server(0, config)
    server.routes.warm_up = lambda: None
    server.thread = threading.Thread(target=server.run, daemon=True)
    server.thread.start()
    yield server
    server.stop()
    server.thread.join(PATIENCE_SECONDS)


@pytest.fixture
def api(server):
    headers = {"Authorization": f"token {server.token}"}
    with httpx.Client(base_url=f"{server.root}api/", headers=headers, timeout=PATIENCE_SECONDS, trust_env=False) as api:
        yield api


@pytest.fixture
def until():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return value

    return wait


class Archive(BaseHTTPRequestHandler):
    """The NYT's archive. With the status 429 it keeps the client waiting."""

    def do_GET(self):
        status = self.server.status
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Retry-After", "100")
            self.end_headers()
            if status == 200:
                days = Span(*map(dt.date.fromisoformat, self.path.split("/")[-2:])).days()
                words = word_list("original-answers")
                answers = [{"print_date": str(day), "solution": words[puzzle_number(day)]} for day in days]
                self.wfile.write(json.dumps(answers).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def nyt(monkeypatch):
    """It has 40 days to give."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Archive) as nyt:
        nyt.status = 200
        threading.Thread(target=nyt.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("FIVEFOLD_NYT_URL", f"http://127.0.0.1:{nyt.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("FIVEFOLD_OFFLINE")
        for module in (sync, store):
            monkeypatch.setattr(module, "today", lambda: puzzle_day(40))
        yield nyt
        nyt.shutdown()


# Not for the session: Playwright keeps an event loop running in this thread, which other tests must not meet.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        reason = "the page's tests need Chromium, and none is on the PATH"
        if os.environ.get("FIVEFOLD_REQUIRE_BROWSER") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * SITE_PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


class Visitor:
    """A player at the page."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.errors = []
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _logged(self, message):
        # The site withdraws a request by revoking a blob's URL, and Chromium logs the failed look at it.
        if message.type == "error" and not message.location["url"].startswith("blob:"):
            self.errors.append(message.text)

    def open(self, route="play", game=None):
        # The page takes the key out of its address, so going to that again would load it afresh.
        loaded = self.page.url.startswith(self.address.split("?")[0])
        self.page.goto(f"{self.page.url.split('#')[0] if loaded else self.address}#/{route}")
        self.page.locator(f"main[data-address='#/{route}']").wait_for()
        if game:
            self.page.get_by_label("Game", exact=True).select_option(game)

    def wait(self):
        """Until everything on the screen is final."""
        self.page.wait_for_selector(".waiting, [aria-busy=true]", state="detached")

    def enter(self, *rows):
        for row in rows:
            self.page.keyboard.type(f"{row}\n")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def review(self, text):
        self.page.get_by_label("Your guesses").fill(text)
        self.press("Review")
        self.page.locator("[data-skill]").wait_for()

    def save(self, label="Save this game"):
        self.press(label)
        self.page.get_by_role("link", name="See your games").wait_for()

    def choose_file(self, button, files):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name=button, exact=True).first.click()
        chooser.value.set_files(files)

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+V")

    def audit(self):
        """No serious finding by axe-core, and nothing wider than a phone, even with text twice the size."""
        from axe_playwright_python.sync_playwright import Axe

        self.wait()
        findings = Axe().run(self.page).response["violations"]
        serious = [one for one in findings if one["impact"] in ("serious", "critical")]
        assert not serious, [(one["id"], [node["html"] for node in one["nodes"]]) for one in serious]
        usual = self.page.viewport_size
        self.page.set_viewport_size({"width": 360, "height": 640})
        for size in ("200%", ""):
            self.page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
            assert self.page.evaluate("document.querySelector('main').scrollWidth") <= 360, size
        self.page.set_viewport_size(usual)


def pytest_generate_tests(metafunc):
    """A test of the page runs on the static site too, unless it needs the server or plays long games by touch."""
    named = set(inspect.signature(metafunc.function).parameters)
    if "address" in metafunc.fixturenames and not named & {"server", "api", "config", "host"}:
        site = [] if metafunc.module.__name__.endswith("touch") else [pytest.param("site", marks=pytest.mark.slow)]
        metafunc.parametrize("address", ["server", *site], indirect=True)


def pytest_collection_modifyitems(items):
    """A browser keeps both cores busy for seconds, so the quick tests open one only for a single whole game."""
    for item in items:
        if "browser" in item.fixturenames and item.originalname != QUICK_BROWSER_TEST:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def bare_site(tmp_path_factory):
    """With no history, as the server has none."""
    return static_site.build(tmp_path_factory.mktemp("site"))


@pytest.fixture
def address(request):
    """Where the page is."""
    if getattr(request, "param", "server") == "server":
        yield request.getfixturevalue("server").address
    else:
        with static_site.Host(request.getfixturevalue("bare_site")) as host:
            yield host.address


@pytest.fixture
def visit(browser, address, config, request):
    """Opens a browser of its own. Any console error fails the test."""
    from playwright.sync_api import expect

    visitors, on_site = [], address.endswith(static_site.PATH)
    patience = 1000 * (SITE_PATIENCE_SECONDS if on_site else PATIENCE_SECONDS)
    expect.set_options(timeout=patience)

    def visit(**device):
        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(permissions=permissions, reduced_motion="reduce", **device)
        context.set_default_timeout(patience)
        if on_site and "host" not in request.fixturenames:
            static_site.store(context, address, "settings.toml", config.read_text())
        visitors.append(Visitor(context.new_page(), address))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def visitor(visit):
    return visit()


@pytest.fixture
def phone(visit):
    return visit(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
