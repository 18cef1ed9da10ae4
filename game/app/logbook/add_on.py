"""Writes a free flight's firsts in the logbook, and says so."""

from dataclasses import replace
from functools import partial

from game.app.choices import Choice
from game.app.flight.add_on import AddOn
from game.app.logbook.page import LogbookPage
from game.modes.firsts import Voyage
from game.modes.logbook import First, Logbook
from game.render.flight.frame import Frame, TimerRow
from game.sim.command import Command
from game.sim.stepping import mission_of

_NEWS: dict[First, str] = {
    "flyby": "First flyby of {}",
    "orbit": "First orbit of {}",
    "landing": "First landing on {}",
    "return": "First return from {}",
}


class LogKeeping(AddOn):
    """A level and a bare system share a page if their systems have the same name."""

    _book: Logbook | None = None

    def start(self) -> None:
        level, self._voyage = self.flight.level, None
        if not mission_of(self.flight.world).objectives:
            self._voyage, self._system = Voyage(level.world()), level.system_name or level.name
            self._book = self._book or Logbook(partial(self.app.notify, warning=True))
            self._count(self._voyage, self._book)

    def _count(self, voyage: Voyage, book: Logbook) -> None:
        every = [(body, first) for body, firsts in voyage.possible.items() for first in firsts]
        done = sum(book.entry(self._system, *one) is not None for one in every)
        self._tally = f"{done} of {len(every)}"

    def ticked(self, command: Command) -> None:
        if self._voyage is None or self._book is None:
            return
        flight, readout = self.flight, self.flight.cockpit.readout
        for body, first in self._voyage.feats(mission_of(flight.world).events, readout):
            if self._book.note(self._system, body, first, readout.time, readout.delta_v_spent):
                self.app.notify(f"{_NEWS[first].format(body)}. The pause menu has the logbook")
                self.app.sound.play("medal")
                self._count(self._voyage, self._book)

    def dress(self, frame: Frame) -> Frame:
        if self._voyage is None:
            return frame
        row = TimerRow("Logbook", self._tally, self.app.theme.palette.gold)
        return replace(frame, timer_rows=(*frame.timer_rows, row))

    def pause_choices(self) -> list[Choice]:
        if self._voyage is None or self._book is None:
            return []
        page = LogbookPage(
            self.app, self._book, self._system, self._voyage.possible, self.flight.level.si
        )
        return [Choice("Logbook", partial(self.app.push, page))]
