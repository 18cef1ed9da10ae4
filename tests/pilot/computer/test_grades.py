import pytest

from game.pilot.cockpit import Assists, Controls
from game.pilot.computer.nodes import ManoeuvreNode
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
