"""The kinds of random mission, each with its textbook cost.

The costs are closed forms for instant burns and patched conics. They owe nothing to the solver,
which is measured against them.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.modes.generator.draft import Draft, Json
from game.orbit import bielliptic, circular_velocity, exact, hohmann, sphere_of_influence
from game.orbit.transfers import apsis_speed
from game.sim.dice import Dice, tidy


@dataclass(frozen=True, slots=True)
class Generated:
    """`document` is for `level_from_document`, and `ideal` is the textbook delta-v."""

    kind: str
    document: Json
    ideal: float


class _Cost(NamedTuple):
    delta_v: float
    coast: float  # the longest wait


def generate(seed: int, kind: str | None = None, fuel: float = 1.3) -> Generated:
    """A mission with `fuel` times its ideal delta-v. Without a kind, the seed picks one."""
    dice = Dice(seed)
    chosen = dice.pick(tuple(KINDS))
    draft = Draft(dice)
    ideal, coast = KINDS[kind or chosen](draft)
    pace = draft.low / circular_velocity(draft.mu, draft.low)
    return Generated(kind or chosen, draft.document(ideal, coast, pace, fuel), ideal)


def _hohmann(mu: float, r1: float, r2: float) -> _Cost:
    first, second, coast = hohmann(mu, r1, r2)
    return _Cost(first + second, coast)


def _escape_burn(mu: float, r: float, excess: float) -> float:
    """Between a circle and the hyperbola that touches it, either way."""
    return math.sqrt(excess * excess + 2 * mu / r) - circular_velocity(mu, r)


def _higher(draft: Draft, least: float = 1.5, most: float = 7.0) -> float:
    return tidy(draft.low * draft.dice.scale(least, most))


def _up(draft: Draft) -> _Cost:
    high = _higher(draft)
    draft.title, draft.briefing = "Up", f"Climb to a higher circle around {draft.home}."
    draft.orbit = draft.circle(draft.home, draft.low)
    draft.want_orbit(draft.home, radius=high)
    return _hohmann(draft.mu, draft.low, high)


def _down(draft: Draft) -> _Cost:
    high = _higher(draft)
    draft.title, draft.briefing = "Down", f"Come down to a low circle around {draft.home}."
    draft.orbit = draft.circle(draft.home, high)
    draft.want_orbit(draft.home, radius=draft.low)
    return _hohmann(draft.mu, high, draft.low)


def _apsis(draft: Draft) -> _Cost:
    high = _higher(draft)
    start, end, apsis = draft.dice.pick(
        ((draft.low, high, "apoapsis"), (high, draft.low, "periapsis"))
    )
    draft.title, draft.briefing = "One burn", f"Move the {apsis} into the band."
    draft.orbit = draft.circle(draft.home, start)
    draft.want_orbit(draft.home, **{apsis: end})
    first, _, coast = hohmann(draft.mu, start, end)
    return _Cost(first, coast)


def _elliptic(draft: Draft) -> _Cost:
    mu, low, top, dice = draft.mu, draft.low, _higher(draft, 1.3, 3), draft.dice
    high = tidy(top * dice.scale(1.3, 3))
    draft.title, draft.briefing = "Out of round", "From a tilted ellipse to a wider circle."
    draft.orbit = {"around": draft.home, "periapsis": low, "apoapsis": top} | {
        "inclination": dice.angle() / 2,
        "node": dice.angle(),
        "argument_of_periapsis": dice.angle(),
        "true_anomaly": dice.angle(),
    }
    draft.want_orbit(draft.home, radius=high)
    _, second, coast = hohmann(mu, low, high)
    return _Cost(apsis_speed(mu, low, high) - apsis_speed(mu, low, top) + second, coast)


def _plane_change(draft: Draft) -> _Cost:
    mu, low, tilt = draft.mu, draft.low, draft.dice.between(8, 45)
    high = draft.dice.pick((low, _higher(draft), _higher(draft)))
    draft.title, draft.briefing = "Level out", "Bring the orbit into the plane of the equator."
    draft.orbit = draft.circle(draft.home, low, inclination=tilt, node=draft.dice.angle())
    draft.want_orbit(draft.home, radius=high, inclination=0)
    first, _, coast = hohmann(mu, low, high)
    before, after = apsis_speed(mu, high, low), circular_velocity(mu, high)
    crossed = 2 * before * after * exact.cos(math.radians(tilt))
    return _Cost(first + math.sqrt(before * before + after * after - crossed), coast)


def _bi_elliptic(draft: Draft) -> _Cost:
    high = _higher(draft, 20, 60)
    draft.title, draft.briefing = "The long way", "Three burns can cost less than two."
    draft.orbit = draft.circle(draft.home, draft.low)
    draft.want_orbit(draft.home, radius=high)
    first, second, third, coast = bielliptic(draft.mu, draft.low, high, 3 * high)
    return _Cost(first + second + third, coast / 2)


def _station(draft: Draft, orbit: Json, speed: float | None) -> None:
    """A target to meet below `speed`, or without one just to reach."""
    radius = orbit["semi_major_axis"]
    name = draft.add(0.0, radius * 1e-4, orbit, " Station")
    goal = {"body": name, "within": tidy(radius * draft.dice.scale(2e-3, 1e-2))}
    draft.objectives.append(
        {"type": "rendezvous", **goal, "speed": tidy(speed)} if speed else {"type": "reach", **goal}
    )


def _phasing(draft: Draft) -> _Cost:
    """The ideal is three laps of a slower orbit."""
    mu, radius, behind = draft.mu, _higher(draft, 1, 4), draft.dice.between(30, 150)
    draft.title, draft.briefing = "Fall back", "The station is behind you. Climb, and let it gain."
    draft.orbit = draft.circle(draft.home, radius)
    station = draft.orbit | {"true_anomaly": tidy(draft.orbit["true_anomaly"] - behind)}
    stretch = 1 + behind / 360 / 3
    top = radius * (2 * exact.cbrt(stretch * stretch) - 1)
    first, _, coast = hohmann(mu, radius, top)
    _station(draft, station, first / 15)
    return _Cost(2 * first, 6 * coast)


def _rendezvous(draft: Draft) -> _Cost:
    start, end = draft.dice.pick(((draft.low, high := _higher(draft, 1.3, 5)), (high, draft.low)))
    draft.title, draft.briefing = "Rendezvous", "Wait for the window, then match the station."
    draft.orbit = draft.circle(draft.home, start)
    cost = _hohmann(draft.mu, start, end)
    _station(draft, draft.circle(draft.home, end), cost.delta_v / 40)
    return cost


def _intercept(draft: Draft) -> _Cost:
    high = _higher(draft)
    draft.title, draft.briefing = "Intercept", "Pass close by the station, at any speed."
    draft.orbit = draft.circle(draft.home, draft.low)
    _station(draft, draft.circle(draft.home, high), None)
    first, _, coast = hohmann(draft.mu, draft.low, high)
    return _Cost(first, coast)


def _to_moon(draft: Draft) -> _Cost:
    distance = _higher(draft, 15, 50)
    moon, mu, low = draft.moon(distance, inclination=draft.dice.pick((0, 0, 5)))
    draft.title, draft.briefing = "Moonshot", f"Fly to {moon}, and brake into a low orbit."
    draft.orbit = draft.circle(draft.home, draft.low)
    draft.objectives += [{"type": "reach", "body": moon}] * draft.dice.pick((0, 1))
    draft.want_orbit(moon, radius=low)
    first, excess, coast = hohmann(draft.mu, draft.low, distance)
    return _Cost(first + _escape_burn(mu, low, excess), coast)


def _moon_to_moon(draft: Draft) -> _Cost:
    near = _higher(draft, 10, 25)
    far = tidy(near * draft.dice.between(1.8, 3))
    start, end = draft.dice.pick(((near, far), (far, near)))
    (origin, mu1, r1), (target, mu2, r2) = draft.moon(start), draft.moon(end)
    draft.title, draft.briefing = "Moon hop", f"Leave {origin} for a low orbit of {target}."
    draft.orbit = draft.circle(origin, r1)
    draft.want_orbit(target, radius=r2)
    leaving, arriving, coast = hohmann(draft.mu, start, end)
    return _Cost(_escape_burn(mu1, r1, leaving) + _escape_burn(mu2, r2, arriving), coast)


def _homecoming(draft: Draft) -> _Cost:
    distance = _higher(draft, 15, 50)
    moon, mu, low = draft.moon(distance)
    draft.title, draft.briefing = "Homecoming", f"Leave {moon} for a low orbit of {draft.home}."
    draft.orbit = draft.circle(moon, low)
    draft.want_orbit(draft.home, radius=draft.low)
    excess, last, coast = hohmann(draft.mu, distance, draft.low)
    return _Cost(_escape_burn(mu, low, excess) + last, coast)


def _planet_to_planet(draft: Draft) -> _Cost:
    dice, star_mu = draft.dice, tidy(draft.mu * draft.dice.scale(2e4, 3e5))
    start = tidy(draft.low * dice.between(40, 120) / sphere_of_influence(1.0, draft.mu, star_mu))
    end = tidy(start * dice.pick((dice.between(0.5, 0.72), dice.between(1.4, 2.2))))
    star = draft.add(star_mu, start / 200)
    draft.bodies.reverse()
    draft.bodies[1]["orbit"] = draft.circle(star, start)
    size = dice.between(0.5, 1.2)
    mu, low = tidy(draft.mu * size * size * size), tidy(draft.low * size * 1.1)
    target = draft.add(mu, draft.radius * size, draft.circle(star, end))
    draft.title, draft.briefing = "Crossing", f"Wait for the window to {target}, and orbit it."
    draft.orbit = draft.circle(draft.home, draft.low)
    draft.want_orbit(target, radius=low)
    draft.objectives[-1]["window_after"] = tidy(
        dice.between(5, 300) * hohmann(draft.mu, draft.low, draft.low).coast
    )
    leaving, arriving, coast = hohmann(star_mu, start, end)
    return _Cost(
        _escape_burn(draft.mu, draft.low, leaving) + _escape_burn(mu, low, arriving), coast
    )


def _escape(draft: Draft) -> _Cost:
    mu, low, top = draft.mu, draft.low, _higher(draft, 1, 4)
    draft.title, draft.briefing = "Escape", f"Leave {draft.home} for good."
    draft.orbit = {
        "around": draft.home,
        "periapsis": low,
        "apoapsis": top,
        "true_anomaly": draft.dice.angle(),
    }
    draft.objectives.append({"type": "escape", "from": draft.home})
    return _Cost(math.sqrt(2 * mu / low) - apsis_speed(mu, low, top), hohmann(mu, low, top).coast)


def _circumbinary(draft: Draft) -> _Cost:
    apart, mu = (
        tidy(draft.radius * draft.dice.between(5, 12)),
        tidy(draft.mu * draft.dice.between(0.2, 1)),
    )
    pair = [draft.home, draft.add(mu, draft.radius * 0.7, draft.circle(draft.home, apart))]
    draft.mu, draft.low = draft.mu + mu, tidy(apart * draft.dice.between(4, 6))
    start, end = draft.dice.pick(((draft.low, high := _higher(draft, 1.6, 3)), (high, draft.low)))
    draft.title = "Around the pair"
    draft.briefing = "Two worlds circle each other. Move to another orbit around both."
    draft.orbit = draft.circle(pair, start)
    draft.want_orbit(pair, radius=end)
    return _hohmann(draft.mu, start, end)


def _chain(draft: Draft) -> _Cost:
    mu, high = draft.mu, _higher(draft, 3, 7)
    middle = tidy(draft.low * draft.dice.between(1.2, 2))
    draft.title, draft.briefing = "Round trip", "Climb, circularise, and come back down."
    draft.orbit = draft.circle(draft.home, draft.low)
    draft.want_orbit(draft.home, apoapsis=high)
    draft.want_orbit(draft.home, radius=high)
    draft.want_orbit(draft.home, radius=middle)
    up, down = _hohmann(mu, draft.low, high), _hohmann(mu, high, middle)
    return _Cost(up.delta_v + down.delta_v, down.coast)


def _weak_engine(draft: Draft) -> _Cost:
    cost = draft.dice.pick((_up, _down, _escape, _rendezvous, _to_moon))(draft)
    draft.title, draft.burn_arc, draft.burn_seconds = "Weak engine", draft.dice.scale(1, 5), 15.0
    return cost


def _coarse_ticks(draft: Draft) -> _Cost:
    cost = draft.dice.pick((_up, _plane_change, _rendezvous, _to_moon))(draft)
    draft.title, draft.burn_seconds = "Hair trigger", draft.dice.scale(0.01, 0.05)
    return cost


def _against_the_clock(draft: Draft) -> _Cost:
    """The ideal is a one-tangent transfer, which overshoots the circle and turns onto it early."""
    mu, low, high = draft.mu, draft.low, _higher(draft, 2, 6)
    top = high * draft.dice.between(1.2, 2)
    draft.title, draft.briefing = "Against the clock", "There is no time for a Hohmann transfer."
    draft.orbit = draft.circle(draft.home, low)
    draft.want_orbit(draft.home, radius=high)
    axis, e = (low + top) / 2, (top - low) / (top + low)
    eccentric = exact.acos((1 - high / axis) / e)
    coast = (eccentric - e * exact.sin(eccentric)) * axis * math.sqrt(axis / mu)
    draft.time_limit = 1.05 * coast + 2 * draft.burn_arc * low / circular_velocity(mu, low)
    along, circle = apsis_speed(mu, low, top) * low / high, circular_velocity(mu, high)
    turn = math.sqrt(mu * (2 / high - 1 / axis) - 2 * along * circle + circle * circle)
    return _Cost(hohmann(mu, low, top).dv1 + turn, coast)


KINDS: dict[str, Callable[[Draft], _Cost]] = {
    "up": _up,
    "down": _down,
    "apsis": _apsis,
    "elliptic": _elliptic,
    "plane change": _plane_change,
    "bi-elliptic": _bi_elliptic,
    "phasing": _phasing,
    "rendezvous": _rendezvous,
    "intercept": _intercept,
    "to moon": _to_moon,
    "moon to moon": _moon_to_moon,
    "homecoming": _homecoming,
    "planet to planet": _planet_to_planet,
    "escape": _escape,
    "circumbinary": _circumbinary,
    "chain": _chain,
    "weak engine": _weak_engine,
    "coarse ticks": _coarse_ticks,
    "time limit": _against_the_clock,
}
