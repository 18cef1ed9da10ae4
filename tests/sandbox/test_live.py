import math
from dataclasses import replace

import numpy as np
import pytest

from game.errors import UserError
from game.sandbox.fling import SIZES, Sling
from game.sandbox.live import Live
from game.sandbox.scenario import Particle, Scenario
from game.sim.components import Look


def body(name, mass, position, velocity=(0, 0, 0)):
    return Particle(name, mass, 0.01, position, velocity, Look())


SUN, PLANET = body("Sun", 1, (0, 0, 0)), body("Planet", 0, (1, 0, 0), (0, 1, 0))
CIRCLE = Scenario("Circle", (SUN, PLANET), G=1, time_scale=0.5, dt=0.003)


def play(live, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        live.run(1 / fps)


@pytest.mark.parametrize(("integrator", "error"), [("adaptive", 1e-12), ("leapfrog", 2e-5)])
@pytest.mark.parametrize("fps", [30, 144])
def test_time_passes_at_the_scale_times_the_warp(integrator, error, fps):
    live = Live(replace(CIRCLE, integrator=integrator))
    live.warp = 4
    play(live, 1, fps)
    assert live.positions()[1] == pytest.approx((math.cos(2), math.sin(2), 0), abs=error)
    assert not live.lagging


def test_past_its_budget_warp_gives_way_and_accuracy_does_not():
    live = Live(CIRCLE)
    live.warp = 256
    for _ in range(60):
        live.run(1 / 60, budget=0)
    now = live.simulation.time
    assert live.lagging and now < 1
    assert live.positions()[1] == pytest.approx((math.cos(now), math.sin(now), 0), abs=1e-12)


def test_the_picture_moves_with_the_centre_of_mass():
    live = Live(Scenario("Adrift", (body("A", 1, (5, 5, 5), (1, 2, 3)),), G=1))
    play(live, 0.5)
    assert not live.positions().any()


def test_a_flung_body_takes_the_path_that_was_shown():
    live = Live(CIRCLE)
    sling, place = Sling(live), np.array([0, 4.0, 0])
    assert sling.orbital_speed(place) == 0.5
    star = sling.body(SIZES[-1], place, np.array([-0.5, 0, 0]))
    path = live.foresee(star, None)
    live.add(star)
    play(live, 2)
    assert live.positions()[2] == pytest.approx(path[100], abs=1e-9)
    assert live.positions()[0, 1] > 0.01
    assert live.energy_error < 1e-12
    assert sling.body(SIZES[-1], place, place).name != star.name


def test_removing_a_body_frees_the_others_and_keeps_their_trails():
    live = Live(CIRCLE)
    play(live, 1)
    trail, start = live.trails.samples[:, 1].copy(), live.simulation.copy()
    live.remove(0)
    assert np.array_equal(live.trails.samples[: len(trail), 0], trail)
    play(live, 1)
    assert live.positions()[0] == pytest.approx(start.positions[1] + start.velocities[1] / 2)
    with pytest.raises(UserError, match="last body"):
        live.remove(0)


@pytest.mark.parametrize("centre", [None, (0.7, 30, 0)])
def test_bodies_that_meet_head_on_merge_with_their_momentum(centre):
    pair = (body("Small", 1, (1, 0, 0)), body("Large", 3, (0, 0, 0)))
    live = Live(Scenario("Fall", pair, G=1, time_scale=1, centre=centre))
    play(live, 2)
    assert live.collisions == [("Small", "Large")]
    assert live.simulation.masses.tolist() == [4]
    assert live.simulation.velocities[0] == pytest.approx((0, 0, 0), abs=1e-6)


def test_recentring_stops_the_drift_that_a_heavy_newcomer_brings():
    live = Live(CIRCLE)
    live.add(body("Visitor", 3, (0, 8, 0), (0.4, 0, 0)))
    assert live.recentre() == pytest.approx((0, 6, 0))
    play(live, 1)
    assert live.simulation.masses @ live.positions() == pytest.approx((0, 0, 0), abs=1e-12)


def test_numbers_that_overflow_are_reported():
    heavy = (body("A", 1e50, (0, 0, 0)), body("B", 1e50, (1e-40, 0, 0)))
    with pytest.raises(UserError, match="overflowed"):
        Live(Scenario("Wild", heavy, G=1, integrator="leapfrog", time_scale=1, dt=1)).run(1)


def test_trails_keep_only_their_latest_samples():
    live = Live(CIRCLE)
    live.warp = 100
    play(live, 1)
    assert len(live.trails.samples) == live.trails.length
    assert np.array_equal(live.trails.samples[-1], live.positions())
    assert np.linalg.norm(np.diff(live.trails.samples[:, 1], axis=0), axis=1).max() <= 0.003
