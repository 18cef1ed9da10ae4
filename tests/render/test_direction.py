"""What the camera and the HUD make of targets, flybys and danger."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pytest

from game.pilot.flyby import speed_gained
from game.render.draw import text
from game.render.ui.theme import STANDARD
from game.render.ui.thumbnail import thumbnail
from game.sim.components import Transform
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import Departure
from tests.render.flights import EARTH, Flight, level, near
from tests.render.test_flight import DOOMED, MOON
from tests.render.test_thumbnail import radii

VISIT = [{"type": "reach", "body": "Moon", "within": "1800 km"}]


@pytest.fixture
def written(monkeypatch):
    strings, render = [], text.render
    monkeypatch.setattr(text, "render", lambda *args: strings.append(args[0]) or render(*args))
    return strings


def at_the_moon(objectives=VISIT, **orbit):
    system = {"name": "Home", "bodies": [EARTH, MOON]}
    return Flight(level({"around": "Moon", **orbit}, system=system, objectives=objectives))


def passing(true_anomaly, turn=0, **more):
    orbit = {"periapsis": "2500 km", "eccentricity": 2, "argument_of_periapsis": turn}
    return at_the_moon(true_anomaly=true_anomaly, **orbit, **more)


@dataclass(frozen=True)
class Retreat(Objective):
    body: int

    @property
    def target(self):
        return Departure(self.body, 5e7)

    def first_met(self, path, rows, since):
        return math.inf


def test_an_objective_of_a_new_type_is_drawn_framed_worded_and_thumbnailed(written):
    plain, retreat = level(objectives=[]), level()
    mission = retreat.blueprint.mission
    retreat.blueprint.mission = replace(mission, objectives=(Retreat(mission.centres[0]),))
    flight = Flight(retreat)
    picture, radius = flight.settle(), 5e7 * flight.stage.zoom
    assert 200 < radius < 240
    angles = np.linspace(0, math.tau, 90)
    rim = np.column_stack([512 + radius * np.cos(angles), 300 + radius * np.sin(angles)])
    assert sum(near(picture, at, STANDARD.target, within=90) for at in rim) > 45
    assert {"Get 50,000 km from Earth", "Get beyond"} <= set(written)
    pictures = (thumbnail(each, (230, 190)) for each in (plain, retreat))
    greens = [len(radii(each, STANDARD.target)) for each in pictures]
    assert greens[0] == 0 < greens[1]


def test_the_picture_is_measured_from_the_engines_floating_origin():
    flight = passing(-20)
    earth, moon = flight.body("Earth"), flight.body("Moon")
    flight.view.look_at(moon)
    flight.world.set(earth, Transform())
    flight.settle()
    flight.coast(1)
    flight.settle()
    assert flight.world.settings.origin == moon
    assert flight.stage.place(earth) == pytest.approx(flight.world.get(earth, Transform).position)


def test_the_camera_closes_in_on_a_flyby_and_keeps_the_ship_clear_of_the_panels():
    flight = passing(-20)
    flight.settle()
    assert 2 * 1_737_000 * flight.stage.zoom > 0.5 * 600
    assert 0 < flight.ship[1] < 600
    assert not any(panel.collidepoint(flight.ship) for panel in flight.view.panels)


def test_a_burn_that_runs_away_from_home_is_no_flyby():
    flight = Flight(level())
    flight.burn(300)
    flight.settle()
    assert flight.cockpit.readout.orbit.eccentricity > 1 and flight.view.shot is None


def test_a_body_that_the_mission_is_not_about_gets_no_close_shot():
    flight = passing(-20, objectives=[{"type": "orbit", "around": "Earth", "radius": "42164 km"}])
    flight.settle()
    assert flight.view.shot is None


@pytest.mark.parametrize("true_anomaly", [-90, 0, 60])
def test_a_flyby_behind_a_moon_gives_the_speed_of_the_textbook(true_anomaly):
    """With e = 2 the turn is 60 degrees. Periapsis is straight behind the Moon, which moves +Y."""
    moon, excess = math.sqrt((398600.4418 + 4902.8) / 384400), math.sqrt(4902.8 / 2500)
    along, across = excess / 2, excess * math.sqrt(3) / 2
    gain = math.hypot(moon + along, across) - math.hypot(moon - along, across)
    assert speed_gained(passing(true_anomaly, -90).cockpit.readout) == pytest.approx(1000 * gain)
    assert speed_gained(passing(true_anomaly, 90).cockpit.readout) == pytest.approx(-1000 * gain)


def test_a_flyby_ends_by_saying_what_it_gave(written):
    flight = passing(-60, -90)
    for _ in range(12):
        flight.coast(20, warp=100)
        flight.show()
    (said,) = {words for words in written if words.startswith("Moon gave you")}
    assert float(said.split()[3]) == pytest.approx(853, rel=0.03)  # as above, less the Earth's tide


def test_a_path_that_leaves_the_sphere_has_no_countdown_to_its_apoapsis(written):
    at_the_moon([], periapsis="2000 km", apoapsis="90000 km", true_anomaly=30)
    assert "Leaves Moon" in written and "Apoapsis" not in written


def test_an_impact_ahead_is_shown_at_the_ship():
    flight = Flight(level(DOOMED))
    assert math.dist(flight.view.labels.placed["warning"].center, flight.ship) < 90
