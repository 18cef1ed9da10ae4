from game.level import load_level
from game.orbit import bielliptic, hohmann, sol
from game.pilot.plan import Autopilot
from game.runs.medals import proof_of
from game.sim.readout import read


def test_three_burns_are_cheaper_than_hohmann_and_hohmann_is_faster():
    level = load_level("long-way-round")
    proof, two = proof_of(level).result, hohmann(sol.MU_EARTH, 7000e3, 280_000e3)
    assert sum(bielliptic(sol.MU_EARTH, 7000e3, 280_000e3, 900_000e3)[:3]) < two.dv1 + two.dv2
    assert proof.delta_v < two.dv1 + two.dv2

    # Touch the far band for the first objective, and pull straight back to a Hohmann transfer.
    world = level.world()
    pilot = Autopilot(world, level.max_warp)
    pilot.burn(3070)
    while read(world).orbit.apoapsis < 850_000e3:
        pilot.burn(1)
    pilot.coast_to(world.time + 1)
    while read(world).orbit.apoapsis > 281_000e3:
        pilot.burn(-1)
    pilot.coast_to(world.time + read(world).orbit.to_apoapsis - 30)
    pilot.burn(two.dv2)
    pilot.coast_to(world.time + 1)
    assert world.mission.outcome == "won"
    assert world.ticks < proof.ticks / 2
