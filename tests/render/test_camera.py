import numpy as np
import pytest

from game.level import load_level
from game.pilot.cockpit import Assists
from game.render.camera import Aim, Camera
from tests.render.flights import Flight, level

MIDDLE = np.array([512, 300])


def test_the_ship_and_the_whole_band_are_framed_clear_of_the_hud():
    flight = Flight(level())
    for angle in np.linspace(0, 6.28, 60):
        rim = flight.stage.point(
            flight.body("Earth"), 21e6 * np.array([np.cos(angle), np.sin(angle), 0])
        )
        assert flight.surface.get_rect().collidepoint(rim)
        assert not any(panel.collidepoint(rim) for panel in flight.view.panels)
    assert 21e6 * flight.stage.zoom > 0.35 * 600


def test_the_player_takes_over_and_can_hand_back():
    flight = Flight(level())
    flight.settle()
    framed, before = flight.view.camera.span, flight.ship
    flight.view.camera.pan(40, -25)
    flight.show()
    assert flight.ship - before == pytest.approx([40, -25])
    flight.cockpit.assists = Assists(ease_engine=False)
    flight.burn(80)
    flight.settle()
    assert flight.view.camera.span == pytest.approx(framed)
    flight.view.camera.release()
    flight.settle()
    assert flight.view.camera.span > framed
    assert flight.stage.point(flight.body("Earth")) == pytest.approx(MIDDLE)


def test_zooming_in_ends_on_the_ships_hull():
    flight = Flight(level())
    flight.view.camera.zoom(1e9)
    flight.settle()
    assert flight.view.camera.span < 100
    assert flight.ship == pytest.approx(MIDDLE, abs=1)


def test_nothing_jitters_beside_the_hull_at_neptunes_distance():
    """A buoy 20 m outside the ship's orbit stays 20 m away, to a twentieth of a pixel."""
    orbit = {"around": "Sun", "semi_major_axis": 4.5e12, "true_anomaly": 37}
    buoy = {"name": "Buoy", "radius": 1, "orbit": orbit | {"semi_major_axis": 4.5e12 + 20}}
    sun = {"name": "Sun", "mass": "1 M_sun", "radius": "696000 km"}
    flight = Flight(level(orbit, system={"name": "Far", "bodies": [sun, buoy]}, objectives=[]))
    flight.view.look_at("ship")
    flight.view.camera.hold_span(100)
    flight.settle()
    for _ in range(12):
        flight.coast(1)
        flight.show()
        assert flight.ship.tolist() == MIDDLE.tolist()
        gap = np.hypot(*(flight.stage.point(flight.body("Buoy")) - MIDDLE))
        assert gap == pytest.approx(20 * 6, abs=0.05)


def test_focus_visits_every_body_once_and_comes_back():
    flight = Flight(load_level("sol"))
    visited = []
    while not visited or visited[-1] is not None:
        flight.view.cycle_focus()
        visited.append(flight.view.camera.focus)
    names = [flight.world.rails.name(body) for body in visited[1:-1]]
    assert visited[0] == "ship" and len(set(names)) == len(flight.world.rails.centres) - 1
    assert names[:5] == ["Sun", "Mercury", "Venus", "Earth", "Moon"]
    flight.view.cycle_focus(-1)
    assert flight.view.camera.focus == visited[-2]


def test_a_change_of_focus_slides_and_arrives_within_two_seconds_however_far():
    camera, size = Camera(1, 1e15), (1024, 600)
    camera.follow(0, Aim(1, 1e3), size, None)
    camera.look_at(2)
    offsets = []
    for _ in range(120):
        camera.follow(1 / 60, Aim(2, 1e3), size, lambda a, b: (4.5e12, 0, 0))
        offsets.append(camera.offset[0] * 600 / 1e3)
    assert offsets == sorted(offsets, reverse=True)
    assert offsets[0] > 300 and offsets[-1] < 0.1


def test_the_easing_does_not_depend_on_the_frame_rate():
    def span_after_a_fifth_of_a_second(frames):
        camera = Camera(1, 1e9)
        camera.follow(0, Aim(1, 1e3), (800, 600), None)
        for _ in range(frames):
            camera.follow(0.2 / frames, Aim(1, 1e6), (800, 600), None)
        return camera.span

    assert span_after_a_fifth_of_a_second(6) == pytest.approx(span_after_a_fifth_of_a_second(29))


def test_tilting_foreshortens_the_plane_and_lifts_its_pole():
    camera = Camera(600, 600)
    camera.follow(0, Aim(1, 600), (1024, 600), None)
    camera.turn(0, -200)  # one radian
    seen = camera.projection((1024, 600)).vectors(np.eye(3))
    assert seen == pytest.approx(np.array([[1, 0], [0, -np.cos(1)], [0, -np.sin(1)]]))


def test_a_reload_keeps_the_camera_on_the_same_body():
    moon = {
        "name": "Moon",
        "mass": 7e22,
        "radius": 1e6,
        "orbit": {"around": "Earth", "period": "27 d"},
    }
    rock = moon | {"name": "Rock", "mass": 1e15, "orbit": {"around": "Earth", "period": "3 d"}}
    flight = Flight(level(extras={"bodies": [moon]}))
    flight.view.look_at(flight.body("Moon"))
    flight.view.camera.hold_span(5e7)
    edited = level(extras={"bodies": [rock, moon]})
    flight.view.restart(edited, world := edited.world())
    assert world.rails.name(flight.view.camera.focus) == "Moon"
    assert flight.view.camera.chosen_span == 5e7
