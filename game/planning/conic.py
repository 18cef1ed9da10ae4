"""The two-body orbits on which first guesses are made."""

import math

from game.orbit import exact
from game.orbit.elements import mean_from_true
from game.orbit.frames import orbit_normal
from game.orbit.kepler import coast, eccentricity_vector, period_of, since_periapsis
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, unit


def rejection(vector: Vector, axis: Vector) -> Vector:
    """The part of `vector` that is square to the unit vector `axis`."""
    return blend(vector, 1.0, axis, -dot(vector, axis))


def rotated(pole: Vector, axis: Vector, angle: float) -> Vector:
    """`pole` turned about a unit `axis` that is square to it."""
    sine, cosine = exact.sincos(angle)
    return blend(pole, cosine, cross(axis, pole), sine)


def turn_to_tilt(pole: Vector, axis: Vector, tilt: float) -> float:
    """The least turn about `axis` that gives `pole` an inclination, or comes nearest to it."""
    a, b = pole[2], cross(axis, pole)[2]
    size = math.sqrt(a * a + b * b)
    if size < 1e-12:
        return 0.0
    middle, half = exact.atan2(b, a), exact.acos(exact.cos(tilt) / size)
    return min((math.remainder(middle + side, math.tau) for side in (half, -half)), key=abs)


def angle_between(a: Vector, b: Vector) -> float:
    return exact.atan2(norm(cross(a, b)), dot(a, b))


def speed_scale(state: State, mu: float) -> float:
    """The ship's speed, or circular velocity if that is more: the scale of a burn here."""
    r = norm(state.position)
    return max(norm(state.velocity), math.sqrt(mu / r) if r else 0.0) or 1.0


def pace(state: State, mu: float) -> float:
    """The time in which the orbit turns by about a radian here."""
    return (norm(state.position) or 1.0) / speed_scale(state, mu)


class Conic:
    """The orbit through a state at a time.

    Its perifocal axes are `toward` the periapsis, `ahead` of it by a quarter turn, and the `pole`.
    `inverse_apoapsis` is one over the apoapsis. It passes smoothly through zero as the orbit opens.
    """

    def __init__(self, mu: float, time: float, state: State) -> None:
        self.mu, self.time, self.state = mu, time, state
        position, velocity = state
        momentum = cross(position, velocity)
        self.pole = orbit_normal(position, velocity)
        self.semi_latus = max(dot(momentum, momentum) / mu, 1e-12 * norm(position))
        self.apse = eccentricity_vector(position, velocity, mu)
        self.eccentricity = norm(self.apse)
        self.toward = unit(self.apse if self.eccentricity > 1e-9 else position)
        self.ahead = cross(self.pole, self.toward)
        self.periapsis = self.semi_latus / (1 + self.eccentricity)
        self.inverse_axis = 2 / norm(position) - dot(velocity, velocity) / mu
        self.inverse_apoapsis = self.inverse_axis / (2 - self.periapsis * self.inverse_axis)
        self.apoapsis = 1 / self.inverse_apoapsis if self.inverse_apoapsis > 0 else math.inf
        self.period = period_of(position, velocity, mu)

    @property
    def tilt(self) -> float:
        return exact.acos(self.pole[2])

    def at(self, time: float) -> State:
        return State(*coast(*self.state, self.mu, time - self.time))

    def anomaly_of(self, direction: Vector) -> float:
        return exact.atan2(dot(direction, self.ahead), dot(direction, self.toward))

    def anomalies_at(self, radius: float) -> tuple[float, ...]:
        """Where it crosses a radius, outward and inward."""
        if not self.periapsis < radius < self.apoapsis or self.eccentricity < 1e-9:
            return ()
        anomaly = exact.acos((self.semi_latus / radius - 1) / self.eccentricity)
        return anomaly, -anomaly

    def state_at(self, anomaly: float) -> State | None:
        """None beyond the asymptotes."""
        sine, cosine = exact.sincos(anomaly)
        divisor = 1 + self.eccentricity * cosine
        if divisor < 1e-9:
            return None
        r, speed = self.semi_latus / divisor, math.sqrt(self.mu / self.semi_latus)
        return State(
            blend(self.toward, r * cosine, self.ahead, r * sine),
            blend(self.toward, -speed * sine, self.ahead, speed * (self.eccentricity + cosine)),
        )

    def time_at(self, anomaly: float, since: float) -> float:
        """The first time from `since` at a true anomaly; infinite if it never comes."""
        state = self.state_at(anomaly)
        if state is None:
            return math.inf
        time = self.time + self._since_periapsis(state) - self._since_periapsis(self.state)
        if self.period == math.inf:
            return time if time >= since else math.inf
        laps = math.ceil((since - time) / self.period - 1e-9)
        return max(time + laps * self.period, since)

    def passage(self, direction: Vector, since: float) -> float:
        """The first time from `since` that it lies in a direction from the centre."""
        return self.time_at(self.anomaly_of(direction), since)

    def _since_periapsis(self, state: State) -> float:
        """Counted from `toward` even on a circle."""
        e = self.eccentricity
        if e > 0.5:
            return since_periapsis(*state, self.mu)
        return mean_from_true(self.anomaly_of(state.position), e) * self.period / math.tau

    def asymptote(self, leaving: bool) -> Vector:
        """The direction of travel far from the centre. A closed orbit counts as a parabola."""
        cosine = 1 / max(self.eccentricity, 1.0)
        sine = math.sqrt(1 - cosine * cosine)
        return blend(self.toward, -cosine if leaving else cosine, self.ahead, sine)
