"""The coast ahead, as far as is worth showing: one leg for each primary, with its markers."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from game.orbit.kepler import period_of, shape
from game.orbit.vectors import Array, State, Vector, norm
from game.sim.components import Centre
from game.sim.physics import conditions, segments
from game.sim.physics.segments import BODY, END, EVENT
from game.sim.physics.trajectory import Trajectory

MAX_LEGS = 4
MAX_WORK = 12_000  # in the units of a Budget, so a forecast always fits a frame
_LONG_WORK = 5  # times the work and the legs, for a forecast to a set time
CIRCULAR = 2e-4  # below this eccentricity the apsides wander, and are not shown

Ending = Literal["impact", "burn_up", "land", "enter", "leave", "air_out"]
MarkerKind = Literal["periapsis", "apoapsis", "hazard", "air_in"] | Ending


@dataclass(frozen=True, slots=True)
class Leg:
    """A path around one primary, or until it leaves the air. With no `ending` it just stops."""

    path: Trajectory
    rows: Array
    primary: Centre | None
    start: float
    end: float
    ending: Ending | None
    unfinished: bool = False  # It stops early for want of work.

    @property
    def final(self) -> bool:
        """Whether the coast ends with it, in a wreck or on the ground."""
        return self.ending in ("impact", "burn_up", "land")

    def times(self, turn: float = 0.03, most: int = 2048) -> Array:
        """Times to draw it by, between which it turns by about `turn` radians."""
        table = self.path.rails.table
        return segments.knots(table, self.rows, self.start, self.end, float(turn), most)

    def states(self, times: Array, relative_to: Centre | None) -> Array:
        """Position and velocity relative to any body, six numbers for each time."""
        rails, times = self.path.rails, np.array(times, dtype=np.float64)
        return segments.sample(rails.table, self.rows, rails.index(relative_to), times)

    def positions(self, times: Array) -> Array:
        """Positions relative to the primary."""
        return self.states(times, self.primary)[:, :3]

    def state(self, time: float) -> State:
        """The state relative to the primary."""
        return State(*segments.state_at(self.rows, float(time))[1:])

    def turning_point(self, body: Centre | None, nearest: bool, since: float) -> float:
        """The next least or greatest distance from a body on this leg, or infinity."""
        row = self.path.rails.index(body)
        before, after = conditions.closing(row), conditions.receding(row)
        if not nearest:
            before, after = after, before
        time = self.path.first(before, self.rows, max(since, self.start))
        if time < self.end:  # Step off a turning point of the other kind that it starts on.
            time = self.path.first(after, self.rows, time + (self.end - self.start) * 1e-9)
        return time if time < self.end else math.inf


@dataclass(frozen=True, slots=True)
class Marker:
    """A point on leg number `leg`, relative to that leg's primary.

    `body` is the body hit or entered; for the other kinds, the primary. "hazard" is where debris
    or radiation would wreck the ship.
    """

    kind: MarkerKind
    time: float
    leg: int
    position: Vector
    body: Centre | None


@dataclass(frozen=True, slots=True)
class Forecast:
    legs: tuple[Leg, ...]
    markers: tuple[Marker, ...]  # in order of time


def forecast_of(
    path: Trajectory, now: float, laps: float = 1.0, until: float = -math.inf, work: int = MAX_WORK
) -> Forecast:
    """The legs of a coasting path from `now`, each for `laps` of its orbit or else to `until`.

    One that is asked to reach a time is allowed more work.
    """
    if path.wrecked or path.landed:
        return Forecast((), ())
    rails = path.rails
    longer = _LONG_WORK if until > now else 1
    allowed = max(work // (rails.pulling + 2), 16) * longer
    legs: list[Leg] = []
    markers: list[Marker] = []
    path.reach(now)
    first, start = int(path.ahead[:, END].searchsorted(now, "right")), now
    while len(legs) < MAX_LEGS * longer and allowed > 0:
        path.grow(start, 16)
        primary, state = path.state(start)
        horizon = max(start + _span(path, primary, state, laps), until)
        if not np.count_nonzero(path.ahead[first:, EVENT] > segments.RESTART):
            path.grow(horizon, max(allowed - len(path.ahead[first:]), 0), one_primary=True)
        rows = path.ahead[first : first + allowed]
        (stops,) = ((rows[:, EVENT] > segments.RESTART) | (rows[:, END] > horizon)).nonzero()
        rows = rows[: stops[0] + 1] if len(stops) else rows
        end = min(float(rows[-1, END]), horizon)
        ending = _ENDINGS.get(int(rows[-1, EVENT])) if end < horizon else None
        leg = Leg(path, rows, primary, start, end, ending, end < horizon and not ending)
        markers += sorted(
            _apsides(leg, len(legs), state) + _air_entries(leg, len(legs)),
            key=lambda marker: marker.time,
        )
        if ending:
            body = rails.centres[int(rows[-1, BODY])] if ending in ("enter", "impact") else primary
            markers.append(Marker(ending, end, len(legs), leg.state(end).position, body))
        legs.append(leg)
        if ending is None or leg.final:
            break
        first, start, allowed = first + len(rows), end, allowed - len(rows)
    return Forecast(tuple(legs), tuple(markers))


_ENDINGS: dict[int, Ending] = {
    segments.IMPACT: "impact",
    segments.ENTER: "enter",
    segments.OUTPULLED: "enter",
    segments.LEAVE: "leave",
    segments.BURN_UP: "burn_up",
    segments.LAND: "land",
    segments.AIR_OUT: "air_out",
}


def _span(path: Trajectory, primary: Centre | None, state: State, laps: float) -> float:
    """How long a leg may last: its laps, or long enough to be well clear of everything."""
    rails = path.rails
    mu, speed = rails.mu(primary), norm(state.velocity)
    far = rails.soi(primary)
    if far == math.inf:
        far = max(20 * norm(state.position), 3 * rails.extent)
    if mu == 0:
        return far / speed if speed and far else 1.0
    lap = period_of(*state, mu)
    if isinstance(primary, tuple):  # Between a pair, the conic says nothing of the time it takes.
        lap = max(lap, rails.period(primary[1]) / 4)
    # No coast that gets that far out takes longer than one that only just does.
    return min(laps * lap, 4 * far * math.sqrt(far / mu))


def _air_entries(leg: Leg, number: int) -> list[Marker]:
    times = leg.rows[leg.rows[:, EVENT] == segments.AIR_IN, END].tolist()
    return [
        Marker("air_in", time, number, leg.state(time).position, leg.primary)
        for time in times
        if leg.start < time < leg.end
    ]


def _apsides(leg: Leg, number: int, state: State) -> list[Marker]:
    mu = leg.path.rails.mu(leg.primary)
    if mu == 0 or norm(state.position) == 0 or shape(*state, mu)[2] < CIRCULAR:
        return []
    kinds: tuple[MarkerKind, ...] = ("periapsis", "apoapsis")
    found = [
        (leg.turning_point(leg.primary, kind == "periapsis", leg.start), kind) for kind in kinds
    ]
    return [
        Marker(kind, time, number, leg.state(time).position, leg.primary)
        for time, kind in sorted(found)
        if time < math.inf
    ]
