import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from game.level import level_from_document
from game.orbit import Elements, State
from game.planning.approach import closest_approach, known_until, passes, relative_state
from game.planning.numerics import golden_section, nelder_mead
from game.planning.targeting.b_plane import Arrival, b_vector, impact_parameter, turn_angle
from game.planning.targeting.corrector import Iterate, TargetingProblem, descend, hit
from game.planning.targeting.midcourse import Correction, Shooting, kicked
from game.sim.readout import read
from tests.pilot.test_solver import around_rock, toy


def path_beside(**body):
    """The ship's path on the unit circle, and one other body."""
    goal = {"type": "reach", "body": "It", "within": 0.01 + 2 * body["radius"]}
    readout = read(level_from_document(toy(goal, bodies=[{"name": "It", **body}])).world())
    return readout.path.fork(0.0), readout.objective.centre


def test_every_conjunction_of_two_circles_is_a_pass():
    path, body = path_beside(radius=0, orbit=around_rock(4, true_anomaly=90))
    times = list(passes(path, body, 0, known_until(path, 100)))
    assert times == pytest.approx([(math.pi / 2 + math.tau * n) / (7 / 8) for n in range(14)])


def test_the_closest_approach_is_at_an_end_if_the_range_never_turns():
    path, body = path_beside(radius=0, orbit=around_rock(4, true_anomaly=90))
    assert closest_approach(path, body, 0, known_until(path, 1)) == 1


def test_the_b_vector_of_a_hyperbola_is_its_semi_minor_axis():
    far = Elements(-1, 2).at_time(1, -1e9)
    assert math.hypot(*b_vector(far)) == pytest.approx(math.sqrt(3), rel=1e-5)
    assert impact_parameter(1, 1, math.inf, 1) == pytest.approx(math.sqrt(3))
    assert turn_angle(1, 1, 1) == pytest.approx(math.pi / 3)


def test_a_pass_misses_by_nothing_only_at_its_height_and_its_way_round():
    state, arrival = Elements(-1, 2).at_time(1, -30), Arrival(0, 1.0, 1.0, 0.01)
    assert arrival.misses(state)[0] == pytest.approx([0, 0], abs=1e-9)
    assert Arrival(0, 1.0, 0.99, 0.01).misses(state)[0] == pytest.approx([1, 0], abs=1e-9)
    assert abs(arrival.reversed().misses(state)[0][0]) > 100


def test_the_corrector_finds_the_point_of_a_line_that_is_nearest_the_origin():
    def evaluate(at):
        return Iterate(at, [(at[0] + 2 * at[1] - 1) / 1e-4], math.hypot(*at))

    problem = TargetingProblem(evaluate, [(-9, 9)] * 2, [1.0, 1.0])
    found, _ = descend(problem, hit(problem, evaluate([1.0, 0.3])))
    assert found.variables == pytest.approx([0.2, 0.4], abs=0.01)


def test_the_minimisers_find_known_minima():
    assert golden_section(math.cos, 2, 4, 40) == pytest.approx(math.pi, abs=1e-6)
    bowl = nelder_mead(lambda at: (at[0] - 1) ** 2 + 5 * (at[1] + 2) ** 2, [0, 0], [1, 1], 200)
    assert bowl == pytest.approx([1, -2], abs=1e-6)


def test_a_corrected_shot_passes_a_moon_at_its_height_by_an_independent_integrator():
    mu, rate = 0.01, math.sqrt(1.01 / 1000)
    path, moon = path_beside(mu=mu, radius=0.05, orbit=around_rock(10, true_anomaly=105))
    known_until(path, 1)
    shooting = Shooting(
        lambda time, change: kicked(path, time, change, path.budget),
        *(Arrival(moon, mu, 0.2, 0.002), 1.0, 1.0, (0.0, 0.0)),
    )
    shot = shooting.corrected(Correction(0.0, (0.35, 0.0, 0.0), 38.0))

    def place(time):
        angle = math.radians(105) + rate * time
        return 10 * np.array([math.cos(angle), math.sin(angle), 0])

    def motion(time, state):
        r, apart = state[:3], state[:3] - place(time)
        pull = -r / np.linalg.norm(r) ** 3 - mu * apart / np.linalg.norm(apart) ** 3
        return [*state[3:], *(pull - mu * place(time) / 1000)]

    start = State(*relative_state(shooting.path_after(0.0, shot.change), path.state(0)[0], 0.0))
    flown = solve_ivp(motion, (0, shot.arrival), np.ravel(start), "DOP853", rtol=1e-11, atol=1e-12)
    assert np.linalg.norm(flown.y[:3, -1] - place(shot.arrival)) == pytest.approx(0.2, abs=0.002)
