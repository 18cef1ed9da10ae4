"""The latest positions of the bodies that leave a trail."""

import numpy as np

from game.orbit.vectors import Array


class Trails:
    """Keeps the last `length` samples of the bodies whose indices are `bodies`."""

    def __init__(self, bodies: list[int], length: int) -> None:
        self.bodies = bodies
        self.length = length
        self._rows = np.array(bodies, np.intp)
        self._samples = np.empty((2 * length, len(bodies), 3))
        self._end = 0

    @property
    def samples(self) -> Array:
        """Shape (samples, bodies, 3), oldest first; NaN from before a body had a trail."""
        return self._samples[max(0, self._end - self.length) : self._end]

    def record(self, positions: Array) -> None:
        if self._end == len(self._samples):
            self._samples[: self.length] = self._samples[self.length :]
            self._end = self.length
        self._samples[self._end] = positions[self._rows]
        self._end += 1

    def carry_over(self, old: "Trails", old_indices: list[int | None]) -> None:
        """Start from the samples of `old`, in which body i was `old_indices[i]`."""
        kept = old.samples[-self.length :]
        self._end = len(kept)
        old_columns: dict[int | None, int] = {body: at for at, body in enumerate(old.bodies)}
        for column, body in enumerate(self.bodies):
            was = old_columns.get(old_indices[body])
            self._samples[: self._end, column] = np.nan if was is None else kept[:, was]
