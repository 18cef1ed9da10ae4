"""Warp steps down before the ground, the air and a station, to leave the pilot time to fly."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import ZERO, Vector, dot, norm
from game.pilot.guide.cue import Cue, direction_of
from game.pilot.proximity.ahead import CoastAhead
from game.pilot.proximity.zones import Berth, LocalMotion, Proximity, along, can_land, over_ground
from game.sim.mission.targets import Touchdown
from game.sim.physics import conditions
from game.sim.readout import Readout

# Real seconds.
_EASE = 0.8  # in which warp falls by a factor of e on the way there
_BURN_EASE = 2.0  # the same, toward the end of a long burn
_QUIET_LAP = 24.0  # that a lap beside a station takes, at least

_FULL_THROTTLE = 0.95


class Leeway(NamedTuple):
    """Real seconds that warp leaves to the hands."""

    last: float = 10.0  # at 1x, before the ground or a station
    warning: float = 3.0  # at 1x, before the last moment to brake and before a long burn ends
    dive: float = 7.0  # for crossing the air


_AGAINST_THE_CLOCK = Leeway(3.0, 1.5, 2.5)


class Deadline(NamedTuple):
    """A mission time from which warp is at most `warp`. A skip ends there."""

    time: float
    name: str  # to follow the word "skips"
    warp: float = 1.0
    final: bool = False  # The chosen warp is set back to 1x.


class WarpLimits:
    def __init__(self, proximity: Proximity, time_scale: float) -> None:
        self._proximity, self._second = proximity, time_scale
        self.ahead = CoastAhead(proximity)
        self._found: tuple[Readout, list[Deadline]] | None = None
        self._leeway = _AGAINST_THE_CLOCK if proximity.mission.score_attack else Leeway()
        self._ended = False

    def highest_warp(self, readout: Readout, burning: bool) -> float:
        """`burning` is whether the next tick will be under thrust."""
        deadlines, seconds = self._all(readout), self._second * _EASE
        if burning and (motion := self._proximity.motion) and motion.berth:
            deadlines = [*deadlines, self._end_of_braking(readout, motion.speed)]
        limits = (d.warp + max(d.time - readout.time, 0) / seconds for d in deadlines)
        return min(limits, default=math.inf)

    def burn_warp(self, readout: Readout, cue: Cue) -> float:
        """The warp that shortens a long burn, whatever was chosen. It is 1 for the last seconds."""
        push, legs, left = readout.thrust, readout.forecast.legs, 0.0
        docking = self._proximity.motion and self._proximity.motion.berth
        if docking or push == ZERO or (norm(push) < _FULL_THROTTLE and not cue.steered):
            return 1.0
        if cue.action and (cue.steered or _is_along(push, cue.action, readout)):
            left = cue.delta_v
        if legs and legs[0].ending == "impact" and can_land(readout) and readout.radius:
            seen = self._proximity.motion or over_ground(readout)
            against = -dot(along(seen.axes, push), seen.velocity)
            low = seen.offset[1] < seen.speed**2 / self._proximity.acceleration
            left = max(left, against) if low else left
        seconds = left / self._proximity.acceleration / self._second
        return 1 + max(seconds - self._leeway.warning, 0.0) / _BURN_EASE

    def has_just_ended(self, readout: Readout) -> bool:
        """Whether warp has just run out, as the last seconds begin. Call it at every tick."""
        before = self._ended
        self._ended = any(one.final and one.time <= readout.time for one in self._all(readout))
        return self._ended and not before

    def skip_limit(self, readout: Readout) -> Deadline | None:
        """What a skip may not pass. If it is already past, there must be no skip."""
        binding = (d for d in self._all(readout) if d.time > readout.time or d.warp == 1)
        return min(binding, default=None)

    def _all(self, readout: Readout) -> list[Deadline]:
        if self._found is None or self._found[0] is not readout:
            found = [*self._ground(readout), *self._air(readout), *self._station(readout)]
            self._found = (readout, found)
        return self._found[1]

    def _ground(self, readout: Readout) -> Iterator[Deadline]:
        legs, second = readout.forecast.legs, self._second
        if not (legs and legs[-1].ending in ("impact", "land") and can_land(readout)):
            return
        if readout.forecast.markers[-1].body != legs[-1].primary:
            return  # It hits a rock.
        motion = self._proximity.motion
        if dot(*readout.state) > 0 and readout.thrust != ZERO and readout.radius:
            # A climb is no approach, however short its coast. Warp may grow as it gathers speed.
            speed = (motion or over_ground(readout)).speed
            climbed = speed / self._proximity.acceleration / second
            yield Deadline(readout.time, "", max(climbed, 1.0))
            return
        target = readout.objective.target if readout.objective else None
        aimed = isinstance(target, Touchdown) and target.longitude is not None
        # Floating down to land anywhere needs no hands.
        floating = legs[-1].ending == "land" and readout.path.in_air and not aimed
        seconds = self._leeway.warning if floating and readout.thrust == ZERO else self._leeway.last
        yield Deadline(legs[-1].end - seconds * second, "to the landing", final=True)
        if readout.thrust != ZERO:
            if len(legs) == 1 and readout.radius:
                yield self._end_of_braking(readout, (motion or over_ground(readout)).speed)
        elif contact := self.ahead.contact(readout):
            yield Deadline(
                contact.brake_time - self._leeway.warning * second, "to the braking burn"
            )

    def _air(self, readout: Readout) -> Iterator[Deadline]:
        if (dive := self.ahead.dive(readout)) is None:
            return
        rails, body = readout.path.rails, dive.leg.primary
        if air := rails.air(body):
            chord = 2 * math.sqrt(2 * rails.radius(body) * air.height)
            crossing = chord / (norm(dive.leg.state(dive.start).velocity) or 1.0)
            yield Deadline(
                dive.start, "to the air", max(crossing / self._leeway.dive / self._second, 1.0)
            )
        if dive.leg.ending == "burn_up":
            yield Deadline(dive.leg.end - self._leeway.warning * self._second, "to the wreck")

    def _station(self, readout: Readout) -> Iterator[Deadline]:
        motion, berth = self._proximity.motion, self._proximity.berth
        if motion and motion.berth:
            yield from self._docking(readout, motion, motion.berth)
        elif berth:
            near = conditions.within(readout.path.rails.index(berth.body), berth.reach)
            for leg in readout.forecast.legs:
                if (time := leg.path.first(near, leg.rows, leg.start)) < leg.end:
                    name = f"to {readout.path.rails.name(berth.body)}"
                    if time > readout.time:
                        yield Deadline(time, name, 1 + self._leeway.warning / _EASE)
                    return

    def _docking(self, readout: Readout, motion: LocalMotion, berth: Berth) -> Iterator[Deadline]:
        second, speed, lap = self._second, motion.speed, readout.orbit.period
        yield Deadline(readout.time, "", max(lap / _QUIET_LAP / second, 1.001))
        # Holding station, a drift of next to nothing is no approach.
        if motion.closing_speed > 0 and (motion.distance > berth.within or speed > berth.speed):
            wait = min((motion.distance - berth.within) / speed, lap / 8)
            braking = speed / self._proximity.acceleration / 2
            time = readout.time + wait - braking - self._leeway.last * second
            yield Deadline(time, "to the docking", final=True)

    def _end_of_braking(self, readout: Readout, speed: float) -> Deadline:
        end = readout.time + speed / self._proximity.acceleration
        return Deadline(end - self._leeway.warning * self._second, "")


def _is_along(push: Vector, action: str, readout: Readout) -> bool:
    return dot(push, from_orbit_frame(direction_of(action), *readout.state)) > _FULL_THROTTLE / 2
