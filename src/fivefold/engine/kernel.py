"""Declaring kernels, and calling them.

A kernel's annotations are its signature. It takes numbers, arrays and `Struct`s of these, and returns nothing, an
integer or a tuple of integers:

    @kernel
    def count_wins(table: Matrix[Replies], guess: int) -> int: ...

An array has one axis, unless it is a `Matrix` or a `Cube`. `NDArray[Any]` holds feedback codes, whose type depends
on the length of the words; each such type has its own machine code.

On every target a kernel is the C function `int32 name(int64 *words)`. The words hold the arguments, and after them
room for the results. An array is its address and then its shape; a struct is the address of its own words.
"""

import ctypes
import struct
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import (
    Annotated,
    Any,
    ClassVar,
    NamedTuple,
    TypeAlias,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
)

import numpy as np

from fivefold.engine import loader

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

Matrix: TypeAlias = Annotated[T, 2]
Cube: TypeAlias = Annotated[T, 3]
# Under WebAssembly this is `int32`, and so is what `arange`, `argsort` and the like return.
DEFAULT_INTEGER = np.dtype(np.intp)
REPLY_DTYPES = tuple(map(np.dtype, loader.REPLY_TYPES))
_view_of: Callable[[Any], Any] = (ctypes.c_char * 0).from_buffer


class Array(NamedTuple):
    """The declared type of an array. Feedback codes have no fixed `dtype`."""

    dtype: np.dtype[Any] | None
    axes: int

    @property
    def dtypes(self) -> tuple[np.dtype[Any], ...]:
        return REPLY_DTYPES if self.dtype is None else (self.dtype,)

    @classmethod
    def of(cls, annotation: Any) -> "Array":
        """`Annotated` may add the number of axes, and the `dtype` of an array of records."""
        plain, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
        item = get_args(plain)[-1]
        item = get_args(item)[0] if get_origin(item) is np.dtype else item
        dtype = next((note for note in notes if isinstance(note, np.dtype)), None if item is Any else np.dtype(item))
        return cls(dtype, next((note for note in notes if isinstance(note, int)), 1))


class Layout:
    """Where the arguments of a kernel, or the fields of a struct, lie among its words."""

    def __init__(self, owner: str, annotations: dict[str, Any]) -> None:
        self.owner = owner
        self.kinds = {name: kind if isinstance(kind, type) else Array.of(kind) for name, kind in annotations.items()}
        self.offsets: dict[str, int] = {}
        self._steps: list[tuple[int, str, Any, Any, int]] = []
        codes = ""
        for index, (name, kind) in enumerate(self.kinds.items()):
            dtypes, axes = (kind.dtypes, kind.axes) if isinstance(kind, Array) else ((), 0)
            self._steps.append((index, name, kind, dtypes, axes))
            self.offsets[name] = len(codes)
            codes += "Q" + "q" * axes if axes else "d" if kind is float else "q"
        self.size = len(codes)
        self._format = struct.Struct(f"={codes}")

    def pack(self, values: list[Any], into: "ctypes.Array[ctypes.c_int64]") -> np.dtype[Any] | None:
        """Check `values` and write their words. Returns the type of the feedback codes among them, if any.

        An array of default integers that are too narrow is replaced in `values` by a wider copy. So an array
        that a kernel writes to must be made with its `dtype` named.
        """
        if len(values) != len(self.kinds):
            raise TypeError(f"{self.owner} takes {len(self.kinds)} values, not {len(values)}.")
        words: list[Any] = []
        replies = None
        for index, name, kind, dtypes, axes in self._steps:  # Squardle's search comes here every 100 microseconds.
            value, found = values[index], None
            if axes:
                if (
                    isinstance(value, np.ndarray)
                    and value.flags.carray
                    and value.ndim == axes
                    and value.dtype in dtypes
                ):
                    words.append(ctypes.addressof(_view_of(value)))  # Four times as quick, but only if writable.
                else:
                    value = values[index] = self._checked(name, value, kind)
                    words.append(value.ctypes.data)
                words += value.shape
                if dtypes is not REPLY_DTYPES:
                    continue
                found = value.dtype
            elif kind is int or kind is float:
                words.append(value)
            elif kind is bool:
                words.append(bool(value))
            elif isinstance(value, Struct) and type(value) is kind:
                words.append(ctypes.addressof(value._words))
                found = value._replies
            else:
                raise TypeError(f"{self.owner}: {name} must be a {kind.__name__}.")
            if found is not None:
                if replies is not None and found != replies:
                    raise TypeError(f"{self.owner}: {name} holds {found}, but the other feedback is {replies}.")
                replies = found
        self._format.pack_into(into, 0, *words)
        return replies

    def _checked(self, name: str, value: Any, kind: Array) -> Any:
        """The array as it is if it is only read-only, or widened if that is all that it needs."""
        if (
            isinstance(value, np.ndarray)
            and value.ndim == kind.axes
            and value.flags.c_contiguous
            and value.flags.aligned
        ):
            if value.dtype in kind.dtypes:
                return value
            if kind.dtype == np.int64 and value.dtype == DEFAULT_INTEGER:
                return value.astype(np.int64)
        wanted = f"a contiguous {kind.axes}-dimensional array of {'feedback' if kind.dtype is None else kind.dtype}"
        given = f"{value.dtype} of shape {value.shape}, strides {value.strides}" if hasattr(value, "strides") else value
        raise TypeError(f"{self.owner}: {name} must be {wanted}, not {given}.")


