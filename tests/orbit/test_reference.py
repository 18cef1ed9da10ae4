"""Published and high-precision cases, from the folder of outside data."""

import json
import math

import pytest

from game import orbit
from tests.support import shared


def cases(file, kind=None):
    found = json.loads(shared(f"reference/{file}").read_text(encoding="utf-8"))["cases"]
    chosen = [case for case in found if kind in (None, case.get("kind"))]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


def check_propagation(case):
    state = orbit.propagate(
        orbit.State(case["position"], case["velocity"]), case["mu"], case["time"]
    )
    for name, expected in case["expect"].items():
        assert math.dist(getattr(state, name), expected) <= case["rtol"] * math.hypot(*expected)


@cases("propagation.json")
def test_propagation_meets_sixty_digit_solutions(case):
    check_propagation(case)


@cases("textbook.json", "propagate")
def test_propagation_meets_the_textbook(case):
    check_propagation(case)


@cases("textbook.json", "elements")
def test_elements_meet_the_textbook(case):
    elements = orbit.elements_of(orbit.State(case["position"], case["velocity"]), case["mu"])
    for name, expected in case["expect"].items():
        if name in ("semi_major_axis", "eccentricity"):
            assert getattr(elements, name) == pytest.approx(expected, rel=case["rtol"])
        else:
            assert abs(math.remainder(getattr(elements, name) - expected, math.tau)) <= case["rtol"]


@cases("textbook.json", "hohmann")
def test_hohmann_meets_the_textbook(case):
    transfer = orbit.hohmann(case["mu"], case["r1"], case["r2"])
    assert transfer._asdict() == pytest.approx(case["expect"], rel=case["rtol"])


@cases("textbook.json", "bielliptic")
def test_bielliptic_meets_the_textbook(case):
    *burns, _ = orbit.bielliptic(case["mu"], case["r1"], case["r2"], case["rb"])
    assert sum(burns) == pytest.approx(case["expect"]["total_dv"], rel=case["rtol"])


@cases("textbook.json", "soi")
def test_spheres_of_influence_meet_the_textbook(case):
    radius = orbit.sphere_of_influence(case["a"], case["mass"], case["primary_mass"])
    assert radius == pytest.approx(case["expect"]["radius"], rel=case["rtol"])
