"""Each thing that a front can ask: one typed function, which returns one dataclass. See `declaring.py`."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from fivefold.errors import InputError
from fivefold.notes import quoted
from fivefold.operations.declaring import Call, Operation


@cache
def routes() -> dict[str, Operation[Any]]:
    """The operations of this package that the page may ask for, by name."""
    modules = [importlib.import_module(module.name) for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    found = [one for module in modules for one in vars(module).values() if isinstance(one, Operation)]
    return {one.route: one for one in found if one.route}


def requested(name: str, fields: object) -> Call[Any]:
    """What a page asks for, as JSON. The server and the site's worker both check it here."""
    if name not in routes():
        raise InputError(f"There is no request {quoted(name)}.")
    if not isinstance(fields, dict):
        raise InputError("The request must be a JSON object.")
    return routes()[name].given(fields, "route")
