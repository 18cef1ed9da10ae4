"""What a flight sounds like."""

import math
from collections.abc import Sequence

from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.pilot.guide.cue import Cue
from game.sim.command import Command
from game.sim.mission.state import Event, Outcome
from game.sim.stepping import mission_of

_ON_EVENT = {
    "objective": "objective",
    "bonus": "pickup",
    "fuel": "pickup",
    "burn_up": "crash",
    "land": "touchdown",
    "lift_off": "warp_up",
    "enter": "cue",
    "hazard_in": "warning",
    "hazard": "crash",
    "impact": "crash",
}
_ON_PHASE = {"burn": "cue", "release": "click", "danger": "warning"}
_LOW_FUEL = 0.1  # Of what the attempt began with.


def effects_of(news: Sequence[Event], outcome: Outcome) -> set[str]:
    """The sounds of some events. The objective that wins gives way to the sound of the win."""
    effects = {_ON_EVENT[event.type] for event in news if event.type in _ON_EVENT}
    return effects - {"objective"} if outcome == "won" else effects


def ending_of(outcome: Outcome) -> set[str]:
    """A crash has been heard already."""
    return set() if outcome == "crashed" else {"won" if outcome == "won" else "lost"}


class Sounds(AddOn):
    @property
    def _cue(self) -> Cue:
        """A cue that is hidden is silent too."""
        return self.flight.cockpit.shown_cue() or Cue()

    def start(self) -> None:
        cockpit = self.flight.cockpit
        self._heard = len(mission_of(self.flight.world).events)
        self._phase = self._cue.phase
        self._reserve = _LOW_FUEL * cockpit.readout.delta_v_left

    def ticked(self, command: Command) -> None:
        play, cockpit = self.app.sound.play, self.flight.cockpit
        mission, phase = mission_of(self.flight.world), self._cue.phase
        news, self._heard = mission.events[self._heard :], len(mission.events)
        for effect in effects_of(news, mission.outcome):
            play(effect)
        # Letting go in mid-burn goes back to "burn", which is no news.
        paused_burn = (self._phase, phase) == ("burning", "burn")
        if phase != self._phase and phase in _ON_PHASE and not paused_burn and not news:
            play(_ON_PHASE[phase])
        self._phase = phase
        if cockpit.readout.delta_v_left < self._reserve:
            self._reserve = 0.0
            play("warning")

    def finish(self, report: ResultReport) -> None:
        outcome = self.flight.cockpit.readout.outcome
        for effect in ending_of("won" if report.won and outcome != "crashed" else outcome):
            self.app.sound.play(effect)

    def update(self, dt: float) -> None:
        flight = self.flight
        if self.app.scene is flight and not flight.waiting and flight.report is None:
            cue = self._cue
            self.app.sound.throttle = math.hypot(*flight.cockpit.readout.thrust)
            self.app.sound.pitch = cue.progress if cue.phase == "burning" else None
