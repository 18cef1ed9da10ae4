"""A pilot with human timing wins by the prompts alone, in bundled missions and in new ones."""

import pytest

from game.level import level_from_document, load_level
from game.level.catalogue import packs
from scripts.scripted_pilot import fly_by_prompts

LEARNERS = [
    entry.name
    for pack in packs()
    for entry in pack.entries
    if entry.path.parent.name in ("flight-school", "earth-and-moon")
]


def wins(level, runs):
    return sum(fly_by_prompts(level, seed, 120).mission.outcome == "won" for seed in range(runs))


@pytest.mark.parametrize("name", LEARNERS[:4])
def test_the_first_lessons_are_won_nine_times_in_ten(name):
    assert wins(load_level(name), 10) >= 9


@pytest.mark.parametrize("name", LEARNERS[4:])
def test_the_rest_of_flight_school_and_of_earth_and_moon_is_won(name):
    assert wins(load_level(name), 1) == 1


def planet(name, size, **phase):
    orbit = {"around": "Star", "semi_major_axis": size, **phase}
    return {"name": name, "mu": 0.002, "radius": 0.05, "orbit": orbit}


STAR = {"name": "Star", "mu": 1, "radius": 1}
UNSEEN = {
    "a tilted, higher orbit": (
        {"around": "Star", "semi_major_axis": 3, "inclination": 20},
        {"type": "orbit", "around": "Star", "radius": 7, "inclination": 5},
    ),
    "a fall to be saved from": (
        {"around": "Star", "periapsis": 0.6, "apoapsis": 9, "true_anomaly": 200},
        {"type": "orbit", "around": "Star", "radius": 3},
    ),
    "a dive at the primary": (
        {"around": "Star", "semi_major_axis": 6},
        {"type": "reach", "body": "Star", "within": 1.6},
    ),
    "planet to planet": (
        {"around": "Home", "semi_major_axis": 0.4},
        {"type": "reach", "body": "Away", "window_after": 60},
    ),
}


@pytest.mark.parametrize("case", UNSEEN)
def test_a_level_with_no_prompts_of_its_own_is_won(case):
    orbit, objective = UNSEEN[case]
    level = {
        "format": 1,
        "title": case,
        "system": {"G": 1, "bodies": [STAR, planet("Home", 40), planet("Away", 70)]},
        "time_scale": 0.5,
        "max_warp": 500,
        "ship": {"orbit": orbit, "acceleration": 0.08, "delta_v": 1},
        "objectives": [objective],
    }
    assert wins(level_from_document(level), 1) == 1


@pytest.mark.parametrize("name", ["hoop-dreams", "the-gauntlet"])
def test_the_prompts_lead_through_rings_that_hang_still_and_past_hazards(name):
    assert wins(load_level(name), 1) == 1


def test_a_station_that_passes_in_the_next_lane_is_met_by_a_hohmann_transfer():
    station = {"around": "Rock", "semi_major_axis": 1.5, "true_anomaly": 34}
    level = level_from_document(
        {
            "format": 1,
            "title": "Next lane",
            "system": {
                "G": 1,
                "bodies": [
                    {"name": "Rock", "mass": 1, "radius": 0.5},
                    {"name": "Dock", "radius": 0.001, "orbit": station},
                ],
            },
            "time_scale": 0.1,
            "max_warp": 100,
            "ship": {
                "orbit": {"around": "Rock", "semi_major_axis": 1},
                "acceleration": 1,
                "delta_v": 2,
            },
            "objectives": [{"type": "rendezvous", "body": "Dock", "within": 0.1, "speed": 0.015}],
        }
    )
    world = fly_by_prompts(level, 0, 60)
    assert world.mission.outcome == "won"
    assert world.path(world.mission.ship).spent(world.time) < 1.2 * 0.1817
