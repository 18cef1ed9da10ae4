import json
import math
from datetime import datetime

import numpy as np
import pytest

from game.errors import UserError
from game.level import level_from_document
from game.level.importers import import_level
from game.level.importers.ephemerides import frames
from game.pilot.plan import fly_plan
from game.pilot.solver import solve
from tests.level.importers.samples import (
    AU,
    CERES,
    CERES_ELEMENTS,
    DAY,
    KINDS,
    OMM,
    OMM_FILES,
    OTHER_TLE,
    TLE,
    horizons,
    vectors,
)
from tests.support import run, shared

STATE = np.array([*CERES.values()]).reshape(2, 3) * [[AU], [AU / DAY]]  # km, km/s
OBLIQUITY = math.radians(84381.448 / 3600)
COS, SIN = math.cos(OBLIQUITY), math.sin(OBLIQUITY)
TO_EQUATOR = np.array([[1, 0, 0], [0, COS, -SIN], [0, SIN, COS]])
# Standish (1982): from FK4 at B1950 to FK5 at J2000.
FK4_TO_FK5 = np.array(
    [
        [0.9999256782, -0.0111820611, -0.0048579477],
        [0.0111820610, 0.9999374784, -0.0000271765],
        [0.0048579479, -0.0000271474, 0.9999881997],
    ]
)


@pytest.fixture
def imported(tmp_path):
    def imported(text, name=None):
        (path := tmp_path / "data").write_text(text, encoding="utf-8")
        return level_from_document(import_level(path, name)[0])

    return imported


def state_of(level, name=None, around=None, time=0.0):
    """In km and km/s: by default, of the last objective's body from its primary."""
    rails = level.world().rails
    bodies = {rails.name(centre): centre for centre in rails.centres}
    body = bodies[name or level.document["objectives"][-1]["body"]]
    return np.array(rails.state(body, time, bodies[around] if around else rails.parent(body))) / 1e3


def assert_near(state, expected, km):
    assert np.linalg.norm(state[0] - expected[0]) < km
    assert np.linalg.norm(state[1] - expected[1]) < km * 2e-7 + 1e-9


@pytest.mark.parametrize("layout", ["csv", "labelled", "bare"])
@pytest.mark.parametrize("figures", [CERES, CERES_ELEMENTS], ids=["vectors", "elements"])
def test_elements_and_vectors_put_ceres_in_one_place_in_any_layout(imported, figures, layout):
    level = imported(horizons(figures, layout))
    assert_near(state_of(level), STATE, km=0.01)
    assert (level.document["start_time"], level.warnings) == ("2022-06-10T00:00:00", ())


@pytest.mark.parametrize(
    "text",
    [
        horizons(vectors(*STATE.flat), units="KM-S"),
        horizons(vectors(*STATE[0], *STATE[1] * DAY), units="KM-D"),
        horizons(
            CERES_ELEMENTS | {"QR": CERES_ELEMENTS["QR"] * AU},
            units="KM-S, deg, Julian Day Number (Tp)",
            gm="1.3271244004127939E+11 km^3/s^2",
        ),
        horizons(vectors(*(STATE @ TO_EQUATOR.T).flat), units="KM-S", frame="ICRF"),
        horizons(frame="ICRF/J2000.0\nCoordinate systm: Ecliptic and Mean Equinox of Epoch"),
        json.dumps({"signature": {}, "result": horizons()}),
        horizons().replace(",", ";").replace(".", ",").replace("A,D,", "A.D."),
        horizons().replace(", A.D. 2022-Jun-10 00:00:00.0000", ""),
    ],
    ids=["km-s", "km-d", "km elements", "equator", "old", "api", "european", "julian day"],
)
def test_any_units_and_plane_give_the_same_place(imported, text):
    level = imported(text)
    assert_near(state_of(level), STATE, km=0.01)
    assert level.document["start_time"] == "2022-06-10T00:00:00"


def test_the_frame_of_1950_is_brought_to_2000(imported):
    old = STATE @ TO_EQUATOR.T @ FK4_TO_FK5
    level = imported(horizons(vectors(*old.flat), units="KM-S", frame="FK4/B1950.0"))
    assert_near(state_of(level), STATE, km=1500)  # Under an arcsecond; precession is 4.6e6 km.


def test_the_suns_equator_leans_as_carrington_found():
    x, y, z = frames.body_equator("Sun", datetime(2000, 1, 1))[:, 2]
    assert math.degrees(math.acos(z)) == pytest.approx(7.25, abs=0.01)
    assert math.degrees(math.atan2(x, -y)) == pytest.approx(75.76, abs=0.01)


def test_precession_moves_theta_persei_as_meeus_works_it():
    def toward(ascension, declination):
        a, d = np.radians([ascension, declination])
        return np.array([np.cos(d) * np.cos(a), np.cos(d) * np.sin(a), np.sin(d)])

    then = frames.equator_of(datetime(2028, 11, 13, 4, 33, 36)) @ toward(41.547214, 49.348483)
    assert TO_EQUATOR @ then == pytest.approx(toward(41.054063, 49.227750), abs=3e-8)


