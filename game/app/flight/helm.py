"""The player's hands on the ship: held keys and sticks become the Controls of one tick."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from game.app.input.actions import DIRECT_WARPS
from game.app.input.devices import Devices
from game.pilot.cockpit import Cockpit, Controls
from game.pilot.guide.cue import ACTIONS
from game.sim.components import TICKS_PER_SECOND

if TYPE_CHECKING:
    from game.app.shell import App

THROTTLES = tuple(action for axis in ACTIONS for action in axis)
_TURN_RATE = math.radians(200)  # Per second.
_FINE_TURN_RATE = math.radians(30)
_AIMS = {
    "prograde": "along your path",
    "retrograde": "against your path",
    "radial_in": "inward",
    "radial_out": "outward",
}


class Helm:
    def __init__(self, app: App, cockpit: Cockpit, devices: Devices | None = None) -> None:
        self._app = app
        self._devices = devices or app.devices
        self._cockpit = cockpit
        self._heading: float | None = None

    @property
    def touched(self) -> bool:
        return any(self._devices.level(action) for action in THROTTLES)

    @property
    def heading(self) -> float | None:
        """Radians anticlockwise from +X with rotate-and-thrust controls; at first, prograde."""
        if not self._app.settings.rotate_and_thrust:
            return None
        if self._cockpit.readout.landed:
            x, y, _ = self._cockpit.readout.state.position
            self._heading = math.atan2(y, x)
        elif self._heading is None:
            x, y, _ = self._cockpit.readout.state.velocity
            self._heading = math.atan2(y, x)
        return self._heading

    def controls(self) -> Controls:
        """Read the controls for one tick. A tap too short to be held at any tick counts once."""
        level = self._devices.level
        along, across, up = (level(plus) - level(minus) for plus, minus in ACTIONS)
        fine = bool(level("fine"))
        self._devices.forget_taps()
        if (heading := self.heading) is None:
            return Controls(along, across, up, fine)
        rate = _FINE_TURN_RATE if fine else _TURN_RATE
        self._heading = (heading - across * rate / TICKS_PER_SECOND) % math.tau
        return Controls(along, 0.0, up, fine, self._heading)

    def act(self, action: str) -> bool:
        """Carry out a change of warp. Returns whether the action was one."""
        cockpit, before = self._cockpit, self._cockpit.warp.chosen
        if action == "warp_up":
            cockpit.warp_up()
        elif action == "warp_down":
            cockpit.warp_down()
        elif action == "warp_reset":
            cockpit.set_warp(1)
        elif action == "warp_top":
            cockpit.set_warp(cockpit.warp.top)
        elif action == "next_event":
            cockpit.warp_to_next_event()
        elif action in DIRECT_WARPS:
            cockpit.set_warp(cockpit.warp.steps[: DIRECT_WARPS[action] + 1][-1])
        else:
            return False
        if action == "next_event":
            self._app.sound.play("warp_up")
        elif cockpit.warp.chosen != before:
            self._app.sound.play("warp_down" if cockpit.warp.chosen < before else "warp_up")
        return True

    def reworded(self, prompt: str) -> str:
        """Prompts name the orbital controls. With the others, say which way to point instead."""
        cue = self._cockpit.shown_cue()
        if self.heading is None or cue is None or f"{{{cue.action}}}" not in prompt:
            return prompt
        thrusting = prompt.replace(f"{{{cue.action}}}", "{prograde}")
        if cue.steered:  # The guide points the ship.
            return thrusting
        if cue.action not in _AIMS:
            return prompt
        return f"Point {_AIMS[cue.action]} with {{radial_in}}{{radial_out}}. {thrusting}"