@dataclass_transform()
class Struct:
    """Arguments that are checked and packed once, for many calls. A subclass declares its fields as a dataclass does.

    Kernels read the fields by name, and may write into the arrays, which live as long as the struct does.
    """

    _layout: ClassVar[Layout]
    _words: "ctypes.Array[ctypes.c_int64]"
    _replies: np.dtype[Any] | None

    def __init_subclass__(cls) -> None:
        cls._layout = Layout(cls.__name__, cls.__annotations__)

    def __init__(self, *values: Any, **named: Any) -> None:
        layout = self._layout
        fields = [*values, *(named.pop(name) for name in list(layout.kinds)[len(values) :]), *named.values()]
        words = (ctypes.c_int64 * layout.size)()
        replies = layout.pack(fields, words)
        vars(self).update(zip(layout.kinds, fields, strict=True), _words=words, _replies=replies)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Kernels would not see a new {name}. Make a new {type(self).__name__}.")

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """A copy is packed afresh, since its arrays have other addresses."""
        return type(self), tuple(getattr(self, name) for name in self._layout.kinds)


class Routine:
    """A function that only kernels call. Its types are inferred from theirs."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function


class Kernel(Routine):
    """A function that Python calls too. It runs without the GIL."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.symbol = f"{function.__module__}.{function.__name__}".replace(".", "_")
        self._returns = function.__annotations__["return"]
        self.results = 0 if self._returns is None else len(get_args(self._returns)) or 1
        self._entries: dict[np.dtype[Any] | None, Callable[[Any], int]] = {}

    @cached_property
    def layout(self) -> Layout:
        arguments = {name: kind for name, kind in self.function.__annotations__.items() if name != "return"}
        return Layout(self.function.__name__, arguments)

    def __call__(self, *arguments: Any) -> int | Sequence[int] | None:
        layout, values = self.layout, list(arguments)
        words = (ctypes.c_int64 * (layout.size + self.results))()
        replies = layout.pack(values, words)
        if replies not in self._entries:
            library = loader.load(loader.group_of(self.function.__module__), None if replies is None else replies.name)
            self._entries[replies] = library(self.symbol)
        if self._entries[replies](words):
            raise IndexError(f"{layout.owner} went outside an array.")  # Only with NUMBA_BOUNDSCHECK=1.
        if self.results > 1:
            return tuple(words[layout.size :])
        return words[layout.size] if self.results else None


def kernel(function: F) -> F:
    return cast(F, Kernel(function))


def routine(function: F) -> F:
    return cast(F, Routine(function))
