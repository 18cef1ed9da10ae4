"""The hint key: a sentence, then the route, then the cues. It is offered when a player is stuck."""

from dataclasses import replace

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.pilot.cockpit import Guidance
from game.render.flight.frame import Frame
from game.sim.components import TICKS_PER_SECOND

LOSSES_BEFORE_OFFER = 3
_A_REAL_TRY = 5 * TICKS_PER_SECOND  # A retry after this long counts as a loss.
_OFFERS = {
    Guidance.NONE: "Give me a hint",
    Guidance.SENTENCE: "Show the route",
    Guidance.ROUTE: "Show the cues",
    Guidance.CUES: "Turn the guide off",
}


class Hints(AddOn):
    _losses = 0
    _level = ""

    def start(self) -> None:
        if self._level != self.flight.level.name:
            self._level, self._losses = self.flight.level.name, 0

    @property
    def _stuck(self) -> bool:
        return self._losses >= LOSSES_BEFORE_OFFER and self.flight.guidance < Guidance.CUES

    def act(self, action: str) -> bool:
        if action != "hint" or self.flight.report or not self.flight.cockpit.readout.objectives:
            return False
        self._give()
        return True

    def _give(self) -> None:
        flight = self.flight
        flight.guidance = Guidance((flight.guidance + 1) % len(Guidance))
        self._losses = 0
        self.app.sound.play("move")
        if flight.guidance == Guidance.NONE:
            self.app.notify("The guide is off")
        elif flight.guidance == Guidance.ROUTE and not flight.level.guided:
            self.app.notify("The route is shown. A guided run earns at most silver")

    def abandon(self) -> None:
        self._losses += self.flight.world.ticks > _A_REAL_TRY

    def finish(self, report: ResultReport) -> None:
        self._losses = 0 if report.won else self._losses + 1
        if self._stuck:
            label = _OFFERS[self.flight.guidance]
            report.choices.insert(0, Choice(label, self._retry_with_hint, "hint"))

    def _retry_with_hint(self) -> None:
        self._give()
        self.flight.restart()

    def pause_choices(self) -> list[Choice]:
        if not self.flight.cockpit.readout.objectives:
            return []
        return [Choice(_OFFERS[self.flight.guidance], self._resume_with_hint, "hint")]

    def _resume_with_hint(self) -> None:
        self._give()
        self.app.pop()

    def dress(self, frame: Frame) -> Frame:
        if self._stuck and self.flight.waiting and self.app.settings.prompts:
            return replace(frame, prompt=f"{frame.prompt} Stuck? {{hint}} gives a hint.".lstrip())
        return frame
