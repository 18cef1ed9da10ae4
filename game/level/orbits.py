"""From the keys of an orbit to elements or a state."""

import math
from dataclasses import replace

from game.level.dates import Date
from game.level.fields import SMALLEST
from game.level.level import TOO_FAR
from game.level.problems import KeysError
from game.level.schema import OrbitSpec
from game.orbit import Elements, State, elements_of, exact, propagate
from game.orbit.elements import true_from_mean
from game.orbit.vectors import cross, dot, norm
from game.units import LARGEST

MAX_ECCENTRICITY = 1e6
MAX_RADIANS = 1e14  # Of mean anomaly, where one float is a degree from the next.


def rail_time(moment: float, epoch: float | None, key: str) -> float:
    """A time or a date, on the clock of rails that stand at 0 on the date `epoch`."""
    if not isinstance(moment, Date):
        return moment
    if epoch is None:
        raise KeysError(
            key,
            'A date needs a system with an "epoch": the date at which its rails stand at time 0. '
            'Add one, or give a time such as "30 d".',
        )
    return moment - epoch


def stated_at(spec: OrbitSpec, epoch: float | None) -> float | None:
    """The time on the rails at which an orbit's phase or state holds, if it says."""
    for key in ("time_of_periapsis", "epoch"):
        if (moment := getattr(spec, key)) is not None:
            return rail_time(moment, epoch, key)
    return None


def advanced(elements: Elements, mu: float, time: float) -> Elements:
    """The same conic, with the true anomaly of `time` later."""
    flat = replace(elements, inclination=0.0, node=0.0, argument_of_periapsis=0.0)
    x, y, _ = carried(flat.state(mu), mu, time).position
    try:
        return replace(elements, true_anomaly=exact.atan2(y, x))
    except ValueError:  # It is so far out that its direction is the asymptote's.
        raise KeysError("epoch", TOO_FAR) from None


def carried(state: State, mu: float, time: float) -> State:
    """A state `time` later on its conic."""
    distance = norm(state.position)
    if abs(time) > MAX_RADIANS * distance * math.sqrt(distance / mu):
        raise KeysError("epoch", TOO_FAR)
    return propagate(state, mu, time)


def own_mu(spec: OrbitSpec) -> float | None:
    """What takes the place of G(M + m): `mu`, or what a size and a period imply together."""
    if spec.period is None or spec.semi_major_axis is None:
        return spec.mu
    speed = math.tau * spec.semi_major_axis / spec.period
    mu = speed * speed * abs(spec.semi_major_axis)
    if not SMALLEST <= mu <= LARGEST:
        raise KeysError("period", "No mass in range gives this size this period. Remove one.")
    return mu


def state_of(spec: OrbitSpec, mu: float, surface: float) -> State:
    """Where a ship starts, relative to a primary of radius `surface`. It may be at rest."""
    if spec.position is None or spec.velocity is None:
        return elements_from(spec, mu, surface).state(mu)
    if norm(spec.position) < SMALLEST:
        raise KeysError("position", "This is the very centre of the primary. Move it outside.")
    return State(spec.position, spec.velocity)


def elements_from(spec: OrbitSpec, mu: float, surface: float) -> Elements:
    """The conic about a primary of radius `surface`. Raises KeysError."""
    if spec.position is not None:
        return _through(state_of(spec, mu, surface), mu)
    axis, e = _axis_and_eccentricity(spec, mu, surface)
    anomaly = spec.true_anomaly
    if spec.mean_anomaly is not None:
        anomaly = true_from_mean(spec.mean_anomaly, e)
    if e >= 1 and 1 + e * exact.cos(anomaly) < 1e-9:
        raise KeysError(
            "true_anomaly" if spec.mean_anomaly is None else "mean_anomaly",
            "An open orbit never gets this far round. Keep the true anomaly within "
            f"{math.degrees(exact.acos(-1 / e)):.1f} degrees of 0.",
        )
    return Elements(axis, e, spec.inclination, spec.node, spec.argument_of_periapsis, anomaly)


def _through(state: State, mu: float) -> Elements:
    distance, momentum = norm(state.position), cross(state.position, state.velocity)
    if dot(momentum, momentum) < 1e-8 * mu * distance:
        raise KeysError(
            "velocity",
            'Rails cannot hold a straight fall. Add sideways speed, or remove "orbit" and give '
            'the body a fixed "position".',
        )
    if dot(state.velocity, state.velocity) * distance > MAX_ECCENTRICITY * mu:
        raise KeysError("velocity", "This is too fast for gravity to bend. Check its unit.")
    return elements_of(state, mu)


def _axis_and_eccentricity(spec: OrbitSpec, mu: float, surface: float) -> tuple[float, float]:
    e = spec.eccentricity or 0.0
    if e > MAX_ECCENTRICITY:
        raise KeysError("eccentricity", f"The limit is {MAX_ECCENTRICITY:g}.")
    if spec.periapsis is not None and spec.apoapsis is not None:
        if spec.periapsis > spec.apoapsis:
            raise KeysError("apoapsis", "The apoapsis is below the periapsis. Swap them.")
        if spec.periapsis < 1e-12 * spec.apoapsis:
            raise KeysError("apoapsis", 'For an orbit this long, give "eccentricity": 1 instead.')
        span = spec.apoapsis + spec.periapsis
        return span / 2, (spec.apoapsis - spec.periapsis) / span
    if spec.period is not None and e >= 1:
        raise KeysError(
            "eccentricity", 'An open orbit has no period. Lower this below 1, or give "periapsis".'
        )
    if spec.semi_major_axis is not None:
        _check_sign(spec.semi_major_axis, e)
        return spec.semi_major_axis, e
    if spec.period is not None:
        per_radian = spec.period / math.tau
        return exact.cbrt(mu * per_radian * per_radian), e
    periapsis = spec.periapsis or surface + (spec.altitude or 0.0)
    if periapsis < SMALLEST:
        raise KeysError("altitude", "This is at or past the centre of the primary. Raise it.")
    return (periapsis if e == 1 else periapsis / (1 - e)), e


def _check_sign(axis: float, e: float) -> None:
    if e > 1 and axis > 0:
        raise KeysError(
            "eccentricity",
            'An eccentricity above 1 makes a hyperbola, whose "semi_major_axis" is negative. '
            'Lower it below 1, negate the axis, or give "periapsis" in its place.',
        )
    if (e <= 1 and axis < 0) or abs(axis) < SMALLEST:
        raise KeysError(
            "semi_major_axis",
            'This must be positive; or negative, with an "eccentricity" above 1, for a hyperbola.',
        )
