"""Why a landing or a dive was lost, in one line."""

import math
from collections.abc import Sequence

from game.orbit.vectors import dot, norm
from game.pilot.proximity.zones import can_land
from game.render.ui.figures import Figures
from game.sim.mission.state import Event
from game.sim.mission.targets import Departure, Touchdown
from game.sim.physics import ground
from game.sim.readout import Readout


def why_lost(readout: Readout, events: Sequence[Event], figures: Figures) -> str | None:
    """None if neither the ground nor the air was the cause."""
    if readout.outcome == "crashed" and events:
        return _wreck(readout, events[-1], figures)
    dives = [event for event in events if event.type in ("air_out", "objective", "land")]
    if dives and dives[-1].type == "air_out" and skipped_out(readout, dives[-1]):
        return f"Too shallow: the ship skipped out of the air of {dives[-1].body}. Aim Pe lower."
    return None


def skipped_out(readout: Readout, left: Event) -> bool:
    """Whether the air that the ship has `left` was to capture it or bring it down, and did not."""
    rails, target = readout.path.rails, readout.objective.target if readout.objective else None
    if not readout.path.hull.drag or target is None or isinstance(target, Departure):
        return False
    if rails.name(target.centre) != left.body:
        return False
    escapes = readout.primary != target.centre or readout.orbit.apoapsis >= rails.soi(target.centre)
    return escapes or isinstance(target, Touchdown)


def _wreck(readout: Readout, wreck: Event, figures: Figures) -> str | None:
    rails = readout.path.rails
    body, state = readout.path.state(math.nextafter(wreck.time, -math.inf))
    if wreck.type == "burn_up":
        height = figures.distance(norm(state.position) - rails.radius(body))
        return f"Too deep: the ship burned up {height} over {wreck.body}. Aim Pe higher."
    if wreck.type != "impact" or rails.name(body) != wreck.body:
        return None
    if not can_land(readout):
        sunk = rails.air(body) and readout.path.hull.drag
        return f"Too deep: the air brought the ship down on {wreck.body}." if sunk else None
    touch = ground.over_ground(rails.rail(body), *state)
    down = abs(dot(touch, state.position)) / norm(state.position)
    most = figures.speed(readout.path.hull.landing_speed or 0.0)
    way = "sideways" if down < 0.7 * norm(touch) else "down"
    speed = figures.speed(norm(touch))
    return f"Too fast at touchdown: {speed}, mostly {way}. The ship takes {most}."
