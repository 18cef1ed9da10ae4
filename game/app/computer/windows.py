"""The porkchop plot as a screen. Choosing a cell plans the departure."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import draw_hints
from game.app.input.actions import Control
from game.app.scene import Scene
from game.pilot.computer.computer import Computer
from game.pilot.computer.departure import depart
from game.pilot.computer.nodes import ManoeuvreNode
from game.pilot.computer.porkchop import MOST_LAPS, SIDE, Porkchop, PorkchopTrip, Span
from game.pilot.job import Job
from game.planning.targeting.midcourse import Correction
from game.render.computer.chart import PorkchopChart
from game.render.computer.window_sheet import draw_sheet, layout
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

KERNELS = ("game.pilot.computer.warmup",)

_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_MEANINGS = {"left": "Sooner", "right": "Later", "up": "Slower", "down": "Faster"}
_ZOOMS = {"zoom_in": 1, "warp_up": 1, "zoom_out": -1, "warp_down": -1}
_ZOOM, _MOST_ZOOMS = 3.0, 4
_STREAK = 0.15  # s between moves that count as one held key


class Windows(Scene):
    controls = (
        Control("Choose", "Point at a transfer", gesture="Mouse"),
        *(Control("Choose", meaning, action) for action, meaning in _MEANINGS.items()),
        Control("Choose", "The cheapest", "focus"),
        Control("Look", "Closer", "zoom_in"),
        Control("Look", "Wider", "zoom_out"),
        Control("Look", "Closer or wider", gesture="Wheel"),
        Control("Plan", "Plan this burn", "confirm"),
        Control("Plan", "Plan that burn", gesture="Click"),
        Control("Plan", "Close", "back"),
    )

    def __init__(
        self,
        flight: Flight,
        computer: Computer,
        trip: PorkchopTrip,
        take: Callable[[ManoeuvreNode], None],
    ) -> None:
        super().__init__(flight.app)
        self._computer, self._trip, self._take = computer, trip, take
        self._figures = Figures(flight.level.si)
        self._name = flight.world.rails.name(trip.arrival.body)
        self._charts = [self._chart(None)]  # each a closer look into the one before
        self._cursor = self._charts[0].best
        self._job: Job[Correction | None] | None = None
        self._streak, self._still = 0, 0.0
        self._wheeled = 0.0

    @property
    def caption(self) -> str:
        return "Working out the burn" if self._job else f"Transfer windows to {self._name}"

    def _chart(self, spans: tuple[Span, Span] | None) -> PorkchopChart:
        return PorkchopChart(
            Porkchop(self._trip, spans), self._trip.readout.delta_v_left, self._figures
        )

    def act(self, action: str) -> bool:
        if action in ("back", "porkchop") and self._job:
            self._job = None
        elif action in ("back", "porkchop"):
            self.app.pop()
        elif self._job:
            return False
        elif action in _MOVES:
            self._streak, self._still = (self._streak + 1) * (self._still < _STREAK), 0.0
            stride = min(1 + self._streak // 3, 6)
            moved = (at + stride * by for at, by in zip(self._cursor, _MOVES[action], strict=True))
            column, row = (min(max(at, 0), SIDE - 1) for at in moved)
            self._cursor = (column, row)
        elif action in _ZOOMS:
            self._zoom(_ZOOMS[action] > 0)
        elif action == "focus":
            self._cursor = self._charts[-1].best
        elif action == "confirm":
            self._choose()
        else:
            return False
        return True

    def wheel(self, notches: float) -> None:
        self._wheeled += notches  # A touchpad sends many small parts of a notch.
        if abs(self._wheeled) >= 1:
            self.act("zoom_in" if self._wheeled > 0 else "zoom_out")
            self._wheeled = 0.0

    def _zoom(self, closer: bool) -> None:
        """The time under the cursor stays under it."""
        plot = self._charts[-1].plot
        times = (plot.departures[self._cursor[0]], plot.flights[self._cursor[1]])
        if closer and len(self._charts) <= _MOST_ZOOMS:
            across, up = (
                (at + (low - at) / _ZOOM, at + (high - at) / _ZOOM)
                for at, (low, high) in zip(times, plot.spans, strict=True)
            )
            self._charts.append(self._chart((across, up)))
        elif not closer:
            if len(self._charts) > 1:
                self._charts.pop()
            elif plot.spans != self._trip.spans(MOST_LAPS):
                self._charts = [self._chart(self._trip.spans(MOST_LAPS))]
            spans = zip(times, self._charts[-1].plot.spans, strict=True)
            column, row = (
                round((SIDE - 1) * (at - low) / (high - low)) for at, (low, high) in spans
            )
            self._cursor = (column, row)

    def _point_at(self, area: FRect) -> None:
        if not self._job:
            self._cursor = self._charts[-1].cell_at(area, self.app.pointer.position)

    def _click(self, area: FRect) -> None:
        self._point_at(area)
        self.act("confirm")

    def _choose(self) -> None:
        plot, (column, row) = self._charts[-1].plot, self._cursor
        if plot.total[column, row] == math.inf:
            self.app.notify(
                "No transfer there arrives clear of the ground and in time", warning=True
            )
            return
        self._job = Job(partial(depart, plot, self._computer.coast, (column, row)))

    def update(self, dt: float) -> None:
        self._still += dt
        if (job := self._job) is None or not job.run():
            return
        self._job = None
        if job.result is None:
            plot = self._charts[-1].plot
            plot.rule_out(self._cursor, self._computer.coast.impact)
            self._charts[-1] = PorkchopChart(plot, self._trip.readout.delta_v_left, self._figures)
            self._cursor = self._charts[-1].best
            self.app.notify(
                f"No burn then reaches {self._name}. This is the best left.", warning=True
            )
            return
        self.app.sound.play("confirm")
        self.app.pop()
        self._take(ManoeuvreNode.of(job.result))

    def draw(self, ui: Ui) -> None:
        panel, area, side = layout(ui)
        draw_sheet(ui, self._charts[-1], self._cursor, self._figures)
        self.app.pointer.add(area, partial(self._click, area), partial(self._point_at, area))
        self._draw_status(ui, side)
        pad = self.app.devices.on_gamepad
        hints = {"confirm": "Plan this burn", "focus": "Cheapest"}
        hints |= {
            "warp_up" if pad else "zoom_in": "Closer",
            "warp_down" if pad else "zoom_out": "Wider",
        }
        if len(self._charts) == 1:
            hints["warp_down" if pad else "zoom_out"] = "More laps"
        hints["back"] = "Cancel" if self._job else "Close"
        draw_hints(self.app, ui, hints, (panel.x + 32, panel.bottom - 32), self.act)

    def _draw_status(self, ui: Ui, side: FRect) -> None:
        palette = ui.palette
        if self._job:
            ui.text("Working out the burn…", (side.x, side.y + 280), theme.BODY, palette.plan)
            ui.bar(FRect(side.x, side.y + 302, side.w, 8), self._job.progress, palette.plan)
        elif self._computer.first_burn:
            ui.text(
                "It will replace the present plan.",
                (side.x, side.y + 280),
                theme.SMALL,
                palette.plan,
            )
