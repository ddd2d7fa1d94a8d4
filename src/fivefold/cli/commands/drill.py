"""`drill`: a few positions to practise, one after another."""

from rich.text import Text

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Json
from fivefold.cli.terminal import ask, can_show, console, draw, note
from fivefold.cli.views.tiles import tiles
from fivefold.cli.wording import worded
from fivefold.coach.drill_log import DrillProgress
from fivefold.coach.drills import Drill
from fivefold.errors import InputError
from fivefold.operations.declaring import Call
from fivefold.operations.drills import DrillAttempt, Drills, drills, practise
from fivefold.rules.feedback import split_row

HELP = "Type the word that you would play. ? shows the best one, and quit stops."
TALLEST = 10


@calls(drills)
def command(*, call: Call[Drills], json: Json = False) -> None:
    """Example: fivefold drill --count 3"""
    served = answered(call)
    if json:
        report(served, show_drills, json=True)
        return
    progress, total = served.progress, served.done + len(served.drills)
    if served.drills:
        note(HELP)
    for number, drill in enumerate(served.drills, served.done + 1):
        show_drill(drill, f"\n{number} of {total}")
        last, stopped = _ask_until_settled(call, drill)
        progress = last.progress if last else progress
        if stopped:
            break
    else:
        console().print(f"\nThat is all for today. For more: fivefold drill --count {total + 5}")
    console().print()
    show_progress(progress)


def _ask_until_settled(call: Call[Drills], drill: Drill) -> tuple[DrillAttempt | None, bool]:
    """The last try, and whether the player has stopped."""
    last = None
    while not (last and last.best):
        line = ask("Your word> ")
        if line is None or line.lower() in ("q", "quit", "exit"):
            return last, True
        if line.lower() in ("", "help"):
            note(HELP)
            continue
        word = None if line.lower() in ("?", "show") else line
        try:
            last = call.turned_into(practise, rows=drill.rows, mode=drill.mode, word=word).run()
        except InputError as error:
            note(worded(error.note))
        else:
            console().print(last.text)
    if last.left:
        console().print(last.left, style="dim")
    if last.returns:
        console().print(f"It comes back on {last.returns}.", style="dim")
    return last, False


def show_drill(drill: Drill, heading: str) -> None:
    out = console()
    out.print(heading if drill.mode == "normal" else f"{heading}, in {drill.mode} mode", style="bold")
    for row in drill.rows:
        out.print(tiles(*split_row(row)))
    out.print(drill.prompt)


@draw.register
def show_drills(served: Drills) -> None:
    for number, drill in enumerate(served.drills, 1):
        show_drill(drill, f"Drill {number}")
    show_progress(served.progress)


def show_progress(progress: DrillProgress) -> None:
    """A column for each day: a full square for each drill that was right first time, and a hollow one for the rest."""
    out, days = console(), progress.days
    right, wrong = ("■ ", "□ ") if can_show("■□") else ("# ", "o ")
    most = max(day.right + day.wrong for day in days)
    for level in reversed(range(min(most, TALLEST))):
        height, line = level * max(1, most / TALLEST), Text()
        for day in days:
            if height < day.right:
                line.append(right, "green")
            else:
                line.append(wrong if height < day.right + day.wrong else "  ", "dim")
        out.print(line)
    if most:
        out.print(" ".join(f"{day.date:%a}"[0] for day in days), style="dim")
    out.print(progress.text)
