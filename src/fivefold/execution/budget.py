"""How much work a search may do."""

import math
import threading
from dataclasses import dataclass, field

from fivefold.errors import InputError


@dataclass(frozen=True)
class Budget:
    """Limits on one search. With neither given, the `search.nodes` setting applies.

    A node budget gives the same result on every machine; `seconds` does not. Setting `cancel`
    from another thread makes the search return the best move that it has.
    """

    nodes: int | None = None
    seconds: float | None = None
    cancel: threading.Event | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if self.nodes is not None and self.nodes < 1:
            raise InputError(f"A budget needs at least one node, not {self.nodes}.")
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise InputError(f"The seconds must be a number above 0, not {self.seconds}.")

    def node_limit(self, default: int) -> int:
        """A budget of time alone is not held to the default count of nodes."""
        if self.nodes is not None:
            return min(self.nodes, UNLIMITED)
        return default if self.seconds is None else UNLIMITED

    @property
    def cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()


UNLIMITED = 2**62
