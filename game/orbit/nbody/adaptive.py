"""DOP853 for the N-body problem: order 8, with substeps that shorten through a close pass."""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.dop853 import COUPLINGS, ERROR_3, ERROR_5, NODES, STAGES, WEIGHTS
from game.orbit.nbody.forces import accelerate
from game.orbit.vectors import Array

# A substep's error in any velocity, as a share of the greatest speed. It has no unit.
TOLERANCE = 1e-14

# The slots of `progress`, which lets a run return to Python and go on with the same bits.
STEPS_LEFT, TIME_LEFT, SUBSTEP, SUBSTEPS_TAKEN = range(4)
FINISHED, PAUSED, OVER_LIMIT, COLLIDED = range(4)


class CollisionError(ArithmeticError):
    """Two point masses came so close that no substep is short enough."""


# Gravity does not depend on velocity, so the stages' velocities can be eliminated: row i holds
# the weights of the stages' accelerations in stage i's position, and the last row in the result.
_DRIFTS = np.array(
    [
        [math.fsum(row * COUPLINGS[:, j]) for j in range(STAGES)]
        for row in np.vstack([COUPLINGS, WEIGHTS])
    ]
)


@kernel
def carry(
    mu: Array,
    positions: Array,
    velocities: Array,
    softening: float,
    totals: Array,
    tiles: Array,
    dt: float,
    progress: Array,
    limit: float,
    pause_after: int,
) -> int:
    """Cross steps of `dt`, landing on each. Each may take `limit` substeps."""
    stages = np.empty((STAGES, len(mu), 3))
    new_positions, new_velocities = np.empty_like(positions), np.empty_like(velocities)
    for _ in range(pause_after):
        size = min(progress[SUBSTEP], progress[TIME_LEFT])
        time_left = progress[TIME_LEFT] - size
        if time_left == progress[TIME_LEFT]:
            return COLLIDED
        if progress[SUBSTEPS_TAKEN] >= limit:
            return OVER_LIMIT
        progress[SUBSTEPS_TAKEN] += 1.0
        # Take the step that the clock can represent, so that no time is lost to rounding.
        h = math.copysign(progress[TIME_LEFT] - time_left, dt)
        for stage in range(STAGES):
            _drift(positions, velocities, stages, stage, NODES[stage], h, new_positions)
            accelerate(mu, new_positions, softening, totals, tiles, stages[stage])
        error = _kick(velocities, stages, h, new_velocities)
        if not error <= 1.0:
            if _lost_in_rounding(positions, new_velocities, stages[0], size):
                return COLLIDED
            progress[SUBSTEP] = size * _growth(error)
            continue
        if time_left > 0.0 or _growth(error) * size > progress[SUBSTEP]:
            progress[SUBSTEP] = size * _growth(error)
        _drift(positions, velocities, stages, STAGES, 1.0, h, positions)
        for i in range(len(mu)):
            for axis in range(3):
                velocities[i, axis] = new_velocities[i, axis]
        progress[TIME_LEFT] = time_left
        if time_left == 0.0:
            progress[STEPS_LEFT] -= 1.0
            progress[TIME_LEFT], progress[SUBSTEPS_TAKEN] = abs(dt), 0.0
            if progress[STEPS_LEFT] == 0.0:
                return FINISHED
    return PAUSED


@portable
def _drift(
    positions: Array, velocities: Array, stages: Array, row: int, node: float, h: float, out: Array
) -> None:
    """The positions at fraction `node` of the substep, from the first `row` stages."""
    for i in range(len(positions)):
        for axis in range(3):
            pull = 0.0
            for stage in range(row):
                pull += _DRIFTS[row, stage] * stages[stage, i, axis]
            out[i, axis] = positions[i, axis] + h * (node * velocities[i, axis] + h * pull)


@portable
def _kick(velocities: Array, stages: Array, h: float, out: Array) -> float:
    """Write the velocities after the substep, and return its error over the tolerance."""
    speed = fifth = third = 0.0
    for i in range(len(velocities)):
        for axis in range(3):
            pull = error_5 = error_3 = 0.0
            for stage in range(STAGES):
                pull += WEIGHTS[stage] * stages[stage, i, axis]
                error_5 += ERROR_5[stage] * stages[stage, i, axis]
                error_3 += ERROR_3[stage] * stages[stage, i, axis]
            out[i, axis] = velocities[i, axis] + h * pull
            if not math.isfinite(out[i, axis]):
                return math.inf
            speed = max(speed, abs(velocities[i, axis]), abs(out[i, axis]))
            fifth, third = max(fifth, abs(h * error_5)), max(third, abs(h * error_3))
    if fifth == 0.0:
        return 0.0
    ratio = third / fifth
    return fifth / (TOLERANCE * speed * math.sqrt(1.0 + 0.01 * ratio * ratio))


@portable
def _lost_in_rounding(positions: Array, velocities: Array, pulls: Array, size: float) -> bool:
    """Whether a substep moves nothing by more than the last digits of the hardest-pulled body."""
    hardest = coordinate = speed = 0.0
    for i in range(len(positions)):
        for axis in range(3):
            speed = max(speed, abs(velocities[i, axis]))
            if abs(pulls[i, axis]) > hardest:
                hardest, coordinate = abs(pulls[i, axis]), abs(positions[i, axis])
    return size * speed < 1e-12 * coordinate


@portable
def _growth(error: float) -> float:
    """The factor on a substep that would bring its error to just under the tolerance."""
    if not error < 1e5:
        return 0.2
    return min(4.0, 0.85 / math.sqrt(math.sqrt(math.sqrt(error + 1e-30))))
