"""Manoeuvre nodes: a chain of instant burns, and the path that they would give."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.orbit.frames import orbit_normal
from game.orbit.kepler import period_of
from game.orbit.vectors import ZERO, State, Vector, cross, norm, scaled, sub
from game.pilot.computer.coast import Coast
from game.pilot.computer.sights import crossings, next_encounter
from game.pilot.computer.sketch import Sketcher
from game.planning.axes import on_orbit_axes
from game.planning.conic import pace, speed_scale
from game.planning.targeting.midcourse import Correction
from game.sim.components import Centre
from game.sim.forecast import MAX_WORK, Forecast, Marker

MOST_NODES = 9
_BEYOND = 0.1  # of a trip's time, by which its forecast goes on past the arrival


class Pin(NamedTuple):
    """A place that a node keeps to when the path before it changes."""

    kind: str  # "periapsis", "apoapsis", "ascending", "descending" or "approach"
    body: Centre | None


@dataclass(frozen=True, slots=True)
class ManoeuvreNode:
    """`change` is (prograde, radial, normal).

    One that `settles` works its own change out: to a circle or, pinned to a closest approach,
    to the target's velocity. `arrival` is when it was aimed to bring the ship to its target.
    """

    time: float
    change: Vector = ZERO
    pin: Pin | None = None
    settles: bool = False
    arrival: float = -math.inf

    @classmethod
    def of(cls, shot: Correction) -> "ManoeuvreNode":
        return cls(shot.time, shot.change, arrival=shot.arrival)


@dataclass(frozen=True)
class Step:
    """A node on its path. `state` is the ship's just before it, relative to `primary`."""

    node: ManoeuvreNode
    primary: Centre | None
    state: State
    before: Coast
    after: Coast

    @property
    def mu(self) -> float:
        return self.before.rails.mu(self.primary)

    @property
    def size(self) -> float:
        return norm(self.node.change)

    @property
    def speed(self) -> float:
        return speed_scale(self.state, self.mu)

    @property
    def pace(self) -> float:
        return pace(self.state, self.mu)

    @cached_property
    def forecast(self) -> Forecast:
        node = self.node
        return self.after.forecast(node.time, node.arrival + _BEYOND * (node.arrival - node.time))

    @cached_property
    def drawn(self) -> Forecast:
        return Sketcher().completed(self.forecast)


def landmarks(forecast: Forecast, target: Centre | None) -> list[tuple[float, Pin]]:
    """The places on a path that a node can be pinned to, in order of time."""
    found = [
        (marker.time, Pin(marker.kind, marker.body))
        for marker in forecast.markers
        if marker.kind in ("periapsis", "apoapsis")
    ]
    found += [(node.time, Pin(node.kind, node.primary)) for node in crossings(forecast, target)]
    if target is not None and (near := next_encounter(forecast, target)):
        found += [(near.time, Pin("approach", target))] * (near.primary != target)
    return sorted(found, key=lambda landmark: landmark[0])


def repinned(
    node: ManoeuvreNode, before: Coast, since: float, target: Centre | None
) -> ManoeuvreNode:
    """At the time that its landmark has now, if the path still has that one on the same lap."""
    if node.pin is None:
        return node
    primary, state = before.state(since)
    if before.rails.mu(primary) and before.extend(node.time, MAX_WORK):
        since = max(since, node.time - period_of(*state, before.rails.mu(primary)) / 2)
    forecast = before.forecast(since, node.time + _BEYOND * (node.time - since))
    times = [time for time, pin in landmarks(forecast, target) if pin == node.pin]
    if not times:
        return node
    time = min(times, key=lambda time: abs(time - node.time))
    primary, state = before.state(time)
    mu = before.rails.mu(primary)
    same_lap = mu == 0 or abs(time - node.time) < period_of(*state, mu) / 2
    return replace(node, time=time) if same_lap else node


def step_of(node: ManoeuvreNode, before: Coast) -> Step:
    primary, state = before.state(node.time)
    if node.settles:
        if node.pin and node.pin.kind == "approach":
            wanted = before.rails.state(node.pin.body, node.time, primary).velocity
        else:
            r, ahead = norm(state.position), cross(orbit_normal(*state), state.position)
            wanted = scaled(ahead, math.sqrt(before.rails.mu(primary) / r) / r) if r else ZERO
        node = replace(node, change=on_orbit_axes(sub(wanted, state.velocity), state))
    return Step(node, primary, state, before, before.after(node.time, node.change))


def with_markers(forecast: Forecast, wanted: Iterable[Marker]) -> Forecast:
    """With only these of its markers, and any that warns of a wreck."""
    kept, mild = {*wanted}, ("periapsis", "apoapsis", "enter", "leave", "air_in", "air_out")
    markers = (marker for marker in forecast.markers if marker in kept or marker.kind not in mild)
    return Forecast(forecast.legs, tuple(markers))


def cut_short(forecast: Forecast, end: float) -> Forecast:
    """The part of a forecast before a time."""
    legs = tuple(
        leg if leg.end <= end else replace(leg, end=end, ending=None)
        for leg in forecast.legs
        if leg.start < end
    )
    return Forecast(legs, tuple(marker for marker in forecast.markers if marker.time < end))
