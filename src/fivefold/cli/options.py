"""The options that are the command line's own, and the flags of operations that it spells in its own way."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from fivefold.cli.terminal import note
from fivefold.errors import InputError
from fivefold.host.files import read_file
from fivefold.notes import counted
from fivefold.rules.clues import Mode
from fivefold.rules.feedback import Row, split_rows

BUILT_IN = "built-in"

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Top = Annotated[int, Option(min=1, metavar="N", help="How many to list.")]
Seed = Annotated[int, Option(min=0, metavar="N", help="The seed of anything random.")]
Workers = Annotated[int | None, Option(min=1, max=1024, metavar="N", help="Cores to use. Default: all.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")]
Config = Annotated[Path | None, Option(metavar="FILE", help="Settings, as TOML.")]
Hard = Annotated[bool, Option("--hard", help="The game's hard mode: keep greens and reuse revealed letters.")]
Strict = Annotated[bool, Option("--strict", help="Allow only guesses that fit every clue.")]
Openers = Annotated[
    list[str] | None, Option("--opener", metavar="WORD", help="A fixed first guess; repeat for a sequence.")
]
Images = Annotated[
    list[Path] | None,
    Option("--image", metavar="FILE", help="Read the rows from a screenshot; repeat for boards that it misses."),
]
BlacklistFile = Annotated[
    str | None,
    Option("--blacklist", metavar="FILE", help=f"The words that Quordle rejects; remembered. {BUILT_IN} resets it."),
]


def parameters_of(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function, eval_str=True).parameters


class Reader(NamedTuple):
    """Some of a command's options, and what makes one value of them."""

    parameters: list[inspect.Parameter]
    read: Callable[[Mapping[str, Any]], Any]

    @classmethod
    def of(cls, make: Callable[..., Any]) -> "Reader":
        """From a function or a dataclass whose parameters are options."""
        parameters = parameters_of(make)
        return cls(list(parameters.values()), lambda values: make(**{name: values[name] for name in parameters}))


def with_readers(command: Callable[..., None], **special: Reader) -> Callable[..., None]:
    """Let a command take dataclasses of options. Typer sees their fields, and the command gets each one whole."""
    readers = {name: special.get(name) or _reader(one) for name, one in parameters_of(command).items()}
    parameters = [one.replace(kind=one.KEYWORD_ONLY) for reader in readers.values() for one in reader.parameters]

    @functools.wraps(command)
    def flat(**values: Any) -> None:
        command(**{name: reader.read(values) for name, reader in readers.items()})

    vars(flat)["__signature__"] = inspect.Signature(parameters)
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flat


def _reader(parameter: inspect.Parameter) -> Reader:
    if dataclasses.is_dataclass(kind := parameter.annotation) and isinstance(kind, type):
        return Reader.of(kind)
    return Reader([parameter], lambda values: values[parameter.name])


def mode_of(hard: Hard = False, strict: Strict = False) -> Mode:
    return "strict" if strict else "hard" if hard else "normal"


def typed_rows(
    rows: Annotated[
        list[str] | None,
        Argument(metavar="[ROW]...", help="A guess and its colours: crane:..y.g (grey ., yellow y, green g)."),
    ] = None,
    guess: Annotated[list[str] | None, Option(metavar="WORD", help="A guess; repeat with --feedback.")] = None,
    feedback: Annotated[list[str] | None, Option(metavar="COLOURS", help="Its colours, such as 00102.")] = None,
) -> tuple[Row, ...]:
    """The game checks them. Feedback is empty where there was none."""
    guesses, colours = guess or [], feedback or []
    if rows and guesses:
        raise InputError("Give the rows either as arguments or with --guess, so that their order is clear.")
    if colours and len(colours) != len(guesses):
        raise InputError(f"There are {len(guesses)} --guess and {len(colours)} --feedback; they come in pairs.")
    return (*split_rows(rows or ()), *map(Row, guesses, colours or [""] * len(guesses)))


def _daily(
    daily: Annotated[bool, Option("--daily", help="Take the answers from the daily puzzle of --date.")] = False,
    blacklist: BlacklistFile = None,
) -> bool:
    if blacklist:
        change_blacklist(blacklist)
    return daily


def _workers(workers: Workers = None) -> int | None:
    return workers


# Each function's parameters are the options that stand for a field, and it returns the field's value.
SPELLINGS: dict[str, Callable[..., Any]] = {
    "mode": mode_of,
    "rows": typed_rows,
    "daily": _daily,
    "workers": _workers,
}


def change_blacklist(given: str | None) -> None:
    from fivefold.games.boards.quordle import forget_blacklist, replace_blacklist

    if given == BUILT_IN:
        forget_blacklist()
    elif given is not None:
        words = replace_blacklist(read_file(Path(given))).words
        note(f"The blacklist of {counted(len(words), 'word')} is remembered. `--blacklist {BUILT_IN}` forgets it.")
