"""What the coast ahead holds: where it meets the ground, and how hot its dive through air gets."""

import math
from dataclasses import dataclass

from game.orbit.vectors import ZERO, Vector, norm
from game.pilot.proximity.zones import Proximity, can_land, is_slow
from game.planning.descent.braking import Stop, braking_stop, last_moment_to_brake
from game.planning.descent.surface import Surface
from game.planning.numerics import clamp, golden_section
from game.sim.forecast import Leg
from game.sim.physics import ground
from game.sim.physics.trajectory import Trajectory
from game.sim.readout import Readout

_STALE_TICKS = 6  # for which a search is kept while the engine changes the coast
_PEAK_STEPS = 10


@dataclass(frozen=True, slots=True)
class Contact:
    """Where a coast around the present primary meets its ground, and at what speed over it.

    `brake_time` is the last moment to begin a full burn: −inf if that is past, inf if none is due.
    """

    time: float
    position: Vector  # from the centre, with the ground held as it stands now
    speed: float
    gentle: bool
    brake_time: float


@dataclass(frozen=True, slots=True)
class DiveAhead:
    """The part of a leg that is in air. `peak` is its greatest heat."""

    leg: Leg
    start: float
    peak: float


class CoastAhead:
    """Reads one flight's forecasts, and keeps the searches that hold for a whole coast."""

    def __init__(self, proximity: Proximity) -> None:
        self._proximity = proximity
        self._braking: tuple[object, float] = (None, math.inf)
        self._peak: tuple[object, float] = (None, 0.0)

    def contact(self, readout: Readout) -> Contact | None:
        """For a ship that can land."""
        forecast = readout.forecast
        if readout.outcome != "flying" or not forecast.legs or not can_land(readout):
            return None
        leg, rails = forecast.legs[0], readout.path.rails
        if leg.ending not in ("impact", "land") or forecast.markers[-1].body != readout.primary:
            return None
        position, velocity = leg.state(math.nextafter(leg.end, -math.inf))
        speed = norm(ground.over_ground(rails.rail(leg.primary), position, velocity))
        position = ground.turned(position, rails.spin(leg.primary) * (readout.time - leg.end))
        # While the air is doing the braking, the engine's turn has not come.
        dragged = readout.path.hull.drag and rails.air(leg.primary) and not is_slow(readout)
        if leg.ending == "land" or dragged:
            return Contact(leg.end, position, speed, leg.ending == "land", math.inf)
        if self._braking[0] != (coast := _coast(readout)):
            push = self._proximity.acceleration
            self._braking = (coast, last_moment_to_brake(leg.path, readout.time, leg.end, push))
        return Contact(leg.end, position, speed, False, self._braking[1])

    def stop(self, readout: Readout) -> Stop:
        """Where a full braking burn from now would end."""
        assert readout.primary is not None
        surface = Surface.of(readout.path, readout.primary)
        return braking_stop(surface, readout.state, self._proximity.acceleration)

    def dive(self, readout: Readout) -> DiveAhead | None:
        """The first pass through air that the forecast sees the end of."""
        if readout.outcome != "flying" or not readout.path.hull.drag:
            return None
        entries = {m.leg: m.time for m in readout.forecast.markers if m.kind == "air_in"}
        if readout.path.in_air:
            entries[0] = readout.time
        if not entries or (leg := readout.forecast.legs[min(entries)]).ending is None:
            return None
        start = entries[min(entries)]
        if start == readout.time and leg.ending != "burn_up" and is_slow(readout):
            return DiveAhead(leg, start, 0.0)  # The heat is over, or has not begun.
        if self._peak[0] != (coast := (_coast(readout), leg.ending, readout.path.in_air)):
            self._peak = (coast, _peak_heat(leg, start))
        return DiveAhead(leg, start, self._peak[1])


def heat_of(path: Trajectory, time: float) -> float:
    """Drag as a share of what burns the ship up or, if nothing does, of 8 times its weight."""
    if (drag := path.drag(time)) == ZERO:
        return 0.0
    primary, state = path.state(time)
    if (most := path.hull.max_drag) == math.inf:
        most = 8 * path.rails.mu(primary) / norm(state.position) ** 2
    return min(norm(drag) / most, 1.0)


def plasma_of(readout: Readout) -> float:
    """From 0 to 1: the air glows with its heat, but only at a good part of orbital speed."""
    if not readout.path.in_air or readout.outcome != "flying":
        return 0.0
    wind = norm(ground.over_ground(readout.path.rails.rail(readout.primary), *readout.state))
    fast = clamp(4 * wind / readout.orbit.circular_velocity - 0.4, 0.0, 1.0)
    return math.sqrt(heat_of(readout.path, readout.time)) * fast if fast else 0.0


def _peak_heat(leg: Leg, start: float) -> float:
    if leg.ending == "burn_up":
        return 1.0
    # A long fall at terminal speed is a plateau, so the peak is first bracketed among the steps.
    steps = [time for time in leg.times(turn=math.pi).tolist() if start < time < leg.end]
    times = [start, *steps[:: 1 + len(steps) // 12], math.nextafter(leg.end, -math.inf)]
    best = max(range(len(times)), key=lambda index: heat_of(leg.path, times[index]))
    low, high = times[max(best - 1, 0)], times[min(best + 1, len(times) - 1)]
    hottest = golden_section(lambda time: -heat_of(leg.path, time), low, high, _PEAK_STEPS)
    return heat_of(leg.path, hottest)


def _coast(readout: Readout) -> object:
    """It changes whenever the coast ahead has."""
    if readout.thrust != ZERO:
        return "burning", readout.ticks // _STALE_TICKS
    return readout.path.version, readout.primary
