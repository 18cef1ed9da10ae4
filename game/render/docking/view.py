"""The view of a docking: the station stands still, with its planet below."""

import math

import numpy as np

from game.orbit.vectors import ZERO, Array, dot, norm
from game.pilot.computer.frames import PathFrame
from game.pilot.proximity.thrusters import nose_of
from game.pilot.proximity.zones import Berth, LocalMotion, Proximity, screen_axes
from game.render.bodies import globes
from game.render.camera import Aim, Camera, attitude_of
from game.render.close_up import CloseUp
from game.render.docking.station import draw_station
from game.render.draw.canvas import Canvas, Pen
from game.render.draw.clip import Point
from game.render.flight import craft
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Pose
from game.render.flight.status import MissionSheet
from game.render.ground import instruments
from game.render.ground.instruments import Gauge, Row, speed_row
from game.render.ground.lander import draw_puff
from game.render.hud.panel import Panel
from game.render.stage import Stage
from game.render.ui.backdrop import draw_sky
from game.render.ui.figures import Figures
from game.render.widgets import Ui
from game.sim.components import Entity
from game.sim.mission.targets import Approach
from game.sim.readout import Readout

_CLOSEST = 9  # times the distance allowed: the narrowest span
_SCENE_SPAN = 40  # times the close-up's reach, from which the scene fades in
_STATION_BERTHS = (3, 5)  # its drawn size at least and at most, in the distance allowed
_SMALLEST_STATION, _SMALLEST_SHIP = 46, 16  # design units
_SUNLIGHT = (-0.8, -0.33, 0.5)
_EQUATOR_UP = 1.2  # radians by which its face is turned
_PLANET = (1.5, 0.76)  # its radius, and the top of its limb, in heights of the picture
_COURSE_POINTS = 40


