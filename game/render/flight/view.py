"""The picture of a flight: the one entry point for scenes, replays and `shot`."""

import math
from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect

from game.level import Level
from game.level.ideal import ideal_delta_v
from game.orbit.vectors import norm
from game.render.bodies.scenery import Scenery
from game.render.camera import Aim, Camera, Focus
from game.render.draw.canvas import Pen, blank, can_paint
from game.render.draw.clip import Size
from game.render.draw.projection import Projection
from game.render.flight import craft, framing, goals, paths
from game.render.flight.advice import draw_advice
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Pose, pose_of
from game.render.hud import instruments, mission
from game.render.hud.panel import Panel
from game.render.hud.prompt import prompt
from game.render.hud.score_attack import receipt, scoreboard
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.backdrop import backdrop
from game.render.ui.figures import Figures
from game.render.ui.labels import Labels
from game.render.ui.theme import MARGIN, Colour, Theme
from game.render.widgets import Ui
from game.runs.medals import medals_of
from game.sim import World
from game.sim.components import Entity
from game.sim.stepping import mission_of

_HULL = 10.0  # metres from the ship's middle to its nose
_INVENTED_HULL = 2e-6  # the same in invented units, as a share of its first distance
_CLOSE_UP = 220  # design units across


class FlightView:
    """Call `update` and then `draw` once a frame. With `patient`, drawing waits for textures."""

    def __init__(self, level: Level, world: World, patient: bool = False) -> None:
        self.camera = Camera(1.0, 1.0)
        self.labels = Labels()
        self.hud: list[pygame.Rect] = []  # the view's own panels,
        self.panels: list[pygame.Rect] = []  # and those with whatever else is covered
        self._close_labels = Labels()
        self._patient = patient
        self._look = Theme()
        self._focus_name = ""
        self.restart(level, world)

    def restart(self, level: Level, world: World) -> None:
        """Show another world, as on a retry or a reload. The player's camera is kept."""
        rails = world.rails
        if self.camera.focus not in (None, "ship"):  # A reload may have renumbered the bodies.
            named = {rails.name(centre): centre for centre in rails.centres}
            self.camera.focus = named.get(self._focus_name)
        self.level, self.world, self._ideal = level, world, ideal_delta_v(level)
        self._figures, self._medals = Figures(level.si), medals_of(level).delta_v
        self._scenery = Scenery(world, self._patient)
        self._effects = Effects()
        self._heard = len(mission_of(world).events)
        self._close_up: Aim | None = None
        start = norm(world.path(mission_of(world).ship).state(world.time)[1].position) or 1.0
        self._hull = min(_HULL, start / 100) if level.si else start * _INVENTED_HULL
        extent = float(np.linalg.norm(rails.positions(world.time), axis=1).max())
        self.camera.limits = (9 * self._hull, max(8 * extent, 200 * start))
        self.camera.cut()

    def cycle_focus(self, step: int = 1) -> None:
        """Go round the mission's own framing, the ship, the target and then every body."""
        flight = mission_of(self.world)
        first: list[Focus | None] = [None, "ship"]
        first += [flight.objective.centre] if flight.objective else []
        foci = list(dict.fromkeys([*first, *self._scenery.tour()]))
        now = foci.index(self.camera.focus) if self.camera.focus in foci else 0
        self.look_at(foci[(now + step) % len(foci)])

    def look_at(self, focus: Focus | None) -> None:
        self._focus_name = "Ship" if focus == "ship" else self.world.rails.name(focus)
        self.camera.look_at(focus)

    def named_bodies(self) -> list[tuple[Entity, pygame.Rect]]:
        """The bodies whose names the last picture showed, each with the pixels of its name."""
        return [(key, area) for key, area in self.labels.placed.items() if isinstance(key, int)]

    def call_out(self, words: str, colour: Colour | None = None) -> None:
        self._effects.call_out(words, colour or self._look.palette.text)

    def update(self, dt: float, frame: Frame, size: Size) -> None:
        """Move the camera and the effects on by `dt` real seconds."""
        readout, rails, camera = frame.readout, self.world.rails, self.camera
        pose = pose_of(readout, frame.time)
        self._look = frame.options.theme or theme.theme_for(size)
        aim = framing.aim_for(camera.focus, rails, readout, pose)
        camera.follow(dt, aim, size, lambda a, b: rails.state(a, pose.time, b).position)
        wanted = camera.automatic and frame.options.hud and readout.outcome == "flying"
        # It stays a little past where it came, or it would flicker at the threshold.
        span = camera.span * (1.25 if self._close_up else 1.0)
        self._close_up = framing.close_up(rails, readout, pose, span) if wanted else None
        warp = mission.warp_share(self.level, readout)
        self._effects.advance(dt, frame, pose, camera.projection(size), self._look, warp)
        events = mission_of(self.world).events
        for event in events[self._heard :]:
            self._effects.hear(event, readout, self._look)
            if event.type == "objective" and (attack := mission_of(self.world).score_attack):
                self.call_out(*receipt(attack.deliveries[-1], self._look.palette))
        self._heard = len(events)

    def draw(self, surface: pygame.Surface, frame: Frame) -> None:
        if not can_paint(surface):
            self.draw(picture := blank(surface.size), frame)
            surface.blit(picture, (0, 0))
            return
        look = frame.options.theme or theme.theme_for(surface.size)
        pose, ui = pose_of(frame.readout, frame.time), Ui(surface, look)
        panels = self._hud(ui, frame, pose) if frame.options.hud else []
        self.hud = [ui.pixels(panel.rect) for panel in panels]
        self.panels = [*self.hud, *map(ui.pixels, frame.covered)]
        projection = self.camera.projection(surface.size, self._effects.shake(look.scale))
        stage = Stage(
            *(surface, look, projection, self.world, pose.time),
            *(self.camera.anchor, self.camera.offset, self._figures, self.labels),
            panels=self.panels,
            clock=self._effects.clock,
        )
        surface.blit(backdrop(surface.size), (0, 0))
        self._effects.draw_streaks(stage)
        self._scenery.draw_orbits(stage, self._gone(frame))
        self._draw_world(stage, frame, pose)
        if frame.options.hud:
            self.labels.draw(surface, look.scale)
            for panel in panels:
                panel.draw()
            self._effects.draw_call_out(stage)

    def _draw_world(self, stage: Stage, frame: Frame, pose: Pose) -> None:
        readout, scenery, effects = frame.readout, self._scenery, self._effects
        stage.path_frame = frame.path_frame
        goal, altitudes = framing.goal_of(readout), frame.options.altitudes
        goals.draw_hazards(stage, pose)
        if goal:
            goals.draw_goal(stage, scenery, goal, readout, pose, altitudes, effects.flash)
        target = goal.centre if goal and goal.centre != pose.primary else None
        scenery.draw_bodies(stage, [target] if isinstance(target, int) else [], self._gone(frame))
        if frame.cue:
            draw_advice(stage, frame.cue, pose)
        for ghost in frame.ghosts:
            paths.draw_ghost(stage, ghost)
        colour = theme.mix(stage.palette.path, stage.palette.target, effects.flash)
        paths.draw_path(stage, readout, pose, Pen(colour, 1.9 + 2 * effects.flash, halo=0.22))
        paths.mark_forecast(stage, paths.before_any_return(readout.forecast), altitudes)
        for overlay in frame.overlays:
            overlay(stage)
        self._draw_ship(stage, frame, pose)

    def _gone(self, frame: Frame) -> list[Entity]:
        return [*mission_of(self.world).collected, *self._scenery.passed_rings(frame.readout)]

    def _draw_ship(self, stage: Stage, frame: Frame, pose: Pose) -> None:
        effects, canvas = self._effects, stage.canvas
        at = stage.point(pose.primary, pose.state.position)
        # Smaller where it would hide its own orbit, and true to size from close by.
        room = norm(pose.state.position) * stage.zoom / (30 * stage.scale)
        size = theme.SHIP_SIZE * stage.scale * min(max(room, 0.65), 1.0)
        size = max(size, self._hull * stage.zoom)
        effects.draw_trail(stage, pose.primary)
        effects.sparks.draw(canvas, at, size / theme.SHIP_SIZE)
        effects.draw_pulse(canvas, at)
        if frame.readout.outcome == "crashed":
            stage.marker(at, "cross", stage.palette.danger)
            return
        flicker = math.sin(71 * stage.clock) * math.sin(43 * stage.clock)
        craft.draw_plume(canvas, at, effects.facing, size, norm(frame.readout.thrust), flicker)
        craft.draw_ship(canvas, at, effects.facing, size)
        stage.labels.keep_clear(at, size)
        stage.arrow("ship", at, "Ship", stage.palette.text)

    def _hud(self, ui: Ui, frame: Frame, pose: Pose) -> list[Panel]:
        orbit = instruments.orbit(ui, frame, self._figures)
        attack = mission_of(self.world).score_attack
        fuel = instruments.fuel(ui, self._medals, frame.readout, self._figures, self._ideal, attack)
        goals = mission.objectives(ui, self.level, frame, self._figures, endless=bool(attack))
        warp = mission.warp(ui, self.level, frame.readout)
        if attack:
            timer = scoreboard(ui, attack, frame)
        else:
            timer = mission.timer(ui, self.world, frame, self._figures)
        panels = [goals, warp, timer, orbit, fuel]
        if frame.prompt.strip():
            panels.append(prompt(ui, frame, orbit.rect.right + 12, fuel.rect.left - 12))
        if not self.camera.automatic:
            name = "Free camera" if self.camera.focus is None else f"Following {self._focus_name}"
            across = self._figures.distance(self.camera.span * ui.rect.w / min(ui.rect.size))
            back = f"  ·  {frame.keys['frame']} resets" if frame.keys.get("frame") else ""
            words = f"{name}  ·  {across} across{back}"
            panels.append(mission.notice(ui, words, warp.rect.bottom + 8))
        side = min(_CLOSE_UP, fuel.rect.top - timer.rect.bottom - 24)
        if (aim := self._close_up) is not None:
            rect = FRect(ui.rect.right - MARGIN - side, fuel.rect.top - 12 - side, side, side)
            panels.append(Panel(rect, lambda: self._draw_close_up(ui, rect, aim, frame, pose)))
        return panels

    def _draw_close_up(self, ui: Ui, rect: FRect, aim: Aim, frame: Frame, pose: Pose) -> None:
        """The same world again, small, and without its labels or the bodies' orbits."""
        area = ui.pixels(rect.inflate(-10, -10))
        picture = blank(area.size)
        picture.fill(ui.palette.space)
        camera, look = self.camera, replace(ui.theme, scale=0.8 * ui.scale)
        projection = Projection(area.size, area.w / aim.span, camera.yaw, camera.tilt)
        stage = Stage(
            *(picture, look, projection, self.world, pose.time),
            *(aim.anchor, np.zeros(3), self._figures, self._close_labels),
            clock=self._effects.clock,
            pointing=False,
        )
        self._draw_world(stage, frame, pose)
        ui.box(rect, ui.palette.space, ui.palette.border)
        ui.surface.blit(picture, area)
        name, at = self.world.rails.name(aim.anchor).upper(), (rect.x + 12, rect.y + 16)
        ui.text(name, at, theme.CAPTION, ui.palette.dim, limit=rect.w - 24)
