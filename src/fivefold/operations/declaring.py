"""How an operation is declared. Its signature is all that the command line, the routes and the library know of it.

    @operation(stored=False)
    def hint(position: Position, level: Annotated[int, Flag("How strong.", least=1, most=3)] = 1) -> Hint: ...

A parameter with a `Flag` is a flag, a field of the route and a keyword of the library. One without is only for
programs. One whose type has a `@group`, such as `Position`, stands for that group's parameters.
"""

import inspect
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, update_wrapper
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, get_args, get_origin

from fivefold.errors import InputError
from fivefold.notes import quoted
from fivefold.operations.fields import NEEDED, Field, Flag, Front
from fivefold.runtime import Progress, silent

R = TypeVar("R")
Other = TypeVar("Other")
Maker = TypeVar("Maker", bound=Callable[..., Any])
# Always, never, or depending on the fields that were given.
When = bool | Callable[[Mapping[str, Any]], object]


@dataclass(frozen=True)
class Job:
    """What a front lends to the work, through a parameter called `job`. None of it changes a finished result."""

    progress: Progress = silent
    cancel: threading.Event | None = None
    executor: Executor | None = None  # Other machines.


UNWATCHED = Job()


class Made(NamedTuple):
    """`Annotated[Position, Made(start_of)]` stands for the parameters of `start_of`, which makes the value.

    A program may give the value itself, unless the maker has a parameter of the same name, which then gets it.
    """

    by: Callable[..., Any]


class TooLarge(NamedTuple):
    """When the work takes minutes of a computer's cores. A browser then refuses it, and names the `command`."""

    command: str
    when: When


_usual_makers: dict[Any, Callable[..., Any]] = {}


def group(maker: Maker) -> Maker:
    """Makes a dataclass, or a function, the maker of every parameter of its type."""
    _usual_makers[maker if isinstance(maker, type) else _signature(maker).return_annotation] = maker
    return maker


@cache
def _signature(function: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(function, eval_str=True)


def _marks(annotation: Any) -> tuple[Any, ...]:
    """The type, and then whatever it is annotated with."""
    return get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)


def _maker_of(annotation: Any) -> Callable[..., Any] | None:
    return next((mark.by for mark in _marks(annotation) if isinstance(mark, Made)), _usual_makers.get(annotation))


def _fields_of(function: Callable[..., Any]) -> dict[str, Field]:
    """A function's own parameters, then its groups'. Those of one name are one field, as it is first declared."""
    own, grouped = {}, dict[str, Field]()
    for name, parameter in _signature(function).parameters.items():
        kind, *marks = _marks(parameter.annotation)
        if maker := _maker_of(parameter.annotation):
            for inner in ({name: Field(name, kind, None)} | _fields_of(maker)).values():
                grouped.setdefault(inner.name, inner)
            continue
        flag = next((mark for mark in reversed(marks) if isinstance(mark, Flag)), None)
        if parameter.kind is parameter.VAR_POSITIONAL:
            own[name] = Field(name, tuple[kind, ...], (), flag)  # type: ignore[valid-type]
        else:
            own[name] = Field(name, kind, NEEDED if parameter.default is parameter.empty else parameter.default, flag)
    return own | {name: one for name, one in grouped.items() if name not in own}


@dataclass(eq=False)
class Operation(Generic[R]):
    """Called as the function is, with each group given whole or by its own parameters."""

    function: Callable[..., R]
    route: str | None
    stored: When
    searches: When
    most_bytes: int
    lengthy: bool = False
    too_large: TooLarge | None = None

    def __post_init__(self) -> None:
        update_wrapper(self, self.function)

    @cached_property
    def fields(self) -> dict[str, Field]:
        return _fields_of(self.function)

    @property
    def returns(self) -> Any:
        return _signature(self.function).return_annotation

    def offered(self, front: Front) -> dict[str, Field]:
        return {name: one for name, one in self.fields.items() if one.is_offered(front)}

    def given(self, values: Mapping[str, Any], front: Front = "library") -> "Call[R]":
        """The one check of what any front is given."""
        offered = self.offered(front)
        if unknown := values.keys() - offered.keys():
            raise InputError(f"{self.route or self.function.__name__} has no field {quoted(min(unknown))}.")
        return Call(self, {name: offered[name].checked(value, front) for name, value in values.items()})

    def __call__(self, *arguments: Any, **keywords: Any) -> R:
        try:
            by_place = _signature(self.function).bind_partial(*arguments).arguments
            values = dict(**by_place, **keywords)
        except TypeError as error:
            raise InputError(f"{self.function.__name__} cannot be called like that: {error}.") from None
        making = Making(self.given(values).values)
        bound = making.arguments_of(self.function)
        if unused := values.keys() - making.used:
            raise InputError(f"{min(unused)} would have no effect beside the other arguments.")
        return self.function(*bound.args, **bound.kwargs)

    @property
    def __signature__(self) -> inspect.Signature:
        """For `help` and for notebooks: every keyword, with the groups spelt out."""
        declared = _signature(self.function).parameters
        by_place = [one.replace(annotation=one.empty) for one in declared.values() if one.kind < one.KEYWORD_ONLY]
        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=one.default)
            for name, one in self.fields.items()
            if name not in ("job", *(parameter.name for parameter in by_place)) and one.kind not in _usual_makers
        ]
        return inspect.Signature(by_place + keywords, return_annotation=self.returns)

    def __reduce__(self) -> str:
        return self.function.__name__


