"""The tables of advice, filled from the valuer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from fivefold.engine.arrays import Flags
from fivefold.errors import CancelledError, OutOfBudget
from fivefold.games.advice import Ranking, Source, Suggestion, Value
from fivefold.games.game import Player, Position
from fivefold.games.wordle.lines import Line
from fivefold.games.wordle.safety import Follower, may_matter
from fivefold.games.wordle.space import MAX_TABLE_BYTES, table_bytes
from fivefold.games.wordle.valuer import MOST_VALUED, SearchValuer, leading
from fivefold.notes import Note, joined

TOO_MANY = Note("top_cut", count=MOST_VALUED)
VISIBLE_GUESSES = 0.0005  # A smaller difference does not show in a table.
WORDS_NAMED = 4


def ranking(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """With `possible` 0, only the best guesses are wanted, and no figure that would need more search."""
    valuer, pending = SearchValuer(position, player), player.pending_openers(position)
    words = len(valuer.support.candidates)
    if table_bytes(words, position.model.lexicon) > MAX_TABLE_BYTES:
        return _unvalued(pending[0]) if pending else _by_entropy(position, player, top, possible, words)
    if pending:
        return _forced(valuer, pending)
    return _ranked(valuer, top, possible) if possible else _best_only(valuer, top)


def _best_only(valuer: SearchValuer, top: int) -> Ranking:
    best = _shown(valuer, _listed(valuer, (top, valuer.playable))[0], top, valuer.playable, {})
    return Ranking(best, [], _source(valuer), valuer.support.coverage, valuer.nodes)


def _ranked(valuer: SearchValuer, top: int, possible: int) -> Ranking:
    follower = Follower(valuer.player)
    could_win = valuer.playable & valuer.could_win
    possible = 0 if valuer.player.detail == "best" else possible
    best, known, winners = _listed(valuer, (top, valuer.playable), (top, valuer.known), (possible, could_win))
    if known and best and leading(best[0], known[0]) is not known[0]:
        known = [best[0], *known][:top]

    leaders = {one.word: one for one in (*best[:1], *known[:1])}
    losses = {word: _loss(valuer, follower, one, (word,)) for word, one in leaders.items()}
    listed = [*best, *known, *winners]
    notes = [note for leader in leaders.values() if (note := _protection(valuer, follower, leader, listed))]
    if top > MOST_VALUED == len(best):
        notes.append(TOO_MANY)
    return Ranking(
        best=_shown(valuer, best, top, valuer.playable, losses),
        possible=_shown(valuer, winners, possible, could_win, losses),
        familiar=_shown(valuer, known, top, valuer.known, losses),
        source=_source(valuer),
        coverage=valuer.support.coverage,
        nodes=valuer.nodes + follower.nodes,
        notes=tuple(notes),
    )


def _source(valuer: SearchValuer) -> Source:
    return "search" if valuer.proves_best else "shortlist"


def _listed(valuer: SearchValuer, *tables: tuple[int, Flags]) -> list[list[Value]]:
    """So many guesses among some words, for each table.

    The first of each is settled before any others are looked at, so it does not depend on the counts. A long table
    values guesses from beyond the shortlist, and one of those cannot take its place.
    """
    exact = valuer.proves_best
    lists = [valuer.ranked(1, among, exact=exact) if count else [] for count, among in tables]
    for values, (count, among) in zip(lists, tables, strict=True):
        if values and count > 1:
            first, ranked = values[0], valuer.ranked(count, among, exact=exact)
            values += [one for one in ranked if one.word != first.word and one.cost >= first.cost][: count - 1]
    return lists


def _shown(
    valuer: SearchValuer, values: list[Value], count: int, among: Flags, losses: Mapping[str, float | None]
) -> list[Suggestion]:
    """Where there was no time to value `count` guesses, promising ones follow with no figures."""
    shown = [_suggestion(one, valuer.player, losses.get(one.word)) for one in values]
    if len(shown) < count and (valuer.stopped or not valuer.proves_best):
        valued = {one.word for one in values}
        shown += [Suggestion(word=word) for word in valuer.promising(count, among) if word not in valued]
        return shown[: min(count, MOST_VALUED)]
    return shown


def _forced(valuer: SearchValuer, line: Line) -> Ranking:
    position, follower = valuer.position, Follower(valuer.player)
    try:
        value = valuer.value(*line)
    except CancelledError:
        return _unvalued(line[0])
    forced = _suggestion(value, valuer.player, _loss(valuer, follower, value, line))
    possible = [forced] if valuer.could_win[position.model.lexicon.index[forced.word]] else []
    return Ranking([forced], possible, "forced", value.coverage, valuer.nodes + follower.nodes)


def _unvalued(word: str) -> Ranking:
    return Ranking([Suggestion(word=word)], [], "forced")


def _by_entropy(position: Position, player: Player, top: int, possible: int, words: int) -> Ranking:
    from fivefold.games.wordle import strategies

    quick = strategies.rank(position, replace(player, strategy="entropy"), top, possible)
    return replace(quick, notes=(Note("too_large", words=words),))


def _suggestion(value: Value, player: Player, followed: float | None) -> Suggestion:
    """`followed` is the chance of losing, if that was found by following the advice."""
    shown = Suggestion(word=value.word, cost=value.cost, expected_guesses=value.guesses, exact=value.exact)
    if player.objective.kind == "within":
        return replace(shown, within_probability=1 - value.loss)
    return replace(shown, loss_probability=value.loss if value.is_played_as_planned else followed)


def _may_follow(player: Player) -> bool:
    """Advice under a clock is not a function of the position, so it cannot be followed ahead."""
    return player.objective.kind == "mean" and player.detail != "best" and player.budget.seconds is None


def _loss(valuer: SearchValuer, follower: Follower, value: Value, line: Line) -> float | None:
    position, player = valuer.position, valuer.player
    wanted = player.detail == "full" or may_matter(value, valuer)
    if wanted and _may_follow(player) and not value.is_played_as_planned:
        with suppress(CancelledError):
            return follower.loss_probability(position, line)
    return None


def _protection(valuer: SearchValuer, follower: Follower, leader: Value, listed: Sequence[Value]) -> Note | None:
    """Why `leader` stands above the quickest word that is listed, if that is another."""
    quickest = min((one for one in listed if one.cost >= leader.cost), key=lambda one: one.guesses)
    slower_by, display = leader.guesses - quickest.guesses, valuer.position.model.display
    if slower_by < VISIBLE_GUESSES or valuer.player.objective.kind != "mean":
        return None
    facts = {"word": display(leader.word), "quicker": display(quickest.word), "guesses": slower_by}
    with suppress(CancelledError, OutOfBudget):
        if _may_follow(valuer.player) and (saved := follower.saved(valuer, leader.word, quickest.word)):
            return Note("protects", words=_in_a_sentence([display(word) for word in saved]), **facts)
    return Note("safer", **facts)


def _in_a_sentence(words: list[str]) -> str:
    if len(words) > WORDS_NAMED:
        words = [*words[: WORDS_NAMED - 1], f"{len(words) - WORDS_NAMED + 1:,} more"]
    return joined(words)
