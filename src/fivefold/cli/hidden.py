"""The options for a game whose answers are known to the program, and perhaps not to the user."""

import datetime as dt
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from fivefold.cli.options import split_words
from fivefold.cli.terminal import note
from fivefold.errors import InputError
from fivefold.host.files import read_file
from fivefold.notes import counted

if TYPE_CHECKING:
    from fivefold.games.boards.quordle import Blacklist
    from fivefold.games.game import Position

BUILT_IN = "built-in"
BlacklistFile = Annotated[
    str | None,
    Option("--blacklist", metavar="FILE", help=f"The words that Quordle rejects; remembered. {BUILT_IN} resets it."),
]
NoSpoilers = Annotated[bool, Option("--no-spoilers", help="Show the figures, but no word that may still be hidden.")]


@dataclass(frozen=True)
class HiddenOptions:
    hidden: Annotated[
        str | None, Option(metavar="WORDS", help="The answers, joined by commas. Guesses then need no colours.")
    ] = None
    daily: Annotated[bool, Option("--daily", help="Take the answers from the daily Quordle of --date.")] = False
    blacklist: BlacklistFile = None

    def answers(self, start: "Position", day: dt.date) -> tuple[str, ...] | None:
        """The checked answers, or None if none were given."""
        if self.daily and self.hidden is not None:
            raise InputError("Give the answers either with --hidden or with --daily.")
        if (self.daily or self.blacklist) and start.rules.game != "quordle":
            raise InputError(f"{'--daily' if self.daily else '--blacklist'} is for Quordle: add --game quordle.")
        if self.blacklist:
            chosen_blacklist(self.blacklist)
        if self.daily:
            return self._daily_answers(start, day)
        return None if self.hidden is None else start.game.read_answers(start.model, split_words(self.hidden))

    def _daily_answers(self, start: "Position", day: dt.date) -> tuple[str, ...]:
        from fivefold.games.boards.quordle import answers_on

        answers = answers_on(start.rules.game, day, sequence=start.rules.sequence)
        if not all(word in start.model.lexicon for word in answers):
            raise InputError(f"The Quordle of {day} has a word that {start.model.name} does not accept.")
        return answers


def chosen_blacklist(given: str | None) -> "Blacklist":
    """The blacklist in force, after any change that `--blacklist` asks for."""
    from fivefold.games.boards.quordle import forget_blacklist, load_blacklist, replace_blacklist

    if given == BUILT_IN:
        forget_blacklist()
    elif given is not None:
        words = replace_blacklist(read_file(Path(given))).words
        note(f"The blacklist of {counted(len(words), 'word')} is remembered. `--blacklist {BUILT_IN}` forgets it.")
    return load_blacklist()
