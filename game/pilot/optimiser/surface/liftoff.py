"""Puts a steered lift-off on the keys, as a gravity turn: up, up and along, and then along.

Above the zone in which keys push along the ground's axes, a new press is prograde.
"""

import math
from dataclasses import replace
from itertools import dropwhile, takewhile

from game.orbit.vectors import norm
from game.pilot.optimiser.arcs import MOST_ROWS
from game.pilot.optimiser.ground import Ground
from game.pilot.optimiser.itineraries import solved
from game.pilot.optimiser.keys import COAST, SHORTEST, base_ticks_of, near_ground, pressed
from game.pilot.optimiser.stages import FlightStage
from game.planning.conic import Conic
from game.planning.numerics import Row, bisect, clamp, nelder_mead
from game.sim import Thrust, World
from game.sim.command import Held
from game.sim.physics.trajectory import Trajectory
from game.sim.stepping import mission_of, step
from game.sim.systems import steer

# The first guesses at each key's time, as shares of the time for which the steered engine burnt.
_RISES = (0.0, 0.05, 0.15, 0.3, 0.5)
_LEANS = (0.05, 0.15, 0.3, 0.6)
_DELAY = 0.1  # of the time that a seed takes: what a flight in a hurry may lose to it
_LOOKS = 24  # along a burn, for the moment at which the apoapsis is high enough


def with_keyed_liftoff(stage: FlightStage, seed: list[Held], hurry: bool) -> list[Held] | None:
    """A win by the seed's itinerary that lifts off by keys. The solver flies the rest anew."""
    wait = list(takewhile(lambda held: not held[0].throttled, seed))
    if (programme := _programme(stage.world(wait), stage.world(wait), seed)) is None:
        return None
    lift = [*wait, *programme, (COAST, 1)]
    left = stage.met_by(seed)[len(stage.met_by(lift)) :]
    if not left:
        return lift
    onward = replace(stage, before=(*stage.before, *lift), itinerary=left)
    start, end = stage.world().time, stage.world(seed).time
    rest = (hurry and solved(onward, end + _DELAY * (end - start))) or solved(onward)
    return rest and lift + rest


def _programme(pad: World, steered: World, seed: list[Held]) -> list[Held] | None:
    """The keys that throw the ship as high as the seed's lift-off does, at the least cost."""
    path, best = steered.path(mission_of(steered).ship), None
    spent, eastward = path.spent(steered.time), 0
    for command, ticks in dropwhile(lambda held: not held[0].throttled, seed):
        if command.throttled and not command.surface and best:
            break
        step(steered, command, ticks)
        primary, state = path.state(steered.time)
        if command.throttled:
            conic = Conic(steered.rails.mu(primary), steered.time, state)
            if best is None or conic.inverse_axis < best[0].inverse_axis:
                eastward += command.prograde * command.warp * ticks
                best = conic, path.spent(steered.time) - spent
    if best is None:
        return None
    turn = _GravityTurn(pad, *best, 1 if eastward >= 0 else -1)
    guess = min(([rise, lean] for rise in _RISES for lean in _LEANS), key=turn.price)
    if turn.price(guess) == math.inf:
        return None
    return turn.to_orbit(nelder_mead(turn.price, guess, [0.04, 0.04], 30))


class _GravityTurn:
    """From a pad to the apoapsis of a `wanted` orbit, which a steered ascent gained for `cost`."""

    def __init__(self, pad: World, wanted: Conic, cost: float, east: int) -> None:
        mission = mission_of(pad)
        self._pad, self._wanted, self._east = pad, wanted, east
        self._path, self._acceleration = pad.path(mission.ship), mission.acceleration
        self._body = self._path.state(pad.time)[0]
        self._ground, self._tick = Ground(pad, mission), pad.time_of(1)
        self._burn_ticks = cost / mission.acceleration / self._tick

    def price(self, shares: Row) -> float:
        """The delta-v until the ship is on the wanted orbit. Infinite if it never is."""
        if (flown := self._throw(shares)) is None:
            return math.inf
        held, _, apex = flown
        r, apoapsis = norm(apex.state.position), self._wanted.apoapsis
        climb = math.sqrt(apex.mu / r) * clamp(apoapsis / r - 1, 0.0, 1.0)
        burnt = base_ticks_of(held) * self._tick * self._acceleration
        return burnt + abs(self._lacking(apex)) + climb

    def to_orbit(self, shares: Row) -> list[Held] | None:
        """With a burn at the apoapsis, unless the wanted orbit is a hop."""
        if (flown := self._throw(shares)) is None:
            return None
        held, cutoff, apex = flown
        burn = round(self._lacking(apex) / self._acceleration / self._tick)
        if burn <= 0 or self._wanted.periapsis < self._path.rails.radius(self._body):
            return held
        wait = round((apex.time - cutoff) / self._tick - burn / 2)
        return [*held, (COAST, max(wait, SHORTEST)), (pressed(1, 0, 0), burn)]

    def _lacking(self, apex: Conic) -> float:
        """The speed that would give the wanted orbit's energy."""
        position, velocity = apex.state
        squared = apex.mu * (2 / norm(position) - self._wanted.inverse_axis)
        return math.sqrt(max(squared, 0.0)) - norm(velocity)

    def _apex(self, coast: Trajectory, time: float) -> Conic | None:
        """At the top of a coast, by when any air has taken its toll."""
        conic = self._conic(coast, time)
        if conic.period == math.inf:
            return conic
        top = conic.time_at(math.pi, time)
        return self._conic(coast, top) if self._whole(coast, top) else None

    def _throw(self, shares: Row) -> tuple[list[Held], float, Conic] | None:
        """The commands, when they end, and the apex. None if they fall short, or wreck."""
        rise, lean = (max(round(share * self._burn_ticks), SHORTEST) for share in shares)
        last = max(round(2 * self._burn_ticks), SHORTEST)
        path, time, held = self._path, self._pad.time, []
        for keys, most in (((0, 1), rise), ((self._east, 1), lean), ((self._east, 0), last)):
            low = self._ground.beyond_zone(*path.state(time)) < 0
            command = near_ground(*keys) if low else pressed(1, 0, 0)
            path = path.fork(time, path.thrust, path.frame)
            steer(path, time, Thrust(command.thrust(self._acceleration), command.frame))
            enough = self._ticks_to_apoapsis(path, time, most)
            held.append((command, max(enough or most, SHORTEST)))
            time += held[-1][1] * self._tick
            if not self._whole(path, time):
                return None
            if enough:
                apex = self._apex(path.fork(time), time)
                return None if apex is None else (held, time, apex)
        return None

    def _ticks_to_apoapsis(self, path: Trajectory, start: float, most: int) -> int | None:
        def high_enough(ticks: float) -> bool:
            conic = self._conic(path, start + ticks * self._tick)
            return conic.inverse_apoapsis <= self._wanted.inverse_apoapsis

        for look in range(1, _LOOKS + 1):
            if not self._whole(path, start + (ticks := most * look / _LOOKS) * self._tick):
                break
            if high_enough(ticks):
                return math.ceil(bisect(high_enough, ticks, ticks - most / _LOOKS, 12))
        return None

    def _whole(self, path: Trajectory, time: float) -> bool:
        """Whether the ship is then in flight around the body that it left."""
        path.reach(time, MOST_ROWS)
        if path.known_until <= time or path.state(time)[0] != self._body:
            return False
        there = path.fork(time, path.thrust, path.frame)
        return not (there.wrecked or there.landed)

    def _conic(self, path: Trajectory, time: float) -> Conic:
        return Conic(self._wanted.mu, time, path.state(time)[1])
