import itertools
import math

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import load_level
from game.render.bodies import shading
from game.render.draw import raster, text
from game.render.draw.canvas import Pen
from game.render.flight import paths
from game.render.flight.frame import Frame, Ghost, Options, TimerRow
from game.render.ui.backdrop import backdrop
from game.render.ui.theme import HULL, STANDARD, theme_for
from game.sim.readout import read
from tests.render.flights import EARTH, Flight, level, near
from tests.render.test_conics import miss

MOON = {
    "name": "Moon",
    "mu": "4902.8 km3/s2",
    "radius": "1737 km",
    "orbit": {"around": "Earth", "semi_major_axis": "384400 km"},
}
ELLIPSE = {"around": "Earth", "periapsis": "9000 km", "apoapsis": "15000 km", "true_anomaly": 60}
DOOMED = {"around": "Earth", "periapsis": "3000 km", "apoapsis": "15000 km", "true_anomaly": 180}


@pytest.fixture
def written(monkeypatch):
    """Every string that is drawn."""
    strings, render = [], text.render
    monkeypatch.setattr(text, "render", lambda *args: strings.append(args[0]) or render(*args))
    return strings


def test_the_ship_apsides_and_band_are_where_the_orbit_puts_them():
    flight = Flight(level(ELLIPSE))
    picture, per_km = flight.show(), flight.stage.zoom * 1000
    assert near(picture, (512 + 9_000 * per_km, 300), STANDARD.path, reach=0)
    assert near(picture, (512 - 15_000 * per_km, 300), STANDARD.path, reach=0)
    r = 11_250 / (1 + 0.25 * 0.5) * per_km
    assert near(picture, (512 + r / 2, 300 - r * math.sqrt(3) / 2), HULL)
    greenness = picture[512, 300:, 1].astype(int) - picture[512, 300:, 2]
    band = np.flatnonzero(greenness > 3) / per_km
    band = band[band > 7000]
    assert (band.min(), band.max()) == pytest.approx((19_000, 21_000), abs=2 / per_km)


def test_heights_are_altitudes_or_radii_as_asked(written):
    flight = Flight(level(ELLIPSE))
    assert {"2,629 km", "8,629 km", "13,629 km ± 1,000 km"} <= set(written)
    flight.show(options=Options(altitudes=False))
    assert {"9,000 km", "15,000 km", "20,000 km ± 1,000 km"} <= set(written)


def test_a_circle_reads_circular_and_has_no_apsis_markers(written):
    Flight(level())
    assert "circular" in written and "Pe" not in written and "Ap" not in written


def test_a_system_with_its_own_g_shows_no_units(written):
    Flight(load_level("halcyon"))
    assert not [line for line in written if line.endswith((" km", " m/s", " m", " AU"))]


def test_a_loop_around_a_moving_moon_is_a_loop():
    low = {"around": "Moon", "semi_major_axis": "3000 km"}
    flight = Flight(level(low, system={"name": "Pair", "bodies": [EARTH, MOON]}, objectives=[]))
    stage, leg = flight.stage, flight.cockpit.readout.forecast.legs[0]
    offsets = paths.trace_leg(stage.projection, leg, stage.place(leg.primary))
    assert np.linalg.norm(offsets, axis=1) == pytest.approx(3e6, rel=1e-3)
    assert offsets[-1] == pytest.approx(offsets[0], abs=3e3)


@pytest.mark.parametrize("span", [1e2, 1e4, 1e6, 1e8])
def test_the_path_drawn_is_within_a_pixel_of_the_path_then_flown(span):
    flight = Flight(level(ELLIPSE, extras={"bodies": [MOON]}))
    leg = flight.cockpit.readout.forecast.legs[0]
    flight.coast(1234)
    flight.view.look_at("ship")
    flight.view.camera.hold_span(span)
    flight.settle()
    projection, place = flight.stage.projection, flight.stage.place(leg.primary)
    assert (
        miss(projection.points(paths.trace_leg(projection, leg, place) + place), flight.ship) < 0.5
    )


def test_between_two_ticks_the_ship_is_between_its_two_places():
    flight = Flight(level(objectives=[]), reduced_motion=True)
    flight.coast(1, warp=2000)
    picture = flight.show(time=1000.0)
    angle, r = 1000 * math.sqrt(398600.4418 / 1e4**3), 1e7 * flight.stage.zoom
    assert near(picture, (512 + r * math.cos(angle), 300 - r * math.sin(angle)), HULL)


