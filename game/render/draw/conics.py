"""Conics as polylines that are true to a fraction of a pixel, at any zoom.

A place on one is its anomaly: eccentric on an ellipse, hyperbolic otherwise. An arc is halved
until its chord is close enough or it is wholly off the screen, so the cost does not grow.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from game.jit import kernel, portable
from game.orbit import Elements, State, elements_of
from game.orbit.elements import plane_axes
from game.orbit.kepler import eccentricity_vector
from game.orbit.vectors import Array, Vector, cross, dot, load, norm, scaled
from game.render.draw import clip
from game.render.draw.clip import Point, Size
from game.render.draw.projection import Projection, pixel_of, projected

TOLERANCE = 0.12  # pixels between a chord and its arc
_FIRST_ARCS = 16
_MOST_HALVINGS = 48
MOST_POINTS = 2048
_MARGIN = 24.0  # pixels; more than any line's half width
_DEGENERATE = 1e-6  # of eccentricity, from 0 or from 1; any nearer needs more care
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
    def through(state: State, mu: float) -> "ConicOutline":
        """As `of` its elements, and much quicker, as it needs none of their angles."""
        momentum, toward = cross(*state), eccentricity_vector(*state, mu)
        semi_latus, e = dot(momentum, momentum) / mu, norm(toward)
        if e < _DEGENERATE or abs(1 - e) < _DEGENERATE:
            return ConicOutline.of(elements_of(state, mu))
        major, toward = semi_latus / (1 - e * e), scaled(toward, 1 / e)
        axes = np.array([toward, cross(scaled(momentum, 1 / norm(momentum)), toward)])
        return ConicOutline(semi_latus / (1 + e), major, math.sqrt(abs(major) * semi_latus), axes)

    @staticmethod
    def circle(radius: float, axes: Array) -> "ConicOutline":
        return ConicOutline(radius, radius, radius, axes)

    @property
    def shape(self) -> Vector:
        """For kernels."""
        return float(self.periapsis), float(self.major), float(self.minor)

    @property
    def closed(self) -> bool:
        return self.major > 0

    @property
    def apoapsis(self) -> float:
        return 2 * self.major - self.periapsis if self.closed else math.inf

    def position(self, anomaly: float) -> Array:
        """Relative to the focus."""
        position: Array = _in_plane(self.periapsis, self.major, self.minor, anomaly) @ self.axes
        return position

    def anomaly(self, position: Vector) -> float:
        """Of a position on the conic, relative to the focus."""
        toward, ahead = self.axes.tolist()
        return anomaly_of(self.shape, dot(toward, position), dot(ahead, position))

    def anomaly_at(self, distance: float) -> float:
        """Where it gets that far from the focus, outbound; the nearer apsis if it never does."""
        return anomaly_at(self.shape, distance)

    def trace(
        self,
        projection: Projection,
        focus: ArrayLike,
        first: float,
        last: float,
        scale: tuple[float, float] = (0.0, 1.0),
    ) -> tuple[Array, Array]:
        """The arc between two anomalies: its points, and where each is on an even `scale`."""
        ends = (float(first), float(last), float(scale[0]), float(scale[1]))
        points, marks = np.empty((MOST_POINTS, 2)), np.empty(MOST_POINTS)
        axes, at = np.ascontiguousarray(self.axes), np.ascontiguousarray(focus, np.float64)
        view = projection.matrix, projection.size
        count = _trace(self.shape, axes, at, ends, *view, points, marks)
        return points[:count], marks[:count]


@portable
def anomaly_of(shape: Vector, x: float, y: float) -> float:
    """Of the point at `x` toward the periapsis from the focus, and `y` ahead."""
    periapsis, major, minor = shape
    if major > 0:
        return math.atan2(y / minor, 1 + (x - periapsis) / major)
    return math.asinh(y / minor)


@portable
def anomaly_at(shape: Vector, distance: float) -> float:
    periapsis, major, _ = shape
    focal = abs(major - periapsis)
    if focal == 0:
        return math.pi
    half = math.sqrt(max(distance - periapsis, 0.0) / (2 * focal))
    return 2 * (math.asin(min(half, 1.0)) if major > 0 else math.asinh(half))


@portable
def _in_plane(periapsis: float, major: float, minor: float, anomaly: float) -> tuple[float, float]:
    """Measured from the periapsis by the half angle, which holds as the eccentricity nears 1."""
    if major > 0:
        sine, cosine = math.sin(anomaly / 2), math.cos(anomaly / 2)
    else:
        sine, cosine = math.sinh(anomaly / 2), math.cosh(anomaly / 2)
    return periapsis - 2 * abs(major) * sine * sine, 2 * minor * sine * cosine


@portable
def _on_screen(shape: Vector, frame: tuple[Point, Point, Point], anomaly: float) -> Point:
    """`frame` is the conic's two axes on the screen, and its focus."""
    u, v = _in_plane(shape[0], shape[1], shape[2], anomaly)
    toward, ahead, focus = frame
    return u * toward[0] + v * ahead[0] + focus[0], u * toward[1] + v * ahead[1] + focus[1]


@kernel
def _trace(
    shape: Vector,
    axes: Array,
    focus: Array,
    ends: tuple[float, float, float, float],
    matrix: Array,
    size: Size,
    points: Array,
    marks: Array,
) -> int:
    placing = load(axes[0], 0), load(axes[1], 0), load(focus, 0)
    return trace_arc(shape, placing, ends, matrix, size, points, marks)


@portable
def trace_arc(
    shape: Vector,
    placing: tuple[Vector, Vector, Vector],
    ends: tuple[float, float, float, float],
    matrix: Array,
    size: Size,
    points: Array,
    marks: Array,
) -> int:
    """Fill `points` and `marks`, and return how many there are.

    `placing` is the two axes and the focus. `ends` are the first and last anomaly, and then the
    first and last mark.
    """
    (first, last, low, high), (width, height) = ends, size
    toward, ahead, focus = placing
    frame = projected(matrix, toward), projected(matrix, ahead), pixel_of(matrix, focus)
    # Progress is counted in whole numbers, so that halves and doubles of a step line up.
    longest = 1 << _MOST_HALVINGS
    total = _FIRST_ARCS * longest
    pace = (last - first) / total
    x, y = _on_screen(shape, frame, first)
    points[0, 0], points[0, 1], marks[0] = x, y, low
    count, done, step = 1, 0, longest
    end_x, end_y = _on_screen(shape, frame, first + pace * step)
    while done < total and count < len(points):
        mid_x, mid_y = _on_screen(shape, frame, first + pace * (done + step / 2))
        # The middle anomaly is where a conic's arc is furthest from its chord.
        sag = math.sqrt((mid_x - (x + end_x) / 2) ** 2 + (mid_y - (y + end_y) / 2) ** 2)
        enters, leaves = clip.segment(x, y, end_x - x, end_y - y, width, height, sag + _MARGIN)
        if step > 1 and sag > TOLERANCE and max(enters, 0.0) <= min(leaves, 1.0):
            end_x, end_y, step = mid_x, mid_y, step // 2
            continue
        x, y, done = end_x, end_y, done + step
        points[count, 0], points[count, 1], marks[count] = x, y, low + (high - low) * done / total
        count += 1
        if step < longest and done % (2 * step) == 0:
            step *= 2
        end_x, end_y = _on_screen(shape, frame, first + pace * (done + step))
    return count
