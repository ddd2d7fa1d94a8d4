"""What kernels can do beyond plain Python: chiefly vectors of 64 lanes, which LLVM maps onto the target's own.

A vector holds 64 unsigned integers of one width. A mask holds 64 truth values, and converts to and from a `uint64`
whose lowest bit is lane 0. Offsets index an array as if it were flat. `lowering.py` has each operation's code.

Never carry a mask round a loop: without AVX-512, LLVM would take it apart lane by lane on every pass.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Vector: TypeAlias = Any
Mask: TypeAlias = Any
Array: TypeAlias = Any

load: Callable[[Array, int], Vector]
store: Callable[[Array, int, Vector], None]
prefetch: Callable[[Array, int], None]  # Start fetching an item. The offset may lie outside the array.
splat: Callable[[Array, int], Vector]  # One value in every lane, with lanes as wide as the array's items.
resize: Callable[[Array, Vector], Vector]  # The same values, with lanes as wide as the array's items.

# Lane by lane. The second operand may be a number.
equal: Callable[[Vector, Vector], Mask]
differs: Callable[[Vector, Vector], Mask]
less: Callable[[Vector, Vector], Mask]
xor: Callable[[Vector, Vector], Vector]
both: Callable[[Vector, Vector], Vector]  # Bitwise and.
either: Callable[[Vector, Vector], Vector]  # Bitwise or.
add: Callable[[Vector, Vector], Vector]
add_saturating: Callable[[Vector, Vector], Vector]
minimum: Callable[[Vector, Vector], Vector]
maximum: Callable[[Vector, Vector], Vector]
select: Callable[[Mask, Vector, Vector], Vector]  # The first vector's lane where the mask is true, else the second's.

smallest: Callable[[Vector], int]
to_bits: Callable[[Mask], Any]
to_mask: Callable[[Any], Mask]
count_bits: Callable[[Any], int]
lowest_bit: Callable[[Any], int]  # The index of the lowest bit that is set.

# Read an integer that another thread may write. A plain read could be hoisted out of its loop.
read_shared: Callable[[Array, int], Any]
# A small array on the stack, from a type and one or two constant lengths. It lasts until the function returns.
local: Callable[..., Array]
# Call the C function `void f(void)` at this address.
call: Callable[[int], None]
