"""A hint, and a verdict on the player's own idea, in a terminal."""

from rich.text import Text

from fivefold.cli.terminal import console, draw
from fivefold.coach.hints import Hint
from fivefold.coach.verdicts import Verdict
from fivefold.operations.hints import Trial
from fivefold.rules.words import shout


@draw.register
def show_hint(hint: Hint) -> None:
    for line in hint.lines:
        console().print(line)


@draw.register
def show_trial(trial: Trial) -> None:
    tried = trial.tried
    fit = "It fits the clues." if tried.fits else "It cannot be the answer."
    heading = f"{shout(tried.word)}: skill {tried.skill}, {'a good guess' if tried.good else 'there is better'}."
    console().print(Text.assemble((heading, "bold"), f" {fit}\n{tried.reason}"))


@draw.register
def show_verdict(verdict: Verdict) -> None:
    heading = f"{shout(verdict.word)}: skill {verdict.skill}."
    console().print(Text.assemble((heading, "bold"), f" {verdict.skill_text}\n{verdict.reason}"))
