"""A scenario that runs against the clock, and that the player can change as it goes."""

import math
import time
from dataclasses import replace

import numpy as np

from game.errors import UserError
from game.level.schema import MAX_BODIES
from game.orbit import Simulation
from game.orbit.nbody.adaptive import CollisionError
from game.orbit.vectors import ZERO, Array, vector
from game.sandbox.run import EnergyAccount, overflowing, substeps_within, tightest_pair
from game.sandbox.scenario import Particle, Scenario, centre_of_mass, trailed
from game.sandbox.trails import Trails

_TRAIL_POINTS = 24_000  # Shared among the trails.
_PAIRS_A_SLICE = 1_000_000  # About a millisecond, after which the clock is read again.
_FORESIGHT = 4.0  # Real seconds at 1x.
_FORESEEN_BODIES = 8


class Live:
    """Runs in the frame of the scenario's picture, so the middle is the origin and stays there."""

    def __init__(self, scenario: Scenario) -> None:
        span = scenario.span()
        self.time_scale = scenario.time_scale or _natural_pace(scenario, span)
        self.dt = scenario.dt or self.time_scale / 120
        self.warp = 1.0
        self._share = 1.0  # Of the time asked for lately, how much was simulated.
        self.collisions: list[tuple[str, str]] = []
        self._owed = 0.0  # Time that has passed but is less than a leapfrog step.
        self._since_audit = 0.0
        self.simulation = scenario.simulation()
        middle, drift = scenario.middle()
        self.simulation.positions -= middle
        self.simulation.velocities -= drift
        self.scenario = replace(scenario, width=span, centre=ZERO, time_scale=self.time_scale)
        self.trails = Trails([], 1)
        self._restart_with(list(self.snapshot().bodies), [None] * len(scenario.bodies))

    @property
    def bodies(self) -> tuple[Particle, ...]:
        """Their names, masses and looks. Where they are now is in `simulation`."""
        return self.scenario.bodies

    @property
    def achieved_warp(self) -> float:
        return self._share * self.warp

    @property
    def lagging(self) -> bool:
        return self._share < 0.9

    def positions(self) -> Array:
        """Where to draw the bodies, which may be part of a step ahead of the leapfrog."""
        return self.simulation.positions + self.simulation.velocities * self._owed

    def snapshot(self) -> Scenario:
        return self.scenario.at(self.simulation)

    def run(self, seconds: float, budget: float = math.inf) -> None:
        """Let real `seconds` pass. After `budget` seconds of work, warp gives way.

        Raises UserError if the numbers overflow, after which this cannot go on.
        """
        deadline = time.perf_counter() + budget
        wanted = seconds * self.warp * self.time_scale
        if wanted <= 0:
            return
        before = self.simulation.time + self._owed
        if self.scenario.integrator == "adaptive":
            self._advance(wanted, deadline)
        else:
            self._leap(wanted, deadline)
        share = (self.simulation.time + self._owed - before) / wanted
        self._share += (share - self._share) * min(1.0, 4 * seconds)
        # The energy costs several steps, so a crowd is audited less often.
        self._since_audit += seconds
        if self._since_audit > 0.25 + len(self.bodies) / 2000:
            self._audit()

    def add(self, body: Particle) -> None:
        if len(self.bodies) >= MAX_BODIES:
            raise UserError(f"The sandbox holds at most {MAX_BODIES:,} bodies.")
        self._restart_with([*self.snapshot().bodies, body], [*range(len(self.bodies)), None])

    def remove(self, index: int) -> None:
        if len(self.bodies) == 1:
            raise UserError("The last body stays. Fling in another first.")
        self._without(index, list(self.snapshot().bodies))

    def recentre(self) -> Array:
        """Bring the centre of mass to rest at the origin, and return where it was."""
        middle, drift = centre_of_mass(self.snapshot().bodies)
        self.simulation.positions -= middle
        self.simulation.velocities -= drift
        self.trails.samples[:] -= middle
        self._restart_with(list(self.snapshot().bodies), [*range(len(self.bodies))])
        return middle

    def foresee(self, body: Particle, relative_to: int | None) -> Array:
        """The path of `body` among the heaviest few, as seen from `relative_to`."""
        masses = self.simulation.masses
        chosen = np.argsort(-masses, kind="stable")[:_FORESEEN_BODIES].tolist()
        if relative_to is not None and relative_to not in chosen:
            chosen.append(relative_to)
        trial = Simulation(
            [*masses[chosen], body.mass],
            [*self.simulation.positions[chosen], body.position],
            [*self.simulation.velocities[chosen], body.velocity],
            self.scenario.G,
            self.scenario.softening,
        )
        path = []
        for _ in range(200):
            origin = ZERO if relative_to is None else trial.positions[chosen.index(relative_to)]
            path.append(trial.positions[-1] - origin)
            try:
                trial.advance(_FORESIGHT * self.time_scale * min(self.warp, 1) / 200, 1, 40)
            except ArithmeticError:
                break
        return np.array(path)

    def _advance(self, duration: float, deadline: float) -> None:
        limit = max(2, substeps_within(_PAIRS_A_SLICE, len(self.bodies)))
        while duration > 0:
            before, piece = self.simulation.time, duration / max(1, math.ceil(duration / self.dt))
            try:
                self.simulation.advance(piece, 1, limit)
            except ArithmeticError as stop:  # A collision, or else only the end of the slice.
                piece = self.simulation.time - before
                if isinstance(stop, CollisionError):
                    self._merge(*tightest_pair(self.simulation))
            duration -= piece
            if piece > 0:
                self._record()
            if time.perf_counter() > deadline:
                return

    def _leap(self, duration: float, deadline: float) -> None:
        steps, self._owed = divmod(self._owed + duration, self.dt)
        for _ in range(int(min(steps, 1e6))):
            self.simulation.step(self.dt)
            self._record()
            if time.perf_counter() > deadline:
                return

    def _record(self) -> None:
        if overflowing(self.simulation):
            raise UserError('The numbers overflowed. Give the scenario a smaller "dt".')
        self.trails.record(self.simulation.positions)

    def _merge(self, first: int, second: int) -> None:
        """Point masses that meet head on have no future, so they become one."""
        bodies = list(self.snapshot().bodies)
        lighter, heavier = sorted((second, first), key=lambda index: bodies[index].mass)
        pair = bodies[heavier], bodies[lighter]
        position, velocity = map(vector, centre_of_mass(pair))
        mass = pair[0].mass + pair[1].mass
        bodies[heavier] = replace(pair[0], mass=mass, position=position, velocity=velocity)
        self.collisions.append((pair[1].name, pair[0].name))
        self._without(lighter, bodies)

    def _without(self, gone: int, bodies: list[Particle]) -> None:
        kept = [index for index in range(len(bodies)) if index != gone]
        self._restart_with([bodies[index] for index in kept], [*kept])

    def _restart_with(self, bodies: list[Particle], old_indices: list[int | None]) -> None:
        """Go on from these bodies, with their old trails and a new energy account."""
        now = self.simulation.time
        self.scenario = replace(self.scenario, bodies=tuple(bodies))
        self.simulation = self.scenario.simulation()
        self.simulation.time = now
        shown = trailed(bodies)
        old, self.trails = self.trails, Trails(shown, _TRAIL_POINTS // max(4, len(shown)))
        self.trails.carry_over(old, old_indices)
        self.trails.record(self.simulation.positions)
        self._account = EnergyAccount(self.simulation)
        self._audit()

    def _audit(self) -> None:
        self._since_audit = 0.0
        self.kinetic, self.potential = self.simulation.energies(softened=True)
        self.energy_error = self._account.error(self.kinetic + self.potential)


def _natural_pace(scenario: Scenario, span: float) -> float:
    """The quickest orbit that is large enough to see takes about four seconds.

    It is slower where that would ask a frame to carry some small moon round more than once.
    """
    turn = scenario.quickest_turn(apart=span / 40)
    if turn < math.inf:
        return min(1.5 * turn, 400 * scenario.quickest_turn(apart=0.0))
    speed = max(math.hypot(*body.velocity) for body in scenario.bodies)
    mu = scenario.G * max(body.mass for body in scenario.bodies)
    speed = max(speed, math.sqrt(mu / span))
    return span / 8 / speed if speed > 1e-100 else 1.0
