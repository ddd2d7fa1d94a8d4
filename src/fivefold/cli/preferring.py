"""What the commands for players share: the remembered preferences, and the offer of a first sync."""

import sys
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from typer import Option

from fivefold.cli.terminal import ask, note, progress_bar
from fivefold.cli.wording import worded
from fivefold.coach.preferences import Preferences, load_preferences
from fivefold.errors import FivefoldError, InputError
from fivefold.formats.documents import recall, remember
from fivefold.games.game import Rules
from fivefold.models.catalog import is_dated
from fivefold.models.history import load_history
from fivefold.notes import counted
from fivefold.operations.declaring import Call
from fivefold.operations.groups import ModelChoice

R = TypeVar("R")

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
    """The flags that set aside what `config set` keeps. That is for the default game, and other flags win."""

    normal: Annotated[bool, Option("--normal", help="Normal mode, whatever mode is remembered.")] = False
    no_opener: Annotated[bool, Option("--no-opener", help="The best opener, whatever opener is remembered.")] = False

    def kept(self, call: Call[Any]) -> Preferences:
        """The preferences that hold for this call. The opener is dropped under a list that lacks it."""
        if self.normal and call["mode"] != "normal":
            raise InputError(f"Give either --normal or --{call['mode']}.")
        if not _is_default_game(call):
            return Preferences()
        kept = load_preferences(call["config"])
        plays_opener = kept.opener and not self.no_opener and kept.opener in call.made(ModelChoice).load().lexicon
        return replace(kept, mode="normal" if self.normal else kept.mode, opener=kept.opener if plays_opener else None)

    def applied(self, call: Call[R], *, quietly: bool = False) -> Call[R]:
        kept = self.kept(call)
        if call.values.get("policy"):  # A saved tree has an opener and a mode of its own.
            return call
        if call["mode"] == "normal":
            call = call.changed(mode=kept.mode)
        if kept.opener and not call["openers"]:
            call = call.changed(openers=[kept.opener])
            if not (quietly or call.values.get("rows")):
                note(f"{kept.opener.upper()} is your usual opener. --no-opener sets it aside.")
        return call


def hint_level(call: Call[Any], given: int | None) -> int:
    return load_preferences(call["config"]).hint if given is None else given


def _is_default_game(call: Call[Any]) -> bool:
    return call.made(Rules).game == Rules().game


def offer_sync(call: Call[Any]) -> None:
    """Once, to someone at a terminal whose advice would be better for it."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return
    choice = call.made(ModelChoice)
    if not _is_default_game(call) or choice.has_own_lists or recall("offers", "sync"):
        return
    if not is_dated(choice.model or choice.settings.model) or load_history().used:
        return
    from fivefold.host.sync import offline, sync_history

    if offline():
        return
    note("The advice is much better when it knows which words have been used. Today's answer is never fetched.")
    reply = ask("Fetch the past answers from the NYT now, for your own use? [y/N] ")
    remember("offers", "sync", True)
    if (reply or "").lower() not in ("y", "yes"):
        note("You will not be asked again. `fivefold history sync` does it at any time.\n")
        return
    try:
        with progress_bar() as progress:
            sync_history(progress)
        note(f"The history now has {counted(len(load_history().days), 'day')}, and keeps itself up to date.\n")
    except FivefoldError as error:
        note(f"{worded(error.note)} `fivefold history sync` tries again.\n")
