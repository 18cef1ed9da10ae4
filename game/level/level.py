"""A level that has loaded, from which any number of fresh worlds can be made."""

import copy
import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from game.level.dates import calendar_date
from game.level.problems import Problem
from game.level.schema import Phase
from game.sim import Settings, World
from game.sim.components import Belt, Centre, Entity
from game.sim.mission.state import Mission

TOO_FAR = "This time is too many laps away to tell where the fastest body is. Give a nearer one."


@dataclass(frozen=True, slots=True)
class Prompt:
    """A line of tutorial, for one objective (counted from 0) and one phase, or for any."""

    text: str
    objective: int | None = None
    when: Phase | None = None


@dataclass(frozen=True, slots=True)
class Burn:
    """Delta-v to spend from mission time `at`, in directions relative to the ship's primary.

    It is on the orbit's axes, or else `up`, `east` and `north`.
    On a level's route, `give` is how far the player may miss that delta-v.
    """

    at: float
    prograde: float = 0.0
    radial: float = 0.0
    normal: float = 0.0
    give: float | None = None
    up: float = 0.0
    east: float = 0.0
    north: float = 0.0


@dataclass(frozen=True, slots=True)
class Medals:
    """Limits by medal ("author", "gold", "silver", "bronze"), best first. Any may be absent."""

    time: dict[str, float] = field(default_factory=dict)
    delta_v: dict[str, float] = field(default_factory=dict)


class Blueprint:
    """The entities of a world, kept so that it can be made again with the same numbering."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.mission: Mission | None = None
        self.draft = World(settings)
        self.horizon = math.inf  # Past this time a float cannot say where the fastest body is.
        self._pairs: list[Entity] = []  # Stand-ins in the draft, until there is a mission.
        self._entities: dict[Entity, list[Any]] = {}

    def spawn(self, *components: Any) -> Entity:
        entity = self.draft.spawn(*components)
        self._entities[entity] = list(components)
        return entity

    def replace(self, entity: Entity, component: Any) -> None:
        kept = [old for old in self._entities[entity] if type(old) is not type(component)]
        self._entities[entity] = [*kept, component]
        self.draft.set(entity, component)

    def name_centre(self, centre: Centre) -> None:
        """Naming a pair gives the draft's rails a barycentre, as it will a world's."""
        if isinstance(centre, tuple) and centre not in self.draft.rails.centres:
            self._pairs.append(self.draft.spawn(Belt(centre, 0, 0.0, 0.0)))

    def assign(self, mission: Mission) -> None:
        self.mission = mission
        self.draft.set(mission.ship, mission)
        while self._pairs:
            self.draft.despawn(self._pairs.pop())

    def world(self) -> World:
        world = World(dataclasses.replace(self.settings))
        for components in self._entities.values():
            world.spawn(*map(dataclasses.replace, components))
        if self.mission:
            world.set(self.mission.ship, copy.deepcopy(self.mission))
        return world


@dataclass(frozen=True, slots=True, eq=False)
class Level:
    """A mission, or free flight in a system.

    `si` is false where the system has its own G. `document` is the level as self-contained
    JSON, and `files` are those it was read from. `start_date` is in seconds from J2000.
    """

    name: str
    path: Path | None
    title: str
    author: str
    briefing: str
    debrief: str
    guided: bool
    system_name: str
    source: str
    si: bool
    time_scale: float
    warp: int
    max_warp: int
    start_date: float | None
    medals: Medals
    prompts: tuple[Prompt, ...]
    route: tuple[Burn, ...]
    warnings: tuple[Problem, ...]
    document: dict[str, Any] = field(repr=False)
    files: tuple[Path, ...]
    pictures: Mapping[str, Path]  # of surfaces, by body
    blueprint: Blueprint = field(repr=False)

    def world(self) -> World:
        """A fresh world at the start of the mission."""
        return self.blueprint.world()

    def date(self, time: float) -> datetime | None:
        """The date at a mission time, if its system has an epoch."""
        return None if self.start_date is None else calendar_date(self.start_date + time)
