from fivefold.cli.calling import renders
from fivefold.cli.terminal import console, table
from fivefold.operations.par import Pars, par
from fivefold.rules.words import shout


@renders(par)
def command(pars: Pars) -> None:
    """Example: fivefold par jazzy plant --hard"""
    rows = [[shout(one.answer), f"{one.mean:.1f}", *(f"{share:.0%}" for share in one.shares)] for one in pars.answers]
    console().print(table(["Answer", "Par", "In 1", "2", "3", "4", "5", "6", "Lost"], rows))
    mode = "normal" if pars.mode == "normal" else "hard"
    console().print(f"An estimate of everyday players' guesses in {mode} mode. A loss counts as 7.", style="dim")
