"""Dives through air: the entry corridor, and the depth that gives an aerocapture."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from game.orbit.vectors import State, Vector, blend, cross, dot, norm, unit
from game.planning.conic import Conic
from game.planning.descent.surface import Surface, level
from game.planning.numerics import bisect
from game.sim.mission.targets import Band
from game.sim.physics import segments as column
from game.sim.physics.trajectory import Trajectory

_MOST_ROWS = 8_000  # of one dive
_LONG_SINK = 1_500  # rows. Thick air forces short steps, so a slow sink takes very many.
_UPRIGHT = 0.01  # radians from the vertical
_CHUNK = 48
_SLOW = 0.1  # of the orbital speed: the worst of an entry is over
_PRECISION = 0.004  # of a scale height

Fate = Literal["out", "down", "burnt"]
_FATES: dict[int, Fate] = {
    column.AIR_OUT: "out",
    column.IMPACT: "down",
    column.LAND: "down",
    column.BURN_UP: "burnt",
}


class Dive(NamedTuple):
    """How a pass ends, and the ship then. One that misses the air is "out"."""

    fate: Fate
    time: float
    state: State


# The dive that follows from aiming at a periapsis, as it would be with no air.
Dives = Callable[[float], Dive]


def dive(
    surface: Surface, path: Trajectory, now: float, lowest: float, to_ground: bool = False
) -> Dive:
    """Follow a coast that would be at its `lowest` at about that time.

    Unless `to_ground`, a ship counts as down once the air has taken most of its speed. It
    always does in a long, straight sink to a safe landing.
    """
    seen = 0
    while True:
        rows = path.ahead[seen:]
        ends = np.isin(rows[:, column.EVENT], list(_FATES)) & (rows[:, column.END] > now)
        if ends.any():
            row = rows[int(np.argmax(ends))]
            time = math.nextafter(float(row[column.END]), -math.inf)
            return Dive(_FATES[int(row[column.EVENT])], time, path.state(time)[1])
        seen, time = seen + len(rows), max(math.nextafter(path.known_until, -math.inf), now)
        state, in_air = path.state(time)[1], path.ahead[-1, column.MEDIUM] == column.AIR
        if in_air and not to_ground and norm(state.velocity) < _SLOW * surface.orbital_speed:
            return Dive("down", time, state)
        if in_air and seen > _LONG_SINK and sinking_time(surface, state) < math.inf:
            return Dive("down", time, state)
        if seen > _MOST_ROWS or path.known_until == math.inf:
            return Dive("down" if in_air else "out", time, state)
        passed = time > lowest and (dot(*state) > 0 or time > 2 * lowest - now)
        if passed and not in_air and path.ahead[-1, column.EVENT] != column.AIR_IN:
            return Dive("out", time, state)
        path.grow(math.inf, _CHUNK)


def sinking_time(surface: Surface, state: State) -> float:
    """The most that a ship which sinks straight down through air takes to land whole, or inf.

    It is slowest at the ground, where its terminal speed is sqrt(g / drag factor).
    """
    velocity, factor = surface.over_ground(state), surface.drag_factor(0.0)
    if not factor or norm(level(velocity)) > _UPRIGHT * -velocity[1]:
        return math.inf
    terminal = math.sqrt(surface.gravity / factor)
    if terminal > (surface.hull.landing_speed or 0.0):
        return math.inf
    return 1.1 * max(surface.height(state.position), 0.0) / terminal


def with_periapsis(mu: float, state: State, periapsis: float) -> Vector:
    """The velocity that gives a periapsis by a change of the level speed alone.

    From the energy and the angular momentum: u² (r² / p² − 1) = w² + 2 mu (1 / p − 1 / r).
    """
    r, up = norm(state.position), unit(state.position)
    climb, low = dot(state.velocity, up), min(periapsis, 0.9999 * r)
    along = low * math.sqrt((climb * climb + 2 * mu * (1 / low - 1 / r)) / (r * r - low * low))
    return blend(up, climb, cross(Conic(mu, 0.0, state).pole, up), along)


def _edge(surface: Surface, shallow_enough: Callable[[float], bool], high: float) -> float:
    """The lowest periapsis, up to `high`, that passes a test which all above it pass."""
    assert surface.air is not None  # Only air has a corridor.
    low, precision = 0.05 * surface.radius, _PRECISION * surface.air.scale_height
    return bisect(shallow_enough, high, low, math.frexp((high - low) / precision)[1])


def entry_corridor(surface: Surface, dives: Dives, high: float) -> Band | None:
    """The periapses between burning up and skipping out, if there are any."""
    skips = _edge(surface, lambda periapsis: dives(periapsis).fate == "out", high)
    burns = 0.0
    if surface.hull.max_drag < math.inf:
        burns = _edge(surface, lambda periapsis: dives(periapsis).fate != "burnt", skips)
    return Band(burns, skips) if dives((burns + skips) / 2).fate == "down" else None


def aerocapture_periapsis(surface: Surface, dives: Dives, high: float, apoapsis: float) -> float:
    """The dive that comes out with an apoapsis; or the deepest that the ship comes out of."""

    def stays_above(periapsis: float) -> bool:
        fate, time, state = dives(periapsis)
        return fate == "out" and Conic(surface.mu, time, state).inverse_apoapsis < 1 / apoapsis

    return _edge(surface, stays_above, high)
