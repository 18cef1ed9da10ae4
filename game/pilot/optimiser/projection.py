"""The nearest point that meets linearised constraints, by Goldfarb and Idnani's dual method.

Products are summed by numpy itself: BLAS gives other bits on other machines.
"""

import math
from typing import NamedTuple

import numpy as np

from game.orbit.vectors import Array
from game.pilot.optimiser.margins import excess

_MOST_PLANES = 100
_PATIENCE = 30  # planes, after which the tolerance widens with each
_DEPENDENT = 1e-17  # the squared sine of the angle within which a normal lies in the others' span


def times(matrix: Array, vector: Array) -> Array:
    """The product over the last axis."""
    product: Array = (matrix * vector).sum(axis=-1)
    return product


def inner(a: Array, b: Array) -> float:
    return float((a * b).sum())


class Linearised(NamedTuple):
    """Constraints as `margins` gives them, at a point z: `values + slopes · z`."""

    values: Array
    slopes: Array


class _Plane(NamedTuple):
    """A tangent to one constraint. `mix` of that constraint's four slopes is the unit `normal`."""

    constraint: int
    mix: Array
    normal: Array


class _ActiveSet:
    """The planes that hold the point back, with an orthonormal basis of their normals."""

    def __init__(self, dimensions: int) -> None:
        self.planes: list[_Plane] = []
        self.multipliers = np.zeros(0)
        self._basis = self._inverse = np.zeros((0, dimensions))

    def split(self, normal: Array) -> tuple[Array, Array]:
        """How much of each plane's normal is in this one, and what is left over."""
        across = normal
        for _ in range(2):  # Gram-Schmidt loses digits unless it is repeated.
            across = across - times(self._basis.T, times(self._basis, across))
        return times(self._inverse, normal), across

    def add(self, plane: _Plane, multiplier: float) -> None:
        along, across = self.split(plane.normal)
        if not (room := inner(across, across)) > _DEPENDENT:
            return  # The others already hold what this one would.
        self._basis = np.vstack((self._basis, across / math.sqrt(room)))
        self._inverse = np.vstack((self._inverse - np.outer(along, across / room), across / room))
        self.planes.append(plane)
        self.multipliers = np.append(self.multipliers, multiplier)

    def drop(self, number: int) -> None:
        kept = list(zip(self.planes, self.multipliers.tolist(), strict=True))
        del kept[number]
        self.planes, self.multipliers = [], self.multipliers[:0]
        self._basis = self._inverse = self._basis[:0]
        for plane, multiplier in kept:
            self.add(plane, multiplier)


def project(wish: Array, within: Linearised, tolerance: float) -> tuple[Array, Array] | None:
    """The point nearest to `wish` that meets the constraints, or None if there is none.

    A cone is met by adding its tangent planes one at a time. Also returns the Lagrange multiplier
    of each of the constraints' values.
    """
    point, active = wish, _ActiveSet(len(wish))
    for count in range(_MOST_PLANES):
        now = within.values + times(within.slopes, point)
        broken = excess(now)
        worst = int(broken.argmax())
        if broken[worst] <= tolerance * max(count - _PATIENCE, 1):
            weights = np.zeros_like(now)
            for plane, multiplier in zip(active.planes, active.multipliers.tolist(), strict=True):
                weights[plane.constraint] += multiplier * plane.mix
            return point, weights
        mix = np.append(now[worst, :3] / (broken[worst] - now[worst, 3] or 1.0), 1.0)
        normal = times(within.slopes[worst].T, mix)
        if not 0 < (size := math.sqrt(inner(normal, normal))) < math.inf:
            return None
        plane = _Plane(worst, mix / size, normal / size)
        gap, multiplier = float(broken[worst]) / size, 0.0
        while True:
            along, across = active.split(plane.normal)
            room = inner(across, across)
            full = gap / room if room > _DEPENDENT else math.inf
            pairs = zip(active.multipliers.tolist(), along.tolist(), strict=True)
            limits = [held / share if share > 0 else math.inf for held, share in pairs]
            if (step := min([full, *limits])) == math.inf:
                return None
            point, gap, multiplier = point - step * across, gap - step * room, multiplier + step
            active.multipliers = active.multipliers - step * along
            if step == full:
                break
            active.drop(limits.index(step))
        active.add(plane, multiplier)
    return None
