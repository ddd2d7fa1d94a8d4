"""The application: routes, static files, guards and errors put together."""

from fastapi import FastAPI
from starlette.types import ASGIApp

import fivefold
from fivefold.formats.past_answers import MAX_BYTES
from fivefold.web import failures, files
from fivefold.web.guards import Guards
from fivefold.web.routes import history, jobs, model, play, policies, reviews, status
from fivefold.web.services import Services


def build_app(services: Services) -> ASGIApp:
    app = FastAPI(
        title="fivefold",
        version=fivefold.__version__,
        summary="Advice, reviews and proofs for Wordle and its family.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN.
        redoc_url=None,
        redirect_slashes=False,
        responses=failures.DESCRIBED,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.services = services
    failures.handle(app)
    for module in (status, play, reviews, policies, model, history, jobs):
        app.include_router(module.router, prefix="/api")
    files.serve(app)
    return Guards(app, larger_bodies={"/api/history/import": MAX_BYTES})
