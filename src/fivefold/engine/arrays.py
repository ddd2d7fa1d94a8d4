"""Array types and layouts that the kernels share."""

import math
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

LANES = 64

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
# One bit for each guess, so one element for each block of 64 guesses.
Bits = NDArray[np.uint64]
# Feedback codes, in the narrowest unsigned type that holds them.
Replies = NDArray[Any]

# Casts for kernels. An unsigned index skips Numba's check for negative ones, and a cast constant keeps a
# callee from being compiled again for that one value.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint64)


def block_count(words: int) -> int:
    return -(-words // LANES)


def reply_type(length: int) -> np.dtype[Any]:
    return np.min_scalar_type(3**length - 1)


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that begin on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return raw[start : start + size].view(dtype).reshape(shape)


def pack(flags: Flags) -> Bits:
    """The last axis as bits, padded with zeros to whole blocks."""
    packed = np.zeros((*flags.shape[:-1], block_count(flags.shape[-1]) * 8), np.uint8)
    packed[..., : -(-flags.shape[-1] // 8)] = np.packbits(flags, axis=-1, bitorder="little")
    return packed.view(np.uint64)
