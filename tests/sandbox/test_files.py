"""Scenario and universe files."""

import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.errors import UserError
from game.sandbox.catalogue import find_scenario, load_scenario, save_scenario, saved
from game.sim.components import Look

SAMPLES = Path(__file__).parent / "samples"
UNIVERSE = (SAMPLES / "pair.txt").read_text("utf-8")
SCENARIO = (SAMPLES / "format1.json").read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="pair.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_scenario(tmp_path / name)

    return write_and_load


def test_a_universe_is_read_as_written(load):
    universe = load(UNIVERSE)
    assert (universe.width, universe.centre, universe.G) == (10, (5, 5, 0), 2.5)
    assert [
        (b.name, b.look.color, b.mass, b.radius, b.position, b.velocity) for b in universe.bodies
    ] == [
        ("Big one", (255, 200, 0), 4, 0.2, (5, 5, 0), (0, -0.25, 0)),
        ("Småll", (40, 90, 255), 0.5, 0.05, (7.5, 5, 0), (0.125, 2, 0)),
    ]


@pytest.mark.parametrize(
    "content",
    [
        UNIVERSE.encode("utf-8-sig"),
        UNIVERSE.replace("\n", "\r\n").encode("utf-16"),
        UNIVERSE.replace("−", "-").encode("cp1252"),
        UNIVERSE.replace("\n", " \r\r"),
        UNIVERSE.replace(", ", ","),
        UNIVERSE.replace(", ", "\t"),
        UNIVERSE.replace(", ", "  "),
        UNIVERSE.replace(", ", "; ").replace(".", ","),
        UNIVERSE.replace(".", ","),
        "# A note\n" + UNIVERSE.strip(),
    ],
    ids=range(10),
)
def test_a_universe_as_people_save_it_reads_the_same(load, content):
    assert load(content) == load(UNIVERSE)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("10\n", "wide\n", 1, "width"),
        ("2.5\n", "0\n", 2, "gravity"),
        (">Big", "Big", 3, '">"'),
        (">Big one", ">", 3, "name"),
        ("255, 200, 0", "256, 200, 0", 4, "0 to 255"),
        ("\n4\n", "\n-4\n", 5, 'mass of "Big one"'),
        ("\n4\n", "\n1,374\n", 5, "ambiguous"),
        ("\n5, 5", "\n5, nan", 7, "finite"),
        ("\n5, 5", "\n5, 5, 5", 7, "position"),
        ("0.125, 2\n", "", 13, 'velocity of "Småll"'),
        (UNIVERSE, "", 1, "ends too soon"),
    ],
    ids=range(11),
)
def test_a_bad_line_of_a_universe_is_named(load, old, new, line, words):
    with pytest.raises(UserError, match=rf"pair\.txt:{line}:.*{words}"):
        load(UNIVERSE.replace(old, new, 1))


def test_a_universe_of_too_many_bodies_is_refused(load):
    with pytest.raises(UserError, match="limit is 5,000"):
        load("1\n1\n" + ">a\n0,0,0\n1\n1\n0,0\n0,0\n" * 5001)


def test_the_kind_of_a_file_is_told_from_what_it_holds(load):
    assert load(UNIVERSE, "pair.json") == load(UNIVERSE)
    assert load(SCENARIO, "ring.txt") == load(SCENARIO, "ring.json")


def test_format_1_opens():
    ring = load_scenario(SAMPLES / "format1.json")
    assert (ring.name, ring.softening, ring.integrator) == ("Småll ring", 1e5, "leapfrog")
    assert (ring.width, ring.centre, ring.time_scale, ring.dt) == (1e9, (0, 1e6, 0), 86400, 600)
    home, speck, *disc = ring.bodies
    assert home.look == Look("gas", (58, 123, 213), (1, 2, 3), (255, 255, 255), (1.5, 2), 7)
    assert (speck.position, speck.velocity, speck.dust) == ((4e8, 0, 1000), (0, 1000, 0), True)
    assert [grain.mass for grain in disc] == [1e19] * 20
    for grain in disc:
        radius, velocity = math.hypot(*grain.position), np.subtract(grain.velocity, home.velocity)
        assert 1e8 <= radius <= 2e8
        assert np.cross(grain.position, velocity)[2] == pytest.approx(
            math.sqrt(ring.G * 6e24 * radius), rel=1e-4
        )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"format": 1', '"format": 2', "Update Twoburn"),
        ('"softening"', '"softning"', r':6:3: .*\n.*Did you mean "softening"'),
        ('"leapfrog"', '"leapfrg"', 'Did you mean "leapfrog"'),
        ('"mass": 0', '"mass": -1', r"bodies\[1\]\.mass"),
        ('"velocity": [0, -12.5],', "", '"velocity" is missing'),
        ('"Speck"', '"Home"', 'Two bodies are called "Home"'),
        ('"around": "Home"', '"around": "Hom"', 'Did you mean "Home"'),
        ('"count": 20', '"count": 4999', "limit is 5,000"),
        ('"2e5 km"', '"2e4 km"', "Swap"),
    ],
)
def test_a_fault_in_a_scenario_is_named(load, old, new, words):
    with pytest.raises(UserError, match=words):
        load(SCENARIO.replace(old, new), "ring.json")


@pytest.mark.parametrize("sample", ["format1.json", "pair.txt"])
def test_a_saved_scenario_reads_back_to_the_same_bits_and_overwrites_nothing(sample):
    scenario = load_scenario(SAMPLES / sample)
    simulation = scenario.simulation()
    simulation.step(0.1, 7)
    moved = scenario.at(simulation)
    first, second = save_scenario(moved), save_scenario(moved)
    assert saved() == [first, second]
    back = load_scenario(find_scenario(second.stem))
    assert back.name == f"{scenario.name} (2)"
    assert replace(back, name=moved.name, bodies=()) == replace(moved, bodies=())
    for read, written in zip(back.bodies, moved.bodies, strict=True):
        assert read == written or (read.dust and replace(read, look=written.look) == written)


def test_bodies_that_share_a_name_or_are_called_dust_still_save(load):
    document = json.loads(SCENARIO)
    document["bodies"][1]["name"] = "Dust 5"
    for scenario in (load(UNIVERSE.replace("Småll", "Big one")), load(json.dumps(document))):
        assert len(load_scenario(save_scenario(scenario)).bodies) == len(scenario.bodies)


@pytest.mark.parametrize("name", ["../../up", "CON", "<>:*?", "長" * 200])
def test_any_name_saves_inside_the_players_folder(saves, name):
    path = save_scenario(replace(load_scenario(SAMPLES / "pair.txt"), name=name))
    assert path.parent == saves / "scenarios"
    assert load_scenario(path).name.startswith(name[:100])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([UNIVERSE, SCENARIO]), st.floats(0, 1), st.integers(0, 9), st.text(max_size=4)
)
def test_a_damaged_file_loads_or_is_refused_by_name(load, text, place, cut, noise):
    at = int(place * len(text))
    try:
        scenario = load(text[:at] + noise + text[at + cut :])
    except UserError as error:
        assert "pair.txt" in str(error)
    else:
        assert math.isfinite(scenario.simulation().energy())
