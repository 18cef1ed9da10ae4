"""A whole world as JSON data, from which its flight goes on to the same bits."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from game.orbit.vectors import Vector
from game.sim import components
from game.sim.components import Centre, Entity, Settings, Ship
from game.sim.courier import state as courier
from game.sim.mission import objectives, state
from game.sim.physics import segments
from game.sim.physics.trajectory import LARGEST, Trajectory
from game.sim.serialise import from_plain, to_plain
from game.sim.world import Ledger, World

FORMAT = 2

_OWN_TYPES = {
    name: kind
    for module in (components, objectives, state, courier)
    for name, kind in vars(module).items()
    if isinstance(kind, type) and hasattr(kind, "__dataclass_fields__")
}


@dataclass(frozen=True, slots=True)
class Course:
    """A ship's engine, and the row of its path that it is on: all that the integrator needs.

    A row knows bodies by their place in the rails, so `primary` and `next_body` name them.
    """

    ship: Entity
    primary: Centre | None
    next_body: Centre | None
    row: tuple[float, ...]
    capacity: float
    spent_before: float
    steered_at: float
    thrust: Vector
    frame: int
    cutoff: float


_ENGINE = ("spent_before", "steered_at", "thrust", "frame", "cutoff")


@dataclass(frozen=True, slots=True)
class Snapshot:
    format: int
    settings: Settings
    ticks: int
    base_ticks: int
    ledger: Ledger
    # In the world's own order, which is the order in which pulls are summed.
    components: list[tuple[Entity, Any]]
    courses: list[Course]


def save_world(world: World) -> dict[str, Any]:
    """The world as data for `json.dump`. Components of your own must be dataclasses."""
    snapshot = Snapshot(
        format=FORMAT,
        settings=world.settings,
        ticks=world.ticks,
        base_ticks=world.base_ticks,
        ledger=world.ledger,
        components=list(chain.from_iterable(map(world.each, world.kinds))),
        courses=[_course(ship, world.path(ship)) for ship in world.launched],
    )
    for kind in world.kinds:
        if not hasattr(kind, "__dataclass_fields__"):
            raise ValueError(f"a {kind.__name__} cannot be saved: make it a dataclass")
    data: dict[str, Any] = to_plain(snapshot)
    return data


def load_world(data: object, types: Iterable[type] = ()) -> World:
    """The world that `save_world` described. Entities keep their numbers.

    `types` are the classes of your own components. Raises ValueError for data that is no world.
    """
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError("this is not a saved world: it has no format number")
    if version > FORMAT:
        raise ValueError(f"this world is in format {version}; this release reads up to {FORMAT}")
    known = _OWN_TYPES | {kind.__name__: kind for kind in types}
    try:
        if version == 1:
            data = _from_format_1(data)
        return _world(from_plain(data, Snapshot, known, "world"))
    except (LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"the saved world does not hold together: {error}") from None


def _from_format_1(data: Any) -> dict[str, Any]:
    """Format 1 knew no air or ground, and kept its one mission beside the components.

    It called a score attack a shift.
    """
    world = copy.deepcopy(data)
    for course in world["courses"]:
        course["frame"] = int(course.pop("in_orbit_frame"))
        course["row"] += [segments.VACUUM, 0, 0, "inf", -1]
    mission, listed = world.pop("mission", None), world.get("components")
    if isinstance(mission, dict) and isinstance(listed, list):
        if isinstance(attack := mission.pop("shift", None), dict):
            mission["score_attack"] = attack | {"$type": "ScoreAttack"}
        world["components"] = [*listed, [mission.get("ship"), mission]]
    return dict(world)


def _world(saved: Snapshot) -> World:
    if any(entity >= saved.ledger.next_entity for entity in saved.ledger.entities):
        raise ValueError("the saved world has an entity that it never spawned")
    world = World(saved.settings)
    world.ledger, world.ticks, world.base_ticks = saved.ledger, saved.ticks, saved.base_ticks
    for entity, component in saved.components:
        if not hasattr(component, "__dataclass_fields__"):
            raise ValueError(f"entity {entity} has something that is not a component")
        world.set(entity, component)
    for ship, mission in world.each(state.Mission):
        if mission.ship != ship or world.find(ship, Ship) is None:
            raise ValueError(f"entity {ship} has the mission of another ship")
    for course in saved.courses:
        world.get(course.ship, Ship)
        world.resume(course.ship, _path(course, world))
    return world


def _course(ship: Entity, path: Trajectory) -> Course:
    row, centres = path.ahead[0], path.rails.centres
    return Course(
        ship=ship,
        primary=centres[int(row[segments.PRIMARY])],
        next_body=centres[int(row[segments.BODY])],
        row=tuple(row.tolist()),
        capacity=path.capacity,
        **{name: getattr(path, name) for name in _ENGINE},
    )


def _path(course: Course, world: World) -> Trajectory:
    rows = np.array([course.row])
    if rows.shape != (1, segments.COLUMNS) or not _is_sound(course.row, world.time):
        raise ValueError(f"the path of ship {course.ship} is damaged")
    rows[0, segments.PRIMARY] = world.rails.index(course.primary)
    rows[0, segments.BODY] = world.rails.index(course.next_body)
    path = Trajectory(world.rails, world.budget, rows, course.capacity)
    for name in _ENGINE:
        setattr(path, name, getattr(course, name))
    return path


def _is_sound(row: tuple[float, ...], now: float) -> bool:
    endless = (segments.END, segments.CUTOFF, segments.MAX_DRAG)
    sized = all(abs(value) <= LARGEST for at, value in enumerate(row) if at not in endless)
    return sized and row[segments.START] <= now <= row[segments.END]
