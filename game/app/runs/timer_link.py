"""Tells LiveSplit of starts and splits, when the setting is on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.flight.add_on import AddOn
from game.app.runs.recording import recording_of
from game.errors import UserError
from game.runs.livesplit import LiveSplit, server_address
from game.sim.command import Command
from game.sim.stepping import mission_of

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

_CLOCK_SPACING = 6  # ticks


class TimerLink(AddOn):
    """A level has a split for each objective, and a marathon one for each level."""

    def __init__(self, flight: Flight) -> None:
        super().__init__(flight)
        self._sent: int | None = None  # splits; None until the server's timer is started
        self._warned = False

    def start(self) -> None:
        self._recording = recording_of(self.flight)
        self._fresh = True

    def ticked(self, command: Command) -> None:
        world, leg = self.flight.world, self._recording.recorder.marathon
        if not (
            self.app.settings.livesplit and self._recording.counts and (timer := self._timer())
        ):
            return
        mission = mission_of(world)
        now, splits = world.ticks + (leg.before if leg else 0), mission.splits
        if leg:
            splits = [*leg.splits, *([now] if mission.outcome == "won" else [])]
        if self._sent is None or (self._fresh and not (leg and leg.before)):
            timer.start()
            self._sent = 0
        self._fresh = False
        for ticks in splits[self._sent :]:
            timer.split(ticks)
        self._sent = len(splits)
        if now % _CLOCK_SPACING == 0 and mission.outcome == "flying":
            timer.show(now)
        if timer.connected is False and now % _CLOCK_SPACING == 0:
            host, port = timer.address
            self._warn(f"No LiveSplit Server answers at {host}:{port}. Start it, and retry.")

    def _timer(self) -> LiveSplit | None:
        keeper = self.app.keeper
        try:
            keeper.livesplit = keeper.livesplit or LiveSplit(server_address())
        except UserError as error:
            self._warn(str(error))
        return keeper.livesplit

    def _warn(self, words: str) -> None:
        if not self._warned:
            self._warned = True
            self.app.notify(words, warning=True)
