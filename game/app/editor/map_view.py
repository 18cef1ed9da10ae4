"""The editor's map: its camera, and choosing and dragging with the mouse."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from pygame import FRect

from game.app.editor import map_picture
from game.app.editor.chart import Chart
from game.app.editor.handles import Handle, handles_of
from game.app.editor.workbench import Workbench
from game.orbit.vectors import Array
from game.render.bodies.scenery import Scenery
from game.render.bodies.system_map import map_of
from game.render.camera import Aim, Camera
from game.render.draw import clip
from game.render.draw.clip import Point
from game.render.stage import Stage
from game.render.ui.figures import Figures
from game.render.ui.labels import Labels
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_ROOM = 2.9  # The map shows this many times the reach of what it frames.
_GRIP = 30  # design units across
_NUDGE = 3  # design units; a shorter drag is a click
_MOST_CLICKABLE = 200


@dataclass(slots=True)
class _Drag:
    """`grip` is from the handle's place to the pointer, in pixels. `moved` is None for a click."""

    handle: Handle
    start: Point
    grip: Array
    revision: int
    moved: Handle | None = None


class MapView:
    def __init__(self, app: App, bench: Workbench) -> None:
        self._app, self._bench = app, bench
        self.camera = Camera(1e-9, 1e-9)
        self._labels = Labels()
        self._chart: Chart | None = None
        self._anchor, self._reach = "", 0.0  # By name, as each reload numbers the bodies anew.
        self._area = FRect(0, 0, 1, 1)
        self._drag: _Drag | None = None
        self.knobs: dict[str, Point] = {}  # Where the last picture had each, in design units.

    def frame(self) -> None:
        """Look at the chosen part; or for the mission, at all of it."""
        if (chart := self._bench.chart) is not None:
            part, parts = self._bench.chosen, self._bench.parts
            centre, self._reach = chart.overview(parts) if part is parts[0] else chart.reach(part)
            self._anchor = chart.rails.name(centre)
            self.camera.limits = (self._reach * 1e-7, self._reach * 1e5)
            self.camera.look_at(None)

    def cancel_drag(self) -> bool:
        dragging, self._drag = self._drag is not None, None
        self._app.pointer.release()
        return dragging

    def update(self, dt: float, area: FRect) -> None:
        """`area` is what the panels leave free."""
        self._area = area
        if (chart := self._bench.chart) is None:
            return
        if self._drag and not self._app.pointer.sliding:
            drag, self._drag = self._drag, None
            if drag.moved and drag.revision == self._bench.draft.revision:
                self._bench.change(drag.moved.edits(chart))
            return
        if chart is not self._chart:
            if self._chart is None:
                self.frame()
            self._chart, self._scenery = chart, Scenery(map_of(chart.world, chart.level.pictures))
            self.camera.anchor = chart.centre(self._anchor)
        size = self._app.window.surface.size
        span = _ROOM * self._reach * min(size) / (min(area.size) * self._app.theme.scale)
        aim, rails = Aim(chart.centre(self._anchor), span), chart.rails
        self.camera.follow(dt, aim, size, lambda a, b: rails.state(a, 0.0, b).position)

    def draw(self, ui: Ui, panels: list[FRect]) -> None:
        if (chart := self._chart) is None:
            return
        bench, camera, rails = self._bench, self.camera, chart.rails
        shift = (np.array(self._area.center) - ui.rect.center) * ui.scale
        projection = camera.projection(ui.size, (shift[0], shift[1]))
        places = camera.centred(rails.positions(0.0, camera.anchor), rails.index(camera.anchor))
        stage = Stage(
            *(ui.canvas, ui.theme, projection, rails, 0.0, places),
            *(Figures(chart.level.si), self._labels, [ui.pixels(panel) for panel in panels]),
        )
        map_picture.draw_level(stage, self._scenery, chart, bench.parts, bench.chosen)
        self._offer_parts(stage, chart)
        self.knobs = {}
        if self._drag and self._drag.moved:
            map_picture.draw_handle(stage, self._drag.moved, lit=True, moving=True)
        elif bench.draft.loads:  # Otherwise the map is of an older text than the keys.
            for handle in handles_of(bench.chosen, chart):
                self._offer_handle(stage, handle)
        self._labels.draw(ui.canvas)

    def _spot(self, stage: Stage, at: Point) -> FRect:
        return FRect(0, 0, _GRIP, _GRIP).move_to(center=(at[0] / stage.scale, at[1] / stage.scale))

    def _offer_parts(self, stage: Stage, chart: Chart) -> None:
        """A click on a body or on the ship chooses it. Moons lie under their planets."""
        ship = stage.point(chart.ship.primary, chart.ship.state.position)
        for part in reversed(self._bench.parts[:_MOST_CLICKABLE]):
            if (body := chart.body(part)) is not None or part.kind == "ship":
                at = ship if body is None else stage.point(body)
                if clip.shows(at, stage.size):
                    self._app.pointer.add(self._spot(stage, at), partial(self._bench.choose, part))

    def _offer_handle(self, stage: Stage, handle: Handle) -> None:
        knob = map_picture.knob_of(stage, handle)
        if clip.shows(knob, stage.size) and handle.distance * stage.zoom > _GRIP / 4 * stage.scale:
            spot = self._spot(stage, knob)
            self.knobs[handle.name] = spot.center
            lit = spot.collidepoint(self._app.pointer.position)
            map_picture.draw_handle(stage, handle, lit, moving=False)
            self._app.pointer.add(spot, partial(self._pull, stage, handle), slides=True)

    def _pull(self, stage: Stage, handle: Handle) -> None:
        """The pointer has gone down on a handle, or has moved while it holds one."""
        at = self._app.pointer.position
        pixel = np.array(at) * stage.scale
        if (drag := self._drag) is None:
            grip = pixel - map_picture.place_of(stage, handle)
            self._drag = _Drag(handle, at, grip, self._bench.draft.revision)
        elif drag.moved or math.dist(at, drag.start) > _NUDGE:
            # By least squares, as a plane that is seen edge on has no one point under the pointer.
            plane = stage.projection.vectors(handle.axes).T
            wanted = pixel - drag.grip - stage.point(handle.centre)
            x, y = np.linalg.lstsq(plane, wanted, rcond=0.02)[0].tolist()
            drag.moved = handle.moved(x, y)
