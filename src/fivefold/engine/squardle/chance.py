"""Random numbers that are the same on every machine."""

import numpy as np

from fivefold.execution.compiling import routine

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@routine
def scramble(value: np.uint64) -> np.uint64:
    """SplitMix64's output function: 64 bits that look unrelated to `value`."""
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@routine
def draw(state: np.uint64, count: int) -> tuple[np.uint64, int]:
    """The next state, and a number below `count`, which is at most 2**32."""
    state += GOLDEN
    return state, np.int64((scramble(state) >> np.uint64(32)) * np.uint64(count) >> np.uint64(32))  # type: ignore[return-value]
