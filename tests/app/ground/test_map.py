import math

import numpy as np
import pytest

from game.app.flight.still import still
from game.level import level_from_document
from game.render.ground.turning import turned_face
from tests.app.ground import sites

ORBIT = {"around": "Earth", "semi_major_axis": "12000 km"}


def test_a_quarter_turn_of_a_face_is_numpys():
    face = np.random.default_rng(1).integers(0, 200, (32, 32)).astype(np.uint32)
    turned = turned_face(face, math.pi / 2, (500, 500), 400, (1000, 1000))
    assert np.abs(turned.astype(int) - np.rot90(face))[6:-6, 6:-6].max() <= 2


def test_a_pad_turns_with_the_ground(fly):
    earth = sites.EARTH | {"rotation": "4 h"}
    pad = {"type": "land", "body": "Earth", "longitude": 0, "within": "100 km"}
    ship = {"orbit": ORBIT, "landing_speed": "4 m/s"}
    player = fly(sites.level([earth], ship, [pad], time_scale=3600))
    player.tap("RETURN")
    player.wait(60)
    player.look()
    place = player.flight.view.labels.placed[player.flight.cockpit.readout.objective.target]
    middle = player.app.window.surface.get_rect().center
    assert place.centerx == pytest.approx(middle[0], abs=30)
    assert place.centery < middle[1] - 60


def test_the_rock_that_will_be_hit_and_a_deployed_craft_are_named(fly):
    oncoming = ORBIT | {"true_anomaly": 250, "inclination": 180}
    rock = {"name": "Rock", "radius": "150 km", "solid": True, "orbit": oncoming}
    leave = {"type": "reach", "body": "Earth", "within": "20000 km", "deploy": "Relay"}
    stay = {"type": "orbit", "around": "Earth", "altitude": "400 km"}
    player = fly(sites.level([sites.EARTH, rock], {"orbit": ORBIT}, [leave, stay]))
    player.tap("RETURN")
    player.wait(5)
    player.look()
    assert {"rock", ("craft", 0)} <= player.flight.view.labels.placed.keys()


def test_a_still_of_a_standing_ship_has_ground_below_and_sky_above():
    ship = {"landed": {"on": "Mars", "longitude": 0}, "landing_speed": "4 m/s"}
    goal = {"type": "orbit", "around": "Mars", "altitude": "400 km"}
    level = level_from_document(sites.level([sites.MARS], ship, [goal]))
    picture = still(level, level.world(), (1024, 600))
    sky, soil = picture.get_at((640, 250)), picture.get_at((640, 480))
    assert sky.r > 150 and sky.b > 90
    assert soil.r > soil.g > soil.b and soil.b < sky.b


def test_an_oriented_orbit_marks_both_apsides_and_space_stops_before_the_first(fly):
    goal = {"type": "orbit", "around": "Earth", "periapsis": "8000 km", "apoapsis": "30000 km"}
    goal |= {"inclination": 30, "argument_of_periapsis": 90}
    orbit = {"around": "Earth", "semi_major_axis": "8000 km", "inclination": 30, "true_anomaly": 10}
    player = fly(sites.level([sites.EARTH], {"orbit": orbit}, [goal]))
    player.look()
    assert {("Pe", "apse", 0), ("Ap", "apse", 0)} <= player.flight.view.labels.placed.keys()
    lap = math.tau * math.sqrt(8000**3 / 398600.4418)
    assert player.flight.cockpit.next_stop.time == pytest.approx(lap * 80 / 360)


def test_a_hold_counts_down_beside_the_timer(fly):
    stay = {"type": "reach", "body": "Earth", "within": "20000 km", "hold": "100 s"}
    player = fly(sites.level([sites.EARTH], {"orbit": ORBIT}, [stay]))
    player.tap("RETURN")
    player.wait(105)
    assert {"Hold for", "1:38"} <= player.look().keys()
