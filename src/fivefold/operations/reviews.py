"""Reviews of played games."""

import datetime as dt
import gc
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from fivefold.coach import review as reviewing
from fivefold.coach.links import is_link, read_link
from fivefold.coach.played import MOST_CHARACTERS, Played, check_reviewable, games_in, heading_of
from fivefold.coach.record import Record
from fivefold.coach.report import Review, review_without_spoilers
from fivefold.coach.saved import load_games, save_games, saved_game, to_keep
from fivefold.errors import InputError, RefusedError
from fivefold.formats.shares import Share, read_shares
from fivefold.games.game import Player, Position, game_named
from fivefold.notes import Note
from fivefold.operations.declaring import UNWATCHED, Job, group, operation
from fivefold.operations.fields import Flag
from fivefold.operations.groups import Searcher
from fivefold.operations.occasions import Occasion
from fivefold.operations.shares import PASTE_BYTES
from fivefold.results import Noted, NoteData, Result
from fivefold.rules.calendar import today
from fivefold.rules.feedback import Row
from fivefold.rules.objective import MAX_TURNS
from fivefold.rules.words import shout
from fivefold.runtime import Progress, silent

SAVED_AT_ONCE = 25  # So that a long run that is stopped keeps most of its work.

Pasted = Annotated[str, Flag("A pasted share, a review's link, or guesses.", only="route")]
Link = Annotated[str, Flag("A review's link.", only="route", most=20_000)]
Save = Annotated[bool, Flag("Keep the game.")]
Guesses = Annotated[
    tuple[Row | str, ...], Flag("The guesses, bare or with their colours.", most=MAX_TURNS, only="route")
]


@group
@dataclass(frozen=True)
class Reviewer:
    occasion: Occasion
    searcher: Searcher
    openers: Annotated[
        tuple[str, ...],
        Flag(
            "Your usual first guess, with which the solver's own game starts.",
            "WORD",
            "--opener",
            most=MAX_TURNS,
            commas=True,
        ),
    ] = ()
    no_spoilers: Annotated[bool, Flag("Withhold the answers, and every word that points at one.")] = False
    listed: Annotated[
        int | None, Flag("The most words left to list for each row; null for all.", least=0, only="route")
    ] = reviewing.LISTED

    def reviewed(self, played: Played, progress: Progress = silent) -> Review:
        """A share may be of another game or list, which the usual opener is not for."""
        position, asked = played.position, self.occasion.position or self.occasion
        suits = position.rules.game == asked.rules.game and all(map(position.model.lexicon.could_hold, self.openers))
        player: Player = replace(self.searcher, openers=self.openers if suits else ())
        past_answers = self.occasion.past_answers and played.day is not None
        return reviewing.review(played, player, progress, past_answers=past_answers, listed=self.listed)

    def shown(self, review: Review) -> Review:
        return review_without_spoilers(review) if self.no_spoilers else review


def kept(reviews: Sequence[Review]) -> Iterator[Review]:
    """Save games, and give their reviews their ids."""
    games, count = save_games(reviews), len(load_games())
    for review, game in zip(reviews, games, strict=True):
        moved = [] if game.date == review.date else [Note("already_saved", day=str(game.date))]
        yield replace(review, id=game.id, saved=count, notes=(*moved, *review.notes))


