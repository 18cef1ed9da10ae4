import math

import numpy as np
import pytest

from game.orbit import exact

RANDOM = np.random.default_rng(1)
WIDE = (10 ** RANDOM.uniform(-30, 30, 500)).tolist()
SIGNED = (RANDOM.choice([-1, 1], 500) * 10 ** RANDOM.uniform(-12, 2.5, 500)).tolist()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *[(name, SIGNED) for name in ("sin", "cos", "exp", "sinh", "cosh", "asinh", "cbrt")],
        ("log", WIDE),
        ("cbrt", WIDE),
        ("acos", np.linspace(-1, 1, 501).tolist()),
    ],
)
def test_functions_agree_with_the_c_library_to_a_few_ulps(name, values):
    for x in values:
        expected = getattr(math, name)(x)
        assert abs(getattr(exact, name)(x) - expected) <= 6 * math.ulp(expected), x


def test_atan2_agrees_in_every_quadrant():
    for y, x in zip(SIGNED, reversed(SIGNED), strict=True):
        assert exact.atan2(y, x) == pytest.approx(math.atan2(y, x), rel=1e-15, abs=0)
