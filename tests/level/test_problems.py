import json

import pytest

from game.level import check_level, level_from_document, schema
from tests.level.documents import EARTH, MOON, document, level, problems

EARTH_AT, MOON_AT = "system.bodies[0]", "system.bodies[1]"
SHELL = {"around": "Earth", "inner": 2e7, "outer": 3e7}


def goal(kind, **keys):
    return {"objectives": [{"type": kind, **keys}]}


def only(severity, changes):
    (problem,) = problems(document(**changes))
    assert problem.severity == severity
    return problem


ERRORS = [
    ({"G": 1}, "G", 'inside "system"'),
    ({"route": [{"at": 0, "retrograde": 5}]}, "route[0].retrograde", 'negative "prograde"'),
    ({"time_limit": "1:30"}, "time_limit", "minutes or hours"),
    ({"moon__orbit__around": "Erth"}, f"{MOON_AT}.orbit.around", 'Did you mean "Earth"?'),
    ({"ship__orbit__around": ["Earth", "moon"]}, "ship.orbit.around[1]", 'Did you mean "Moon"?'),
    ({"earth__mass": 6e24}, f"{EARTH_AT}.mu", 'Both "mass" and "mu"'),
    ({"earth__orbit": {"around": "Moon", "period": 9}}, f"{EARTH_AT}.orbit.around", "cycle"),
    ({"moon__orbit__around": "Moon"}, f"{MOON_AT}.orbit.around", '"Moon" orbits "Moon"'),
    ({"moon__name": "Earth"}, f"{MOON_AT}.name", "Duplicate name"),
    ({"moon__radius": None, "moon__radus": 1}, f"{MOON_AT}.radus", 'Did you mean "radius"?'),
    ({"moon__orbit": {"around": "Earth", "sma": 4e8}}, f"{MOON_AT}.orbit.sma", "semi_major_axis"),
    ({"earth__mu": None, "earth__mas": 6e24}, f"{EARTH_AT}.mas", 'Did you mean "mass"?'),
    ({"moon__radius": None}, f"{MOON_AT}.radius", '"radius" is missing'),
    ({"moon__radius": -1}, f"{MOON_AT}.radius", "zero or more"),
    ({"moon__radius": 0}, f"{MOON_AT}.radius", "needs a surface"),
    ({"moon__radius": "1,737 km"}, f"{MOON_AT}.radius", "ambiguous"),
    ({"moon__radius": float("nan")}, f"{MOON_AT}.radius", "not a finite number"),
    ({"moon__mu": 1e-200}, f"{MOON_AT}.mu", "too small"),
    ({"moon__color": "#12"}, f"{MOON_AT}.color", "not a colour"),
    ({"moon__appearance": {"kind": "rock"}}, f"{MOON_AT}.appearance.kind", '"rocky"?'),
    ({"moon__position": [1, 2]}, f"{MOON_AT}.position", 'Both "orbit" and "position"'),
    ({"moon__orbit__altitude": 5}, f"{MOON_AT}.orbit.altitude", "Keep one"),
    ({"moon__orbit": {"around": "Earth"}}, f"{MOON_AT}.orbit", "no size"),
    ({"moon__orbit": "Earth"}, f"{MOON_AT}.orbit", "Expected an object"),
    ({"moon__orbit__eccentricity": 1.5}, f"{MOON_AT}.orbit.eccentricity", "hyperbola"),
    (
        {"moon__orbit": {"around": "Earth", "position": [4e8, 0], "velocity": [0, 0]}},
        f"{MOON_AT}.orbit.velocity",
        "straight fall",
    ),
    (
        {"ship__orbit": {"around": "Earth", "periapsis": 9e6, "apoapsis": 8e6}},
        "ship.orbit.apoapsis",
        "Swap them",
    ),
    (
        {"ship__orbit": {"around": "Earth", "altitude": 9, "eccentricity": 2, "true_anomaly": 150}},
        "ship.orbit.true_anomaly",
        "within 120.0 degrees",
    ),
    ({"ship__orbit": {"around": "Earth", "position": [7e6, 0]}}, "ship.orbit.velocity", "needs"),
    ({"ship__orbit": {"around": "Earth+Moon", "altitude": 9}}, "ship.orbit.altitude", "no surface"),
    ({"ship__orbit__around": ["Moon", "Moon"]}, "ship.orbit.around", "not a pair"),
    ({"time_scale": "20 yr"}, "ship.orbit", "more than 1,000 laps"),
    ({"start_time": 1e30}, "start_time", "too many laps"),
    (goal("reach", body="Moon", window_after=1e30), "objectives[0].window_after", "too many laps"),
    ({"moon__orbit__mean_anomaly": 1e30}, f"{MOON_AT}.orbit.mean_anomaly", "turns"),
    ({"ship": None}, "ship", '"ship" is missing'),
    ({"format": 2}, "format", "Update Twoburn"),
    ({"warp": 2.5}, "warp", "whole number"),
    ({"system": "sool"}, "system", 'Did you mean "sol"?'),
    ({"system": "other.json"}, "system", "inline"),
    ({"system__bodies": []}, "system.bodies", "empty"),
    ({"system__belts": [{**SHELL, "count": 10**9}]}, "system.belts[0].count", "1,000,000"),
    ({"system__belts": [{**SHELL, "count": 600_000}] * 2}, "system.belts[1].count", "1,000,000"),
    ({"system__hazards": [{**SHELL, "kind": "radiation"}]}, "system.hazards[0].dose", "dose"),
    (goal("orbti", around="Earth"), "objectives[0].type", 'Did you mean "orbit"?'),
    (goal("reach", body="Earth"), "objectives[0].within", "has no edge"),
    ({"moon__mu": None, **goal("reach", body="Moon")}, "objectives[0].within", "massless"),
    ({"moon__mu": 0, **goal("orbit", around="Moon", radius=9)}, "objectives[0].around", "massless"),
    ({"moon__mu": None, **goal("escape", **{"from": "Moon"})}, "objectives[0].from", "massless"),
    (goal("orbit", around="Earth", radius=9e6, apoapsis=9e6), "objectives[0].apoapsis", "Keep one"),
    (
        goal("orbit", around="Earth", radius=9e6, window_after=0),
        "objectives[0].window_after",
        "no transfer window",
    ),
    ({"prompts": [{"text": "", "when": "coasting"}]}, "prompts[0].when", '"coast"?'),
]
LOW = {"around": "Earth", "radius": "6678 km"}
HIGH = {"around": "Earth", "radius": "42164 km"}
WARNINGS = [
    (goal("orbit", **HIGH, tolerance=5), "objectives[0].tolerance", '"5%"'),
    (goal("orbit", **LOW), "objectives[0]", "wins with no input"),
    ({"ship__orbit": {"around": "Earth", "altitude": 400}}, "ship.orbit.altitude", '"400 km"'),
    (
        {"system__hazards": [{**SHELL, "kind": "debris", "inner": 2e4, "outer": 3e4}]},
        "system.hazards[0].outer",
        "in metres",
    ),
    (
        {**goal("reach", body="Moon"), "system__hazards": [{**SHELL, "kind": "debris"}]},
        "objectives[0]",
        "enter debris",
    ),
    (
        {
            **goal("orbit", around="Moon", radius=3e6),
            "system__hazards": [{"kind": "debris", "around": "Moon", "inner": 2e6, "outer": 4e6}],
        },
        "objectives[0]",
        "enter debris",
    ),
    ({"route": [{"at": 0, "prograde": "30 km/s"}]}, "route", "9000 m/s of fuel"),
    (
        {**goal("orbit", **HIGH), "medals": {"delta_v": {"gold": 3.9}}},
        "medals.delta_v.gold",
        "No flight can earn",
    ),
    ({"moon__orbit__semi_major_axis": "5000 km"}, f"{MOON_AT}.orbit", 'passes inside "Earth"'),
    ({"moon__orbit": None}, MOON_AT, 'stands inside "Earth"'),
    ({"moon__orbit__period": "20 d"}, f"{MOON_AT}.orbit.period", "contradicts the masses"),
    ({"moon__orbit__inclination": 1.5708}, f"{MOON_AT}.orbit.inclination", "Write 90"),
    ({"ship__orbit__true_anomaly": 3.14}, "ship.orbit.true_anomaly", "Write 180"),
    ({"ship__orbit__node": "90 rad"}, "ship.orbit.node", "90 degrees"),
    (
        {"moon__mu": None, "moon__mass": "1 M_moon", "moon__radius": 1737},
        f"{MOON_AT}.radius",
        '"1737 km"',
    ),
    ({"ship__orbit__semi_major_axis": "400 km"}, "ship.orbit", "starts inside"),
    (
        {"ship__orbit__eccentricity": 0.1, "ship__orbit__true_anomaly": 180},
        "ship.orbit",
        "crashes into",
    ),
    ({"ship__orbit": {"around": "Moon", "altitude": 9e7}}, "ship.orbit", "sphere of influence"),
    (
        {"ship__delta_v": 3800, **goal("orbit", around="Earth", radius="42164 km")},
        "ship.delta_v",
        "3892.6 m/s",
    ),
    (goal("orbit", around="Earth", radius="5000 km"), "objectives[0]", "passes inside"),
    (goal("orbit", around="Earth", radius=9e6, tolerance=0.02), "objectives[0].tolerance", '"2%"'),
    (goal("reach", body="Moon", within="100 km"), "objectives[0].within", "hits"),
    ({"warp": 50, "max_warp": 10}, "warp", "starts at 10"),
    ({"medals": {"time": {"gold": 9, "silver": 5}}}, "medals.time.silver", "harder"),
    ({"prompts": [{"text": "Hold {prograd}"}]}, "prompts[0].text", '"prograde"?'),
    ({"prompts": [{"text": "Go", "objective": 2}]}, "prompts[0].objective", "never shown"),
]


