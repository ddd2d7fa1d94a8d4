"""How long work reports on itself. The fronts decide what that looks like."""

from collections.abc import Callable

# Called with the stage's name, the amount done and the amount in all.
Progress = Callable[[str, float, float], None]


def silent(stage: str, done: float, total: float) -> None:
    """Report to nobody."""
