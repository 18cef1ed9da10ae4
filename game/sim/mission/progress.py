"""How far a ship has come with objectives that have parts, or that must be held."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.orbit.vectors import Array
from game.sim.mission.objectives import Objective
from game.sim.physics.trajectory import Trajectory

# An objective's number in the mission, then its number in each group that holds it.
Place = tuple[int, ...]


class Change(NamedTuple):
    """A single objective is met; or else its hold begins, or is broken."""

    time: float
    place: Place
    met: bool


@dataclass(slots=True)
class Progress:
    """Of the objectives that are under way. A hold has its last change, and whether it runs."""

    met: list[Place] = field(default_factory=list)
    holds: dict[Place, tuple[float, bool]] = field(default_factory=dict)

    def copy(self) -> "Progress":
        return Progress(list(self.met), dict(self.holds))

    def apply(self, change: Change) -> None:
        _, running = self.holds.pop(change.place, (0.0, False))
        if change.met:
            self.met.append(change.place)
        else:
            self.holds[change.place] = (change.time, not running)

    def is_met(self, objective: Objective, place: Place) -> bool:
        if not objective.parts:
            return place in self.met
        done = (self.is_met(part, (*place, at)) for at, part in enumerate(objective.parts))
        return sum(done) >= objective.needed

    def held(self, place: Place, now: float) -> float:
        """For how long a hold has run."""
        since, running = self.holds.get(place, (now, False))
        return now - since if running else 0.0

    def open(self, objective: Objective, place: Place) -> Iterator[tuple[Place, Objective]]:
        """The single objectives in it that would count if they were met now."""
        if not self.is_met(objective, place):
            if not objective.parts:
                yield place, objective
            for at, part in enumerate(objective.parts):
                yield from self.open(part, (*place, at))

    def remaining(self, objective: Objective, place: Place) -> list[Objective]:
        """As few single objectives as would meet it; of equal choices, the first."""
        if not objective.parts:
            return [] if place in self.met else [objective]
        ways = [self.remaining(part, (*place, at)) for at, part in enumerate(objective.parts)]
        chosen = sorted(range(len(ways)), key=lambda at: len(ways[at]))[: objective.needed]
        return [single for at in sorted(chosen) for single in ways[at]]

    def next_change(
        self, objective: Objective, place: Place, since: float, path: Trajectory, rows: Array
    ) -> Change:
        """The first change that `rows` bring to an objective that has been open `since` then."""
        if not (objective.parts or objective.hold):
            return Change(objective.first_met(path, rows, since), place, True)
        first = Change(math.inf, place, False)
        for at, single in self.open(objective, place):
            start, running = self.holds.get(at, (since, False))
            if running:
                broken, end = single.first_unmet(path, rows, start), start + single.hold
                first = min(first, Change(min(broken, end), at, end <= broken))
            else:
                if at in self.holds:  # The row before a break still meets it at that instant.
                    start = math.nextafter(start, math.inf)
                first = min(first, Change(single.first_met(path, rows, start), at, not single.hold))
        return first
