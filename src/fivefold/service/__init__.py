"""Each thing that a front can ask, as one typed request and one typed reply.

A request's fields give the command's flags, the route's body and its OpenAPI schema. To add one, write a `Request`
and, if the page should reach it, a line of `REQUESTS`.
"""

import dataclasses
import importlib
from typing import Any

from fivefold.errors import InputError
from fivefold.formats.text import File
from fivefold.notes import quoted
from fivefold.service.requests import Job, Request, options_of

# Modules load when they are first asked for, so that advice does not wait for the rest.
REQUESTS: dict[str, str] = {}


def request_type(name: str) -> type[Request[Any]]:
    if name not in REQUESTS:
        raise InputError(f"There is no request {quoted(name)}.")
    module, _, attribute = REQUESTS[name].partition(".")
    kind: type[Request[Any]] = getattr(importlib.import_module(f"{__name__}.{module}"), attribute)
    return kind


def as_operations() -> list[Any]:
    """TEMPORARY: the requests that are not yet operations."""
    import inspect
    from typing import Annotated

    from fivefold.operations.declaring import Operation
    from fivefold.operations.fields import Flag
    from fivefold.results import to_json

    def adapted(name: str, kind: Any) -> Any:
        def function(job: Job, **values: Any) -> Any:
            return to_json(kind(**values).answer(job))

        make = inspect.Parameter
        parameters = [make("job", make.KEYWORD_ONLY, annotation=Job)]
        for field, (type_, default, option) in options_of(kind, "route").items():
            flag = Flag(option.help, least=option.least, most=option.most)
            given = make.empty if default is ... else default
            parameters.append(make(field, make.KEYWORD_ONLY, default=given, annotation=Annotated[type_, flag]))
        if any(field.name == "config" for field in dataclasses.fields(kind)):
            parameters.append(make("config", make.KEYWORD_ONLY, default=None, annotation=File | None))
        vars(function)["__signature__"] = inspect.Signature(parameters, return_annotation=dict[str, Any])
        function.__doc__ = kind.__doc__
        return Operation(function, name, True, kind.searches is not Request.searches, kind.most_bytes)

    return [adapted(name, request_type(name)) for name in REQUESTS]
