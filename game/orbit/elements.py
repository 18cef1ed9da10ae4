"""The classical orbital elements, to and from a state."""

import math
from dataclasses import dataclass

from game.orbit import arguments, exact
from game.orbit.frames import orbit_normal
from game.orbit.kepler import coast, eccentricity_vector, propagate
from game.orbit.vectors import State, Vector, blend, cross, dot, norm

# Below this an eccentricity or a tilt is rounding noise, and its direction means nothing.
_NOISE = 1e-14


@dataclass(frozen=True, slots=True)
class Elements:
    """A conic and a place on it. Angles are radians; XY is the reference plane.

    A hyperbola has a negative `semi_major_axis`. For a parabola it is the periapsis distance.
    """

    semi_major_axis: float
    eccentricity: float = 0.0
    inclination: float = 0.0
    node: float = 0.0
    argument_of_periapsis: float = 0.0
    true_anomaly: float = 0.0

    def __post_init__(self) -> None:
        arguments.finite(**{name: getattr(self, name) for name in self.__slots__})
        if self.eccentricity < 0:
            raise ValueError(f"eccentricity must not be negative, not {self.eccentricity}")
        if self.periapsis <= 0:
            sign = "negative" if self.eccentricity > 1 else "positive"
            raise ValueError(
                f"semi_major_axis must be {sign} at eccentricity {self.eccentricity}, "
                f"not {self.semi_major_axis}"
            )
        if self.eccentricity >= 1 and self.eccentricity * exact.cos(self.true_anomaly) <= -1:
            raise ValueError(f"true_anomaly {self.true_anomaly} is beyond the orbit's asymptotes")

    @property
    def periapsis(self) -> float:
        """The least distance from the centre."""
        if self.eccentricity == 1:
            return self.semi_major_axis
        return self.semi_major_axis * (1 - self.eccentricity)

    @property
    def apoapsis(self) -> float:
        """The greatest distance from the centre: infinite for an open orbit."""
        if self.eccentricity >= 1:
            return math.inf
        return self.semi_major_axis * (1 + self.eccentricity)

    def period(self, mu: float) -> float:
        """2 pi sqrt(a^3 / mu): infinite for an open orbit."""
        arguments.positive(mu=mu)
        if self.eccentricity >= 1:
            return math.inf
        return math.tau * self.semi_major_axis * math.sqrt(self.semi_major_axis / mu)

    def state(self, mu: float) -> State:
        """Position and velocity at `true_anomaly`."""
        arguments.positive(mu=mu)
        e = self.eccentricity
        semi_latus = self.periapsis * (1 + e)
        sine, cosine = exact.sincos(self.true_anomaly)
        r = semi_latus / (1 + e * cosine)
        speed = math.sqrt(mu / semi_latus)
        toward, ahead = plane_axes(self)
        return State(
            blend(toward, r * cosine, ahead, r * sine),
            blend(toward, -speed * sine, ahead, speed * (e + cosine)),
        )

    def at_time(self, mu: float, time: float) -> State:
        """Position and velocity `time` after passing `true_anomaly`."""
        return propagate(self.state(mu), mu, time)


def plane_axes(elements: Elements) -> tuple[Vector, Vector]:
    """Unit vectors toward the periapsis and a quarter turn ahead of it."""
    sin_node, cos_node = exact.sincos(elements.node)
    sin_tilt, cos_tilt = exact.sincos(elements.inclination)
    if abs(sin_tilt) < 2e-16:  # Half a turn is flat too, though the float pi falls short of it.
        sin_tilt = 0.0
    sine, cosine = exact.sincos(elements.argument_of_periapsis)
    ascending = (cos_node, sin_node, 0.0)
    summit = (-sin_node * cos_tilt, cos_node * cos_tilt, sin_tilt)
    return blend(ascending, cosine, summit, sine), blend(ascending, -sine, summit, cosine)


def elements_of(state: State, mu: float) -> Elements:
    """The orbit through a state, with angles in [0, 2 pi).

    A flat orbit has its node on +X, and a circle its periapsis at the node. A radial fall has no
    plane, and is given as the thinnest conic of the same energy.
    """
    position, velocity = arguments.orbital_state(state, mu)
    r = norm(position)
    momentum = cross(position, velocity)
    semi_latus = dot(momentum, momentum) / mu
    toward = eccentricity_vector(position, velocity, mu)
    e = norm(toward)
    inverse_axis = 2 / r - dot(velocity, velocity) / mu
    radial = semi_latus < 1e-8 * r
    if not radial:
        # From the momentum, so that a (1 - e) stays the periapsis however near e is to 1.
        axis = semi_latus / 2 if e == 1 else semi_latus / ((1 - e) * (1 + e))
    elif inverse_axis == 0:
        e, axis = 1.0, max(semi_latus / 2, _NOISE * r)
    else:
        e = 1 - math.copysign(max(abs(1 - e), _NOISE), inverse_axis)
        axis = 1 / inverse_axis

    pole = orbit_normal(position, velocity)
    tilt = math.sqrt(pole[0] * pole[0] + pole[1] * pole[1])
    ascending = (-pole[1], pole[0], 0.0) if tilt > _NOISE else (1.0, 0.0, 0.0)
    if e < _NOISE:
        toward = ascending
    anomaly = _angle(toward, position, pole)
    if radial:  # Take the place on the thin conic that is at the same distance.
        periapsis = axis if e == 1 else axis * (1 - e)
        cosine = max((periapsis * (1 + e) / r - 1) / e, (_NOISE / 10 - 1) / max(e, 1))
        anomaly = math.copysign(exact.acos(cosine), dot(position, velocity)) % math.tau
    return Elements(
        axis,
        e,
        exact.atan2(tilt, pole[2]),
        _angle((1.0, 0.0, 0.0), ascending, (0.0, 0.0, 1.0)),
        _angle(ascending, toward, pole),
        anomaly,
    )


def _angle(start: Vector, end: Vector, pole: Vector) -> float:
    """From `start` to `end`, anticlockwise about the unit vector `pole`, in [0, 2 pi)."""
    angle = exact.atan2(dot(cross(start, end), pole), dot(start, end)) % math.tau
    return 0.0 if angle > math.tau - _NOISE else angle


def mean_from_true(anomaly: float, e: float) -> float:
    """On an ellipse, from -pi to pi."""
    sine, cosine = exact.sincos(anomaly)
    eccentric = exact.atan2(math.sqrt(1 - e * e) * sine, e + cosine)
    return eccentric - e * exact.sin(eccentric)


def true_from_mean(mean_anomaly: float, eccentricity: float) -> float:
    """The true anomaly, in (-pi, pi]. A parabola's mean anomaly is Barker's D + D^3 / 3."""
    gap = abs(1 - eccentricity)
    # On the orbit with mu = 1 and periapsis 1, the mean motion is |1 - e|^1.5.
    motion = gap * math.sqrt(gap) if gap else math.sqrt(0.5)
    velocity = (0.0, math.sqrt(1 + eccentricity), 0.0)
    (x, y, _), _ = coast((1.0, 0.0, 0.0), velocity, 1.0, mean_anomaly / motion)
    return exact.atan2(y, x)
