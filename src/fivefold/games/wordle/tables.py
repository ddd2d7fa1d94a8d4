"""The tables of advice, filled from the valuer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fivefold.engine.arrays import Flags
from fivefold.errors import CancelledError, OutOfBudget
from fivefold.games.advice import Ranking, Source, Suggestion, Value
from fivefold.games.candidates import candidates_of
from fivefold.games.game import Player, Position
from fivefold.games.wordle.safety import Follower, may_matter
from fivefold.games.wordle.space import MAX_TABLE_BYTES, table_bytes
from fivefold.games.wordle.valuer import MOST_VALUED, Line, SearchValuer
from fivefold.notes import Note

TOO_MANY = Note(
    "top_cut", "Only the best {count} are listed, because the others could not be proven.", count=MOST_VALUED
)


def ranking(position: Position, player: Player, top: int, possible: int) -> Ranking:
    """With `possible` 0, only the best guesses are wanted, and no figure that would need more search."""
    valuer, pending = SearchValuer(position, player), player.pending_openers(position)
    words = len(valuer.support.candidates)
    if table_bytes(words, position.model.lexicon) > MAX_TABLE_BYTES:
        return _unvalued(pending[0]) if pending else _by_entropy(position, player, top, possible, words)
    if pending:
        return _forced(valuer, pending)

    # The first choice is settled before the others are looked at, so it does not depend on `top`.
    first = valuer.ranked(1)
    proven = valuer.has_proven_best
    masks = {"best": valuer.playable}
    lists = {"best": _listed(valuer, first, top, valuer.playable, proven)}
    if possible and first:
        masks["known"] = valuer.known
        lists["known"] = _listed(valuer, [valuer.familiar(exact=proven)], top, valuer.known, proven)
    if possible and player.detail != "best":
        masks["possible"] = valuer.playable & position.model.flags(position.candidates)
        leader = [one for one in first if one.word in position.candidates]
        lists["possible"] = _listed(valuer, leader, possible, masks["possible"], proven)

    losses, notes, follower = {}, [], Follower(player)
    if possible and first:
        leaders = list({one.word: one for one in (lists["best"][0], lists["known"][0])}.values())
        losses = {one.word: _loss(valuer, follower, one, (one.word,)) for one in leaders}
        notes = _protections(valuer, follower, leaders, [one for values in lists.values() for one in values])

    def shown(name: str, count: int) -> list[Suggestion]:
        if name not in lists:
            return []
        listed = [_suggestion(one, player, losses.get(one.word)) for one in lists[name]]
        if len(listed) < count and (valuer.stopped or not proven):  # The rest were not valued.
            valued = {one.word for one in listed}
            others = valuer.promising(count, masks[name])
            listed = [*listed, *(Suggestion(word=word) for word in others if word not in valued)][:MOST_VALUED]
        return listed[:count]

    best = shown("best", top)
    if top > MOST_VALUED == len(best):
        notes.append(TOO_MANY)
    source: Source = "search" if proven else "shortlist"
    nodes = valuer.nodes + follower.nodes
    coverage = valuer.support.coverage
    return Ranking(best, shown("possible", possible), source, coverage, nodes, tuple(notes), shown("known", top))


def _listed(valuer: SearchValuer, leader: list[Value], count: int, among: Flags, exact: bool) -> list[Value]:
    """`leader`, if there is one yet, and then the next best."""
    leader = leader or valuer.ranked(1, among, exact=exact)
    if count == 1 or not leader:
        return leader
    others = [one for one in valuer.ranked(count, among, exact=exact) if one.word != leader[0].word]
    return [*leader, *others][:count]


def _forced(valuer: SearchValuer, line: Line) -> Ranking:
    position, follower = valuer.position, Follower(valuer.player)
    try:
        value = valuer.value(*line)
    except CancelledError:
        return _unvalued(line[0])
    forced = _suggestion(value, valuer.player, _loss(valuer, follower, value, line))
    possible = [forced] if forced.word in position.derived(candidates_of).weight_of(position.model) else []
    return Ranking([forced], possible, "forced", value.coverage, valuer.nodes + follower.nodes)


def _unvalued(word: str) -> Ranking:
    return Ranking([Suggestion(word=word)], [], "forced")


def _by_entropy(position: Position, player: Player, top: int, possible: int, words: int) -> Ranking:
    from fivefold.games.wordle import strategies

    text = "{words:,} words are too many to search. Until fewer are left, guesses are ranked by entropy."
    quick = strategies.rank(position, replace(player, strategy="entropy"), top, possible)
    return replace(quick, notes=(Note("too_large", text, words=words),))


def _suggestion(value: Value, player: Player, followed: float | None) -> Suggestion:
    """`followed` is the chance of losing, if that was found by following the advice."""
    shown = Suggestion(word=value.word, cost=value.cost, expected_guesses=value.guesses, exact=value.exact)
    if player.objective.kind == "within":
        return replace(shown, within_probability=1 - value.loss)
    return replace(shown, loss_probability=value.loss if _is_played_as_planned(value) else followed)


def _is_played_as_planned(value: Value) -> bool:
    """Whether later advice will find the very strategy that this value is of."""
    return value.exact and value.coverage == 1


def _may_follow(player: Player) -> bool:
    """Advice under a clock is not a function of the position, so it cannot be followed ahead."""
    return player.objective.kind == "mean" and player.detail != "best" and player.budget.seconds is None


def _loss(valuer: SearchValuer, follower: Follower, value: Value, line: Line) -> float | None:
    position, player = valuer.position, valuer.player
    wanted = player.detail == "full" or may_matter(value, valuer)
    if wanted and _may_follow(player) and not _is_played_as_planned(value):
        with suppress(CancelledError):
            return follower.loss_probability(position, line)
    return None


def _protections(
    valuer: SearchValuer, follower: Follower, leaders: Sequence[Value], listed: Sequence[Value]
) -> list[Note]:
    if _may_follow(valuer.player):
        with suppress(CancelledError, OutOfBudget):
            return [note for leader in leaders if (note := follower.protection(valuer, leader, listed))]
    return []
