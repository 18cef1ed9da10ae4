"""The orbit's own axes, defined for every state: at rest and in a radial fall too."""

from game.jit import portable
from game.orbit.vectors import Vector, add, blend, cross, dot, norm, scaled


@portable
def orbit_normal(position: Vector, velocity: Vector) -> Vector:
    """The unit angular momentum; with none, the perpendicular to `position` nearest to +Z."""
    normal = cross(position, velocity)
    if dot(normal, normal) <= 1e-28 * dot(position, position) * dot(velocity, velocity):
        line = position if dot(position, position) > 0 else velocity
        normal = cross(line, (-line[1], line[0], 0.0))
        if dot(normal, normal) == 0:
            return (0.0, 1.0, 0.0) if line[2] else (0.0, 0.0, 1.0)
    return scaled(normal, 1 / norm(normal))


@portable
def orbit_axes(position: Vector, velocity: Vector) -> tuple[Vector, Vector, Vector]:
    """Unit prograde, radial and normal. Radial is square to the velocity, on the outer side."""
    normal = orbit_normal(position, velocity)
    ahead = velocity if dot(velocity, velocity) > 0 else cross(normal, position)
    length = norm(ahead)
    prograde = scaled(ahead, 1 / length) if length > 0 else (1.0, 0.0, 0.0)
    return prograde, cross(prograde, normal), normal


@portable
def from_orbit_frame(components: Vector, position: Vector, velocity: Vector) -> Vector:
    """(prograde, radial, normal) as a vector in world axes."""
    prograde, radial, normal = orbit_axes(position, velocity)
    return add(blend(prograde, components[0], radial, components[1]), scaled(normal, components[2]))
