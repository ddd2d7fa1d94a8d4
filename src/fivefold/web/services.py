"""What the routes of one server share."""

import datetime as dt
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, get_args

from fastapi import Depends, Request

from fivefold.engine.loader import building
from fivefold.host.files import read_optional
from fivefold.models.catalog import built_in_model
from fivefold.models.history import STORED
from fivefold.models.model import Model
from fivefold.models.user_words import load_user_words
from fivefold.runtime import current
from fivefold.settings import Settings, load_settings
from fivefold.web import warming
from fivefold.web.jobs import Kind, Runner
from fivefold.web.lanes import Lane, in_background

MODELS_KEPT = 8


class Services:
    def __init__(self, config: Path | None, stop_server: Callable[[], None]) -> None:
        self.stop_server = stop_server
        self._config = config
        self._closing = threading.Event()
        # Checking a row or making a preview never waits behind a search.
        self.quick = Lane(4, self._closing, building)
        self.searches = Lane(2, self._closing, building)
        self.runners: dict[Kind, Runner] = {kind: Runner() for kind in get_args(Kind)}
        self._models: dict[tuple[object, ...], Model] = {}
        self._making_model = threading.Lock()

    def warm_up(self) -> None:
        in_background(lambda: warming.warm_up(self._closing))

    def close(self) -> None:
        self._closing.set()
        for runner in self.runners.values():
            runner.cancel()

    def settings(self) -> Settings:
        return load_settings(read_optional(self._config))

    def model(self, name: str, day: dt.date, settings: Settings) -> Model:
        """Made again whenever something that it rests on changes, here or at the command line."""
        with self._making_model:
            key = (name, day, repr(settings), repr(load_user_words()), current().read(STORED))
            model = self._models.pop(key, None) or built_in_model(name, day, settings)
            self._models = dict([*self._models.items(), (key, model)][-MODELS_KEPT:])
            return model


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
