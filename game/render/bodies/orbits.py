"""The orbits of bodies. Each is brightest just behind its body, which tells the way it goes."""

import math
from collections.abc import Collection, Mapping
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.jit import kernel
from game.orbit.vectors import Array, cross, dot, load, norm, sub
from game.render.bodies import culling
from game.render.draw import conics
from game.render.draw.canvas import Pen
from game.render.draw.clip import Size
from game.render.draw.conics import MOST_POINTS, ConicOutline
from game.render.stage import Stage
from game.render.ui import theme
from game.sim.components import Centre, Colour
from game.sim.physics.rails import Rails

_MOST = 60  # in a crowded system
# A row of outlines: the rows of the rails on it and at its focus, its shape, and its two axes.
_BODY, _FOCUS, _SHAPE, _TOWARD, _AHEAD = 0, 1, 2, 5, 8
_WAKE = 0.3  # the opacity of a closed orbit's far end
_AHEAD_OPEN = 0.4  # that of an open one, just ahead of its body


class Orbits:
    """`tints` has the colour of each body and barycentre, the weightiest first."""

    def __init__(self, rails: Rails, tints: Mapping[Centre, Colour]) -> None:
        self._orbiting: list[tuple[Centre, Colour]] = []
        bounds, outlines = [], []
        for centre, tint in tints.items():
            if orbit := rails.orbit(centre):
                conic, focus = ConicOutline.of(orbit[0]), rails.index(rails.parent(centre))
                toward, ahead = conic.axes.tolist()
                self._orbiting.append((centre, tint))
                bounds.append((focus, conic.periapsis, conic.apoapsis, *cross(toward, ahead)))
                outlines.append((rails.index(centre), focus, *conic.shape, *toward, *ahead))
        self._bounds, self._outlines = np.array(bounds, float), np.array(outlines, float)
        # By row of the rails, as a pair may be named in either order.
        self._numbers = {row[_BODY]: number for number, row in enumerate(outlines)}
        room = 2 * MOST_POINTS * min(len(outlines), _MOST)
        self._points, self._fade = np.empty((room, 2)), np.empty(room)

    def draw_all(self, stage: Stage, leave_out: Collection[Centre]) -> None:
        if not self._orbiting:
            return
        view = stage.projection.axes[2], stage.size, float(stage.zoom), float(stage.scale)
        shown, pens = culling.orbits_shown(self._bounds, stage.points, *view), {}
        for number, opacity in shown[:_MOST].tolist():
            centre, tint = self._orbiting[int(number)]
            if centre not in leave_out:
                colour = theme.mix(tint, stage.palette.dim, 0.5)
                pens[int(number)] = Pen(colour, 1.15, 0.62 * opacity)
        self._draw(stage, pens)

    def draw(self, stage: Stage, centre: Centre, pen: Pen) -> None:
        if (number := self._numbers.get(stage.rails.index(centre))) is not None:
            self._draw(stage, {number: pen})

    def _draw(self, stage: Stage, pens: Mapping[int, Pen]) -> None:
        chosen, ends = np.array([*pens], np.int64), np.zeros(len(pens) + 1, np.int64)
        view = stage.positions, stage.projection.matrix, stage.size
        trace_orbits(self._outlines, chosen, *view, self._points, self._fade, ends)
        for pen, (begin, end) in zip(pens.values(), pairwise(ends.tolist()), strict=True):
            stage.canvas.curve(self._points[begin:end], pen, self._fade[begin:end])


@kernel
def trace_orbits(
    outlines: Array,
    chosen: NDArray[np.int64],
    positions: Array,
    matrix: Array,
    size: Size,
    points: Array,
    fade: Array,
    ends: NDArray[np.int64],
) -> None:
    """Trace the `chosen` one after another. Number n runs from `ends[n]` to `ends[n + 1]`."""
    for number in range(len(chosen)):
        row, count = outlines[chosen[number]], ends[number]
        shape, toward, ahead = load(row, _SHAPE), load(row, _TOWARD), load(row, _AHEAD)
        focus = load(positions[int(row[_FOCUS])], 0)
        offset = sub(load(positions[int(row[_BODY])], 0), focus)
        now = conics.anomaly_of(shape, dot(toward, offset), dot(ahead, offset))
        closed, end = shape[1] > 0, conics.anomaly_at(shape, 3 * norm(offset) + 20 * shape[0])
        for side in range(1 if closed else 2):
            behind = (now - math.tau, now, _WAKE, 1.0) if closed else (-end, now, 0.0, 1.0)
            arc = (now, end, _AHEAD_OPEN, 0.0) if side else behind
            free = points[count : count + MOST_POINTS], fade[count : count + MOST_POINTS]
            count += conics.trace_arc(shape, (toward, ahead, focus), arc, matrix, size, *free)
        ends[number + 1] = count
