from game.render.flight.paths import before_any_return
from game.sim.forecast import Forecast, Leg, Marker

EARTH, MOON, OTHER = 0, 1, 2


def forecast(*visits):
    """A leg of one unit of time for each primary and ending, with an apsis half-way along it."""
    legs = [Leg(None, None, at, n, n + 1, ending) for n, (at, ending) in enumerate(visits)]
    apsides = [
        Marker("periapsis", n + 0.5, n, (1, 0, 0), leg.primary) for n, leg in enumerate(legs)
    ]
    return Forecast(tuple(legs), tuple(apsides))


def test_a_second_visit_to_a_moon_is_left_out_but_the_way_home_is_not():
    out_and_back = (EARTH, "enter"), (MOON, "leave"), (EARTH, "enter")
    shown = before_any_return(forecast(*out_and_back, (MOON, "leave")))
    assert [leg.primary for leg in shown.legs] == [EARTH, MOON, EARTH]
    assert [marker.leg for marker in shown.markers] == [0, 1, 2]
    tour = forecast(*out_and_back, (OTHER, "leave"))
    assert before_any_return(tour) is tour
