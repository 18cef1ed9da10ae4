import json
import math
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.app.editor.additions import ADDITIONS
from game.app.editor.handles import handles_of
from game.app.editor.rewriting import rewritten
from game.app.editor.workbench import Workbench
from game.level import catalogue
from game.level.files import bundled
from tests.level.documents import document
from tests.level.packs.making import files, write_folder

ORBITS = [
    {"altitude": "30000 km"},
    {"semi_major_axis": 4e7, "eccentricity": "20%", "mean_anomaly": "1 rad", "inclination": 30},
    {"period": "1.1 d", "eccentricity": 0.3, "true_anomaly": 200, "argument_of_periapsis": 70},
    {"periapsis": "5 R_earth", "apoapsis": "50 Mm", "node": 40, "inclination": 170},
    {"periapsis": "30000km", "eccentricity": 0.1, "time_of_periapsis": "-3 h"},
    {"semi_major_axis": "40000 km", "period": "20 h", "argument_of_periapsis": 100},
    {"position": ["30000 km", "9000 km"], "velocity": ["-1 km/s", "3.6 km/s"]},
]


def bench_of(path):
    def tell(words, warning):
        told.append(words)

    told, bench = [], Workbench(path, tell)
    bench.told = told
    return bench


def choose(bench, title):
    bench.choose(next(part for part in bench.parts if title in part.title))
    return bench.chosen


@settings(max_examples=70)
@given(
    st.sampled_from(ORBITS),
    st.sampled_from(["Ship", "Moon"]),
    st.integers(0, 2),
    st.floats(0.5, 2.5),
    st.floats(0, math.tau),
)
def test_a_dragged_handle_stays_where_it_is_dropped(keys, title, which, stretch, turn):
    assume(title == "Moon" or not {"period", "semi_major_axis"} <= keys.keys())
    orbit = {"around": "Earth", **keys}
    level = document(moon__mu=0, start_time="2 h", **{f"{title.lower()}__orbit": orbit})
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "level.json")).write_text(json.dumps(level))
        bench = bench_of(path)
        part = choose(bench, title)
        handle = handles_of(part, bench.chart)[which]
        angle = turn if handle.name == "Phase" else handle.angle
        far = stretch * handle.distance
        moved = handle.moved(far * math.cos(angle), far * math.sin(angle))
        bench.change(moved.edits(bench.chart))
    assert (bench.told, bench.draft.loads) == ([], True)
    before, after = handle.shape.orbit, bench.chart.track(bench.chosen)
    apsides = {
        "Phase": (before.periapsis, before.apoapsis),
        "Size": (far, far),
        "Pe": (far, before.apoapsis),
        "Ap": (before.periapsis, far),
    }[handle.name]
    assert [after.orbit.periapsis, after.orbit.apoapsis] == pytest.approx(sorted(apsides), rel=2e-3)
    if handle.name == "Phase":
        place = after.orbit.state(after.mu).position
        assert math.dist(place, moved.offset) < 3e-3 * moved.distance
    elif after.orbit.eccentricity > 0.02:  # The apsis lies in the handle's direction.
        ends = [h.offset for h in handles_of(bench.chosen, bench.chart)[1:]]
        assert min(np.linalg.norm(end - moved.offset) for end in ends) < 3e-3 * far
    added = set(bench.chosen.value["orbit"]) - set(orbit)
    assert added <= {"eccentricity", "true_anomaly", "argument_of_periapsis"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("400 km", "12350 km"),
        ("400km", "12350km"),
        ("4e2 km", "12350 km"),
        ("4×10² km", "12350 km"),
        ("1,5 R_earth", "1.938 R_earth"),
        ("6.7e6", 12350000),
        (6.7e6, 12350000),
    ],
)
def test_a_distance_keeps_its_unit(old, new):
    assert rewritten(old, 12_345_678.0, "length", si=True) == new


@pytest.mark.parametrize("name", ["moonshot", "red-planet", "two-suns", "changing-suns"])
def test_everything_that_is_added_loads_and_can_be_removed_again(name):
    bench = bench_of(catalogue.adopt(bundled()[name]).path)
    start = len(bench.parts)
    for label in ADDITIONS:
        if label == "Reach goal":
            choose(bench, "Station 1")
        else:
            bench.choose(bench.parts[0])
        bench.add(label)
        assert (bench.told, bench.draft.loads) == ([], True), bench.draft.problems
    assert len(bench.parts) == start + len(ADDITIONS) + 1  # A ring brings its objective.
    for title in ("Ring 1", "Station 1", "Body 1"):
        bench.choose(next(part for part in bench.parts if part.title == title))
        bench.remove()
    assert (bench.draft.loads, len(bench.parts)) == (True, start + 2)


def test_a_renamed_body_is_followed_in_the_level_and_in_its_system(tmp_path):
    bench = bench_of(write_folder(tmp_path, files()) / "levels" / "far.json")
    rock = next(part for part in bench.parts if part.kind == "body")
    bench.set(rock, rock.list_keys()[0], "Stone")
    assert bench.draft.problems == ()
    assert "Rock" not in (tmp_path / "toy.json").read_text() + bench.draft.path.read_text()
    bench.undo()
    assert (tmp_path / "toy.json").read_text() == files()["toy.json"]


def test_a_problem_goes_to_the_key_that_it_is_about(tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps(document(moon__orbit__around="Erth")))
    bench = bench_of(path)
    assert [part.title for part in bench.parts if part.problems] == ["Moon"]
    moon = choose(bench, "Moon")
    (key,) = (key for key in moon.list_keys() if moon.problems_of(key))
    assert key.route == ("orbit", "around")
    bench.set(moon, key, key.value_of("Earth"))
    assert (bench.draft.problems, bench.chart is None) == ((), False)