def test_figures_from_the_barycentre_are_moved_to_the_sun(imported):
    level = imported(horizons(centre="Solar System Barycenter (0)"))
    # In mid 2022 the Sun was 1.95 of its radii from the barycentre, opposite Jupiter.
    shift, jupiter = state_of(level)[0] - STATE[0], state_of(level, "Jupiter")[0]
    assert np.linalg.norm(shift) / 695_700 == pytest.approx(1.95, abs=0.05)
    assert shift @ jupiter > 0.9 * np.linalg.norm(shift) * np.linalg.norm(jupiter)


def test_an_asteroid_seen_from_the_earth_still_circles_the_sun(imported):
    earth = state_of(imported(horizons()), "Earth")
    level = imported(horizons(vectors(*(STATE - earth).flat), units="KM-S", centre="Earth (399)"))
    assert_near(state_of(level), STATE, km=0.01)


def test_a_body_that_sol_has_is_moved_and_not_doubled(imported):
    level = imported(KINDS["planet"])
    assert_near(state_of(level, "Mars"), [[1.6e8, -1.3e8, -6.7e6], [16.2, 20.8, 0.04]], km=0.01)
    assert list(level.document["extras"]) == ["amend"]


def test_ceres_keeps_to_its_real_path_for_a_month(imported):
    level = imported(shared("reference/ephemerides/ceres_elements_range.txt").read_text())
    july = np.array([-1.128387470845915, 2.311682815778683, 0.2809145935195726]) * AU
    assert np.linalg.norm(state_of(level, time=30 * DAY)[0] - july) < 1000


@pytest.mark.parametrize("text", [TLE, *OMM_FILES.values()], ids=["tle", *OMM_FILES])
def test_a_satellite_starts_where_the_sgp4_report_has_it(imported, text):
    level = imported(text)
    teme = [[7022.46529266, -1400.08296755, 0.03995155], [1.893841015, 6.405893759, 4.534807250]]
    date = datetime(2000, 6, 27, 18, 50, 19, 733568)
    assert state_of(level) @ frames.equator_of(date) == pytest.approx(np.array(teme), abs=1e-4)
    assert abs((level.date(0) - date).total_seconds()) < 1e-3
    assert level.document["objectives"][-1]["body"] == "VANGUARD 1"


@pytest.mark.parametrize("name", ["molniya 2-14", "8195", "08195"])
def test_one_of_several_satellites_is_chosen_by_name_or_number(imported, name):
    assert imported(TLE + OTHER_TLE, name).title == "Mission to MOLNIYA 2-14"


def test_the_only_object_of_a_file_can_be_renamed(imported):
    assert imported(TLE.partition("\n")[2], "Grapefruit").title == "Mission to Grapefruit"


def omm(**changes):
    return json.dumps(OMM | changes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TLE + OTHER_TLE, '--name: "VANGUARD 1 (5)", "MOLNIYA 2-14 (8195)"'),
        (TLE.replace("34.2682", "34.2683"), ":3:69: error: This line does not fit its checksum"),
        (TLE.replace("  ", " "), "with all of its spaces"),
        (TLE.rpartition("2 00005")[0], "Copy both lines"),
        (omm(EPOCH="06/07/2000 18:50"), "In EPOCH: Write the date as"),
        (omm(ECCENTRICITY=1.5), "In ECCENTRICITY"),
        (omm(INCLINATION=None), "In INCLINATION: It is missing"),
        (omm(REF_FRAME="ITRF"), "a set for SGP4"),
        (omm(MEAN_MOTION=19.5, ECCENTRICITY=0), "decayed"),
        (horizons({key: CERES[key] for key in "XYZ"}), "lacks VX, VY, VZ. Ask Horizons"),
        (horizons()[:-20], "cut short"),
        ("$$SOE" + horizons().partition("$$SOE")[2], "header is missing"),
        ("JPL/HORIZONS\nMultiple major-bodies match", "EPHEM_TYPE=ELEMENTS"),
        (horizons(centre="Vesta (2000004)"), "500@10"),
        (horizons().replace("BODY CENTER", "Palomar"), "site on the surface"),
        (horizons(frame="Galactic"), "REF_PLANE=ECLIPTIC"),
        (horizons(units="KM-S"), "Check their units"),
        (horizons(target="Sun (10)"), "stands still"),
    ],
    ids=lambda value: value[:20] if len(value) < 60 else "",
)
def test_a_file_that_gives_no_orbit_says_what_to_do(imported, text, words):
    with pytest.raises(UserError) as refusal:
        imported(text)
    assert words in str(refusal.value)


def test_a_real_observer_table_says_what_to_ask_for(tmp_path):
    table = shared("reference/ephemerides/ceres_ephemerides_single.txt")
    result = run("import", table, "-o", tmp_path / "level.json")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "observer table" in result.stderr
    assert "EPHEM_TYPE=ELEMENTS or VECTORS" in result.stderr


@pytest.mark.parametrize("text", [horizons(), TLE, KINDS["comet"]], ids=["Ceres", "TLE", "comet"])
def test_an_imported_mission_can_be_won_but_not_by_waiting(imported, text):
    level = imported(text)
    won, idle = solve(level, show=True).world, level.world()
    fly_plan(idle, [], won.time, level.max_warp)
    assert (won.mission.outcome, idle.mission.outcome) == ("won", "flying")