def operation(
    *,
    route: str | None = "",
    stored: When = True,
    searches: When = False,
    most_bytes: int = 2**16,
    lengthy: bool = False,
    too_large: TooLarge | None = None,
) -> Callable[[Callable[..., R]], Operation[R]]:
    """`route` is its name for the page, by default the function's; with None the page cannot ask for it.

    `stored` is whether it shows or changes what the user has stored, so that the server wants its token. `searches`
    is whether it may take so long that quick requests should not wait behind it. `most_bytes` limits its JSON.
    `lengthy` work goes on while the player does other things, so the site answers those with a second worker.
    """
    return lambda function: Operation(
        function,
        function.__name__ if route == "" else route,
        stored,
        searches or lengthy,
        most_bytes,
        lengthy,
        too_large,
    )


@dataclass(frozen=True)
class Making:
    """Makes groups from checked values, each group once."""

    values: Mapping[str, Any]
    used: set[str] = field(default_factory=set)
    made: dict[Callable[..., Any], Any] = field(default_factory=dict)

    def result_of(self, function: Callable[..., R]) -> R:
        if function not in self.made:
            bound = self.arguments_of(function)
            self.made[function] = function(*bound.args, **bound.kwargs)
        result: R = self.made[function]
        return result

    def arguments_of(self, function: Callable[..., Any]) -> inspect.BoundArguments:
        bound = _signature(function).bind_partial()
        for name, parameter in bound.signature.parameters.items():
            maker = _maker_of(parameter.annotation)
            if maker and (name not in self.values or name in _signature(maker).parameters):
                bound.arguments[name] = self.result_of(maker)
            elif name in self.values:
                bound.arguments[name] = self.values[name]
                self.used.add(name)
            elif parameter.default is parameter.empty and parameter.kind is not parameter.VAR_POSITIONAL:
                raise InputError(f"{name} must be given.")
        bound.apply_defaults()
        return bound


@dataclass(frozen=True)
class Call(Generic[R]):
    """An operation with the checked values that it was given, which a front may look at or change before it runs."""

    operation: Operation[R]
    values: Mapping[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name, self.operation.fields[name].default)

    def changed(self, **values: Any) -> "Call[R]":
        return replace(self, values={**self.values, **self.operation.given(values).values})

    def turned_into(self, other: Operation[Other], **values: Any) -> "Call[Other]":
        """Another operation, with the values that the two share."""
        shared = {name: value for name, value in self.values.items() if name in other.fields}
        return Call(other, shared).changed(**values)

    def made(self, kind: type[Other]) -> Other:
        """A group, such as `Rules` or `Start`, as the operation would get it."""
        made: Other = Making(self.values).result_of(_maker_of(kind) or kind)
        return made

    @property
    def stored(self) -> bool:
        return self._holds(self.operation.stored)

    @property
    def searches(self) -> bool:
        return self._holds(self.operation.searches)

    @property
    def too_large(self) -> TooLarge | None:
        declared = self.operation.too_large
        return declared if declared and self._holds(declared.when) else None

    def _holds(self, when: When) -> bool:
        return when if isinstance(when, bool) else bool(when(self.values))

    def run(self, job: Job = UNWATCHED) -> R:
        return Making({**self.values, "job": job}).result_of(self.operation.function)
