"""What the commands for players share: the remembered preferences, and the offer of a first sync."""

import sys
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Option

from fivefold.cli.terminal import ask, note, progress_bar
from fivefold.cli.wording import worded
from fivefold.coach.preferences import Preferences, load_preferences
from fivefold.errors import FivefoldError, InputError
from fivefold.formats.documents import recall, remember
from fivefold.games.game import game_named
from fivefold.models.catalog import prior_named
from fivefold.models.history import load_history
from fivefold.notes import counted
from fivefold.service.requests import GameFields, GoalFields, Job

if TYPE_CHECKING:
    from fivefold.service.player import SheetRequest
    from fivefold.service.reviews import ReviewRequest

R = TypeVar("R", bound="GoalFields | SheetRequest")

AllWords = Annotated[bool, Option("--words", help="List every word that is left, and when any was the answer.")]
Rare = Annotated[bool, Option("--rare", help="Lead with the best word, however obscure.")]
HintLevel = Annotated[
    int | None,
    Option(
        "--hint",
        metavar="[LEVEL]",
        help="Help in place of the word: 1 the count, 2 a useful letter, 3 a familiar good guess; 0 for none.",
    ),
]


@dataclass(frozen=True)
class Usual:
    """The flags that set aside what `config set` keeps. That is for Wordle, and flags that name a value win."""

    normal: Annotated[bool, Option("--normal", help="Normal mode, whatever mode is remembered.")] = False
    no_opener: Annotated[bool, Option("--no-opener", help="The best opener, whatever opener is remembered.")] = False

    def applied(self, request: R, *, quietly: bool = False) -> R:
        kept = self._kept(request)
        if getattr(request, "policy", None):  # A saved tree has an opener and a mode of its own.
            return request
        mode = kept.mode if request.mode == "normal" else request.mode
        changed = replace(request, mode=mode, openers=request.openers or _opener(kept, request))
        if changed.openers != request.openers and not getattr(request, "rows", ()) and not quietly:
            note(f"{changed.openers[0].upper()} is your usual opener. --no-opener sets it aside.")
        return changed

    def applied_to_review(self, request: "ReviewRequest") -> "ReviewRequest":
        kept = self._kept(request)
        return replace(request, usual_mode=kept.mode, openers=request.openers or _opener(kept, request))

    def hint_level(self, request: GameFields, given: int | None) -> int:
        return load_preferences(request.config).hint if given is None else given

    def _kept(self, request: GameFields) -> Preferences:
        if self.normal and request.mode != "normal":
            raise InputError(f"Give either --normal or --{request.mode}.")
        kept = load_preferences(request.config) if _is_wordle(request) else Preferences()
        return replace(
            kept, mode="normal" if self.normal else kept.mode, opener=None if self.no_opener else kept.opener
        )


def _is_wordle(request: GameFields) -> bool:
    return game_named(request.rules.game).plain_wordle


def _opener(kept: Preferences, request: GameFields) -> tuple[str, ...]:
    """None under a list that lacks the word."""
    return (kept.opener,) if kept.opener and kept.opener in request.load_model().lexicon else ()


def offer_sync(request: GameFields) -> None:
    """Once, to someone at a terminal whose advice would be better for it."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return
    if not _is_wordle(request) or request.guess_list or request.answer_list or recall("offers", "sync"):
        return
    from fivefold.host.sync import offline

    if offline() or not prior_named(request.model or request.settings.model).dated or load_history().used:
        return
    from fivefold.service.history import SyncRequest

    note("The advice is much better when it knows which words have been used. Today's answer is never fetched.")
    reply = ask("Fetch the past answers from the NYT now, for your own use? [y/N] ")
    remember("offers", "sync", True)
    if (reply or "").lower() not in ("y", "yes"):
        note("You will not be asked again. `fivefold history sync` does it at any time.\n")
        return
    try:
        with progress_bar() as progress:
            SyncRequest().answer(Job(progress))
        note(f"The history now has {counted(len(load_history().days), 'day')}, and keeps itself up to date.\n")
    except FivefoldError as error:
        note(f"{worded(error.note)} `fivefold history sync` tries again.\n")