@operation(stored=lambda given: given.get("save") or given.get("id"), searches=True, most_bytes=PASTE_BYTES)
def review(
    position: Position | None = None,
    guesses: Annotated[tuple[str, ...], Flag("As `rows`, for a program.", only="cli", commas=True)] = (),
    answers: Annotated[
        tuple[str, ...] | None, Flag("The answers, joined by commas.", "WORDS", "--hidden", most=32, commas=True)
    ] = None,
    *,
    rows: Guesses = (),
    text: Pasted = "",
    pick: Annotated[int, Flag("Which game of the text, counted from 0.", least=0, only="route")] = 0,
    share: Share | None = None,
    link: Link = "",
    record: Record | None = None,
    id: Annotated[str, Flag("A saved game to open again or, with saving, to correct.", "ID", most=40)] = "",
    save: Save = False,
    reviewer: Reviewer,
    job: Job = UNWATCHED,
) -> Review:
    """Skill and luck in a played game.

    With no `answers` and no colours, the last guess is the answer. The guesses are checked against the colours of a
    `share`, and may be left out if it has them. A `position` with no rows stands for the model and the rules.
    """
    occasion, old = reviewer.occasion, saved_game(id, load_games()) if id else None
    check_reviewable(position.rules if position else occasion.rules)
    if record or link or is_link(text):
        played = occasion.replayed(record or read_link(link or text))
    elif old and not (guesses or rows or text or share):
        played = occasion.replayed(replace(old, answers=answers or old.answers))
    else:
        found = read_shares(text) if text else [share or Share()]
        if pick >= len(found):
            raise InputError(f"The text has no game {pick + 1}.")
        played = occasion.played(rows or guesses, found[pick])
    reviewed = replace(reviewer.reviewed(played, job.progress), id=old.id if old else None)
    return reviewer.shown(next(kept([reviewed])) if save else reviewed)


@dataclass(frozen=True)
class Outcome:
    title: str
    review: Review | None
    problem: NoteData | None = None


@dataclass(frozen=True, kw_only=True)
class Reviews(Noted):
    games: tuple[Outcome, ...]
    saved: int | None  # How many games are now kept, if these were to be.


@operation(stored=lambda given: given.get("save"), lengthy=True, most_bytes=12 * MOST_CHARACTERS)
def reviews(
    text: Pasted = "", *, shares: tuple[Share, ...] = (), save: Save = False, reviewer: Reviewer, job: Job = UNWATCHED
) -> Reviews:
    """Review every game in a text: shares with their words, or a game a line. A faulty one stops no other."""
    occasion = reviewer.occasion
    if occasion.date or occasion.hidden.answers:
        raise InputError(Note("one_game_only"))
    games, outcomes = shares or games_in(text), list[Outcome]()
    if occasion.choice.model or occasion.choice.has_own_lists:
        occasion.choice.load(occasion.rules.game)  # A fault that every game would share is told once.
    for first in range(0, len(games), SAVED_AT_ONCE):
        batch = []
        for index, share in enumerate(games[first : first + SAVED_AT_ONCE], first):
            job.progress("Reviewing", index, len(games))
            batch.append(_outcome(share, index + 1, reviewer, save=save))
            gc.collect(1)  # A game's positions refer to each other, and hold megabytes in few objects.
        done = [one.review for one in batch if one.review]
        finished = kept(done) if save else iter(done)
        outcomes += [replace(one, review=one.review and reviewer.shown(next(finished))) for one in batch]
    return Reviews(games=tuple(outcomes), saved=len(load_games()) if save else None)


def _outcome(share: Share, number: int, reviewer: Reviewer, *, save: bool) -> Outcome:
    occasion = reviewer.occasion
    words = "" if reviewer.no_spoilers else shout(" ".join(share.words))[:60]
    title = share.title if share.turns else words or f"Game {number}"
    if not share.turns and len(share.rows) == occasion.rules.limit + 1:  # The last word is a lost game's answer.
        occasion = replace(occasion, hidden=replace(occasion.hidden, answers=share.words[-1:]))
        share = replace(share, rows=share.rows[:-1])
    try:
        reviewed = reviewer.reviewed(occasion.played((), share))
        if save:
            to_keep(reviewed)
    except (InputError, RefusedError) as error:
        return Outcome(title, None, NoteData.of(error.note))
    return Outcome(title, reviewed)


@dataclass(frozen=True)
class LinkPreview(Result):
    title: str
    game: str
    date: dt.date | None
    number: int | None
    could_spoil: bool  # Whether the reader may have yet to play its puzzle.


@operation()
def link_preview(link: Link) -> LinkPreview:
    """What a review's link is of, without its words."""
    game = read_link(link)
    number = game_named(game.game).puzzle_number(game.date) if game.series == game.game else None
    title = replace(heading_of(game), number=number).title
    return LinkPreview(title, game.game, game.date, number, _could_spoil(game))


def _could_spoil(game: Record) -> bool:
    if game.date and game.date < today():
        return False
    return not game.answers or not any((one.date, one.answers) == (game.date, game.answers) for one in load_games())
