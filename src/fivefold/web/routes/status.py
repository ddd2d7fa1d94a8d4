"""The server itself."""

import datetime as dt
from typing import Any

from fastapi import APIRouter
from pydantic import Field

import fivefold
from fivefold.engine.loader import building as compiling
from fivefold.games.game import FAMILIES
from fivefold.games.wordle.strategies import NAMED
from fivefold.models.catalog import MODEL_NAMES
from fivefold.rules.calendar import today
from fivefold.web.routes.shapes import Reply
from fivefold.web.services import Shared

router = APIRouter(tags=["server"])


class StatusReply(Reply):
    version: str
    today: dt.date
    compiling: bool = Field(description="Whether kernels are being compiled, which happens once after an install.")
    searches: int = Field(description="How many are running or waiting.")
    games: list[str]
    models: list[str]
    strategies: list[str]


@router.get("/status", response_model=StatusReply)
async def status(services: Shared) -> Any:
    """What the server offers, and how busy it is."""
    return {
        "version": fivefold.__version__,
        "today": today(),
        "compiling": compiling(),
        "searches": services.searches.occupants,
        "games": list(FAMILIES),
        "models": MODEL_NAMES,
        "strategies": ["optimal", *NAMED, "percentile:0.5"],
    }


@router.post("/stop", status_code=204)
async def stop(services: Shared) -> None:
    """Stop the server. A launcher with no terminal has no Ctrl-C."""
    services.stop_server()
