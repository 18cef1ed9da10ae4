"""Flight through air as smooth constraints: the peak of the drag, and the entry corridor."""

import math

import numpy as np

from game.orbit.vectors import Array, State, blend, cross, dot, norm, unit
from game.pilot.optimiser.ground import CLEAR
from game.pilot.optimiser.margins import Constraint, at_most
from game.planning.conic import Conic
from game.planning.descent.entry import Dive, dive, entry_corridor
from game.planning.descent.surface import Surface
from game.planning.numerics import golden_section
from game.sim import World
from game.sim.components import Centre
from game.sim.mission.targets import Band
from game.sim.physics import segments
from game.sim.physics.trajectory import Trajectory
from game.sim.stepping import mission_of

_STRIDE = 3  # rows between two looks at the drag
_LOOK_WORK = 12  # in the units of a Budget
_REFINEMENTS = 12


def heat(path: Trajectory, rows: Array, start: float, end: float, most: float) -> Constraint:
    """The drag along a leg stays under the `most` that the hull bears."""
    in_air = rows[rows[:, segments.MEDIUM] == segments.AIR]
    if not len(in_air):
        return at_most(CLEAR, 0.0, 1.0)
    edges = np.append(in_air[::_STRIDE, segments.START], in_air[-1, segments.END])
    times = np.clip(edges, start, end).tolist()
    path.budget.spend(_LOOK_WORK * (len(times) + _REFINEMENTS))

    def relief(time: float) -> float:
        return -norm(path.drag(time))

    at = min(range(len(times)), key=lambda at: relief(times[at]))
    span = times[max(at - 1, 0)], times[min(at + 1, len(times) - 1)]
    peak = -min(relief(times[at]), relief(golden_section(relief, *span, _REFINEMENTS)))
    # Drag is exponential in height, so a high root of it is nearly linear.
    return at_most(math.sqrt(math.sqrt(peak / most)), 1.0, 1.0)


def corridor(world: World, state: State, body: Centre, time: float) -> Band | None:
    """The periapses that bring a ship safely down from the top of the air, with room to spare."""
    real = world.path(mission_of(world).ship)
    surface = Surface.of(real, body)
    up, pole = unit(state.position), Conic(surface.mu, time, state).pole
    r, speed_squared = norm(state.position), dot(state.velocity, state.velocity)

    def dives(periapsis: float) -> Dive:
        """At the same speed, but another angle."""
        along = periapsis / r * math.sqrt(speed_squared + 2 * surface.mu * (1 / periapsis - 1 / r))
        sink = math.sqrt(max(speed_squared - along * along, 0.0))
        start = State(state.position, blend(up, -sink, cross(pole, up), along))
        path = Trajectory.starting(world.rails, world.budget, time, body, start, 0.0, real.hull)
        return dive(surface, path, time, Conic(surface.mu, time, start).time_at(0.0, time))

    if (band := entry_corridor(surface, dives, min(surface.top, 0.9999 * r))) is None:
        return None
    assert surface.air is not None
    spare = min((band.high - band.low) / 8, surface.air.scale_height)
    return Band(band.low + spare if band.low else 0.0, band.high - spare)
