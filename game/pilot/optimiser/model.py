"""Flies legs of any length through the game's own integrator, and measures every constraint.

No rule ends such a flight: the tank has no bottom, and hazards and drag only count, so that a
trial which breaks a rule still tells by how much.
"""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from game.orbit.kepler import shape
from game.orbit.vectors import Array
from game.pilot.optimiser.arcs import (
    MOST_ROWS,
    FlownLeg,
    clearance,
    closest,
    number_at,
    since_closest,
)
from game.pilot.optimiser.ground import CLEARANCE, Ground
from game.pilot.optimiser.keys import coast_ticks, ticks_of
from game.pilot.optimiser.legs import Anchor, KeyLeg, KeyLegs, Milestone
from game.pilot.optimiser.margins import (
    Constraint,
    at_most,
    constraints_of,
    excess,
    keys_fit,
    leaves_the_plane,
)
from game.pilot.optimiser.passes import Pass, passes_of
from game.pilot.optimiser.stages import FlightStage
from game.pilot.optimiser.surface.air import heat
from game.pilot.solver.goals import is_flyby
from game.planning.numerics import clamp, total
from game.sim import Thrust
from game.sim.components import Fuel, Hazard, Hull
from game.sim.mission.referee import judge
from game.sim.mission.targets import Target
from game.sim.physics import segments
from game.sim.physics.trajectory import Trajectory
from game.sim.stepping import mission_of
from game.sim.systems import steer

Criterion = Literal["fast", "cheap"]

# In the units of a Budget: what the Python around each leg and each waypoint costs.
_LEG_WORK = 250
_WAYPOINT_WORK = 80
_OVERTIME = 10_000_000
_TICK_WORTH = 0.0002  # to a cheap flight, in ticks of full thrust
_THRUST_WORTH = 0.002  # a tick of full thrust to a fast flight, in ticks


@dataclass(frozen=True, slots=True)
class Trial:
    """`legs` carry the lengths and shares that came out. `cost` is in ticks, or ticks of thrust."""

    legs: KeyLegs
    arcs: list[FlownLeg]
    constraints: Array
    passes: dict[object, Pass]  # in the order flown
    violation: float
    cost: float

    @property
    def wins(self) -> bool:
        return self.violation == 0

    @property
    def rank(self) -> tuple[float, float]:
        """Less is better."""
        return self.violation, self.cost


