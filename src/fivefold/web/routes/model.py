"""What a model believes, and why."""

import datetime as dt
import threading
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from fivefold.models.catalog import stored_inputs
from fivefold.models.explaining import explain_weight, mix_over_time
from fivefold.models.history import load_history
from fivefold.notes import note_fields
from fivefold.rules.calendar import parse_day
from fivefold.settings import Settings, walk
from fivefold.web.routes.shapes import ModelFacts, ModelQuery, Name, Reply, Word
from fivefold.web.services import Shared

router = APIRouter(tags=["model"])


class Setting(Reply):
    name: str
    value: Any
    default: Any
    help: str


class Mix(Reply):
    date: dt.date
    shares: dict[str, float]


class ModelReply(Reply):
    model: ModelFacts
    notes: list[str]
    settings: list[Setting]
    mix: list[Mix] = Field(description="The editor's mix of kinds of answer, for each stored day before `date`.")


@router.post("/model", response_model=ModelReply)
async def model(query: ModelQuery, request: Request, services: Shared) -> Any:
    """A model, the settings in force, and the editor's mix over time."""

    def work(cancel: threading.Event) -> dict[str, Any]:
        settings, chosen = services.settings(), query.load(services)
        defaults = {name: value for name, _, value, _ in walk(Settings())}
        mix = mix_over_time(load_history().before(parse_day(query.date)), settings)
        return {
            "model": chosen.to_dict(),
            **note_fields(chosen.notes),
            "settings": [
                {"name": name, "value": value, "default": defaults[name], "help": spec.help}
                for name, _, value, spec in walk(settings)
            ],
            "mix": [{"date": one.day, "shares": one.shares} for one in mix],
        }

    return await services.quick.run(request, work)


class WeightQuery(ModelQuery):
    word: Name


class Reason(Reply):
    name: str
    factor: float


class WeightReply(Word):
    probability: float
    rank: int | None
    kind: str | None
    used_on: list[dt.date]
    reasons: list[Reason] = Field(description="Their factors multiply to the probability.")


@router.post("/weight", response_model=WeightReply)
async def weight(query: WeightQuery, request: Request, services: Shared) -> Any:
    """Why a word has its weight."""

    def work(cancel: threading.Event) -> dict[str, object]:
        name = query.model_name(services)
        occasion = stored_inputs(name, parse_day(query.date), services.settings())
        return explain_weight(name, occasion, query.word).to_dict()

    return await services.quick.run(request, work)
