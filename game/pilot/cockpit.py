"""Turns held controls into Commands. The assists act here, before anything is recorded."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from game.level import Burn
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import ZERO, Vector, dot, norm, scaled
from game.pilot.guide.cue import Cue, direction_of
from game.pilot.guide.guide import Guide
from game.pilot.guide.route import Route
from game.pilot.mistakes import Mistakes
from game.pilot.outlook import REACTION, Outlook, SkipStop, meeting_of, outlook_of, passing_time
from game.pilot.proximity.thrusters import Thrusters
from game.pilot.proximity.warp_limits import WarpLimits
from game.pilot.proximity.zones import Proximity
from game.pilot.warp import BRAKING_TICKS, WarpControl
from game.sim import World
from game.sim.command import FULL, FULL_TURN, Command
from game.sim.components import TICKS_PER_SECOND, Fuel
from game.sim.mission.objectives import Objective
from game.sim.readout import Readout, read
from game.sim.stepping import mission_of

FINE = 0.1  # of the throttle
# Real seconds. The eased engine closes on the band with one time constant, and crosses it in
# the other, which is about four reaction times.
EASE_APPROACH = 0.2
EASE_CROSSING = 0.8

_DUE = ("burn", "danger")  # the phases in which warp is held at 1x
_URGENT = ("impact", "hazard", "burn_up", "enter")  # the markers that warp always slows for
_PASSING_TICKS = 26  # With the assist, a flyby covers its own distance in no fewer.
_SKIP_PATIENCE = 15  # ticks for which a skip that was asked for in a burn waits for its end
_BLIND_SKIP = 0.25  # of a lap, where there is nothing to skip to


class Guidance(IntEnum):
    """How much of the answer the guide shows. Each step includes those before it."""

    NONE = 0
    SENTENCE = 1
    ROUTE = 2  # where to burn, and the orbit that it gives
    CUES = 3  # which key to hold, and when to let go


@dataclass(frozen=True, slots=True)
class Controls:
    """Throttles from -1 to 1. With a `heading`, radians from +X, `prograde` pushes along it."""

    prograde: float = 0.0
    radial: float = 0.0
    normal: float = 0.0
    fine: bool = False
    heading: float | None = None


@dataclass(frozen=True, slots=True)
class Assists:
    ease_engine: bool = True  # near the band
    slow_warp: bool = True  # before a burn, an encounter or an impact


class Cockpit:
    """One flight's instruments and controls. `readout` and `cue` follow the world by themselves."""

    def __init__(
        self,
        world: World,
        assists: Assists | None = None,
        route: Iterable[Burn] = (),
        guidance: Guidance = Guidance.CUES,
        background: bool = False,
    ) -> None:
        """With `background`, nothing holds up a tick: the guide searches a little at a time, and
        the forecast in a burn is a draft.
        """
        self.world = world
        self.assists = assists or Assists()
        self.guidance = guidance
        self.chosen: Objective | None = None  # of those that are open, the one to head for
        self._mission, self._background = mission_of(world), background
        self.warp = WarpControl(
            world.settings.warp, self._mission.max_warp, world.ticks > 0, self._mission.burn_warp
        )
        acceleration = self._mission.acceleration
        time_scale, refuels = (
            world.settings.time_scale,
            self._mission.score_attack or [*world.each(Fuel)],
        )
        self.guide = Guide(
            acceleration, Route(route, acceleration, time_scale), bool(refuels), world, background
        )
        self.mistakes = Mistakes(time_scale)
        self.proximity = Proximity(world)
        self.thrusters = Thrusters(self.proximity, time_scale)
        self.warp_limits = WarpLimits(self.proximity, time_scale)
        self._waived = False  # The player has asked to warp on through the burn that is due.
        self._skip_asked = -math.inf  # the tick
        self._outlook: tuple[object, float, Outlook] | None = None  # with its key and expiry
        self._seen: tuple[object, Readout, Cue] | None = None

    @property
    def readout(self) -> Readout:
        return self._instruments()[0]

    @property
    def cue(self) -> Cue:
        return self._instruments()[1]

    def shown_cue(self, least: Guidance = Guidance.CUES) -> Cue | None:
        """The cue, if the guide shows at least so much, or if it is for the player's own plan."""
        return self.cue if self.guidance >= least or self.cue.planned else None

    @property
    def outlook(self) -> Outlook:
        """It is kept for as long as the coast's forecast has hardly moved on."""
        readout, kept = self.readout, self._outlook
        key = (readout.path.version, readout.remaining, readout.primary, readout.thrust != ZERO)
        if kept is None or kept[0] != key or readout.time >= kept[1] or readout.thrust != ZERO:
            found, legs = outlook_of(readout), readout.forecast.legs
            times = [stop.time for stop in found.stops]
            times += [leg.start + (leg.end - leg.start) / 8 for leg in legs[:1]]
            kept = self._outlook = (key, min(times, default=readout.time), found)
        return kept[2]

    def refresh(self) -> None:
        """Read the cue again, after a change to `guide.advisers` or to what they would say."""
        self._seen = None

    def _instruments(self) -> tuple[Readout, Cue]:
        moment = (self.world.base_ticks, self._mission.outcome)
        if self._seen is None or self._seen[0] != moment:
            readout = read(self.world, draft=self._background).toward(self.chosen)
            self.guide.acceleration = self._mission.acceleration  # Cargo can change it.
            self.guide.leading = self.guidance >= Guidance.ROUTE
            self._seen = (moment, readout, self.guide.cue(readout))
            close_by = self.proximity.see(readout)  # There the keys are not those of the cues.
            self.mistakes.see(readout, Cue() if close_by else self._seen[2])
        return self._seen[1:]

    def warp_up(self) -> None:
        # Held at 1x for a burn, the first press only lets go of the brake.
        if not self._waive() or self.warp.chosen == 1:
            self.warp.up()

    def warp_down(self) -> None:
        self.warp.down()

    def set_warp(self, warp: int) -> None:
        self._waive()
        self.warp.choose(warp)

    def warp_to_next_event(self) -> None:
        """Top warp to just before the next stop, and 1x from there."""
        if self.readout.thrust != ZERO:
            self._skip_asked = self.world.ticks
        elif not self.warp.skipping and (stop := self.next_stop):
            self.warp.skip(stop.time - stop.lead * self.world.settings.time_scale)

    @property
    def next_stop(self) -> SkipStop | None:
        """Where a skip would go. There is none at a window, or a burn that is shown."""
        stop, limit = self._stop_ahead(), self.warp_limits.skip_limit(self.readout)
        if limit and self._is_on_course():
            return stop
        if stop and limit and limit.time < stop.time - stop.lead * self.world.settings.time_scale:
            ahead = limit.time > self.readout.time + self.base_tick
            return SkipStop(limit.time, limit.name, 0.0, firm=True) if ahead else None
        return stop

    def _is_on_course(self) -> bool:
        """Whether the hands have nothing to do until the next stop, however near the ground."""
        if self.shown_cue() and self.guide.is_sure and self.cue.time < math.inf:
            return True
        return len(self.readout.remaining) == 1 and self.outlook.arrives

    def _stop_ahead(self) -> SkipStop | None:
        readout, cue, second = self.readout, self.cue, self.world.settings.time_scale
        stops, shown = list(self.outlook.stops), self.shown_cue(Guidance.ROUTE)
        if shown and cue.thinking:
            return None
        if shown and cue.time < math.inf:
            own = SkipStop(cue.time, "to the burn" if cue.action else "to the objective", firm=True)
            stops = [own, *(stop for stop in stops if stop.firm or stop.sight)]
        elif cue.phase_angle is not None:
            if cue.time - readout.time < 1.1 * REACTION * second and readout.ticks:
                return None  # One press too many must not cost the window.
            stops.append(SkipStop(cue.time, "to the window"))
        for stop in sorted(stops):
            # A long burn must start well before the place where it is centred.
            if stop.lead and cue.action and 0 < stop.time - cue.time < 2 * REACTION * second:
                stop = stop._replace(lead=stop.lead + (stop.time - cue.time) / second)
            if stop.time - readout.time > (stop.lead + 0.1) * second:
                return stop
            if shown and cue.action and stop.time >= cue.time and (readout.ticks or cue.planned):
                return None
            if stop.firm and stop.time > readout.time:
                return stop._replace(lead=0.0)
        legs = readout.forecast.legs
        if not legs:
            return None
        return SkipStop(readout.time + _BLIND_SKIP * (legs[0].end - legs[0].start), "ahead", 0.0)

    @property
    def base_tick(self) -> float:
        """The mission time that a tick covers at 1x."""
        return self.world.settings.time_scale / TICKS_PER_SECOND

    def _waive(self) -> bool:
        cue = self.shown_cue(Guidance.ROUTE)
        held = cue is not None and cue.phase in _DUE and self.assists.slow_warp and not self._waived
        self._waived = self._waived or held
        return held

    def command(self, controls: Controls) -> Command:
        """The Command for the next tick."""
        throttle: Vector = (controls.prograde, controls.radial, controls.normal)
        throttle = scaled(throttle, 1 / max(norm(throttle), 1.0))
        close_by = self.thrusters.throttle(
            self.readout, throttle, controls.heading, controls.fine, self.assists.ease_engine
        )
        heading = None
        if controls.heading is not None and throttle != ZERO:
            heading = round(controls.heading / math.tau * FULL_TURN) % FULL_TURN
        if throttle != ZERO:
            limit = FINE if controls.fine else 1.0
            if self.assists.ease_engine:
                limit = min(limit, self._eased(throttle, heading))
            throttle = scaled(throttle, min(limit / norm(throttle), 1.0))
        axes = [_quantised(part) for part in throttle]
        leads = self.cue.steered and self.guidance == Guidance.CUES
        if steered := self.guide.steer(throttle, heading is not None) if leads else None:
            axes, heading = [steered.prograde, steered.radial, steered.normal], None
        elif close_by:
            axes, heading = [_quantised(part) for part in close_by], None
        surface = any(axes) and (steered.surface if steered else close_by is not None)
        burning = any(axes) and self.readout.delta_v_left > 0

        self._waived = self._waived and self.cue.phase in _DUE
        if self.world.ticks - self._skip_asked < _SKIP_PATIENCE and self.readout.thrust == ZERO:
            self._skip_asked = -math.inf
            self.warp_to_next_event()
        event = self._next_event() if self.assists.slow_warp else math.inf
        if steered and (steered.throttled or self.world.time < self.cue.time):
            # The engine must light and stop on the plan's own ticks.
            event = min(event, self.world.time + steered.warp * BRAKING_TICKS * self.base_tick)
        if self.assists.slow_warp:
            if self.warp_limits.has_just_ended(self.readout) and not self.warp.skipping:
                self.warp.choose(1)
            highest = self.warp_limits.highest_warp(self.readout, burning)
            event = min(event, self.world.time + highest * BRAKING_TICKS * self.base_tick)
        shortened = burning and self.assists.slow_warp
        hurried = self.warp_limits.burn_warp(self.readout, self.cue) if shortened else 1
        warp = self.warp.next_tick(burning, self.world.time, event, self.base_tick, hurried)
        return Command(axes[0], axes[1], axes[2], heading, warp, surface)

    def _eased(self, throttle: Vector, heading: int | None) -> float:
        """The most throttle that leaves a person time to let go inside the band."""
        cue, state = self.cue, self.readout.state
        push = from_orbit_frame(throttle, *state)
        if heading is not None:
            along, across, up = map(_quantised, throttle)
            push = Command(along, across, up, heading).thrust(1.0)
        left, tolerance = cue.delta_v, cue.tolerance
        way = from_orbit_frame(direction_of(cue.action), *state) if cue.action else ZERO
        if not self.shown_cue() and (meeting := meeting_of(self.readout)):
            # By eye, any key may be the one that is taking off the last of the difference.
            left, tolerance = abs(dot(push, meeting.lacking)) / norm(push), meeting.target.speed / 2
        elif tolerance <= 0 or dot(push, way) < 0.5 * norm(push):
            return 1.0
        per_second = self._mission.acceleration * self.world.settings.time_scale
        beyond = max(left - tolerance, 0.0)
        return (2 * tolerance / EASE_CROSSING + beyond / EASE_APPROACH) / per_second

    def _next_event(self) -> float:
        """The mission time that warp brakes for. In a flyby it stays a little way ahead."""
        cue, readout = self.shown_cue(Guidance.ROUTE), self.readout
        if cue and cue.thinking:
            return readout.time
        times = [marker.time for marker in readout.forecast.markers if marker.kind in _URGENT]
        if cue and cue.action is not None and not self._waived:
            # A long burn is warped through, up to its last second.
            left = cue.delta_v / self._mission.acceleration - self.world.settings.time_scale
            times.append(cue.time + (max(left, 0.0) if cue.phase == "burning" else 0.0))
        passing = readout.time + passing_time(readout) * BRAKING_TICKS / _PASSING_TICKS
        return min([passing, *times])


def _quantised(throttle: float) -> int:
    """To two figures, and never to nothing: a held key then repeats its Command more often."""
    level = math.ceil(abs(throttle) * FULL)
    grain = 10 ** max(len(str(level)) - 2, 0)
    return int(math.copysign(level // grain * grain, throttle))
