"""Getting a played game from the arguments, a paste and, if need be, questions."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from fivefold.cli.terminal import ask, note
from fivefold.cli.wording import worded
from fivefold.coach.played import Played, played_game
from fivefold.errors import InputError
from fivefold.formats.shares import MAX_CHARACTERS, Share, read_shares, runs_in, tidy, typed_rows
from fivefold.formats.text import decode
from fivefold.games.game import Position
from fivefold.rules.feedback import Row

Ask = Callable[[str], str | None]
WINDOWS = os.name == "nt"


class Source:
    """The games that the arguments offer, and the guesses typed beside them."""

    def __init__(self, arguments: Sequence[str]) -> None:
        pastes = [text for text in arguments if _is_paste(text)]
        self._ask: Ask = ask
        if "-" in arguments or not arguments:
            pastes.append(_standard_input())
            self._ask = _ask_at_the_terminal
        typed = [text for text in arguments if text != "-" and not _is_paste(text)]
        self._rows = typed_rows(tidy("\n".join(typed)))
        self._shares = read_shares("\n".join(pastes)) if pastes else [Share()]

    def share(self, pick: int | None, fits: Callable[[Share, list[Row]], object]) -> Share:
        """The one that was picked, the only one, or the only one for which `fits` raises no error."""
        shares = self._shares
        listing = "\n".join(f"  {number}. {share.title}" for number, share in enumerate(shares, 1))
        if pick is not None and pick > len(shares):
            raise InputError(f"There is no game {pick} to pick. The text holds:\n{listing}")
        if pick is not None or len(shares) == 1:
            return shares[(pick or 1) - 1]
        fitting = []
        for share in shares if self._rows else ():
            with suppress(InputError):
                fits(share, self._rows)
                fitting.append(share)
        if len(fitting) == 1:
            return fitting[0]
        held = f"The text holds {len(shares)} games:\n{listing}\n"
        while sys.stderr.isatty() and (line := self._ask(f"{held}Which one? ")):
            if line in map(str, range(1, len(shares) + 1)):
                return shares[int(line) - 1]
        raise InputError(f"{held}Choose one with --pick N.")

    def played(self, start: Position, share: Share, answers: Sequence[str] | None) -> Played:
        """A share with no letters, or with letters that do not fit, leads to questions."""
        if self._rows or not share.turns:
            return played_game(start, self._rows, answers, share)
        count = share.guess_count or start.rules.limit
        problem = InputError(
            f"{share.title} shows no letters. Give its guesses too, {count} in all, as in: fivefold review - WORD ..."
        )
        rows: list[Row] | None = list(share.rows) or self._ask_for_words(share, count)
        while rows:
            try:
                return played_game(start, rows, answers, share)
            except InputError as error:
                problem = error
                rows = self._ask_for_words(share, count, f"{worded(error.note)}\n") if sys.stderr.isatty() else None
        raise problem

    def _ask_for_words(self, share: Share, count: int, lead: str = "") -> list[Row] | None:
        also = " On the last one's line you may add each answer that you missed." * (None in share.turns)
        lead += f"{share.title}: type your guesses, {count} in all.{also}\n"
        rows: list[Row] = []
        while len(rows) < count:
            colours = f" ({share.colours[0][len(rows)]})" if len(share.colours) == 1 else ""
            line = self._ask(f"{lead}Guess {len(rows) + 1}{colours}> ")
            if line is None or line.lower() == "quit":
                return None
            rows, lead = [*rows, *typed_rows(tidy(line))], ""
        return rows


def _is_paste(text: str) -> bool:
    """A row such as `crane:⬛🟨⬛⬛⬛` is not one."""
    typed_row = re.match(r"[^\W\d_]{1,40}[:=]", text)
    return "\n" in text or (not typed_row and bool(re.search(r"[0-9xX]/[0-9]", text) or runs_in(tidy(text))))


def _standard_input() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        note(f"Paste a share, or type your guesses. Then press Enter and {'Ctrl-Z, Enter' if WINDOWS else 'Ctrl-D'}.")
        return sys.stdin.read(MAX_CHARACTERS + 1)
    most = 4 * MAX_CHARACTERS
    data = sys.stdin.buffer.read(most + 1)
    if len(data) > most:
        raise InputError(f"The pasted text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    return decode(data, "Standard input")


def _ask_at_the_terminal(prompt: str) -> str | None:
    """When a pipe brought the share, the answers have to come from the keyboard."""
    if sys.stdin is None or not sys.stderr.isatty():
        return None
    if sys.stdin.isatty():
        return ask(prompt)
    with suppress(OSError), Path("CONIN$" if WINDOWS else "/dev/tty").open(errors="replace") as keyboard:
        print(prompt, end="", file=sys.stderr, flush=True)
        if line := keyboard.readline():
            return line.strip()
        print(file=sys.stderr)
    return None
