import pytest

from game.pilot.cockpit import Assists, Controls
from game.pilot.computer.nodes import ManoeuvreNode
from game.pilot.guide.cue import direction_of
from game.sim.command import FULL, Command
from game.sim.stepping import step
from tests.pilot.computer.desk import Desk, toy

TICK = 0.1 / 60  # of mission time, and of delta-v at full thrust
PROGRADE = Controls(prograde=1)


@pytest.fixture
def desk(tmp_path):
    desk = Desk(toy(tmp_path, objectives=[{"type": "orbit", "around": "Rock", "radius": 2}]))
    desk.cockpit.assists = Assists(ease_engine=False)
    return desk


@pytest.mark.parametrize(("late", "held"), [(-15, 70), (20, 50), (0, 60)])
def test_a_burn_is_graded_by_when_it_began_and_what_it_spent(desk, late, held):
    desk.computer.plan([ManoeuvreNode(130 * TICK, (60 * TICK, 0, 0))])
    desk.tick(ticks=100 + late)
    desk.tick(PROGRADE, held)
    (grade,) = desk.grader.grades
    assert (grade.late, grade.cued) == pytest.approx((late * TICK, 60 * TICK), abs=1e-9)
    assert grade.spent == pytest.approx(held * TICK, rel=0.01)


def test_the_guides_burns_are_graded_against_the_hohmann_transfer(desk):
    desk.cockpit.assists = Assists()
    desk.fly_cue()
    desk.fly_cue(late=18)
    first, second = desk.grader.grades
    assert desk.mission.outcome == "won"
    assert first.late is None
    assert second.late == pytest.approx(18 * TICK, abs=2 * TICK)
    assert (first.cued, second.cued) == pytest.approx((0.1547, 0.1298), rel=0.05)


def test_taps_are_one_burn_and_a_burn_against_the_cue_has_no_ideal(desk):
    for controls in (PROGRADE, None, PROGRADE, None, Controls(normal=-1)):
        desk.tick(controls, 5)
    tapped, stray = desk.grader.grades
    assert tapped.spent == pytest.approx(10 * TICK)
    assert (stray.action, stray.cued) == ("antinormal", None)


@pytest.mark.parametrize(
    ("east", "up", "action"),
    [(FULL, 0, "prograde"), (0, FULL, "radial_out"), (0, -FULL, "radial_in")],
)
def test_a_push_along_the_grounds_axes_is_named_by_the_orbits(desk, east, up, action):
    before = desk.cockpit.readout, desk.cockpit.cue
    step(desk.world, Command(east, up, surface=True))
    desk.grader.see(*before, desk.cockpit.readout)
    assert [grade.action for grade in desk.grader.grades] == [action]


def test_burns_flown_on_the_cues_of_a_route_are_on_time_and_on_target():
    desk = Desk("balance-points")
    while desk.mission.outcome == "flying":
        cue = desk.cockpit.cue
        if cue.phase in ("wait", "coast"):
            desk.cockpit.warp_to_next_event()
        burning = cue.phase in ("burn", "burning")
        desk.tick(Controls(*direction_of(cue.action)) if burning else None)
    grades = desk.grader.grades
    assert desk.mission.outcome == "won"
    assert [grade.cued for grade in grades[:2]] == [3000, 1425]
    for grade in grades:
        assert abs(grade.late or 0) <= desk.cockpit.base_tick
    for grade, give in zip(grades, (10, 15), strict=False):
        assert grade.spent == pytest.approx(grade.cued, abs=give)
