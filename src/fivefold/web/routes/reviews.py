"""Reviews of played games, and the trend of the saved ones."""

import datetime as dt
import threading
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from fivefold.coach import review as reviewing
from fivefold.coach.played import Played, played_game, rules_for
from fivefold.coach.report import review_without_spoilers
from fivefold.coach.saved import Trend, load_games, save_game
from fivefold.errors import CancelledError, InputError, RefusedError
from fivefold.formats.shares import Share, read_shares
from fivefold.games.game import Position, Rules, game_named
from fivefold.rules.calendar import parse_day
from fivefold.web.routes.shapes import ModelFacts, Name, PositionQuery, Query, Reply, RuleFacts, player_of
from fivefold.web.services import Services, Shared

Pasted = Annotated[str, Field(max_length=20_000, description="A pasted share, or guesses.")]
TOO_LONG = "The review reached the page's time limit. `fivefold review` has none."

router = APIRouter(tags=["review"])


class SharesQuery(Query):
    text: Pasted


class ShareFacts(Reply):
    title: str
    game: str | None
    day: dt.date | None
    hard: bool
    turns: list[int | None] = Field(description="The turn on which each board fell; null for a miss.")
    colours: list[list[str]] = Field(description="By board, then by row.")
    words: list[str] = Field(description="If there are none, a review needs `guess_count` of them as its rows.")
    guess_count: int | None


class SharesReply(Reply):
    shares: list[ShareFacts]
    notes: list[str] = Field(description="If it holds no game, why not.")


@router.post("/shares", response_model=SharesReply)
def shares(query: SharesQuery) -> Any:
    """What a pasted text tells of each game in it."""
    try:
        return {"shares": [share.to_dict() for share in read_shares(query.text)], "notes": []}
    except InputError as error:  # Usual for a text that is still being typed.
        return {"shares": [], "notes": [str(error)]}


class ReviewQuery(PositionQuery):
    """The rows may be bare guesses. Unless a date is given, a share's own day is used."""

    text: Pasted = ""
    pick: int = Field(default=0, ge=0, description="Which game of the text, counted from 0.")
    no_spoilers: bool = False
    save: bool = Field(default=False, description="Keep the game, for the trend.")

    def played(self, services: Services) -> Played:
        found = read_shares(self.text) if self.text else [Share()]
        if self.pick >= len(found):
            raise InputError(f"The text has no game {self.pick + 1}.")
        share = found[self.pick]
        day = share.day if self.date == "today" else parse_day(self.date)
        rules = rules_for(share, Rules(self.game, self.mode, sequence=self.sequence))
        model = self.model_copy(update={"date": str(day or self.date)}).load(services, rules.game)
        return played_game(Position(model, rules), self.rows, self.answers, share, day)


class ReviewedRow(Reply):
    word: str
    feedback: str
    best: str
    best_offensive: bool
    skill: int
    luck: int
    skill_cost: float
    luck_cost: float
    skill_text: str
    luck_text: str


class ReviewReply(Reply):
    rows: list[ReviewedRow]
    expected_at_start: float
    skill: int
    luck: int
    won: bool
    score: int | None
    share: dict[str, str]
    model: ModelFacts
    rules: RuleFacts
    notes: list[str]


@router.post("/review", response_model=ReviewReply)
async def review(query: ReviewQuery, request: Request, services: Shared) -> Any:
    """What `fivefold review --json` prints."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        try:
            reviewed = reviewing.review(query.played(services), player_of(services, cancel))
        except CancelledError:
            raise RefusedError(TOO_LONG) from None
        if query.save:
            save_game(reviewed)
        return (review_without_spoilers(reviewed) if query.no_spoilers else reviewed).to_dict()

    return await services.searches.run(request, work)


class SavedFacts(Reply):
    date: dt.date
    score: int
    won: bool
    skill: int
    luck: int


class TrendReply(Reply):
    game: str
    games: list[SavedFacts]
    distribution: dict[str, int]
    other_games: list[str]


@router.get("/trend", response_model=TrendReply)
def trend(game: Name = "wordle") -> Any:
    """What `fivefold review --stats --json` prints."""
    return Trend.of(load_games(), game_named(game).name).to_dict()
