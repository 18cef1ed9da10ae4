"""What the panels share."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect


class Panel(NamedTuple):
    """An area in design units, and how to draw it."""

    rect: FRect
    draw: Callable[[], None]
