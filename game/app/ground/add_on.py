"""The words and sounds of a landing, a dive and a docking."""

import math
from dataclasses import replace

from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.app.ground.losses import skipped_out, why_lost
from game.app.ground.prompts import prompt_near
from game.pilot.cockpit import Guidance
from game.pilot.proximity.ahead import heat_of
from game.render.flight.frame import Frame
from game.render.ui.figures import Figures
from game.sim.command import Command
from game.sim.mission.state import Event
from game.sim.stepping import mission_of

_ZONES = {"ground": "Landing controls", "station": "Docking controls", None: "Orbit controls"}


class CloseQuarters(AddOn):
    def start(self) -> None:
        self._heard = len(mission_of(self.flight.world).events)
        self._figures = Figures(self.flight.level.si)
        self._zone = self._present_zone()

    def _present_zone(self) -> str | None:
        cockpit = self.flight.cockpit
        motion = cockpit.proximity.see(cockpit.readout)
        return motion.zone if motion else None

    def ticked(self, command: Command) -> None:
        events, zone = mission_of(self.flight.world).events, self._present_zone()
        for event in events[self._heard :]:
            self._hear(event)
        self._heard = len(events)
        if zone != self._zone:
            self._zone = zone
            if not self.flight.cockpit.thrusters.brakes_only:
                self.flight.view.call_out(_ZONES[zone])
                self.app.sound.play("cue")

    def _hear(self, event: Event) -> None:
        readout, view = self.flight.cockpit.readout, self.flight.view
        palette = self.app.theme.palette
        if event.type == "land" and readout.landed:
            view.call_out("Touchdown", palette.target)
        elif event.type == "air_out" and skipped_out(readout, event):
            view.call_out("Too shallow: skipped out", palette.danger)
            self.app.sound.play("warning")

    def update(self, dt: float) -> None:
        flight, readout = self.flight, self.flight.cockpit.readout
        if self.app.scene is flight and not flight.waiting and flight.report is None:
            self.app.sound.wind = math.sqrt(heat_of(readout.path, readout.time))

    def dress(self, frame: Frame) -> Frame:
        flight, cockpit = self.flight, self.flight.cockpit
        cue = cockpit.shown_cue()
        steered = cue is not None and (cue.steered or cue.thinking)
        if steered or flight.report or flight.planning or not self.app.settings.prompts:
            return frame
        if frame.prompt and cockpit.guidance < Guidance.CUES and not self._zone:
            return frame  # The level's own words hold for as long as the keys are the orbit's.
        words = prompt_near(cockpit, rotating=frame.heading is not None)
        return replace(frame, prompt=words) if words else frame

    def finish(self, report: ResultReport) -> None:
        readout, events = self.flight.cockpit.readout, mission_of(self.flight.world).events
        if not report.won and (reason := why_lost(readout, events, self._figures)):
            report.reason = reason
