"""What one thread's search works with."""

from typing import Any

import numpy as np
from numba.core import types
from numba.experimental import structref
from numpy.typing import NDArray

from fivefold.engine import vectors as v
from fivefold.engine.arrays import Bits, Ints, Replies
from fivefold.execution.compiling import kernel

# How much is known of a set: its floor; its best candidate; a whole scan; its exact cost.
FLOOR, CANDIDATES, SCANNED, EXACT = range(4)
# The slots of `State.registers`.
NODES, NODE_LIMIT, STOPPED, STAMP = range(4)
NORMAL, HARD, STRICT = range(3)

# A set of answers: `size` entries of `State.members` from `start`, heaviest first.
PART = np.dtype(
    [(name, np.int64) for name in ("start", "size", "reply", "weight", "bound", "stage", "guess", "priority")]
    + [(name, np.uint64) for name in ("low_key", "high_key")]
)
Part = Any


class State(structref.StructRefProxy):
    """Arrays that start with `[turn]` are a stack: a set on one turn is split into sets on the next."""

    # The problem. Answers are numbered by falling weight.
    table: Replies  # [answer, guess]
    weights: Ints
    columns: Ints  # Each answer as a guess.
    keys: Bits  # [answer, 2]: random; a set's key is the sum of its members'.
    costs: Ints  # [turn], ending with the loss, repeated.
    winning_reply: int
    capacity: int  # No guess makes more buckets than this.
    width: int  # The most guesses tried on a set. Fewer than all gives a strategy, but proves nothing.
    # Hard mode.
    mode: int
    letters: Ints
    placed: Bits
    repeated: Bits
    pools: Bits  # [turn, block]: the legal guesses.
    # The stack.
    members: NDArray[np.uint32]
    parts: NDArray[Any]  # [turn, index]
    open_parts: Ints  # [turn]: how many sets there are whose cost the floor does not settle.
    order: Ints  # [turn, rank]: those sets, in the order in which to work on them.
    queue: Ints  # [turn, index]: guesses still to try on the set in hand,
    queue_bounds: Ints  # and their bounds.
    # Scratch.
    slots: Ints  # [reply]
    replies: NDArray[np.uint32]
    offsets: Ints
    tallies: Ints
    block_rows: Replies
    network: Ints
    collisions: Bits
    coarse_weights: NDArray[np.uint16]
    spills: NDArray[np.uint32]
    lanes: Bits
    wins: Ints  # [guess]: what winning now would save. All 0 between scans,
    block_wins: Ints  # as is the most of that in each block.
    # Shared with other threads.
    memo: Bits
    stop_flag: Ints
    registers: Ints


class StateType(types.StructRef):
    pass


FIELDS = tuple(State.__annotations__)
structref.register(StateType)
structref.define_proxy(State, StateType, FIELDS)


@kernel
def _new_state(fields: tuple[Any, ...]) -> State:
    return State(*v.borrow(fields))  # type: ignore[no-untyped-call]


def new_state(fields: dict[str, Any]) -> State:
    """The state only borrows its arrays, so the caller must keep `fields`."""
    return _new_state(tuple(fields[name] for name in FIELDS))
