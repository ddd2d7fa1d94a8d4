"""The `optimal` strategy: from a book or from memory where possible, and otherwise by search."""

import datetime as dt
import logging
from dataclasses import asdict, dataclass, replace
from typing import Any

from fivefold.formats.documents import Format, code_identity, digest, recall, remember
from fivefold.games.advice import Suggestion
from fivefold.games.candidates import Ranking, candidates_of
from fivefold.games.game import Player, Position
from fivefold.notes import Note, percent
from fivefold.rules.calendar import puzzle_number
from fivefold.runtime import current

BOOK = Format("book", 1)


@dataclass(frozen=True)
class Book:
    model: str
    date: dt.date | None
    history_to: dt.date | None
    mode: str
    objective: str
    opening: Ranking
    # Rankings by the digest of all that they depend on, so one that is out of date is never found.
    replies: dict[str, dict[str, Any]]

    @property
    def proven(self) -> bool:
        return self.opening.best[0].exact

    @property
    def openers(self) -> list[str]:
        return [one.word for one in (*self.opening.best, *self.opening.possible)]

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Book":
        day, history_to = (fields[name] and dt.date.fromisoformat(fields[name]) for name in ("date", "history_to"))
        opening = Ranking.from_dict(fields["opening"])
        if not isinstance(opening.best[0].word, str):
            raise TypeError("its opener is not a word")
        return cls(
            fields["model"], day, history_to, fields["mode"], fields["objective"], opening, dict(fields["replies"])
        )

    def summary(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "date": self.date and self.date.isoformat(),
            "history_to": self.history_to and self.history_to.isoformat(),
            "mode": self.mode,
            "objective": self.objective,
            "opener": self.opening.best[0].word,
            "expected_guesses": self.opening.best[0].expected_guesses,
            "proven": self.proven,
            "coverage": self.opening.coverage,
            "positions": len(self.replies),
        }


def _book_name(position: Position, player: Player, day: dt.date | None) -> str:
    """Books that may stand in for each other differ only in their dates."""
    model = position.model
    series = digest(model.name if day else model.identity, position.rules.to_dict(), str(player.objective))
    return f"books/{day or 'undated'}-{series[:12]}.json"


def check_book_place(position: Position, player: Player) -> None:
    """A book that is damaged or too new is reported, not overwritten."""
    name = _book_name(position, player, position.model.date)
    read_book(name)
    current().check_writable(name)


def save_book(book: Book, position: Position, player: Player) -> None:
    check_book_place(position, player)
    BOOK.save(
        _book_name(position, player, book.date),
        book.summary() | {"opening": book.opening.to_dict(), "replies": book.replies},
    )


def newest_book(position: Position, player: Player, days: int) -> Book | None:
    """The newest book for the model's day or the `days - 1` before it. A later one would know too much."""
    today = position.model.date
    for day in [today - dt.timedelta(days=age) for age in range(days)] if today else [None]:
        if book := read_book(_book_name(position, player, day)):
            return book
    return None


def read_book(name: str) -> Book | None:
    return BOOK.load(name, Book.from_dict)


def book_names() -> list[str]:
    return sorted(current().names("books"), reverse=True)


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
    notes = (*ranking.notes, *_caveats(ranking))
    return replace(
        ranking,
        best=ranking.best[:top],
        possible=ranking.possible[:possible],
        familiar=ranking.familiar[:top],
        notes=notes,
    )


def search(position: Position, player: Player, top: int, possible: int) -> Ranking:
    from fivefold.games.wordle.search import Analysis, TooLargeError

    pending = player.pending_openers(position)
    try:
        analysis = Analysis(position, player)
    except TooLargeError as reason:
        if pending:
            return Ranking([Suggestion(word=pending[0])], [], "forced")
        from fivefold.games.wordle import strategies

        quick = strategies.rank(position, replace(player, strategy="entropy"), top, possible)
        return replace(
            quick,
            notes=(
                Note("too_large", "{reason} Until fewer are left, guesses are ranked by entropy.", reason=str(reason)),
            ),
        )
    if not pending:
        return analysis.ranking(top, possible)
    forced = analysis.value(pending)
    could_win = analysis.space.could_win[analysis.space.column(forced.word)]
    return Ranking([forced], [forced] if could_win else [], "forced", analysis.support.coverage, analysis.nodes)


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
    """A digest of everything that a ranking depends on."""
    return digest(
        code_identity("engine", "games/wordle", "rules"),
        position.model.identity,
        position.rules.to_dict(),
        position.rows,
        [str(player.objective), player.pending_openers(position), player.node_limit],
        [asdict(player.settings.search), player.settings.book.shortlist],
        [top, possible],
    )


def _opening(position: Position, player: Player, top: int) -> Ranking:
    model = position.model
    book = newest_book(position, player, player.settings.book.refresh_days) if player.use_books else None
    if (
        book
        and model.vocabulary is None
        and all(word in model.lexicon and word not in model.banned for word in book.openers)
    ):
        proof = ", which proves that no opener is better" if book.proven else ""
        label = Note(
            "book", "The opener is from the book{of}{proof}.", of=f" of {book.date}" if book.date else "", proof=proof
        )
        # A proof is about the book's own day.
        best, possible, familiar = (
            [replace(one, exact=one.exact and book.date == model.date) for one in listed]
            for listed in (book.opening.best, book.opening.possible, book.opening.familiar)
        )
        return replace(book.opening, best=best, possible=possible, familiar=familiar, source="book", notes=(label,))
    start = on_opening_day(position, player)
    ranking, day = _remembered(start, player, top, top), start.model.date
    if start is position:
        return ranking
    schedule = Note(
        "opener_day",
        "The opener is chosen every {days} days; its value is as of {day}.",
        days=player.settings.book.refresh_days,
        day=str(day),
    )
    return replace(ranking, notes=(schedule,))


def _remembered(position: Position, player: Player, top: int, possible: int) -> Ranking:
    if player.budget.seconds is not None:
        return search(position, player, top, possible)
    key = ranking_key(position, player, top, possible)
    book = newest_book(position, player, 1) if player.use_books and len(position.rows) in (1, 2) else None
    if stored := (book and book.replies.get(key)) or recall("advice", key):
        return Ranking.from_dict(stored)
    ranking = search(position, player, top, possible)
    costly = ranking.source == "shortlist" or ranking.nodes >= WORTH_REMEMBERING_NODES
    if costly and not player.budget.cancelled:
        remember("advice", key, ranking.to_dict())
    return ranking


def _caveats(ranking: Ranking) -> list[Note]:
    caveats = []
    if ranking.source == "shortlist":
        caveats.append(Note("shortlist", "This is the best of a shortlist."))
    if ranking.coverage < 1:
        proven = " Exact means best for those." * ranking.best[0].exact
        caveats.append(
            Note(
                "coverage",
                "The search covers the likeliest words: {share} of the probability." + proven,
                share=percent(ranking.coverage),
            )
        )
    return caveats
