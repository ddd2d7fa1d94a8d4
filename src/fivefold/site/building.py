"""Putting the site together: the page with its other transport, the engine, the history and the app's own files."""

import datetime as dt
import io
import json
import re
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock
from PIL import Image, ImageDraw

from fivefold.engine.loader import PACKAGE
from fivefold.errors import InputError
from fivefold.host.processes import local_workers
from fivefold.models import history
from fivefold.rules.calendar import first_unfinished_day
from fivefold.runtime import Runtime, current, install
from fivefold.site import ahead
from fivefold.site.engine import HERE, engine_files, identity, read, write

SERVICE_WORKER = "service-worker.js"
POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; object-src 'none'"
GREEN, YELLOW, BACKGROUND = "#2f8050", "#e6b93d", "#ffffff"
ICON_SIZES = (192, 512)


def build_site(folder: Path, store: Path, *, days: int = 2, popular: int = len(ahead.POPULAR)) -> dict[str, bytes]:
    """Returns the files that it wrote. `store` keeps parts and work between builds."""
    if folder.exists() and (not folder.is_dir() or (any(folder.iterdir()) and not (folder / SERVICE_WORKER).exists())):
        raise InputError(f"{folder} holds something other than a fivefold site. Give an empty folder, or a new one.")
    store.mkdir(parents=True, exist_ok=True)
    with FileLock(store / "lock"):
        files, folders = engine_files(store)
    daily, books, release = _daily(days, popular)
    release |= {name: f"{path}/" for name, path in folders.items()}
    page, html = _page(release)
    files |= daily | page
    copy = f"index-{identity({'': html})}.html"
    offline = [name for name in files if not name.startswith("licences/")]
    lists = f"const PAGE = {json.dumps(copy)};\nconst FILES = {json.dumps(offline)};\n".encode()
    # In this order, a visitor to a folder that is being served is never sent to a file that is not there yet.
    files |= books | {copy: html, "index.html": html, "manifest.json": _manifest(page)}
    files[SERVICE_WORKER] = lists + (HERE / "browser" / SERVICE_WORKER).read_bytes()
    write(folder, files)
    current = {name.split("/")[0] for name in files}
    for path in folder.iterdir():
        if path.name not in current and re.fullmatch(r"\w+-([0-9a-f]{12}(\.\w+)?|\d+\.\d+\.\d+)", path.name):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    return files


def published_history() -> dict[str, bytes]:
    """The stored history, without any answer that is still today's somewhere."""
    known = history.load_history().before(first_unfinished_day())
    earlier = install(scratch := Runtime())
    try:
        history.change_history(lambda _: known)
    finally:
        install(earlier)
    return dict(scratch.files)


def _daily(days: int, popular: int) -> tuple[dict[str, bytes], dict[str, bytes], dict[str, Any]]:
    """What changes each day: the files that every visitor gets, all the replies, and the page's index of them."""
    carried, dates = published_history(), [first_unfinished_day() + dt.timedelta(days=n) for n in range(days)]
    work_out = partial(ahead.work_out, carried=carried, popular=popular)
    with local_workers(current().cores) as pool:  # Each day installs a runtime of its own, so none is done here.
        by_place = dict(current().each(work_out, dates, executor=pool))
    worked = [by_place[place] for place in range(days)]
    books: dict[str, bytes] = {}
    for date, day in zip(dates, worked, strict=True):
        books |= {f"{date}-{part}.json": _json(book) for part, book in day.books.items()}
        carried = carried | day.remembered
    content = _json({name: file.decode() for name, file in carried.items()})
    carries, folder = f"carried-{identity({'': content})}.json", f"ahead-{identity(books)}/"
    parts = {str(date): list(day.books) for date, day in zip(dates, worked, strict=True)}
    release = {"carries": carries, "ahead": folder, "days": parts, "defaults": ahead.defaults()}
    books = {folder + name: book for name, book in books.items()}
    return {carries: content} | {name: book for name, book in books.items() if "-start" in name}, books, release


def _page(release: dict[str, Any]) -> tuple[dict[str, bytes], bytes]:
    """The page's files, and its index.html."""
    files, ours = read(PACKAGE / "web" / "static"), read(HERE / "browser")
    html = files.pop("index.html").decode()
    files["js/transport.js"] = ours.pop("transport.js")
    files |= {f"js/site/{name}": content for name, content in ours.items() if name != SERVICE_WORKER}
    files = {name: content for name, content in files.items() if not name.endswith(".d.ts")}
    files |= {f"icon-{size}.png": _icon(size) for size in ICON_SIZES}
    folder = f"static-{identity(files)}/"
    # All scripts are asked for at once, and not level by level as their imports are found.
    scripts = [name for name in files if name.endswith(".js") and not name.endswith(("/worker.js", "/python.js"))]
    head = [
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{folder}icon-{ICON_SIZES[0]}.png">',
        f'<script id="release" type="application/json">{_json(release).decode()}</script>',
        *(f'<link rel="modulepreload" href="{folder}{name}">' for name in scripts),
    ]
    html = html.replace('"static/', f'"{folder}').replace("</head>", "\n".join([*head, "</head>"]))
    html = html.replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n<title>')
    return {folder + name: content for name, content in files.items()}, html.encode()


def _manifest(page: dict[str, bytes]) -> bytes:
    icons = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in ICON_SIZES
        for name in page
        if name.endswith(f"/icon-{size}.png")
    ]
    shared = {"text": "text", "files": [{"name": "files", "accept": ["image/*"]}]}
    return _json(
        {
            "name": "fivefold",
            "description": "Advice, reviews and proofs for Wordle and its family.",
            "start_url": "./",
            "display": "standalone",
            "background_color": BACKGROUND,
            "theme_color": GREEN,
            "icons": icons,
            "share_target": {"action": "share", "method": "POST", "enctype": "multipart/form-data", "params": shared},
        }
    )


def _icon(size: int) -> bytes:
    """The page's five tiles, small enough that a round mask cuts none."""
    scale = 4  # Drawn large and reduced, for smooth corners.
    image = Image.new("RGB", (size * scale,) * 2, BACKGROUND)
    tile = size * scale * 0.19
    for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, 0)):
        left, top = (size * scale / 2 + (place - 0.5) * tile for place in (across, down))
        ImageDraw.Draw(image).rounded_rectangle(
            (left, top, left + tile, top + tile), tile / 4, GREEN if down else YELLOW
        )
    image.reduce(scale).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
