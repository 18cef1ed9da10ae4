"""Checks on the arguments of the public functions."""

import math
from collections.abc import Iterable

from game.orbit.vectors import State, Vector, norm, vector


def finite(**values: float) -> None:
    for name, value in values.items():
        if not math.isfinite(value):
            raise ValueError(f"{name} must be finite, not {value}")


def positive(**values: float) -> None:
    for name, value in values.items():
        if not 0 < value < math.inf:
            raise ValueError(f"{name} must be positive and finite, not {value}")


def off_centre(position: Iterable[float], name: str = "position") -> Vector:
    checked = vector(position, name)
    if not 0 < norm(checked) < math.inf:
        raise ValueError(f"{name} must be at a finite distance from the centre, not {checked}")
    return checked


def orbital_state(state: Iterable[Iterable[float]], mu: float) -> State:
    positive(mu=mu)
    position, velocity = state
    return State(off_centre(position), vector(velocity, "velocity"))
