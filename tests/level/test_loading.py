import json
import math
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.level import Burn, LevelError, Prompt, level_from_document, load_level, load_plan
from game.pilot.plan import fly_plan
from game.sim import Kepler, Ship
from game.sim.command import FULL, Command
from game.sim.components import Belt, Fuel, Hazard, Look
from game.sim.mission.objectives import Escape, OrbitGoal, Reach
from game.sim.stepping import step
from tests.level.documents import EARTH, MU_EARTH, MU_MOON, document, entity, level
from tests.support import ROOT, shared

UNIT = {"name": "Unit", "G": 1, "bodies": [{"name": "Earth", "mass": 1, "radius": 1}]}


def ship(loaded):
    world = loaded.world()
    return world.get(world.mission.ship, Ship)


def in_unit_system(orbit, **changes):
    return level(system=UNIT, ship={"orbit": orbit, "acceleration": 1, "delta_v": 0}, **changes)


@pytest.mark.parametrize(
    "orbit",
    [
        {"semi_major_axis": 4, "eccentricity": 0.5},
        {"period": 16 * math.pi, "eccentricity": "50%"},
        {"periapsis": 2, "apoapsis": 6},
        {"periapsis": 2, "eccentricity": 0.5},
        {"altitude": 1, "eccentricity": 0.5, "mean_anomaly": 360},
        {"position": [2, 0], "velocity": [0, math.sqrt(0.75), 0]},
    ],
)
def test_every_way_to_size_an_orbit_gives_the_same_state(orbit):
    start = ship(in_unit_system({"around": "Earth", **orbit}))
    assert (*start.position, *start.velocity) == pytest.approx(
        (2, 0, 0, 0, math.sqrt(0.75), 0), abs=1e-9
    )


@pytest.mark.parametrize(
    ("orbit", "speed"),
    [
        ({"semi_major_axis": 2, "eccentricity": 1}, 1),
        ({"semi_major_axis": -1, "eccentricity": 3}, math.sqrt(2)),
        ({"periapsis": 2, "eccentricity": 3}, math.sqrt(2)),
    ],
)
def test_a_ship_may_start_on_an_open_orbit(orbit, speed):
    start = ship(in_unit_system({"around": "Earth", **orbit}))
    assert (start.position[0], start.velocity[1]) == pytest.approx((2, speed))


def test_a_ship_at_rest_loads_with_a_warning_and_falls():
    loaded = in_unit_system({"around": "Earth", "position": [2, 0], "velocity": [0, 0]})
    world = loaded.world()
    fly_plan(world, [], until=5)
    assert "crashes" in loaded.warnings[0].message
    assert world.mission.events[-1].time == pytest.approx(math.pi / 2 + 1)


@pytest.mark.parametrize("inclination", [90, "90", "90 deg", "1.5708 rad"])
def test_an_inclination_of_ninety_is_polar(inclination):
    _, vy, vz = ship(level(ship__orbit__inclination=inclination)).velocity
    assert abs(vy) < 1e-5 * vz


def test_a_moons_period_counts_both_masses():
    world = level().world()
    assert world.rails.period(entity(world, "Moon")) / 86400 == pytest.approx(27.285, abs=5e-4)


@given(st.floats(1e4, 1e7), st.booleans())
def test_a_period_comes_back_as_it_was_written(period, paired):
    sun = {"name": "Sun", "mass": "1 M_sun", "radius": 1000}
    earth = {**EARTH, "orbit": {"around": "Sun", "period": period}}
    probe = {"name": "Probe", "radius": 0, "orbit": {"around": ["Earth", "Moon"], "period": 1e7}}
    source = document(system__bodies__0=earth)
    source["system"]["bodies"] += [sun, probe] if paired else [sun]
    world = level_from_document(source).world()
    rider = entity(world, "Earth"), entity(world, "Moon")
    assert world.rails.period(rider if paired else rider[0]) == pytest.approx(period, rel=1e-12)


def test_a_size_with_a_period_or_a_mu_overrides_the_masses():
    for changes in ({"moon__orbit__period": "27.452 d"}, {"moon__orbit__mu": MU_EARTH}):
        loaded = level(**changes)
        world = loaded.world()
        assert world.rails.period(entity(world, "Moon")) / 86400 == pytest.approx(27.452, abs=5e-4)
        assert not loaded.warnings


def test_bodies_may_come_in_any_order_and_in_any_script():
    moon = {"name": "月", "radius": 1, "orbit": {"around": "E\u0301ris", "altitude": "9 km"}}
    loaded = level(
        system={"bodies": [moon, {**EARTH, "name": "\u00c9ris"}]}, ship__orbit__around="Éris "
    )
    world = loaded.world()
    assert world.get(entity(world, "月"), Kepler).primary == entity(world, "Éris")


