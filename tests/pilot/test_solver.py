import json
import math

import pytest

from game.level import level_from_document, load_level
from game.modes.generator import KINDS, generate
from game.pilot.demonstration import demonstrate
from game.pilot.plan import fly_plan
from game.pilot.solver import NoSolution, solve
from game.runs.medals import proof_of
from game.runs.recorder import record
from game.runs.replay import write_replay
from tests.support import run, run_json


def speed(r, opposite):
    """At one apsis of an ellipse, with mu = 1."""
    return math.sqrt(2 * opposite / (r * (r + opposite)))


def hohmann(r1, r2):
    return abs(speed(r1, r2) - speed(r1, r1)) + abs(speed(r2, r2) - speed(r2, r1))


def circle(radius, **more):
    return {"type": "orbit", "around": "Rock", "radius": radius, "tolerance": "0.5%", **more}


def around_rock(radius, **more):
    return {"around": "Rock", "semi_major_axis": radius, **more}


def toy(*objectives, start=None, fuel=1.0, bodies=(), hazards=(), **more):
    rock = {"name": "Rock", "mu": 1, "radius": 0.5}
    return {
        "format": 1,
        "title": "Toy",
        "system": {"G": 1, "bodies": [rock, *bodies], "hazards": list(hazards)},
        "time_scale": 0.05,
        "max_warp": 50,
        "ship": {"orbit": start or around_rock(1), "acceleration": 5, "delta_v": fuel},
        "objectives": list(objectives),
        **more,
    }


def solved(document):
    """The delta-v of a solution, whose burns are flown again to see that they win."""
    level = level_from_document(document)
    solution, world = solve(level), level.world()
    fly_plan(world, solution.burns, solution.world.time + 1e-6 * level.time_scale, level.max_warp)
    assert world.mission.outcome == "won"
    return solution.delta_v


def shell(kind, **more):
    return {"kind": kind, "around": "Rock", "inner": 2, "outer": 3, **more}


@pytest.mark.parametrize(
    ("document", "ideal"),
    [
        (toy(circle(4)), hohmann(1, 4)),
        (toy(circle(1), start=around_rock(3)), hohmann(3, 1)),
        (
            toy(circle(2), start={"around": "Rock", "periapsis": 1, "apoapsis": 2}),
            speed(2, 2) - speed(2, 1),
        ),
        (toy({"type": "escape", "from": "Rock"}), math.sqrt(2) - 1),
        (  # A degree of the turn is free.
            toy(circle(1, inclination=0), start=around_rock(1, inclination=25, true_anomaly=90)),
            2 * math.sin(math.radians(24) / 2),
        ),
    ],
    ids=["up", "down", "ellipse", "escape", "plane"],
)
def test_short_burns_cost_within_two_percent_of_the_ideal(document, ideal):
    assert solved(document) == pytest.approx(ideal, rel=0.02)


@pytest.mark.parametrize("kind", KINDS)
def test_a_random_mission_of_each_kind_is_won_near_its_textbook_cost(kind):
    mission = generate(7, kind)
    assert solved(mission.document) < 1.05 * mission.ideal


def test_a_moon_is_reached_and_orbited_sooner_than_hohmann_when_the_clock_demands():
    moon = {"name": "Moon", "mu": 0.01, "radius": 0.1, "orbit": around_rock(20, true_anomaly=110)}
    goal = {"type": "orbit", "around": "Moon", "radius": 0.3}
    half_lap = math.pi * 10.5**1.5
    assert solved(toy(goal, bodies=[moon], time_limit=0.6 * half_lap)) < 1


def test_a_short_tank_is_filled_at_a_pickup():
    pickup = {"delta_v": 0.4, "within": 0.05}
    tanker = {"name": "Tanker", "radius": 0, "fuel": pickup, "orbit": around_rock(1.8)}
    assert solved(toy(circle(4), fuel=0.2, bodies=[tanker])) > 0.99 * hohmann(1, 4)


def test_radiation_is_crossed_faster_than_a_hohmann_transfer_would():
    assert solved(toy(circle(4), hazards=[shell("radiation", dose=2.2)])) > hohmann(1, 4)


def test_a_wall_of_debris_is_named_as_the_reason():
    with pytest.raises(NoSolution, match=r"Objective 1 .* lost in .*debris"):
        solve(level_from_document(toy(circle(4), hazards=[shell("debris")])))


def test_a_failure_names_the_objective_and_the_delta_v_that_would_win(tmp_path):
    (path := tmp_path / "dry.json").write_text(json.dumps(toy(circle(2), circle(4), fuel=0.3)))
    result = run("solve", path, "--json", "--record", tmp_path / "dry.replay")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["objective"]) == (1, 2)
    assert report["delta_v_needed"] == pytest.approx(hohmann(1, 2) + hohmann(2, 4), rel=0.02)
    assert "Objective 2" in result.stderr
    assert not (tmp_path / "dry.replay").exists()


def test_free_flight_has_nothing_to_solve():
    result = run("solve", "earth-moon")
    assert (result.exit_code, "free flight" in result.stderr) == (1, True)


def test_the_burns_printed_and_the_replay_recorded_are_the_same_flight(tmp_path):
    plan, replay = tmp_path / "plan.json", tmp_path / "run.replay"
    report = run_json("solve", "two-burns", "--record", replay)
    plan.write_text(json.dumps(report))
    for again in (run_json("fly", "two-burns", "--plan", plan), run_json("verify", replay)):
        assert (again["outcome"], again["position"]) == ("won", report["position"])


def test_a_level_that_no_textbook_rule_wins_in_time_is_proved():
    level = level_from_document(toy(circle(4), time_limit=9))
    assert record(level, demonstrate(level)).result.outcome == "won"


def test_prove_writes_the_same_proof_each_time_and_keeps_a_players_own(tmp_path):
    (path := tmp_path / "hop.json").write_text(json.dumps(toy(circle(2, tolerance="5%"))))
    proof, written = path.with_suffix(".replay"), []
    for _ in range(2):
        assert run("prove", "--quick", path).exit_code == 0
        written.append(proof.read_bytes())
    assert written[0] == written[1]
    assert "no longer fits" not in run("check", path).stdout
    path.write_text(json.dumps(toy(circle(2, tolerance="6%"))))
    assert "no longer fits" in run("check", path).stdout
    assert "This is a replay" in run("check", proof).stdout
    level = load_level(path)
    write_replay(proof, record(level, solve(level).commands, "player"))
    assert "kept" in run("prove", "--quick", path).stdout
    assert proof_of(level).pilot == "player"


def test_prove_goes_on_past_a_level_that_cannot_be_won(tmp_path):
    (path := tmp_path / "hop.json").write_text(json.dumps(toy(circle(2, tolerance="5%"))))
    result = run("prove", "--quick", tmp_path / "missing.json", path)
    assert (result.exit_code, "not proved" in result.stderr) == (1, True)
    assert proof_of(load_level(path)) is not None


def test_recording_overwrites_a_replay_but_never_other_work(tmp_path):
    (level := tmp_path / "hop.json").write_text(text := json.dumps(toy(circle(2))))
    for command in ("fly", "solve"):
        result = run(command, level, "--record", level)
        assert (result.exit_code, "left alone" in result.stderr) == (1, True)
        assert run(command, level, "--record", tmp_path / "run.json").exit_code == 0
    assert level.read_text() == text
