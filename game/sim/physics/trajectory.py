"""One ship's path: computed ahead of it once, then both drawn and flown."""

import bisect
import copy
import math
from dataclasses import dataclass

import numpy as np

from game.errors import UserError
from game.orbit.vectors import ZERO, Array, State, Vector, add, norm, vector
from game.sim.components import Centre, Hull
from game.sim.physics import ephemeris
from game.sim.physics import segments as column
from game.sim.physics.conditions import Condition
from game.sim.physics.forces import drag, in_world_axes
from game.sim.physics.integrator import extend
from game.sim.physics.rails import Rails
from game.sim.physics.search import first_time
from game.sim.physics.segments import END, EVENT, GROUND, MEDIUM, ORBIT_FRAME, PRIMARY, START

LARGEST = 1e100  # of a position, velocity or thrust, so that their squares are finite
CHUNK = 512  # rows computed at a time, which bounds the memory of any warp
_HULL = slice(column.DRAG, column.LANDING_SPEED + 1)
_ARRIVALS = (column.IMPACT, column.BURN_UP, column.LAND)


class OverBudget(UserError):
    """A flight needs more computing than it was allowed."""


@dataclass(slots=True)
class Budget:
    """The work that a world's ships have cost. A unit is one body in one step: under 1 µs."""

    used: int = 0
    limit: float = math.inf

    def spend(self, work: int) -> None:
        self.used += work
        if self.used > self.limit:
            raise OverBudget(
                "This flight needs too many steps to compute. "
                "Fly it for a shorter time, or give it slower orbits."
            )


