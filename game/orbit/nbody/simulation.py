"""A system in which every body pulls on every other."""

import copy
import math
import operator
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from game.orbit import sol
from game.orbit.arguments import finite
from game.orbit.nbody import adaptive, forces, leapfrog
from game.orbit.nbody.threads import share, usable_cores
from game.orbit.vectors import Array, vector

# With fewer bodies, a whole force pass takes less time than waking a thread and waiting for it.
THREADED_FROM = 768
# Kernels return to Python after about this many pairs, so that Ctrl+C is heard.
_PAIRS_A_CALL = 50_000_000


class Simulation:
    """Point masses in three dimensions, in any consistent units.

    Edit `masses`, `positions`, `velocities`, `G` or `softening` between steps, in place or by
    assignment. Softening ε makes the pull G m r / (r² + ε²)^1.5. `threads` caps the cores that
    `step` uses, and changes no result. `time` is the sum of the steps taken.
    """

    def __init__(
        self,
        masses: ArrayLike,
        positions: ArrayLike,
        velocities: ArrayLike,
        G: float = sol.G,
        softening: float = 0.0,
    ) -> None:
        self.masses = masses
        self.positions = positions
        self.velocities = velocities
        self.G = G
        self.softening = softening
        self.time = 0.0
        self.threads = usable_cores()
        self._substep = math.inf
        self._make_room(len(self._masses))
        self._check()

    @property
    def masses(self) -> Array:
        """Shape (n,). Zero is allowed."""
        return self._masses

    @masses.setter
    def masses(self, values: ArrayLike) -> None:
        masses = np.array(values, np.float64, order="C")
        if masses.ndim != 1:
            raise ValueError(f"masses must have the shape (n,), not {masses.shape}")
        self._masses = masses

    @property
    def positions(self) -> Array:
        """Shape (n, 3). Stepping changes it in place."""
        return self._positions

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self._positions = _vectors("positions", values)

    @property
    def velocities(self) -> Array:
        """Shape (n, 3). Stepping changes it in place."""
        return self._velocities

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self._velocities = _vectors("velocities", values)

    def step(self, dt: float, count: int = 1) -> None:
        """Take `count` leapfrog steps of `dt`, which may be negative."""
        dt, count = _checked_steps(dt, count)
        stale = self._notice_edits()
        bodies = len(self._mu)
        # Until the steps are done the stored pulls cannot be trusted, should they be interrupted.
        softening, self._pulled_with = float(self.softening), math.nan
        threaded = bodies >= THREADED_FROM and self.threads > 1
        batch = 1 + _PAIRS_A_CALL // (bodies * bodies + 8)
        if threaded:
            self._leap(softening, stale, dt, 0)
            for _ in range(count):
                self._leap_on_threads(softening, dt)
        else:
            self._leap(softening, stale, dt, min(batch, count))
            for done in range(batch, count, batch):
                self._leap(softening, False, dt, min(batch, count - done))
        self._pulled_with = softening

    def advance(self, dt: float, count: int = 1, max_substeps: int = 10_000_000) -> None:
        """Cross `count` steps of `dt` with the adaptive integrator, to nearly full precision.

        Raises ArithmeticError where bodies collide or one step needs over `max_substeps`. The
        bodies and `time` then stand at the last instant that was reached.
        """
        dt, count = _checked_steps(dt, count)
        if self._notice_edits():
            self._pulled_with = math.nan
        if dt == 0.0 or count == 0:
            return
        start = self.time
        progress = np.array([count, abs(dt), self._substep, 0.0])
        batch = 1 + _PAIRS_A_CALL // (12 * (len(self._mu) * len(self._mu) + 64))
        status = adaptive.PAUSED
        while status == adaptive.PAUSED:
            status = adaptive.carry(
                self._mu, self._positions, self._velocities, float(self.softening),
                self._totals, self._tiles, dt, progress, float(max_substeps), batch,
            )  # fmt: skip
            steps_left, time_left, substep, _ = progress.tolist()
            self.time = start + dt * (count - steps_left + (1.0 - time_left / abs(dt)))
        self._substep = math.inf if status == adaptive.COLLIDED else substep
        if status == adaptive.COLLIDED:
            raise adaptive.CollisionError(f"bodies collide at time {self.time:g}")
        if status == adaptive.OVER_LIMIT:
            raise ArithmeticError(f"bodies orbit too fast for a step of {dt:g}")

    def history(
        self, dt: float, steps: int, every: int = 1, adaptive: bool = False
    ) -> Iterator["Simulation"]:
        """Independent copies of now and of every `every`th step after, made as they are asked for.

        That is `steps // every + 1` of them. This simulation stays as it is.
        """
        _checked_steps(dt, steps)
        if operator.index(every) < 1:
            raise ValueError(f"every must be at least 1, not {every}")
        moving = self.copy()

        def snapshots() -> Iterator[Simulation]:
            yield moving.copy()
            for _ in range(steps // every):
                (moving.advance if adaptive else moving.step)(dt, every)
                yield moving.copy()

        return snapshots()

    def energy(self, softened: bool = False) -> float:
        """Kinetic plus potential energy. Only if `softened` is it what softened motion keeps."""
        kinetic, potential = self.energies(softened)
        return kinetic + potential

    def energies(self, softened: bool = False) -> tuple[float, float]:
        """Kinetic and potential energy, apart."""
        self._check()
        softening = float(self.softening) if softened else 0.0
        return forces.energies(
            self._masses, self._positions, self._velocities, float(self.G), softening
        )

    def field_at(self, point: Iterable[float]) -> Array:
        """The acceleration of a massless particle at `point`, softening included."""
        self._check()
        G, softening, at = float(self.G), float(self.softening), vector(point, "point")
        return np.array(forces.field(self._masses, self._positions, G, softening, at))

    def copy(self) -> "Simulation":
        """A simulation that shares nothing with this one, and would go on with the same bits."""
        twin = copy.copy(self)
        twin.masses, twin.positions, twin.velocities = self.masses, self.positions, self.velocities
        twin._make_room(0)  # A snapshot that never steps needs no workspace.
        return twin

    def _leap(self, softening: float, stale: bool, dt: float, count: int) -> None:
        leapfrog.leap(
            self._mu, self._positions, self._velocities, self._pulls, softening,
            self._totals, self._tiles, self._seen, stale, dt, count,
        )  # fmt: skip
        self.time += dt * count

    def _leap_on_threads(self, softening: float, dt: float) -> None:
        def pull(part: int) -> None:
            forces.pull_part(self._mu, self._positions, softening, self._totals, self._tiles, part)

        state = self._positions, self._velocities, self._pulls
        leapfrog.begin_step(*state, dt)
        share(pull, len(self._totals), self.threads)
        leapfrog.end_step(*state, self._totals, self._seen, dt)
        self.time += dt

    def _make_room(self, bodies: int) -> None:
        # The last force pass: its G m, positions and softening, and the accelerations it found.
        self._mu, self._seen = np.zeros(bodies), np.zeros((bodies, 3))
        self._pulled_with = math.nan
        self._pulls = np.zeros((bodies, 3))
        self._totals, self._tiles = forces.workspace(bodies)

    def _notice_edits(self) -> bool:
        """Whether the last force pass is out of date."""
        self._check_sizes_and_constants()
        if len(self._masses) != len(self._mu):
            self._make_room(len(self._masses))
        status = leapfrog.notice_edits(
            self._masses, self._positions, self._velocities, float(self.G), self._mu, self._seen
        )
        if status == leapfrog.INVALID:
            self._check()
            raise ValueError("G times a mass is too large to represent")
        return status == leapfrog.CHANGED or self._pulled_with != self.softening

    def _check_sizes_and_constants(self) -> None:
        if not self._positions.shape == self._velocities.shape == (self._masses.size, 3):
            raise ValueError(
                f"there are {len(self._masses)} masses, {len(self._positions)} positions and "
                f"{len(self._velocities)} velocities; each body needs one of each"
            )
        if not 0.0 < self.G < math.inf:
            raise ValueError(f"G must be positive and finite, not {self.G}")
        if not 0.0 <= self.softening < math.inf:
            raise ValueError(f"softening must be finite and not negative, not {self.softening}")

    def _check(self) -> None:
        self._check_sizes_and_constants()
        if not (np.isfinite(self._masses).all() and (self._masses >= 0.0).all()):
            raise ValueError("masses must be finite and not negative")
        if not (np.isfinite(self._positions).all() and np.isfinite(self._velocities).all()):
            raise ValueError("positions and velocities must be finite")


def _vectors(name: str, values: ArrayLike) -> Array:
    array = np.array(values, np.float64, order="C")
    if array.shape == (0,):
        return np.empty((0, 3))
    if array.ndim != 2 or array.shape[1] != 3:
        raise ValueError(f"{name} must have the shape (n, 3), not {array.shape}")
    return array


def _checked_steps(dt: float, count: int) -> tuple[float, int]:
    finite(dt=dt)
    count = operator.index(count)
    if count < 0:
        raise ValueError(f"the number of steps must not be negative, not {count}")
    return float(dt), count
