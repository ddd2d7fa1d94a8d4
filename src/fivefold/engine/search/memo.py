"""The table of what is known about sets: fixed in size, and safe to share between threads without locks.

An entry is four words: two halves of a 128-bit key, the bound, and the rest. The halves are stored
scrambled with the other two words, so an entry torn by two writers matches no key. Each cache line
holds two entries: the largest set seen there, and the latest.
"""

import numpy as np

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Bits, aligned_zeros, signed, unsigned
from fivefold.engine.kernel import routine
from fivefold.engine.search.state import Part

LINE_BYTES = 64
SCRAMBLE = unsigned(0x9E3779B97F4A7C15)


def new_memo(size_bytes: int) -> Bits:
    """The largest table that fits, with a power of two of lines."""
    lines = 1 << max(0, (size_bytes // LINE_BYTES).bit_length() - 1)
    return aligned_zeros((lines * 8,), np.uint64)


@routine
def line_of(memo: Bits, part: Part) -> int:
    return signed(part.low_key >> unsigned(8)) & (len(memo) - 8)


@routine
def recall(memo: Bits, part: Part) -> None:
    """Raise `part` to what the table knows of it."""
    line = line_of(memo, part)
    for entry in (line, line + 4):
        bound, rest = v.read_shared(memo, entry + 2), v.read_shared(memo, entry + 3)
        seal = bound + rest * SCRAMBLE
        if memo[entry] ^ seal == part.low_key and memo[entry + 1] ^ seal == part.high_key:
            if signed(bound) > part.bound:
                part.bound, part.searched = signed(bound), signed(rest) >> 3 & 1
            if signed(rest) & 7 >= part.stage:
                part.stage = signed(rest) & 7
                part.guess = signed(rest) >> 32
            return


@routine
def remember(memo: Bits, part: Part) -> None:
    entry = line_of(memo, part)
    if (signed(memo[entry + 3]) & 0xFFFFFFFF) >> 4 > part.size:
        entry += 4
    bound, rest = unsigned(part.bound), unsigned(part.guess << 32 | part.size << 4 | part.searched << 3 | part.stage)
    seal = bound + rest * SCRAMBLE
    memo[entry] = part.low_key ^ seal
    memo[entry + 1] = part.high_key ^ seal
    memo[entry + 2] = bound
    memo[entry + 3] = rest
