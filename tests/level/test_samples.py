"""Files as authors wrote them for the first format. They are never edited."""

import math
from pathlib import Path

import pytest

from game.level import Burn, Prompt, load_level, load_plan
from game.sim import Ship
from game.sim.components import Fuel, Hazard

SAMPLES = Path(__file__).parent / "samples"


def test_a_system_of_format_1_opens_whole():
    level = load_level(SAMPLES / "format-1.system.json")
    world = level.world()
    ship = world.get(world.mission.ship, Ship)
    assert (level.title, level.time_scale, level.warp, level.warnings) == ("Twins", 30, 2, ())
    assert (ship.delta_v, world.mission.acceleration) == (9000, 9.80665)
    assert math.hypot(*ship.velocity) == pytest.approx(math.sqrt(4e14 / 1e7))
    periods = {world.rails.name(body): world.rails.period(body) for body in world.rails.centres[1:]}
    assert periods.keys() == {"A", "B", "A+B", "Home", "Moon", "Visitor"}
    assert periods["B"] == pytest.approx(10 * 86400)
    assert periods["Home"] == pytest.approx(365.257 * 86400 / math.sqrt(1.25), rel=1e-5)


def test_a_level_and_a_plan_of_format_1_open_whole():
    level = load_level(SAMPLES / "format-1.level.json")
    world = level.world()
    climb, meet, reach, _ = world.mission.objectives
    assert (level.warp, level.max_warp, level.warnings) == (5, 400, ())
    assert (world.settings.epoch, world.mission.time_limit) == (86400, 90 * 86400)
    assert climb.apoapsis == pytest.approx((28.8e6, 31.2e6))
    assert (meet.within, meet.speed, reach.within) == (200e3, 40, 9000e3)
    assert [fuel.delta_v for _, fuel in world.each(Fuel)] == [300]
    assert [hazard.dose for _, hazard in world.each(Hazard)] == [7200]
    assert level.medals.time == {"author": 40, "gold": 50, "silver": 70, "bronze": 120}
    assert level.prompts == (Prompt("Hold {prograde}.", 0, "burn"),)
    assert level.route == (Burn(3600, 1421, give=10),)
    plan = load_plan(SAMPLES / "format-1.plan.json", level)
    assert plan == (Burn(0, radial=-2, normal=3), Burn(3600, 1421))
