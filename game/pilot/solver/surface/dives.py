"""Moves through air: into the entry corridor, and aerocapture."""

import math
from collections.abc import Iterator
from functools import partial

from game.level import Burn
from game.orbit.vectors import norm
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.conic import Conic
from game.planning.descent.entry import (
    Dive,
    aerocapture_periapsis,
    dive,
    entry_corridor,
    with_periapsis,
)
from game.planning.descent.surface import Surface
from game.planning.impulse import Impulse, Kick, fire

_DEEPEST = 4.0  # scale heights below the edge at which it would skip out
_DIVE_WORK = 1_000  # beyond its steps, in the units of a Budget
_LOW_PASS = 0.5  # of the height of the air: a first guess at any periapsis in it


class Aiming:
    """One burn at `time` that sets the periapsis, tried on the real path."""

    def __init__(self, situation: Situation, surface: Surface, time: float) -> None:
        self.surface, self.flight = surface, situation.flight.fork()
        self.flight.coast_to(time)
        primary, self.state = self.flight.path.state(self.flight.now)
        self.possible = self.flight.flying and primary == situation.primary
        self.high = min(2 * surface.top, 0.9999 * norm(self.state.position))

    def impulse(self, periapsis: float) -> Impulse:
        velocity = with_periapsis(self.surface.mu, self.state, periapsis)
        return Impulse(self.flight.now, self.state, velocity, self.surface.mu)

    def dive(self, periapsis: float, to_ground: bool = False) -> Dive:
        flight, impulse = self.flight, self.impulse(periapsis)
        flight.world.budget.spend(_DIVE_WORK)
        path = flight.path.fork(flight.now)
        end = fire(path, self._kick(impulse), flight.now, flight.mission.acceleration, flight.tick)
        lowest = Conic(impulse.mu, flight.now, impulse.after).time_at(0.0, flight.now)
        return dive(self.surface, path, end, lowest if lowest < math.inf else end, to_ground)

    def entry(self) -> float | None:
        """A periapsis in the corridor: its middle, unless that is needlessly steep."""
        corridor = entry_corridor(self.surface, self.dive, self.high) if self.possible else None
        if corridor is None or self.surface.air is None:
            return None
        return max(corridor.middle, corridor.high - _DEEPEST * self.surface.air.scale_height)

    def fly(self, periapsis: float) -> TrialFlight:
        flight = self.flight.fork()
        for burn in self._kick(self.impulse(periapsis)).burns():
            flight.burn(Burn(flight.now, *burn))
        flight.cut_engine()
        return flight

    def _kick(self, impulse: Impulse) -> Kick:
        flight = self.flight
        return Kick.of(impulse, flight.mission.acceleration, flight.tick, flight.now)


def aiming_times(situation: Situation, surface: Surface) -> list[tuple[float, float]]:
    """About what it costs to put the periapsis in the air, and when: now, or at the apoapsis."""
    conic, times = situation.conic, [situation.now]
    top = conic.time_at(math.pi, situation.now)
    if top < min(situation.lasts, situation.deadline) and conic.eccentricity > 1e-3:
        times.append(top)
    low = surface.radius + _LOW_PASS * (surface.top - surface.radius)
    found = []
    for time in times:
        state = conic.at(time)
        after = Impulse(time, state, with_periapsis(conic.mu, state, low), conic.mu)
        returns = Conic(conic.mu, time, after.after).time_at(0.0, time) < situation.deadline
        if returns and norm(state.position) > surface.top:
            found.append((after.size + situation.style.haste * (time - situation.now), time))
    return found


def entry_moves(situation: Situation, surface: Surface) -> Iterator[Move]:
    """Onto a coast that the air brings down, wherever that may be."""

    def fly(time: float) -> TrialFlight | None:
        aiming = Aiming(situation, surface, time)
        periapsis = aiming.entry()
        return None if periapsis is None else aiming.fly(periapsis)

    for cost, time in aiming_times(situation, surface):
        yield Move(cost, partial(fly, time))


def aerocapture_moves(situation: Situation, apoapsis: float) -> Iterator[Move]:
    """One pass that lowers the apoapsis to a height, or as far toward it as the hull bears."""
    surface = situation.surface
    if surface.air is None or situation.conic.inverse_apoapsis > 0.9 / apoapsis:
        return

    def fly(time: float) -> TrialFlight | None:
        aiming = Aiming(situation, surface, time)
        if not aiming.possible:
            return None
        periapsis = aerocapture_periapsis(surface, aiming.dive, aiming.high, apoapsis)
        fate, out, state = aiming.dive(periapsis)
        if (
            fate != "out"
            or Conic(surface.mu, out, state).inverse_apoapsis <= situation.conic.inverse_apoapsis
        ):
            return None
        flight = aiming.fly(periapsis)
        flight.coast_to(out + flight.tick)
        return flight

    for cost, time in aiming_times(situation, surface):
        yield Move(cost, partial(fly, time))
