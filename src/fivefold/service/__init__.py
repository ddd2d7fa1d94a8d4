"""Each thing that a front can ask, as one typed request and one typed reply.

A request's fields give the command's flags, the route's body and its OpenAPI schema. To add one, write a `Request`
and, if the page should reach it, a line of `REQUESTS`.
"""

import base64
import dataclasses
import importlib
from collections.abc import Mapping
from typing import Any

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.notes import quoted
from fivefold.service.requests import Job, Request, options_of

# Modules load when they are first asked for, so that advice does not wait for the rest.
REQUESTS = {
    "status": "about.StatusRequest",
    "model": "about.ModelRequest",
    "weight": "about.WeightRequest",
    "position": "play.PositionRequest",
    "advice": "play.AdviceRequest",
    "candidates": "play.CandidatesRequest",
    "buckets": "play.BucketsRequest",
    "colours": "colours.ColoursRequest",
    "hint": "play.HintRequest",
    "solve": "play.SolveRequest",
    "evaluate": "strategies.EvaluateRequest",
    "openers": "strategies.OpenersRequest",
    "shares": "reviews.SharesRequest",
    "read": "pictures.ReadRequest",
    "review": "reviews.ReviewRequest",
    "trend": "reviews.TrendRequest",
    "reviews": "reviews.ReviewsRequest",
    "config": "player.ConfigRequest",
    "games": "player.GamesRequest",
    "delete_game": "player.DeleteGameRequest",
    "lessons": "player.LessonsRequest",
    "sheet": "player.SheetRequest",
    "group": "league.GroupRequest",
    "export": "player.ExportRequest",
    "restore": "player.RestoreRequest",
    "prove": "proofs.ProveRequest",
    "explain": "proofs.ExplainRequest",
    "proofs": "proofs.KeptProofsRequest",
    "proof": "proofs.KeptProofRequest",
    "history": "history.HistoryRequest",
    "sync": "history.SyncRequest",
    "forget": "history.ForgetRequest",
    "import": "history.ImportRequest",
}


def request_type(name: str) -> type[Request[Any]]:
    if name not in REQUESTS:
        raise InputError(f"There is no request {quoted(name)}.")
    module, _, attribute = REQUESTS[name].partition(".")
    kind: type[Request[Any]] = getattr(importlib.import_module(f"{__name__}.{module}"), attribute)
    return kind


def from_json(kind: type[Request[Any]], fields: Mapping[str, Any], config: File | None = None) -> Request[Any]:
    """The request that a page sends. A file comes as its `name` and `base64`."""
    if unknown := fields.keys() - options_of(kind, "route").keys():
        raise InputError(f"The request has no field {quoted(min(unknown))}.")

    def typed(value: Any) -> Any:
        if isinstance(value, dict) and value.keys() == {"name", "base64"}:
            return File(value["name"], base64.b64decode(value["base64"]))
        return tuple(map(typed, value)) if isinstance(value, list) else value

    values = {name: typed(value) for name, value in fields.items()}
    if any(field.name == "config" for field in dataclasses.fields(kind)):
        values["config"] = config
    return kind(**values)


def answer_json(request: Request[Any], job: Job) -> dict[str, Any]:
    reply = request.answer(job)
    return dict(reply if isinstance(reply, dict) else reply.to_dict())
