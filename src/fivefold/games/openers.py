"""The one ranker of openers, for every game and every measure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from fivefold.games.game import Player, Position, Situated
from fivefold.games.judging import Judge, Nominees, OpenerQuery, Opening
from fivefold.results import INLINE, UNREPORTED

NOUNS = {1: "openers", 2: "pairs", 3: "triples"}


@dataclass(frozen=True)
class Opener:
    words: Opening
    figures: Mapping[str, Any] = field(metadata=INLINE)  # There is always `entropy`.


@dataclass(frozen=True, kw_only=True)
class OpenerRanking(Situated):
    openers: tuple[Opener, ...]  # Best first, unless the worst were asked for.
    proven: bool  # Whether no opening that is left out could have made the list.
    title: str
    games: int | None  # How many games the figures come from, if they are of a sample.
    figure: str = field(metadata=UNREPORTED)  # The one that the ranking follows.


def rank_openers(start: Position, player: Player, query: OpenerQuery) -> OpenerRanking:
    return ranked_by(start.game.judge(start, player, query), start)


def ranked_by(judge: Judge, start: Position) -> OpenerRanking:
    query = judge.query

    def in_order(openings: Sequence[Opening]) -> list[Opening]:
        costs = dict(zip(openings, judge.costs(openings), strict=True))
        return sorted(costs, key=costs.__getitem__, reverse=query.worst)

    nominees = Nominees(query.given, True, len(query.given)) if query.given else judge.nominees()
    listed = in_order(nominees.openings)[: None if query.given else query.top]
    figures = dict(zip(listed, judge.figures(listed), strict=True))
    return OpenerRanking(
        position=start,
        openers=tuple(Opener(words, figures[words]) for words in in_order(listed)),
        proven=nominees.proven,
        title=f"{_scope(query, nominees)}, by {judge.measure}",
        games=judge.games,
        figure=judge.figure,
        notes=tuple(dict.fromkeys([*start.model.notes, *judge.notes])),
    )


def _scope(query: OpenerQuery, nominees: Nominees) -> str:
    if query.given:
        return "The openers given"
    end, noun = "worst" if query.worst else "best", NOUNS[query.length]
    if nominees.proven:
        return f"The {end} {noun} of all {nominees.tried:,} words"
    return f"The {end} of {nominees.tried:,} {noun} tried"
