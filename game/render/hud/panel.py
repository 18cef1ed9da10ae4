"""What the panels share."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect


class Panel(NamedTuple):
    """An area in design units, and how to draw it.

    With a `content`, it is drawn again only when that changes. Any other takes its turn.
    One that only blits `unchanging_images` is painted just where they differ from the last.
    """

    rect: FRect
    draw: Callable[[], None]
    content: object = None
    unchanging_images: bool = False
