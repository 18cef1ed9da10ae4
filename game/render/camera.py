"""Where the picture looks and how wide. It follows an aim until the player takes over."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.orbit.vectors import ZERO, Array, Vector, add, blend, norm, scaled, sub
from game.render.draw.clip import Point, Size
from game.render.draw.projection import Projection, view_axes
from game.sim.components import Centre

Focus = Centre | Literal["ship"]
Between = Callable[[Centre | None, Centre | None], Vector]  # the first, seen from the second

_ZOOM_PER_NOTCH = 1.35
_TURN_PER_SCREEN = 3.0  # radians for a drag as long as the window is high
_STEEPEST = 1.45  # radians: short of edge-on, where the plane of the orbits would vanish
_PLAYER_EASE = 0.07  # seconds to close all but 1/e of a gap
_OWN_EASE = 0.28
_NEARLY_TURNED = 0.04  # radians
_LONGEST_SLIDE = 1.2  # spans; a change of focus from further away starts here


@dataclass(frozen=True, slots=True)
class Aim:
    """Look at `offset` from `anchor`, with `span` across the picture's shorter side.

    When the player zooms in, the middle moves over to `detail`, also measured from `anchor`.
    An `attitude` is a yaw, tilt and roll that take the place of the player's.
    """

    anchor: Centre | None
    span: float
    offset: Vector = ZERO
    detail: Vector | None = None
    attitude: Vector | None = None


def attitude_of(right: Vector, toward_viewer: Vector) -> Vector:
    """The yaw, tilt and roll that give the screen these unit axes."""
    x, y, z = toward_viewer
    lean = math.hypot(x, y)
    yaw, tilt = math.atan2(x, -y) if lean > 1e-9 else 0.0, math.atan2(lean, z)
    across, down, _ = (view_axes(yaw, tilt) @ right).tolist()
    return yaw, tilt, math.atan2(-down, across)


class Camera:
    """It looks at `offset` from `anchor`, the body that the floating origin should follow."""

    def __init__(self, narrowest: float, widest: float) -> None:
        self.limits = (narrowest, widest)
        self.focus: Focus | None = None
        self.chosen_span: float | None = None
        self.yaw = 0.0
        self.tilt = 0.0
        self.anchor: Centre | None = None
        self.offset: Array = np.zeros(3)
        self.span = widest
        self._panned = ZERO
        self._slide = ZERO  # in spans, so that it ends as soon at any zoom
        self._held_attitude: Vector | None = None
        self._swing = ZERO  # what is left to turn through, to reach its attitude
        self._side = 1.0
        self._placed = False
        self._jumped = False
        self._levelling = False

    @property
    def automatic(self) -> bool:
        return self.focus is None and self.chosen_span is None and self._panned == ZERO

    @property
    def placed(self) -> bool:
        """False if the next `follow` will cut."""
        return self._placed

    @property
    def upright(self) -> bool:
        """Whether it has all but finished turning to its aim's attitude."""
        return max(map(abs, self._swing)) < _NEARLY_TURNED

    def _attitude(self) -> Vector:
        return add(self._swing, self._held_attitude or (self.yaw, self.tilt, 0.0))

    def zoom(self, notches: float) -> None:
        """Positive is closer."""
        notches = min(max(notches, -100), 100)
        self.chosen_span = self._held((self.chosen_span or self.span) / _ZOOM_PER_NOTCH**notches)

    def hold_span(self, span: float) -> None:
        """Keep just this span, even beyond the limits of the wheel."""
        self.limits = (min(self.limits[0], span), max(self.limits[1], span))
        self.chosen_span = span

    def pan(self, dx: float, dy: float) -> None:
        """Drag the picture by so many pixels."""
        self.chosen_span = self.chosen_span or self.span
        right, down, _ = view_axes(*self._attitude()).tolist()
        self._panned = blend(self._panned, 1.0, blend(right, dx, down, dy), -self.span / self._side)

    def turn(self, dx: float, dy: float) -> None:
        """Spin and tilt the plane of the orbits by a drag of so many pixels."""
        self._levelling = False
        self.yaw = math.remainder(self.yaw - _TURN_PER_SCREEN * dx / self._side, math.tau)
        self.tilt = min(max(self.tilt - _TURN_PER_SCREEN * dy / self._side, 0.0), _STEEPEST)

    def look_at(self, focus: Focus | None) -> None:
        """Centre on a body or the ship, at the span that suits it. None frames the mission."""
        self.focus, self.chosen_span, self._panned = focus, None, ZERO
        self._jumped = True

    def release(self) -> None:
        """Go back to framing the mission, from above."""
        self.look_at(None)
        self._levelling = True

    def glide(self) -> None:
        """The next aim is a new one: ease over to it, even if it has the same anchor."""
        self._jumped = True

    def cut(self) -> None:
        """Skip the easing at the next `follow`."""
        self._placed = False

    def follow(self, dt: float, aim: Aim, size: Size, between: Between) -> None:
        """Ease toward `aim`."""
        self._side = max(1, min(size))
        before = self.span
        self.limits = (self.limits[0], max(self.limits[1], aim.span))
        goal = self._held(self.chosen_span or aim.span)
        left = math.exp(-dt / (_PLAYER_EASE if self.chosen_span else _OWN_EASE)) * self._placed
        self.span = goal * (before / goal) ** left
        offset = add(aim.offset, self._panned)
        if aim.detail is not None and self.chosen_span and self.span < aim.span:
            closeness = 1 - (self.span / aim.span) ** 1.5
            offset = blend(offset, 1.0, sub(aim.detail, aim.offset), closeness)
        if self._placed and (self._jumped or aim.anchor != self.anchor):
            gap = add(sub(self.offset.tolist(), offset), between(self.anchor, aim.anchor))
            self._slide = scaled(gap, 1 / max(before, norm(gap) / _LONGEST_SLIDE))
        left = math.exp(-dt / (0.6 * _OWN_EASE)) * self._placed
        self._slide = scaled(self._slide, left)
        self._swing_toward(aim.attitude, dt)
        if self._levelling:
            self.yaw, self.tilt = self.yaw * left, self.tilt * left
        self.anchor, self.offset = aim.anchor, np.array(blend(offset, 1.0, self._slide, self.span))
        self._placed, self._jumped = True, False

    def _swing_toward(self, attitude: Vector | None, dt: float) -> None:
        turned, self._held_attitude = self._attitude(), attitude
        if self._jumped:
            yaw, tilt, roll = (
                math.remainder(angle, math.tau)
                for angle in add(sub(turned, self._attitude()), self._swing)
            )
            self._swing = yaw, tilt, roll
        settled = not self._placed or norm(self._swing) < 1e-9
        self._swing = ZERO if settled else scaled(self._swing, math.exp(-dt / _OWN_EASE))

    def centred(self, positions: Array, anchor_row: int) -> Array:
        """Positions from the floating origin, as seen from the middle of the picture."""
        seen: Array = positions - positions[anchor_row] - self.offset
        return seen

    def projection(self, size: Size, shake: Point = (0, 0)) -> Projection:
        yaw, tilt, roll = self._attitude()
        return Projection(size, max(1, min(size)) / self.span, yaw, tilt, shake, roll)

    def _held(self, span: float) -> float:
        return min(max(span, self.limits[0]), self.limits[1])
