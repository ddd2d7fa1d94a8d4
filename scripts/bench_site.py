"""Measure built sites in headless Chromium, served from a sub-path on loopback with no special headers.

    python3 run.py site FOLDER && .venv/bin/python scripts/bench_site.py FOLDER [OTHER_FOLDER]

A visit is timed from the start of navigation, and a move from its first key, until the page shows the best guess.
"""

import argparse
import gzip
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import BrowserContext, Page, Playwright, ViewportSize, sync_playwright

from fivefold.models.lexicon import word_list
from fivefold.rules.feedback import score

OPTIONS = (
    *("--headless", "--no-sandbox", "--remote-debugging-port=0", "--no-first-run"),
    *("--disable-gpu", "--disable-background-networking", "--disable-component-update"),
)
WATCH = """
window.seen = {};
const best = () => document.querySelector("[data-best-guess]")?.getAttribute("data-best-guess");
addEventListener("keydown", ({ key }) => {
  seen.typed ??= performance.now();
  if (key === "Enter") seen.entered = true;
}, true);
new MutationObserver(() => {
  if (document.querySelector("#app > *")) seen.board ??= performance.now();
  if (!seen.entered) return;
  if (!best()) seen.waited = true;
  else if (seen.waited && !seen.advice) Object.assign(seen, { advice: performance.now(), word: best() });
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
ASK = """async ([name, fields]) => {
  const { ask } = await import(document.querySelector('link[href$="/transport.js"]').href);
  const began = performance.now();
  await ask(name, fields);
  return (performance.now() - began) / 1000;
}"""
RARE_ROW, POPULAR_ROW = "moist ..y..", "adieu y...."
SLOW_OPENERS = ("waltz", "pious", "chimp")
REVIEWED = ("stare cloud phony goofy boozy kooky", "adieu story torch", "crane moist ghost", "slate round frown")
PAUSE_SECONDS = 0.005
PHONE: ViewportSize = {"width": 390, "height": 844}


class Host(SimpleHTTPRequestHandler):
    copied = threading.Event()  # The offline copy asks for its page last.

    def log_message(self, *_: object) -> None:
        if "/index-" in self.path:
            self.copied.set()


def renderers() -> list[psutil.Process]:
    """The processes of pages and their workers."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "--type=renderer" in " ".join(process.cmdline()):
                found.append(process)
    return found


def page_megabytes() -> float:
    """What the process of the page and its worker has written to, which leaves out the browser's own code."""
    return float(max(sum(part.private_dirty for part in one.memory_maps()) for one in renderers())) / 1e6


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """Chromium's own throttle leaves workers alone. So the pages' processes are stopped for most of each moment."""
    over = threading.Event()

    def throttle(process: psutil.Process) -> None:
        with suppress(psutil.NoSuchProcess):
            while not over.wait(PAUSE_SECONDS):
                process.suspend()
                time.sleep(PAUSE_SECONDS * (times - 1))
                process.resume()

    def watch() -> None:
        known: set[psutil.Process] = set()
        while times > 1 and not over.wait(0.1):
            for process in set(renderers()) - known:
                known.add(process)
                threading.Thread(target=throttle, args=(process,)).start()

    threading.Thread(target=watch).start()
    try:
        yield
    finally:
        over.set()