def test_a_target_off_the_screen_gets_an_arrow_on_its_side():
    reach = [{"type": "reach", "body": "Moon"}]
    flight = Flight(level(extras={"bodies": [MOON]}, objectives=reach))
    assert ("arrow", "target") not in flight.view.labels.placed
    flight.view.camera.zoom(8)
    flight.settle()
    assert flight.view.labels.placed["arrow", "target"].x > 850


def test_an_orbit_too_small_to_see_gets_a_close_up():
    reach = [{"type": "reach", "body": "Moon"}]
    far, close = Flight(level(extras={"bodies": [MOON]}, objectives=reach)), Flight(level())
    assert len(far.view.panels) == len(close.view.panels) + 1


def test_every_planet_is_visible_with_the_whole_system_in_view():
    flight = Flight(load_level("sol"), hud=False)
    flight.view.look_at(flight.body("Sun"))
    flight.view.camera.hold_span(1e13)
    picture = flight.settle()
    for name in ("Sun", "Jupiter", "Saturn", "Uranus", "Neptune"):
        x, y = (int(part) for part in flight.stage.point(flight.body(name)))
        assert (picture[x - 6 : x + 7, y - 6 : y + 7].max(axis=2) > 90).sum() > 50, name


@pytest.mark.parametrize("size", [(1024, 600), (1080, 1920), (1920, 1080), (3840, 2160)])
@pytest.mark.parametrize("interface_scale", [1, 2])
def test_no_panels_or_labels_overlap_at_any_size(size, interface_scale):
    long = "Μακρύς τίτλος и длинное название " * 2
    goals = [{"type": "reach", "body": "Mars", "text": long}] * 9
    medals = {"delta_v": {"gold": 5000}}
    flight = Flight(
        level(system="sol", title=long, objectives=goals, medals=medals, time_limit=1e9), size
    )
    flight.show(
        options=Options(theme_for(size, interface_scale)),
        prompt="Hold {prograde} and " + long * 9,
        keys={"prograde": "W"},
        timer_rows=(TimerRow(long, long, STANDARD.gold),) * 9,
        ghosts=(Ghost("Best", flight.cockpit.readout.primary, flight.cockpit.readout.state),),
    )
    areas = [*flight.view.panels, *flight.view.labels.placed.values()]
    assert len(flight.view.labels.placed) >= 5
    assert all(flight.surface.get_rect().contains(area) for area in areas)
    assert not [pair for pair in itertools.combinations(areas, 2) if pair[0].colliderect(pair[1])]


def test_a_ghost_is_drawn_with_its_own_orbit():
    flight, other = Flight(level()), read(level(ELLIPSE).world())
    before, after = flight.show(), flight.show(ghosts=(Ghost("Best", other.primary, other.state),))
    apoapsis = int(512 - 15e6 * flight.stage.zoom)
    assert (after != before)[apoapsis - 1 : apoapsis + 2, 300].any()
    assert ("ghost", "Best") in flight.view.labels.placed


def test_the_advised_transfer_ends_in_the_band(written):
    flight = Flight(level())
    assert {"Burn prograde now", "Next burn"} <= set(written)
    assert near(flight.show(), (512 - 20e6 * flight.stage.zoom, 300), STANDARD.plan, reach=5)


def test_a_pickup_is_gone_once_it_is_taken(written):
    orbit = {
        "around": "Earth",
        "semi_major_axis": "10000 km",
        "inclination": 180,
        "true_anomaly": -60,
    }
    tank = {"name": "Tank", "radius": 1, "orbit": orbit, "fuel": {"delta_v": 9, "within": 1e5}}
    flight = Flight(level(extras={"bodies": [tank]}))
    assert flight.body("Tank") in flight.view.labels.placed
    flight.coast(20, warp=100)
    flight.show()
    assert flight.body("Tank") not in flight.view.labels.placed and "Refuelled" in written


