"""The `optimal` strategy: from a book or from memory where possible, and otherwise by search."""

import datetime as dt
import logging
from dataclasses import asdict, replace

from fivefold.formats.documents import code_identity, digest, recall, remember
from fivefold.games.advice import Ranking, Suggestion
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.books import EDITION, newest_book
from fivefold.notes import Note, percent
from fivefold.rules.calendar import puzzle_number

USUAL_TOP = 5
WORTH_REMEMBERING_NODES = 5_000_000

log = logging.getLogger(__name__)


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best among those that could win."""
    candidates = position.derived(candidates_of)
    if player.objective.kind == "worst-then-mean" and player.budget.seconds is None:
        if not position.rows and not player.pending_openers(position):
            log.info("Proving the best opener for the least worst case, which can take minutes.")
        ranking = player.proven(position, max(top, possible))  # The least worst case is all or nothing.
    elif player.pending_openers(position):
        ranking = _remembered(on_opening_day(position, player), player, 1, 1)
    elif not position.rows:
        ranking = _opening(position, player, max(top, USUAL_TOP))
    elif possible:
        ranking = _remembered(position, player, top, possible)
    elif len(candidates) == 1:
        return Ranking([Suggestion(word=position.model.guesses[candidates.words[0]])], [], "search")
    else:
        ranking = search(position, player, top, possible)
    return replace(
        ranking,
        best=ranking.best[:top],
        possible=ranking.possible[:possible],
        familiar=ranking.familiar[:top],
        notes=(*ranking.notes, *_caveats(ranking)),
    )


def search(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """As `rank`, with no book and no memory."""
    from fivefold.games.wordle import tables  # Late, so that remembered advice needs no search loaded.

    return tables.ranking(position, player, top, possible)


def scheduled_day(day: dt.date, refresh_days: int) -> dt.date:
    """The last day, up to `day`, on which the opener is chosen afresh."""
    return day - dt.timedelta(days=puzzle_number(day) % refresh_days)


def on_opening_day(position: Position, player: Player) -> Position:
    """An empty position as it was when its opener was chosen, so that every opener is valued on one day."""
    model = position.model
    if position.rows or model.date is None or model.on_day is None:
        return position
    day = scheduled_day(model.date, player.settings.book.refresh_days)
    if day == model.date:
        return position
    earlier = model.on_day(day)
    known = all(word in earlier.lexicon for word in player.pending_openers(position))
    return Position(earlier, position.rules) if known else position


def ranking_key(position: Position, player: Player, top: int, possible: int) -> str:
    """A digest of everything that a ranking depends on, but for the code."""
    return digest(
        EDITION,
        position.model.identity,
        position.rules.to_dict(),
        position.rows,
        [str(player.objective), player.pending_openers(position), player.node_limit],
        [asdict(player.settings.search), player.settings.book.shortlist],
        [top, possible, player.detail],
    )


def _opening(position: Position, player: Player, top: int) -> Ranking:
    """The leading words need all the tables here, so asking for less would spare nothing."""
    player = replace(player, detail="usual") if player.detail == "best" else player
    if booked := _book_opening(position, player):
        return booked
    start = on_opening_day(position, player)
    ranking = _remembered(start, player, top, top)
    if start is position:
        return ranking
    schedule = Note("opener_day", days=player.settings.book.refresh_days, day=str(start.model.date))
    return replace(ranking, notes=(*ranking.notes, schedule))


def _book_opening(position: Position, player: Player) -> Ranking | None:
    model = position.model
    book = newest_book(position, player, player.settings.book.refresh_days) if player.use_books else None
    if not book or model.vocabulary is not None:
        return None
    lists = book.opening.best, book.opening.possible, book.opening.familiar
    if any(one.word not in model.lexicon or one.word in model.banned for listed in lists for one in listed):
        return None
    of = f" of {book.date}" if book.date else ""
    if book.outdated:  # Its order and its losses are by another release's rules, so only the opener is taken.
        opener = Suggestion(word=book.opener, expected_guesses=book.expected_guesses)
        possible = [opener] if model.probability(opener.word) else []
        return Ranking([opener], possible, "book", book.coverage, notes=(Note("book", of=of, proof=""), book.outdated))
    proof = ", which proves that no opener is better" if book.proven else ""
    # A proof is about the book's own day.
    best, possible, familiar = (
        [replace(one, exact=one.exact and book.date == model.date) for one in listed] for listed in lists
    )
    notes = (*book.opening.notes, Note("book", of=of, proof=proof))
    return replace(book.opening, best=best, possible=possible, familiar=familiar, source="book", notes=notes)


def _remembered(position: Position, player: Player, top: int, possible: int) -> Ranking:
    if player.budget.seconds is not None:
        return search(position, player, top, possible)
    key = ranking_key(position, player, top, possible)
    book = newest_book(position, player, 1) if player.use_books and len(position.rows) in (1, 2) else None
    if book and key in book.replies:
        return Ranking.from_dict(book.replies[key])
    key = digest(key, code_identity("engine", "games/wordle", "rules"))
    if stored := recall("advice", key):
        ranking = Ranking.from_dict(stored)
    else:
        ranking = search(position, player, top, possible)
        costly = ranking.source == "shortlist" or ranking.nodes >= WORTH_REMEMBERING_NODES
        if costly and not player.budget.cancelled:
            remember("advice", key, ranking.to_dict())
    if book and book.outdated:
        return replace(ranking, notes=(*ranking.notes, book.outdated))
    return ranking


def _caveats(ranking: Ranking) -> list[Note]:
    caveats = []
    if ranking.source == "shortlist":
        caveats.append(Note("shortlist"))
    if ranking.coverage < 1:
        proven = " Exact means best for those." if ranking.best[0].exact else ""
        caveats.append(Note("coverage", share=percent(ranking.coverage), proven=proven))
    return caveats
