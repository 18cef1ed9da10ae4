"""Hold a key to run the flight backward, and let go to practise on from there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.runs.recording import recording_of
from game.app.runs.replay_view import ReplayView
from game.app.scene import Scene
from game.render.flight.frame import Options
from game.render.ui import theme
from game.render.widgets import Ui
from game.sim.components import TICKS_PER_SECOND

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

_HOLD = 0.3  # s before it spoils a run that counts, as the key lies beside the throttles
_STEP = 3 * TICKS_PER_SECOND  # for a press of the button


class Rewind(AddOn):
    """There is none in a marathon."""

    def start(self) -> None:
        self._recording = recording_of(self.flight)
        self._held: float | None = None  # seconds

    @property
    def _possible(self) -> bool:
        return self.flight.world.ticks > 0 and self._recording.recorder.marathon is None

    def act(self, action: str) -> bool:
        if action == "rewind" and self._possible:
            self._held = 0.0 if self._recording.counts and not self.flight.report else _HOLD
        return action == "rewind"

    def update(self, dt: float) -> None:
        if self._held is None:
            return
        self._held += dt
        if not self.app.devices.held("rewind"):
            self._held = None
            self.app.notify(f"Hold {self.app.devices.labels['rewind']} to rewind, for practice")
        elif self._held >= _HOLD:
            self._held = None
            self.app.push(Rewinder(self.flight), fade=False)

    def pause_choices(self) -> list[Choice]:
        return [Choice("Rewind 3 s, for practice", self._step_back, "rewind")] * self._possible

    def _step_back(self) -> None:
        tick = max(self.flight.world.ticks - _STEP, 0)
        self._recording.take_over(self._recording.replay(), tick)


class Rewinder(Scene):
    """It starts at the speed of the flight, and gathers pace."""

    def __init__(self, flight: Flight) -> None:
        super().__init__(flight.app)
        self._recording = recording_of(flight)
        self._replay = self._recording.replay()
        self._showing = ReplayView(self._replay, flight.level, caption="Rewinding")
        self._showing.go_to(self._replay.result.ticks)
        self._showing.view.camera = flight.view.camera
        self._age = 0.0
        self._show(0.0)

    @property
    def caption(self) -> str:
        return "Rewinding"

    def update(self, dt: float) -> None:
        if not self.app.devices.held("rewind"):
            self._recording.take_over(self._replay, self._showing.playback.tick)
            return
        self._age += min(dt, 0.1)
        self._showing.play(-min(dt, 0.1) * (1 + self._age * self._age))
        self._show(dt)

    def close(self) -> None:
        self._showing.view.close()

    def _show(self, dt: float) -> None:
        options = Options(self.app.theme, altitudes=self.app.settings.altitudes)
        self._showing.update(dt, self.app.window.surface.size, options)

    def draw(self, ui: Ui) -> None:
        self._showing.draw(ui.buffer)
        words, keys = "Let go of {rewind} to fly on from here, as practice", self.app.devices.labels
        tag = FRect(0, 0, ui.keyed_width(words, keys, theme.PROMPT) + 48, 54)
        tag.midbottom = (ui.rect.centerx, ui.rect.bottom - theme.MARGIN)
        ui.panel(tag, ui.palette.plan)
        ui.keyed_text(words, keys, tag.center, align="centre")
