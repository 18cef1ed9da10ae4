"""Objectives in words, for those whose author gave none."""

import math
from typing import assert_never

from game.render.ui.figures import Figures
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Touchdown
from game.sim.physics.rails import Rails


def objective_text(goal: Objective, rails: Rails, figures: Figures, altitudes: bool = True) -> str:
    if goal.text:
        return goal.text
    if goal.parts:
        return "One of these" if goal.needed < len(goal.parts) else "These, in any order"
    words = _single_text(goal, rails, figures, altitudes)
    words += f", for {figures.duration(goal.hold)}" if goal.hold else ""
    return words + (f", and leave {goal.deploy} there" if goal.deploy else "")


def _single_text(goal: Objective, rails: Rails, figures: Figures, altitudes: bool) -> str:
    name = rails.name(goal.centre)
    match target := goal.target:
        case OrbitTarget():
            return f"Orbit {name}{_orbit_text(target, rails, figures, altitudes)}"
        case Approach():
            reach = figures.distance(target.within)
            if target.is_rendezvous:
                return f"Meet {name} within {reach}, under {figures.speed(target.speed)}"
            return f"Pass within {reach} of {name}"
        case Departure():
            if target.beyond == math.inf:
                return f"Escape from {name}"
            return f"Get {figures.distance(target.beyond)} from {name}"
        case Touchdown():
            if target.longitude is None:
                return f"Land on {name}"
            return f"Land on {name} at longitude {math.degrees(target.longitude):.0f}°"
        case _:
            assert_never(target)


def _orbit_text(target: OrbitTarget, rails: Rails, figures: Figures, altitudes: bool) -> str:
    surface = altitudes * rails.radius(target.centre)
    low, high = (
        band and figures.distance(band.middle - surface)
        for band in (target.periapsis, target.apoapsis)
    )
    if low and high:
        words = f" at {low}" if low == high else f" at {low} by {high}"
    else:
        words = f" with Pe at {low}" if low else f" with Ap at {high}" if high else ""
    if size := target.semi_major_axis:
        period = math.tau * math.sqrt(size.middle**3 / rails.mu(target.centre))
        words += f" once in {figures.duration(period)}"
    angles = {
        "tilted": target.inclination,
        "node": target.node,
        "Pe at": target.argument_of_periapsis,
    }
    return words + "".join(
        f", {name} {math.degrees(angle):.0f}°"
        for name, angle in angles.items()
        if angle is not None
    )
