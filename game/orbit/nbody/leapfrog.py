"""The kick-drift-kick leapfrog. A step's last force pass is kept for the next step's first kick."""

import math

from game.jit import kernel, portable
from game.orbit.nbody.forces import FEW, accelerate, add_parts, pull_pairs
from game.orbit.vectors import Array

UNCHANGED, CHANGED, INVALID = range(3)


@kernel
def notice_edits(
    masses: Array, positions: Array, velocities: Array, G: float, mu: Array, seen: Array
) -> int:
    """Update `mu` and `seen`, the inputs of the last force pass, and say if they changed."""
    status = UNCHANGED
    for i in range(len(masses)):
        if not (masses[i] >= 0.0 and G * masses[i] < math.inf):
            return INVALID
        for axis in range(3):
            if not (math.isfinite(positions[i, axis]) and math.isfinite(velocities[i, axis])):
                return INVALID
    for i in range(len(masses)):
        if mu[i] != G * masses[i]:
            mu[i] = G * masses[i]
            status = CHANGED
        for axis in range(3):
            if seen[i, axis] != positions[i, axis]:
                seen[i, axis] = positions[i, axis]
                status = CHANGED
    return status


@kernel
def leap(
    mu: Array,
    positions: Array,
    velocities: Array,
    pulls: Array,
    softening: float,
    totals: Array,
    tiles: Array,
    seen: Array,
    stale: bool,
    dt: float,
    count: int,
) -> None:
    """`count` whole steps on this thread. `pulls` are the accelerations, unless `stale`."""
    if stale:
        accelerate(mu, positions, softening, totals, tiles, pulls)
    if len(mu) < FEW:  # Kept apart so that the compiler can inline the whole step.
        for _ in range(count):
            _kick_and_drift(positions, velocities, pulls, dt)
            pull_pairs(mu, positions, softening, pulls)
            _kick(velocities, pulls, dt)
    else:
        for _ in range(count):
            _kick_and_drift(positions, velocities, pulls, dt)
            accelerate(mu, positions, softening, totals, tiles, pulls)
            _kick(velocities, pulls, dt)
    _remember(positions, seen)


@kernel
def begin_step(positions: Array, velocities: Array, pulls: Array, dt: float) -> None:
    """The half of a step before a force pass that threads share."""
    _kick_and_drift(positions, velocities, pulls, dt)


@kernel
def end_step(
    positions: Array, velocities: Array, pulls: Array, totals: Array, seen: Array, dt: float
) -> None:
    """The half after it."""
    add_parts(totals, pulls)
    _kick(velocities, pulls, dt)
    _remember(positions, seen)


@portable
def _kick_and_drift(positions: Array, velocities: Array, pulls: Array, dt: float) -> None:
    for i in range(len(positions)):
        for axis in range(3):
            velocity = velocities[i, axis] + 0.5 * dt * pulls[i, axis]
            velocities[i, axis] = velocity
            positions[i, axis] += dt * velocity


@portable
def _kick(velocities: Array, pulls: Array, dt: float) -> None:
    for i in range(len(velocities)):
        for axis in range(3):
            velocities[i, axis] += 0.5 * dt * pulls[i, axis]


@portable
def _remember(positions: Array, seen: Array) -> None:
    for i in range(len(positions)):
        for axis in range(3):
            seen[i, axis] = positions[i, axis]
