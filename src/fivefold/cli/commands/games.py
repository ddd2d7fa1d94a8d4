from typing import Annotated

from typer import Argument, Option, Typer

from fivefold.cli.groups import with_groups
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, note, print_json, table
from fivefold.notes import counted
from fivefold.rules.words import shout
from fivefold.service.player import DeleteGameRequest, GamesRequest, RestoreRequest
from fivefold.service.requests import Job

NONE_SAVED = "No game is saved yet. Keep one with: fivefold review GUESS... --save"

app = Typer(help="The games that you have saved.\n\nExample: fivefold games list")


@app.command("list")
@with_groups
def list_games(
    request: GamesRequest,
    no_spoilers: Annotated[bool, Option("--no-spoilers", help="Leave the guesses out of the table.")] = False,
    json: Json = False,
) -> None:
    """The saved games, oldest first.

    Example: fivefold games list
    """
    reply = request.answer(Job())
    if json:
        print_json(reply)
        return
    rows = [
        [
            game["id"],
            game["date"],
            game["game"].title() + f", {game['mode']}" * (game["mode"] != "normal"),
            "" if no_spoilers else shout(" ".join(game["guesses"])),
            str(game["score"]) if game["won"] else "X",
            str(game["skill"]),
            str(game["luck"]),
        ]
        for game in reply["games"]
    ]
    console().print(
        table(["Id", "Day", "Game", "Guesses", "Score", "Skill", "Luck"], rows, words=4) if rows else NONE_SAVED
    )


@app.command()
def delete(id: Annotated[str, Argument(help="From `fivefold games list`.")], json: Json = False) -> None:
    """Remove a saved game.

    Example: fivefold games delete 3fa91c2
    """
    reply = DeleteGameRequest(id=id).answer(Job())
    if json:
        print_json(reply)
    note(f"Deleted. That leaves {counted(len(reply['games']), 'saved game')}.")


@app.command("import")
@with_groups
def import_file(request: RestoreRequest, json: Json = False) -> None:
    """Add the games of a games.json from the page or another computer, or take over its settings.toml.

    Example: fivefold games import games.json
    """
    reply = request.answer(Job())
    if json:
        print_json(reply)
    elif reply["kind"] == "games":
        print(f"Added {counted(reply['added'], 'game')}, which makes {reply['games']:,}.")
    else:
        print("The settings were replaced.")
