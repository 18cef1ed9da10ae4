import math

import pytest

from game.level.ideal import ideal_delta_v
from tests.level.documents import EARTH, MOON, MU_EARTH, level

GEO = {"type": "orbit", "around": "Earth", "radius": "42164 km"}
RAISE = {"type": "orbit", "around": "Earth", "apoapsis": "42164 km"}
STATION = {"moon__mu": None, "moon__orbit__semi_major_axis": "42164 km"}
NEAR = {"type": "reach", "body": "Moon", "within": "10 km"}
DOCK = {"type": "rendezvous", "body": "Moon", "within": "1 km", "speed": 1}
LOW_MOON = {"type": "orbit", "around": "Moon", "altitude": "100 km"}
PLANETS = {
    "bodies": [
        {"name": "Sun", "mu": "132712e6 km3/s2", "radius": "1 R_sun"},
        {**EARTH, "orbit": {"around": "Sun", "semi_major_axis": "149.6e6 km"}},
        {
            "name": "Mars",
            "mu": "42828 km3/s2",
            "radius": "3396 km",
            "orbit": {"around": "Sun", "semi_major_axis": "227.9e6 km"},
        },
    ]
}
TO_MARS = {"type": "reach", "body": "Mars"}


@pytest.mark.parametrize(
    ("objectives", "changes", "delta_v"),
    [
        ([GEO], {}, 3893),
        ([RAISE], {}, 2426),
        ([RAISE, GEO], {}, 3893),
        ([{**GEO, "radius": "6678 km"}], {"ship__orbit__semi_major_axis": "42164 km"}, 3893),
        # The turn of 28.5 degrees is made in the second burn, from 1,608 to 3,075 m/s.
        ([{**GEO, "inclination": 0}], {"ship__orbit__inclination": 28.5}, 2426 + 1830),
        ([NEAR], STATION, 2426),
        ([DOCK], STATION, 3893),
        ([NEAR, DOCK], STATION, 3893),
        ([{"type": "escape", "from": "Earth"}], {}, (2**0.5 - 1) * math.sqrt(MU_EARTH / 6678e3)),
        # Arriving at 830 m/s, capture at 1,837 km takes the ship from 2,455 to 1,634 m/s.
        ([LOW_MOON], {}, 3107 + 821),
        ([{"type": "reach", "body": "Moon"}, LOW_MOON], {}, 3107 + 821),
        (
            [{**GEO, "radius": "6678 km"}],
            {"ship__orbit": {"around": "Moon", "altitude": "100 km"}},
            3107 + 821,
        ),
        # An excess of 2,943 m/s from a parking orbit of 6,678 km.
        ([TO_MARS], {"system": PLANETS}, 3590),
        ([{"type": "escape", "from": "Earth"}, TO_MARS], {"system": PLANETS}, 3590),
    ],
)
def test_the_ideal_is_the_textbook_figure(objectives, changes, delta_v):
    assert ideal_delta_v(level(objectives=objectives, **changes)) == pytest.approx(delta_v, abs=1.5)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"objectives": [NEAR], "moon__mu": None, "moon__orbit__eccentricity": 0.8},
        {"objectives": [NEAR], "moon__mu": None, "moon__orbit__inclination": 180},
        {"objectives": [DOCK], "moon__mu": None, "moon__orbit__semi_major_axis": "6678 km"},
        {"objectives": [{"type": "reach", "body": "Moon"}, GEO]},
    ],
    ids=["free flight", "comet", "retrograde", "phasing", "assist"],
)
def test_there_is_no_figure_where_timing_or_an_assist_decides(changes):
    assert ideal_delta_v(level(**changes)) is None


@pytest.mark.parametrize(
    "changes",
    [
        {"objectives": [GEO], "time_limit": "3 h"},
        {"objectives": [DOCK], **STATION, "moon__orbit__inclination": 9},
        {
            "objectives": [DOCK],
            **STATION,
            "moon__orbit__eccentricity": 0.24,
            "moon__orbit__semi_major_axis": "10000 km",
        },
        {
            "objectives": [GEO],
            "ship__orbit": {"around": "Moon", "periapsis": "2000 km", "apoapsis": "90000 km"},
        },
    ],
    ids=["too little time", "tilted station", "eccentric station", "no ellipse"],
)
def test_there_is_no_figure_that_could_not_be_flown(changes):
    assert ideal_delta_v(level(**changes)) is None


def test_a_time_limit_that_holds_the_transfer_keeps_its_figure():
    assert ideal_delta_v(level(objectives=[GEO], time_limit="6 h")) == pytest.approx(3893, abs=1.5)


def test_there_is_no_figure_by_way_of_a_body_that_has_no_mass():
    marker = {"name": "Marker", "radius": "1 km", "orbit": MOON["orbit"]}
    laps = {"around": "Marker", "semi_major_axis": "9000 km", "mu": "4000 km3/s2"}
    bodies = [EARTH, marker, {"name": "Moon", "radius": "1 km", "orbit": laps}]
    assert ideal_delta_v(level(system__bodies=bodies, objectives=[DOCK])) is None