def test_start_time_moves_the_rails_but_not_the_ship():
    half = math.pi * math.sqrt(384_400e3**3 / (MU_EARTH + MU_MOON))
    world = level(start_time=half).world()
    assert world.rails.state(entity(world, "Moon"), 0).position[0] == pytest.approx(-384_400e3)
    assert world.get(world.mission.ship, Ship).position == (6678e3, 0, 0)


def test_a_ship_may_start_beside_a_station():
    station = {"name": "Hub", "radius": 9, "orbit": {"around": "Earth", "semi_major_axis": 7e6}}
    orbit = {"around": "Hub", "position": [500, 0], "velocity": [0, 0]}
    start = ship(level(extras={"bodies": [station]}, ship__orbit=orbit))
    assert start.position == pytest.approx((7_000_500, 0, 0))
    assert start.velocity == pytest.approx((0, math.sqrt(MU_EARTH / 7e6), 0))


def test_objectives_become_bands_and_ranges_from_the_centre():
    world = level(
        objectives=[
            {"type": "orbit", "around": "Earth", "altitude": "3629 km"},
            {"type": "orbit", "around": "Earth", "apoapsis": 2e7, "tolerance": "10 km"},
            {"type": "reach", "body": "Moon"},
            {"type": "escape", "from": "Moon", "text": "Go"},
        ]
    ).world()
    earth, moon = entity(world, "Earth"), entity(world, "Moon")
    assert world.mission.objectives == (
        OrbitGoal(earth, (9.5e6, 10.5e6), (9.5e6, 10.5e6)),
        OrbitGoal(earth, None, (19.99e6, 20.01e6)),
        Reach(moon, pytest.approx(384_400e3 * (MU_MOON / MU_EARTH) ** 0.4)),
        Escape(moon, text="Go"),
    )


@pytest.mark.parametrize("pair", [["A", "B"], ["B", "A"], "A+B"])
def test_a_pair_is_the_same_centre_however_it_is_named(pair):
    world = level(
        system="kepler-16",
        ship__orbit={"around": pair, "semi_major_axis": "1 AU"},
        objectives=[{"type": "escape", "from": pair}],
    ).world()
    assert world.rails.name(world.mission.objectives[0].centre) == "A+B"


def test_extras_medals_and_prompts_reach_the_game():
    ring = {
        "name": "Gate",
        "radius": "50 km",
        "appearance": {"kind": "ring"},
        "fuel": {"delta_v": "1 km/s", "within": "50 km"},
        "orbit": {"around": "Earth", "altitude": "900 km"},
    }
    shell = {"around": "Earth", "inner": 9e6, "outer": 2e7}
    loaded = level(
        system="earth-moon",
        extras={
            "bodies": [ring],
            "belts": [{**shell, "count": 100_000}],
            "hazards": [{**shell, "kind": "radiation", "dose": "1 h"}],
        },
        objectives=[{"type": "reach", "body": "Gate", "within": "50 km"}],
        medals={"time": {"silver": "1 min", "gold": 30}},
        prompts=[{"text": "Hold {prograde}", "objective": 1, "when": "burn"}],
    )
    world = loaded.world()
    earth, gate = entity(world, "Earth"), entity(world, "Gate")
    assert (world.get(gate, Look).kind, world.get(gate, Fuel)) == ("ring", Fuel(1000, 50e3))
    assert [hazard for _, hazard in world.each(Hazard)] == [
        Hazard("radiation", earth, 9e6, 2e7, 3600)
    ]
    assert [belt.count for _, belt in world.each(Belt)] == [100_000]
    assert list(loaded.medals.time.items()) == [("gold", 30), ("silver", 60)]
    assert loaded.prompts == (Prompt("Hold {prograde}", 0, "burn"),)


def test_a_body_with_no_appearance_gets_a_likely_one():
    def look(loaded, name):
        world = loaded.world()
        return world.get(entity(world, name), Look)

    assert look(level(), "Earth").kind == "earthlike"
    bare = look(level(earth__color="#123", earth__appearance={"atmosphere": False}), "Earth")
    assert (bare.color, bare.atmosphere) == ((0x11, 0x22, 0x33), None)
    ember = level_from_document({"G": 1, "bodies": [{"name": "Ember", "mass": 5, "radius": 1}]})
    assert look(ember, "Ember").kind == "star"
    heavy = level_from_document({"bodies": [{"name": "X", "mass": "0.1 M_sun", "radius": 1e8}]})
    assert look(heavy, "X").kind == "star"