def test_meeting_an_objective_is_called_out(written):
    flight = Flight(level())
    while flight.cockpit.readout.orbit.apoapsis < 19.9e6:
        flight.burn(1)
    flight.coast(1)
    flight.show()
    assert "Perfect burn" in written


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_crash_shakes_the_picture_unless_motion_is_reduced(reduced_motion, written):
    flight = Flight(level(DOOMED), reduced_motion=reduced_motion)
    assert "Impact" in written
    flight.coast(100, warp=100)
    still = np.array_equal(flight.show(), flight.show())
    assert flight.cockpit.readout.outcome == "crashed"
    assert (flight.stage.projection.middle.tolist() == [512, 300]) == reduced_motion
    assert reduced_motion or not still


def test_drawing_does_not_change_the_flight():
    watched, unwatched = (Flight(level(extras={"bodies": [MOON]})) for _ in range(2))
    for _ in range(10):
        for flight in (watched, unwatched):
            flight.burn(2)
            flight.coast(1, warp=300)
        watched.show()
    assert watched.cockpit.readout.state == unwatched.cockpit.readout.state


@pytest.mark.parametrize("depth", [16, 24])
def test_a_surface_of_another_format_gets_the_same_picture(depth):
    flight, other = Flight(level()), pygame.Surface((1024, 600), 0, depth)
    picture = flight.show()
    flight.view.draw(
        other, Frame(flight.cockpit.readout, flight.cockpit.cue, options=flight.options)
    )
    assert np.abs(pygame.surfarray.array3d(other) - picture.astype(int)).mean() < 5


@settings(max_examples=25)
@given(
    st.sampled_from(["sol", "halcyon", "kepler-16"]),
    st.lists(st.tuples(st.integers(0, 30), st.floats(-90, 90), st.floats(-900, 900)), max_size=4),
)
def test_no_camera_move_fails_or_compiles_a_kernel_again(name, moves):
    flight = Flight(load_level(name), (320, 200))
    for focus, notches, drag in moves:
        flight.view.cycle_focus(focus)
        flight.view.camera.zoom(notches)
        flight.view.camera.turn(drag, drag)
        flight.view.camera.pan(drag / 9, 0)
        flight.burn(1)
        flight.settle()
        assert np.isfinite(flight.ship).all()
    for kernel in (raster.stroke, raster.glows, raster.polygon, shading.globe):
        assert len(kernel._compiled.signatures) == 1


def test_a_body_on_an_open_orbit_has_its_hyperbola_drawn_behind_and_ahead():
    orbit = {"around": "Earth", "periapsis": "30000 km", "eccentricity": 2}
    visitor = {"name": "Visitor", "mu": 1, "radius": "1 km", "orbit": orbit}
    flight = Flight(level(system={"name": "Home", "bodies": [EARTH, visitor]}), hud=False)
    flight.view.camera.hold_span(1.6e8)
    picture, sky = flight.settle().astype(int), pygame.surfarray.array3d(backdrop((1024, 600)))

    def brightness(anomaly, eccentricity=2):
        r = 3e7 * (1 + eccentricity) / (1 + eccentricity * math.cos(anomaly))
        at = flight.stage.point(
            flight.body("Earth"), (r * math.cos(anomaly), r * math.sin(anomaly), 0)
        )
        x, y = map(int, at)
        return (picture - sky)[x - 1 : x + 2, y - 1 : y + 2].max()

    assert brightness(-1.1) > 1.5 * brightness(1.1) > 15
    assert brightness(-1.1, eccentricity=3) == 0


def test_the_orbit_of_a_pair_is_drawn_whichever_member_is_named_first():
    def body(name, around, size):
        orbit = {"around": around, "semi_major_axis": size}
        return {"name": name, "mu": "500 km3/s2", "radius": "10 km", "orbit": orbit}

    bodies = [EARTH, body("A", "Earth", "100000 km"), body("B", "A", "500 km")]
    bodies.append(body("C", ["A", "B"], "2000 km") | {"mu": 1})
    flight = Flight(level(system={"name": "Home", "bodies": bodies}), hud=False)
    flight.view.camera.hold_span(3e8)
    flight.settle()
    pair = flight.body("A"), flight.body("B")
    for named in (pair, pair[::-1]):
        flight.surface.fill("black")
        flight.view._scenery.orbits.draw(flight.stage, named, Pen(HULL, 3))
        behind = flight.stage.point(flight.body("Earth"), (0, -1e8, 0))
        assert near(pygame.surfarray.array3d(flight.surface), behind, HULL)
