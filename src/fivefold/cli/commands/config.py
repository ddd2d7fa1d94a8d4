from typing import Annotated

from typer import Argument, Typer

from fivefold.cli.options import Json
from fivefold.cli.terminal import console, note, print_json, table
from fivefold.coach.preferences import Preferences, checked
from fivefold.operations.player import config
from fivefold.rules.words import shout
from fivefold.runtime import current
from fivefold.settings import STORED

Name = Annotated[str, Argument(help="opener, mode, hint or past-answers.")]
HINTS = ("0: advice, not hints", "1: the words left, and the kind of move", "2: a useful letter", "3: a good guess")

app = Typer(help="Remember your opener, mode and hint level.\n\nExample: fivefold config set opener adieu")


@app.command()
def show(json: Json = False) -> None:
    """What is remembered.

    Example: fivefold config show
    """
    _report(config(), json)


@app.command("set")
def set_one(
    name: Name,
    value: Annotated[str, Argument(help="A word; normal, hard or strict; a level from 0 to 3; or true or false.")],
    json: Json = False,
) -> None:
    """Remember a preference, for advice, reviews, sheets and the page. Flags override it.

    Example: fivefold config set mode hard
    """
    _report(config(**{_key(name): checked(_key(name), value)}), json)


@app.command()
def unset(name: Name, json: Json = False) -> None:
    """Forget a preference.

    Example: fivefold config unset opener
    """
    _report(config(unset=[_key(name)]), json)


def _key(name: str) -> str:
    return name.lower().replace("-", "_")


def _report(kept: Preferences, json: bool) -> None:
    if json:
        print_json(kept.to_dict())
        return
    rows = [
        ("opener", shout(kept.opener) if kept.opener else "none: the day's best"),
        ("mode", kept.mode),
        ("hint", HINTS[kept.hint]),
        ("past-answers", "true: reviews expect you to remember them" if kept.past_answers else "false"),
    ]
    console().print(table(["Preference", "Value"], rows, words=2))
    note(f"They are kept in {current().place(STORED)}.")
