"""Where a test stops holding."""

from collections.abc import Callable


def bisect(holds: Callable[[float], bool], good: float, bad: float, halvings: int) -> float:
    """The last value on the way from `good` to `bad` at which it was seen to hold."""
    for _ in range(halvings):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good
