"""Classic Courier: from a number, a planet with three stations and a moon, and a round of jobs.

Every route has the same physics and the same order of kinds of job, so that scores compare.
"""

from game.modes.generator.draft import Json
from game.modes.looks import any_look
from game.modes.series import Series
from game.orbit import circular_velocity
from game.sim.courier.costs import Apsides, transfer_cost
from game.sim.dice import Dice

_MU, _RADIUS = 3.6e14, 6e6
_LOWEST, _HIGHEST, _START = 9e6, 30e6, 12e6
_STATIONS = (("Low Dock", 11e6), ("Midway", 18e6), ("High Yard", 28e6))
_MOON_MU, _MOON_RADIUS, _MOON_DISTANCE, _MOON_ORBIT = 1.1e12, 1.0e6, 60e6, 2.0e6
_TANK, _CLOCK = 5000, 30
_LEAST_HOP, _LONGEST_HOP = 1.45, 2.7  # the ratio of one job's radius to the last

# The opening, and then a block that repeats. The moon and an ellipse are left only for a
# circle: from them a station's window can be a long time coming.
_OPENING = ("circle", "circle", "ellipse", "circle", "station", "circle", "station")
_BLOCK = ("moon", "circle", "station", "station", "ellipse", "circle")
_KINDS = _OPENING + 6 * _BLOCK
_POINTS = {"circle": 100, "ellipse": 100, "station": 250, "moon": 500}
# Real seconds for each kind of job, as the guide flies it: the moon's, there and back.
_PACE = {"circle": 7, "ellipse": 3, "station": 9, "moon": 24}
_HALF_WAY = 12  # jobs, after which the squeeze is half on

_CARGO = (
    "Mail", "Coffee", "Oxygen", "Seeds", "Batteries", "Medicine", "Spare parts", "Fresh fruit",
    "Water", "Pizza", "Lenses", "Clean socks", "Tools", "A piano", "Bees", "Birthday cake",
)  # fmt: skip
_BRIEFING = (
    "Fly to each green target before the clock runs out. Every delivery adds time and refuels "
    "the ship. Waste no fuel, and the multiplier climbs."
)


def courier_document(route: int) -> Json:
    dice = Dice(route)
    planet = moon = dice.name()
    while moon[0] == planet[0]:
        moon = dice.name()
    bodies = _bodies(dice, planet, moon)
    here, jobs = Apsides(_START, _START), []
    for number, kind in enumerate(_KINDS):
        squeeze = number / (number + _HALF_WAY)  # from 0 toward 1
        there, job = _job(dice, kind, here, squeeze, planet, moon)
        if number == len(_KINDS) - 1:  # The round ends where it began, and begins again.
            there, job = Apsides(_START, _START), job | {"radius": _START, "text": "Back to base"}
        seconds = round(_PACE[kind] * (1.45 - 1.5 * squeeze))
        fare = {
            "ideal": round(transfer_cost(_MU, here, there)),
            "points": _POINTS[kind],
            "seconds": seconds,
        }
        jobs.append(job | {"fare": fare})
        here = there
    return {
        "format": 1,  # Pinned: a seed must keep its level's hash.
        "title": f"Courier {route}",
        "briefing": _BRIEFING,
        "system": {"name": planet, "bodies": bodies},
        "time_scale": 120,
        "warp": 50,
        "max_warp": 100,
        "clock": _CLOCK,
        "ship": {
            "orbit": {"around": planet, "semi_major_axis": _START, "true_anomaly": dice.angle()},
            "acceleration": 8,
            "delta_v": _TANK,
        },
        "objectives": jobs,
    }


def _bodies(dice: Dice, planet: str, moon: str) -> list[Json]:
    def circling(radius: float) -> Json:
        return {"around": planet, "semi_major_axis": radius, "true_anomaly": dice.angle()}

    return [
        {"name": planet, "mu": _MU, "radius": _RADIUS, **any_look(dice)},
        {"name": moon, "mu": _MOON_MU, "radius": _MOON_RADIUS, "orbit": circling(_MOON_DISTANCE)},
        *(
            {"name": name, "radius": 50, "appearance": {"kind": "station"}, "orbit": circling(r)}
            for name, r in _STATIONS
        ),
    ]


def _job(
    dice: Dice, kind: str, here: Apsides, squeeze: float, planet: str, moon: str
) -> tuple[Apsides, Json]:
    cargo = dice.pick(_CARGO)
    if kind == "moon":
        orbit = {"around": moon, "radius": _MOON_ORBIT, "tolerance": f"{35 - 20 * squeeze:.0f}%"}
        job = {"type": "orbit", **orbit, "text": f"{cargo} to an orbit of {moon}"}
        return Apsides(
            _MOON_DISTANCE, _MOON_DISTANCE, circular_velocity(_MOON_MU, _MOON_ORBIT)
        ), job
    if kind == "station":
        name, r = dice.pick([(name, r) for name, r in _STATIONS if _hop(here.low, r) >= 1.3])
        near = {"within": round(r * (0.08 - 0.05 * squeeze)), "speed": round(110 - 70 * squeeze)}
        return Apsides(r, r), {
            "type": "rendezvous",
            "body": name,
            **near,
            "text": f"{cargo} to {name}",
        }
    r = _radius_away_from(dice, here)
    job = {"type": "orbit", "around": planet, "tolerance": f"{6 - 5 * squeeze:.1f}%"}
    if kind == "circle":
        way = "up" if r > here.low else "down"
        return Apsides(r, r), job | {"radius": r, "text": f"{cargo} {way} to the band"}
    apsis, short = ("apoapsis", "Ap") if r > here.low else ("periapsis", "Pe")
    job |= {apsis: r, "text": f"{cargo}: put {short} in the band"}
    return Apsides(min(here.low, r), max(here.low, r)), job


def _hop(one: float, other: float) -> float:
    return max(one / other, other / one)


def _radius_away_from(dice: Dice, here: Apsides) -> float:
    """To the nearest 100 km, and far enough that the bands are small beside the hop."""
    radii = [float(r) for r in range(int(_LOWEST), int(_HIGHEST) + 1, 100_000)]
    if here.parking:
        return dice.pick([r for r in radii if r > _HIGHEST / 2])
    if here.low < here.high:  # Where an ellipse spans the rest, it is rounded off at its top.
        clear = [r for r in radii if not here.low / 1.2 < r < here.high * 1.2]
        return dice.pick(clear or [here.high])
    return dice.pick([r for r in radii if _LEAST_HOP <= _hop(here.low, r) <= _LONGEST_HOP])


CLASSIC = Series(
    "route", "courier-", courier_document, {"gold": 25_000, "silver": 10_000, "bronze": 2_500}
)
courier_level, route_of = CLASSIC.level, CLASSIC.number_of
