"""The cost of flying in `sol`, without drawing: warp, predictions and more ships."""

import math
import statistics
import time
from collections.abc import Callable

import numpy as np
from scipy.integrate import solve_ivp

from game.level import load_level
from game.orbit import Elements, State, lambert, sol
from game.orbit.vectors import Array
from game.pilot.cockpit import Assists, Cockpit, Controls
from game.sim import Body, Ship, Thrust, Transform, World, orbit_system
from game.sim.components import Air, Entity, Hull, Rotation
from game.sim.readout import read
from game.sim.stepping import step
from game.sim.warmup import warm_up

PEER = {"method": "DOP853", "rtol": 2e-13, "atol": 1e-9}
AIR, CAPSULE = Air(1.225, 7200.0, 120e3), Hull(0.004)


def sol_with_ship(
    around: str, state: Callable[[World, dict[str, Entity]], State]
) -> tuple[World, dict[str, Entity]]:
    world = load_level("sol").world()
    named = {body.name: entity for entity, body in world.each(Body)}
    world.set(world.mission.ship, Ship(*state(world, named), named[around]))
    return world, named


def median_ms(action: Callable[[], object], count: int) -> float:
    times = []
    for _ in range(count):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def warped(around: str, elements: Elements, mu: float, rate: float) -> float:
    """A tick and its instruments, at `rate` simulated seconds to the real second."""
    world, _ = sol_with_ship(around, lambda *_: elements.state(mu))
    world.mission.max_warp = world.settings.warp = round(rate / world.settings.time_scale)
    cockpit = Cockpit(world, Assists(slow_warp=False))
    return median_ms(lambda: step(world, cockpit.command(Controls())), 120)


def translunar(world: World, named: dict[str, Entity]) -> State:
    there = np.array(world.rails.state(named["Moon"], 4 * sol.DAY, named["Earth"]).position)
    ahead = np.cross((0, 0, 1), there)
    start = (-there - 0.15 * ahead) / np.linalg.norm(there) * 6778e3
    return State(tuple(start), lambert(sol.MU_EARTH, start, there + 0.03 * ahead, 4 * sol.DAY)[0])


def lunar_prediction() -> tuple[float, float, float]:
    world, named = sol_with_ship("Earth", translunar)
    ship, start = world.mission.ship, world.get(world.mission.ship, Ship)
    legs = read(world).forecast.legs
    assert legs[1].primary == named["Moon"]

    def afresh() -> None:
        world.set(ship, start)
        world.path(ship).reach(legs[1].end)

    def peer() -> None:
        state = [*start.position, *start.velocity]
        solve_ivp(motion_near_earth(world, named), (0, legs[1].end), state, **PEER)

    return (
        median_ms(afresh, 50),
        median_ms(lambda: (world.set(ship, start), read(world)), 50),
        median_ms(peer, 3),
    )


def motion_near_earth(
    world: World, named: dict[str, Entity], drag: float = 0.0
) -> Callable[[float, Array], list[float]]:
    """For SciPy: the Earth's pull, every other body's tide, and with `drag` the air."""
    rails, earth = world.rails, named["Earth"]
    pulls = np.array([rails.mu(c) if isinstance(c, int) else 0 for c in rails.centres])
    others = np.flatnonzero((pulls > 0) & (np.arange(len(pulls)) != rails.index(earth)))

    def motion(when: float, y: Array) -> list[float]:
        there, distance = rails.positions(when, earth)[others], math.hypot(*y[:3])
        tides = [d / np.linalg.norm(d, axis=1, keepdims=True) ** 3 for d in (there - y[:3], there)]
        push = -rails.mu(earth) * y[:3] / distance**3 + pulls[others] @ (tides[0] - tides[1])
        if drag and (altitude := distance - rails.radius(earth)) < AIR.height:
            wind = y[3:] - rails.spin(earth) * np.array([-y[1], y[0], 0])
            density = AIR.density * math.exp(-altitude / AIR.scale_height)
            push -= 0.5 * density * drag * np.linalg.norm(wind) * wind
        return [*y[3:], *push]

    return motion


def dive_prediction(periapsis_altitude: float, ending: str) -> tuple[float, float, float]:
    """A capsule back from the Moon: the whole readout, SciPy's path, and the gap at the end."""
    low, high = 6371e3 + periapsis_altitude, 384_400e3
    orbit = Elements((low + high) / 2, (high - low) / (high + low), 0.5, true_anomaly=-1.0)
    world, named = sol_with_ship("Earth", lambda *_: orbit.state(sol.MU_EARTH))
    ship, start = world.mission.ship, world.get(world.mission.ship, Ship)
    world.set(named["Earth"], AIR)
    world.set(named["Earth"], Rotation(86_164.0))
    world.set(ship, CAPSULE)
    dive = read(world).forecast.legs[0]
    assert dive.ending == ending, dive.ending

    def peer() -> Array:
        state = [*start.position, *start.velocity]
        motion = motion_near_earth(world, named, CAPSULE.drag)
        return solve_ivp(motion, (0, dive.end), state, **PEER).y[:3, -1]

    ours = median_ms(lambda: (world.set(ship, start), read(world)), 50)
    return ours, median_ms(peer, 3), math.dist(peer(), dive.state(dive.end).position)


def fleet_tick(ships: int) -> float:
    world, named = sol_with_ship("Earth", lambda *_: Elements(7e6).state(sol.MU_EARTH))
    world.despawn(world.mission.ship)
    for entity in named.values():
        world.set(entity, Transform())
    for at in range(ships):
        state = Elements(7e6 + at * 1e5, true_anomaly=at).state(sol.MU_EARTH)
        world.spawn(Ship(*state, named["Earth"]), Thrust(), Transform())
    world.settings.time_scale, world.settings.warp = 60, 1
    return median_ms(lambda: [orbit_system(world) for _ in range(500)], 9) / 500 * 1000


def main() -> None:
    warm_up()
    low = warped("Earth", Elements(6778e3, 0, 0.4), sol.MU_EARTH, 2e6)
    print(f"A tick in low Earth orbit at 2e6 s/s   {low:7.2f} ms")
    between = warped("Sun", Elements(1.27 * sol.AU, 0.05, 0.05), sol.MU_SUN, 1e9)
    print(f"A tick between planets at 1e9 s/s      {between:7.2f} ms")
    path, readout, peer = lunar_prediction()
    print(f"Predicting a lunar transfer and flyby  {path:7.2f} ms (SciPy's DOP853: {peer:.0f} ms)")
    print(f"  with the lap after it, and markers   {readout:7.2f} ms")
    for title, *dive in (("out again", 65e3, "air_out"), ("to the ground", 35e3, "impact")):
        ours, peer, gap = dive_prediction(*dive)
        beside = f"SciPy's DOP853: {peer:.0f} ms, {gap * 1000:.1f} mm away"
        print(f"Predicting a dive, {title:20}{ours:7.2f} ms ({beside})")
    one, ten = fleet_tick(1), fleet_tick(10)
    print(
        f"A tick of 1 and of 10 ships at 60 s/s {one:6.1f} and {ten:.1f} µs: {ten / one:.1f} times"
    )


if __name__ == "__main__":
    main()
