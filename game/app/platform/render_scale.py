"""The automatic render scale: as many pixels as the machine can draw at the display's rate."""

import functools
import statistics

from game.render.draw.clip import Size

_SCALES = (1.0, 3 / 4, 2 / 3, 1 / 2)  # of the window's width and height
_FEWEST_PIXELS = 1440 * 860  # Below this a frame is hardly quicker, and text is blurred.
_FRAMES_JUDGED = 30
_TOO_SLOW, _QUICK_ENOUGH = 0.85, 0.7  # shares of the time that a frame has


class AutomaticScale:
    def __init__(self) -> None:
        self._step = 0
        self._loads: list[float] = []

    def scale(self, window: Size) -> float:
        return _SCALES[min(self._step, _last_step(window))]

    def note(self, load: float, window: Size) -> None:
        """`load` is a frame's work, as a share of the time from one frame to the next."""
        self._loads.append(load)
        if len(self._loads) < _FRAMES_JUDGED:
            return
        load, self._loads = statistics.median(self._loads), []
        step = min(self._step, _last_step(window))
        # It goes up only if there would be time even were all the work in proportion to the area.
        growth = (_SCALES[max(step - 1, 0)] / _SCALES[step]) ** 2
        if load > _TOO_SLOW:
            self._step = min(step + 1, _last_step(window))
        elif load * growth < _QUICK_ENOUGH:
            self._step = max(step - 1, 0)


@functools.lru_cache(maxsize=1)
def _last_step(window: Size) -> int:
    return sum(window[0] * window[1] * scale * scale >= _FEWEST_PIXELS for scale in _SCALES[1:])
