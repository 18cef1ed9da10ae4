"""The picture of a flight. It draws what it is given, and holds no World."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import pygame
from pygame import FRect

from game.orbit.vectors import Array, Vector, norm
from game.pilot.computer.frames import PathFrame
from game.pilot.flyby import speed_gained
from game.render.bodies.scenery import Scenery
from game.render.camera import Camera, Focus
from game.render.close_up import CloseUps
from game.render.draw.clip import Size
from game.render.draw.framebuffer import Framebuffer, Paintable, blank
from game.render.flight import framing
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Pose, pose_of
from game.render.flight.inset import Inset
from game.render.flight.layers import Layers
from game.render.flight.status import MissionSheet, Status
from game.render.hud import layout, mission
from game.render.hud.kept import KeptHud
from game.render.hud.panel import Panel
from game.render.hud.score_attack import receipt
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.backdrop import draw_sky
from game.render.ui.figures import Figures
from game.render.ui.labels import Labels
from game.render.ui.theme import Colour, Theme
from game.render.widgets import Ui
from game.sim.components import TICKS_PER_SECOND, Centre, Entity
from game.sim.readout import Readout

_HULL = 10.0  # metres from the ship's middle to its nose
_INVENTED_HULL = 2e-6  # the same in invented units, as a share of its first distance
_MEETING_ICONS = 2.4  # how much larger ships and stations are drawn at a meeting
_HUD_FRAMES = 3  # for which one picture of a panel or of the inset may serve
_EASE = 0.25  # s
_LEAST_GAIN = 0.05  # of the ship's speed past the body; a flyby that gives less is not announced


class FlightView:
    """Call `begin` for each flight, then `advance` and `paint` once a frame.

    With `patient`, drawing waits for textures.
    """

    def __init__(self, patient: bool = False) -> None:
        self.camera = Camera(1.0, 1.0)
        self.close_ups = CloseUps()
        self.labels = Labels()
        self.hud: list[pygame.Rect] = []  # the view's own panels,
        self.panels: list[pygame.Rect] = []  # and those with whatever else is covered
        self._patient = patient
        self._hud = KeptHud(1 if patient else _HUD_FRAMES)
        self._look = Theme()
        self._focus_name = ""

    def begin(self, sheet: MissionSheet, status: Status, ship: Vector, time: float) -> None:
        """`ship` is its position from its primary at `time`. The player's camera is kept."""
        self.sheet, self._rails, level = sheet, sheet.system.rails, sheet.level
        if self.camera.focus not in (None, "ship"):  # A reload may have renumbered the bodies.
            named = {self._rails.name(centre): centre for centre in self._rails.centres}
            self.camera.focus = named.get(self._focus_name)
        start = norm(ship) or 1.0
        hull = min(_HULL, start / 100) if level.si else start * _INVENTED_HULL
        self._figures = Figures(level.si)
        self._scenery, self._effects = Scenery(sheet.system, self._patient), Effects()
        self._layers = Layers(sheet.system, self._scenery, self._effects, hull)
        self._heard, self._fell_toward = len(status.events), ""
        self.shot: framing.Shot | None = None
        self._hud.forget()
        self._inset = Inset()
        self._icon_scale, self._lean = 1.0, 0.0
        self._fill, self._was_automatic = framing.FILL, True
        self._target: Centre | None = None
        self._flyby: tuple[Centre | None, float] | None = None  # a body, and the speed it gives
        extent = float(np.linalg.norm(self._rails.positions(time), axis=1).max())
        self.camera.limits = (9 * hull, max(8 * extent, 200 * start))
        self.camera.cut()

    def close(self) -> None:
        """Let go of its large pictures now. A closed flight may wait long for the collector."""
        self._hud.release()
        self.close_ups = CloseUps()

    def cycle_focus(self, step: int = 1) -> None:
        """Go round the mission's own framing, the ship, the target and then every body."""
        first: list[Focus | None] = [None, "ship", self._target]
        foci = list(dict.fromkeys([*first, *self._scenery.tour()]))
        now = foci.index(self.camera.focus) if self.camera.focus in foci else 0
        self.look_at(foci[(now + step) % len(foci)])

    def look_at(self, focus: Focus | None) -> None:
        self._focus_name = "Ship" if focus == "ship" else self._rails.name(focus)
        self.camera.look_at(focus)

    def named_bodies(self) -> list[tuple[Entity, pygame.Rect]]:
        """The bodies whose names the last picture showed, each with the pixels of its name."""
        return [(key, area) for key, area in self.labels.placed.items() if isinstance(key, int)]

    def call_out(self, words: str, colour: Colour | None = None) -> None:
        self._effects.call_out(words, colour or self._look.palette.text)

    def advance(self, dt: float, frame: Frame, status: Status, size: Size) -> None:
        """Move the camera and the effects on by `dt` real seconds."""
        readout, pose = frame.readout, pose_of(frame.readout, frame.time)
        self._look = frame.options.theme or theme.theme_for(size)
        self._target = readout.objective.centre if readout.objective else None
        self._hud.advance()
        self._direct(dt, frame, status, pose, size)
        for event in status.events[self._heard :]:
            self._effects.hear(event, readout, self.sheet.system, self._look)
            if event.type == "objective" and (attack := status.score_attack):
                self.call_out(*receipt(attack.deliveries[-1], self._look.palette))
        self._heard = len(status.events)
        self._follow_flyby(readout)
        warp = mission.warp_share(self.sheet.level, readout.warp)
        self._effects.advance(dt, frame, pose, self.camera.projection(size), self._look, warp)

    def _direct(self, dt: float, frame: Frame, status: Status, pose: Pose, size: Size) -> None:
        """Choose the main view and the inset. In a close shot, the inset keeps the overview."""
        readout, rails, camera = frame.readout, self._rails, self.camera
        orbit = readout.orbit
        if orbit.apoapsis >= rails.soi(readout.primary) and orbit.to_periapsis < orbit.to_apoapsis:
            self._fell_toward = readout.primary_name  # It may have begun on the way in.
        entered = (event.body for event in status.events if event.type == "enter")
        visitor = readout.primary_name in (self._fell_toward, *entered)
        aim = framing.aim_for(camera.focus, rails, readout, pose, visitor)
        close = self.close_ups.aim(dt, frame, pose, camera, cut=self._look.reduced_motion)
        shot = None
        if (
            close is None
            and camera.automatic
            and frame.options.close_shots
            and not self._look.reduced_motion
        ):
            tick = readout.warp * self.sheet.level.time_scale / TICKS_PER_SECOND
            shot = framing.close_shot(self.sheet.system, readout, pose, tick, visitor)
        if (shot is None) != (self.shot is None):
            camera.glide()
        self.shot, overview = shot, aim
        aim = shot.aim if shot else aim
        # It only ever backs away, so that the picture does not breathe as a prompt comes and goes.
        if camera.automatic and self._was_automatic:  # The panels are those of the last picture.
            self._fill = min(self._fill, layout.free_share(self.panels, size, self._look))
        self._was_automatic = camera.automatic
        aim = replace(aim, span=aim.span * framing.FILL / self._fill)
        camera.follow(dt, close or aim, size, lambda a, b: rails.state(a, pose.time, b).position)
        icons = _MEETING_ICONS if shot and shot.meeting else 1.0
        left = 0.0 if self._look.reduced_motion else math.exp(-dt / _EASE)
        self._icon_scale = icons + (self._icon_scale - icons) * left
        self._lean = frame.options.lean + (self._lean - frame.options.lean) * left
        if not (camera.automatic and frame.options.hud and readout.outcome == "flying"):
            inset = None
        elif self.close_ups.active:
            inset = overview if self.close_ups.active.overview else None
        elif shot:
            inset = shot.inset or (overview if overview.span > 4 * aim.span else None)
        else:
            # It stays a little past where it came, or it would flicker at the threshold.
            span = max(camera.span, aim.span) * (1.25 if self._inset.aim else 1.0)
            inset = framing.inset(rails, readout, pose, span)
        self._inset.aim = inset

    def _follow_flyby(self, readout: Readout) -> None:
        """Note what a flyby will give on the way in, and announce it on the way out."""
        orbit = readout.orbit
        if self._flyby:
            body, gain = self._flyby
            leaving = orbit.to_periapsis == math.inf and not self.shot
            if body != readout.primary or (leaving and orbit.eccentricity > 1):
                name, speed = self._rails.name(body), self._figures.speed(abs(gain))
                words = f"{name} gave you {speed}" if gain > 0 else f"{name} slowed you by {speed}"
                self.call_out(words, self._look.palette.gold)
                self._flyby = None
        if orbit.to_periapsis < math.inf or self._flyby:
            given = speed_gained(readout) or 0.0
            excess = math.sqrt(max(readout.speed**2 - orbit.escape_velocity**2, 0))
            self._flyby = (readout.primary, given) if abs(given) > _LEAST_GAIN * excess else None

    def paint(self, target: Paintable, frame: Frame, status: Status, places: Array) -> None:
        """`places` are the positions of `rails.centres` from the engine's floating origin.

        It is quickest on the same Framebuffer as last time.
        """
        buffer = Framebuffer.of(target)
        if not buffer.has_pixels:
            self.paint(picture := blank(buffer.size), frame, status, places)
            buffer.blit(picture, (0, 0))
            return
        look, camera = frame.options.theme or theme.theme_for(buffer.size), self.camera
        pose, ui = pose_of(frame.readout, frame.time), Ui(buffer, look)
        due, self.hud = {}, []
        if frame.options.hud:
            panels = self._panels(self._hud.ui(buffer.size, look), frame, status, pose)
            due, self.hud = self._hud.due(panels), self._hud.areas
        buffer.expect(self._hud.overlay.edition if frame.options.hud else None)
        self.panels = [*self.hud, *map(ui.pixels, frame.covered)]
        x, y = self._effects.shake(look.scale)
        projection = camera.projection(buffer.size, (x - self._lean * look.scale, y))
        stage = self._stage = Stage(
            *(ui.canvas, look, projection, self._rails, pose.time),
            *(camera.centred(places, self._rails.index(camera.anchor)), self._figures, self.labels),
            panels=self.panels,
            clock=self._effects.clock,
        )
        meeting = self.shot.aim.anchor if self.shot and self.shot.meeting else None
        stage.path_frame, stage.icon_scale = frame.path_frame, self._icon_scale
        if meeting is not None and frame.path_frame is None:
            stage.path_frame = PathFrame(meeting, rotating=False)
        if self.close_ups.cover < 1:
            self._scenery.spare_sky(stage, camera.anchor)
            draw_sky(ui.canvas)
            self._effects.draw_streaks(stage)
            if meeting is None:
                self._layers.draw_orbits(stage, frame, status, pose)
            self._layers.draw(stage, self.close_ups.marked(frame, pose), status, pose, self.shot)
        self.close_ups.paint(stage, frame, pose, self._effects)
        if frame.options.hud:
            self.labels.draw(ui.canvas)
            self._hud.draw(due)
            self._hud.overlay.lay_on(buffer)
            self._effects.draw_call_out(stage, stage.point(pose.primary, pose.state.position))

    def _panels(self, ui: Ui, frame: Frame, status: Status, pose: Pose) -> list[Panel]:
        note, own = self._camera_note(ui, frame), self.close_ups.instruments(ui, frame)
        panels, spare = layout.panels(ui, self.sheet, frame, status, note, own)
        focus, looks = self.camera.focus, self.sheet.system.looks
        if isinstance(focus, int) and (words := looks[focus].description):
            panels.append(mission.description(ui, words, panels[-1].rect.bottom + 4))
        if self._inset.aim:
            panels.append(Panel(spare, partial(self._draw_inset, ui, spare, frame, status, pose)))
        return panels

    def _draw_inset(self, ui: Ui, rect: FRect, frame: Frame, status: Status, pose: Pose) -> None:
        def paint(stage: Stage) -> None:
            stage.path_frame = frame.path_frame
            self._layers.draw(stage, frame, status, pose)

        aim, overview = self._inset.aim, self.shot and not self.shot.inset
        name = self._rails.name(aim.anchor) if aim and not overview else "Overview"
        self._inset.draw(ui, rect, name, self._stage, self.camera, paint)

    def _camera_note(self, ui: Ui, frame: Frame) -> str:
        if self.camera.automatic:
            return ""
        name = "Free camera" if self.camera.focus is None else f"Following {self._focus_name}"
        across = self._figures.distance(self.camera.span * ui.rect.w / min(ui.rect.size))
        back = f"  ·  {frame.keys['frame']} resets" if frame.keys.get("frame") else ""
        return f"{name}  ·  {across} across{back}"
