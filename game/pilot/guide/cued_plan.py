"""A searched flight as cues: one for each stretch of thrust, which one key flies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.orbit import Elements, elements_of
from game.orbit.vectors import ZERO, Vector, add, dot, norm, scaled
from game.pilot.guide.cue import ACTIONS, GET_READY, Cue, Phase, action_along
from game.pilot.plan import Autopilot
from game.pilot.solver.surface.steered import live_command
from game.pilot.solver.trial import Firing, TrialFlight
from game.planning.conic import speed_scale
from game.sim import World
from game.sim.command import FULL, Command
from game.sim.components import TICKS_PER_SECOND, Centre
from game.sim.readout import Readout
from game.sim.stepping import step

# Base ticks. A key is called early, so that a hand is on it when the engine must light.
_CALL = TICKS_PER_SECOND // 2
_GRACE = 2 * TICKS_PER_SECOND  # by which a burn may start late
_TRIM, _TRIM_FUEL = 0.03, 0.1  # of the speed and the fuel: a burn under both is a correction
_FAST = 0.45  # of circular speed: a descent from above it is cued as a retrograde burn
_FULLY = 0.98  # of a planned throttle: a key that is held this far flies all of it


@dataclass(frozen=True, slots=True)
class CuedBurn:
    """`position`, its middle, and `orbit`, which follows it, are relative to `primary`."""

    firings: tuple[Firing, ...]
    start: float
    action: str
    delta_v: float
    trim: bool
    primary: Centre | None
    position: Vector
    orbit: Elements | None

    @property
    def tick(self) -> int:
        return self.firings[0].tick

    @property
    def ticks(self) -> int:
        return self.firings[-1].end - self.tick


class CuedPlan:
    """`burns` lead to a win at `arrival`, if each is lit on its tick.

    While a burn's key is held, the engine lights and stops by itself. A descent or an ascent is
    one burn, which its feedback law flies from the real state.
    """

    def __init__(self, burns: Sequence[CuedBurn], arrival: float) -> None:
        self.burns, self.arrival = list(burns), arrival
        self._exact = True
        self._flown = 0.0  # of the first burn, in base ticks
        self._pushed: tuple[int, float] | None = None  # the last push: its tick and its share
        self._holding = False  # whether the burn's key was held in the last tick
        self._seen = -1
        self._held_at = self._changing_until = -math.inf  # base ticks

    @classmethod
    def of(cls, start: TrialFlight, flight: TrialFlight) -> "CuedPlan":
        """The rest of a `flight` that was forked from `start`."""
        groups: list[list[Firing]] = []
        for firing in flight.firings:
            last = groups[-1][-1] if groups else None
            if not (last and _same_burn(last, firing)):
                groups.append([])
            groups[-1].append(firing)
        world = start.fork().world
        burns = [_flown(world, group) for group in groups]
        return cls(burns, flight.now)

    @property
    def burn(self) -> CuedBurn | None:
        return self.burns[0] if self.burns else None

    def overdue(self, world: World) -> bool:
        if self.burn is None:
            return world.time > self.arrival + world.time_of(_GRACE)
        return not self._flown and world.base_ticks > self.burn.tick + _GRACE

    def rest(self, world: World) -> tuple[Firing, ...]:
        """The burns that have not begun."""
        ahead = (burn for burn in self.burns if burn.tick >= world.base_ticks)
        return tuple(firing for burn in ahead for firing in burn.firings)

    def push(self, world: World, held: float) -> Command | None:
        """For the burn's key, held so far. None if the keys are the pilot's own."""
        burn, tick = self.burns[0], world.base_ticks
        if held > 0:
            self._held_at = tick
        if tick < self._changing_until:
            held = 1.0
        if held <= 0 or tick < burn.tick - GET_READY * TICKS_PER_SECOND:
            return None
        if tick < burn.tick:
            self._pushed = tick, 0.0
            return Command(warp=burn.tick - tick)
        if steering := burn.firings[0].steering:
            command = live_command(world, steering) if self._flown < burn.ticks else None
            self._exact, self._pushed = False, (tick, 1.0 if command else 0.0)
            self._flown = self._flown if command else burn.ticks
            return command or Command()
        at = burn.tick + int(self._flown)
        firing = next((firing for firing in burn.firings if at < firing.end), None)
        if firing is None:
            self._pushed = tick, 0.0
            return Command()
        throttle = norm(firing.command.thrust(1.0))
        share = 1.0 if held >= _FULLY * throttle else held / throttle
        self._pushed = tick, share
        prograde, radial, normal = (round(part * share) for part in firing.command[:3])
        return Command(prograde, radial, normal, None, firing.end - at, firing.command.surface)

    def follows(self, world: World, readout: Readout) -> bool:
        """Take in the last tick, and say whether the flight is still this one."""
        if self._seen != world.base_ticks:
            self._seen, pushed, self._pushed = world.base_ticks, self._pushed, None
            self._holding = pushed is not None
            if pushed:
                self._advance(*pushed, world.base_ticks)
                self._hand_over(world.base_ticks)
            elif self._flown and readout.thrust == ZERO:
                if not (self._exact and self._flown >= self.burns[0].ticks):
                    return False
                self.burns, self._flown = self.burns[1:], 0.0
        return self._holding or (readout.thrust == ZERO and not self.overdue(world))

    def _advance(self, tick: int, share: float, now: int) -> None:
        burn = self.burns[0]
        if share:
            self._exact &= share == 1 and tick == burn.tick + self._flown
            whole = burn.ticks - (0.5 if burn.firings[0].steering else 0)  # Only its law ends it.
            self._flown = min(self._flown + share * (now - tick), whole)

    def _hand_over(self, now: int) -> None:
        """Where burns follow at once, the engine goes on by itself while the hand changes keys."""
        done = self._exact and self._flown >= self.burns[0].ticks
        if done and self.burns[1:] and self.burns[1].tick - now <= _CALL:
            self.burns, self._flown = self.burns[1:], 0.0
            self._changing_until = self._held_at + _CALL

    def cue(self, world: World, readout: Readout) -> Cue:
        if (burn := self.burn) is None:
            return Cue(time=self.arrival)
        at = burn.tick + self._flown
        left = math.fsum(
            firing.delta_v * min(max((firing.end - at) / (firing.end - firing.tick), 0), 1)
            for firing in burn.firings
        )
        phase: Phase = "wait" if world.base_ticks < burn.tick - _CALL else "burn"
        if self._flown:
            phase = "burning" if self._flown < burn.ticks else "release"
        cue = Cue(
            phase,
            burn.action,
            readout.time if self._flown else burn.start,
            delta_v=left,
            progress=1 - left / burn.delta_v,
            trim=burn.trim and burn.delta_v < _TRIM_FUEL * readout.delta_v_left,
            steered=True,
        )
        if burn.primary != readout.primary:
            return cue
        position = readout.state.position if self._flown else burn.position
        return replace(cue, position=position, orbit=burn.orbit)


def _same_burn(last: Firing, firing: Firing) -> bool:
    if last.steering or firing.steering:
        return last.steering is firing.steering
    return last.end >= firing.tick and dot(last.command.thrust(1.0), firing.command.thrust(1.0)) > 0


def _flown(world: World, firings: Sequence[Firing]) -> CuedBurn:
    """Fly one stretch of thrust, to see where it is and what it does."""
    pilot = Autopilot(world, FULL)
    pilot.coast_to(world.time_of(firings[0].tick))
    start, path = world.time, world.path(pilot.mission.ship)
    primary, before = path.state(start)
    middle, change, position = (firings[0].tick + firings[-1].end) // 2, ZERO, before.position
    for firing in firings:
        pilot.coast_to(world.time_of(firing.tick))
        change = add(change, scaled(firing.command.thrust(1.0), firing.end - firing.tick))
        for end in (min(max(middle, firing.tick), firing.end), firing.end):
            step(world, firing.command, end - world.base_ticks)
            if end == middle:
                position = path.state(world.time)[1].position
    mu, (later, after) = world.rails.mu(primary), path.state(world.time)
    orbit = None
    if later == primary and mu:
        orbit = elements_of(after, mu)
    delta_v = math.fsum(firing.delta_v for firing in firings)
    action, trim = action_along(change), delta_v < _TRIM * norm(before.velocity)
    if firings[0].steering:  # Near the ground, the prograde key is the one for up.
        braking = norm(after.velocity) < norm(before.velocity) > _FAST * speed_scale(before, mu)
        action, trim, orbit = ACTIONS[0][braking], False, None
    return CuedBurn(tuple(firings), start, action, delta_v, trim, primary, position, orbit)
