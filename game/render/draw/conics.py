"""Conics as polylines that are true to a fraction of a pixel, at any zoom.

A place on one is its anomaly: eccentric on an ellipse, hyperbolic otherwise. An arc is halved
until its chord is close enough or it is wholly off the screen, so the cost does not grow.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from game.jit import kernel, portable
from game.orbit import Elements
from game.orbit.elements import plane_axes
from game.orbit.vectors import Array, Vector
from game.render.draw import clip
from game.render.draw.projection import Projection

TOLERANCE = 0.12  # pixels between a chord and its arc
_FIRST_ARCS = 16
_MOST_HALVINGS = 48
_MOST_POINTS = 2048
_MARGIN = 24.0  # pixels; more than any line's half width
_NEAR_PARABOLA = 1e-12


@dataclass(frozen=True, slots=True, eq=False)
class ConicOutline:
    """`axes` are unit vectors toward the periapsis and a quarter turn ahead of it."""

    periapsis: float
    major: float  # the semi-major axis, negative on an open orbit
    minor: float
    axes: Array

    @staticmethod
    def of(elements: Elements) -> "ConicOutline":
        periapsis, e = elements.periapsis, elements.eccentricity
        major = -periapsis / _NEAR_PARABOLA if e == 1 else elements.semi_major_axis
        minor = math.sqrt(abs(major)) * math.sqrt(periapsis * (1 + e))
        return ConicOutline(periapsis, major, minor, np.array(plane_axes(elements)))

    @staticmethod
    def circle(radius: float, axes: Array) -> "ConicOutline":
        return ConicOutline(radius, radius, radius, axes)

    @property
    def closed(self) -> bool:
        return self.major > 0

    def position(self, anomaly: float) -> Array:
        """Relative to the focus."""
        position: Array = _in_plane(self.periapsis, self.major, self.minor, anomaly) @ self.axes
        return position

    def anomaly(self, position: Vector | Array) -> float:
        """Of a position on the conic, relative to the focus."""
        x, y = (self.axes @ position).tolist()
        if self.closed:
            return math.atan2(y / self.minor, 1 + (x - self.periapsis) / self.major)
        return math.asinh(y / self.minor)

    def anomaly_at(self, distance: float) -> float:
        """Where it gets that far from the focus, outbound; the nearer apsis if it never does."""
        focal = abs(self.major - self.periapsis)
        if focal == 0:
            return math.pi
        half = math.sqrt(max(distance - self.periapsis, 0.0) / (2 * focal))
        return 2 * (math.asin(min(half, 1.0)) if self.closed else math.asinh(half))

    def trace(
        self, projection: Projection, focus: ArrayLike, first: float, last: float
    ) -> tuple[Array, Array]:
        """The arc between two anomalies: its points, and how far along each is, from 0 to 1."""
        frame = np.empty((3, 2))
        frame[:2], frame[2] = projection.vectors(self.axes), projection.points(focus)
        shape = (float(self.periapsis), float(self.major), float(self.minor))
        out = np.empty((_MOST_POINTS, 3))
        count = _trace(shape, frame, float(first), float(last), *projection.size, out)
        return out[:count, :2], out[:count, 2]


@portable
def _in_plane(periapsis: float, major: float, minor: float, anomaly: float) -> tuple[float, float]:
    """Measured from the periapsis by the half angle, which holds as the eccentricity nears 1."""
    if major > 0:
        sine, cosine = math.sin(anomaly / 2), math.cos(anomaly / 2)
    else:
        sine, cosine = math.sinh(anomaly / 2), math.cosh(anomaly / 2)
    return periapsis - 2 * abs(major) * sine * sine, 2 * minor * sine * cosine


@portable
def _on_screen(shape: Vector, frame: Array, anomaly: float) -> tuple[float, float]:
    u, v = _in_plane(shape[0], shape[1], shape[2], anomaly)
    return (
        u * frame[0, 0] + v * frame[1, 0] + frame[2, 0],
        u * frame[0, 1] + v * frame[1, 1] + frame[2, 1],
    )


@kernel
def _trace(
    shape: Vector, frame: Array, first: float, last: float, width: int, height: int, out: Array
) -> int:
    # Progress is counted in whole numbers, so that halves and doubles of a step line up.
    longest = 1 << _MOST_HALVINGS
    total = _FIRST_ARCS * longest
    pace = (last - first) / total
    x, y = _on_screen(shape, frame, first)
    out[0, 0], out[0, 1], out[0, 2] = x, y, 0.0
    count, done, step = 1, 0, longest
    while done < total and count < len(out):
        end_x, end_y = _on_screen(shape, frame, first + pace * (done + step))
        mid_x, mid_y = _on_screen(shape, frame, first + pace * (done + step / 2))
        # The middle anomaly is where a conic's arc is furthest from its chord.
        sag = math.hypot(mid_x - (x + end_x) / 2, mid_y - (y + end_y) / 2)
        enters, leaves = clip.segment(x, y, end_x - x, end_y - y, width, height, sag + _MARGIN)
        if step > 1 and sag > TOLERANCE and max(enters, 0.0) <= min(leaves, 1.0):
            step //= 2
            continue
        x, y, done = end_x, end_y, done + step
        out[count, 0], out[count, 1], out[count, 2] = x, y, done / total
        count += 1
        if step < longest and done % (2 * step) == 0:
            step *= 2
    return count
