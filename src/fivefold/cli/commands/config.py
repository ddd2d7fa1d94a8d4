from typing import Annotated, Any

from typer import Argument, Typer

from fivefold.cli.options import Json
from fivefold.cli.terminal import console, note, print_json, table
from fivefold.coach.preferences import checked
from fivefold.rules.words import shout
from fivefold.runtime import current
from fivefold.service.player import ConfigRequest
from fivefold.service.requests import Job
from fivefold.settings import STORED

Name = Annotated[str, Argument(help="opener, mode or hint.")]
HINTS = ("0: advice, not hints", "1: how many words are left", "2: a useful letter", "3: a good guess")

app = Typer(help="Remember your opener, mode and hint level.\n\nExample: fivefold config set opener adieu")


@app.command()
def show(json: Json = False) -> None:
    """What is remembered.

    Example: fivefold config show
    """
    _report(ConfigRequest(), json)


@app.command("set")
def set_one(
    name: Name,
    value: Annotated[str, Argument(help="A word; normal, hard or strict; or a level from 0 to 3.")],
    json: Json = False,
) -> None:
    """Remember a preference, for advice, reviews, sheets and the page. Flags override it.

    Example: fivefold config set mode hard
    """
    change: dict[str, Any] = {name.lower(): checked(name.lower(), value)}
    _report(ConfigRequest(**change), json)


@app.command()
def unset(name: Name, json: Json = False) -> None:
    """Forget a preference.

    Example: fivefold config unset opener
    """
    _report(ConfigRequest(unset=(name.lower(),)), json)


def _report(request: ConfigRequest, json: bool) -> None:
    kept = request.answer(Job())
    if json:
        print_json(kept)
        return
    opener = shout(kept["opener"]) if kept["opener"] else "none: the day's best"
    rows = [("opener", opener), ("mode", kept["mode"]), ("hint", HINTS[kept["hint"]])]
    console().print(table(["Preference", "Value"], rows, words=2))
    note(f"They are kept in {current().place(STORED)}.")
