"""The conic that joins two points in a given time.

After Izzo (2015), in Lancaster and Blanchard's variable x: -1 < x < 1 is an ellipse, 1 the
parabola, and more a hyperbola. With c the chord and s half the perimeter of its triangle with
the centre, q = c / s and lam² = 1 - q, lam being negative beyond half a turn. The time of flight
falls steadily with x, so a bracket always holds the one root. With whole laps added it has one
minimum in -1 < x < 1, and a root on either side of that.
"""

import math
from collections.abc import Iterable

from game.jit import portable
from game.orbit import exact
from game.orbit.arguments import off_centre, positive
from game.orbit.vectors import ZERO, Vector, add, cross, dot, norm, scaled, sub

SOLVED, NO_PLANE, SAME_POINT, UNSOLVED, TOO_SOON = range(5)

_IN_LINE = 2e-15  # The sine of an angle that rounding alone could have made.
_MOST_ITERATIONS = 200


def lambert(
    mu: float,
    r1: Iterable[float],
    r2: Iterable[float],
    time: float,
    prograde: bool = True,
    laps: int = 0,
    high: bool = False,
) -> tuple[Vector, Vector]:
    """The velocities at r1 and r2 of the coast between them that takes `time`.

    Prograde means anticlockwise seen from +Z; in a plane that holds the Z axis, the short way.
    Points on one ray are joined radially. Opposite points must lie in the XY plane, and take it.
    With whole `laps` on the way two arcs fit, and `high` picks the larger semi-major axis.
    """
    positive(mu=mu, time=time)
    if not (0 <= laps < 2**53 and laps == int(laps)):
        raise ValueError(f"laps must be a whole number, zero or more, not {laps}")
    start, end = off_centre(r1, "r1"), off_centre(r2, "r2")
    status, v1, v2 = solve_lambert(
        float(mu), start, end, float(time), bool(prograde), int(laps), bool(high)
    )
    if status == TOO_SOON:
        raise ValueError(f"a time of {time} is too short for {laps} whole lap{'s' * (laps != 1)}")
    if status == NO_PLANE:
        raise ValueError("r1 and r2 are opposite and outside the XY plane, so no plane is defined")
    if status == SAME_POINT:
        raise ValueError("r1 and r2 must be different points")
    if status == UNSOLVED:
        raise ArithmeticError("Lambert's problem did not converge")
    return v1, v2


@portable
def solve_lambert(
    mu: float,
    r1: Vector,
    r2: Vector,
    time: float,
    prograde: bool,
    laps: int = 0,
    high: bool = False,
) -> tuple[int, Vector, Vector]:
    """`lambert` for kernels: a status, and velocities that mean something if it is SOLVED."""
    radius1, radius2, chord = norm(r1), norm(r2), norm(sub(r2, r1))
    if radius1 == 0.0 or radius2 == 0.0 or chord == 0.0:
        return SAME_POINT, ZERO, ZERO
    out1, out2 = scaled(r1, 1.0 / radius1), scaled(r2, 1.0 / radius2)
    normal = cross(out1, out2)
    sine = norm(normal)
    long_way = False
    if sine > _IN_LINE:
        long_way = (normal[2] < 0.0) == prograde
        normal = scaled(normal, (-1.0 if long_way else 1.0) / sine)
    elif dot(out1, out2) > 0.0:
        normal = ZERO
    elif abs(out1[2]) <= _IN_LINE:
        normal = (0.0, 0.0, 1.0 if prograde else -1.0)
    else:
        return NO_PLANE, ZERO, ZERO

    # The half-angle forms keep their digits near 0 and 180 degrees.
    s = (radius1 + radius2 + chord) / 2.0
    mean_radius = math.sqrt(radius1) * math.sqrt(radius2)
    lam = mean_radius * norm(add(out1, out2)) / (-2.0 * s if long_way else 2.0 * s)
    sigma = mean_radius * norm(sub(out1, out2)) / chord
    rho = (radius1 - radius2) / chord
    q = chord / s

    target = time * math.sqrt(2.0 * mu / s) / s
    x = _root_with_laps(lam, q, target, laps, high) if laps else _root(lam, q, target)
    if x == math.inf:
        return TOO_SOON, ZERO, ZERO
    if math.isnan(x):
        return UNSOLVED, ZERO, ZERO
    y, eta = _y_and_eta(lam, q, x)
    gamma = math.sqrt(mu * s / 2.0)
    minus, plus = lam * y - x, lam * y + x
    momentum = gamma * sigma * q / eta
    v1 = _velocity(out1, normal, gamma * (minus - rho * plus) / radius1, momentum / radius1)
    v2 = _velocity(out2, normal, -gamma * (minus + rho * plus) / radius2, momentum / radius2)
    if not math.isfinite(norm(v1) + norm(v2)):
        return UNSOLVED, ZERO, ZERO
    return SOLVED, v1, v2


@portable
def _velocity(out: Vector, normal: Vector, radial: float, transverse: float) -> Vector:
    if transverse == 0.0 or norm(normal) == 0.0:
        return scaled(out, radial)
    # Near 180 degrees the normal is square to `out` only roughly.
    along = cross(normal, out)
    return add(scaled(out, radial), scaled(along, transverse / norm(along)))


@portable
def _root(lam: float, q: float, target: float) -> float:
    """The x whose time of flight is `target`, by Newton's method in a bracket; or NaN."""
    if not 1e-60 < target < 1e20:  # Beyond these x overflows, or cannot be told from -1.
        return math.nan
    low, high = -1.0, math.inf
    x = _first_guess(lam, q, target)
    for _ in range(_MOST_ITERATIONS):
        time, slope, y = _flight_time(lam, q, x)
        if time > target:
            low = x
        else:
            high = x
        better = x - (time - target) / slope if slope < 0.0 else math.nan
        # Convergence is quadratic, so after so small a step the error is below rounding.
        if abs(better - x) <= max(1e-9 * min(1.0 + x, y + abs(x)), 4e-16 * abs(x)):
            return better
        if low < better < high:
            x = better
        else:
            x = (low + high) / 2.0 if high < math.inf else 2.0 * abs(x) + 1.0
    return math.nan


