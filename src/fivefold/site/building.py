"""Putting the site together: the page with its other transport, the engine, the history and the app's own files."""

import datetime as dt
import io
import json
import re
import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock
from PIL import Image, ImageDraw

from fivefold.engine.loader import PACKAGE
from fivefold.errors import InputError
from fivefold.models import history
from fivefold.operations import routes
from fivefold.rules.calendar import first_unfinished_day
from fivefold.site import ahead
from fivefold.site.engine import HERE, build_engine
from fivefold.site.store import Files, identity, read, within, write
from fivefold.site.worker import using

SERVICE_WORKER = "service-worker.js"
POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; object-src 'none'"
GREEN, YELLOW, BACKGROUND = "#2f8050", "#e6b93d", "#ffffff"
ICON_SIZES = (192, 512)
VERSIONED = re.compile(r"\w+-([0-9a-f]{12}(\.\w+)?|\d+\.\d+\.\d+)")


def build_site(folder: Path, store: Path, *, days: int = 2, popular: int = len(ahead.POPULAR)) -> None:
    """`store` keeps parts and work between builds."""
    if folder.exists() and not _is_ours(folder):
        raise InputError(f"{folder} holds something other than a fivefold site. Give an empty folder, or a new one.")
    store.mkdir(parents=True, exist_ok=True)
    with FileLock(store / "lock"):
        engine = build_engine(store)
        daily, books, release = _daily(days, popular, store)
    page, html = _page(release | {name: f"{path}/" for name, path in engine.folders.items()})
    offline = engine.needed | daily | page
    copy = f"index-{identity({'': html})}.html"
    lists = {"PAGE": copy, "FILES": list(offline), "ON_DEMAND": list(engine.on_demand)}
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in lists.items())
    # In this order, a visitor to a folder that is being served is never sent to a file that is not there yet.
    files = offline | engine.on_demand | engine.licences | books
    files |= {copy: html, "index.html": html, "manifest.json": _manifest(page)}
    files[SERVICE_WORKER] = head.encode() + (HERE / "browser" / SERVICE_WORKER).read_bytes()
    write(folder, files)
    _remove_others(folder, {name.split("/")[0] for name in files})


def _is_ours(folder: Path) -> bool:
    """The engine is written first, so a build that stopped halfway counts too."""
    if not folder.is_dir():
        return False
    names = [path.name for path in folder.iterdir()]
    return not names or any(re.fullmatch("engine-[0-9a-f]{12}", name) for name in names)


def _remove_others(folder: Path, current: set[str]) -> None:
    """What earlier builds left."""
    for path in folder.iterdir():
        if path.name in current or not VERSIONED.fullmatch(path.name):
            continue
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def published_history() -> Files:
    """The stored history, without any answer that is still today's somewhere."""
    known = history.load_history().before(first_unfinished_day())
    with using({}) as scratch:
        history.change_history(lambda _: known)
    return dict(scratch.files)


def _daily(days: int, popular: int, store: Path) -> tuple[Files, Files, dict[str, Any]]:
    """What changes each day: the files that every visitor gets, all the replies, and the page's index of them."""
    carried, dates = published_history(), [first_unfinished_day() + dt.timedelta(days=n) for n in range(days)]
    worked = ahead.work_out(dates, carried, popular, store)
    content = _json({name: file.decode() for name, file in sorted((carried | worked.remembered).items())})
    books = {f"{day}-{part}.json": _json(book) for day in dates for part, book in worked.books[day].items()}
    carries, folder = f"carried-{identity({'': content})}.json", f"ahead-{identity(books)}"
    parts = {str(day): list(worked.books[day]) for day in dates}
    release = {"carries": carries, "ahead": f"{folder}/", "days": parts, "defaults": ahead.defaults()}
    release["lengthy"] = [name for name, operation in routes().items() if operation.lengthy]
    books = within(folder, books)
    return {carries: content} | {name: book for name, book in books.items() if "-start" in name}, books, release


def _page(release: dict[str, Any]) -> tuple[Files, bytes]:
    """The page's files, and its index.html."""
    files, ours = read(PACKAGE / "web" / "static"), read(HERE / "browser")
    html = files.pop("index.html").decode()
    files["js/transport.js"] = ours.pop("transport.js")
    del ours[SERVICE_WORKER]
    files = {name: content for name, content in files.items() if not name.endswith(".d.ts")}
    files |= within("js/site", ours) | {f"icon-{size}.png": _icon(size) for size in ICON_SIZES}
    folder = f"static-{identity(files)}"
    # All scripts are asked for at once, and not level by level as their imports are found.
    scripts = [name for name in files if name.endswith(".js") and not name.endswith(("/worker.js", "/python.js"))]
    head = [
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{folder}/icon-{ICON_SIZES[0]}.png">',
        f'<script id="release" type="application/json">{_json(release | {"page": folder}).decode()}</script>',
        *(f'<link rel="modulepreload" href="{folder}/{name}">' for name in scripts),
    ]
    html = html.replace('"static/', f'"{folder}/').replace("</head>", "\n".join([*head, "</head>"]))
    html = html.replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n<title>')
    return within(folder, files), html.encode()


def _manifest(page: Files) -> bytes:
    icons = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in ICON_SIZES
        for name in page
        if name.endswith(f"/icon-{size}.png")
    ]
    shared = {"text": "text", "url": "url", "files": [{"name": "files", "accept": ["image/*"]}]}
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
