"""The hooks through which a feature joins a flight. Each has a default that does nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.flight.result import ResultReport
from game.pilot.cockpit import Controls
from game.render.flight.frame import Frame
from game.render.widgets import Ui
from game.sim.command import Command

if TYPE_CHECKING:
    from game.app.flight.scene import Flight


class AddOn:
    """Made once for each Flight scene, before its first attempt. Add-ons run in listed order."""

    def __init__(self, flight: Flight) -> None:
        self.flight = flight
        self.app = flight.app

    def start(self) -> None:
        """An attempt begins, with a new `flight.world`: at tick 0, unless it was restored."""

    def returned(self) -> None:
        """The flight has come to the front: at first, or after a pause or any other screen."""

    def handle(self, controls: Controls) -> Controls:
        """What the player holds for the next tick, which an assist may reshape."""
        return controls

    def steer(self, command: Command) -> Command:
        """The Command for the next tick, which may be replaced."""
        return command

    def ticked(self, command: Command) -> None:
        """The world has just stepped with this Command: by one tick or, in a skip, by many."""

    def finish(self, report: ResultReport) -> None:
        """The mission has ended. Add to what the result screen will show."""

    def abandon(self) -> None:
        """An attempt that has not ended is being dropped: for a retry, the menu, or quitting."""

    def close(self) -> None:
        """The scene is leaving for good."""

    def act(self, action: str) -> bool:
        """See an action before the flight does. Return True to keep it."""
        return False

    def update(self, dt: float) -> None:
        """Once a frame, also while the flight shows beneath the pause menu or the result."""

    def dress(self, frame: Frame) -> Frame:
        """What the view is about to draw, which may be replaced: ghosts, timer rows, prompt."""
        return frame

    def draw(self, ui: Ui) -> None:
        """Paint over the view."""

    def pause_choices(self) -> list[Choice]:
        """More buttons for the pause menu."""
        return []