class Model:
    def __init__(self, stage: FlightStage, aim: Criterion) -> None:
        self.aim = aim
        self.room = 0.0  # by which each constraint is tightened
        self.world = world = stage.world()
        self.mission = mission = mission_of(world)
        self.tick = world.time_of(1)
        self.previous_warp = stage.previous_warp
        real, now = world.path(mission.ship), world.time
        self._tank, self._max_drag = real.fuel(now), real.hull.max_drag
        for entity, _ in world.each(Fuel):
            world.remove(entity, Fuel)
        hazards = dict(world.each(Hazard))
        self._doses = {e: h.dose for e, h in hazards.items() if h.kind == "radiation" and h.dose}
        self._shells = [hazard for entity, hazard in hazards.items() if entity not in self._doses]
        for entity, hazard in hazards.items():
            world.set(entity, replace(hazard, kind="radiation", dose=math.inf))
        self.ground = Ground(world, mission)
        self.rails, self.budget = self.ground.rails, world.budget
        self._tires_at = math.inf
        unjudged = replace(mission, objectives=(), time_limit=math.inf)
        rails, hull = world.rails if real.landed else self.rails, Hull(real.hull.drag)
        path = Trajectory.starting(
            rails, self.budget, now, *real.state(now), math.inf, hull, real.landed
        )
        self._launch = FlownLeg(path, now, now, unjudged, [], real.landed)

    @functools.cached_property
    def flat(self) -> bool:
        """Whether everything moves in the plane z = 0, where the normal keys are of no use."""
        states = [self._launch.state(self._launch.start, None)]
        states += [self.rails.state(centre, 0.0) for centre in self.rails.centres]
        tilted = any(map(leaves_the_plane, (goal.target for goal in self.mission.remaining)))
        return not (tilted or any(position[2] or velocity[2] for position, velocity in states))

    def allow(self, work: float) -> None:
        """Be `tired` after so much more work, and raise OverBudget long after that."""
        self._tires_at = self.budget.used + work
        self.budget.limit = self._tires_at + work + _OVERTIME

    @property
    def tired(self) -> bool:
        return self.budget.used > self._tires_at

    def fly(self, legs: KeyLegs, like: Trial | None = None) -> Trial | None:
        """None if the ship is wrecked. The legs that it starts with as `like` did are reused."""
        flown: list[KeyLeg] = []
        arcs: list[FlownLeg] = []
        known = zip(like.legs, like.arcs, strict=True) if like else iter(())
        for leg in legs:
            old, arc = next(known, (None, None))
            if not (old and arc and _course(old) == _course(leg)):
                known = iter(())
                lit = arc if old and arc and old.command == leg.command else None
                if (arc := self._arc(leg, arcs[-1] if arcs else self._launch, lit)) is None:
                    return None
            flown.append(
                replace(leg, length=(arc.end - arc.start) / self.tick) if leg.anchor else leg
            )
            arcs.append(arc)
        constraints = np.array([*self._waypoints(flown, arcs), *self._rules(arcs)])
        constraints[:, 3] += self.room
        violation = float(np.maximum(excess(constraints), 0.0).sum())
        if not violation < math.inf:
            return None
        passes, cost = passes_of(self.ground, flown, arcs), self._cost(flown, arcs[-1])
        return Trial(tuple(flown), arcs, constraints, passes, violation, cost)

    def anchored(self, trial: Trial) -> Trial:
        """With each free coast that falls toward a body timed from its periapsis there.

        A small change to the departure moves that periapsis by longer than a capture burn lasts.
        """
        legs = list(trial.legs)
        for number, (leg, arc) in enumerate(zip(trial.legs, trial.arcs, strict=True)):
            if leg.held is not None or leg.burns or leg.anchor or arc.from_ground:
                continue
            (came_from, _), (centre, state) = arc.path.state(arc.start), arc.path.state(arc.end)
            if centre is not None and (mu := self.rails.mu(centre)):
                after = since_closest(arc.path, arc.end, centre) / self.tick
                plunges = shape(*state, mu)[2] > 0.6 and abs(after) < leg.length / 10
                if plunges or centre not in self.rails.lineage(came_from):
                    legs[number] = replace(leg, anchor=Anchor(centre, after))
        return trial if tuple(legs) == trial.legs else self.fly(tuple(legs), trial) or trial

    def constraints(self, target: Target, arc: FlownLeg, time: float) -> Iterator[Constraint]:
        return constraints_of(target, arc.state(time, target.centre), time, self.ground)

    def radian(self, arc: FlownLeg) -> float:
        """The base ticks in which the path turns by about a radian, where a leg ends."""
        primary, state = arc.path.state(arc.end)
        return segments.time_scale(self.rails.table[self.rails.index(primary)], *state) / self.tick

    def _arc(self, leg: KeyLeg, before: FlownLeg, begun: FlownLeg | None) -> FlownLeg | None:
        """`begun` is the same leg with another length, where an earlier trial has flown it."""
        self.budget.spend(_LEG_WORK)
        start, length = before.end, leg.length * self.tick
        if begun:
            path, from_ground = begun.path, begun.from_ground
        else:
            path = before.path.fork(start, before.path.thrust, before.path.frame)
            if not (from_ground := path.landed):
                path.rails = self.rails
            elif leg.burns and not leg.command.surface:  # Those keys have other meanings there.
                return None
            steer(
                path,
                start,
                Thrust(leg.command.thrust(self.mission.acceleration), leg.command.frame),
            )
        end = start + length
        path.reach(end, MOST_ROWS)
        if leg.anchor:
            for _ in range(8):
                early = leg.anchor.after * self.tick - since_closest(path, end, leg.anchor.centre)
                end = clamp(end + early, start + length / 3, start + 3 * length)
                path.reach(end, MOST_ROWS)
                if abs(early) < 1e-6 * self.tick:
                    break
        rows = path.ahead[: np.searchsorted(path.ahead[:, segments.END], end, "right") + 1]
        if not end <= rows[-1, segments.END] < math.inf:
            return None
        dosed = before.dosed
        if self._doses:
            dosed, fresh = replace(dosed, events=[], exposure=dict(dosed.exposure)), rows.copy()
            fresh[0, segments.START] = start  # What came before has been counted.
            judge(self.world, dosed, path, fresh, end)
        limits = clearance(self.ground, self._shells, rows, start, end, from_ground)
        if self._max_drag < math.inf:
            limits.append(heat(path, rows, start, end, self._max_drag))
        if leg.burns and self._launch.from_ground:
            limits.append(keys_fit(self.ground, leg.command, *path.state(start)))
        return FlownLeg(path, start, end, dosed, limits, from_ground)

    def _waypoints(self, legs: list[KeyLeg], arcs: list[FlownLeg]) -> Iterator[Constraint]:
        """Also moves each flyby's waypoint in `legs` to its closest approach."""
        listed = [
            (point, number, arc.time(point.share))
            for number, (leg, arc) in enumerate(zip(legs, arcs, strict=True))
            for point in leg.waypoints
        ]
        listed.sort(key=lambda entry: entry[0].fuel > 0)  # so that their order never changes
        placed: list[list[Milestone]] = [[] for _ in legs]
        capacity, near = self._tank, 1e-7 * self.tick
        since, finish = arcs[0].start, arcs[-1].start
        for at, (point, number, time) in enumerate(listed):
            self.budget.spend(_WAYPOINT_WORK)
            centre, arc = point.target.centre, arcs[number]
            if point.fuel:  # It stays in its leg, so that the fuel spent by then is smooth.
                if not legs[number].burns:
                    time = closest([arc], centre, time, (arc.start, arc.end), near)
                    point = point._replace(share=arc.share(time))
            elif is_flyby(point.target) and not point.hold and number < len(legs) - 1:
                later = ((n, t) for p, n, t in listed[at:] if not is_flyby(p.target))
                last, until = next(later, (len(legs) - 1, finish))
                time = closest(arcs, centre, time, (since, until), near)
                number = max(min(number_at(arcs, time), last, len(legs) - 2), 0)
                arc, point = arcs[number], point._replace(share=arcs[number].share(time))
            placed[number].append(point)
            yield from self.constraints(point.target, arc, time)
            if point.hold:
                arc.path.reach(time + point.hold, MOST_ROWS)
                yield from self.constraints(point.target, arc, time + point.hold)
                leg_end = arc.end if number < len(legs) - 1 else time + 2 * point.hold
                yield at_most(time + point.hold, leg_end, CLEARANCE * point.hold)
            if point.fuel and 0 < capacity < math.inf:
                yield at_most(arc.path.spent(time), capacity, CLEARANCE * capacity)
            capacity, since = capacity + point.fuel, since if point.fuel else time
        if 0 < capacity < math.inf:
            spent = arcs[-1].path.spent(finish) + self._braking(legs[-1], arcs[-1])
            yield at_most(spent, capacity, CLEARANCE * capacity)
        for number, points in enumerate(placed):
            if tuple(points) != legs[number].waypoints:
                legs[number] = replace(legs[number], waypoints=tuple(points))

    def _braking(self, end: KeyLeg, arc: FlownLeg) -> float:
        """The delta-v of a landing that is still to come."""
        return total(
            point.braking + self.ground.impact_speed(centre, arc.state(arc.start, centre))
            for point in end.waypoints
            if point.braking and (centre := point.target.centre) is not None
        )

    def _rules(self, arcs: list[FlownLeg]) -> Iterator[Constraint]:
        last = arcs[-1]
        if (limit := self.mission.time_limit) < math.inf:
            yield at_most(last.end + self.tick, limit, CLEARANCE * limit)
        for entity, dose in self._doses.items():
            yield at_most(last.dosed.dose(entity, last.end), dose, CLEARANCE * dose)
        for arc in arcs:
            yield from arc.clearance

    def _cost(self, legs: list[KeyLeg], last: FlownLeg) -> float:
        burn_warp, push = self.mission.burn_warp, self.mission.acceleration * self.tick or 1.0
        braking = self._braking(legs[-1], last) / push
        ticks = braking / burn_warp
        for number, leg in enumerate(legs):
            if leg.held is not None:
                ticks += ticks_of(leg.held)
            elif leg.burns:
                ticks += leg.length / burn_warp
            else:
                ticks += coast_ticks(
                    leg.length, self.mission.max_warp, burn_warp if number else self.previous_warp
                )
        thrust = last.path.spent(last.end) / push + braking
        return (
            ticks + _THRUST_WORTH * thrust if self.aim == "fast" else thrust + _TICK_WORTH * ticks
        )


def _course(leg: KeyLeg) -> object:
    """All of a leg that decides where it leads."""
    return leg.command, leg.anchor or leg.length