class DockingView(CloseUp):
    def __init__(self, sheet: MissionSheet, proximity: Proximity, patient: bool) -> None:
        super().__init__()
        self._sheet, self._proximity = sheet, proximity
        self._motion: LocalMotion | None = None
        self._patient = patient

    def aim(self, dt: float, frame: Frame, pose: Pose, camera: Camera) -> Aim | None:
        near, rails = self._proximity.see(frame.readout), self._sheet.system.rails
        if near and near.berth:
            self._motion = near
        elif self._motion and self.cover:
            self._motion = self._proximity.follow(self._motion, frame.readout)
        else:
            self._motion = None
        if (motion := self._motion) is None or motion.berth is None:
            return None
        self.ready = motion is near and camera.span < _SCENE_SPAN * motion.berth.reach
        place = rails.state(motion.body, pose.time, pose.primary).position
        right, _, out = screen_axes(place, motion.axes[2])
        x, y, _ = motion.offset
        span = _CLOSEST * motion.berth.within + math.hypot(1.9 * x, 3 * y)
        return Aim(motion.body, span, attitude=attitude_of(right, out))

    def instruments(self, ui: Ui, frame: Frame) -> Panel | None:
        if (motion := self._motion) is None or motion.berth is None:
            return None
        figures, palette, berth = Figures(self._sheet.level.si), ui.palette, motion.berth
        closing, slow = motion.closing_speed, motion.speed <= berth.speed
        sideways = math.sqrt(max(motion.speed**2 - closing**2, 0.0))
        near = palette.target if motion.distance <= berth.within else palette.text
        wait = (motion.distance - berth.within) / closing if closing > 0 else -1
        arrival = f"in {figures.duration(wait)}" if 0 < wait < frame.readout.orbit.period else ""
        rows = [
            Row("Range", figures.distance(motion.distance), near, arrival),
            speed_row(ui, figures, "Closing speed", closing, ("closing", "opening"), slow),
            speed_row(ui, figures, "Sideways", sideways, ("", ""), slow),
        ]
        if not motion.planar:
            depth, keys = motion.offset[2], frame.keys
            cure = keys.get("antinormal" if depth > 0 else "normal", "")
            rows.append(Row("Out of plane", figures.distance(abs(depth)), palette.text, cure))
            drift = motion.velocity[2] * math.copysign(1, depth)
            rows.append(speed_row(ui, figures, "Drift", drift, ("opening", "closing"), slow))
        fast = "Too fast to dock" if motion.distance < 3 * berth.within else "Speed"
        gauge = Gauge(
            "Slow enough to dock" if slow else fast,
            instruments.fine_speed(figures, motion.speed),
            motion.speed / (motion.speed + berth.speed or 1.0),
            palette.target if slow else palette.plan,
        )
        name = self._sheet.system.rails.name(motion.body)
        return instruments.panel(
            ui, f"DOCKS AT UP TO {figures.speed(berth.speed)}", name, rows, gauge
        )

    def paint(self, stage: Stage, frame: Frame, pose: Pose, effects: Effects) -> None:
        motion, readout = self._motion, frame.readout
        if motion is None or motion.berth is None or not isinstance(motion.body, int):
            return
        canvas, berth, port = stage.canvas, motion.berth, stage.point(motion.body)
        self._draw_sky(canvas, readout)
        _draw_ranges(stage, port, berth)
        least, most = (berth.within * times for times in _STATION_BERTHS)
        size = min(max(stage.rails.radius(motion.body), least), most) * stage.zoom
        size = min(math.hypot(size, _SMALLEST_STATION * stage.scale), 1e5)
        draw_station(canvas, port, size, self._sheet.system.looks[motion.body].color, stage.clock)
        colour = stage.palette.target if motion.speed <= berth.speed else stage.palette.plan
        stage.sphere(motion.body, berth.within, Pen(colour, 2, 0.9, dash=9, halo=0.2))
        at = stage.point(pose.primary, pose.state.position)
        if readout.forecast.legs and readout.outcome == "flying":
            course = _course(readout, motion, stage.size[0] / stage.zoom) * stage.zoom + port
            fade = np.linspace(1, 0.15, len(course) + 1)
            canvas.stroke(np.vstack([at, course]), Pen(stage.palette.path, 1.8, halo=0.2), fade)
        self._draw_neighbours(stage, frame, motion.body)
        stage.path_frame = PathFrame(motion.body, rotating=True)
        for overlay in frame.overlays:
            overlay(stage)
        self._draw_ship(stage, frame, motion, at, effects)

    def _draw_neighbours(self, stage: Stage, frame: Frame, station: Entity) -> None:
        """Whatever else is close by, with how near an objective must come to it, and ghosts."""
        rails, palette, scale = stage.rails, stage.palette, stage.scale
        goals = (task.objective for task in frame.readout.tasks if task.status == "open")
        targets = (goal.target for goal in goals if not goal.parts)
        wanted = {t.centre: t.within for t in targets if isinstance(t, Approach)}
        near = np.abs(stage.positions).max(axis=1) * stage.zoom < stage.size[0]
        for body in (rails.centres[row] for row in np.flatnonzero(near)):
            if not isinstance(body, int) or body == station or rails.mu(body):
                continue
            at, size = stage.point(body), max(rails.radius(body) * stage.zoom, 4 * scale)
            colour = (
                palette.danger if rails.is_solid(body) else self._sheet.system.looks[body].color
            )
            if body in wanted:
                stage.sphere(body, wanted[body], Pen(palette.gold, 1.2, 0.7, dash=7))
            stage.canvas.disc(at, min(size, 1e4), colour)
            stage.label(body, at, rails.name(body), colour, rank=6, radius=size / scale + 3)
        for name, primary, state, tint in frame.ghosts:
            at, colour = stage.point(primary, state.position), tint or palette.ghost
            x, y = stage.outward(station, at)
            craft.draw_ghost(stage.canvas, at, (-x, -y), _SMALLEST_SHIP * scale, colour)
            stage.label(("ghost", name), at, name, colour, rank=6, radius=_SMALLEST_SHIP)

    def _draw_ship(
        self,
        stage: Stage,
        frame: Frame,
        motion: LocalMotion,
        at: Point,
        effects: Effects,
    ) -> None:
        assert motion.berth
        canvas, readout, scale = stage.canvas, frame.readout, stage.scale
        size = math.hypot(_SMALLEST_SHIP * scale, 0.22 * motion.berth.within * stage.zoom)
        facing = stage.outward(motion.body, at)
        facing = (-facing[0], -facing[1])
        if frame.heading is not None:
            x, y = nose_of(motion, frame.heading)
            facing = (x, -y)
        if readout.outcome != "flying":
            effects.sparks.draw(canvas, at, 1.5 * scale)
        effects.draw_pulse(canvas, at)
        if readout.thrust != ZERO and abs(dot(readout.thrust, motion.axes[2])) < norm(
            readout.thrust
        ):
            flicker = math.sin(71 * stage.clock)
            draw_puff(canvas, at, stage.projection.direction(readout.thrust), 1.3 * size, flicker)
        craft.draw_ship(canvas, at, facing, size)
        stage.labels.keep_clear(at, size)
        stage.arrow("ship", at, "Ship", stage.palette.text)
        if readout.outcome != "flying":
            return
        if frame.heading is None:
            instruments.draw_compass(stage, at, size + 24 * scale, frame.keys)
        colour = stage.palette.target if motion.speed <= motion.safe_speed else stage.palette.plan
        speed = instruments.fine_speed(stage.figures, motion.speed)
        distance, away = stage.figures.distance(motion.distance), (-facing[0] + 0.3, -0.8)
        stage.label("speed", at, speed, colour, distance, away, 0, size / scale + 26)

    def _draw_sky(self, canvas: Canvas, readout: Readout) -> None:
        """The stars and the planet below."""
        draw_sky(canvas)
        if isinstance(readout.primary, int) and readout.radius:
            (width, height), look = canvas.size, self._sheet.system.looks[readout.primary]
            share = readout.radius / norm(readout.state.position)
            # In whole pixels, so that the picture of a large globe serves for many frames.
            radius = round(height * max(_PLANET[0] * share**4, 0.4 * share, 0.02))
            at = (width / 2, height * _PLANET[1] + radius)
            globes.draw_globe(canvas, look, at, radius, _SUNLIGHT, self._patient, _EQUATOR_UP)


