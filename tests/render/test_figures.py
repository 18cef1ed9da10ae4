import math

import pytest

from game.render.ui.figures import Figures, number, run_time

SI, INVENTED = Figures(si=True), Figures(si=False)


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (run_time(6.42), "0:06.42"),
        (run_time(59.999), "1:00.00"),
        (run_time(3606.42), "1:00:06.42"),
        (SI.distance(35_786e3), "35,786 km"),
        (SI.distance(-0.2), "0 m"),
        (SI.distance(149_597_870_700), "1.000 AU"),
        (SI.speed(9921.4), "9,921 m/s"),
        (SI.speed(3.25001), "3.3 m/s"),
        (SI.speed(math.inf), "∞"),
        (SI.duration(18_962), "5:16:02"),
        (SI.duration(3 * 86_400 + 3_720), "3 d 01:02"),
        (SI.duration(10 * 365.25 * 86_400), "10.00 yr"),
        (number(0.012345), "0.01235"),
        (number(9.99999), "10.00"),
        (number(math.nan), "–"),
    ],
)
def test_figures_read_as_people_write_them(shown, expected):
    assert shown == expected


def test_invented_units_are_bare_numbers():
    shown = [INVENTED.distance(41.5), INVENTED.speed(2.0534), INVENTED.duration(120)]
    assert shown == ["41.50", "2.053", "120.0"]
