"""The floating origin. Transforms and the picture are measured from it, where the digits are."""

import numpy as np

from game.jit import kernel
from game.orbit.vectors import ZERO, Array, Vector, add, load, scaled, store, sub, vector
from game.sim.components import Centre, Entity, Ship, Transform
from game.sim.physics import segments
from game.sim.physics.ephemeris import place
from game.sim.world import World


def write_transforms(world: World) -> None:
    """Set every body's and ship's Transform to `(position - origin) * scale`."""
    rails = world.rails
    if _Layout not in world.derived:
        world.derived[_Layout] = _Layout(world)
    layout: _Layout = world.derived[_Layout]
    if not layout.transforms:
        return
    time = world.time
    anchor, shift = _origin(world, time)
    for at, path in enumerate(layout.paths):
        if layout.held[at] != (path.version, path.row_end):
            layout.held[at] = (path.version, path.row_end)
            layout.rows[at] = path.ahead[0]
    scale = float(world.settings.scale)
    found = locate(rails.table, layout.bodies, layout.rows, anchor, shift, scale, time)
    for transform, position in zip(layout.transforms, zip(*found.T.tolist())):  # noqa: B905
        transform.position = position


def follow(world: World, centre: Centre | None) -> None:
    """Put the floating origin on a body; for a pair, on its first member."""
    while isinstance(centre, tuple):
        centre = centre[0]
    world.settings.origin = ZERO if centre is None else centre


def place_centres(world: World, time: float) -> Array:
    """The position of each of `rails.centres` from the floating origin, before `scale`.

    Unlike the Transforms, it can be had for a time within the last tick, to draw between ticks.
    """
    anchor, shift = _origin(world, time)
    places: Array = world.rails.positions(time, world.rails.centres[anchor]) - np.array(shift)
    return places


def _origin(world: World, time: float) -> tuple[int, Vector]:
    """The row of the rails that the origin moves with, and its position from there."""
    origin, rails = world.settings.origin, world.rails
    if not isinstance(origin, Entity):
        return 0, vector(origin, "the origin")
    if world.find(origin, Ship):
        primary, state = world.path(origin).state(time)
        return rails.index(primary), state.position
    return rails.index(origin), ZERO


class _Layout:
    """The Transforms of bodies and then of ships, with a copy of the row that each ship is on."""

    def __init__(self, world: World) -> None:
        known = set(world.rails.centres)
        bodies = [(e, transform) for e, transform in world.each(Transform) if e in known]
        ships = [(e, transform) for e, transform in world.each(Transform) if world.find(e, Ship)]
        self.transforms = [transform for _, transform in bodies + ships]
        self.bodies = np.array([world.rails.index(body) for body, _ in bodies], dtype=np.float64)
        self.paths = [world.path(ship) for ship, _ in ships]
        self.rows = np.empty((len(ships), segments.COLUMNS))
        self.held = [(-1, 0.0)] * len(ships)


@kernel
def locate(
    table: Array, bodies: Array, rows: Array, anchor: int, shift: Vector, scale: float, time: float
) -> Array:
    """Scaled positions of `bodies` and then of the ships on `rows`, from a point near `anchor`."""
    places = np.empty((len(table), 3))
    place(table, anchor, time, places)
    found = np.empty((len(bodies) + len(rows), 3))
    for at in range(len(found)):
        if at < len(bodies):
            position = load(places[int(bodies[at])], 0)
        else:
            row = rows[at - len(bodies)]
            primary = load(places[int(row[segments.PRIMARY])], 0)
            position = add(primary, segments.state_on(row, time)[0])
        store(found[at], 0, scaled(sub(position, shift), scale))
    return found
