"""Whether a level's fastest route and its cheapest really differ. Both are machine-flown.

The cheapest is the solver's. The fastest is the best that a seeded cross-entropy search makes of
a plain flight, by moving, turning and adding burns: a person may well find a faster one.
"""

import math
import sys

import numpy as np

from game.level import Burn, Level, load_level
from game.level.catalogue import packs
from game.orbit.vectors import Array
from game.pilot.plan import Autopilot
from game.pilot.solver import solve
from game.sim import World, around, predict_relative
from game.sim.mission.objectives import OrbitGoal, Reach, Rendezvous
from game.sim.physics.trajectory import OverBudget

ROUNDS, TRIALS, KEPT = 70, 40, 10
LEVELS = [entry.name for pack in packs()[:2] for entry in pack.entries]


def miss(world: World, until: float) -> float:
    """How far the ship is from its last objective, as a share of that objective's own size."""
    goal, ship = world.mission.objectives[-1], world.mission.ship
    if isinstance(goal, OrbitGoal):
        orbit = around(world, ship).elements
        pairs = ((goal.periapsis, orbit.periapsis), (goal.apoapsis, orbit.apoapsis))
        off = sum(min(abs(math.log(r / band.middle)), 3) for band, r in pairs if band)
        return off + (0 if goal.inclination is None else abs(orbit.inclination - goal.inclination))
    if isinstance(goal, Reach | Rendezvous):
        ahead = world.time_of(1) if isinstance(goal, Rendezvous) else until - world.time
        path = predict_relative(world, ship, goal.body, max(ahead, world.time_of(1)), 200)
        off = np.linalg.norm(path, axis=1).min() / goal.within
        if isinstance(goal, Rendezvous):
            off += np.linalg.norm(path[-1] - path[0]) / ahead / goal.speed
        return off / 40
    return max(1 - around(world, ship).elements.eccentricity, 0)


def flown(level: Level, legs: list[list[float]], until: float) -> tuple[float, float | None]:
    """The cost in seconds of legs (coast, prograde, radial, normal), and the delta-v of a win."""
    world = level.world()
    world.budget.limit = 300_000
    pilot, mission = Autopilot(world, level.max_warp, until), world.mission
    try:
        for coast, *burn in legs:
            pilot.coast_to(world.time + max(coast, world.time_of(1)))
            pilot.burn(*burn)
        lost = world.ticks / 60 + 40 * miss(world, until)
        pilot.coast_to(until)
    except OverBudget:
        return math.inf, None
    if mission.outcome == "won":
        return world.ticks / 60, world.path(mission.ship).spent(world.time)
    waited = isinstance(mission.objectives[-1], Reach) * until / level.time_scale / level.max_warp
    return lost + waited + 20 * (len(mission.objectives) - mission.met - 1), None


def legs_of(burns: tuple[Burn, ...], level: Level) -> Array:
    """Each burn, and between burns one of nothing, for the search to grow."""
    world, legs, free = level.world(), [], 0.0
    for burn in burns:
        parts = (burn.prograde, burn.radial, burn.normal)
        legs += [(burn.at - free, *parts), (0, 0, 0, 0)]
        free = burn.at + math.hypot(*parts) / world.mission.acceleration + 2 * world.time_of(1)
    return np.array(legs[:-1], dtype=float)


def fastest(level: Level) -> tuple[float, float | None]:
    plain, chance = solve(level, show=True), np.random.default_rng(0)
    until, legs = 1.05 * plain.world.time, legs_of(plain.burns, level)
    spread = np.tile([0, 0.01, 0.01, 0.01 * legs[:, 3].any()], (len(legs), 1)) * plain.delta_v
    spread[:, 0] = 0.03 * legs[:, 0]
    mean, shape, best = np.zeros(legs.size), np.eye(legs.size), flown(level, legs.tolist(), until)
    for _ in range(ROUNDS):
        trials = chance.multivariate_normal(mean, shape, TRIALS, method="eigh")
        results = [flown(level, (legs + x.reshape(-1, 4) * spread).tolist(), until) for x in trials]
        best = min([best, *(result for result in results if result[1] is not None)])
        kept = trials[np.argsort([cost for cost, _ in results])[:KEPT]]
        # Measured from the old mean, the spread stretches along the way that the search is going.
        shape = 0.7 * shape + 0.36 * (kept - mean).T @ (kept - mean) / KEPT
        mean = kept.mean(axis=0)
    return best


def main(names: list[str] = LEVELS) -> None:
    print(f"{'':22}{'Cheapest: s':>12}{'delta-v':>10}{'Fastest: s':>12}{'delta-v':>10}")
    for name in names:
        level = load_level(name)
        cheapest, (seconds, delta_v) = solve(level), fastest(level)
        slow = cheapest.world.ticks / 60
        print(
            f"{name:22}{slow:12.2f}{cheapest.delta_v:10.5g}{seconds:12.2f}{delta_v:10.5g}"
            f"{seconds / slow - 1:+8.0%}{delta_v / cheapest.delta_v - 1:+6.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or LEVELS)
