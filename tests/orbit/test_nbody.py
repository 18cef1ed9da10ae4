import itertools
import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit import Elements, Simulation, rk4
from game.orbit.nbody import adaptive, leapfrog
from game.orbit.nbody.simulation import THREADED_FROM
from tests.support import ROOT


def cloud(bodies, softening=0.1, seed=0):
    chance = np.random.default_rng(seed)
    positions, velocities = chance.normal(size=(2, bodies, 3))
    return Simulation(chance.random(bodies) / bodies, positions, velocities / 3, 1.5, softening)


def planet(eccentricity=0.0):
    orbit = Elements(1, eccentricity, 0.5)
    position, velocity = orbit.state(1)
    return orbit, Simulation([1, 0], [(0, 0, 0), position], [(0, 0, 0), velocity], G=1)


def same_bits(a, b):
    return np.array_equal(a.positions, b.positions) and np.array_equal(a.velocities, b.velocities)


def newton(simulation, positions):
    offsets = positions[None] - positions[:, None]
    squares = (offsets**2).sum(axis=2) + simulation.softening**2
    squares[squares == 0] = np.inf
    return simulation.G * np.einsum("ijk,ij->ik", offsets, simulation.masses / squares**1.5)


@pytest.mark.parametrize("bodies", [1, 2, 15, 16, 17, 255, 256, 257, 514, 1031])
@pytest.mark.parametrize("softening", [0, 0.1])
def test_a_step_is_a_kick_a_drift_and_a_kick(bodies, softening):
    simulation = cloud(bodies, softening)
    simulation.positions[0] = 0
    simulation.masses[bodies // 2] = 0
    half = simulation.velocities + 0.05 * newton(simulation, simulation.positions)
    positions = simulation.positions + 0.1 * half
    simulation.step(0.1)
    np.testing.assert_allclose(simulation.positions, positions, atol=1e-13, rtol=0)
    velocities = half + 0.05 * newton(simulation, positions)
    np.testing.assert_allclose(simulation.velocities, velocities, atol=1e-12, rtol=0)


def test_thousands_of_bodies_feel_the_field_of_the_rest():
    simulation = cloud(4501)
    simulation.velocities[:] = 0
    pulls = [simulation.field_at(point) for point in simulation.positions[::37]]
    simulation.step(1e-9)
    np.testing.assert_allclose(simulation.velocities[::37] / 1e-9, pulls, atol=1e-12, rtol=0)


def test_a_circular_orbit_returns_to_its_radius_after_ten_laps():
    _, simulation = planet()
    simulation.step(math.tau / 1000, 10_000)
    assert math.dist(*simulation.positions) == pytest.approx(1, abs=1e-9)
    assert simulation.time == pytest.approx(10 * math.tau)


def test_halving_the_step_quarters_the_error():
    def error(steps):
        orbit, simulation = planet(0.5)
        simulation.step(4 / steps, steps)
        return math.dist(simulation.positions[1], orbit.at_time(1, 4).position)

    assert error(1000) / error(2000) == pytest.approx(4, rel=0.01)


@given(st.integers(2, 60), st.integers(0, 1000), st.sampled_from(["step", "advance"]))
def test_momentum_is_kept_and_time_runs_backwards(bodies, seed, method):
    simulation = cloud(bodies, seed=seed)
    start = simulation.copy()
    getattr(simulation, method)(0.01, 30)
    for moment in (lambda s: s.velocities, lambda s: np.cross(s.positions, s.velocities)):
        np.testing.assert_allclose(
            simulation.masses @ moment(simulation), start.masses @ moment(start), atol=1e-13, rtol=0
        )
    getattr(simulation, method)(-0.01, 30)
    np.testing.assert_allclose(simulation.positions, start.positions, atol=1e-12, rtol=0)


@pytest.mark.parametrize("bodies", [3, 40, THREADED_FROM + 301])
def test_neither_threads_nor_batching_change_a_bit(bodies):
    alone, shared = cloud(bodies), cloud(bodies)
    alone.threads, shared.threads = 1, 3
    alone.step(0.01, 50)
    for _ in range(50):
        shared.step(0.01)
    assert same_bits(alone, shared)


@pytest.mark.parametrize("bodies", [3, 22])
def test_plain_python_gives_the_bits_of_the_vectorised_kernels(monkeypatch, bodies):
    def flown():
        simulation = cloud(bodies)
        simulation.step(0.01, 3)
        simulation.advance(0.01)
        return simulation

    compiled = flown()
    monkeypatch.setattr(leapfrog, "leap", leapfrog.leap.python)
    monkeypatch.setattr(adaptive, "carry", adaptive.carry.python)
    assert same_bits(flown(), compiled)


def add_a_body(simulation):
    simulation.masses = [*simulation.masses, 1]
    simulation.positions = [*simulation.positions, (1, 2, 3)]
    simulation.velocities = [*simulation.velocities, (0, 0, 0)]


@pytest.mark.parametrize(
    "edit",
    [
        lambda s: s.masses.__setitem__(1, 5),
        lambda s: s.positions.__setitem__((2, 2), 5),
        lambda s: s.velocities.__setitem__(0, 1),
        lambda s: setattr(s, "G", 3),
        lambda s: setattr(s, "softening", 1),
        lambda s: s.advance(0.1),
        lambda s: (s.advance(0.1), s.advance(0)),
        add_a_body,
    ],
)
def test_an_edit_between_steps_is_noticed(edit):
    edited = cloud(4)
    edited.step(0.01)
    edit(edited)
    fresh = Simulation(
        edited.masses, edited.positions, edited.velocities, edited.G, edited.softening
    )
    edited.step(0.01)
    fresh.step(0.01)
    assert same_bits(edited, fresh)


def test_a_step_costs_one_force_pass_and_an_edit_one_more(monkeypatch):
    simulation, passes = cloud(3), []
    simulation.step(0.01)
    pull_pairs, accelerate = leapfrog.pull_pairs, leapfrog.accelerate
    monkeypatch.setattr(leapfrog, "leap", leapfrog.leap.python)
    monkeypatch.setattr(leapfrog, "pull_pairs", lambda *a: passes.append(pull_pairs(*a)))
    monkeypatch.setattr(leapfrog, "accelerate", lambda *a: passes.append(accelerate(*a)))
    simulation.step(0.01, 4)
    simulation.step(0.01)
    assert len(passes) == 5
    simulation.masses[0] = 2
    simulation.step(0.01)
    assert len(passes) == 7


@pytest.mark.parametrize("bodies", [0, 2, 20])
@pytest.mark.parametrize("method", ["step", "advance"])
def test_coincident_bodies_exert_no_force(bodies, method):
    simulation = Simulation([1] * bodies, [(1, 2, 3)] * bodies, [(0, 0, 0)] * bodies, G=1)
    getattr(simulation, method)(1, 3)
    assert not simulation.velocities.any()
    assert simulation.energy() == 0
    assert not simulation.field_at((1, 2, 3)).any()


def test_energy_ignores_softening_and_the_field_does_not():
    simulation = Simulation([2, 3], [(0, 0, 0), (0, 0, 4)], [(1, 0, 0), (0, 2, 0)], 10, 3)
    assert simulation.energy() == 7 - 15
    assert simulation.energy(softened=True) == pytest.approx(7 - 12)
    assert simulation.field_at((0, 0, 0)) == pytest.approx((0, 0, 30 * 4 / 125))


def test_rk4_flies_a_particle_through_the_field():
    orbit, simulation = planet(0.3)
    state = orbit.state(1)
    for _ in range(500):
        state = rk4(*state, 0.004, lambda position, _: simulation.field_at(position))
    assert state[0] == pytest.approx(orbit.at_time(1, 2).position, abs=1e-9)


@pytest.mark.parametrize("method", ["step", "advance"])
def test_a_copy_is_independent_and_goes_on_the_same(method):
    simulation = cloud(5)
    getattr(simulation, method)(0.5)
    twin, spoiled = simulation.copy(), simulation.copy()
    spoiled.masses[:] = spoiled.positions[:] = spoiled.velocities[:] = 1
    spoiled.step(1)
    getattr(simulation, method)(0.5, 2)
    getattr(twin, method)(0.5)
    getattr(twin, method)(0.5)
    assert same_bits(simulation, twin)


def test_history_is_lazy_and_its_snapshots_are_independent():
    simulation = cloud(3)
    snapshots = list(simulation.history(0.1, 4))
    assert len(snapshots) == 5
    for snapshot in snapshots:
        assert same_bits(snapshot, simulation)
        snapshot.positions[:] = 0
        simulation.step(0.1)
    endless = cloud(3).history(0.1, 10**15, every=5)
    assert same_bits(next(itertools.islice(endless, 1, None)), simulation)


@pytest.mark.parametrize("eccentricity", [0, 0.9, 0.9999])
def test_the_adaptive_integrator_follows_a_conic_through_its_periapsis(eccentricity):
    orbit, simulation = planet(eccentricity)
    *_, last = simulation.history(5, 2, adaptive=True)
    assert last.positions[1] == pytest.approx(orbit.at_time(1, 10).position, abs=1e-8)
    assert last.time == 10


@pytest.mark.parametrize("x", [0, 0.7, -300])
def test_a_collision_stops_the_adaptive_integrator_when_it_happens(x):
    simulation = Simulation([1, 0], [(x, 0, 0), (x + 2, 0, 0)], np.zeros((2, 3)), G=1)
    with pytest.raises(ArithmeticError, match="collide"):
        simulation.advance(1, 10)
    assert simulation.time == pytest.approx(math.pi)


def test_a_step_of_countless_laps_is_refused():
    with pytest.raises(ArithmeticError, match="too fast"):
        planet()[1].advance(1e9, max_substeps=1000)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("masses", [-1]),
        ("masses", [math.nan]),
        ("masses", [1, 1]),
        ("masses", 1),
        ("positions", [(0, 0)]),
        ("positions", [(0, 0, math.inf)]),
        ("velocities", [(math.nan, 0, 0)]),
        ("G", 0),
        ("softening", -1),
    ],
)
def test_bad_values_are_refused_at_the_start_and_after_an_edit(name, value):
    good = {"masses": [1], "positions": [(0, 0, 0)], "velocities": [(0, 0, 0)]}
    with pytest.raises(ValueError, match=name):
        Simulation(**{**good, name: value})
    simulation = Simulation(**good)
    with pytest.raises(ValueError, match=name):
        setattr(simulation, name, value)
        simulation.step(1)


@pytest.mark.parametrize("method", ["step", "advance", "history"])
@pytest.mark.parametrize("arguments", [(math.nan, 1), (1, -1)])
def test_bad_steps_are_refused(method, arguments):
    with pytest.raises(ValueError, match=r"dt|steps"):
        getattr(cloud(2), method)(*arguments)


def test_importing_the_package_does_not_import_numba():
    check = "import sys, game.orbit; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
