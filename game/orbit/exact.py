"""Elementary functions that give the same bits on every machine.

The C library's differ between CPUs in the last place. These use only + - * /, sqrt and exact
scaling by powers of two, which IEEE 754 defines completely, and are good to a few ulps.
"""

import math

from game.jit import portable

# pi / 2 and log 2 in parts, the leading ones short enough to multiply by an integer exactly.
_HALF_PI = (1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21)
_LOG_2 = (0.6931471803691238, 1.9082149292705877e-10)

# Taylor coefficients, highest power first.
_SINE = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(8, 0, -1))
_COSINE = tuple((-1) ** k / math.factorial(2 * k) for k in range(8, 0, -1))
_EXPONENTIAL = tuple(1 / math.factorial(k) for k in range(14, -1, -1))
_ODD_RECIPROCALS = tuple(1 / (2 * k + 1) for k in range(12, -1, -1))
_ODD_FACTORIALS = tuple(1 / math.factorial(2 * k + 1) for k in range(9, -1, -1))


@portable
def polynomial(coefficients: tuple[float, ...], x: float) -> float:
    """Horner's rule, with the highest power first."""
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


@portable
def sincos(angle: float) -> tuple[float, float]:
    """Sine and cosine. Past a million radians they are as good as the angle's last digit."""
    quarters = math.floor(angle * (2 / math.pi) + 0.5)
    turns = float(quarters)
    x = angle - turns * _HALF_PI[0] - turns * _HALF_PI[1] - turns * _HALF_PI[2]
    square = x * x
    sine = x + x * square * polynomial(_SINE, square)
    cosine = 1 + square * polynomial(_COSINE, square)
    if quarters & 1:
        sine, cosine = cosine, -sine
    if quarters & 2:
        return -sine, -cosine
    return sine, cosine


@portable
def sin(angle: float) -> float:
    return sincos(angle)[0]


@portable
def cos(angle: float) -> float:
    return sincos(angle)[1]


@portable
def atan2(y: float, x: float) -> float:
    """The angle of (x, y), in (-pi, pi]; 0 at the origin."""
    larger = max(abs(x), abs(y))
    if larger == 0:
        return 0.0
    tangent = min(abs(x), abs(y)) / larger
    for _ in range(2):  # Halving the angle twice brings it into the series' reach.
        tangent /= 1 + math.sqrt(1 + tangent * tangent)
    angle = 4 * tangent * polynomial(_ODD_RECIPROCALS, -tangent * tangent)
    if abs(y) > abs(x):
        angle = math.pi / 2 - angle
    if x < 0:
        angle = math.pi - angle
    return -angle if y < 0 else angle


@portable
def acos(x: float) -> float:
    """Arc cosine. Rounding that took `x` just past 1 or -1 is forgiven."""
    return atan2(math.sqrt(max((1 - x) * (1 + x), 0.0)), x)


@portable
def exp(x: float) -> float:
    if x > 709:
        return math.inf
    if x < -708:
        return 0.0
    twos = math.floor(x / _LOG_2[0] + 0.5)
    rest = x - twos * _LOG_2[0] - twos * _LOG_2[1]
    return math.ldexp(polynomial(_EXPONENTIAL, rest), twos)


@portable
def log(x: float) -> float:
    """The natural logarithm of a positive number."""
    fraction, twos = math.frexp(x)
    if fraction < 0.7071:
        fraction *= 2
        twos -= 1
    ratio = (fraction - 1) / (fraction + 1)
    series = 2 * ratio * polynomial(_ODD_RECIPROCALS, ratio * ratio)
    return twos * _LOG_2[0] + (series + twos * _LOG_2[1])


@portable
def power(base: float, exponent: float) -> float:
    """A base of zero or more to a real power."""
    return 0.0 if base == 0 else exp(exponent * log(base))


@portable
def cbrt(x: float) -> float:
    if x == 0:
        return 0.0
    root = math.copysign(power(abs(x), 1 / 3), x)
    return root - (root - x / (root * root)) / 3


@portable
def sinh(x: float) -> float:
    if abs(x) < 1:
        return x * polynomial(_ODD_FACTORIALS, x * x)
    grown = exp(abs(x))
    return math.copysign((grown - 1 / grown) / 2, x)


@portable
def cosh(x: float) -> float:
    grown = exp(abs(x))
    return (grown + 1 / grown) / 2


@portable
def asinh(x: float) -> float:
    root = math.sqrt(1 + x * x)
    if abs(x) < 0.3:  # The logarithm would cancel; this is 2 atanh of the half-angle's tangent.
        half = x / (1 + root)
        return 2 * half * polynomial(_ODD_RECIPROCALS, half * half)
    return math.copysign(log(abs(x) + root), x)
