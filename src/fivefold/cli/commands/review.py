"""`review`, which gets a played game from the arguments, a paste and, if need be, questions."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from fivefold.cli.calling import answered, calls, report
from fivefold.cli.options import Images, Json
from fivefold.cli.preferring import AllWords, Usual, offer_sync
from fivefold.cli.terminal import ask, note, notes, print_json
from fivefold.cli.views.review import show_review, show_reviews, show_share_text, show_trend
from fivefold.cli.wording import worded
from fivefold.coach import saved
from fivefold.coach.links import is_link
from fivefold.coach.played import MOST_CHARACTERS, check_reviewable, games_in, rules_for
from fivefold.coach.report import Review
from fivefold.errors import InputError, RefusedError
from fivefold.formats.shares import Share, read_shares, runs_in, tidy, typed_rows
from fivefold.formats.text import UNICODE, File
from fivefold.games.game import Rules
from fivefold.host.files import read_file
from fivefold.notes import Note, counted
from fivefold.operations.declaring import Call
from fivefold.operations.fields import split_words
from fivefold.operations.groups import ModelChoice
from fivefold.operations.occasions import Occasion
from fivefold.operations.player import trend
from fivefold.operations.reviews import Reviewer, kept, link_preview, review, reviews
from fivefold.rules.feedback import Row
from fivefold.rules.words import PLAIN
from fivefold.runtime import current

Ask = Callable[[str], str | None]
# The notes that still matter in a line for each game.
NOTES_FOR_MANY = {"other_answer", "maybe_repeat", "future_share", "already_saved", "no_history", "not_usual_mode"}
WINDOWS = os.name == "nt"


@calls(review)
def command(
    *,
    guesses: Annotated[
        list[str] | None,
        Argument(metavar="[GUESS]...", help="The guesses, a pasted share or a review's link; - reads standard input."),
    ] = None,
    answer: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="The answer, if the last guess is not it. For several, join them with commas."),
    ] = None,
    image: Images = None,
    pick: Annotated[int | None, Option(min=1, metavar="N", help="Which game, if the paste holds several.")] = None,
    share: Annotated[
        Literal["plain", "reddit", "discord"] | None,
        Option(help="Print only text to post: with no words, or with them in spoiler tags."),
    ] = None,
    stats: Annotated[bool, Option("--stats", help="Show the trend of the saved games.")] = False,
    every: Annotated[bool, Option("--all", help="Review every game in the paste, in a line each.")] = False,
    yes: Annotated[bool, Option("--yes", help="Open a link even if it could spoil a puzzle.")] = False,
    call: Call[Review],
    usual: Usual,
    all_words: AllWords = False,
    json: Json = False,
) -> None:
    """Skill and luck in a played game.

    Give the guesses, a review's link, or a share from Wordle, Scoredle, Nerdle, Quordle, Dordle or Octordle.

    Example: fivefold review crane moist ghost
    """
    if stats:
        if guesses or image or answer or call["save"] or share:
            raise InputError("--stats shows the saved games, and takes no game. Review and --save that first.")
        _show_stats(call, json=json)
        return
    if answer and (call["daily"] or call["answers"] is not None):
        raise InputError("Give the answers in one way only: --answer, --hidden or --daily.")
    check_reviewable(call.made(Rules))
    read = {}
    if image:
        from fivefold.cli.commands.read import game_in

        if guesses:
            raise InputError("Give the game either as --image or as guesses.")
        game, seen = game_in(image, call)
        if not seen.rows or (call["save"] and not seen.sure):
            raise InputError("Check the rows, and type them to save them." if seen.rows else "There is no game yet.")
        call, guesses, read = (
            call.changed(game=game, model=call["model"] or seen.model),
            list(seen.rows),
            {"read_sure": seen.sure},
        )
    if not json:
        offer_sync(call)
    preferred = usual.kept(call)
    call = call.changed(usual_mode=preferred.mode, openers=call["openers"] or preferred.opener or ())
    if usual.normal:
        call = call.changed(mode="normal")
    if all_words:
        call = call.changed(listed=None)
    if every:
        if pick or share or answer or image or call["id"]:
            raise InputError("--pick, --share, --answer, --image and --id are for one game, and --all for many.")
        _review_all(guesses or (), call, json=json)
        return
    if answer:
        call = call.changed(answers=split_words(answer))
    if guesses or not call["id"]:
        call = Source(guesses or (), call).completed(pick, spoil=yes)
    show = partial(show_share_text, style=share) if share else partial(show_review, all_words=all_words)
    reviewed = answered(call.changed(save=False, no_spoilers=False))
    try:
        if call["save"]:
            (reviewed,) = kept([reviewed])
    finally:  # A game that cannot be saved still gets its review.
        report(call.made(Reviewer).shown(reviewed), show, json=json, **read)
    if reviewed.saved:
        note(f"Saved as {reviewed.id}. {_holdings(reviewed.saved)}")


def _holdings(count: int) -> str:
    return f"{current().place(saved.STORED)} now holds {counted(count, 'game')}; see `fivefold lessons`."


def _review_all(arguments: Sequence[str], call: Call[Review], *, json: bool) -> None:
    texts = [_standard_input() if text == "-" else _text_of(text) for text in arguments or ["-"]]
    shares = games_in(("\n" if any(" " in text or "\n" in text for text in texts) else " ").join(texts))
    for index, share in enumerate(shares):
        if share.turns and not share.rows and sys.stderr.isatty():
            count = share.guess_count or rules_for(share, call.made(Rules)).limit
            if (rows := _ask_for_words(_ask_at_the_terminal, share, count)) is None:
                break
            shares[index] = replace(share, rows=tuple(rows))
    reply = answered(call.turned_into(reviews, shares=shares))
    done = [one.review for one in reply.games if one.review]
    if json:
        print_json(reply.to_dict())
    elif done:
        show_reviews(done)
    notes(dict.fromkeys(str(one) for game in done for one in map(Note.of, game.notes) if one.code in NOTES_FOR_MANY))
    notes(f"{one.title} was left out. {one.problem.text}" for one in reply.games if one.problem)
    if not done:
        raise InputError("No game could be reviewed.")
    if reply.saved:
        note(f"Saved {counted(len(done), 'game')}. {_holdings(reply.saved)}")


def _text_of(argument: str) -> str:
    """A file of games, or else the games themselves."""
    return read_file(Path(argument)).text() if os.path.isfile(argument) else argument  # noqa: PTH113  It never raises.


def _show_stats(call: Call[Review], *, json: bool) -> None:
    found = answered(call.turned_into(trend))
    report(found, show_trend, json=json)
    notes(f"There are saved games of {other.title()} too: add --game {other}." for other in found.other_games)


class Source:
    """The games that the arguments offer, and the guesses typed beside them."""

    def __init__(self, arguments: Sequence[str], call: Call[Review]) -> None:
        self._call, choice = call, call.made(ModelChoice)
        self._alphabet = choice.load().lexicon.alphabet if choice.has_own_lists or choice.model else PLAIN
        self._pastes = [text for text in arguments if _is_paste(text)]
        self._ask: Ask = ask
        if "-" in arguments or not arguments:
            self._pastes.append(_standard_input())
            self._ask = _ask_at_the_terminal
        typed = [text for text in arguments if text != "-" and not _is_paste(text)]
        self._rows = typed_rows(tidy("\n".join(typed), self._alphabet))

    def completed(self, pick: int | None, *, spoil: bool) -> Call[Review]:
        """The call for one game, with its words."""
        text = "\n".join(self._pastes)
        if is_link(text) and not self._rows:
            if not spoil:
                self._warn_of_spoiling(text)
            return self._call.changed(link=text)
        share = self._picked(read_shares(text, self._alphabet) if self._pastes else [Share()], pick)
        return self._call.changed(share=share, rows=self._rows if self._rows or not share.turns else self._asked(share))

    def _warn_of_spoiling(self, link: str) -> None:
        preview = link_preview(link)
        if preview.could_spoil:
            warning = Note("could_spoil", title=preview.title)
            reply = self._ask(f"{warning} Open it? [y/N] ") if sys.stderr.isatty() else None
            if (reply or "").lower() not in ("y", "yes"):
                raise RefusedError(warning)

    def _problem_with(self, rows: Sequence[Row], share: Share) -> InputError | None:
        try:
            self._call.made(Occasion).played(rows, share)
        except InputError as error:
            return error
        return None

    def _picked(self, shares: Sequence[Share], pick: int | None) -> Share:
        """The game that was picked, the only one, or the only one that the typed guesses fit."""
        listing = "\n".join(f"  {number}. {share.title}" for number, share in enumerate(shares, 1))
        if pick is not None and pick > len(shares):
            raise InputError(f"There is no game {pick} to pick. The text holds:\n{listing}")
        if pick is not None or len(shares) == 1:
            return shares[(pick or 1) - 1]
        fitting = [share for share in shares if self._rows and not self._problem_with(self._rows, share)]
        if len(fitting) == 1:
            return fitting[0]
        held = f"The text holds {len(shares)} games:\n{listing}\n"
        while sys.stderr.isatty() and (line := self._ask(f"{held}Which one? ")):
            if line in map(str, range(1, len(shares) + 1)):
                return shares[int(line) - 1]
        raise InputError(f"{held}Choose one with --pick N.")

    def _asked(self, share: Share) -> list[Row]:
        """A share with no letters, or with letters that do not fit, leads to questions."""
        count = share.guess_count or rules_for(share, self._call.made(Rules)).limit
        problem = InputError(
            f"{share.title} shows no letters. Give its guesses too, {count} in all, as in: fivefold review - WORD ..."
        )
        rows = list(share.rows) or _ask_for_words(self._ask, share, count)
        while rows:
            if (found := self._problem_with(rows, share)) is None:
                return rows
            problem, lead = found, f"{worded(found.note)}\n"
            rows = _ask_for_words(self._ask, share, count, lead) if sys.stderr.isatty() else None
        raise problem


def _ask_for_words(asking: Ask, share: Share, count: int, lead: str = "") -> list[Row] | None:
    also = " On the last one's line you may add each answer that you missed." if None in share.turns else ""
    lead += f"{share.title}: type your guesses, {count} in all.{also}\n"
    rows: list[Row] = []
    while len(rows) < count:
        colours = f" ({share.colours[0][len(rows)]})" if len(share.colours) == 1 else ""
        line = asking(f"{lead}Guess {len(rows) + 1}{colours}> ")
        if line is None or line.lower() == "quit":
            return None
        rows, lead = [*rows, *typed_rows(tidy(line))], ""
    return rows


def _is_paste(text: str) -> bool:
    """A row such as `crane:⬛🟨⬛⬛⬛` is not one."""
    typed_row = re.match(r"[^\W\d_]{1,40}[:=]|[-0-9+*/]{1,11}[:=]", text)
    if "\n" in text or is_link(text) or text.startswith("{"):
        return True
    return not typed_row and bool(re.search(r"[0-9xX]/[0-9]", text) or runs_in(tidy(text)))


def _standard_input() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        note(f"Paste a share, or type your guesses. Then press Enter and {'Ctrl-Z, Enter' if WINDOWS else 'Ctrl-D'}.")
        return sys.stdin.read(MOST_CHARACTERS + 1)
    most = 4 * MOST_CHARACTERS
    data = sys.stdin.buffer.read(most + 1)
    if len(data) > most:
        raise InputError(f"The pasted text is longer than the limit of {MOST_CHARACTERS:,} characters.")
    return File("Standard input", data).text(encodings=UNICODE)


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
