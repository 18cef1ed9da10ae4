import math

import pytest

from game.orbit import Elements
from game.sim import Body, Kepler, Settings, Ship, Thrust, Transform, add_system, state_of, step
from game.sim.command import FULL, Command
from game.sim.mission.objectives import Reach
from game.sim.stepping import mission_of
from tests.sim.worlds import launch, unit_world


def test_a_command_sets_the_thrust_and_the_warp_and_the_transforms_follow():
    world, centre = unit_world()
    ship = launch(world, centre, (1, 0, 0), (0, 1, 0), burn_warp=4)
    world.set(centre, Transform())
    world.settings.origin = ship
    step(world, Command(radial=FULL, warp=9))
    assert (world.get(ship, Thrust), world.settings.warp) == (Thrust((0, 0.02, 0)), 4)
    assert world.get(centre, Transform).position == pytest.approx((-1, -0.04, 0), abs=1e-3)


def test_an_added_system_sees_every_tick_with_or_without_a_mission():
    world, _ = unit_world()
    seen = []
    add_system(world, lambda world: seen.append(world.time))
    step(world, Command(warp=10), 3)
    assert seen == pytest.approx([0.1, 0.2, 0.3])


def test_each_ship_flies_its_own_mission_as_it_would_alone():
    def fly(*throttles):
        world, centre = unit_world()
        goal = Reach(centre, 0.9)
        ships = {
            launch(world, centre, (1, 0, 0), (0, 1, 0), goal, push=0.2): Command(throttle)
            for throttle in throttles
        }
        step(world, ships, 1000)
        return [(mission_of(world, ship).events, mission_of(world, ship).splits) for ship in ships]

    together = fly(-FULL, -FULL // 3)
    assert together == fly(-FULL) + fly(-FULL // 3)
    assert together[0][1] < together[1][1] < [1000]


def test_any_state_is_read_in_one_call():
    world, centre = unit_world(time_scale=60 * math.pi / 2)
    marker = world.spawn(Body(), Kepler(centre, Elements(1, true_anomaly=math.pi)))
    ship = world.spawn(Ship((1, 0, 0), (0, 1, 0), centre))
    step(world, Command())
    for state, wanted in (
        (state_of(world, marker), (0, -1, 0, 1, 0, 0)),
        (state_of(world, marker, ship), (0, -2, 0, 2, 0, 0)),
        (state_of(world, ship), (0, 1, 0, -1, 0, 0)),
    ):
        assert (*state.position, *state.velocity) == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize("scale", [0, math.nan, math.inf])
def test_a_scale_that_would_ruin_every_transform_is_refused(scale):
    with pytest.raises(ValueError, match="scale"):
        Settings(scale=scale)
    with pytest.raises(ValueError, match="scale"):
        Settings().scale = scale
