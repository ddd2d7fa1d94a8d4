"""A game in progress: its position, advice, buckets and hints."""

import threading
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from fivefold.coach import hints
from fivefold.games.candidates import board_of, buckets_of
from fivefold.games.squardle.game import grid_details
from fivefold.web.routes.shapes import ModelFacts, Name, PositionQuery, Reply, RuleFacts, Word, player_of
from fivefold.web.services import Shared

MOST_ASKED_SECONDS = 30
CUT_SHORT = "The search reached the page's time limit, so this is the best that it had found."

router = APIRouter(tags=["play"])


class PositionReply(Reply):
    rows: list[str] = Field(description="In canonical form.")
    remaining: list[int] = Field(description="How many words each hidden word could still be.")
    won: bool
    over: bool
    rules: RuleFacts
    model: ModelFacts


@router.post("/position", response_model=PositionReply)
async def position(query: PositionQuery, request: Request, services: Shared) -> Any:
    """Check rows, without searching. Squardle adds the fields that describe its grid."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        now = query.position(services)
        return {
            "rows": list(map(str, now.rows)),
            "remaining": now.remaining,
            "won": now.won,
            "over": now.over,
            "rules": now.rules.to_dict(),
            "model": now.model.to_dict(),
            **(grid_details(now) if query.game == "squardle" else {}),
        }

    return await services.quick.run(request, work)


class AdviceQuery(PositionQuery):
    strategy: Name = "optimal"
    top: int = Field(default=5, ge=1, le=50)
    seconds: float | None = Field(default=None, gt=0, le=MOST_ASKED_SECONDS, description="In place of the node budget.")
    candidates: int | None = Field(
        default=None, ge=0, description="The most words to list for each board. Default: all."
    )


class Candidate(Word):
    probability: float


class Board(Reply):
    remaining: int
    solved: bool
    candidates: list[Candidate]


class Suggestion(Word):
    expected_guesses: float | None
    exact: bool
    entropy: float | None
    win_probability: float | None
    expected_remaining: float | None
    worst_bucket: int | None
    loss_probability: float | None


class AdviceReply(Reply):
    boards: list[Board]
    suggestions: list[Suggestion]
    possible_suggestions: list[Suggestion]
    coverage: float
    source: str
    nodes: int
    notes: list[str]
    rules: RuleFacts
    model: ModelFacts


@router.post("/advice", response_model=AdviceReply)
async def advice(query: AdviceQuery, request: Request, services: Shared) -> Any:
    """What `fivefold suggest --json` prints. Closing the connection cancels the search."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        now = query.position(services)
        given = now.game.advise(now, player_of(services, cancel, query.strategy, query.seconds), query.top)
        if cancel.is_set():
            given = replace(given, notes=(*given.notes, CUT_SHORT))
        cut = slice(query.candidates)
        listed = [replace(one, words=one.words[cut], probabilities=one.probabilities[cut]) for one in given.boards]
        reply = replace(given, boards=tuple(listed)).to_dict()
        for board, whole in zip(reply["boards"], given.boards, strict=True):
            board["remaining"] = whole.remaining
        return reply | {"rules": now.rules.to_dict()}

    return await (services.searches if query.strategy == "optimal" else services.quick).run(request, work)


class BoardQuery(PositionQuery):
    board: int = Field(default=0, description="Counted from 0.")


@router.post("/candidates", response_model=Board)
async def candidates(query: BoardQuery, request: Request, services: Shared) -> Any:
    """Every word that one board could still be, likeliest first, without searching."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        now = query.position(services)
        board = board_of(now, query.board)
        listed = [one._asdict() | {"offensive": one.word in now.model.offensive} for one in board.candidates]
        return {"remaining": board.remaining, "solved": board.solved, "candidates": listed}

    return await services.quick.run(request, work)


class BucketsQuery(BoardQuery):
    guess: Name


class Bucket(Reply):
    feedback: str
    probability: float
    words: list[Word]


class BucketsReply(Reply):
    buckets: list[Bucket]


@router.post("/buckets", response_model=BucketsReply)
async def buckets(query: BucketsQuery, request: Request, services: Shared) -> Any:
    """How a guess would split the words left on a board, likeliest first."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        now = query.position(services)
        return {
            "buckets": [
                one._asdict() | {"words": [{"word": w, "offensive": w in now.model.offensive} for w in one.words]}
                for one in buckets_of(now, query.guess, query.board)
            ]
        }

    return await services.quick.run(request, work)


class HintQuery(PositionQuery):
    level: int = Field(default=1, ge=1, le=hints.LEVELS, description="The count, a useful letter, or a good guess.")


class Hint(Reply):
    level: int
    lines: list[str] = Field(description="A sentence for each level so far.")


class HintReply(Reply):
    hint: Hint
    notes: list[str]


@router.post("/hint", response_model=HintReply)
async def hint(query: HintQuery, request: Request, services: Shared) -> Any:
    """What `fivefold suggest --hint --json` prints."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        return hints.hint(query.position(services), player_of(services, cancel), query.level).to_dict()

    return await services.searches.run(request, work)
