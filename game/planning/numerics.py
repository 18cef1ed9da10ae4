"""Small linear algebra, roots and minima on plain lists, which give the same bits everywhere."""

import math
from collections.abc import Callable, Iterable, Sequence

Row = list[float]
Matrix = list[Row]

# What conics raise at extremes, as for an orbit too thin or too fast for a float. A policy takes
# it to mean that there is no answer there.
BREAKDOWN = (ArithmeticError, ValueError)


def total(values: Iterable[float]) -> float:
    """A sum from left to right: the builtin's rounding differs between versions of Python."""
    result = 0.0
    for value in values:
        result += value
    return result


def inner(a: Sequence[float], b: Sequence[float]) -> float:
    return total(x * y for x, y in zip(a, b, strict=True))


def length(a: Sequence[float]) -> float:
    return math.sqrt(inner(a, a))


def moved(a: Sequence[float], b: Sequence[float], factor: float) -> Row:
    """a + factor b."""
    return [x + factor * y for x, y in zip(a, b, strict=True)]


def times(matrix: Matrix, vector: Sequence[float]) -> Row:
    return [inner(row, vector) for row in matrix]


def combined(rows: Matrix, factors: Sequence[float]) -> Row:
    """The sum of the rows, each times its factor."""
    return [inner(column, factors) for column in zip(*rows, strict=True)]


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def solve_symmetric(matrix: Matrix, right: Sequence[float]) -> Row:
    """Gaussian elimination for a positive definite matrix, which needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for at in range(len(rows)):
        pivot = rows[at][at]
        rows[at] = [value / pivot if pivot > 0 else 0.0 for value in rows[at]]
        for other, row in enumerate(rows):
            if other != at:
                rows[other] = moved(row, rows[at], -row[at])
    return [row[-1] for row in rows]


def bisect(holds: Callable[[float], bool], good: float, bad: float, halvings: int) -> float:
    """The last value on the way from `good` to `bad` at which it was seen to hold."""
    for _ in range(halvings):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def golden_section(cost: Callable[[float], float], low: float, high: float, steps: int) -> float:
    """Where a function with one dip is least, by golden section."""
    share = 0.3819660112501051
    best = low + share * (high - low)
    least = cost(best)
    for _ in range(steps):
        far = high if high - best > best - low else low
        trial = best + share * (far - best)
        if (value := cost(trial)) < least:
            best, trial, least = trial, best, value
        low, high = (trial, high) if trial < best else (low, trial)
    return best


def nelder_mead(cost: Callable[[Row], float], start: Row, spans: Row, steps: int) -> Row:
    """A local minimum by Nelder and Mead's simplex. The cost may be infinite where it is barred."""
    corners = [start] + [
        [value + (span if at == axis else 0.0) for at, value in enumerate(start)]
        for axis, span in enumerate(spans)
    ]
    simplex = [(cost(corner), corner) for corner in corners]
    for _ in range(steps):
        simplex.sort()
        (least, best), (most, worst) = simplex[0], simplex[-1]
        if most - least <= 1e-5 * least < math.inf:
            break
        centre = combined([corner for _, corner in simplex[:-1]], [1 / len(start)] * len(start))
        away = moved(centre, worst, -1.0)

        def along(factor: float, centre: Row = centre, away: Row = away) -> tuple[float, Row]:
            corner = moved(centre, away, factor)
            return cost(corner), corner

        trial = along(1.0)
        if trial[0] < least:
            trial = min(trial, along(2.0))
        elif trial[0] >= simplex[-2][0]:
            trial = min(trial, along(0.5 if trial[0] < most else -0.5))
        if trial[0] < most:
            simplex[-1] = trial
        else:
            halved = [combined([best, corner], (0.5, 0.5)) for _, corner in simplex[1:]]
            simplex[1:] = [(cost(corner), corner) for corner in halved]
    return min(simplex)[1]
