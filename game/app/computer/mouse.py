"""The mouse in the planner: a click on a path adds a node, which is then dragged and pulled."""

import math
from collections.abc import Callable

from game.app.computer import dials
from game.orbit.vectors import vector
from game.pilot.computer.editor import PlanEditor
from game.pilot.computer.nodes import ManoeuvreNode, cut_short
from game.render.computer.handles import NodeHandle, Pick, draw_handles, handles_of, pick
from game.render.computer.plan import place_of
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.stage import Stage

_GRIP = 14  # design units within which a thing is under the mouse


class Mouse:
    """Positions are pixels, on the stage that was drawn last."""

    def __init__(self, editor: PlanEditor) -> None:
        self._editor = editor
        self._stage: Stage | None = None
        self._at: Point | None = None
        self._pulled: NodeHandle | None = None
        self._drag: Callable[[Point], None] | None = None

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def press(self, at: Point) -> None:
        self._at, editor = at, self._editor
        if (stage := self._stage) is None:
            return
        if (number := self._node_under(stage, at)) is not None:
            editor.chosen = number
            self._slide(stage)
        elif handle := self._handle_under(stage, at):
            self._pull(stage, handle, at)
        elif place := self._path_under(stage, at):
            editor.add(ManoeuvreNode(place.time))
            self._slide(stage)

    def move(self, at: Point | None) -> None:
        """None is over a panel."""
        self._at = at
        if self._drag and at:
            self._drag(at)

    def release(self) -> None:
        self._drag = self._pulled = None

    def draw(self, stage: Stage) -> None:
        """The chosen node's handles, and a ring where a click would add a node."""
        self._stage, at = stage, None if self._drag else self._at
        lit = self._pulled or (at and self._handle_under(stage, at))
        if step := self._editor.step:
            draw_handles(stage, handles_of(stage, step), lit)
        free = at and not lit and self._node_under(stage, at) is None
        if at and free and (place := self._path_under(stage, at)):
            stage.canvas.circle(place.at, 8 * stage.scale, Pen(stage.palette.plan, 1.6))

    def _slide(self, stage: Stage) -> None:
        legs = self._editor.track().legs

        def slide(at: Point) -> None:
            if legs:
                self._editor.move_to(pick(self._stage or stage, legs, at).time)

        self._drag = slide

    def _pull(self, stage: Stage, handle: NodeHandle, start: Point) -> None:
        if (step := self._editor.step) is None:
            return
        notch, (dx, dy) = handle.sign * dials.notch(step, handle.axis), handle.facing

        def pull(at: Point) -> None:
            distance = ((at[0] - start[0]) * dx + (at[1] - start[1]) * dy) / stage.scale
            parts = list(step.node.change)
            parts[handle.axis] += notch * dials.pulled(distance)
            self._editor.set_change(vector(parts))

        self._pulled, self._drag = handle, pull

    def _node_under(self, stage: Stage, at: Point) -> int | None:
        steps = self._editor.computer.steps
        gaps = [(math.dist(place_of(stage, step), at), n) for n, step in enumerate(steps)]
        return min(gaps)[1] if gaps and min(gaps)[0] < _GRIP * stage.scale else None

    def _handle_under(self, stage: Stage, at: Point) -> NodeHandle | None:
        handles = handles_of(stage, step) if (step := self._editor.step) else []
        return next((h for h in handles if math.dist(h.at, at) < _GRIP * stage.scale), None)

    def _path_under(self, stage: Stage, at: Point) -> Pick | None:
        """On the path that would be flown: the ship's up to the first burn, then the plan's."""
        computer = self._editor.computer
        first = burn.node.time if (burn := computer.first_burn) else math.inf
        paths = [cut_short(computer.cockpit.readout.forecast, first), *computer.stretches()]
        place = pick(stage, (leg for path in paths for leg in path.legs), at)
        return place if place.gap < _GRIP * stage.scale else None
