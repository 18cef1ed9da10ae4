"""The systems of Courier. One looks ahead for debris, and the other settles what happened."""

import math
from dataclasses import replace

from game.orbit import Elements, State, exact
from game.sim.components import Centre, Hull
from game.sim.courier import pay
from game.sim.courier.dealing import deal, dice_for
from game.sim.courier.debris import MOST_CLOUDS, first_strike, new_cloud
from game.sim.courier.destinations import PARKING
from game.sim.courier.state import Courier, CourierJob
from game.sim.mission.score_attack import Delivery, ScoreAttack
from game.sim.mission.state import Mission
from game.sim.physics.trajectory import Trajectory
from game.sim.world import World

_LITTER = 2  # deliveries for each new cloud
_ARRIVAL = (2.0, 4.4)  # the apsides at a new planet, in its radii
_ARRIVAL_ANOMALY = math.radians(140)  # shortly before the apoapsis


def debris_system(world: World) -> None:
    """End the batch with the tick in which a ship strikes debris."""
    if (batch := world.batch) is None:
        return
    for mission in batch.missions:
        if courier := world.find(mission.ship, Courier):
            path = world.path(mission.ship)
            courier.strike = first_strike(world, courier, path, world.time_of(batch.end))
            if courier.strike:
                ticks = max(world.ticks_until(world.tick_at(courier.strike[0])), 1)
                batch.end = min(batch.end, world.base_ticks + ticks * world.settings.warp)


def courier_system(world: World) -> None:
    """Take the harm of a strike, pay for a delivery, and deal the next jobs."""
    for mission in world.batch.missions if world.batch else ():
        courier, attack = world.find(mission.ship, Courier), mission.score_attack
        if courier is None or attack is None:
            continue
        strike, courier.strike = courier.strike, None
        if strike and strike[0] <= world.time and mission.outcome == "flying":
            _take_strike(courier, mission, attack, strike[1])
        if mission.met > len(attack.deliveries):
            job = courier.jobs[mission.parts.met[-1][1]]
            _deliver(world, courier, mission, attack, job)


def _take_strike(courier: Courier, mission: Mission, attack: ScoreAttack, cloud: int) -> None:
    salvaged = courier.ploughs(courier.debris[cloud])
    courier.debris = courier.debris[:cloud] + courier.debris[cloud + 1 :]
    courier.strikes += 1
    if salvaged:
        attack.tips += pay.SALVAGE * attack.multiplier
        return
    courier.damage += 1
    courier.jobs = tuple(replace(job, broken=job.handling == "fragile") for job in courier.jobs)
    if "armour" not in courier.upgrades:
        attack.multiplier = (attack.multiplier + 1) // 2
    if courier.damage >= courier.fit.hull:
        mission.outcome, mission.reason = "crashed", "Debris broke the hull."


def _deliver(
    world: World, courier: Courier, mission: Mission, attack: ScoreAttack, job: CourierJob
) -> None:
    """Fuel is reckoned as propellant: the delta-v that it would give the bare ship."""
    path, now, ticks = world.path(mission.ship), world.time, world.ticks
    spent, hull = path.spent(now), _hull(courier)
    paid = pay.quote(courier, attack, job, ticks, spent)
    left = path.fuel(now) * courier.mass / courier.fit.economy
    fuel = job.fuel + (pay.scooped(courier) if _entered_air(mission) else 0.0)

    courier.jobs = tuple(other for other in courier.jobs if other is not job)
    courier.upgrades += (job.upgrade,) if job.upgrade else ()
    courier.last, courier.delivered_at, courier.done_here = job, ticks, courier.done_here + 1
    courier.damage = max(courier.damage - (job.kind == "station"), 0)
    tank = courier.tank * courier.fit.tank
    time = paid.ticks + pay.sold(courier, job, max(left + fuel - tank, 0.0))
    time = min(time, ticks + pay.FULL_CLOCK - attack.deadline)
    fuel = tank - left if job.kind == "leave" or job.upgrade == "tanks" else min(fuel, tank - left)
    attack.deliveries.append(Delivery(paid.efficiency, paid.multiplier, paid.points, fuel, time))
    attack.multiplier, attack.spent_before = paid.multiplier, spent
    attack.deadline += time
    if mission.outcome != "flying":
        return

    if job.kind == "leave":
        path = _restart(world, mission, courier, *_arrive(world, courier, mission.met))
    elif job.kind == "landing":
        path = _restart(world, mission, courier, *_catapulted(world, path, job.objective.centre))
    elif _hull(courier) != hull:
        path = _restart(world, mission, courier, *path.state(now))
    if courier.done_here and courier.done_here % _LITTER == 0:
        cloud = new_cloud(courier, path, now, dice_for(courier, mission.met, 1))
        courier.debris = (*courier.debris, cloud)[-MOST_CLOUDS:]
    deal(courier, mission, path, now, ticks)
    worth = courier.fit.economy / courier.mass
    attack.tank, mission.gliding = tank * worth, False
    path.refuel(now, (left + fuel) * worth - path.fuel(now))


def _entered_air(mission: Mission) -> bool:
    """On the way to the job that has just been met."""
    kinds = [event.type for event in mission.events if event.type in ("objective", "air_in")]
    return "air_in" in kinds[-2:]


def _hull(courier: Courier) -> Hull:
    hull, fit = courier.hull, courier.fit
    landing_speed = hull.landing_speed and hull.landing_speed * fit.landing_speed
    return Hull(hull.drag * fit.drag, hull.max_drag * fit.max_drag, landing_speed)


def _arrive(world: World, courier: Courier, deliveries: int) -> tuple[Centre, State]:
    """The cruise is not flown. The ship is mended on the way, and arrives on an ellipse."""
    courier.visit += 1
    courier.jobs, courier.debris, courier.damage, courier.done_here = (), (), 0, 0
    planet, (low, high) = courier.planet.body, _ARRIVAL
    orbit = Elements(
        world.rails.radius(planet) * (low + high) / 2,
        (high - low) / (high + low),
        argument_of_periapsis=math.radians(dice_for(courier, deliveries, 2).angle()),
        true_anomaly=_ARRIVAL_ANOMALY,
    )
    return planet, orbit.state(world.rails.mu(planet))


def _catapulted(world: World, path: Trajectory, moon: Centre) -> tuple[Centre, State]:
    """The moon's base puts the ship back in the parking orbit, above where it stood."""
    x, y, _ = path.state(world.time)[1].position
    orbit = Elements(PARKING * world.rails.radius(moon), true_anomaly=exact.atan2(y, x))
    return moon, orbit.state(world.rails.mu(moon))


def _restart(
    world: World, mission: Mission, courier: Courier, primary: Centre | None, state: State
) -> Trajectory:
    """Give the ship a new path from a state, with its hull as fitted and its gauges as they are."""
    old, now, hull = world.path(mission.ship), world.time, _hull(courier)
    path = Trajectory.starting(world.rails, world.budget, now, primary, state, old.capacity, hull)
    path.spent_before, path.version = old.spent(now), old.version + 1
    world.resume(mission.ship, path)
    return path
