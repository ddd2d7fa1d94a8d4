"""Commands made from operations: the flags come from the signature, and the command only renders."""

import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from typer import Argument, Option

from fivefold.cli.options import SPELLINGS, Json, Reader, parameters_of, with_readers
from fivefold.cli.terminal import draw, notes, print_json, progress_bar
from fivefold.formats.text import File
from fivefold.formats.typed import alternatives
from fivefold.host.files import MAX_FILE_BYTES
from fivefold.operations.declaring import Call, Job, Operation
from fivefold.operations.fields import NEEDED, Field, split_words
from fivefold.results import to_json

R = TypeVar("R")
Command = Callable[..., None]
Parameter = inspect.Parameter


def calls(operation: Operation[Any]) -> Callable[[Command], Command]:
    """For a command that runs the operation itself. Its parameter `call` stands for the operation's flags.

    Its other parameters are its own options, and each replaces any flag of the same name. A docstring that is
    only an example follows the operation's own first paragraph.
    """

    def decorate(command: Command) -> Command:
        own = parameters_of(command)
        readers = {name: _reader(one) for name, one in operation.offered("cli").items() if name not in own}

        def read(values: Mapping[str, Any]) -> Call[Any]:
            given = {name: reader.read(values) for name, reader in readers.items()}
            changed = {name: value for name, value in given.items() if value != operation.fields[name].default}
            return operation.given(changed, "cli")

        flags = [parameter for reader in readers.values() for parameter in reader.parameters]
        flat = with_readers(command, call=Reader(flags, read))
        if (example := inspect.getdoc(command) or "").startswith("Example:"):
            flat.__doc__ = f"{_summary(operation)}\n\n{example}"
        return flat

    return decorate


def renders(operation: Operation[Any]) -> Callable[[Command], Command]:
    """For a command that only shows the result, which is its first parameter. It gets `--json` and a progress bar."""

    def decorate(show: Command) -> Command:
        def command(*, call: Call[Any], json: bool, **own: Any) -> None:
            report(answered(call), functools.partial(show, **own), json=json)

        draw.register(operation.returns, show)
        _, *own = (one.replace(kind=Parameter.KEYWORD_ONLY) for one in parameters_of(show).values())
        json = Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=Json)
        functools.update_wrapper(command, show)
        vars(command)["__signature__"] = inspect.Signature([Parameter("call", Parameter.KEYWORD_ONLY), *own, json])
        return calls(operation)(command)

    return decorate


def answered(call: Call[R], scheduler: str | None = None) -> R:
    """With a progress bar, and on a Dask scheduler's workers if one is named."""
    with progress_bar() as progress:
        if scheduler is None:
            return call.run(Job(progress))
        from fivefold.host.processes import executor_at

        with executor_at(scheduler) as executor:
            return call.run(Job(progress, executor=executor))


def report(result: R, show: Callable[[R], object], *, json: bool, **further: object) -> None:
    """The result, as JSON with any `further` keys or as `show` draws it, and then its notes."""
    if json:
        print_json(to_json(result) | further)
    else:
        show(result)
    notes(getattr(result, "notes", ()))


def _summary(operation: Operation[Any]) -> str:
    """Later paragraphs are for programs."""
    return (inspect.getdoc(operation.function) or "").partition("\n\n")[0]


def _reader(field: Field) -> Reader:
    if spelling := SPELLINGS.get(field.name):
        return Reader.of(spelling)
    assert field.flag
    flag, kind = field.flag, _typed_as(field.kind)
    is_strategy = "--strategy" in (flag.name, f"--{field.name}")
    help = f"{flag.help} Or your own, as file.py:function." if is_strategy else flag.help
    metavar = flag.metavar or ("FILE" if kind in (Path, list[Path]) else None)
    if flag.name == "":
        shown = Argument(metavar=metavar, help=help)
    else:
        shown = Option(flag.name or f"--{field.name.replace('_', '-')}", metavar=metavar, help=help, min=flag.least)
    default = Parameter.empty if field.default is NEEDED else None if field.default == () else field.default

    def read(values: Mapping[str, Any]) -> Any:
        value = values[field.name]
        if value is None:
            return field.default
        if is_strategy:
            return _strategy(value) if isinstance(value, str) else _strategies(value)
        if value == Path("-") and File in alternatives(field.kind):
            return File("The input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        return value

    annotation = Annotated[kind | None, shown]  # type: ignore[valid-type]
    return Reader([Parameter(field.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)], read)


def _typed_as(kind: Any) -> Any:
    """What Typer should read. Where there are alternatives, the operation's check tells them apart."""
    first, *others = (one for one in alternatives(kind) if one is not NoneType)
    if first is File:
        return Path
    if get_origin(first) is tuple:
        return list[_typed_as(get_args(first)[0])]  # type: ignore[misc]
    return first if not others and (first in (bool, int, float, Path) or get_origin(first) is Literal) else str


def _strategy(given: str) -> Any:
    path, _, name = given.rpartition(":")
    if not path.lower().endswith(".py"):
        return given
    from fivefold.host.strategy_files import FileStrategy

    return FileStrategy(path, name)


def _strategies(given: list[str]) -> tuple[Any, ...]:
    parts = (part for text in given for part in ([text] if ".py:" in text.lower() else split_words(text)))
    return tuple(map(_strategy, parts))