@portable
def _root_with_laps(lam: float, q: float, target: float, laps: int, high: bool) -> float:
    """As `_root`, on one side of the quickest arc; infinity if even that is too slow.

    The root on the right has the larger |x|, and so the larger semi-major axis s / 2 (1 - x²).
    """
    if not target < 1e20:
        return math.nan
    if target < laps * math.pi:
        return math.inf
    inner = _quick_enough(lam, q, target, laps)
    if inner == math.inf:
        return inner
    # Time grows as (laps pi, and one more on the left) / (1 - x²)^1.5 towards either end.
    outer, root = (
        (1.0 if high else -1.0),
        exact.cbrt((laps + (0 if high else 1)) * math.pi / target),
    )
    x = outer * math.sqrt(max(1.0 - root * root, 0.0))
    for _ in range(_MOST_ITERATIONS):
        if not min(inner, outer) < x < max(inner, outer):
            x = (inner + outer) / 2.0
            if x in (inner, outer):
                return inner
        time, slope, _ = _time_with_laps(lam, q, x, laps)
        if time > target:
            outer = x
        else:
            inner = x
        step = (time - target) / slope if slope != 0.0 else math.inf
        if abs(step) <= max(1e-12 * (1.0 - abs(x)), 4e-16 * abs(x)):
            return x - step
        x -= step
    return math.nan


@portable
def _quick_enough(lam: float, q: float, target: float, laps: int) -> float:
    """An x whose time is no more than `target`, found on the way to the least; or infinity."""
    low, high, x = 0.0, 1.0, 0.0
    for _ in range(_MOST_ITERATIONS):
        time, slope, y = _time_with_laps(lam, q, x, laps)
        if time <= target:
            return x
        if slope < 0.0:
            low = x
        else:
            high = x
        ratio = lam / y
        bend = (3.0 * time + 5.0 * x * slope + 2.0 * q * ratio * ratio * ratio) / (1.0 - x * x)
        better = x - slope / bend if bend > 0.0 else math.nan
        if abs(better - x) < 1e-10 or high - low < 1e-10:
            break
        x = better if low < better < high else (low + high) / 2.0
    return math.inf


@portable
def _time_with_laps(lam: float, q: float, x: float, laps: int) -> tuple[float, float, float]:
    """`_flight_time`, with whole periods added."""
    time, slope, y = _flight_time(lam, q, x)
    bound = (1.0 - x) * (1.0 + x)
    periods = laps * math.pi / (bound * math.sqrt(bound))
    return time + periods, slope + 3.0 * x * periods / bound, y


@portable
def _first_guess(lam: float, q: float, target: float) -> float:
    """From the times of the least-energy ellipse (x = 0) and of the parabola (x = 1)."""
    least_energy = _flight_time(lam, q, 0.0)[0]
    parabolic = 2.0 / 3.0 * _one_minus(lam, q) * (1.0 + lam + lam * lam)
    if target >= least_energy:
        # Time grows as pi / (2 (1 + x))^1.5 towards x = -1.
        root = exact.cbrt(1.11 / (target - least_energy + 1.11))
        return root * root - 1.0
    if target > parabolic:
        return (least_energy - target) / (least_energy - parabolic) * parabolic / target
    return 1.0 - parabolic * (parabolic - target) / (target * _parabolic_slope(lam, q))


@portable
def _flight_time(lam: float, q: float, x: float) -> tuple[float, float, float]:
    """Time in units of sqrt(s³ / 2 mu), its derivative by x, and y."""
    y, eta = _y_and_eta(lam, q, x)
    bound = (1.0 - x) * (1.0 + x)
    z = (_one_minus(lam, q) - x * eta) / 2.0
    if abs(z) < 0.1:
        # Battin's hypergeometric series 2F1(3, 1; 5/2; z), where the closed form cancels.
        term = series = 1.0
        k = 0.0
        while abs(term) > 1e-17:
            term *= z * ((3.0 + k) / (2.5 + k))
            series += term
            k += 1.0
        time = eta * (2.0 / 3.0 * eta * eta * series + 2.0 * lam)
    else:
        root = math.sqrt(abs(bound))
        psi = exact.atan2(eta * root, x * eta + lam) if bound > 0.0 else exact.asinh(eta * root)
        time = (psi / root + lam * eta - q * x) / bound
    if abs(1.0 - x) < 1e-6:
        return time, _parabolic_slope(lam, q), y
    return time, (3.0 * time * x - 2.0 * (eta + lam * x * q) / y) / bound, y


@portable
def _parabolic_slope(lam: float, q: float) -> float:
    """-2/5 (1 - lam⁵), the derivative of the time at x = 1."""
    return -0.4 * _one_minus(lam, q) * (1.0 + lam * (1.0 + lam * (1.0 + lam * (1.0 + lam))))


@portable
def _y_and_eta(lam: float, q: float, x: float) -> tuple[float, float]:
    """y = sqrt(1 - lam² (1 - x²)) and y - lam x, free of cancellation."""
    product = lam * x
    y = math.sqrt(q + product * product)
    return y, q / (y + product) if product > 0.0 else y - product


@portable
def _one_minus(lam: float, q: float) -> float:
    return q / (1.0 + lam) if lam > 0.0 else 1.0 - lam
