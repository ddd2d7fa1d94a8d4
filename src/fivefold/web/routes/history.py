"""The NYT's past answers: how many are stored, and getting more. No route lists them."""

import datetime as dt
from typing import Any

from fastapi import APIRouter, Request
from pydantic import Field

from fivefold.formats.text import File
from fivefold.host.sync import sync_history
from fivefold.models.history import Update, load_history
from fivefold.models.importing import import_history
from fivefold.rules.calendar import today
from fivefold.web.jobs import Job
from fivefold.web.routes.shapes import Reply
from fivefold.web.services import Shared

FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

router = APIRouter(tags=["history"])


class Gap(Reply):
    first: dt.date = Field(alias="from")
    to: dt.date


class HistoryReply(Reply):
    days: int
    first: dt.date | None = Field(alias="from")
    to: dt.date | None
    gaps: list[Gap]
    missing_days: int
    undated_words: int
    synced: bool


@router.get("/history", response_model=HistoryReply)
def history() -> Any:
    """The stored range and its gaps."""
    return load_history().status(today())


@router.post("/history/sync", status_code=202)
async def sync(services: Shared) -> Job:
    """Start fetching past answers from the NYT, up to yesterday, as the `history` job."""
    return services.runners["history"].start("Syncing", lambda progress, cancel: _told(sync_history(progress, cancel)))


@router.post("/history/import", status_code=202, openapi_extra=FILE_BODY)
async def import_file(request: Request, services: Shared, replace: bool = False) -> Job:
    """Start importing the file that is the body, as the `history` job. `replace` lets it win over stored days."""
    content = await request.body()
    return services.runners["history"].start(
        "Importing",
        lambda progress, cancel: _told(
            import_history(File("The file", content), replace=replace, progress=progress, cancel=cancel)
        ),
    )


def _told(update: Update) -> dict[str, Any]:
    return update.history.status(today()) | update.to_dict()
