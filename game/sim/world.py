"""The entity registry, with its clock."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from game.orbit import arguments
from game.orbit.vectors import State, add, vector
from game.sim.components import (
    TICKS_PER_SECOND,
    Air,
    Belt,
    Body,
    Entity,
    Hazard,
    Hull,
    Kepler,
    Rotation,
    Settings,
    Ship,
    Solid,
)
from game.sim.mission.state import Deployment, Event, Mission
from game.sim.physics.hierarchy import build_tree
from game.sim.physics.rails import Rails
from game.sim.physics.trajectory import Budget, Trajectory

C = TypeVar("C")


class Ledger(NamedTuple):
    """What a world keeps beside its components. `clock` is as at the last change of time scale."""

    entities: list[Entity]
    next_entity: Entity
    clock: tuple[float, int, float]


@dataclass(slots=True)
class Batch:
    """The ticks that the systems are running at once: at most `ticks`, up to base tick `end`.

    `missions` were flying at its start, and the referee adds what it finds.
    """

    missions: list[Mission]
    ticks: int
    end: int = 0
    events: list[tuple[Mission, Event]] = field(default_factory=list)
    deployed: list[tuple[Mission, Deployment]] = field(default_factory=list)


class World:
    """Entities, each an integer with at most one component of each type."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.missions: list[Mission] = []  # the Mission components, in order
        self.added_systems: tuple[Callable[[World], None], ...] = ()
        self.batch: Batch | None = None  # while `step` runs the systems
        self.ticks = 0  # on the run timer
        self.base_ticks = 0  # of mission time
        self.budget = Budget()
        # What systems keep between ticks, until a component changes.
        self.derived: dict[object, Any] = {}
        self._components: dict[type, dict[Entity, Any]] = {}
        self._entities: set[Entity] = set()
        self._next_entity = 0
        self._rails: Rails | None = None
        self._rails_for = (math.nan, math.nan)
        self._paths: dict[Entity, Trajectory] = {}
        # The time, base tick and time scale at which the time scale last changed.
        self._clock = (0.0, 0, self.settings.time_scale)

    def spawn(self, *components: object) -> Entity:
        """A new entity with these components."""
        _refuse_ship_on_rails({type(component) for component in components})
        entity = self._next_entity
        self._next_entity += 1
        self._entities.add(entity)
        for component in components:
            self.set(entity, component)
        return entity

    def set(self, entity: Entity, component: object) -> None:
        """Give the entity a component, in place of any of the same type."""
        _refuse_ship_on_rails({type(component), *map(type, self.components(entity))})
        self._components.setdefault(type(component), {})[entity] = component
        self._changed(entity, component)

    def remove(self, entity: Entity, kind: type) -> None:
        """Take one component away."""
        component: object = self.get(entity, kind)
        del self._components[kind][entity]
        self._changed(entity, component, removed=True)

    def despawn(self, entity: Entity) -> None:
        for component in self.components(entity):
            self.remove(entity, type(component))
        self._entities.remove(entity)

    def components(self, entity: Entity) -> list[object]:
        if entity not in self._entities:
            raise KeyError(f"there is no entity {entity}")
        return [store[entity] for store in self._components.values() if entity in store]

    def find(self, entity: Entity, kind: type[C]) -> C | None:
        """The entity's component of that type, if it has one."""
        store = self._components.get(kind)
        return store.get(entity) if store else None

    def get(self, entity: Entity, kind: type[C]) -> C:
        component = self.find(entity, kind)
        if component is None:
            raise KeyError(f"entity {entity} has no {kind.__name__}")
        return component

    def each(self, kind: type[C]) -> Iterator[tuple[Entity, C]]:
        """Every entity with a component of that type, and the component."""
        store = self._components.get(kind)
        return iter(list(store.items()) if store else ())

    @property
    def mission(self) -> Mission | None:
        """That of the first ship to have one: in a level, the player's."""
        return self.missions[0] if self.missions else None

    @property
    def kinds(self) -> list[type]:
        """The types of component in use."""
        return [kind for kind, store in self._components.items() if store]

    @property
    def ledger(self) -> Ledger:
        """For a snapshot, which sets it on a new world before any component."""
        return Ledger(sorted(self._entities), self._next_entity, self._clock)

    @ledger.setter
    def ledger(self, ledger: Ledger) -> None:
        self._entities = {*ledger.entities}
        self._next_entity, self._clock = ledger.next_entity, ledger.clock

    @property
    def time(self) -> float:
        """Mission time."""
        start, first_tick, scale = self._clock
        return start + (self.base_ticks - first_tick) * scale / TICKS_PER_SECOND

    def time_of(self, base_tick: int) -> float:
        """The mission time of a base tick from now on."""
        if self._clock[2] != self.settings.time_scale:
            self._clock = (self.time, self.base_ticks, self.settings.time_scale)
        start, first_tick, scale = self._clock
        if not 0 < scale < math.inf:
            arguments.positive(time_scale=scale)
        return start + (base_tick - first_tick) * scale / TICKS_PER_SECOND

    def tick_at(self, time: float) -> int:
        """The first base tick at or after a mission time, and not before now."""
        now = self.time_of(self.base_ticks)
        ahead = max(math.ceil((time - now) * TICKS_PER_SECOND / self.settings.time_scale), 0)
        tick = self.base_ticks + ahead
        if ahead and self.time_of(tick - 1) >= time:
            return tick - 1
        return tick if self.time_of(tick) >= time else tick + 1

    def ticks_until(self, base_tick: int) -> int:
        """The ticks of the run timer that it takes to get there at the present warp."""
        return -((self.base_ticks - base_tick) // int(self.settings.warp))

    @property
    def rails(self) -> Rails:
        """The bodies' motion. What is wrong with their orbits is raised here, as a ValueError."""
        settings = self.settings
        if self._rails is None or self._rails_for != (settings.G, settings.epoch):
            arguments.finite(epoch=settings.epoch)
            ships = dict(self.each(Ship))
            bodies = {entity: body for entity, body in self.each(Body) if entity not in ships}
            circled = [
                *(ship.primary for ship in ships.values() if isinstance(ship.primary, tuple)),
                *(belt.around for _, belt in self.each(Belt)),
                *(hazard.around for _, hazard in self.each(Hazard)),
                *(centre for mission in self.missions for centre in mission.centres),
            ]
            surfaces = dict(self.each(Rotation)), dict(self.each(Air)), dict(self.each(Solid))
            tree = build_tree(bodies, dict(self.each(Kepler)), circled, settings.G, *surfaces)
            self._rails = Rails(tree, settings.epoch)
            self._rails_for = (settings.G, settings.epoch)
            self.derived.clear()
        return self._rails

    def path(self, ship: Entity) -> Trajectory:
        """A ship's path. It goes on from where it is if the bodies have been changed."""
        rails, path = self.rails, self._paths.get(ship)
        if path is None:
            start = self.get(ship, Ship)
            if not start.delta_v >= 0:
                raise ValueError(f"delta_v must be zero or more, not {start.delta_v}")
            state = State(vector(start.position, "position"), vector(start.velocity, "velocity"))
            craft = float(start.delta_v), self.find(ship, Hull), start.landed
            path = self._paths[ship] = Trajectory.starting(
                rails, self.budget, self.time, start.primary, state, *craft
            )
        elif path.rails is not rails:
            path = self._paths[ship] = self._carried_on(ship, path)
        return path

    def _carried_on(self, ship: Entity, old: Trajectory) -> Trajectory:
        """A new path from where an old one is, among the bodies as they are now."""
        primary, state = old.state(self.time)
        if primary not in self.rails.centres:
            shift, drift = old.rails.state(primary, self.time)
            primary, state = None, State(add(state[0], shift), add(state[1], drift))
        craft = old.capacity, self.find(ship, Hull), old.landed and primary is not None
        path = Trajectory.starting(self.rails, self.budget, self.time, primary, state, *craft)
        path.spent_before = old.spent(self.time)
        return path

    @property
    def launched(self) -> list[Entity]:
        """The ships whose paths have begun."""
        return list(self._paths)

    def resume(self, ship: Entity, path: Trajectory) -> None:
        """Give a ship the path that a snapshot kept."""
        self._paths[ship] = path
        self._changed(ship, path)

    def _changed(self, entity: Entity, component: object, removed: bool = False) -> None:
        self.derived.clear()
        if isinstance(component, Ship):
            self._paths.pop(entity, None)
            laid = not removed and self._rails and component.primary in self._rails.centres
            if isinstance(component.primary, tuple) and not laid:
                self._rails = None
            if Body in map(type, self.components(entity)):
                self._rails = None
        elif isinstance(component, Hull) and entity in self._paths:
            self._paths[entity] = self._carried_on(entity, self._paths[entity])
        elif isinstance(component, Mission):
            self.missions = [mission for _, mission in self.each(Mission)]
            if any(isinstance(centre, tuple) for centre in component.centres):
                self._rails = None  # Naming a pair gives the rails a barycentre.
        elif isinstance(component, Body | Kepler | Belt | Hazard | Rotation | Air | Solid):
            self._rails = None


def _refuse_ship_on_rails(kinds: set[type]) -> None:
    if Ship in kinds and Kepler in kinds:
        raise ValueError("an entity cannot be a Ship and ride Kepler rails: give it one of the two")
