"""A leg as it was flown, and what is measured along it."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.orbit.kepler import shape, since_periapsis
from game.orbit.vectors import Array, State, dot, norm
from game.pilot.optimiser.ground import CLEAR, CLEARANCE, Ground
from game.pilot.optimiser.margins import Constraint, at_most
from game.planning.approach import relative_state
from game.planning.numerics import clamp
from game.sim.components import Centre, Hazard
from game.sim.mission.state import Mission
from game.sim.physics import segments
from game.sim.physics.trajectory import Trajectory

MOST_ROWS = 4000  # of a leg's path


@dataclass(frozen=True, slots=True)
class FlownLeg:
    """`dosed` holds the ship's radiation doses at the leg's end."""

    path: Trajectory
    start: float
    end: float
    dosed: Mission
    clearance: list[Constraint]
    from_ground: bool

    def time(self, share: float) -> float:
        return self.start + share * (self.end - self.start)

    def share(self, time: float) -> float:
        return (time - self.start) / (self.end - self.start or 1.0)

    def state(self, time: float, centre: Centre | None) -> State:
        return relative_state(self.path, centre, time)


def number_at(arcs: list[FlownLeg], time: float) -> int:
    return bisect_right(arcs, time, key=lambda arc: arc.start) - 1


def since_closest(path: Trajectory, time: float, centre: Centre) -> float:
    """The time since the closest approach to a body, on a conic or a line: negative before it."""
    position, velocity = relative_state(path, centre, time)
    mu, distance, speed_squared = path.rails.mu(centre), norm(position), dot(velocity, velocity)
    if mu and (distance < path.rails.soi(centre) or speed_squared * distance > 2 * mu):
        return since_periapsis(position, velocity, mu)
    return dot(position, velocity) / speed_squared if speed_squared else 0.0


def closest(
    arcs: list[FlownLeg], centre: Centre, guess: float, span: tuple[float, float], near: float
) -> float:
    """The time of the closest approach in a span, to within `near`, by secants from a guess.

    Unlike `closest_approach` it keeps to the guess's own pass, even across legs, so that its
    answer moves smoothly with the burns.
    """

    def seen(time: float) -> tuple[float, float]:
        arc = arcs[number_at(arcs, time)]
        return norm(arc.state(time, centre).position), since_closest(arc.path, time, centre)

    time, rate = clamp(guess, *span), 1.0
    distance, since = seen(time)
    for _ in range(10):
        later = clamp(time - since / rate, *span)
        if abs(later - time) < near:
            break
        nearer, then = seen(later)
        if nearer > distance * (1 + 1e-9):
            rate *= 4
        else:
            rate = clamp((then - since) / (later - time), 0.2, 100.0)
            time, distance, since = later, nearer, then
    return time


def clearance(
    ground: Ground, shells: list[Hazard], rows: Array, start: float, end: float, from_ground: bool
) -> list[Constraint]:
    """One constraint for the ground, and one for each shell of debris."""
    rails = ground.rails
    times = segments.knots(rails.table, rows, start, end, 0.7, 400)
    primaries = rows[np.searchsorted(rows[:-1, segments.END], times, "right"), segments.PRIMARY]
    depths = [CLEAR] * (1 + len(shells))
    for index in set(primaries.astype(int).tolist()):
        centre = rails.centres[index]
        states = segments.sample(rails.table, rows, index, times[primaries == index])
        low, high = _extremes(states, rails.mu(centre))
        depths[0] = CLEAR if from_ground else max(depths[0], ground.depth(centre, low))
        for number, shell in enumerate(shells, 1):
            if rails.index(shell.around) == index:
                inside = min(high - shell.inner, shell.outer - low)
                depths[number] = inside / (CLEARANCE * shell.outer)
    return [at_most(depth, 0.0, 1.0) for depth in depths]


def _extremes(states: Array, mu: float) -> tuple[float, float]:
    """The least and greatest distance along sampled states, and at the apsides between them."""
    positions = states[:, :3]
    distances = np.sqrt((positions * positions).sum(axis=1)).tolist()
    rising = ((positions * states[:, 3:]).sum(axis=1) > 0).tolist()
    turns = [(at, after) for at, (before, after) in enumerate(pairwise(rising)) if before != after]
    for at, climbs in turns if mu else ():
        x, y, z, u, v, w = states[at].tolist()
        apsis = shape((x, y, z), (u, v, w), mu)[0 if climbs else 1]
        distances.append(apsis if apsis < math.inf else distances[at])
    return min(distances), max(distances)
