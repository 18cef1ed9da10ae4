"""Turns held controls into Commands. The assists act here, before anything is recorded."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from game.level import Burn
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import ZERO, Vector, dot, norm, scaled
from game.pilot.guide.cue import Cue, direction_of
from game.pilot.guide.guide import Guide
from game.pilot.guide.route import Route
from game.pilot.mistakes import Mistakes
from game.pilot.warp import WarpControl
from game.sim import World
from game.sim.command import FULL, FULL_TURN, Command
from game.sim.components import TICKS_PER_SECOND, Fuel
from game.sim.readout import Readout, read
from game.sim.stepping import mission_of

FINE = 0.1  # of the throttle
# Real seconds. The eased engine closes on the band with one time constant, and crosses it in
# the other, which is about four reaction times.
EASE_APPROACH = 0.2
EASE_CROSSING = 0.8

_DUE = ("burn", "danger")  # the phases in which warp is held at 1x
_URGENT = ("impact", "hazard", "enter")  # the markers that warp always slows for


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
        self, world: World, assists: Assists | None = None, route: Iterable[Burn] = ()
    ) -> None:
        self.world = world
        self.assists = assists or Assists()
        self._mission = mission_of(world)
        self.warp = WarpControl(world.settings.warp, self._mission.max_warp, world.ticks > 0)
        acceleration = self._mission.acceleration
        time_scale, refuels = (
            world.settings.time_scale,
            self._mission.score_attack or [*world.each(Fuel)],
        )
        self.guide = Guide(acceleration, Route(route, acceleration, time_scale), bool(refuels))
        self.mistakes = Mistakes(time_scale)
        self._waived = False  # The player has asked to warp on through the burn that is due.
        self._seen: tuple[object, Readout, Cue] | None = None

    @property
    def readout(self) -> Readout:
        return self._instruments()[0]

    @property
    def cue(self) -> Cue:
        return self._instruments()[1]

    def refresh(self) -> None:
        """Read the cue again, after a change to `guide.advisers` or to what they would say."""
        self._seen = None

    def _instruments(self) -> tuple[Readout, Cue]:
        moment = (self.world.base_ticks, self._mission.outcome)
        if self._seen is None or self._seen[0] != moment:
            readout = read(self.world)
            self._seen = (moment, readout, self.guide.cue(readout))
            self.mistakes.see(*self._seen[1:])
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
        """Full warp to the next burn, apsis, encounter or impact, and 1x from there."""
        self._waive()
        self.warp.rush(self._next_event(any_marker=True))

    def _waive(self) -> bool:
        held = self.cue.phase in _DUE and self.assists.slow_warp and not self._waived
        self._waived = self._waived or held
        return held

    def command(self, controls: Controls) -> Command:
        """The Command for the next tick."""
        throttle: Vector = (controls.prograde, controls.radial, controls.normal)
        throttle = scaled(throttle, 1 / max(norm(throttle), 1.0))
        heading = None
        if controls.heading is not None and throttle != ZERO:
            heading = round(controls.heading / math.tau * FULL_TURN) % FULL_TURN
        if throttle != ZERO:
            limit = FINE if controls.fine else 1.0
            if self.assists.ease_engine:
                limit = min(limit, self._eased(throttle, heading))
            throttle = scaled(throttle, min(limit / norm(throttle), 1.0))
        axes = [_quantised(part) for part in throttle]
        burning = any(axes) and self.readout.delta_v_left > 0

        self._waived = self._waived and self.cue.phase in _DUE
        event = self._next_event(any_marker=False) if self.assists.slow_warp else math.inf
        base_tick = self.world.settings.time_scale / TICKS_PER_SECOND
        warp = self.warp.next_tick(burning, self.world.time, event, base_tick)
        return Command(axes[0], axes[1], axes[2], heading, warp)

    def _eased(self, throttle: Vector, heading: int | None) -> float:
        """The most throttle that leaves a person time to let go inside the band."""
        cue, state = self.cue, self.readout.state
        if cue.action is None or cue.give <= 0:
            return 1.0
        push = from_orbit_frame(throttle, *state)
        if heading is not None:
            along, across, up = map(_quantised, throttle)
            push = Command(along, across, up, heading).thrust(1.0)
        if dot(push, from_orbit_frame(direction_of(cue.action), *state)) < 0.5 * norm(push):
            return 1.0
        per_second = self._mission.acceleration * self.world.settings.time_scale
        beyond = max(cue.delta_v - cue.give, 0.0)
        return (2 * cue.give / EASE_CROSSING + beyond / EASE_APPROACH) / per_second

    def _next_event(self, any_marker: bool) -> float:
        """The mission time of the next thing worth seeing at 1x."""
        cue, readout = self.cue, self.readout
        kinds = (*_URGENT, *(("leave", "periapsis", "apoapsis") if any_marker else ()))
        if any_marker and cue.time < math.inf:
            kinds = _URGENT
        times = [marker.time for marker in readout.forecast.markers if marker.kind in kinds]
        burn_ahead = cue.action is not None and not self._waived
        if burn_ahead or (any_marker and cue.action is None):
            times.append(cue.time)
        return min(times, default=math.inf)


def _quantised(throttle: float) -> int:
    """To two figures, and never to nothing: a held key then repeats its Command more often."""
    level = math.ceil(abs(throttle) * FULL)
    grain = 10 ** max(len(str(level)) - 2, 0)
    return int(math.copysign(level // grain * grain, throttle))
