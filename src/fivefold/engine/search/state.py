"""What one thread's search works with."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from fivefold.engine.arrays import Bits, Ints, Replies
from fivefold.engine.kernel import Cube, Matrix, Struct

# How much is known of a set: its floor; its best candidate; a glance; a whole scan; its exact cost.
FLOOR, CANDIDATES, GLIMPSED, SCANNED, EXACT = range(5)
# The slots of `State.registers`.
NODES, NODE_LIMIT, STOPPED, STAMP = range(4)
NORMAL, HARD, STRICT = range(3)

# A set of answers: `size` entries of `State.members` from `start`, heaviest first.
PART = np.dtype(
    [(name, np.int64) for name in ("start", "size", "reply", "weight", "bound", "stage", "guess", "priority")]
    + [("searched", np.int64)]  # 1 if the bound may be more than a scan alone would show.
    + [("evident", np.int64)]  # As much of the bound as the verifier sees without a claim.
    + [("raised", np.int64)]  # How much its words' stakes exceed their weights. It is 0 until two guesses are left.
    + [(name, np.uint64) for name in ("low_key", "high_key")]
)
Part = Any


class State(Struct):
    """Arrays that start with `[turn]` are a stack: a set on one turn is split into sets on the next."""

    # The problem. Answers are numbered by falling weight.
    table: Matrix[Replies]  # [answer, guess]
    planes: Cube[NDArray[np.uint8]]  # The sieve's. Without rows, there is none.
    span_tiers: Ints
    weights: Ints
    columns: Ints  # Each answer as a guess.
    keys: Matrix[Bits]  # [answer, 2]: random; a set's key is the sum of its members'.
    costs: Ints  # [turn], ending with the loss, repeated.
    surcharges: Ints  # [answer]: what losing it costs besides. The last guess is always a set's heaviest word.
    stakes: Matrix[Ints]  # [0 or 1, answer]: its weight in a spill. Row 1 has its surcharge in, for a spill that loses.
    winning_reply: int
    capacity: int  # No guess makes more buckets than this.
    quick_size: int  # A scan gains most for its time on a set of about this size.
    width: int  # The most guesses tried on a set. Fewer than all gives a strategy, but proves nothing.
    # Hard mode.
    mode: int
    letters: Matrix[Ints]
    placed: Cube[Bits]
    repeated: Cube[Bits]
    pools: Matrix[Bits]  # [turn, block]: the legal guesses.
    # The stack.
    members: NDArray[np.uint32]
    parts: Annotated[NDArray[Any], PART, 2]  # [turn, index]
    open_parts: Ints  # [turn]: how many sets there are whose cost the floor does not settle.
    order: Matrix[Ints]  # [turn, rank]: those sets, in the order in which to work on them.
    queue: Matrix[Ints]  # [turn, index]: guesses still to try on the set in hand,
    queue_bounds: Matrix[Ints]  # and their bounds.
    # Scratch.
    slots: Ints  # [reply]
    replies: NDArray[np.uint32]
    offsets: Ints
    tallies: Ints
    block_rows: Replies
    network: Matrix[Ints]
    span_rows: Ints
    span_sums: NDArray[np.uint8]
    span_words: Bits  # The same memory.
    most_buckets: NDArray[np.uint16]  # [guess]: a ceiling, once the set in hand is sifted.
    collisions: Bits
    coarse_weights: NDArray[np.uint16]
    spills: NDArray[np.uint32]
    lanes: Bits
    blocks: Ints  # Those that hold a legal guess.
    wins: Ints  # [guess]: what winning now would save. All 0 between scans,
    block_wins: Ints  # as is the most of that in each block.
    # Shared with other threads.
    memo: Bits
    stop_flag: Ints
    registers: Ints
