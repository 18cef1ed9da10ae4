import math

import numpy as np
import pytest

from game.errors import UserError
from game.orbit.sol import DAY, MU_EARTH
from game.orbit.vectors import norm
from game.pilot.computer.departure import depart
from game.pilot.computer.nodes import ManoeuvreNode
from tests.pilot.computer.desk import MARS, Desk, toy

BUOY = {
    "name": "Buoy",
    "radius": 0.001,
    "orbit": {"around": "Rock", "semi_major_axis": 2, "true_anomaly": 120},
}
DOCK = {"type": "rendezvous", "body": "Buoy", "within": 0.01, "speed": 0.005}


def test_the_cheapest_cell_between_circles_is_the_hohmann_transfer(tmp_path):
    plot = Desk(toy(tmp_path, [BUOY], [DOCK])).porkchop()
    coast = math.pi * math.sqrt(1.5**3)
    wait = (math.radians(120) - math.pi + coast / math.sqrt(8)) / (1 - 1 / math.sqrt(8))
    assert plot.total.shape == (200, 200)
    assert plot.total[plot.best] == pytest.approx(0.284457, rel=1e-3)
    assert plot.departures[plot.best[0]] == pytest.approx(wait, abs=0.1)
    assert plot.flights[plot.best[1]] == pytest.approx(coast, abs=0.15)


def test_no_cell_arrives_after_the_time_limit(tmp_path):
    plot = Desk(toy(tmp_path, [BUOY], [DOCK], time_limit=6)).porkchop()
    arrivals = np.add.outer(plot.departures, plot.flights)
    assert arrivals[np.isfinite(plot.total)].max() <= 6


def test_the_2003_window_to_mars_is_where_the_rovers_found_it():
    """Spirit left on 10 June, day 1256 from J2000, and took 208 days. C3 was 8.9 km²/s²."""
    plot = Desk(MARS).porkchop()
    assert 1245 + plot.departures[plot.best[0]] / DAY == pytest.approx(1256, abs=8)
    assert plot.flights[plot.best[1]] / DAY == pytest.approx(208, abs=10)
    low_orbit = MU_EARTH / 7371e3
    burn = math.sqrt(8.9e6 + 2 * low_orbit) - math.sqrt(low_orbit)
    assert plot.leaving[plot.best] == pytest.approx(burn, rel=0.01)


@pytest.mark.parametrize("cell", [(0, 40), (2, 150), (5, 90)])
def test_a_cell_sets_a_node_that_gets_there_for_about_its_price(cell):
    desk = Desk(MARS)
    plot = desk.porkchop()
    times = plot.departures[cell[0]], plot.flights[cell[1]]
    node = ManoeuvreNode.of(depart(plot, desk.computer.coast, cell))
    desk.computer.plan([node])
    near, _ = desk.computer.sights()
    assert (near.primary, near.distance) == (near.body, pytest.approx(6000e3, rel=0.01))
    assert near.time == pytest.approx(sum(times), rel=0.03)
    assert norm(node.change) == pytest.approx(plot.leaving[cell], rel=0.02)


def test_a_window_an_aim_and_a_circle_win_the_trip_to_mars():
    desk = Desk(MARS)
    desk.take_cheapest_window()
    desk.fly_cue()
    desk.editor.aim()
    desk.fly_cue()
    desk.editor.settle()
    desk.fly_cue()
    assert desk.mission.outcome == "won"
    assert desk.grader.grades[1].spent < 5


def test_a_window_and_a_match_win_a_rendezvous(tmp_path):
    desk = Desk(toy(tmp_path, [BUOY], [DOCK]))
    desk.take_cheapest_window()
    desk.editor.settle()
    assert desk.computer.approach_after(desk.editor.step).distance < 1e-4
    desk.fly_cue()
    desk.fly_cue()
    assert desk.mission.outcome == "won"


def test_a_plot_that_cannot_be_made_says_why(tmp_path):
    with pytest.raises(UserError, match="need a target"):
        Desk(toy(tmp_path)).porkchop()
    desk = Desk(toy(tmp_path, [BUOY], [DOCK]))
    desk.computer.plan([ManoeuvreNode(0.3, (0.45, 0, 0))])
    desk.fly_cue()
    with pytest.raises(UserError, match="closed orbit"):
        desk.porkchop()
