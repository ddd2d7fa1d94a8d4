"""Array types and layouts that the kernels share."""

import math
from typing import Any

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
