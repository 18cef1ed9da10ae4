"""The solver where one pass decides what follows it."""

import pytest

from game.level import level_from_document, load_level
from game.pilot.solver import NoSolution, solve
from tests.pilot.test_guide import CASES
from tests.pilot.test_solver import circle, toy


def test_voyager_is_solved_as_a_chain_of_four_flybys():
    assert solve(load_level(CASES / "voyager.json"), show=True).delta_v <= 500


def test_a_dip_is_aimed_at_the_real_periapsis_and_the_capture_made_there():
    assert solve(load_level(CASES / "duna-dip.json")).delta_v <= 683


def test_a_return_from_the_moon_enters_at_its_first_perigee():
    solution = solve(load_level(CASES / "apollo-19-days.json"))
    assert solution.world.time - solution.burns[-1].at < 6 * 86400


def test_a_search_that_fails_reports_its_progress_on_the_way():
    shares = []
    with pytest.raises(NoSolution):
        solve(level_from_document(toy(circle(4), fuel=0.1)), progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] <= 1