@pytest.mark.parametrize(("changes", "path", "words"), ERRORS, ids=lambda v: str(v)[:30])
def test_one_mistake_gives_one_error_with_its_path_and_fix(changes, path, words):
    problem = only("error", changes)
    assert problem.path == path
    assert words in problem.message


@pytest.mark.parametrize(("changes", "path", "words"), WARNINGS, ids=lambda v: str(v)[:30])
def test_what_is_surely_unmeant_loads_with_one_warning(changes, path, words):
    problem = only("warning", changes)
    assert problem.path == path
    assert words in problem.message


def test_a_null_counts_as_left_out_but_not_silently():
    source = document()
    source["system"]["bodies"][1]["mu"] = None
    assert [(p.severity, p.path) for p in problems(source)] == [("warning", f"{MOON_AT}.mu")]


def test_keywords_read_in_any_letter_case():
    changes = {"moon__appearance": {"kind": "ICY"}, **goal(" Reach", body="Moon")}
    assert level(**changes).warnings == ()


def test_a_ship_leaving_on_a_hyperbola_is_not_said_to_crash():
    orbit = {"around": "Earth", "position": [7e6, 0], "velocity": [2e4, 10]}
    assert level(ship__orbit=orbit).warnings == ()


def test_one_run_reports_every_problem_at_its_line_and_column(tmp_path):
    path = tmp_path / "moon.json"
    path.write_text(
        """{"format": 1, "titel": "Moon",
"system": {"bodies": [
  {"name": "Earth", "mass": "1 M_earth", "radius": "6371 km", "colour": "blue"},
  {"name": "Moon", "radius": "1737 kms/s", "orbit": {"around": "Erth", "period": "27 d"}}]},
"ship": {"orbit": {"around": "Earth", "semi_major_axis": "400 km"}
  "acceleration": 20, "delta_v": 1, "delta_v": 2},
"objectives": [{"type": "reach", "body": "Mon"}]}"""
    )
    found = check_level(path).problems
    assert [(p.line, p.column, p.severity, p.path) for p in found] == [
        (1, 15, "error", "titel"),
        (3, 63, "error", f"{EARTH_AT}.colour"),
        (4, 30, "error", f"{MOON_AT}.radius"),
        (4, 64, "error", f"{MOON_AT}.orbit.around"),
        (5, 19, "warning", "ship.orbit"),
        (5, 67, "error", "ship"),
        (6, 37, "error", "ship.delta_v"),
        (7, 42, "error", "objectives[0].body"),
    ]
    assert str(found[3]) == (
        f"{path}:4:64: error: {MOON_AT}.orbit.around\n"
        '  There is no body "Erth". Did you mean "Earth"?'
    )


