"""Differential correction: Newton's method to hit a target, then a descent to the least cost.

Variables are scaled so that 1 is a large change, and misses so that 1 is the most that will do.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.planning.numerics import (
    Matrix,
    Row,
    clamp,
    combined,
    inner,
    length,
    moved,
    solve_symmetric,
    times,
)

HIT = 0.05  # a miss that counts as none
_NUDGE = 1e-6  # of a variable, for its derivatives
_STRIDE = 0.5  # the most that a variable changes in one step
_WORTHWHILE = 1e-4  # the least gain, as a share of the cost, for which the descent goes on


class Iterate(NamedTuple):
    variables: Row
    misses: Row
    cost: float

    @property
    def miss(self) -> float:
        return length(self.misses)


@dataclass(frozen=True, slots=True)
class TargetingProblem:
    """`evaluate` gives None for a flight that ends badly. `weights` free each variable."""

    evaluate: Callable[[Row], Iterate | None]
    bounds: list[tuple[float, float]]
    weights: Row

    def at(self, variables: Row) -> Iterate | None:
        return self.evaluate([clamp(x, *b) for x, b in zip(variables, self.bounds, strict=True)])

    def metric(self) -> Matrix:
        size = len(self.weights)
        return [[self.weights[i] if i == j else 0.0 for j in range(size)] for i in range(size)]


class _Linearised:
    """The problem made linear at a point, with steps measured by a metric."""

    def __init__(self, jacobian: Matrix, metric: Matrix) -> None:
        self.jacobian, self.metric = jacobian, metric
        self._moves = [times(metric, row) for row in jacobian]
        self._normal = [times(self._moves, row) for row in jacobian]
        for at, row in enumerate(self._normal):  # A miss that nothing can mend is left alone.
            row[at] += 1e-2 + 1e-13 * row[at]

    def newton_step(self, misses: Row) -> Row:
        """The least step that cancels the misses."""
        return combined(self._moves, [-x for x in solve_symmetric(self._normal, misses)])

    def multipliers(self, gradient: Row) -> Row:
        """What a unit of each miss adds to the cost: the Lagrange multipliers."""
        return solve_symmetric(self._normal, times(self._moves, gradient))

    def descent(self, gradient: Row) -> Row:
        """Downhill, without changing the misses."""
        return moved(
            combined(self._moves, self.multipliers(gradient)), times(self.metric, gradient), -1
        )

    def held(self, problem: TargetingProblem, point: Iterate, step: Row) -> "_Linearised":
        """Without the variables that `step` would take through a bound that they stand on."""
        free = [
            not ((x <= low and change < 0) or (x >= high and change > 0))
            for x, change, (low, high) in zip(point.variables, step, problem.bounds, strict=True)
        ]
        metric = [
            [value if free[i] and free[j] else 0.0 for j, value in enumerate(row)]
            for i, row in enumerate(self.metric)
        ]
        return self if all(free) else _Linearised(self.jacobian, metric)


def hit(problem: TargetingProblem, point: Iterate, steps: int = 20) -> Iterate:
    """The nearest point with no miss, or else the best that was found."""
    best = point
    for _ in range(steps):
        if point.miss < HIT:
            break
        linear = _Linearised(_derivatives(problem, point)[0], problem.metric())
        linear = linear.held(problem, point, linear.newton_step(point.misses))
        step = linear.newton_step(point.misses)
        size = length(step)
        if size < 1e-11 or length(times(linear.jacobian, step)) < 0.02 * point.miss:
            break
        share = min(1.0, _STRIDE / size)
        for _ in range(7):
            trial = problem.at(moved(point.variables, step, share))
            # Judged by the step still to go, as that does not depend on the units of the misses.
            if trial and length(linear.newton_step(trial.misses)) < (1 - share / 4) * size:
                point = trial
                break
            share /= 3
        else:
            break
        best = min(best, point, key=lambda found: found.miss)
    return best


def descend(problem: TargetingProblem, point: Iterate, steps: int = 14) -> tuple[Iterate, Row]:
    """The cheapest point near one that hits, by BFGS along the target; and its multipliers."""
    metric, multipliers = problem.metric(), [0.0] * len(point.misses)
    if not point.misses:
        return point, []
    last: tuple[Iterate, Matrix, Row] | None = None
    stride, idle = 0.2, 0
    for _ in range(steps):
        jacobian, gradient = _derivatives(problem, point)
        linear = _Linearised(jacobian, metric)
        multipliers = linear.multipliers(gradient)
        if last:
            old, old_jacobian, old_gradient = last
            gradient_change = moved(
                moved(gradient, combined(jacobian, multipliers), -1),
                moved(old_gradient, combined(old_jacobian, multipliers), -1),
                -1,
            )
            metric = _bfgs_update(
                metric, moved(point.variables, old.variables, -1), gradient_change
            )
            linear = _Linearised(jacobian, metric)
        step = linear.held(problem, point, linear.descent(gradient)).descent(gradient)
        if -inner(step, gradient) < 0.1 * _WORTHWHILE * point.cost:
            break
        share, level = (
            min(1.0, stride / length(step)),
            point.cost - inner(multipliers, point.misses),
        )
        for _ in range(5):
            trial = _restored(problem, jacobian, moved(point.variables, step, share))
            if trial and (gain := level - trial.cost + inner(multipliers, trial.misses)) > 0:
                break
            share /= 4
        else:
            break
        last, point = (point, jacobian, gradient), trial
        stride = clamp(3 * share * length(step), 1e-3, _STRIDE)
        idle = idle + 1 if gain < _WORTHWHILE * point.cost else 0
        if idle == 2:
            break
    return hit(problem, point, 4), multipliers


def _derivatives(problem: TargetingProblem, point: Iterate) -> tuple[Matrix, Row]:
    """Of each miss, and of the cost."""
    columns, gradient = [], []
    for at, (value, (_, high)) in enumerate(zip(point.variables, problem.bounds, strict=True)):
        nudge = _NUDGE if value + _NUDGE <= high else -_NUDGE
        variables = list(point.variables)
        variables[at] += nudge
        near = problem.at(variables) or point
        columns.append([change / nudge for change in moved(near.misses, point.misses, -1)])
        gradient.append((near.cost - point.cost) / nudge)
    return [list(row) for row in zip(*columns, strict=True)], gradient


def _restored(problem: TargetingProblem, jacobian: Matrix, variables: Row) -> Iterate | None:
    """Back onto the target by Broyden's method, which needs no new derivatives."""
    point, metric = problem.at(variables), problem.metric()
    for attempt in range(8):
        if point is None or point.miss < 0.5:
            return point
        linear = _Linearised(jacobian, metric)
        step = linear.held(problem, point, linear.newton_step(point.misses)).newton_step(
            point.misses
        )
        if not 0 < length(step) < _STRIDE:
            return None
        trial = problem.at(moved(point.variables, step, 1.0))
        if trial is None or (attempt > 1 and trial.miss > point.miss):
            return None
        surprise = moved(moved(trial.misses, point.misses, -1), times(jacobian, step), -1)
        scale = inner(step, step)
        jacobian = [moved(row, step, x / scale) for row, x in zip(jacobian, surprise, strict=True)]
        point = trial
    return None


def _bfgs_update(metric: Matrix, step: Row, gradient_change: Row) -> Matrix:
    """The BFGS update of an inverse Hessian, from a step and the change of gradient over it."""
    curvature = inner(step, gradient_change)
    if curvature <= 1e-8 * length(step) * length(gradient_change):
        return [[2 * value for value in row] for row in metric]
    image = times(metric, gradient_change)
    weight = (1 + inner(gradient_change, image) / curvature) / curvature
    return [
        moved(moved(row, step, weight * s - y / curvature), image, -s / curvature)
        for row, s, y in zip(metric, step, image, strict=True)
    ]
