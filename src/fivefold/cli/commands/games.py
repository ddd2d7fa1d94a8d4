from typing import Annotated

from typer import Option, Typer

from fivefold.cli.calling import answered, calls, renders, report
from fivefold.cli.options import Json
from fivefold.cli.terminal import console, note, table
from fivefold.notes import counted
from fivefold.operations.declaring import Call
from fivefold.operations.player import Games, Restored, delete_game, games, restore
from fivefold.rules.words import shout

NONE_SAVED = "No game is saved yet. Keep one with: fivefold review GUESS... --save"

app = Typer(help="The games that you have saved.\n\nExample: fivefold games list")


@app.command("list")
@renders(games)
def list_games(
    reply: Games,
    no_spoilers: Annotated[bool, Option("--no-spoilers", help="Leave the guesses out of the table.")] = False,
) -> None:
    """Example: fivefold games list"""
    rows = [
        [
            game.id,
            str(game.date),
            game.series.title() if game.mode == "normal" else f"{game.series.title()}, {game.mode}",
            "" if no_spoilers else shout(" ".join(game.guesses)),
            str(game.score) if game.won else "X",
            str(game.skill),
            str(game.luck),
        ]
        for game in (listed.saved for listed in reply.games)
    ]
    headings = ["Id", "Day", "Game", "Guesses", "Score", "Skill", "Luck"]
    console().print(table(headings, rows, words=4) if rows else NONE_SAVED)


@app.command()
@calls(delete_game)
def delete(call: Call[Games], json: Json = False) -> None:
    """Example: fivefold games delete 3fa91c2"""
    report(answered(call), _show_deleted, json=json)


def _show_deleted(rest: Games) -> None:
    note(f"Deleted. That leaves {counted(len(rest.games), 'saved game')}.")


@app.command("import")
@calls(restore)
def import_file(call: Call[Restored], json: Json = False) -> None:
    """Example: fivefold games import games.json"""
    report(answered(call.changed(history=False)), lambda restored: print(restored.text), json=json)