def test_a_fault_in_a_shared_system_is_placed_in_its_own_file(tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps(document(moon__radius="far")["system"]))
    (tmp_path / "trip.json").write_text(json.dumps(document(system="mine.json")))
    checked = check_level(tmp_path / "trip.json")
    assert [(p.file, p.path) for p in checked.problems] == [
        (str(tmp_path / "mine.json"), "bodies[1].radius")
    ]
    assert tmp_path / "mine.json" in checked.files


@pytest.mark.parametrize(
    "name", ["notes.txt", "notes.json", "broken.json", "trip.json", "ABSOLUTE"]
)
def test_a_level_reads_nothing_but_a_system_and_repeats_nothing_else(tmp_path, name):
    (tmp_path / "notes.txt").write_text("private")
    (tmp_path / "broken.json").write_text("private")
    (tmp_path / "notes.json").write_text('{"private": 1}')
    (tmp_path / "system.json").write_text(json.dumps(document()["system"]))
    name = name.replace("ABSOLUTE", str(tmp_path / "system.json"))
    (tmp_path / "trip.json").write_text(json.dumps(document(system=name)))
    (problem,) = check_level(tmp_path / "trip.json").problems
    assert problem.path == "system"
    assert "private" not in problem.message.replace(str(tmp_path), "")[len(name) :]


