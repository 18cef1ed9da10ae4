"""The cue, the assists and the warp keys, against textbook figures in km and s."""

import math

import pytest

from game.level import level_from_document
from game.pilot.cockpit import Assists, Cockpit, Controls
from game.pilot.prompts import prompt_for
from game.sim.stepping import step

MU = 398600.4418
EARTH = {"name": "Earth", "mu": MU, "radius": 6371}
GEO = {"type": "orbit", "around": "Earth", "radius": 42164, "tolerance": "2%"}
FORWARD = Controls(prograde=1)


def mission(objectives=(GEO,), bodies=(), orbit=None, **keys):
    orbit = {"around": "Earth", **(orbit or {"semi_major_axis": 6678})}
    return level_from_document(
        {
            "format": 1,
            "title": "Test",
            "system": {"G": 1, "bodies": [EARTH, *bodies]},
            "time_scale": 60,
            "ship": {"orbit": orbit, "acceleration": 0.02, "delta_v": 9},
            "objectives": list(objectives),
            **keys,
        }
    )


def cockpit_of(level, **assists):
    return Cockpit(level.world(), Assists(**assists), level.route)


def tick(cockpit, controls=None):
    command = cockpit.command(controls or Controls())
    step(cockpit.world, command)
    return command


def fly_until(cockpit, done, controls=None):
    commands = []
    while not done():
        commands.append(tick(cockpit, controls))
        assert len(commands) < 5000
    return commands


def on_transfer(**assists):
    """At the periapsis of the transfer to geostationary orbit."""
    return cockpit_of(mission(orbit={"periapsis": 6678, "apoapsis": 42164}), **assists)


def test_the_cue_gives_both_burns_of_the_textbook_transfer():
    cue = cockpit_of(mission()).cue
    assert (cue.phase, cue.action) == ("burn", "prograde")
    assert cue.delta_v == pytest.approx(2.426, abs=0.001)
    assert cue.then.delta_v == pytest.approx(1.467, abs=0.001)
    assert cue.then.time == pytest.approx(5.275 * 3600, rel=0.002)


def test_the_window_is_where_the_target_leads_by_the_hohmann_angle():
    rock = {"name": "Rock", "radius": 1}
    rock["orbit"] = {"around": "Earth", "semi_major_axis": 20000, "true_anomaly": 170}
    cue = cockpit_of(mission([{"type": "reach", "body": "Rock", "within": 300}], [rock])).cue
    lead = math.pi * (1 - ((6678 + 20000) / 2 / 20000) ** 1.5)
    gaining = math.sqrt(MU / 6678**3) - math.sqrt(MU / 20000**3)
    assert cue.phase == "wait"
    assert cue.phase_angle == pytest.approx(lead, abs=1e-4)
    assert cue.phase_angle_now == pytest.approx(math.radians(170))
    middle = cue.time + cue.delta_v / 0.02 / 2
    assert middle == pytest.approx((math.radians(170) - lead) / gaining, abs=0.5)


@pytest.mark.parametrize(("eased", "least", "most"), [(True, 40, 60), (False, 1, 3)])
def test_the_eased_engine_leaves_time_to_let_go_inside_the_band(eased, least, most):
    cockpit = cockpit_of(mission(), ease_engine=eased)
    fly_until(cockpit, lambda: cockpit.readout.orbit.apoapsis > 0.98 * 42164, FORWARD)
    inside = fly_until(cockpit, lambda: cockpit.readout.orbit.apoapsis > 1.02 * 42164, FORWARD)
    assert least <= len(inside) <= most


def test_the_assist_never_stops_the_engine_and_an_overshoot_is_coached_back():
    level = mission([{**GEO, "radius": None, "apoapsis": 42164}])
    cockpit = cockpit_of(level)
    fly_until(cockpit, lambda: cockpit.readout.orbit.apoapsis > 45000, FORWARD)
    assert prompt_for(level, cockpit) == "Too far! Let go!"
    tick(cockpit)
    assert prompt_for(level, cockpit) == "Hold {retrograde} to slow down."


