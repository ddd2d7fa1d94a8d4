"""A user's own strategy, named as `file.py:function`. Only the command line loads one, since it runs their code."""

import runpy
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from fivefold.errors import FivefoldError, InputError
from fivefold.notes import quoted


class FileStrategy:
    """It is pickled as its path and name, so each worker process loads the file for itself."""

    def __init__(self, path: str, name: str) -> None:
        self._path, self.__name__ = Path(path).expanduser().resolve(), name
        _function(self._path, name)

    def __call__(self, split: Any) -> Any:
        try:
            return _function(self._path, self.__name__)(split)
        except FivefoldError:
            raise
        except Exception as error:
            raise _failure(self._path, error) from error


@cache
def _function(path: Path, name: str) -> Callable[[Any], Any]:
    if not path.is_file():
        raise InputError(f"There is no file {path} to take a strategy from.")
    try:
        function: Callable[[Any], Any] | None = runpy.run_path(str(path)).get(name)
    except Exception as error:
        raise _failure(path, error) from error
    if not callable(function):
        raise InputError(f"{path} has no function {quoted(name)}.")
    return function


def _failure(path: Path, error: Exception) -> InputError:
    from traceback import extract_tb

    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(path)]
    return InputError(f"{path}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}")
