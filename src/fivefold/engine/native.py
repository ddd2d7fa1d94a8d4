"""Loading an object file into this process, with the copy of LLVM that llvmlite carries.

This calls llvmlite's C functions directly. Importing its Python binding would add a tenth to the time of a whole
`suggest`. Those functions are not public, but the bound on Numba's version fixes llvmlite's too.
"""

import ctypes
import os
import threading
from collections.abc import Callable
from ctypes import byref, c_bool, c_char_p, c_size_t, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
from llvmlite.utils import get_library_name

from fivefold.errors import FivefoldError

_lock = threading.Lock()  # LLVM's tables of targets and symbols are not safe for threads.


class Host(NamedTuple):
    """All that machine code for this process depends on, besides its source."""

    llvmlite: str
    triple: str
    cpu: str
    features: str

    @property
    def relocation(self) -> str:
        """As Numba has it."""
        return "static" if self.triple.startswith("x86") else "default"


class _Handle(c_void_p):
    """A pointer that ctypes hands on as it is. It would turn a plain one into an integer, and cut that to 32 bits."""


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(llvmlite.__file__).parent / "binding" / get_library_name()))


def _call(name: str, *arguments: object, returns: Any = _Handle) -> Any:
    function = _library()[f"LLVMPY_{name}"]
    function.restype = returns
    result = function(*(value.encode() if isinstance(value, str) else value for value in arguments))
    if returns is _Handle and not result:
        raise FivefoldError(f"The kernels cannot be loaded on this machine: LLVM failed in {name}.")
    return result


def _text(name: str) -> str:
    """Empty if LLVM cannot tell, as with the features on some systems. It then goes by the processor's name."""
    text = c_char_p()
    _call(name, byref(text), returns=None)
    return (text.value or b"").decode()


@cache
def host() -> Host:
    features = ",".join(sorted(_text("GetHostCPUFeatures").split(",")))
    return Host(llvmlite.__version__, _text("GetProcessTriple"), _text("GetHostCPUName"), features)


def link(code: bytes) -> Callable[[str], int]:
    """Load an object file for good. Returns the way from a symbol to its address."""
    here, error = host(), byref(c_char_p())
    triple = f"{here.triple}-elf" if os.name == "nt" else here.triple  # The only format that LLVM loads there.
    with _lock:
        _call("InitializeNativeTarget", returns=None)
        _call("InitializeNativeAsmPrinter", returns=None)
        target = _call("GetTargetFromTriple", here.triple, error)
        # The last are the optimisation level, relocation, code model, not to print, for a JIT, and no special ABI.
        options = 3, here.relocation, "jitdefault", 0, 1, ""
        machine = _call("CreateTargetMachine", target, triple, here.cpu, here.features, *options)
        empty = _call("ParseAssembly", _call("ContextCreate"), "", error)
        # ARM's jumps are short, so there llvmlite's own memory manager must keep the code in one piece.
        in_one_piece = c_bool(here.triple.startswith(("aarch64", "arm64")))
        engine = _call("CreateMCJITCompiler", empty, machine, in_one_piece, error)
        _call("MCJITAddObjectFile", engine, _call("CreateObjectFile", code, c_size_t(len(code))), returns=None)
        _call("FinalizeObject", engine, returns=None)

    def address(symbol: str) -> int:
        with _lock:
            return int(_call("GetFunctionAddress", engine, symbol, returns=c_uint64))

    return address
