"""Makes a transfer mission out of a surveyed system."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

from game import units
from game.level.fields import FORMAT, MAX_TEXT
from game.level.importers.exoplanets.estimates import Known, completed
from game.level.importers.exoplanets.survey import Host
from game.level.importers.pacing import LAP, WAIT, paced, time_scale_for
from game.orbit import exact, hohmann, sol, sphere_of_influence
from game.orbit.elements import true_from_mean

_PERIAPSIS = 135  # Degrees. A ship leaving near +X then meets no orbit at an extreme.
_GOLDEN_ANGLE = 137  # Degrees between neighbours, which scatters any number of them.


@dataclass(frozen=True, slots=True)
class _Trip:
    """From a circle of `radius` around `home` (None: the stars), whose own mu is `mu`."""

    home: Known | None
    target: Known
    radius: float
    mu: float
    delta_v: float
    coast: float


def mission_for(host: Host) -> dict[str, Any]:
    """A level document. Adds to the host's notes."""
    stars, planets = completed(host)
    host.notes.append(
        "All orbits are laid in one plane, as a catalogue's inclination is to the sky and not "
        "between orbits. Phases are invented."
    )
    centre = stars[0].name if len(stars) == 1 else [star.name for star in stars]
    mass = math.fsum(star.mass for star in stars)
    trip = _between_planets(planets, mass) or _from_deep_space(stars, planets, mass)
    time_scale = time_scale_for(trip.radius, trip.mu)
    goal = {"type": "reach", "body": trip.target.name, "text": f"Reach {trip.target.name}"}
    if _sphere(trip.target, mass) < 3 * trip.target.radius:
        goal["within"] = units.describe(3 * trip.target.radius, "length")
    gap = abs(trip.target.axis * (1 - trip.target.eccentricity) - trip.radius)
    if trip.home is None and _sphere(trip.target, mass) > 0.8 * gap:
        # On a long ellipse, its sphere would sweep up a ship that did nothing.
        goal["within"] = units.describe(0.8 * gap, "length")
    orbit: dict[str, Any] = {
        "around": trip.home.name if trip.home else centre,
        "semi_major_axis": units.describe(trip.radius, "length"),
    }
    if trip.home is not None:
        phase = planets.index(trip.home) * _GOLDEN_ANGLE
        orbit["true_anomaly"] = _parking_phase(trip, trip.home, phase, WAIT * time_scale)
    bodies = [_star(star, stars[0]) for star in stars]
    bodies += [_planet(planet, centre, number) for number, planet in enumerate(planets)]
    origin = trip.home.name if trip.home else f"your orbit around {host.name}"
    return {
        "format": FORMAT,
        "title": f"Transfer to {trip.target.name}",
        "briefing": f"Wait for the window, then leave {origin} for {trip.target.name}.",
        "system": {
            "name": host.name,
            "source": "\n".join([host.credit, *host.notes])[:MAX_TEXT],
            "bodies": bodies,
        },
        **paced(orbit, time_scale, trip.delta_v, trip.delta_v, trip.coast),
        "objectives": [goal | {"window_after": units.describe(WAIT * time_scale, "time")}],
    }


def _sphere(planet: Known, central: float) -> float:
    return sphere_of_influence(planet.axis, planet.mass, central)


def _between_planets(planets: list[Known], central: float) -> _Trip | None:
    """To the next planet out, from the roomiest one where both orbits are nearly round."""
    hops = [
        (home, target)
        for home, target in itertools.pairwise(planets)
        if max(home.eccentricity, target.eccentricity) < 0.1
        and _sphere(home, central) > 12 * home.radius
        and target.axis - home.axis > 3 * (_sphere(home, central) + _sphere(target, central))
    ]
    if not hops:
        return None
    home, target = max(hops, key=lambda hop: _sphere(hop[0], central) / hop[0].radius)
    excess, _, coast = hohmann(
        sol.G * central,
        home.axis * (1 - home.eccentricity),
        target.axis * (1 + target.eccentricity),
    )
    radius, mu = max(1.5 * home.radius, _sphere(home, central) / 50), sol.G * home.mass
    delta_v = math.sqrt(excess * excess + 2 * mu / radius) - math.sqrt(mu / radius)
    return _Trip(home, target, radius, mu, delta_v, coast)


def _from_deep_space(stars: list[Known], planets: list[Known], central: float) -> _Trip:
    """Out to the innermost planet or, with no room inside it, in to the outermost."""
    clear = max(2 * stars[0].radius, 4 * stars[-1].axis)
    target = planets[0]
    radius = 0.55 * target.axis * (1 - target.eccentricity)
    if radius < clear:
        target = planets[-1]
        radius = max(1.6 * target.axis * (1 + target.eccentricity), clear)
    mu = sol.G * central
    e, anomaly = target.eccentricity, math.radians(360 * WAIT / LAP + 180 - _PERIAPSIS)
    arrival = target.axis * (1 - e * e) / (1 + e * exact.cos(anomaly))
    delta_v, _, coast = hohmann(mu, radius, arrival)
    return _Trip(None, target, radius, mu, delta_v, coast)


def _parking_phase(trip: _Trip, home: Known, phase: int, wait: float) -> int:
    """Where the ship starts, in degrees, for its burn at the window to throw it ahead of home."""
    mean = math.radians(phase) + math.tau * wait / home.period
    longitude = math.radians(_PERIAPSIS) + true_from_mean(mean, home.eccentricity)
    speed = math.sqrt(trip.mu / trip.radius) + trip.delta_v
    asymptote = exact.acos(-1 / max(trip.radius * speed * speed / trip.mu - 1, 1))
    return round(math.degrees(longitude - asymptote) + 90 - 360 * WAIT / LAP) % 360


def _orbit(body: Known, around: str | list[str], phase: int) -> dict[str, Any]:
    return {
        "around": around,
        "period": f"{body.period / sol.DAY:.10g} d",
        "eccentricity": body.eccentricity,
        "argument_of_periapsis": _PERIAPSIS,
        "mean_anomaly": phase % 360,
    }


def _star(star: Known, first: Known) -> dict[str, Any]:
    return {
        "name": star.name,
        "mass": f"{star.mass / sol.M_SUN:.6g} M_sun",
        "radius": f"{star.radius / sol.R_SUN:.6g} R_sun",
        "appearance": {"kind": "star"},
        **({} if star is first else {"orbit": _orbit(star, first.name, 0)}),
    }


def _planet(planet: Known, around: str | list[str], number: int) -> dict[str, Any]:
    body = {
        "name": planet.name,
        "mass": f"{planet.mass / sol.M_EARTH:.6g} M_earth",
        "radius": f"{planet.radius / 1000:.6g} km",
    }
    looks = {}
    if planet.radius > 2 * sol.R_EARTH:
        looks = {"appearance": {"kind": "gas"}}
    elif (kelvin := planet.temperature) is not None:
        kind = "icy" if kelvin < 210 else "earthlike" if kelvin < 280 else "desert"
        looks = {"appearance": {"kind": kind}}
    return {**body, **looks, "orbit": _orbit(planet, around, number * _GOLDEN_ANGLE)}
