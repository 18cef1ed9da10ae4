"""A mission: its rules, and how far a flight has come."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from game.sim.components import Centre, Entity
from game.sim.mission.objectives import Objective
from game.sim.mission.score_attack import ScoreAttack

Outcome = Literal["flying", "won", "crashed", "out_of_fuel", "out_of_time"]
EventType = Literal[
    "objective", "enter", "leave", "fuel", "hazard_in", "hazard_out", "hazard", "impact"
]


class Event(NamedTuple):
    """Something that happened at an exact mission time. "hazard" is the loss of the ship to one.

    `source` is the number of the objective, or the entity of the pickup or hazard.
    """

    type: EventType
    time: float
    body: str
    source: int = -1


@dataclass(slots=True)
class Mission:
    """A component of its `ship`. With no objectives it is free flight."""

    ship: Entity
    acceleration: float
    objectives: tuple[Objective, ...] = ()
    max_warp: int = 1_000_000
    time_limit: float = math.inf
    score_attack: ScoreAttack | None = None

    outcome: Outcome = "flying"
    reason: str = ""  # why it was lost, as a sentence
    events: list[Event] = field(default_factory=list)
    splits: list[int] = field(default_factory=list)  # the run timer's ticks at each objective
    met: int = 0
    met_at: float = 0.0  # when the latest objective was met
    collected: list[Entity] = field(default_factory=list)
    # For each hazard touched: the time spent inside, the last crossing, and whether it is inside.
    exposure: dict[Entity, tuple[float, float, bool]] = field(default_factory=dict)
    gliding: bool = False  # the tank is empty, but the coast wins or finds fuel

    @property
    def objective(self) -> Objective | None:
        """The one to meet next."""
        return self.objectives[self.met] if self.met < len(self.objectives) else None

    @property
    def remaining(self) -> tuple[Objective, ...]:
        """Single objectives that would win if they were met in this order."""
        return self.objectives[self.met :]

    @property
    def open(self) -> tuple[Objective, ...]:
        """The single objectives that would count if they were met now."""
        return self.objectives[self.met : self.met + 1]

    @property
    def progress(self) -> int:
        """How many single objectives have been met."""
        return self.met

    @property
    def centres(self) -> list[Centre]:
        """The bodies and pairs that its objectives are about."""
        return [objective.centre for objective in self.objectives]

    def dose(self, hazard: Entity, time: float) -> float:
        """The time spent inside a hazard so far."""
        dose, crossed, inside = self.exposure.get(hazard, (0.0, 0.0, False))
        return dose + (time - crossed if inside else 0.0)

    def record(self, event: Event) -> None:
        """Take an event into account. It may decide the outcome."""
        self.events.append(event)
        if event.type == "objective":
            self.met, self.met_at = self.met + 1, event.time
            if self.objective is None:
                self.outcome = "won"
        elif event.type == "fuel":
            self.collected.append(event.source)
        elif event.type in ("hazard_in", "hazard_out"):
            dose = self.dose(event.source, event.time)
            self.exposure[event.source] = (dose, event.time, event.type == "hazard_in")
        elif event.type == "hazard":
            self.outcome, self.reason = "crashed", f"The ship was lost in {event.body}."
        elif event.type == "impact":
            self.outcome, self.reason = "crashed", f"The ship hit {event.body}."
