"""Corrects a first guess against the real simulation, and flies it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.level import Burn
from game.orbit.vectors import ZERO, norm
from game.pilot.solver.trial import TrialFlight
from game.planning.approach import known_until
from game.planning.axes import on_orbit_axes
from game.planning.conic import Conic
from game.planning.impulse import Impulse, Kick, fire
from game.planning.numerics import Row, length, moved, total
from game.planning.targeting.constraints import Constraint, OrbitConstraint, Reading
from game.planning.targeting.corrector import Iterate, TargetingProblem, descend, hit
from game.planning.targeting.midcourse import kicked
from game.sim.physics.ephemeris import MAJOR, MINOR
from game.sim.physics.trajectory import Trajectory

_TRIAL_WORK = 250  # what a trial costs beyond its steps, in the units of a Budget
_MOST_OF_THE_WAY = 0.85
_MOST_TRIMS = 3
_START = 3  # a kick's fourth variable, after the three parts of its delta-v


class Manoeuvre:
    """Kicks toward one constraint. It moves its flight along as it goes, so give it a fork.

    With `marker`, the last guess is no burn: it only says when the constraint is read.
    """

    def __init__(
        self,
        flight: TrialFlight,
        guesses: Sequence[Impulse],
        constraint: Constraint,
        marker: bool = False,
    ) -> None:
        self.flight, self.constraint, self.marker = flight, constraint, marker
        self.kicks = [self._kick(guess) for guess in guesses]
        flight.coast_to(self.kicks[0].start - 2 * guesses[0].pace - flight.tick)
        self.unit = max(total(guess.size for guess in guesses), self._least_unit())
        self.time = guesses[-1].time  # when the constraint was last read
        self._shift: Row = []
        self._on_ticks = False
        self._paths: dict[tuple[Kick, ...], tuple[Trajectory, float]] = {}

    def match_energies(self) -> None:
        """Make up what each burn but the last loses by taking time, so the next is on time."""
        kicks, constraint, marker = self.kicks, self.constraint, self.marker
        centre = self.flight.path.state(self.flight.now)[0]
        for at, kick in enumerate(kicks[: max(len(kicks) - 1, 1)]):
            guess = kick.guess
            if centre is None or guess.mu != self.flight.world.rails.mu(centre):
                break
            wanted = Conic(guess.mu, 0.0, guess.after).inverse_axis
            change = abs(wanted - Conic(guess.mu, 0.0, guess.state).inverse_axis)
            if change * guess.mu > 0.5 * guess.size * norm(guess.velocity):

                def gauge(conic: Conic, wanted: float = wanted, change: float = change) -> float:
                    return (conic.inverse_axis - wanted) / (1e-4 * change)

                self.kicks, self.constraint, self.marker = (
                    kicks[: at + 1],
                    OrbitConstraint(centre, [gauge]),
                    False,
                )
                self._hit([(at, 0)])
                kicks[at] = self.kicks[at]
        self.kicks, self.constraint, self.marker = kicks, constraint, marker

    def match_instant_burn(self, until: float) -> None:
        """Put the first burn on the path that its guess would fly, most of the way to `until`."""
        kicks, constraint, marker = self.kicks, self.constraint, self.marker
        guess, budget = kicks[0].guess, self.flight.world.budget
        before = self.flight.path.fork(self.flight.now).fork(guess.time)
        path = kicked(before, guess.time, on_orbit_axes(guess.change, guess.state), budget)
        time = known_until(path, guess.time + _MOST_OF_THE_WAY * (until - guess.time))
        centre, (place, _) = path.state(time)
        if centre is None:
            return

        def gauge(axis: int, conic: Conic) -> float:
            return (conic.state.position[axis] - place[axis]) / (1e-4 * norm(place))

        gauges = [partial(gauge, axis) for axis in range(3)]
        self.kicks, self.marker = kicks[:1], False
        self.constraint = OrbitConstraint(centre, gauges, time)
        self._hit([slot for slot in self._slots() if slot[1] != _START])
        self.kicks, self.constraint, self.marker = [self.kicks[0], *kicks[1:]], constraint, marker

    def correct(self) -> float:
        """Hit the constraint. Returns the miss that is left: up to 1 will do."""
        return self._hit(self._slots())

    def retarget(self, constraint: Constraint) -> None:
        """Go over to a stricter constraint, if it can be met from here."""
        kept = self.kicks, self.constraint, self.time
        self.constraint = constraint
        if self.correct() > 1:
            self.kicks, self.constraint, self.time = kept

    def economise(self) -> None:
        """Spend less for the same constraint, and then use what room the constraint allows."""
        multipliers = self._descend()
        count, radius = self.constraint.room
        if not count or not length(multipliers[:count]) or not (start := self._point()):
            return
        kicks = self.kicks
        for share in (1.0, 0.4):
            scale = -share * radius / length(multipliers[:count])
            self._shift = [scale * x if at < count else 0.0 for at, x in enumerate(multipliers)]
            if self.correct() < 1:
                self._descend()
                if (point := self._point()) and point.cost < start.cost:
                    return
            self.kicks, self._shift = kicks, []

    def fly(self) -> TrialFlight:
        """Fly it on whole ticks, correcting after each burn for what rounding has done."""
        flight, trims = self.flight, 0
        self._drop_idle_kicks()
        self.kicks = [self._snapped(at) for at in range(len(self.kicks))]
        self._on_ticks = True
        self.correct()
        while flight.flying and len(self.kicks) > self.marker:
            kick = self.kicks.pop(0)
            for burn in kick.burns():
                flight.burn(Burn(kick.start, *burn))
            flight.cut_engine()
            self._paths.clear()
            if flight.flying and self.correct() > 0.7 and trims < _MOST_TRIMS:
                trims += 1
                self._add_trim()
        return flight

    def _add_trim(self) -> None:
        """A small burn on the way, if there is time for one and it helps."""
        flight, kicks, miss = self.flight, self.kicks, self.correct()
        end = kicks[0].start if kicks else self.time
        if end - flight.now < 8 * flight.tick or miss == math.inf:
            return
        time = flight.world.time_of(flight.world.tick_at(flight.now + 0.4 * (end - flight.now)))
        primary, state = flight.path.fork(time).state(time)
        guess = Impulse(time, state, state.velocity, flight.world.rails.mu(primary))
        self.kicks = [Kick(time, ZERO, guess, 1), *kicks]
        if self.correct() > max(0.5 * miss, 0.7):
            self.kicks = kicks

    def _drop_idle_kicks(self) -> None:
        kicks = self.kicks
        needed = [
            kick
            for at, kick in enumerate(kicks)
            if norm(kick.delta) > 3e-3 * self.unit or (self.marker and at == len(kicks) - 1)
        ]
        if self.marker < len(needed) < len(kicks) and (before := self._point()):
            self.kicks = needed
            after = self._point() if self.correct() < 1 else None
            if after is None or after.cost > 1.002 * before.cost:
                self.kicks = kicks

    def _kick(self, guess: Impulse) -> Kick:
        flight = self.flight
        return Kick.of(guess, flight.mission.acceleration, flight.tick, flight.now)

    def _snapped(self, at: int) -> Kick:
        kick, world = self.kicks[at], self.flight.world
        if self.marker and at == len(self.kicks) - 1:
            return kick
        return replace(kick, start=world.time_of(world.tick_at(kick.start - self.flight.tick / 2)))

    def _least_unit(self) -> float:
        guess = self.kicks[0].guess
        return 1e-3 * norm(guess.state.position) / guess.pace

    def _slots(self) -> list[tuple[int, int]]:
        """The variables: which kick, and which of its numbers."""
        axes = (0, 1) if self._flat() else (0, 1, 2)
        burns = range(len(self.kicks) - self.marker)
        slots = [(at, axis) for at in burns for axis in axes]
        if not self._on_ticks:
            slots += [(at, _START) for at in burns]
        return [*slots, (len(burns), _START)] if self.marker else slots

    def _flat(self) -> bool:
        """Whether everything lies in the XY plane, so that no burn need leave it."""
        table = self.flight.world.rails.table
        return not table[:, [MAJOR + 2, MINOR + 2]].any() and not any(
            kick.guess.state.position[2] or kick.guess.state.velocity[2] or kick.delta[2]
            for kick in self.kicks
        )

    def _hit(self, slots: list[tuple[int, int]]) -> float:
        problem, origin = self._problem(slots), [0.0] * len(slots)
        if (point := problem.evaluate(origin)) is None:
            return math.inf
        if slots:
            point = hit(problem, point)
        self._adopt(slots, point)
        return point.miss

    def _descend(self) -> Row:
        slots = self._slots()
        problem = self._problem(slots)
        if (start := problem.evaluate([0.0] * len(slots))) is None:
            return []
        point, multipliers = descend(problem, start)
        if point.miss < 1:
            self._adopt(slots, point)
        return multipliers

    def _adopt(self, slots: list[tuple[int, int]], point: Iterate) -> None:
        self.kicks = self._varied(slots, point.variables)
        if reading := self._read(self.kicks):
            self.time = reading.time

    def _point(self) -> Iterate | None:
        return self._problem([]).evaluate([])

    def _problem(self, slots: list[tuple[int, int]]) -> TargetingProblem:
        def evaluate(variables: Row) -> Iterate | None:
            kicks = self._varied(slots, variables)
            reading = self._read(kicks)
            if reading is None or not math.isfinite(length(reading.misses)):
                return None
            misses = moved(reading.misses, self._shift, -1) if self._shift else reading.misses
            # Rounded off near zero, where the size of a burn has a corner.
            sizes = (length((norm(kick.delta) / self.unit, 1e-3)) for kick in kicks)
            return Iterate(variables, misses, total(sizes) + reading.tail / self.unit)

        bounds, weights = [], []
        mission = self.flight.mission
        for at, axis in slots:
            kick = self.kicks[at]
            size = norm(kick.delta)
            if axis == _START:
                latest = mission.time_limit - 1.02 * size / mission.acceleration
                low, high = self.flight.now - kick.start, latest - 3 * self.flight.tick - kick.start
                bounds.append((min(low, 0) / kick.guess.pace, max(high, 0) / kick.guess.pace))
                weights.append(1.0)
            else:
                most = max(20.0, 100 * self._least_unit() / self.unit)
                bounds.append((-most, most))
                weights.append(max(size / self.unit, 0.02))
        return TargetingProblem(evaluate, bounds, weights)

    def _varied(self, slots: list[tuple[int, int]], variables: Row) -> list[Kick]:
        numbers = [[*kick.delta, kick.start] for kick in self.kicks]
        for (at, axis), change in zip(slots, variables, strict=True):
            scale = self.kicks[at].guess.pace if axis == _START else self.unit
            numbers[at][axis] += change * scale
        return [
            Kick(start, (x, y, z), kick.guess, kick.pieces)
            for kick, (x, y, z, start) in zip(self.kicks, numbers, strict=True)
        ]

    def _read(self, kicks: list[Kick]) -> Reading | None:
        self.flight.world.budget.spend(_TRIAL_WORK * (len(kicks) + 1))
        if len(self._paths) > 64:
            self._paths.clear()
        path, time = self._flown(tuple(kicks))
        if path.wrecked or time > self.flight.mission.time_limit:
            return None
        reading = self.constraint.read(path, time)
        return reading if reading and reading.time <= self.flight.mission.time_limit else None

    def _flown(self, kicks: tuple[Kick, ...]) -> tuple[Trajectory, float]:
        """The path after some kicks, and when they end. Trials share their first kicks."""
        if kicks not in self._paths:
            flight = self.flight
            if not kicks:
                self._paths[kicks] = flight.path.fork(flight.now), flight.now
            else:
                before, since = self._flown(kicks[:-1])
                start = max(kicks[-1].start, since)
                before.reach(start, 20_000)
                path = before.fork(start)
                end = fire(path, kicks[-1], since, flight.mission.acceleration, flight.tick)
                self._paths[kicks] = path, end
        return self._paths[kicks]
