"""Tells LiveSplit of starts and splits, when the setting is on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.flight.result import ResultReport
from game.app.runs.recording import recording_of
from game.errors import UserError
from game.files.jsonc import plain
from game.runs.livesplit import LiveSplit, Splits, choose_splits, chosen_splits, server_address
from game.runs.records import key_of
from game.runs.stored import Refused
from game.sim.command import Command
from game.sim.stepping import mission_of

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

_CLOCK_SPACING = 6  # ticks


class TimerLink(AddOn):
    """A level has a split for each objective, and a marathon one for each level.

    LiveSplit stores best segments into whatever splits are open, so only one level or marathon
    drives it: the first that is flown, until the player chooses another.
    """

    def __init__(self, flight: Flight) -> None:
        super().__init__(flight)
        self._sent: int | None = None  # splits; None until the server's timer is started
        self._shown = 0  # the tick that its clock was last set to
        self._goes_on = self._warned = False

    def start(self) -> None:
        self._recording = recording_of(self.flight)
        self._chosen: Splits | None = None
        self._unread = ""  # why the choice cannot be read; a guess could spoil the open splits
        try:
            self._chosen = chosen_splits(self.app.keeper.records.folder)
        except Refused as refusal:
            self._unread = str(refusal)
        if self._sent is not None and not self._goes_on and (timer := self.app.keeper.livesplit):
            timer.reset()
            self._sent = None
        self._goes_on = False

    def abandon(self) -> None:
        self._end_attempt(won=False)

    def finish(self, report: ResultReport) -> None:
        self._end_attempt(report.won)

    def _end_attempt(self, won: bool) -> None:
        """A marathon's timer runs on, once its first level is won."""
        leg = self._recording.recorder.marathon
        self._goes_on = leg is not None and (won or bool(leg.splits))

    @property
    def _splits(self) -> Splits:
        level, leg = self.flight.level, self._recording.recorder.marathon
        if leg:
            return Splits(hash=leg.hash, title="a marathon")
        return Splits(hash=key_of(level), title=level.title[:60])

    @property
    def _elsewhere(self) -> bool:
        return bool(self._unread or (self._chosen and self._chosen.hash != self._splits.hash))

    def pause_choices(self) -> list[Choice]:
        offered = self.app.settings.livesplit and self._elsewhere and self._recording.counts
        return [Choice("Time this in LiveSplit", self._choose)] if offered else []

    def _choose(self) -> None:
        self._chosen, self._unread = self._splits, ""
        self.app.notify(f"LiveSplit now follows {self._chosen.title}")
        try:
            choose_splits(self.app.keeper.records.folder, self._chosen)
        except UserError as error:
            self._warn(str(error))

    def ticked(self, command: Command) -> None:
        if not (self.app.settings.livesplit and self._recording.counts):
            return
        if self._unread:
            self._warn(f"{self._unread} Choose what LiveSplit follows in the pause menu.")
            return
        if self._chosen is None:
            self._choose()
        elif self._elsewhere:
            title = plain(self._chosen.title)
            self._warn(f"LiveSplit stays with {title}. The pause menu changes that.")
            return
        if timer := self._timer():
            self._drive(timer)

    def _drive(self, timer: LiveSplit) -> None:
        world, leg = self.flight.world, self._recording.recorder.marathon
        mission = mission_of(world)
        now, splits = world.ticks + (leg.before if leg else 0), mission.splits
        if leg:
            splits = [*leg.splits, *([now] if mission.outcome == "won" else [])]
        if self._sent is None:
            timer.start()
            self._sent = self._shown = 0
        for ticks in splits[self._sent :]:
            timer.split(ticks)
        self._sent = len(splits)
        if now - self._shown >= _CLOCK_SPACING and mission.outcome == "flying":
            timer.show(now)
            self._shown = now
            if timer.connected is False:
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
