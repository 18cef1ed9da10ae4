"""Fills the blanks of a survey with rough figures, and notes each one."""

import math
from dataclasses import dataclass

from game.errors import UserError
from game.level.importers.exoplanets.survey import MAX_PLANETS, Host, Observed
from game.orbit import exact, sol

_PERIOD_SLACK = 0.02
# Rough power laws of radius against mass, in Earths: rocky, then gassy, then Jupiter's size.
_ROCKY, _GASSY, _LAST_ROCKY_MASS, _GIANT_RADIUS = 0.28, 0.55, 2.0, 12.5


@dataclass(frozen=True, slots=True)
class Known:
    """A star or planet with no blanks, in SI. The first star has a period and an axis of zero."""

    name: str
    mass: float
    radius: float
    temperature: float | None
    period: float = 0.0
    axis: float = 0.0
    eccentricity: float = 0.0


def completed(host: Host) -> tuple[list[Known], list[Known]]:
    """The stars, and the planets from the inside out. Raises UserError if too little is known."""
    if len(host.planets) > MAX_PLANETS:
        raise UserError(f"{host.name} has more than {MAX_PLANETS} planets, which is the limit.")
    first, *others = host.stars
    stars = [Known(first.name, *_star(first, host), first.temperature)]
    for second in others:
        if not second.placed:
            raise UserError(f"The two stars of {host.name} have neither a period nor a distance.")
        stars.append(_orbiting(second, *_star(second, host), stars[0].mass, host.notes))
    central = math.fsum(star.mass for star in stars)
    planets = []
    for planet in host.planets:
        if not planet.placed:
            host.left_out.append(f"{planet.name} has neither a period nor a distance")
        else:
            planets.append(_orbiting(planet, *_planet(planet, host.notes), central, host.notes))
    if not planets:
        raise UserError(f"{host.name} has no planet to fly to: {'; '.join(host.left_out[:10])}.")
    host.notes += [f"{reason}; left out." for reason in host.left_out]
    return stars, sorted(planets, key=lambda planet: planet.axis)


def _star(star: Observed, host: Host) -> tuple[float, float]:
    mass, radius = star.mass, star.radius
    if mass is None:
        orbits = [(p.axis, p.period) for p in host.planets if p.axis and p.period]
        if orbits and len(host.stars) == 1:
            axis, period = orbits[0]
            speed = math.tau * axis / period
            mass, how = speed * speed * axis / sol.G, "from a planet's orbit"
        elif radius is not None:
            mass, how = sol.M_SUN * min(radius / sol.R_SUN, 1.5), "from its radius"
        else:
            mass, how = sol.M_SUN, "for want of any clue"
        host.notes.append(f"{star.name}: mass estimated {how}, {mass / sol.M_SUN:.3g} M_sun.")
    if radius is None:
        suns = exact.power(mass / sol.M_SUN, 0.85)
        radius = suns * sol.R_SUN
        host.notes.append(f"{star.name}: radius estimated from its mass, {suns:.3g} R_sun.")
    return mass, radius


def _planet(planet: Observed, notes: list[str]) -> tuple[float, float]:
    mass, radius = planet.mass, planet.radius
    knee = exact.power(_LAST_ROCKY_MASS, _ROCKY)
    if mass is None:
        size = min((radius or sol.R_EARTH) / sol.R_EARTH, _GIANT_RADIUS)
        slope = _ROCKY if size < knee else _GASSY
        earths = _LAST_ROCKY_MASS * exact.power(size / knee, 1 / slope)
        mass, how = earths * sol.M_EARTH, "from its radius" if radius else "for want of any clue"
        notes.append(f"{planet.name}: mass estimated {how}, {earths:.3g} M_earth.")
    if radius is None:
        ratio = mass / sol.M_EARTH / _LAST_ROCKY_MASS
        size = min(knee * exact.power(ratio, _ROCKY if ratio < 1 else _GASSY), _GIANT_RADIUS)
        radius = size * sol.R_EARTH
        notes.append(f"{planet.name}: radius estimated from its mass, {size:.3g} R_earth.")
    return mass, radius


def _orbiting(
    body: Observed, mass: float, radius: float, central: float, notes: list[str]
) -> Known:
    """Where both are given the period holds, as it is the better measured."""
    mu = sol.G * (central + mass)
    axis = body.axis or body.separation or 0.0
    if body.period is None and body.axis is None:
        notes.append(
            f"{body.name}: semi-major axis estimated from its separation on the sky, "
            f"{axis / sol.AU:.4g} AU."
        )
    period = body.period or math.tau * axis * math.sqrt(axis / mu)
    axis = exact.cbrt(mu * (period / math.tau) * (period / math.tau))
    if body.period is None:
        notes.append(f"{body.name}: period worked out from its distance, {period / sol.DAY:.5g} d.")
    elif body.axis is not None and abs(axis - body.axis) > _PERIOD_SLACK * axis:
        notes.append(
            f"{body.name}: the period and masses give {axis / sol.AU:.4g} AU, not the listed "
            f"{body.axis / sol.AU:.4g} AU; the period is kept."
        )
    if body.eccentricity is None:
        notes.append(f"{body.name}: no eccentricity is given; taken as a circle.")
    return Known(body.name, mass, radius, body.temperature, period, axis, body.eccentricity or 0.0)
