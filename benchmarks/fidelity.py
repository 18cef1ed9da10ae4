"""The game's flight against full N-body motion (REBOUND's IAS15), beside patched conics."""

import math
import time
from collections.abc import Iterator

import numpy as np
import rebound
from scipy.optimize import brentq, minimize_scalar

from game.orbit import Elements, State, lambert, propagate, sol
from game.orbit.vectors import Array
from game.sim import Body, Kepler, Settings, Ship, World, around, orbit_system
from game.sim.components import Entity

DAY = sol.DAY


def make_world(mars: bool = False) -> tuple[World, list[Entity]]:
    """The Sun, the Earth and the Moon. The pair's barycentre rides the Earth's rail if `mars`."""
    world = World(Settings(time_scale=60))
    sun = world.spawn(Body("Sun", mu=sol.MU_SUN))
    earth = world.spawn(Body("Earth", mu=sol.MU_EARTH), Kepler(sun, Elements(sol.AU, 0.0167)))
    moon_orbit = Elements(384400e3, 0.0554, math.radians(5.16), true_anomaly=2.2)
    bodies = [sun, earth]
    if mars:
        orbit = Elements(1.5237 * sol.AU, 0.0934, 0.0323, 0.865, 5.0, 1.25)
        bodies.append(world.spawn(Body("Mars", mu=sol.MU_MARS), Kepler(sun, orbit)))
    else:
        bodies.append(world.spawn(Body("Moon", mu=sol.MU_MOON), Kepler(earth, moon_orbit)))
    return world, bodies


def in_game(world: World, start: State, centre: Entity, duration: float) -> Array:
    ship = world.spawn(Ship(*start, centre))
    world.settings.warp = round(duration)
    orbit_system(world)
    end = around(world, ship)
    return np.add(end.state.position, world.rails.state(end.primary, world.time, centre).position)


def n_body(
    world: World, bodies: list[Entity], start: State, centre: Entity, duration: float
) -> Array:
    simulation = rebound.Simulation()
    for body in bodies:
        (x, y, z), (vx, vy, vz) = world.rails.state(body, 0, centre)
        simulation.add(m=world.rails.mu(body), x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
    (x, y, z), (vx, vy, vz) = start
    simulation.add(m=0, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
    simulation.N_active = len(bodies)
    simulation.integrate(round(duration))
    particles = simulation.particles
    return np.subtract(particles[-1].xyz, particles[bodies.index(centre)].xyz)


def patched_conics(
    world: World, bodies: list[Entity], start: State, centre: Entity, duration: float
) -> Array:
    """One body at a time, changing at the same spheres of influence as the game."""
    rails, primary, state, since, duration = world.rails, centre, start, 0.0, round(duration)

    def seen_from(body: Entity, when: float) -> State:
        moved = propagate(state, rails.mu(primary), when - since)
        return State(*np.add(moved, rails.state(primary, when, body)))

    def depth(when: float, body: Entity) -> float:
        return rails.soi(body) - math.hypot(*seen_from(body, when).position)

    times = np.linspace(0, duration, 2000)
    for before, after in zip(times, times[1:], strict=False):  # noqa: RUF007
        for body in bodies[1:]:
            leaving = body == primary and depth(after, body) < 0
            if leaving or (rails.parent(body) == primary and depth(after, body) > 0):
                when = brentq(depth, before, after, args=(body,))
                new = rails.parent(body) if leaving else body
                primary, state, since = new, seen_from(new, when), when
                break
    return np.array(seen_from(centre, duration).position)


def trips() -> Iterator[tuple[str, bool, State, float]]:
    world, (_, earth, moon) = make_world()
    yield "Low orbit, 10 days", False, Elements(6778e3, 0, 0.9).state(sol.MU_EARTH), 10 * DAY
    yield "Geostationary, 30 days", False, Elements(42164e3).state(sol.MU_EARTH), 30 * DAY

    near_moon = np.add(world.rails.state(moon, 3.5 * DAY, earth).position, (0, -12e6, 0))
    start = (6778e3 * math.cos(0.1), 6778e3 * math.sin(0.1), 0)
    state = State(start, lambert(sol.MU_EARTH, start, near_moon, 3.5 * DAY)[0])

    def from_moon(when: float) -> float:
        flown, _ = make_world()
        there = flown.rails.state(moon, round(when), earth).position
        return math.dist(in_game(flown, state, earth, when), there)

    perilune = minimize_scalar(from_moon, bounds=(2.5 * DAY, 4 * DAY), options={"xatol": 10}).x
    yield "Lunar flyby, at perilune", False, state, perilune

    world, (sun, earth, mars) = make_world(mars=True)
    home = world.rails.state(earth, 0, sun)
    there = world.rails.state(mars, 230 * DAY, sun).position
    excess = np.subtract(lambert(sol.MU_SUN, home.position, there, 230 * DAY)[0], home.velocity)
    speed = np.linalg.norm(excess)
    leaving = excess * math.sqrt(1 + 2 * sol.MU_EARTH / 1e7 / speed**2)
    yield (
        "Earth to Mars, 230 days",
        True,
        State(tuple(excess / speed * 1e7), tuple(leaving)),
        230 * DAY,
    )


def main() -> None:
    errors = f"{'Error against IAS15, km':28}{'Twoburn':>12}{'Patched':>14}"
    print(f"{errors}{'Twoburn ms':>12}{'IAS15 ms':>10}")
    for name, mars, start, duration in trips():
        ends, took = {}, {}
        for fly in (n_body, patched_conics, in_game, in_game):  # The game's first run loads it.
            world, bodies = make_world(mars)
            given = (world,) if fly is in_game else (world, bodies)
            began = time.perf_counter()
            ends[fly] = fly(*given, start, bodies[1], duration)
            took[fly] = (time.perf_counter() - began) * 1000
        ours, patched = (
            math.dist(ends[fly], ends[n_body]) / 1e3 for fly in (in_game, patched_conics)
        )
        print(f"{name:28}{ours:12,.3f}{patched:14,.1f}{took[in_game]:12.1f}{took[n_body]:10.1f}")


if __name__ == "__main__":
    main()
