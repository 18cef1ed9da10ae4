"""Three-vectors as tuples, which give the same bits in Python and in a kernel."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit import portable

Vector = tuple[float, float, float]
Array = NDArray[np.float64]
ZERO: Vector = (0.0, 0.0, 0.0)


class State(NamedTuple):
    """A position and a velocity."""

    position: Vector
    velocity: Vector


def vector(values: Iterable[float], name: str = "a vector") -> Vector:
    """Any three finite numbers as a Vector."""
    numbers = [float(value) for value in values]
    if len(numbers) != 3 or not all(map(math.isfinite, numbers)):
        raise ValueError(f"{name} must be three finite numbers, not {numbers}")
    return numbers[0], numbers[1], numbers[2]


@portable
def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@portable
def sub(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@portable
def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@portable
def blend(a: Vector, p: float, b: Vector, q: float) -> Vector:
    """p a + q b."""
    return a[0] * p + b[0] * q, a[1] * p + b[1] * q, a[2] * p + b[2] * q


@portable
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@portable
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@portable
def norm(a: Vector) -> float:
    return math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2])


@portable
def load(row: Array, at: int) -> Vector:
    """The three numbers of `row` from index `at`."""
    return row[at], row[at + 1], row[at + 2]


@portable
def store(row: Array, at: int, a: Vector) -> None:
    row[at] = a[0]
    row[at + 1] = a[1]
    row[at + 2] = a[2]


def unit(vector: Vector) -> Vector:
    """Of length 1. A zero vector gives +X."""
    size = norm(vector)
    return scaled(vector, 1 / size) if size > 0 else (1.0, 0.0, 0.0)