def _draw_ranges(stage: Stage, port: Point, berth: Berth) -> None:
    """Rings at round distances, which show the scale as it changes."""
    widest = stage.size[0] / 2 / stage.zoom
    decade = 10 ** math.floor(math.log10(widest))
    for distance in (decade * step for step in (0.1, 0.2, 0.5, 1, 2, 5)):
        pixels = distance * stage.zoom
        opacity = 0.3 * min(pixels / (90 * stage.scale) - 1, 1.0)
        if opacity > 0 and 2 * berth.within < distance < widest:
            stage.sphere(berth.body, distance, Pen(stage.palette.dim, 1, opacity))
            at = (port[0] + 0.87 * pixels, port[1] - 0.5 * pixels)
            words = stage.figures.distance(distance)
            stage.label(("range", distance), at, words, stage.palette.dim, rank=9, radius=0)


def _course(readout: Readout, motion: LocalMotion, width: float) -> Array:
    """The coast as the station sees it, turning with its orbit: rows of right and down."""
    leg, rails = readout.forecast.legs[0], readout.path.rails
    ahead = min(width / (motion.speed or 1e-300), readout.orbit.period / 3, leg.end - leg.start)
    times = leg.start + np.linspace(0, ahead, _COURSE_POINTS)
    offsets = leg.states(times, motion.body)[:, :3]
    ups = rails.track(motion.body, times, leg.primary)[:, :3]
    ups /= np.linalg.norm(ups, axis=1, keepdims=True)
    rights = np.cross(ups, motion.axes[2])
    return np.column_stack([(offsets * rights).sum(axis=1), -(offsets * ups).sum(axis=1)])
