"""Building the static site, and serving it as the plainest host would."""

import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATH = "/someone/fivefold/"
STORE = Path(os.environ.get("FIVEFOLD_SITE_STORE") or Path(__file__).resolve().parent.parent / ".site_cache")
PUT = """async ([path, name, text]) => {
  const opening = indexedDB.open(`fivefold ${path}`, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction("files", "readwrite");
  writing.objectStore("files").put({ name, content: new TextEncoder().encode(text), time: 1 });
  await new Promise((resolve) => (writing.oncomplete = resolve));
}"""


def build(scratch, history=None):
    """By the command. With a history, advice is worked out for one day and one popular opener."""
    (scratch / "home").mkdir()
    if history:
        (scratch / "home" / "history.jsonl").write_bytes(history)
    options = ["--days", "1" if history else "0", "--popular", "1", "--store", STORE]
    command = [sys.executable, "-m", "fivefold", "site", scratch / "site", *options]
    subprocess.run(command, env=os.environ | {"FIVEFOLD_HOME": str(scratch / "home")}, check=True)
    return scratch / "site"


def store(context, address, name, text):
    """Give a browser a file, in version 1 of its storage."""
    page = context.new_page()
    page.goto(f"{address}manifest.json")
    page.evaluate(PUT, [PATH, name, text])
    page.close()


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = path.partition("?")[0].removeprefix(PATH) or "index.html"
        self.server.asked.append(name)
        return str(self.server.folder / ("absent" if self.server.withholds(name) else name.lstrip("/")))

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.asked, self.withholds = folder, [], lambda name: False
        self.address = f"http://127.0.0.1:{self.server_port}{PATH}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()

    def handle_error(self, *_):
        """A browser may hang up at any time."""