def test_an_authors_text_cannot_reach_the_terminal_as_a_control_code():
    code = "\x1b[2J\x9b\u202e"
    found = problems(document(**{f"key{code}": 1, "moon__radius": code, "system__name": 1.5}))
    loaded = level(title=f"A{code}", briefing=f"B{code}\r\nC")
    assert len(found) == 3
    assert all(line.isprintable() for problem in found for line in str(problem).split("\n"))
    assert (loaded.title, loaded.briefing) == ("A[2J", "B[2J\nC")


def rocks(count, around="Earth"):
    orbits = ({"around": around, "semi_major_axis": 1e7 + i} for i in range(count))
    return [{"name": f"Rock {i}", "radius": 1, "orbit": orbit} for i, orbit in enumerate(orbits)]


def test_two_thousand_bodies_load_and_more_than_the_limit_do_not():
    assert level_from_document({"bodies": [EARTH, MOON, *rocks(2000)]}).warnings == ()
    (problem,) = problems({"bodies": [EARTH, *rocks(schema.MAX_BODIES)]})
    assert "the limit is 5,000" in problem.message


def test_a_chain_of_orbits_past_the_limit_is_refused_once():
    chain = [{**MOON, "name": i + 1, "orbit": {"around": i, "altitude": 9}} for i in range(1500)]
    found = problems({"bodies": [*reversed(chain), {**EARTH, "name": 0}]})
    assert ["nested more than" in p.message for p in found if p.severity == "error"] == [True]


def test_a_forgotten_g_and_a_planet_too_near_a_pair_are_warned_of():
    bodies = [
        {"name": "A", "mass": 1000, "radius": 5},
        {"name": "B", "mass": 600, "radius": 4, "orbit": {"around": "A", "semi_major_axis": 50}},
        {"name": "P", "mass": 2, "radius": 1, "orbit": {"around": "A+B", "semi_major_axis": 60}},
    ]
    said = " ".join(problem.message for problem in problems({"bodies": bodies}))
    assert '"G": 1' in said and 'too near "A+B"' in said
