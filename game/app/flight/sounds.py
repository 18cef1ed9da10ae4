"""What a flight sounds like."""

import math

from game.app.flight.add_on import AddOn
from game.app.flight.result import Report
from game.sim.command import Command
from game.sim.stepping import mission_of

_ON_EVENT = {
    "objective": "objective",
    "fuel": "pickup",
    "enter": "cue",
    "hazard_in": "warning",
    "hazard": "crash",
    "impact": "crash",
}
_ON_PHASE = {"burn": "cue", "release": "click", "danger": "warning"}
_LOW_FUEL = 0.1  # Of what the attempt began with.


class Sounds(AddOn):
    def start(self) -> None:
        cockpit = self.flight.cockpit
        self._heard = len(mission_of(self.flight.world).events)
        self._phase = cockpit.cue.phase
        self._reserve = _LOW_FUEL * cockpit.readout.delta_v_left

    def ticked(self, command: Command) -> None:
        play, cockpit = self.app.sound.play, self.flight.cockpit
        mission, phase = mission_of(self.flight.world), cockpit.cue.phase
        news, self._heard = mission.events[self._heard :], len(mission.events)
        for effect in {_ON_EVENT[event.type] for event in news if event.type in _ON_EVENT}:
            if effect != "objective" or mission.outcome != "won":
                play(effect)
        # Letting go in mid-burn goes back to "burn", which is no news.
        paused_burn = (self._phase, phase) == ("burning", "burn")
        if phase != self._phase and phase in _ON_PHASE and not paused_burn and not news:
            play(_ON_PHASE[phase])
        self._phase = phase
        if cockpit.readout.delta_v_left < self._reserve:
            self._reserve = 0.0
            play("warning")

    def finish(self, report: Report) -> None:
        if self.flight.cockpit.readout.outcome != "crashed":
            self.app.sound.play("won" if report.won else "lost")

    def update(self, dt: float) -> None:
        flight = self.flight
        if self.app.scene is flight and not flight.waiting and flight.report is None:
            cue = flight.cockpit.cue
            self.app.sound.throttle = math.hypot(*flight.cockpit.readout.thrust)
            self.app.sound.pitch = cue.progress if cue.phase == "burning" else None
