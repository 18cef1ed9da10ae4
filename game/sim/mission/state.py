"""A mission: its rules, and how far a flight has come."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.orbit.vectors import State
from game.sim.components import Centre, Entity
from game.sim.mission.objectives import Objective
from game.sim.mission.progress import Change, Place, Progress
from game.sim.mission.score_attack import ScoreAttack

Outcome = Literal["flying", "won", "crashed", "out_of_fuel", "out_of_time"]
EventType = Literal[
    "objective", "bonus", "enter", "leave", "fuel", "hazard_in", "hazard_out", "hazard", "impact",
    "air_in", "air_out", "burn_up", "land", "lift_off",
]  # fmt: skip

_LISTED = 12  # objectives that are listed, each side of the present one
_WRECKS = {
    "hazard": "The ship was lost in {}.",
    "impact": "The ship hit {}.",
    "burn_up": "The ship burned up over {}.",
}


class Event(NamedTuple):
    """Something that happened at an exact mission time. "hazard" is the loss of the ship to one.

    `source` is the number of the objective or bonus, or the entity of the pickup or hazard.
    """

    type: EventType
    time: float
    body: str
    source: int = -1

    @property
    def fatal(self) -> bool:
        return self.type in _WRECKS


class Deployment(NamedTuple):
    """A craft that the ship has left, with its state at that time."""

    name: str
    time: float
    primary: Centre | None
    state: State
    landed: bool


class Task(NamedTuple):
    """A line of the list of objectives. `held` runs from 0 to 1 during a hold."""

    objective: Objective
    depth: int  # in groups
    status: Literal["met", "open", "later", "unneeded"]
    held: float
    bonus: bool


@dataclass(slots=True)
class Mission:
    """A component of its `ship`. With no objectives it is free flight."""

    ship: Entity
    acceleration: float
    objectives: tuple[Objective, ...] = ()
    max_warp: int = 1_000_000
    time_limit: float = math.inf
    score_attack: ScoreAttack | None = None
    burn_warp: int = 1  # the highest warp under thrust
    bonus: tuple[Objective, ...] = ()

    outcome: Outcome = "flying"
    reason: str = ""  # why it was lost, as a sentence
    events: list[Event] = field(default_factory=list)
    splits: list[int] = field(default_factory=list)  # the run timer's ticks at each objective
    met: int = 0  # of `objectives`, where a group counts as one
    met_at: float = 0.0  # when the latest of them was met
    # Which single objectives are met or being held. Bonuses have the places -1, -2 and so on.
    parts: Progress = field(default_factory=Progress)
    deployed: list[Deployment] = field(default_factory=list)
    collected: list[Entity] = field(default_factory=list)
    # For each hazard touched: the time spent inside, the last crossing, and whether it is inside.
    exposure: dict[Entity, tuple[float, float, bool]] = field(default_factory=dict)
    gliding: bool = False  # the tank is empty, but the coast wins or finds fuel

    @property
    def objective(self) -> Objective | None:
        """The single objective to head for next."""
        return next(self._remaining(), None)

    @property
    def remaining(self) -> tuple[Objective, ...]:
        """Single objectives that would win if they were met in this order."""
        return tuple(self._remaining())

    def _remaining(self) -> Iterator[Objective]:
        for number in range(self.met, len(self.objectives)):
            objective = self.objectives[number]
            yield from (
                self.parts.remaining(objective, (number,)) if objective.parts else [objective]
            )

    @property
    def open(self) -> tuple[Objective, ...]:
        """The single objectives that would count if they were met now, bonuses aside."""
        if self.met == len(self.objectives):
            return ()
        return tuple(one for _, one in self.parts.open(self.objectives[self.met], (self.met,)))

    @property
    def progress(self) -> int:
        """How many single objectives have been met, bonuses aside. `parts` says which."""
        return sum(event.type == "objective" for event in self.events)

    @property
    def bonus_met(self) -> tuple[bool, ...]:
        return tuple(self.parts.is_met(one, (-1 - at,)) for at, one in enumerate(self.bonus))

    @property
    def centres(self) -> list[Centre]:
        """The bodies and pairs that its objectives are about."""
        return [one.centre for goal in self.objectives + self.bonus for one in goal.singles()]

    def tasks(self, now: float) -> list[Task]:
        """The objectives around the present one with their parts, and then the bonuses."""
        found: list[Task] = []

        def visit(objective: Objective, place: Place, closed: bool) -> None:
            met = self.parts.is_met(objective, place) or (
                len(place) == 1 and 0 <= place[0] < self.met
            )
            waiting = place[0] > self.met
            held = self.parts.held(place, now) / objective.hold if objective.hold else 0.0
            status: Literal["met", "open", "later", "unneeded"]
            status = "met" if met else "unneeded" if closed else "later" if waiting else "open"
            found.append(Task(objective, len(place) - 1, status, min(held, 1.0), place[0] < 0))
            for at, part in enumerate(objective.parts):
                visit(part, (*place, at), closed or met)

        listed = range(max(self.met - _LISTED, 0), min(self.met + _LISTED, len(self.objectives)))
        for number in (*listed, *range(-1, -1 - len(self.bonus), -1)):
            visit(self.at((number,)), (number,), False)
        return found

    def at(self, place: Place) -> Objective:
        objective = self.objectives[place[0]] if place[0] >= 0 else self.bonus[-1 - place[0]]
        for number in place[1:]:
            objective = objective.parts[number]
        return objective

    def dose(self, hazard: Entity, time: float) -> float:
        """The time spent inside a hazard so far."""
        dose, crossed, inside = self.exposure.get(hazard, (0.0, 0.0, False))
        return dose + (time - crossed if inside else 0.0)

    def advance(self, change: Change) -> list[Objective]:
        """Take a change into account. Returns what it meets: a single objective, then groups."""
        self.parts.apply(change)
        if not change.met:
            return []
        places = (change.place[:depth] for depth in range(len(change.place), 0, -1))
        met = [self.at(place) for place in places if self.parts.is_met(self.at(place), place)]
        if change.place[0] >= 0 and len(met) == len(change.place):
            self.met, self.met_at = self.met + 1, change.time
            dealt = self.score_attack and not self.score_attack.fares  # More are to come.
            if self.met == len(self.objectives) and not dealt:
                self.outcome = "won"
        return met

    def record(self, event: Event) -> None:
        """Take an event into account. It may decide the outcome."""
        self.events.append(event)
        if event.type == "fuel":
            self.collected.append(event.source)
        elif event.type in ("hazard_in", "hazard_out"):
            dose = self.dose(event.source, event.time)
            self.exposure[event.source] = (dose, event.time, event.type == "hazard_in")
        elif event.fatal:
            self.outcome, self.reason = "crashed", _WRECKS[event.type].format(event.body)