@pytest.mark.parametrize("start_time", [0, "-3 d"])
@pytest.mark.parametrize("eccentricity", [0, 0.5])
def test_a_hohmann_burn_at_the_window_meets_the_target(start_time, eccentricity):
    r1, a, wait = 6678e3, 60_000e3, 1000
    angle = math.pi + wait * math.sqrt(MU_EARTH / r1**3)
    r2 = a * (1 - eccentricity**2) / (1 + eccentricity * math.cos(angle))
    burn = math.sqrt(MU_EARTH / r1) * (math.sqrt(2 * r2 / (r1 + r2)) - 1)
    world = level(
        start_time=start_time,
        moon__mu=None,
        moon__orbit={"around": "Earth", "semi_major_axis": a, "eccentricity": eccentricity},
        ship__acceleration=1e6,
        objectives=[{"type": "reach", "body": "Moon", "within": "20 km", "window_after": wait}],
    ).world()
    fly_plan(world, [Burn(wait, burn)], until=1e5, warp=1000)
    assert world.mission.outcome == "won"
    assert world.time == pytest.approx(
        wait + math.pi * math.sqrt((r1 + r2) ** 3 / 8 / MU_EARTH), abs=30
    )


def test_the_window_between_planets_has_the_textbook_lead_of_44_degrees():
    sun = {"name": "Sun", "mass": "1 M_sun", "radius": "1 R_sun"}
    earth = {**EARTH, "orbit": {"around": "Sun", "semi_major_axis": "1 AU"}}
    mars = {**EARTH, "name": "Mars", "orbit": {"around": "Sun", "semi_major_axis": "1.524 AU"}}
    goal = {"type": "reach", "body": "Mars", "window_after": 0}
    world = level(system={"bodies": [sun, earth, mars]}, objectives=[goal]).world()
    x, y, _ = world.rails.state(entity(world, "Mars"), 0).position
    assert math.degrees(math.atan2(y, x)) == pytest.approx(44.3, abs=0.1)


def test_flying_one_world_leaves_the_next_fresh():
    loaded = level(objectives=[{"type": "escape", "from": "Earth"}], time_scale=600, warp=7)
    first = loaded.world()
    step(first, Command(prograde=FULL), 20)
    step(first, Command(), 2)
    second = loaded.world()
    assert first.mission.outcome == "won"
    assert (second.mission.events, second.time, second.settings.warp) == ([], 0, 7)


def test_a_level_stands_alone_as_its_document(tmp_path):
    (tmp_path / "systems").mkdir()
    (tmp_path / "systems" / "mine.json").write_text(json.dumps(document()["system"]))
    (tmp_path / "trip.json").write_text(json.dumps(document(system="systems\\mine.json")))
    loaded = load_level(tmp_path / "trip.json")
    assert loaded.files == (tmp_path / "trip.json", tmp_path / "systems" / "mine.json")
    assert loaded.document == document()
    assert ship(level_from_document(loaded.document)) == ship(loaded)


@pytest.mark.parametrize("name", ["geostationary", "invented", "binary"])
def test_the_outside_examples_load_without_a_warning(name):
    assert load_level(shared(f"examples/{name}.json")).warnings == ()


def test_a_plan_is_read_in_the_levels_units_and_in_order(tmp_path):
    path = tmp_path / "plan.json"
    path.write_text('{"format": 1, "burns": [{"at": "2 h", "radial": "-1 km/s"}, {"at": 0},]}')
    assert load_plan(path, level()) == (Burn(0), Burn(7200, radial=-1000))
    with pytest.raises(LevelError, match="sets G"):
        load_plan(path, load_level("halcyon"))
    path.write_text('{"burns": [{"at": -1, "progade": 5}]}')
    with pytest.raises(LevelError) as caught:
        load_plan(path, level())
    assert [p.path for p in caught.value.problems] == ["burns[0].at", "burns[0].progade"]
    assert 'Did you mean "prograde"?' in str(caught.value)


def test_checking_a_level_imports_neither_numba_nor_pygame():
    code = (
        "import sys; from game.cli import twoburn;"
        "twoburn(['check', 'sol', '--at', '1 d'], standalone_mode=False);"
        "sys.exit(bool({'numba', 'pygame'} & set(sys.modules)))"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True).returncode == 0
    )


def test_a_reach_has_the_same_sphere_before_or_after_an_objective_that_names_its_pair():
    reach, escape = {"type": "reach", "body": "Moon"}, {"type": "escape", "from": ["Earth", "Moon"]}
    before = level(objectives=[reach, escape]).world()
    after = level(objectives=[escape, reach]).world()
    sphere = before.rails.soi(entity(before, "Moon"))
    assert before.mission.objectives[0].within == after.mission.objectives[1].within == sphere
