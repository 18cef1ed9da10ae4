import math

import pytest

from game.level import level_from_document, load_level
from game.runs.identity import level_hash
from game.sim import around, state_of
from game.sim.components import Air, Hull
from tests.level.documents import MU_EARTH, document, entity, level, problems
from tests.support import run_json

AIR = {"density": "1.2 kg/m3", "scale_height": "8 km", "height": "100 km"}
LANDER = {"landed": {"on": "Moon", "longitude": 90}, "acceleration": 4, "delta_v": 5000}
LAND = {"type": "land", "body": "Moon"}
LOW = {"type": "orbit", "around": "Earth", "altitude": "900 km"}
LEO = {"around": "Earth", "semi_major_axis": "7000 km"}


def test_amend_replaces_and_adds_keys_of_a_shared_system():
    amend = {"Earth": {"air": AIR, "rotation": "-1 d", "mass": "2 M_earth"}}
    ship = {"drag": "40 cm2/kg", "max_drag": "10 g", "landing_speed": "36 km/h"}
    keys = {f"ship__{key}": value for key, value in ship.items()}
    world = level(system="earth-moon", extras={"amend": amend}, **keys).world()
    earth, rails = entity(world, "Earth"), world.rails
    assert (rails.air(earth), rails.spin(earth)) == (Air(1.2, 8e3, 1e5), -math.tau / 86400)
    assert rails.mu(earth) == pytest.approx(2 * MU_EARTH)
    assert world.get(world.mission.ship, Hull) == Hull(0.004, 98.0665, 10)


def test_longitude_0_faces_x_when_the_rails_stand_at_0():
    world = level(ship=LANDER, moon__rotation="4 d", start_time="1 d").world()
    assert around(world, world.mission.ship).state.position == pytest.approx(
        (-1737e3, 0, 0), abs=1e-3
    )


def test_a_plan_hops_up_and_east(tmp_path):
    (path := tmp_path / "hop.json").write_text(
        str(document(ship=LANDER | {"landing_speed": 30})).replace("'", '"')
    )
    (plan := tmp_path / "plan.json").write_text('{"burns": [{"at": 5, "up": 16, "east": 12}]}')
    flown = run_json("fly", path, "--plan", plan, "--until", 60)
    lift_off, land = flown["events"]
    gravity = 4902.8e9 / 1737e3**2
    rise = 3.2 - gravity  # for 5 s
    airborne = 5 + (5 * rise + math.sqrt(25 * rise * rise + 25 * rise * gravity)) / gravity
    assert (lift_off["type"], lift_off["time"], flown["landed"]) == ("lift_off", 5, True)
    assert land["time"] == pytest.approx(5 + airborne, rel=1e-3)


@pytest.mark.parametrize(
    ("changes", "path", "words"),
    [
        ({"ship": LANDER | {"acceleration": 1.6}}, "ship.acceleration", "too weak to lift off"),
        ({"objectives": [LAND], "ship__landing_speed": 5, "ship__acceleration": 1},
         "ship.acceleration", "too weak to land"),
        ({"objectives": [LAND], "ship__landing_speed": 8, "time_scale": 60},
         "objectives[0]", 'Lower "time_scale" to 4.9'),
        ({"objectives": [LAND]}, "objectives[0]", '"landing_speed"'),
        ({"moon__air": AIR | {"height": "70000 km"}}, "system.bodies[1].air.height", "sphere"),
        ({"objectives": [LOW | {"hold": "2 d"}], "time_limit": "1 d"},
         "objectives[0].hold", "longer"),
        ({"ship__landed": {"on": "Moon"}}, "ship.landed", "Keep one"),
        ({"ship__orbit": None}, "ship.orbit", '"landed"'),
        ({"extras": {"amend": {"Mon": {}}}}, "extras.amend.Mon", '"Moon"?'),
        ({"extras": {"amend": {"Moon": {"air": AIR | {"density": "1 km"}}}}},
         "extras.amend.Moon.air.density", "a density"),
        ({"extras": {"amend": {"Moon": {"rotaton": 9}}}}, "extras.amend.Moon.rotaton", "rotation"),
        ({"earth__rotation": 24}, "system.bodies[0].rotation", "faster than an orbit"),
        ({"objectives": [{"type": "any", "of": [LOW, LOW | {"around": "Erth"}]}]},
         "objectives[0].of[1].around", '"Earth"?'),
        ({"objectives": [{"type": "all", "of": []}]}, "objectives[0].of", "empty"),
        ({"bonus": [LAND | {"within": "1 km"}]}, "bonus[0].within", '"longitude"'),
        ({"objectives": [LOW | {"period": "2 h"}]}, "objectives[0].period", "Keep one"),
        ({"start_time": "1977-08-20"}, "start_time", '"epoch"'),
        ({"system": "sol", "start_time": "20/08/1977"}, "start_time", "year, month and day"),
        ({"system": "sol", "start_time": "1977-02-30"}, "start_time", "not a date"),
    ],
)  # fmt: skip
def test_each_new_mistake_has_one_problem_with_its_place(changes, path, words):
    (problem,) = problems(document(**changes))
    assert problem.path == path
    assert words in problem.message


def test_a_period_is_a_band_by_keplers_third_law():
    goal = {"type": "orbit", "around": "Earth", "period": "86164.1 s", "tolerance": "3%"}
    band = level(objectives=[goal]).world().mission.objective.target.semi_major_axis
    assert band == pytest.approx([42164.17e3 * share ** (2 / 3) for share in (0.97, 1.03)])


@pytest.mark.parametrize("date", ["1977-08-20", "1977-08-20T00:00Z", " 1977-08-20 02:00+02:00 "])
def test_a_date_is_a_time_from_the_epoch_of_the_system(date):
    """Julian dates 2443375.5 and 2451545."""
    dated = level(system="sol", start_time=date)
    assert dated.world().settings.epoch == -8169.5 * 86400
    assert dated.date(3600).isoformat() == "1977-08-20T01:00:00"


def test_a_phase_holds_at_the_epoch_of_its_orbit():
    half = math.pi * math.sqrt(7000e3**3 / MU_EARTH)
    bodies = [
        {"name": "A", "radius": 1, "orbit": LEO | {"epoch": "2031-05-06", "true_anomaly": 90}},
        {"name": "B", "radius": 1, "orbit": LEO | {"time_of_periapsis": 86400 + half}},
    ]
    ship = {"ship__orbit": LEO | {"epoch": 86400 - half / 2}}
    dated = {"system__epoch": "2031-05-05", "start_time": "2031-05-06"}
    world = level(extras={"bodies": bodies}, **ship, **dated).world()
    for thing, place in (
        (entity(world, "A"), 1j),
        (entity(world, "B"), -1),
        (world.mission.ship, 1j),
    ):
        x, y, _ = state_of(world, thing).position
        assert complex(x, y) == pytest.approx(7000e3 * place)


def test_an_epoch_is_in_the_hash_only_where_it_moves_something():
    def hashes(**keys):
        return {
            level_hash(level_from_document(document(system__epoch=epoch, **keys)).document)
            for epoch in ("2000-01-01", "2001-01-01")
        }

    assert hashes() == {level_hash(document())}
    assert len(hashes(start_time="2002-01-01")) == 2
    assert load_level("sol").date(0).isoformat() == "2000-01-01T12:00:00"
