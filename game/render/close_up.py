"""How a feature adds to the picture of a flight: marks on the map, or a scene that replaces it."""

from collections.abc import Sequence
from dataclasses import replace

from game.render.camera import Aim, Camera
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Pose
from game.render.hud.panel import Panel
from game.render.stage import Stage
from game.render.widgets import Ui

_FADE = 0.3  # s


class CloseUp:
    """Each hook has a default that does nothing."""

    def __init__(self) -> None:
        self.ready = False  # The camera is near enough for its scene.
        self.cover = 0.0  # how far its scene hides the map, from 0 to 1
        self.overview = False  # The inset should keep the map in view.

    def aim(self, dt: float, frame: Frame, pose: Pose, camera: Camera) -> Aim | None:
        """Called once a frame. Where the camera should go, if this close-up wants it."""
        return None

    def instruments(self, ui: Ui, frame: Frame) -> Panel | None:
        """A panel in place of the orbit's."""
        return None

    def mark_map(self, stage: Stage, frame: Frame, pose: Pose) -> None:
        """Draw over the path and under the ship."""

    def paint(self, stage: Stage, frame: Frame, pose: Pose, effects: Effects) -> None:
        """Its whole scene, with the ship."""


class CloseUps:
    """All of a flight's. The first that wants the camera has it, and is `active`."""

    def __init__(self, kinds: Sequence[CloseUp] = ()) -> None:
        self._all = kinds
        self.active: CloseUp | None = None

    @property
    def cover(self) -> float:
        return self.active.cover if self.active else 0.0

    def aim(self, dt: float, frame: Frame, pose: Pose, camera: Camera, cut: bool) -> Aim | None:
        """With `cut`, the camera and the scene change at once."""
        before, self.active, chosen = self.active, None, None
        for one in self._all:
            if (aim := one.aim(dt, frame, pose, camera)) and chosen is None:
                self.active, chosen = one, aim
        if camera.focus is not None or not frame.options.close_shots:
            self.active = chosen = None
        if self.active is not before:
            camera.cut() if cut else camera.glide()
        for one in self._all:
            if one is not self.active:
                one.cover = 0.0
            elif not camera.placed and camera.automatic:
                one.cover = 1.0
            else:
                shown = one.ready and one is before and camera.upright
                one.cover = min(max(one.cover + dt / _FADE * (1 if shown else -1), 0.0), 1.0)
        return chosen

    def instruments(self, ui: Ui, frame: Frame) -> Panel | None:
        return next(filter(None, (one.instruments(ui, frame) for one in self._all)), None)

    def marked(self, frame: Frame, pose: Pose) -> Frame:
        """The frame, with their marks for the map among its overlays."""

        def mark_map(stage: Stage) -> None:
            for one in self._all:
                one.mark_map(stage, frame, pose)

        return replace(frame, overlays=(mark_map, *frame.overlays))

    def paint(self, stage: Stage, frame: Frame, pose: Pose, effects: Effects) -> None:
        """Over the map, which need not have been drawn if `cover` is 1."""
        if self.active is None or self.cover == 0:
            return
        under = stage.canvas.surface.copy() if self.cover < 1 else None
        stage.labels.begin(stage.panels)
        stage.path_frame = None
        self.active.paint(stage, frame, pose, effects)
        if under:
            under.set_alpha(round(255 * (1 - self.cover)))
            stage.canvas.surface.blit(under, (0, 0))
