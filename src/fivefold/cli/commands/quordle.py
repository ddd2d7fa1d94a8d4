from typer import Typer

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import BlacklistFile, Json, change_blacklist
from fivefold.cli.terminal import console, draw, table
from fivefold.games.game import Rules
from fivefold.notes import counted
from fivefold.operations.declaring import Call
from fivefold.operations.quordle import Appearances, DailyQuordle, quordle_daily, quordle_when
from fivefold.rules.words import shout

app = Typer(help="Quordle's daily puzzles.\n\nExample: fivefold quordle daily --date 2022-04-29 --reveal")

PLACES = ("top left", "top right", "bottom left", "bottom right")


@app.command()
@calls(quordle_daily)
def daily(*, call: Call[DailyQuordle], blacklist: BlacklistFile = None, json: Json = False) -> None:
    """Example: fivefold quordle daily --date 2022-04-29 --reveal"""
    change_blacklist(blacklist)
    report(answered(call), show_daily, json=json)


@app.command()
@calls(quordle_when)
def when(*, call: Call[Appearances], blacklist: BlacklistFile = None, json: Json = False) -> None:
    """Example: fivefold quordle when qualm --to 2024-12-31"""
    change_blacklist(blacklist)
    report(answered(call), show_appearances, json=json)


@draw.register
def show_daily(puzzle: DailyQuordle) -> None:
    out = console()
    out.out(f"{Rules('quordle', sequence=puzzle.sequence).title} {puzzle.number}, {puzzle.date}")
    if puzzle.draws is None:
        game = "--game quordle --sequence" if puzzle.sequence else "--game quordle"
        out.out(
            f"The words are hidden; --reveal shows them. To play: fivefold play {game} --daily --date {puzzle.date}"
        )
    elif puzzle.certain:
        out.out(" ".join(map(shout, puzzle.draws[0].answers)))
    else:
        out.print("It is probably one of these draws. A row with its colours tells which.")
        for answers, probability in puzzle.draws:
            out.out(f"{probability:4.0%}  {' '.join(map(shout, answers))}")


@draw.register
def show_appearances(found: Appearances) -> None:
    days = counted(len(found.days), "day")
    console().out(f"{shout(found.word)} is in the likeliest draw on {days} from {found.from_} to {found.to}.")
    places = "1234" if found.sequence else PLACES
    rows = [(str(day.date), places[day.board - 1], str(day.number), f"{day.probability:.0%}") for day in found.days]
    if rows:
        console().print(table(["Date", "Board", "Puzzle", "Chance"], rows, words=2))
