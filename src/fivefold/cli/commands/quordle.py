import datetime as dt
from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from fivefold.cli.options import BlacklistFile, Json, chosen_blacklist
from fivefold.cli.terminal import console, notes, print_json, table
from fivefold.errors import InputError
from fivefold.games.game import replay
from fivefold.notes import counted, note_fields
from fivefold.rules.calendar import FIRST_QUORDLE, parse_day, today
from fivefold.rules.words import parse_word, shout
from fivefold.service.requests import PositionFields

FIRST_DAY = FIRST_QUORDLE.isoformat()

app = Typer(help="Quordle's daily puzzles.\n\nExample: fivefold quordle daily --date 2022-04-29 --reveal")

InSequence = Annotated[bool, Option("--sequence", help="The daily Sequence in place of the classic puzzle.")]
PLACES = ("top left", "top right", "bottom left", "bottom right")


@app.command()
def daily(
    rows: Annotated[
        list[str] | None,
        Argument(
            metavar="[ROW]...", help="Your rows with their colours, which settle the draw whatever the blacklist."
        ),
    ] = None,
    date: Annotated[str, Option(metavar="YYYY-MM-DD", help="The puzzle's day.")] = "today",
    reveal: Annotated[bool, Option("--reveal", help="Show the answers.")] = False,
    sequence: InSequence = False,
    blacklist: BlacklistFile = None,
    json: Json = False,
) -> None:
    """Generate a day's puzzle. Its words stay hidden unless you ask.

    Example: fivefold quordle daily --date 2022-04-29 --reveal
    """
    from fivefold.games.boards.quordle import SURE, daily_puzzle, doubt_about

    day, barred = parse_day(date), chosen_blacklist(blacklist)
    game = PositionFields(game="quordle", sequence=sequence, rows=tuple(rows or ()))
    played = partial(replay, game.start, game.typed) if rows else None
    puzzle = daily_puzzle(day, barred, sequence=sequence, played=played)
    said = [] if puzzle.certain else [doubt_about(puzzle)]
    draws = [draw for draw in puzzle.draws if draw.probability > 1 - SURE]
    if json:
        found = {"date": str(day), "number": puzzle.number, "sequence": sequence, "certain": puzzle.certain}
        listed = [draw._asdict() for draw in draws] if reveal else None
        print_json(found | {"answers": puzzle.answers if reveal else None, "draws": listed} | note_fields(said))
    else:
        print(f"{game.rules.title} {puzzle.number}, {day}")
        if not reveal:
            command = f"fivefold play --game quordle{' --sequence' * sequence} --daily --date {day}"
            print(f"The words are hidden; --reveal shows them. To play: {command}")
        elif puzzle.certain:
            print(" ".join(map(shout, puzzle.answers)))
        else:
            print("It is probably one of these draws. One of your rows, with its colours, tells which.")
            for draw in draws:
                print(f"{draw.probability:4.0%}  {' '.join(map(shout, draw.answers))}")
    notes(said)


@app.command()
def when(
    word: Annotated[str, Argument(help="A word of the bank.")],
    first: Annotated[str, Option("--from", metavar="YYYY-MM-DD", help="The first day to search.")] = FIRST_DAY,
    last: Annotated[
        str | None, Option("--to", metavar="YYYY-MM-DD", help="The last day to search. Default: five years from now.")
    ] = None,
    sequence: InSequence = False,
    blacklist: BlacklistFile = None,
    json: Json = False,
) -> None:
    """Find the days, past and future, on which a word is an answer.

    Example: fivefold quordle when qualm --to 2024-12-31
    """
    from fivefold.games.boards.quordle import days_with, doubt_about
    from fivefold.models.lexicon import quordle_bank

    word, start = parse_word(word, 5), parse_day(first)
    stop = parse_day(last) if last else max(start, today()) + dt.timedelta(days=5 * 365)
    if stop < start:
        raise InputError(f"The search would end on {stop}, before it begins on {start}.")
    if word not in quordle_bank():
        raise InputError(f"{shout(word)} is not in Quordle's bank, so it is never an answer.")
    barred = chosen_blacklist(blacklist)
    days = list(days_with(word, start, stop, barred, sequence=sequence))
    said = [
        *[doubt_about(one) for one in days if not one.certain][:1],
        *[f"{shout(word)} is on the blacklist, so it is never drawn."] * (word in barred.words),
    ]
    if json:
        listed = [{"date": str(one.day), "number": one.number, "board": one.answers.index(word) + 1} for one in days]
        print_json({"word": word, "from": str(start), "to": str(stop), "days": listed, **note_fields(said)})
    else:
        print(f"{shout(word)} is the likeliest draw on {counted(len(days), 'day')} from {start} to {stop}.")
        places = "1234" if sequence else PLACES
        rows = [(str(one.day), places[one.answers.index(word)], str(one.number)) for one in days]
        if rows:
            console().print(table(["Date", "Board", "Puzzle"], rows, words=2))
    notes(said)
