"""A picture that is dear to paint, and is often asked for again in the next frame."""

import weakref
from collections.abc import Callable

import numpy as np

from game.render.draw.clip import Size
from game.render.draw.pixels import Pixels


class KeptPicture:
    """It holds the last one only, and paints the next in the same memory."""

    def __init__(self) -> None:
        self._memory: Pixels = np.empty(0, np.uint32)
        self._source: weakref.ref[Pixels] | None = None
        self._asked: object = None

    def picture(
        self, size: Size, paint: Callable[..., object], source: Pixels, *arguments: object
    ) -> Pixels:
        """What `paint(picture, source, *arguments)` makes. `source` must never change."""
        count = size[0] * size[1]
        if count > len(self._memory):
            self._memory = np.zeros(count, np.uint32)
        picture = self._memory[:count].reshape(size[1], size[0])
        if not self._source or source is not self._source() or (size, arguments) != self._asked:
            self._source = None  # in case it fails
            paint(picture, source, *arguments)
            self._source, self._asked = weakref.ref(source), (size, arguments)
        return picture
