"""Exact advice, reviews and proofs for Wordle and its family.

The names in `__all__` are the public API. Every submodule is private and may change.
"""

import importlib.util
import logging
from typing import TYPE_CHECKING

from fivefold.version import VERSION

__version__ = VERSION

logging.getLogger(__name__).addHandler(logging.NullHandler())

if TYPE_CHECKING:
    from fivefold.library import *  # noqa: F403
else:
    # The library loads at its first use, so that a command loads only its own part of the package.

    def __getattr__(name: str) -> object:
        is_special = name.startswith("_") and name != "__all__"
        if not is_special and not importlib.util.find_spec(f"{__name__}.{name}"):
            library = importlib.import_module(f"{__name__}.library")
            if name in ("__all__", *library.__all__):
                return getattr(library, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