class Trajectory:
    """Rows of `segments`, from a little behind the ship to as far ahead as was asked.

    Arrays that it has handed out are never written again.
    """

    def __init__(self, rails: Rails, budget: Budget, rows: Array, fuel: float) -> None:
        self.rails = rails
        self.budget = budget
        self.capacity = fuel  # all the delta-v that it has been given
        self.spent_before = 0.0  # when the thrust last changed
        self.steered_at = float(rows[0, START])
        self.thrust: Vector = ZERO
        self.frame = ORBIT_FRAME  # of the thrust
        self.cutoff = -math.inf  # when the engine stops, for want of fuel or by a wreck
        self.version = 0  # grows when the path ahead changes
        self.draft = False  # It is only to be drawn, so the rest of it need not be exact.
        self._hold(rows, 0)

    @classmethod
    def starting(
        cls,
        rails: Rails,
        budget: Budget,
        time: float,
        centre: Centre | None,
        state: State,
        fuel: float,
        hull: Hull | None = None,
        landed: bool = False,
    ) -> "Trajectory":
        """A coast from a state relative to any centre, around whichever primary holds it.

        If `landed`, the ship stands on that body, under the position.
        """
        _check_size("position", state.position)
        _check_size("velocity", state.velocity)
        given = primary = rails.index(centre)
        if rails.mu(centre) == 0:
            primary = max(int(rails.table[given, ephemeris.HOST]), 0) or rails.first_primary
        shift, drift = rails.state(centre, time, rails.centres[primary])
        if landed and not (rails.radius(centre) and rails.mu(centre) and norm(state.position)):
            raise ValueError("a landed ship needs a position on a primary with mass and a radius")
        seed = np.zeros((1, column.COLUMNS))
        seed[0, :MEDIUM] = _seed(
            time, primary, add(state.position, shift), add(state.velocity, drift)
        )
        hull = hull or Hull()
        touch = -1.0 if hull.landing_speed is None else hull.landing_speed
        seed[0, MEDIUM] = GROUND if landed else column.VACUUM
        seed[0, _HULL] = hull.drag, hull.max_drag, touch
        path = cls(rails, budget, seed, fuel)
        # Crossings that take no time are the search for the first primary, not events.
        path.reach(time)
        while path.ahead[0, END] <= time and path.ahead[0, EVENT] not in _ARRIVALS:
            path._hold(path.ahead[1:], 0)
        return path

    def restarted(self, time: float, state: State, fuel: float = 0.0) -> "Trajectory":
        """The coast of a ship like this one, from another state relative to the same primary."""
        primary = self.state(time)[0]
        return Trajectory.starting(self.rails, Budget(), time, primary, state, fuel, self.hull)

    def _hold(self, rows: Array, cursor: int, room: int = 16) -> None:
        """Copy `rows` into a new buffer, with room for more. The ship is on the one at `cursor`."""
        self._buffer = np.empty((len(rows) + room, column.COLUMNS))
        self._buffer[: len(rows)] = rows
        self._first, self._cursor, self._count = 0, cursor, len(rows)
        self.known_until: float = rows.item(-1, END)
        self.row_end: float = rows.item(cursor, END)  # until then, nothing happens to the ship

    @property
    def rows(self) -> Array:
        return self._buffer[self._first : self._count]

    @property
    def ahead(self) -> Array:
        """The row that the ship is on, and those after it."""
        return self._buffer[self._cursor : self._count]

    def grow(self, until: float, most: int = CHUNK, one_primary: bool = False) -> None:
        """Compute at most `most` more rows, stopping once the path is known past `until`."""
        if self.known_until > until:
            return
        if self._count + most > len(self._buffer):
            self._hold(self.rows, self._cursor - self._first, most + len(self.rows))
        rails, room = self.rails, self._buffer[: self._count + most]
        self._count, work = extend(
            rails.table,
            rails.pulling,
            rails.touchable,
            room,
            self._count,
            float(until),
            one_primary,
            self.draft,
        )
        self.known_until = room.item(self._count - 1, END)
        self.budget.spend(work)

    def reach(self, until: float, rows: float = math.inf) -> None:
        """Know the path past `until`, or else for about so many rows ahead."""
        most = 16
        while self.known_until <= until and self._count - self._cursor < rows:
            self.grow(until, most)
            most = min(most * 4, CHUNK)

    def window(self, until: float) -> tuple[Array, float]:
        """The next rows toward `until`, a chunk at most, and the time up to which they tell all."""
        if self.row_end > until:
            return self._buffer[self._cursor : self._cursor + 1], until
        self.grow(until, 16)
        if self.known_until <= until and self._count - self._cursor < CHUNK:
            self.grow(until)
        if self.known_until > until:
            return self._buffer[self._cursor : self._row_after(until) + 1], until
        return self.ahead, math.nextafter(self.known_until, -math.inf)

    def _row_after(self, time: float) -> int:
        """The place in the buffer of the first row ahead that ends after `time`."""
        return bisect.bisect_right(self._buffer[:, END], time, self._cursor, self._count)

    def pass_to(self, time: float) -> None:
        """Move the ship onto the row that holds `time`. The rows before its last are dropped."""
        self._first = self._cursor
        if self.row_end <= time:
            self._cursor = self._row_after(time)
            self.row_end = self._buffer.item(self._cursor, END)
            if self.row_end == math.inf:
                self.cutoff = min(self.cutoff, self._buffer.item(self._cursor, START))

    def fly_to(self, time: float) -> None:
        """Move the ship to `time`, computing its path on the way."""
        while self.known_until <= time:
            self.pass_to(covered := self.window(time)[1])
            if covered >= time:
                return
        self.pass_to(time)

    def state(self, time: float) -> tuple[Centre | None, State]:
        """The primary and the state relative to it, at a time that the path knows."""
        primary, position, velocity = column.state_at(self.rows, float(time))
        return self.rails.centres[primary], State(position, velocity)

    def first(self, condition: Condition, rows: Array, since: float) -> float:
        """The first time from `since` at which `rows` meet the condition, or infinity."""
        time, strides = first_time(self.rails.table, rows, condition, float(since))
        self.budget.spend(strides)
        return time

    @property
    def wrecked(self) -> bool:
        return self.row_end == math.inf

    @property
    def landed(self) -> bool:
        return bool(self._buffer[self._cursor, MEDIUM] == GROUND)

    @property
    def in_air(self) -> bool:
        return bool(self._buffer[self._cursor, MEDIUM] == column.AIR)

    @property
    def hull(self) -> Hull:
        coefficient, most, touch = self._buffer[self._cursor, _HULL].tolist()
        return Hull(coefficient, most, None if touch < 0 else touch)

    def push(self, time: float) -> Vector:
        """The engine's acceleration in world axes."""
        if not self.burning(time):
            return ZERO
        return in_world_axes(self.thrust, self.frame, *self.state(time)[1])

    def drag(self, time: float) -> Vector:
        """The air's acceleration, at a time that the path knows."""
        row = self.rows[column.row_at(self.rows, time)]
        return vector(drag(self.rails.table, row, *self.state(time)[1]))

    def burning(self, time: float) -> bool:
        return time < self.cutoff

    def spent(self, time: float) -> float:
        """Delta-v used by `time`."""
        if self.cutoff <= self.steered_at:
            return self.spent_before
        burnt = norm(self.thrust) * (min(time, self.cutoff) - self.steered_at)
        return min(self.spent_before + burnt, self.capacity)

    def fuel(self, time: float) -> float:
        """Delta-v left at `time`. What only rounding has left counts as none."""
        spent = self.spent(time)
        return self.capacity - spent if self.capacity - spent > 1e-9 * spent else 0.0

    def steer(self, time: float, thrust: Vector, frame: int = ORBIT_FRAME) -> None:
        """Hold an acceleration from `time`. A change restarts the integrator there."""
        if thrust == self.thrust and (frame == self.frame or thrust == ZERO):
            return
        _check_size("thrust", thrust)
        self._relight(time, thrust, frame)

    def refuel(self, time: float, delta_v: float) -> None:
        self.capacity += delta_v
        self._relight(time, self.thrust, self.frame)

    def _relight(self, time: float, thrust: Vector, frame: int) -> None:
        was_burning, fuel, push = self.burning(time), self.fuel(time), norm(thrust)
        self.spent_before, self.steered_at = self.spent(time), time
        self.thrust, self.frame = thrust, frame
        # A ship that starts inside a body is a wreck before it has moved onto that row.
        wrecked = self.rows.item(column.row_at(self.rows, time), END) == math.inf
        lit = push > 0 and fuel > 0 and not wrecked
        self.cutoff = time + fuel / push if lit else -math.inf
        if not (was_burning or lit):
            return
        seed = _seed(time, *column.state_at(self.rows, float(time)))
        seed[column.CUTOFF], seed[column.FRAME] = self.cutoff, frame
        seed[column.THRUST : column.THRUST + 3] = thrust
        flown = self._buffer[self._first : self._cursor + 1]
        self._hold(flown, len(flown) - 1, 17)
        rows, last = self._buffer, self._cursor
        rows[last + 1] = rows[last]  # The ship keeps its own columns, from MEDIUM on.
        rows[last + 1, :MEDIUM] = seed
        rows[last, END], rows[last, EVENT] = time, column.RESTART
        self._cursor, self._count = last + 1, last + 2
        self.known_until = self.row_end = float(time)
        self.version += 1

    def fork(self, time: float, thrust: Vector = ZERO, frame: int = ORBIT_FRAME) -> "Trajectory":
        """An independent path: the one that the ship would fly if steered so at `time`.

        `time` may lie ahead of the ship, as far as the path is known.
        """
        other = copy.copy(self)
        other._hold(self.ahead, 0)
        other.fly_to(time)
        other.steer(time, thrust, frame)
        return other


def _check_size(name: str, value: Vector) -> None:
    if not norm(value) <= LARGEST:
        raise ValueError(f"a ship's {name} can be {LARGEST:g} at most, not {value}")


def _seed(time: float, primary: int, position: Vector, velocity: Vector) -> list[float]:
    """A row of no length, from which the integrator starts afresh: its columns up to MEDIUM."""
    row = [0.0] * MEDIUM
    row[START] = row[END] = row[column.ANCHOR] = time
    row[PRIMARY], row[EVENT], row[column.CUTOFF] = primary, column.RESTART, -math.inf
    row[column.POSITION_0 : column.ACCELERATION_0] = *position, *velocity
    return row
