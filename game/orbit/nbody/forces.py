"""Every body's pull on every other, in an order of summation that depends on their number alone.

Bodies stand on a ring, and each meets those up to half way round it, so a pair is visited once.
With the distance round the ring held fixed, the loop over bodies has no sum across its turns,
and vectorises without reordering anything. The ring is cut into parts that keep their own
totals, so it makes no difference which thread takes which.
"""

import math

import numpy as np

from game.jit import kernel, portable
from game.orbit.vectors import Array, Vector

FEW = 16  # Below this many bodies a plain loop over pairs is faster.
_TILE = 256  # Bodies at a time, so that they and their partners stay in the first cache.
_LANES = 8
_MOST_PARTS = 16

# A tile is seven rows in one flat array: constant offsets let the compiler see that they do not
# overlap. The odd row length keeps them out of each other's cache sets.
_ROW = 2 * _TILE + 3 * _LANES
_X, _Y, _Z, _MU, _AX, _AY, _AZ = (np.uint64(row * _ROW) for row in range(7))


def workspace(count: int) -> tuple[Array, Array]:
    """Room for `count` bodies: each part's total pulls, and each part's two tiles."""
    parts = 1
    while parts < _MOST_PARTS and parts * _TILE < count:
        parts *= 2
    return np.empty((parts, count, 3)), np.empty((parts, 2, 7 * _ROW))


@portable
def _inverse_cube(distance_squared: float) -> float:
    """1 / r³, or 0 for coincident bodies."""
    cube = distance_squared * math.sqrt(distance_squared)
    return 1.0 / cube if cube > 0.0 else 0.0


@portable
def accelerate(
    mu: Array, positions: Array, softening: float, totals: Array, tiles: Array, out: Array
) -> None:
    """Write every body's acceleration to `out`, on this thread."""
    if len(mu) < FEW:
        pull_pairs(mu, positions, softening, out)
        return
    for part in range(len(totals)):
        _pull_part(mu, positions, softening, totals, tiles, part)
    add_parts(totals, out)


@portable
def pull_pairs(mu: Array, positions: Array, softening: float, out: Array) -> None:
    """The plain loop, for a few bodies."""
    for i in range(len(mu)):
        x, y, z, own_mu = positions[i, 0], positions[i, 1], positions[i, 2], mu[i]
        ax = ay = az = 0.0
        for j in range(i):
            dx, dy, dz = positions[j, 0] - x, positions[j, 1] - y, positions[j, 2] - z
            strength = _inverse_cube(dx * dx + dy * dy + (dz * dz + softening * softening))
            ax += strength * (mu[j] * dx)
            ay += strength * (mu[j] * dy)
            az += strength * (mu[j] * dz)
            out[j, 0] -= strength * (own_mu * dx)
            out[j, 1] -= strength * (own_mu * dy)
            out[j, 2] -= strength * (own_mu * dz)
        out[i, 0], out[i, 1], out[i, 2] = ax, ay, az


@kernel
def pull_part(
    mu: Array, positions: Array, softening: float, totals: Array, tiles: Array, part: int
) -> None:
    """Fill `totals[part]`. Different parts may run at once."""
    _pull_part(mu, positions, softening, totals, tiles, part)


