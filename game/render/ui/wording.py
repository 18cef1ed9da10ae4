"""Objectives in words, for those whose author gave none."""

import math

from game.render.ui.figures import Figures
from game.sim.mission.objectives import Escape, Objective, OrbitGoal, Reach, Rendezvous
from game.sim.physics.rails import Rails


def objective_text(goal: Objective, rails: Rails, figures: Figures, altitudes: bool = True) -> str:
    if goal.text:
        return goal.text
    name = rails.name(goal.centre)
    match goal:
        case OrbitGoal():
            surface = altitudes * rails.radius(goal.around)
            low, high = (
                band and figures.distance(band.middle - surface)
                for band in (goal.periapsis, goal.apoapsis)
            )
            if low and high:
                shape = f" at {low}" if low == high else f" at {low} by {high}"
            else:
                shape = f" with Pe at {low}" if low else f" with Ap at {high}" if high else ""
            tilt = goal.inclination
            tilted = "" if tilt is None else f", tilted {math.degrees(tilt):.0f}°"
            return f"Orbit {name}{shape}{tilted}"
        case Reach():
            return f"Pass within {figures.distance(goal.within)} of {name}"
        case Rendezvous():
            reach, speed = figures.distance(goal.within), figures.speed(goal.speed)
            return f"Meet {name} within {reach}, under {speed}"
        case Escape():
            return f"Escape from {name}"
    return name
