"""The bundled scenarios against their published figures."""

import json

import numpy as np
import pytest

from game.orbit import Simulation
from game.sandbox.catalogue import bundled, find_scenario, load_scenario
from game.sandbox.run import ScenarioRun
from tests.support import shared

# The period, and how well the published digits let an exact integrator close the orbit.
ORBITS = {
    "figureEight": (6.3259139829, 1e-10),
    "butterfly": (6.2346748391, 1e-9),
    "dragonfly": (21.2723373956, 1e-9),
    "goggles": (10.4648495256, 1e-8),
    "moth": (14.8943051743, 1e-8),
    "yarn": (55.5018, 1e-3),
}


def scenario(name):
    return load_scenario(find_scenario(name))


def finished(name, steps, dt):
    run = ScenarioRun(scenario(name), steps, dt, 1500)
    while run.done < steps:
        run.go_toward(steps)
    return run


@pytest.mark.parametrize("name", ORBITS)
def test_a_bundled_orbit_closes_after_one_period(name):
    period, tolerance = ORBITS[name]
    simulation = scenario(name).simulation()
    start = simulation.copy()
    simulation.advance(period)
    assert abs(simulation.positions - start.positions).max() < tolerance
    assert simulation.energy() == pytest.approx(start.energy(), rel=1e-9)


def test_every_published_orbit_misses_its_start_by_what_ias15_finds():
    table = json.loads(shared("reference/three_body.json").read_text(encoding="utf-8"))
    for orbit in table["orbits"] + table["refined"]:
        positions, velocities = (
            np.pad(orbit[k], ((0, 0), (0, 1))) for k in ("position", "velocity")
        )
        simulation = Simulation([1, 1, 1], positions, velocities, G=1)
        assert simulation.energy() == pytest.approx(orbit["energy"], abs=1e-9)
        simulation.advance(orbit["period"])
        miss = np.linalg.norm(simulation.positions - positions, axis=1).max()
        assert miss == pytest.approx(orbit["return_error_position"], rel=0.01, abs=1e-10)


@pytest.mark.parametrize("name", ORBITS)
def test_steps_of_a_ten_thousandth_follow_ias15(name):
    rebound = pytest.importorskip("rebound")
    peer = rebound.Simulation()
    for body in scenario(name).bodies:
        (x, y, _), (vx, vy, _) = body.position, body.velocity
        peer.add(m=body.mass, x=x, y=y, vx=vx, vy=vy)
    peer.integrate(2)
    simulation = scenario(name).simulation()
    simulation.advance(1e-4, 20_000)
    assert abs(simulation.positions - [body.xyz for body in peer.particles]).max() < 1e-9


def test_the_bundled_moons_are_those_of_the_universe_file():
    theirs = load_scenario(shared("reference/universes/jupiterMoons.txt"))
    ours = scenario("jupiterMoons")
    assert ours.G == theirs.G
    for mine, original in zip(ours.bodies, theirs.bodies, strict=True):
        assert (mine.name, mine.mass, mine.velocity) == (
            original.name,
            original.mass,
            original.velocity,
        )
        assert tuple(np.add(mine.position, theirs.centre)) == original.position


@pytest.mark.parametrize("name", ORBITS)
def test_the_universe_files_hold_the_same_orbits(name):
    theirs = load_scenario(shared(f"reference/universes/{name}.txt")).simulation()
    ours = scenario(name).simulation()
    assert np.array_equal(theirs.positions - (2, 2, 0), ours.positions)
    np.testing.assert_allclose(theirs.velocities, ours.velocities, atol=2e-5, rtol=0)


@pytest.mark.parametrize("path", bundled(), ids=lambda path: path.stem)
def test_every_bundled_scenario_has_credit_and_starts_in_its_picture(path):
    found = load_scenario(path)
    assert found.description and found.source
    assert abs(found.simulation().positions - found.middle()[0]).max() < found.span() / 2


def test_the_disc_has_two_thousand_bodies_and_keeps_its_energy():
    run = finished("disc", 20, 0.005)
    assert len(run.simulation.masses) == 2000
    assert run.energy_error() < 1e-5


def test_the_planets_of_the_binary_star_stay_for_twenty_years():
    primary, companion, cinder, ember = finished("binaryStar", 20, 3.156e7).positions() / 1.496e11
    assert np.linalg.norm(cinder - primary) == pytest.approx(0.17, rel=0.25)
    assert np.linalg.norm(ember - companion) == pytest.approx(0.12, rel=0.25)
