"""Turning a request's fields into a command's options."""

import dataclasses
import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from fivefold.cli.options import SPELLINGS
from fivefold.formats.text import File
from fivefold.host.files import MAX_FILE_BYTES, read_file
from fivefold.service import requests

Parameter = inspect.Parameter
Reader = tuple[list[Parameter], Callable[..., Any]]  # Options, and what makes one value of them.


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a request, or a dataclass of options. Typer sees its fields, and the command gets it whole."""
    own = inspect.signature(command, eval_str=True).parameters
    readers = {name: _reader(parameter) for name, parameter in own.items()}
    parameters = [one.replace(kind=Parameter.KEYWORD_ONLY) for listed, _ in readers.values() for one in listed]

    @functools.wraps(command)
    def flat(**values: Any) -> None:
        command(**_read(readers, values))

    flat.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flat


def _read(readers: dict[str, Reader], values: dict[str, Any]) -> dict[str, Any]:
    return {name: read(**{one.name: values[one.name] for one in listed}) for name, (listed, read) in readers.items()}


def _reader(parameter: Parameter) -> Reader:
    kind = parameter.annotation
    if not dataclasses.is_dataclass(kind) or not isinstance(kind, type):
        return [parameter], lambda **values: values[parameter.name]
    if not (offered := requests.options_of(kind, "cli")):
        return list(inspect.signature(kind).parameters.values()), kind
    readers = {name: _field_reader(name, *declared) for name, declared in offered.items()}
    return [one for listed, _ in readers.values() for one in listed], lambda **values: kind(**_read(readers, values))


def _field_reader(name: str, kind: Any, default: Any, option: requests.Option) -> Reader:
    if spelling := SPELLINGS.get(name):
        return list(inspect.signature(spelling).parameters.values()), spelling
    metavar = option.metavar
    convert: Callable[[Any], Any] | None = None
    if File in (kind, *get_args(kind)):
        kind, metavar, convert = Path | None, "FILE", _file
    elif tuple[str, ...] in (kind, *get_args(kind)):
        kind, convert = list[str] | None, requests.split_words
    if option.flag == "--strategy" or name == "strategy":
        option = option._replace(help=f"{option.help} Or your own, as file.py:function.")
        convert = _strategies if convert else _strategy
    if option.flag == "":
        shown: Any = Argument(metavar=metavar, help=option.help)
    else:
        flag = option.flag or f"--{name.replace('_', '-')}"
        shown = Option(flag, metavar=metavar, help=option.help, min=option.least)
    given = Parameter.empty if default is ... else None if convert not in (None, _strategy) else default
    parameter = Parameter(name, Parameter.KEYWORD_ONLY, default=given, annotation=Annotated[kind, shown])

    def read(**values: Any) -> Any:
        return default if values[name] is None else convert(values[name]) if convert else values[name]

    return [parameter], read


def _file(path: Any) -> File:
    return File("The input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)) if str(path) == "-" else read_file(path)


def _strategy(given: str) -> Any:
    path, _, name = given.rpartition(":")
    if not path.lower().endswith(".py"):
        return given
    from fivefold.host.strategy_files import FileStrategy

    return FileStrategy(path, name)


def _strategies(given: list[str]) -> tuple[Any, ...]:
    parts = (part for text in given for part in ([text] if ".py:" in text.lower() else requests.split_words(text)))
    return tuple(map(_strategy, parts))
