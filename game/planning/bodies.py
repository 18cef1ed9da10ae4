"""What a planner needs to know of the bodies: their conics, their floors and their spheres."""

from game.planning.conic import Conic
from game.sim.components import Centre
from game.sim.physics.ephemeris import HOST
from game.sim.physics.rails import Rails


def conic_of(rails: Rails, body: Centre, around: Centre, time: float) -> Conic:
    """A body's orbit at a time. Its own mass quickens it, so this is not a ship's."""
    orbit = rails.orbit(body)
    mu = orbit[1] if orbit and rails.parent(body) == around else rails.mu(around)
    return Conic(mu, time, rails.state(body, time, around))


def floor_of(rails: Rails, centre: Centre) -> float:
    """Just clear of a body's surface and air, or well clear of both members of a pair."""
    if not isinstance(centre, tuple):
        air, radius = rails.air(centre), rails.radius(centre)
        return max(
            1.02 * radius,
            radius + 1.1 * air.height if air else 0.0,
            1e-6 * min(rails.soi(centre), 1.0),
        )
    orbits = (rails.orbit(member) for member in centre)
    return 2.5 * max(orbit[0].apoapsis for orbit in orbits if orbit)


def hosts(rails: Rails, centre: Centre) -> list[Centre]:
    """`centre`, the primary outside its sphere, and so on outward."""
    line = [centre]
    while (row := int(rails.table[rails.index(line[-1]), HOST])) > 0:
        host = rails.centres[row]
        assert host is not None  # Only row 0 is the origin.
        line.append(host)
    return line
