"""`review`, which gets a played game from the arguments, a paste and, if need be, questions."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from fivefold.cli.groups import with_groups
from fivefold.cli.old_preferring import AllWords, Usual, offer_sync
from fivefold.cli.options import Images, Json
from fivefold.cli.terminal import ask, note, notes, print_json, progress_bar
from fivefold.cli.views.review import show_review, show_reviews, show_share_text, show_trend
from fivefold.cli.wording import worded
from fivefold.coach import saved
from fivefold.coach.played import check_reviewable, games_in, rules_for
from fivefold.errors import FivefoldError, InputError
from fivefold.formats.shares import MAX_CHARACTERS, Share, read_shares, runs_in, tidy, typed_rows
from fivefold.formats.text import File
from fivefold.host.files import read_file
from fivefold.notes import Note, counted
from fivefold.rules.feedback import Row
from fivefold.rules.words import PLAIN, Alphabet
from fivefold.runtime import current
from fivefold.service.requests import Job, split_words
from fivefold.service.reviews import ReviewRequest, ReviewsRequest, TrendRequest

Ask = Callable[[str], str | None]
# The notes that still matter in a line for each game.
NOTES_FOR_MANY = {"other_answer", "maybe_repeat", "future_share", "already_saved", "no_history", "not_usual_mode"}
WINDOWS = os.name == "nt"


@with_groups
def command(
    *,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[GUESS]...", help="The guesses, or a pasted share; - reads standard input."),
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
    request: ReviewRequest,
    usual: Usual,
    all_words: AllWords = False,
    json: Json = False,
) -> None:
    """Skill and luck in a played game.

    Give the guesses, or paste a share from Wordle, Scoredle, Quordle, Dordle or Octordle.

    Example: fivefold review crane moist ghost
    """
    if stats:
        if words or image or answer or request.save or share:
            raise InputError("--stats shows the saved games, and takes no game. Review and --save that first.")
        _show_stats(request.turned_into(TrendRequest), json=json)
        return
    if answer and (request.daily or request.answers is not None):
        raise InputError("Give the answers in one way only: --answer, --hidden or --daily.")
    check_reviewable(request.rules)
    read: dict[str, object] = {}
    if image:
        from fivefold.cli.commands.read import game_in

        if words:
            raise InputError("Give the game either as --image or as guesses.")
        game, seen = game_in(image, request)
        if not seen.rows or (request.save and not seen.sure):
            raise InputError("Check the rows, and type them to save them." if seen.rows else "There is no game yet.")
        request, words, read = replace(request, game=game), list(seen.rows), {"read_sure": seen.sure}
    if not json:
        offer_sync(request)
    request = usual.applied_to_review(replace(request, listed=None) if all_words else request)
    if every:
        if pick or share or answer or image:
            raise InputError("--pick, --share, --answer and --image are for one game, and --all for many.")
        _review_all(words or (), request, json=json)
        return
    own_lists = request.guess_list or request.answer_list
    source = Source(words or (), request.start.model.lexicon.alphabet if own_lists else PLAIN)
    request = source.completed(
        source.picked(replace(request, answers=split_words(answer)) if answer else request, pick)
    )
    with progress_bar() as progress:
        reviewed = request.reviewed(Job(progress))
    unsaved = None
    try:
        reply = request.reply_with(reviewed)
    except FivefoldError as error:  # A game that cannot be saved still gets its review.
        reply, unsaved = replace(request, save=False).reply_with(reviewed), error
    if json:
        print_json({**reply.to_dict(), **read})
    elif share:
        show_share_text(reply.review, share)
    else:
        show_review(reply.review, all_words=all_words)
    notes(reply.review.notes)
    if unsaved:
        raise unsaved
    if reply.saved:
        note(f"Saved as {reply.id}. {_holdings(reply.saved)}")


def _holdings(count: int) -> str:
    return f"{current().place(saved.STORED)} now holds {counted(count, 'game')}; see `fivefold lessons`."


def _review_all(arguments: Sequence[str], request: ReviewRequest, *, json: bool) -> None:
    texts = [_standard_input() if text == "-" else _text_of(text) for text in arguments or ["-"]]
    shares = games_in(("\n" if any(" " in text or "\n" in text for text in texts) else " ").join(texts))
    for index, share in enumerate(shares):
        if share.turns and not share.rows and sys.stderr.isatty():
            count = share.guess_count or rules_for(share, request.rules).limit
            if (rows := _ask_for_words(_ask_at_the_terminal, share, count)) is None:
                break
            shares[index] = replace(share, rows=tuple(rows))
    with progress_bar() as progress:
        reply = request.turned_into(ReviewsRequest, shares=tuple(shares)).answer(Job(progress))
    reviews = [one.reviewed.review for one in reply.outcomes if one.reviewed]
    if json:
        print_json(reply.to_dict())
    elif reviews:
        show_reviews(reviews)
    said = dict.fromkeys(one for review in reviews for one in map(Note.of, review.notes) if one.code in NOTES_FOR_MANY)
    notes(map(str, said))
    notes(f"{title} was left out. {problem}" for title, _, problem in reply.outcomes if problem)
    if not reviews:
        raise InputError("No game could be reviewed.")
    if reply.saved:
        note(f"Saved {counted(len(reviews), 'game')}. {_holdings(reply.saved)}")


def _text_of(argument: str) -> str:
    """A file of games, or else the games themselves."""
    return read_file(Path(argument)).text() if os.path.isfile(argument) else argument  # noqa: PTH113  It never raises.


def _show_stats(request: TrendRequest, *, json: bool) -> None:
    reply = request.answer(Job())
    if json:
        print_json(reply.to_dict())
    else:
        show_trend(reply.trend)
    notes(f"There are saved games of {other.title()} too: add --game {other}." for other in reply.trend.other_games)


class Source:
    """The games that the arguments offer, and the guesses typed beside them."""

    def __init__(self, arguments: Sequence[str], alphabet: Alphabet) -> None:
        pastes = [text for text in arguments if _is_paste(text)]
        self._ask: Ask = ask
        if "-" in arguments or not arguments:
            pastes.append(_standard_input())
            self._ask = _ask_at_the_terminal
        typed = [text for text in arguments if text != "-" and not _is_paste(text)]
        self._rows = typed_rows(tidy("\n".join(typed), alphabet))
        self._shares = read_shares("\n".join(pastes), alphabet) if pastes else [Share()]

    def picked(self, request: ReviewRequest, pick: int | None) -> ReviewRequest:
        """For the game that was picked, the only one, or the only one that the typed guesses fit."""
        shares = self._shares
        requests = [replace(request, share=share, rows=tuple(self._rows)) for share in shares]
        listing = "\n".join(f"  {number}. {share.title}" for number, share in enumerate(shares, 1))
        if pick is not None and pick > len(shares):
            raise InputError(f"There is no game {pick} to pick. The text holds:\n{listing}")
        if pick is not None or len(shares) == 1:
            return requests[(pick or 1) - 1]
        fitting = []
        for one in requests if self._rows else ():
            with suppress(InputError):
                one.played()
                fitting.append(one)
        if len(fitting) == 1:
            return fitting[0]
        held = f"The text holds {len(shares)} games:\n{listing}\n"
        while sys.stderr.isatty() and (line := self._ask(f"{held}Which one? ")):
            if line in map(str, range(1, len(shares) + 1)):
                return requests[int(line) - 1]
        raise InputError(f"{held}Choose one with --pick N.")

    def completed(self, request: ReviewRequest) -> ReviewRequest:
        """A share with no letters, or with letters that do not fit, leads to questions."""
        share = request.share or Share()
        if self._rows or not share.turns:
            return request
        count = share.guess_count or rules_for(share, request.rules).limit
        problem = InputError(
            f"{share.title} shows no letters. Give its guesses too, {count} in all, as in: fivefold review - WORD ..."
        )
        rows: list[Row] | None = list(share.rows) or _ask_for_words(self._ask, share, count)
        while rows:
            try:
                replace(request, rows=tuple(rows)).played()
                return replace(request, rows=tuple(rows))
            except InputError as error:
                problem = error
                rows = (
                    _ask_for_words(self._ask, share, count, f"{worded(error.note)}\n") if sys.stderr.isatty() else None
                )
        raise problem


def _ask_for_words(asking: Ask, share: Share, count: int, lead: str = "") -> list[Row] | None:
    also = " On the last one's line you may add each answer that you missed." * (None in share.turns)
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
    return File("Standard input", data).text()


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