@portable
def _pull_part(
    mu: Array, positions: Array, softening: float, totals: Array, tiles: Array, part: int
) -> None:
    count = len(mu)
    total, own, others = totals[part], tiles[part, 0], tiles[part, 1]
    for i in range(count):
        total[i, 0] = total[i, 1] = total[i, 2] = 0.0
    half = count // 2
    end = count * (part + 1) // len(totals)
    for first in range(count * part // len(totals), end, _TILE):
        size = min(_TILE, end - first)
        padded = (size + _LANES - 1) // _LANES * _LANES
        _load(mu, positions, first, padded, own)
        for i in range(size, padded):
            own[_MU + np.uint64(i)] = 0.0
        for nearest in range(1, half + 1, _TILE):
            shifts = min(_TILE, half + 1 - nearest)
            _load(mu, positions, first + nearest, padded + shifts, others)
            for shift in range(shifts):
                _meet(own, others[shift:], padded, softening * softening)
            _unload(others, first + nearest, size + shifts, total)
        _unload(own, first, size, total)


@portable
def _load(mu: Array, positions: Array, first: int, size: int, tile: Array) -> None:
    """Copy a stretch of the ring. A massless extra makes its length odd, so no pair is opposite."""
    ring = len(mu) | 1
    body = first % ring
    for slot in range(size):
        i, real = np.uint64(slot), np.uint64(min(body, len(mu) - 1))
        tile[_X + i] = positions[real, 0]
        tile[_Y + i] = positions[real, 1]
        tile[_Z + i] = positions[real, 2]
        tile[_MU + i] = mu[real] if body < len(mu) else 0.0
        tile[_AX + i] = tile[_AY + i] = tile[_AZ + i] = 0.0
        body = body + 1 if body + 1 < ring else 0


@portable
def _unload(tile: Array, first: int, size: int, total: Array) -> None:
    ring = len(total) | 1
    body = first % ring
    for slot in range(size):
        if body < len(total):
            i, real = np.uint64(slot), np.uint64(body)
            total[real, 0] += tile[_AX + i]
            total[real, 1] += tile[_AY + i]
            total[real, 2] += tile[_AZ + i]
        body = body + 1 if body + 1 < ring else 0


@portable
def _meet(own: Array, others: Array, size: int, softening_squared: float) -> None:
    """The hot loop: slot i of one tile and slot i of the other pull on each other."""
    for slot in range(size):
        i = np.uint64(slot)  # Unsigned, or every access would test for a negative index.
        dx = others[_X + i] - own[_X + i]
        dy = others[_Y + i] - own[_Y + i]
        dz = others[_Z + i] - own[_Z + i]
        strength = _inverse_cube(dx * dx + dy * dy + (dz * dz + softening_squared))
        pull, reaction = strength * others[_MU + i], strength * own[_MU + i]
        own[_AX + i] += pull * dx
        own[_AY + i] += pull * dy
        own[_AZ + i] += pull * dz
        others[_AX + i] -= reaction * dx
        others[_AY + i] -= reaction * dy
        others[_AZ + i] -= reaction * dz


@portable
def add_parts(totals: Array, out: Array) -> None:
    """Sum the parts' totals, in order."""
    for i in range(len(out)):
        ax = ay = az = 0.0
        for part in range(len(totals)):
            ax += totals[part, i, 0]
            ay += totals[part, i, 1]
            az += totals[part, i, 2]
        out[i, 0], out[i, 1], out[i, 2] = ax, ay, az


@kernel
def field(masses: Array, positions: Array, G: float, softening: float, point: Vector) -> Vector:
    """The acceleration of a massless particle at `point`."""
    ax = ay = az = 0.0
    for j in range(len(masses)):
        dx, dy, dz = (
            positions[j, 0] - point[0],
            positions[j, 1] - point[1],
            positions[j, 2] - point[2],
        )
        pull = G * masses[j] * _inverse_cube(dx * dx + dy * dy + (dz * dz + softening * softening))
        ax += pull * dx
        ay += pull * dy
        az += pull * dz
    return ax, ay, az


@kernel
def energies(
    masses: Array, positions: Array, velocities: Array, G: float, softening: float
) -> tuple[float, float]:
    """Kinetic and potential energy. A coincident pair with no softening adds none."""
    kinetic = potential = 0.0
    for i in range(len(masses)):
        vx, vy, vz = velocities[i, 0], velocities[i, 1], velocities[i, 2]
        kinetic += 0.5 * masses[i] * (vx * vx + vy * vy + vz * vz)
        depth = 0.0
        for j in range(i):
            dx = positions[j, 0] - positions[i, 0]
            dy = positions[j, 1] - positions[i, 1]
            dz = positions[j, 2] - positions[i, 2]
            distance = math.sqrt(dx * dx + dy * dy + dz * dz + softening * softening)
            if distance > 0.0:
                depth += masses[j] / distance
        potential -= G * masses[i] * depth
    return kinetic, potential
