"""Every force on a ship, as an acceleration relative to its primary."""

from game.jit import portable
from game.orbit import exact
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import ZERO, Array, Vector, add, load, norm, scaled
from game.sim.physics import ground
from game.sim.physics import segments as column
from game.sim.physics.ephemeris import AIR_DENSITY, RADIUS, SCALE_HEIGHT
from game.sim.physics.gravity import gravity


@portable
def acceleration(
    table: Array, row: Array, places: Array, stage: int, position: Vector, velocity: Vector
) -> Vector:
    """At a stage of the step on `row`. What is absent is not added, which keeps a flight's bits."""
    total = gravity(table, places, stage, position)
    if column.burning(row):
        push = load(row, column.THRUST)
        total = add(total, in_world_axes(push, int(row[column.FRAME]), position, velocity))
    other = perturbation(table, row, position, velocity)
    return total if other == ZERO else add(total, other)


@portable
def perturbation(table: Array, row: Array, position: Vector, velocity: Vector) -> Vector:
    """The sum of every force but gravity and thrust. A new force is added here.

    A coast around a lone body is a closed-form conic if this is zero where it begins. So a
    force that starts at a boundary needs an event there, as the top of the air has.
    """
    return drag(table, row, position, velocity)


@portable
def drag(table: Array, row: Array, position: Vector, velocity: Vector) -> Vector:
    """−½ ρ (Cd A / m) |v| v, with v relative to the primary's air."""
    if row[column.MEDIUM] != column.AIR or row[column.DRAG] == 0:
        return ZERO
    body = table[int(row[column.PRIMARY])]
    wind = ground.over_ground(body, position, velocity)
    # A trial step may probe far underground, where the density would overflow.
    depth = min((body[RADIUS] - norm(position)) / body[SCALE_HEIGHT], 50.0)
    density = body[AIR_DENSITY] * exact.exp(depth)
    return scaled(wind, -0.5 * density * row[column.DRAG] * norm(wind))


@portable
def in_world_axes(push: Vector, frame: int, position: Vector, velocity: Vector) -> Vector:
    """A thrust that is given in one of the frames of `segments`."""
    if frame == column.ORBIT_FRAME:
        return from_orbit_frame(push, position, velocity)
    if frame == column.SURFACE_FRAME:
        return ground.from_surface_frame(push, position)
    return push
