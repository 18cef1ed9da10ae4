import json
import math

import pytest

from game.errors import UserError
from game.files import jsonc
from game.level import catalogue, load_level
from game.level.files import bundled
from game.orbit import sol
from game.pilot.plan import fly_plan
from game.sim import Body
from game.sim.components import Belt
from scripts.mutate_levels import exercise, mutated, originals
from tests.level.documents import document, entity
from tests.support import run_json, shared


def bodies(name, *options):
    return {body["name"]: body for body in run_json("check", name, *options)["bodies"]}


def test_every_bundled_file_loads_and_every_pack_is_whole():
    listed = [entry for pack in catalogue.packs() for entry in pack.entries]
    free = (*catalogue.systems(), *catalogue.free_flights())
    assert sorted([entry.name for entry in listed] + list({e.name for e in free})) == sorted(
        bundled()
    )
    assert [entry.name for entry in listed if entry.level is None] == []


@pytest.mark.parametrize("entry", catalogue.free_flights(), ids=lambda entry: entry.name)
def test_free_flight_in_a_bundled_system_is_safe_for_five_minutes(entry):
    assert entry.problems == ()
    world = entry.level.world()
    fly_plan(world, [], until=300 * entry.level.time_scale * entry.level.warp, warp=100)
    assert (world.mission.outcome, world.mission.events) == ("flying", [])


def test_sol_stands_as_it_did_at_j2000():
    found = bodies("sol")
    earth = [x / sol.AU for x in found["Earth"]["position"]]
    assert earth == pytest.approx([-0.1772, 0.9672, 0], abs=2e-4)
    assert math.dist(found["Halley"]["position"], (0, 0, 0)) / sol.AU == pytest.approx(
        25.4, abs=0.2
    )
    assert found["Earth"]["soi"] == pytest.approx(925e6, rel=1e-3)


def test_the_periods_in_sol_are_the_published_ones():
    published, found = jsonc.load(shared("reference/solar_system.json")), bodies("sol")
    for planet in published["planets"]:
        years = 36000 / planet["rates_per_century"]["mean_longitude_deg"]
        assert found[planet["name"]]["period"] / sol.YEAR == pytest.approx(years, rel=1e-3)
    for moon in published["moons"]:
        assert found[moon["name"]]["period"] / sol.DAY == pytest.approx(
            moon["period_days"], rel=2e-3
        )


def test_the_stars_of_kepler_16_circle_their_barycentre():
    world = load_level("kepler-16").world()
    stars = [entity(world, name) for name in "AB"]
    assert [world.rails.period(s) / sol.DAY for s in stars] == pytest.approx([41.08] * 2, abs=0.005)
    axes = [world.rails.orbit(star)[0].semi_major_axis / sol.AU for star in stars]
    assert axes == pytest.approx([0.0509, 0.1734], abs=5e-5)


def test_the_showpiece_has_its_seven_planets_dozen_moons_belt_and_comet():
    found, world = bodies("halcyon"), load_level("halcyon").world()
    planets = [b["period"] for b in found.values() if b["around"] == "Halcyon" and b["mu"]]
    assert (found["Halcyon"]["mu"], len(planets), len(list(world.each(Body)))) == (175, 7, 21)
    assert (min(planets), max(planets)) == pytest.approx((120, 3600))
    assert [belt.count for _, belt in world.each(Belt)] == [300]


def test_seeded_mutations_are_refused_or_fly_but_never_crash():
    documents = originals()
    flown = [exercise(mutated(documents, seed)) for seed in range(150)]
    assert 15 < flown.count(True) < 135


def test_one_broken_file_never_hides_the_players_other_levels():
    assert catalogue.my_levels() == ()
    folder = catalogue.my_folder()
    (folder / "folder.json").mkdir(parents=True)
    (folder / "a.json").write_text("{")
    (folder / "b.JSON").write_text(json.dumps(document()))
    (folder / ".b.json.swp").write_text("")
    entries = catalogue.my_levels()
    assert [(e.title, bool(e.problems)) for e in entries] == [
        ("a.json", True),
        ("Test", False),
        ("folder.json", True),
    ]


def test_an_adopted_level_brings_its_system_and_overwrites_nothing(tmp_path):
    (tmp_path / "system.json").write_text(json.dumps(document()["system"]))
    trip = tmp_path / "trip.json"
    for title in ("First", "Second", "Second"):
        trip.write_text(json.dumps(document(system="system.json", title=title)))
        assert catalogue.adopt(trip).title == title
    trip.write_text("{")
    with pytest.raises(UserError):
        catalogue.adopt(trip)
    assert {e.name: e.title for e in catalogue.my_levels()} == {"trip": "First", "trip-2": "Second"}
