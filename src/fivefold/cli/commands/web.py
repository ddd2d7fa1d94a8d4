import threading
import webbrowser
from typing import Annotated

from typer import Option

from fivefold.cli.options import Config
from fivefold.cli.terminal import note
from fivefold.host.files import read_optional
from fivefold.settings import load_settings


def command(
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="The port; 0 takes any free one. Default: 5757, or the next free."),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    config: Config = None,
) -> None:
    """Play, review and browse proofs in the browser.

    The page is served to this computer only, until Ctrl-C.

    Example: fivefold web --port 8000 --no-browser
    """
    from fivefold.web.server import Server

    load_settings(read_optional(config))  # A bad file is reported here, and not on the page.
    server = Server(port, config)
    print(server.address, flush=True)
    note("fivefold is serving its page there. Ctrl-C stops it.")
    if not no_browser:
        # Opening a text-mode browser does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()
