"""The manual's links lead somewhere, and its Python runs."""

import math
import re
import textwrap

import pytest

from game.level import level_from_document, schema
from game.level.schema import objectives as specs
from game.runs.recorder import record
from game.runs.verify import verify
from game.sim import Ship, state_of
from game.sim.command import Command
from game.sim.mission import objectives, targets
from game.sim.physics import ephemeris, forces, integrator, trajectory
from game.sim.stepping import step
from tests.app.conftest import start  # noqa: F401
from tests.sim.worlds import unit_world
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def python_in(name):
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    return [textwrap.dedent(code) for code in re.findall(r"```python\n(.*?) *```", text, re.DOTALL)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_source_path_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    paths = re.findall(r"`((?:game|tests|scripts|benchmarks)/[\w/.-]*)`", text)
    modules = re.findall(r"python -m ((?:scripts|benchmarks)\.\w+)", text)
    paths += [module.replace(".", "/") + ".py" for module in modules]
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("name", ["orbit.md", "engine.md"])
def test_the_library_examples_run(name):
    names = {"__name__": __name__}
    for code in python_in(name):
        exec(code, names)
    assert "sol" in names


def test_a_new_objective_needs_one_class_and_one_schema_entry(monkeypatch):
    goal, spec = python_in("extending.md")[:2]
    names = {**vars(targets), **vars(objectives), **vars(specs)}
    exec(goal + spec, names)
    monkeypatch.setitem(schema.OBJECTIVES, "retreat", names["RetreatSpec"])
    level = level_from_document(
        {
            "format": 1,
            "title": "Away",
            "system": {"G": 1, "bodies": [{"name": "Rock", "mass": 1, "radius": 0.1}]},
            "ship": {
                "orbit": {"around": "Rock", "semi_major_axis": 1, "eccentricity": 0.5},
                "acceleration": 1,
                "delta_v": 1,
            },
            "objectives": [{"type": "retreat", "body": "Rock", "beyond": 1}],
        }
    )
    world = level.world()
    step(world, Command(), 100)
    # By Kepler's equation, r = a at a mean anomaly of pi / 2 - e.
    assert [event.time for event in world.mission.events] == [pytest.approx(1.5707963 - 0.5)]
    assert verify(record(level, [(Command(), world.ticks)])).reason is None


def test_the_example_force_makes_the_orbit_of_a_lighter_star(monkeypatch):
    names = {**vars(forces), "MU": ephemeris.MU, "portable": lambda function: function}
    exec(python_in("extending.md")[2], names)
    for module in (forces, integrator):
        monkeypatch.setattr(module, "perturbation", names["perturbation"])
    monkeypatch.setattr(trajectory, "extend", integrator.extend.python)
    world, star = unit_world()
    speed = math.sqrt(0.75)
    ship = world.spawn(Ship((1, 0, 0), (0, speed, 0), star))
    step(world, Command(warp=200))
    assert state_of(world, ship).position == pytest.approx(
        (math.cos(2 * speed), math.sin(2 * speed), 0)
    )


def test_the_example_scene_draws_and_closes(start):  # noqa: F811
    names, player = {}, start()
    exec(python_in("extending.md")[3], names)
    menu = player.scene
    player.app.push(names["Credits"](player.app))
    assert "Thank you for flying" in player.look()
    player.tap("ESCAPE")
    assert player.scene is menu


def test_the_example_system_counts_what_kepler_says():
    names = {"__name__": __name__}
    exec(python_in("extending.md")[4], names)
    assert names["world"].get(names["ship"], names["Heat"]).ticks == pytest.approx(128.5, abs=1)
