"""Two-body motion on every conic, in universal variables.

With beta = mu / a and the anomaly s defined by dt = r ds, Kepler's equation is
t = r0 G1(s) + (r0 . v0) G2(s) + mu G3(s), where Gn(s) = s^n cn(beta s^2) and cn are Stumpff's.
"""

import math

from game.jit import portable
from game.orbit import arguments, exact
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, scaled

_C2 = tuple(1 / math.factorial(2 * k + 2) for k in range(12, -1, -1))
_C3 = tuple(1 / math.factorial(2 * k + 3) for k in range(12, -1, -1))
_NOWHERE = (math.nan, math.nan, math.nan)


def propagate(state: State, mu: float, time: float) -> State:
    """The state `time` later, or earlier if negative. A radial fall rebounds from the centre."""
    position, velocity = arguments.orbital_state(state, mu)
    arguments.finite(time=time)
    position, velocity = coast(position, velocity, float(mu), float(time))
    if not all(map(math.isfinite, position + velocity)):
        raise ArithmeticError(f"Kepler's equation has no finite solution at time {time}")
    return State(position, velocity)


@portable
def g_functions(beta: float, s: float) -> tuple[float, float, float, float]:
    """G0 to G3 of the anomaly `s`."""
    z = beta * s * s
    if abs(z) < 4:
        g2 = s * s * exact.polynomial(_C2, -z)
        g3 = s * s * s * exact.polynomial(_C3, -z)
        return 1 - beta * g2, s - beta * g3, g2, g3
    root = math.sqrt(abs(beta))
    if beta > 0:
        sine, cosine = exact.sincos(root * s / 2)
    else:
        sine, cosine = exact.sinh(root * s / 2), exact.cosh(root * s / 2)
    g1 = 2 * sine * cosine / root
    g2 = 2 * sine * sine / abs(beta)
    return 1 - beta * g2, g1, g2, (s - g1) / beta


@portable
def _anomaly(r0: float, eta: float, beta: float, mu: float, time: float) -> float:
    """Solve Kepler's equation for a time of zero or more: Laguerre's method, in a bracket."""
    low, high = 0.0, math.inf
    s = time / r0
    if beta > 0:
        high = math.tau / math.sqrt(beta)
        s = min(s, high / 2)
    elif beta < 0:
        s = min(s, 3 / math.sqrt(-beta))
    for _ in range(400):
        g0, g1, g2, g3 = g_functions(beta, s)
        miss = r0 * g1 + eta * g2 + mu * g3 - time
        if miss == 0:
            return s
        if miss < 0:
            low = s
        else:
            high = s
        slope = r0 * g0 + eta * g1 + mu * g2
        bend = eta * g0 + (mu - beta * r0) * g1
        divisor = slope + math.sqrt(abs(16 * slope * slope - 20 * miss * bend))
        better = s - 5 * miss / divisor if 0 < divisor < math.inf else math.nan
        if abs(better - s) <= 1e-13 * s:
            return better
        if high - low <= 1e-15 * low:
            return s
        # Far up a hyperbola's exponential, halving the bracket is quicker than following it.
        if not low < better < min(high, 4 * s) or miss > 10 * time:
            better = 2 * s if high == math.inf else (low + high) / 2
        s = better
    return math.nan


@portable
def since_periapsis(position: Vector, velocity: Vector, mu: float) -> float:
    """The time since the nearest periapsis: negative while falling toward it."""
    r = norm(position)
    eta = dot(position, velocity)
    beta = 2 * mu / r - dot(velocity, velocity)
    periapsis, _, eccentricity = shape(position, velocity, mu)
    root = math.sqrt(abs(beta))
    if beta > 0:
        s = exact.atan2(eta * root, mu - beta * r) / root
    elif beta < 0:
        s = exact.asinh(eta * root / (mu * eccentricity)) / root
    else:
        s = eta / mu
    _, g1, _, g3 = g_functions(beta, s)
    return periapsis * g1 + mu * g3


@portable
def eccentricity_vector(position: Vector, velocity: Vector, mu: float) -> Vector:
    """Points at the periapsis, and is as long as the eccentricity."""
    return blend(cross(velocity, cross(position, velocity)), 1 / mu, position, -1 / norm(position))


@portable
def shape(position: Vector, velocity: Vector, mu: float) -> tuple[float, float, float]:
    """Periapsis, apoapsis (infinite if open) and eccentricity, sound for a radial fall too."""
    momentum = cross(position, velocity)
    eccentricity = norm(eccentricity_vector(position, velocity, mu))
    periapsis = dot(momentum, momentum) / (mu * (1 + eccentricity))
    beta = 2 * mu / norm(position) - dot(velocity, velocity)
    apoapsis = max(2 * mu / beta - periapsis, periapsis) if beta > 0 else math.inf
    return periapsis, apoapsis, eccentricity


@portable
def period_of(position: Vector, velocity: Vector, mu: float) -> float:
    """The period of the orbit through a state: infinite if it is open."""
    beta = 2 * mu / norm(position) - dot(velocity, velocity)
    return math.tau * mu / (beta * math.sqrt(beta)) if beta > 0 else math.inf


@portable
def coast(position: Vector, velocity: Vector, mu: float, time: float) -> tuple[Vector, Vector]:
    """`propagate` without its checks, for kernels. It gives NaN where that raises."""
    r0 = norm(position)
    beta = 2 * mu / r0 - dot(velocity, velocity)
    if beta > 0:
        period = math.tau * mu / (beta * math.sqrt(beta))
        if abs(time) > 1e15 * period:
            return _NOWHERE, _NOWHERE
        if abs(time) > period / 2:
            time -= period * math.floor(time / period + 0.5)
    elif beta * r0 < -8 * mu and dot(position, velocity) * time < 0:
        # From far out, the terms for the way in and the way out cancel, so start at periapsis.
        since = since_periapsis(position, velocity, mu)
        periapsis, _, eccentricity = shape(position, velocity, mu)
        if abs(time) > 0.5 * abs(since) and periapsis > 1e-12 * r0:
            toward = scaled(eccentricity_vector(position, velocity, mu), 1 / eccentricity)
            velocity = scaled(cross(cross(position, velocity), toward), 1 / periapsis)
            position = scaled(toward, periapsis)
            r0 = periapsis
            time += since

    eta = dot(position, velocity)
    sign = -1.0 if time < 0 else 1.0
    s = sign * _anomaly(r0, sign * eta, beta, mu, sign * time)
    if math.isnan(s):
        return _NOWHERE, _NOWHERE
    g0, g1, g2, _ = g_functions(beta, s)
    rest = r0 * g0 + eta * g1
    r = rest + mu * g2
    if not r > 0:
        return _NOWHERE, _NOWHERE
    return (
        blend(position, 1 - mu * g2 / r0, velocity, r0 * g1 + eta * g2),
        blend(position, -mu * g1 / (r * r0), velocity, rest / r),
    )
