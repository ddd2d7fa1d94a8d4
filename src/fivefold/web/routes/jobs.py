"""Watching and cancelling a sync, an import or a build."""

from fastapi import APIRouter

from fivefold.web.jobs import Job, Kind
from fivefold.web.services import Shared

router = APIRouter(tags=["jobs"])


@router.get("/jobs/{kind}")
async def job(kind: Kind, services: Shared) -> Job:
    """The latest job of a kind."""
    return services.runners[kind].job


@router.delete("/jobs/{kind}")
async def cancel_job(kind: Kind, services: Shared) -> Job:
    """Ask the job to stop. It is running until it has."""
    services.runners[kind].cancel()
    return services.runners[kind].job