@contextmanager
def new_browser(address: str = "about:blank") -> Iterator[str]:
    """A browser with a new profile, open at `address`. Gives the address at which it can be driven."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", *OPTIONS, f"--user-data-dir={profile}", address]
        # In the last time zone it is the first day that the site was built for.
        with psutil.Popen(command, env=os.environ | {"TZ": "Etc/GMT+12"}, stderr=subprocess.DEVNULL) as browser:
            try:
                while not (port := Path(profile, "DevToolsActivePort")).exists():
                    time.sleep(0.1)
                time.sleep(1)  # The browser's own start is not the page's.
                yield f"http://127.0.0.1:{port.read_text().split()[0]}"
            finally:
                browser.terminate()


@contextmanager
def driving(playwright: Playwright, browser: str) -> Iterator[BrowserContext]:
    with playwright.chromium.connect_over_cdp(browser) as connection:
        (context,) = connection.contexts
        context.set_default_timeout(45_000)
        context.add_init_script(WATCH)
        yield context


def enter(page: Page, row: str) -> dict[str, Any]:
    """When each thing was seen, in milliseconds, and the `word` that was advised."""
    page.keyboard.type(f"{row}\n")
    seen: dict[str, Any] = page.wait_for_function("() => seen.advice && seen", polling=20).json_value()
    return seen


def visit(context: BrowserContext, address: str, row: str) -> tuple[Page, float]:
    """The page, and the seconds until advice on `row`."""
    page = context.new_page()
    page.set_viewport_size(PHONE)
    page.goto(address, wait_until="commit")
    page.wait_for_function("() => window.seen?.board", polling=10)
    return page, enter(page, row)["advice"] / 1000


def leave(page: Page) -> None:
    page.evaluate("async () => { await navigator.serviceWorker.ready; localStorage.clear(); }")
    page.close()


def move(page: Page, row: str) -> tuple[float, str]:
    """The seconds that it takes once the page has finished all that went before, and the word that is advised."""
    page.evaluate(ASK, ["status", {}])
    page.evaluate("window.seen = {}")
    seen = enter(page, row)
    return (seen["advice"] - seen["typed"]) / 1000, seen["word"]


def new_game(page: Page) -> None:
    page.evaluate("""() => { localStorage.clear(); dispatchEvent(new Event("redraw")); }""")
    page.wait_for_selector("[data-best-guess]")


def later_moves(page: Page, games: int) -> Iterator[float]:
    """Each move after a seeded opener, against a seeded answer."""
    generator = random.Random(0)
    for answer in generator.sample(word_list("original-answers"), games):
        new_game(page)
        guess, turn = generator.choice(word_list("original-answers")), 1
        while guess != answer and turn < 6:
            seconds, guess = move(page, f"{guess} {score(guess, answer)}")
            turn += 1
            yield seconds


def measure_visits(playwright: Playwright, address: str, repeats: int) -> None:
    visits = defaultdict(list)
    for _ in range(repeats):
        with new_browser() as browser, driving(playwright, browser) as context:
            for name, row in (("first", RARE_ROW), ("later", RARE_ROW), ("later, popular opener", POPULAR_ROW)):
                page, seconds = visit(context, address, row)
                visits[name].append(seconds)
                leave(page)
    for name, runs in visits.items():
        print(f"From opening to advice ({name}): {statistics.median(runs):.2f} s")


def measure_play(page: Page, games: int) -> None:
    moves = list(later_moves(page, games))
    slow = statistics.quantiles(moves, n=20)[-1]
    print(f"{len(moves)} later moves: median {statistics.median(moves):.3f} s, 95th percentile {slow:.3f} s")
    print(f"Memory of the page's process after {games} games: {page_megabytes():.0f} MB")
    for opener in SLOW_OPENERS:
        new_game(page)
        print(f"After {opener.upper()} in all grey: {move(page, f'{opener} .....')[0]:.2f} s")


def measure_reviews(page: Page) -> None:
    reviews = [page.evaluate(ASK, ["review", {"rows": game.split()}]) for game in REVIEWED]
    print(f"Reviews: {', '.join(f'{seconds:.2f}' for seconds in reviews)} s")


def compressed_megabytes(folder: Path) -> tuple[float, float]:
    """The offline copy, and the part of it that changes from day to day."""
    lists = re.findall(r"^const (?:PAGE|FILES) = (.*);", (folder / "service-worker.js").read_text(), re.MULTILINE)
    names = [json.loads(lists[0]), *json.loads(lists[1]), "service-worker.js", "manifest.json"]
    sizes = {name: len(gzip.compress((folder / name).read_bytes(), 6)) / 1e6 for name in names}
    return sum(sizes.values()), sum(size for name, size in sizes.items() if not re.match("engine|pyodide|static", name))


def measure(playwright: Playwright, folder: Path, given: argparse.Namespace) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
    print(f"{folder}, with a load average of {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
    print("Compressed: {:.2f} MB, of which {:.3f} MB changes daily".format(*compressed_megabytes(folder)))
    measure_visits(playwright, address, given.visits)
    if given.games:
        # The debugger would keep a copy of every download in the page's memory, so it is attached after those.
        Host.copied.clear()
        with new_browser(address) as browser:
            Host.copied.wait(60)
            time.sleep(2 * given.slowed)
            with driving(playwright, browser) as context:
                (page,) = context.pages
                page.set_viewport_size(PHONE)
                page.evaluate(f"() => {{ {WATCH} }}")
                measure_play(page, given.games)
                measure_reviews(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--visits", type=int, default=3, help="A visit's time is the median of this many.")
    parser.add_argument("--games", type=int, default=40, help="With 0, only visits are measured.")
    parser.add_argument("--slowed", type=int, default=1, help="How many times slower the processor is to be.")
    given = parser.parse_args()
    with sync_playwright() as playwright, slowed(given.slowed):
        for folder in given.folders:
            measure(playwright, folder.resolve(), given)


if __name__ == "__main__":
    main()
