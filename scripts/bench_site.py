"""Measure a built site in headless Chromium, served from a sub-path on loopback with no special headers.

    python3 run.py site FOLDER && .venv/bin/python scripts/bench_site.py FOLDER

Times are from the start of navigation. CPU is that of all the browser's processes, which a busy machine changes less.
"""

import argparse
import gzip
import json
import random
import re
import shutil
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from fivefold.models.lexicon import word_list
from fivefold.operations.declaring import Job
from fivefold.rules.feedback import score
from fivefold.runtime import Runtime, install
from fivefold.site.worker import respond

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
WATCH = """
window.seen = {};
addEventListener("keydown", ({ key }) => key === "Enter" && (seen.entered = true));
new MutationObserver(() => {
  if (document.querySelector("#app > *")) seen.board ??= performance.now();
  const word = document.querySelector("[data-best-guess]")?.getAttribute("data-best-guess");
  if (word && !seen.entered) seen.opener = word;
  else if (word && word !== seen.opener) seen.advice ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
ASK = """async (requests) => {
  const { ask } = await import(document.querySelector('link[href$="/transport.js"]').href);
  const began = performance.now();
  const replies = await Promise.all(requests.map(([name, fields]) => ask(name, fields)));
  return [(performance.now() - began) / 1000, replies.at(-1)];
}"""
RARE_ROW, POPULAR_ROW = "moist ..y..", "adieu y...."
PROOF = {"model": "original", "openers": ["trace"], "keep": False}


class Silent(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def processes() -> list[psutil.Process]:
    return [one for one in psutil.Process().children(recursive=True) if "chrom" in one.name()]


def cpu_seconds() -> float:
    """With those of processes that have ended."""
    total = 0.0
    with suppress(psutil.NoSuchProcess):
        for process in processes():
            total += sum(process.cpu_times()[:4])
    return total


def page_megabytes() -> float:
    """What the process of the page and its worker has written to, which leaves out the browser's own code."""
    renderers = [one for one in processes() if "--type=renderer" in " ".join(one.cmdline())]
    return float(max(sum(part.private_dirty for part in one.memory_maps()) for one in renderers)) / 1e6


@contextmanager
def new_profile(playwright: Playwright) -> Iterator[BrowserContext]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # In the last time zone it is the first day that the site was built for.
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=QUIET, timezone_id="Etc/GMT+12"
        )
        context.set_default_timeout(120_000)
        context.add_init_script(WATCH)
        time.sleep(1)  # The browser's own start is not the page's.
        yield context
        context.close()


def visit(context: BrowserContext, address: str, row: str) -> tuple[Page, list[float]]:
    """The seconds until the board and until advice on `row`, and the CPU seconds of the latter."""
    page, before = context.new_page(), cpu_seconds()
    page.goto(address, wait_until="commit")
    page.wait_for_function("() => window.seen?.board", polling=10)
    page.keyboard.type(f"{row}\n")
    seen = page.wait_for_function("() => seen.advice && seen", polling=50).json_value()
    return page, [seen["board"] / 1000, seen["advice"] / 1000, cpu_seconds() - before]


def leave(page: Page) -> None:
    page.evaluate("async () => { await navigator.serviceWorker.ready; localStorage.clear(); }")
    page.close()


def later_moves(page: Page, games: int) -> list[float]:
    """Each move after the opener, in games against seeded answers, asked for as the page asks."""
    seconds, generator = [], random.Random(0)
    for answer in generator.sample(word_list("original-answers"), games):
        guess, rows = generator.choice(word_list("original-answers")), []
        while guess != answer and len(rows) < 5:
            rows.append(f"{guess}:{score(guess, answer)}")
            requests = [["position", {"rows": rows}], ["advice", {"rows": rows, "candidates": 60}]]
            taken, advice = page.evaluate(ASK, requests)
            seconds.append(taken)
            guess = advice["suggestions"][0]["word"]
    return seconds


def native_proof() -> float:
    """CPU seconds on one core, with the kernels loaded."""
    for opener in ("crate", *PROOF["openers"]):  # type: ignore[misc]
        install(Runtime())
        began = time.process_time()
        respond("prove", PROOF | {"openers": [opener]}, Job())["reply"]
    return time.process_time() - began


def compressed_megabytes(folder: Path) -> tuple[float, float]:
    """The offline copy, and the part of it that changes from day to day."""
    lists = re.findall(r"^const (?:PAGE|FILES) = (.*);", (folder / "service-worker.js").read_text(), re.MULTILINE)
    names = [json.loads(lists[0]), *json.loads(lists[1]), "service-worker.js", "manifest.json"]
    sizes = {name: len(gzip.compress((folder / name).read_bytes(), 6)) / 1e6 for name in names}
    return sum(sizes.values()), sum(size for name, size in sizes.items() if not re.match("engine|pyodide|static", name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="Each time is the median of this many.")
    parser.add_argument("--games", type=int, default=40)
    given = parser.parse_args()
    folder = given.folder.resolve()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Silent, directory=folder.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
    print(f"Load average before: {psutil.getloadavg()[0]:.1f} on {psutil.cpu_count()} cores")
    visits: dict[str, list[Any]] = {"first": [], "later": [], "first, popular": [], "later, popular": []}
    with sync_playwright() as playwright:
        for repeat in range(given.repeats):
            with new_profile(playwright) as context:
                visits["first, popular"].append(visit(context, address, POPULAR_ROW)[1])
            with new_profile(playwright) as context:
                for name, row in (("first", RARE_ROW), ("later, popular", POPULAR_ROW), ("later", RARE_ROW)):
                    page, times = visit(context, address, row)
                    visits[name].append(times)
                    if name != "later":
                        leave(page)
                if repeat == given.repeats - 1:
                    moves, memory, before = later_moves(page, given.games), page_megabytes(), cpu_seconds()
                    proof, proof_cpu = page.evaluate(ASK, [["prove", PROOF]])[0], cpu_seconds() - before
    for name, runs in visits.items():
        board, advice, cpu = map(statistics.median, zip(*runs, strict=True))
        print(f"Visit ({name}): the board {board:.2f} s; advice on a row {advice:.2f} s, CPU {cpu:.2f} s")
    slow = statistics.quantiles(moves, n=20)[-1]
    print(f"{len(moves)} later moves: median {statistics.median(moves):.3f} s, 95th percentile {slow:.3f} s")
    native = native_proof()
    print(f"Proving TRACE: {proof:.2f} s (CPU {proof_cpu:.2f} s); native {native:.2f} s; {proof / native:.1f} times")
    print("Compressed: {:.2f} MB, of which {:.3f} MB changes daily".format(*compressed_megabytes(folder)))
    print(f"Memory of the page's process after {given.games} games: {memory:.0f} MB")


if __name__ == "__main__":
    main()
