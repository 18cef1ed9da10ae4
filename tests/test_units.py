import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.orbit import sol
from game.units import QuantityError, describe, parse


@pytest.mark.parametrize(
    ("written", "dimension", "value"),
    [
        (6371, "length", 6371),
        ("6371", "length", 6371),
        (" 6371KM ", "length", 6371e3),
        ("6371 Kilometres", "length", 6371e3),
        ("1 au", "length", 149_597_870_700),
        ("1,5 km", "length", 1500),
        ("0,374 km", "length", 374),
        ("384,400.5 km", "length", 384_400_500),
        ("384.400,5 km", "length", 384_400_500),
        ("384\u202f400\u00a0km", "length", 384_400_000),
        ("1,374,000", "length", 1_374_000),
        ("1’374 m", "length", 1374),
        ("１２ km", "length", 12_000),
        ("27.3 d", "time", 2_358_720),
        ("2 Hours", "time", 7200),
        ("1 yr", "time", 31_557_600),
        ("5.97×10²⁴ kg", "mass", 5.97e24),
        ("5.97 x 10^24", "mass", 5.97e24),
        ("398600.4418 km3/s2", "mu", 3.986004418e14),
        ("398600.4418 km³ / s²", "mu", 3.986004418e14),
        ("398600.4418 km^3 s^-2", "mu", 3.986004418e14),
        ("−4.7 km/s", "speed", -4700),
        ("36 km/h", "speed", 10),
        ("4.7 km·s⁻¹", "speed", 4700),
        ("20 m/s/s", "acceleration", 20),
        ("2 g", "acceleration", 19.6133),
        (90, "angle", math.pi / 2),
        ("180", "angle", math.pi),
        ("180°", "angle", math.pi),
        ("1.2 rad", "angle", 1.2),
        ("2 %", "ratio", 0.02),
    ],
)
def test_a_quantity_reads_exactly_however_it_is_spelt(written, dimension, value):
    assert parse(written, dimension) == value


@pytest.mark.parametrize("body", ["sun", "earth", "jupiter", "moon"])
def test_the_units_of_bodies_are_the_constants_of_the_library(body):
    assert parse(f"1 R_{body}", "length") == getattr(sol, f"R_{body.upper()}")
    mass = getattr(sol, f"M_{body.upper()}")
    assert parse(f"1 M {body.title()}", "mass") == pytest.approx(mass, rel=1e-15)


@pytest.mark.parametrize(
    ("written", "dimension", "words"),
    [
        ("1,374 M_earth", "mass", 'Write "1374 M_earth" or "1.374 M_earth"'),
        ("1,23,4 km", "length", "oddly grouped"),
        ("1 2 km", "length", "oddly grouped"),
        ("3 M_erth", "mass", 'Did you mean "M_earth"?'),
        ("3 MM", "length", "ambiguous"),
        ("3 ms", "time", "no unit"),
        ("3 m", "time", "unit of length"),
        ("3 km/s", "acceleration", "unit of speed"),
        ("1 h 30 min", "time", "no unit"),
        ("NaN", "length", "not a finite number"),
        (math.inf, "length", "not a finite number"),
        ("1e9999 km", "length", "not a finite number"),
        ("1e60", "length", "too large"),
        (True, "length", "Expected a length"),
        ("far", "length", "Expected a length"),
    ],
)
def test_what_is_unclear_is_refused_with_the_cause(written, dimension, words):
    with pytest.raises(QuantityError) as caught:
        parse(written, dimension)
    assert words in str(caught.value)


def test_a_system_with_its_own_g_takes_units_only_on_angles_and_ratios():
    assert [parse("5", "length", False), parse("1 rad", "angle", False)] == [5, 1]
    assert parse("5%", "ratio", False) == 0.05
    with pytest.raises(QuantityError, match="sets G"):
        parse("5 km", "length", False)


@given(st.floats(1e-20, 1e40), st.sampled_from(["length", "time", "speed", "acceleration", "mu"]))
def test_a_described_quantity_reads_back_to_five_figures(value, dimension):
    assert parse(describe(value, dimension), dimension) == pytest.approx(value, rel=5e-5)


@pytest.mark.parametrize(
    ("text", "dimension", "value"),
    [
        ("3 Mm", "length", 3e6),
        ("3 mm", "length", 3e-3),
        ("2 mm/s²", "acceleration", 2e-3),
        ("2 Mm/s", "speed", 2e6),
        ("1.2 kg m⁻³", "density", 1.2),
        ("0.001 g/cm³", "density", 1),
        ("0.004 m^2 kg^-1", "drag", 0.004),
    ],
)
def test_millimetres_megametres_densities_and_drags_are_read(text, dimension, value):
    assert parse(text, dimension) == value
