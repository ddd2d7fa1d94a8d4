"""The `optimal` strategy: from a book or from memory where possible, and otherwise by search."""

import datetime as dt
import logging
from dataclasses import asdict, replace

from fivefold.games.advice import Suggestion
from fivefold.games.columns import percent
from fivefold.games.player import Player
from fivefold.games.position import Position
from fivefold.games.wordle.books import newest_book
from fivefold.games.wordle.candidates import candidates_of
from fivefold.games.wordle.ranking import Ranking
from fivefold.rules.calendar import puzzle_number
from fivefold.storage.cache import code_identity, recall, remember
from fivefold.storage.documents import digest

USUAL_TOP = 5
WORTH_REMEMBERING_NODES = 5_000_000

log = logging.getLogger(__name__)


def rank(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """The `top` best guesses, and the `possible` best among those that could win."""
    candidates = position.derived(candidates_of)
    if player.objective.kind == "worst-then-mean" and player.budget.seconds is None:
        ranking = _proven(position, player, max(top, possible))
    elif player.pending_openers(position):
        ranking = _remembered(position, player, 1, 1)
    elif not position.rows:
        ranking = _opening(position, player, max(top, USUAL_TOP))
    elif possible:
        ranking = _remembered(position, player, top, possible)
    elif len(candidates) == 1:
        return Ranking([Suggestion(word=position.model.guesses[candidates.words[0]])], [], "search")
    else:
        ranking = search(position, player, top, possible)
    notes = (*ranking.notes, *_caveats(ranking))
    return replace(ranking, best=ranking.best[:top], possible=ranking.possible[:possible], notes=notes)


def search(position: Position, player: Player, top: int, possible: int) -> Ranking:
    from fivefold.games.wordle.analysis import Analysis, TooLargeError

    pending = player.pending_openers(position)
    try:
        analysis = Analysis(position, player)
    except TooLargeError as reason:
        if pending:
            return Ranking([Suggestion(word=pending[0])], [], "forced")
        from fivefold.games.wordle import strategies

        quick = strategies.rank(position, replace(player, strategy="entropy"), top, possible)
        return replace(quick, notes=(f"{reason} Until fewer are left, guesses are ranked by entropy.",))
    if not pending:
        return analysis.ranking(top, possible)
    forced = analysis.value(pending)
    could_win = analysis.arena.could_win[analysis.arena.column(forced.word)]
    return Ranking([forced], [forced] if could_win else [], "forced", analysis.support.coverage, analysis.nodes)


def scheduled_day(day: dt.date, refresh_days: int) -> dt.date:
    """The last day, up to `day`, on which the opener is chosen afresh."""
    return day - dt.timedelta(days=puzzle_number(day) % refresh_days)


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


def _proven(position: Position, player: Player, top: int) -> Ranking:
    """The least worst case is all or nothing, so it is proved however long that takes."""
    from fivefold.games.wordle.proving.building import build_policy
    from fivefold.games.wordle.proving.goal import Goal, Means

    openers = player.openers if player.pending_openers(position) else ()
    if not position.rows and not openers:
        log.info("Proving the best opener for the least worst case, which can take minutes. Ctrl-C stops it.")
    means = Means(player.workers, cancel=player.budget.cancel)
    policy = build_policy(position, Goal(player.objective, openers, top), means)
    best = [Suggestion(word=one.word, expected_guesses=one.total / policy.weight, exact=True) for one in policy.choices]
    answers = {line[-1] for line in policy.tree.lines}
    note = f"These always win by guess {policy.limit}, and no strategy always wins sooner."
    return Ranking(best, [one for one in best if one.word in answers], "search", policy.coverage, notes=(note,))


def _opening(position: Position, player: Player, top: int) -> Ranking:
    model = position.model
    book = newest_book(position, player, player.settings.book.refresh_days) if player.use_books else None
    if book and all(word in model.lexicon and word not in model.banned for word in book.openers):
        proof = ", which proves that no opener is better" if book.proven else ""
        label = f"The opener is from the book{f' of {book.date}' if book.date else ''}{proof}."
        # A proof is about the book's own day.
        best, possible = (
            [replace(one, exact=one.exact and book.date == model.date) for one in listed]
            for listed in (book.opening.best, book.opening.possible)
        )
        return replace(book.opening, best=best, possible=possible, source="book", notes=(label,))
    if model.date is None or model.on_day is None:
        return _remembered(position, player, top, top)
    day = scheduled_day(model.date, player.settings.book.refresh_days)
    if day == model.date:
        return _remembered(position, player, top, top)
    ranking = _remembered(Position(model.on_day(day), position.rules), player, top, top)
    schedule = f"The opener is chosen every {player.settings.book.refresh_days} days; its value is as of {day}."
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
        remember("advice", key, asdict(ranking))
    return ranking


def _caveats(ranking: Ranking) -> list[str]:
    caveats = []
    if ranking.source == "shortlist":
        caveats.append("This is the best of a shortlist. --seconds, or `book build --prove`, may prove it best.")
    if ranking.coverage < 1:
        caveats.append(f"The search covers the likeliest words: {percent(ranking.coverage)} of the probability.")
    return caveats