@pytest.mark.parametrize(
    ("controls", "share"),
    [(FORWARD, 1), (Controls(1, fine=True), 0.1), (Controls(1, 1, 1), 1), (Controls(0.5), 0.5)],
)
def test_a_second_of_thrust_spends_its_share_of_the_engine(controls, share):
    cockpit = cockpit_of(mission([]))
    for _ in range(60):
        tick(cockpit, controls)
    assert cockpit.readout.delta_v_spent == pytest.approx(share * 0.02 * 60, rel=0.02)


def test_warp_drops_for_a_burn_and_eases_back():
    cockpit = cockpit_of(mission([], warp=100))
    assert [tick(cockpit).warp, tick(cockpit, FORWARD).warp] == [100, 1]
    after = [tick(cockpit).warp for _ in range(30)]
    assert after == sorted(after)
    assert (after[0], after[-1]) == (2, 100)


def test_warp_brakes_for_a_burn_and_a_second_press_lets_go_of_the_brake():
    cockpit = on_transfer()
    start = cockpit.cue.time
    cockpit.set_warp(1000)
    fly_until(cockpit, lambda: cockpit.cue.phase == "burn")
    assert cockpit.world.time == pytest.approx(start, abs=1)
    assert tick(cockpit).warp == 1
    cockpit.warp_up()
    assert [tick(cockpit).warp for _ in range(3)] == [2, 3, 4]


def test_with_the_assist_off_warp_does_not_brake():
    cockpit = on_transfer(slow_warp=False)
    cockpit.set_warp(1000)
    commands = fly_until(cockpit, lambda: cockpit.world.time > 20000)
    assert commands[-1].warp == 1000


def test_warp_brakes_before_an_impact():
    cockpit = cockpit_of(
        mission([], orbit={"periapsis": 6000, "apoapsis": 4e5, "true_anomaly": 180})
    )
    cockpit.set_warp(100_000)
    cockpit.warp_up()
    commands = fly_until(cockpit, lambda: cockpit.readout.outcome == "crashed")
    assert [command.warp for command in commands[-10:]] == [1] * 10


def test_one_key_warps_to_the_next_apsis_and_stays_there():
    cockpit = cockpit_of(
        mission([], orbit={"periapsis": 7000, "apoapsis": 30000, "true_anomaly": 9})
    )
    cockpit.warp_to_next_event()
    fly_until(cockpit, lambda: cockpit.readout.orbit.to_apoapsis > 20000)
    assert math.dist(cockpit.readout.state.position, (-30000, 0, 0)) < 2
    assert [tick(cockpit).warp for _ in range(30)] == [1] * 30


def test_a_route_is_cued_axis_by_axis_and_then_left_to_the_guide():
    route = [{"at": 600, "prograde": 0.5, "normal": -0.2, "give": 0.01}]
    cockpit = cockpit_of(mission(route=route))
    assert (cockpit.cue.phase, cockpit.cue.time) == ("wait", pytest.approx(600))
    fly_until(cockpit, lambda: cockpit.cue.phase == "burn")
    for action, controls, spent in (
        ("prograde", FORWARD, 0.5),
        ("antinormal", Controls(0, 0, -1), 0.7),
    ):
        assert cockpit.cue.action == action
        fly_until(cockpit, lambda: cockpit.cue.phase == "release", controls)
        tick(cockpit)
        assert cockpit.readout.delta_v_spent == pytest.approx(spent, abs=0.02)
    assert cockpit.cue.action == "prograde"
    assert cockpit.cue.orbit.apoapsis == pytest.approx(42164, rel=0.02)


def test_a_route_that_was_missed_is_given_up():
    cockpit = cockpit_of(mission(route=[{"at": 0, "normal": 1}]))
    assert cockpit.cue.action == "normal"
    for _ in range(250):
        tick(cockpit)
    assert cockpit.cue.action == "prograde"
