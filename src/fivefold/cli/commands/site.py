from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fivefold.cli.terminal import note
from fivefold.host.files import cache_folder
from fivefold.models.history import load_history


def command(
    folder: Annotated[Path, Argument(help="A new or empty folder, or one with an earlier site.")],
    days: Annotated[int, Option(min=0, max=14, metavar="N", help="Work out first advice for this many days.")] = 2,
    popular: Annotated[int, Option(min=0, max=20, metavar="N", help="And replies to this many common openers.")] = 20,
    store: Annotated[Path | None, Option(metavar="FOLDER", help="Where parts are kept between builds.")] = None,
) -> None:
    """Build the page as static files, which any host can serve.

    The site carries the history that is stored here. Building it needs Node.js.

    Example: fivefold site public
    """
    from fivefold.site.building import build_site

    if not load_history().days:
        note("No history is stored, so the site will carry none. Run `fivefold history sync` first to give it one.")
    note("Building the site. The first time, that takes a few minutes.")
    build_site(folder, store or cache_folder() / "site", days=days, popular=popular)
    print(f"The site is in {folder}. To try it: python3 -m http.server --directory {folder}")
