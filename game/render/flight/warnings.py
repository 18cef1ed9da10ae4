"""Danger, shown at the ship, where the player is looking."""

import math

from game.orbit.vectors import ZERO
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.flight.status import Status
from game.render.hud.instruments import LOW_FUEL
from game.render.stage import Stage
from game.sim.readout import Readout

_RADIUS = 31  # design units; outside the burn dial
_LITTLE_TIME = 0.2  # of the time limit
_WRECKS = {"impact": "Impact", "hazard": "Ship lost"}


def draw_warning(stage: Stage, at: Point, readout: Readout, status: Status) -> None:
    """The worst danger, if there is any: a pulsing ring that fills with the dose, and a label."""
    if readout.outcome != "flying" or not (words := _warning(stage, readout, status)):
        return
    red, radius = stage.palette.danger, _RADIUS * stage.scale
    beat = 0.6 + 0.3 * math.cos(8 * stage.clock)
    stage.canvas.circle(at, radius, Pen(red, 1.5, beat, halo=0.35))
    if status.irradiated and status.dose:
        stage.canvas.gauge(at, radius, status.dose, Pen(red, 4.5, halo=0.3))
    stage.labels.keep_clear(at, radius)
    stage.label("warning", at, words[0], red, words[1], (0.0, -1.0), 0, _RADIUS + 2)


def _warning(stage: Stage, readout: Readout, status: Status) -> tuple[str, str] | None:
    figures = stage.figures
    wreck = next((m for m in readout.forecast.markers if m.kind in _WRECKS and m.leg == 0), None)
    if status.irradiated and status.dose is not None:
        return "Radiation", f"{status.dose:.0%} of a lethal dose"
    if wreck:
        return f"{_WRECKS[wreck.kind]} ahead", f"in {figures.duration(wreck.time - stage.time)}"
    if (left := status.time_limit - readout.time) < _LITTLE_TIME * status.time_limit:
        return "Time is short", figures.duration(left)
    tank = readout.delta_v_left + readout.delta_v_spent
    if (
        readout.thrust != ZERO
        and readout.delta_v_left < LOW_FUEL * tank
        and not status.score_attack
    ):
        return "Fuel low", figures.speed(readout.delta_v_left)
    return None
