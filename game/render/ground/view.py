"""The view of a descent, a dive or a lift-off: the camera comes down to a horizon."""

import math

import numpy as np

from game.orbit.vectors import ZERO, Vector, blend, dot, norm, scaled, sub
from game.pilot.proximity import zones
from game.pilot.proximity.ahead import CoastAhead, Contact, DiveAhead, heat_of, plasma_of
from game.pilot.proximity.zones import LocalMotion, Proximity
from game.render.camera import Aim, Camera, attitude_of
from game.render.close_up import CloseUp
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Pose
from game.render.flight.status import MissionSheet
from game.render.ground import heat, instruments, marks
from game.render.ground.figure import Figure
from game.render.ground.landscape import Landscape
from game.render.ground.objects import Fleet
from game.render.hud.panel import Panel
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.widgets import Ui
from game.sim.physics import ground
from game.sim.readout import Readout

# Of the body's radius.
_HIGHEST = 0.08  # at which a descent is followed
_WIDEST = 0.3  # span
_SCENERY_SPAN = 0.45
_FURTHEST_CONTACT = 0.5  # along the ground
_INVENTED_HULL = 5e-4  # the size of the ship, in a system with its own units
_STAYING = 1.2  # The view is left this many times further out than it is entered.
# Of the span.
_GROUND_LINE = 0.2  # below the middle
_HIGHEST_SHIP = 0.27  # above it
_FURTHEST_SHIP = 0.5  # to either side
_CLOSEST_HULLS = 13
_SHIFT_EASE = 0.5  # s


class GroundView(CloseUp):
    """It also marks the pads, the air and the braking point on the map."""

    def __init__(
        self, sheet: MissionSheet, proximity: Proximity, hull: float, fleet: Fleet
    ) -> None:
        super().__init__()
        self._sheet, self._proximity, self._hull = sheet, proximity, hull
        self._fleet = fleet
        self._ahead, self._figure = CoastAhead(proximity), Figure(hull)
        self._motion: LocalMotion | None = None
        self._contact: Contact | None = None
        self._dive: DiveAhead | None = None
        self._landscape: Landscape | None = None
        self._along = 0.0  # the distance covered over the ground, toward the screen's right
        self._last: tuple[float, Vector] | None = None  # the time and place of the last frame
        self._shift: float | None = None  # of the middle from the ship, in spans

    def aim(self, dt: float, frame: Frame, pose: Pose, camera: Camera) -> Aim | None:
        readout, near = frame.readout, self._proximity.see(frame.readout)
        if not self._sheet.level.si and readout.radius:
            self._hull = self._figure.hull = _INVENTED_HULL * readout.radius
        self._contact, self._dive = self._ahead.contact(readout), self._ahead.dive(readout)
        near = near if near and near.zone == "ground" else None
        if self._motion and self._motion.body != readout.primary:
            self._motion, self.cover = None, 0.0
        wanted = bool(near) or self._is_descending(readout)
        if not (wanted or self.cover):
            self._motion = self._last = self._shift = None
            return None
        motion = self._motion = near or zones.over_ground(readout, self._motion)
        self.overview = near is None and self._contact is None
        self._travel(readout, pose, motion)
        self._figure.keys_shown = near is not None and readout.thrust == ZERO
        self._figure.advance(dt, frame, motion)
        aim = self._framing(dt, readout, pose, motion, camera.span)
        self.ready = wanted and camera.span < _SCENERY_SPAN * readout.radius
        return aim

    def _is_descending(self, readout: Readout) -> bool:
        if readout.outcome != "flying":
            return self._motion is not None and readout.outcome != "won"
        slack, contact = _STAYING if self._motion else 1.0, self._contact
        if zones.height_of(readout) > slack * _HIGHEST * readout.radius:
            return False
        if self._dive and self._dive.start <= readout.time:
            return True
        if contact is None or (dot(*readout.state) > 0 and readout.thrust != ZERO):
            return False
        ahead = ground.angle_between(contact.position, readout.state.position)
        soon = (contact.time - readout.time) * readout.speed < 2 * readout.radius
        return soon and ahead < slack * _FURTHEST_CONTACT

    def _travel(self, readout: Readout, pose: Pose, motion: LocalMotion) -> None:
        rails, place = readout.path.rails, pose.state.position
        if self._last is None:
            longitude = ground.longitude_of(rails.rail(motion.body), place, pose.time)
            self._along = -readout.radius * longitude
        else:
            then, before = self._last
            before = ground.turned(before, rails.spin(motion.body) * (pose.time - then))
            self._along += dot(sub(place, before), motion.axes[0]) * readout.radius / norm(place)
        self._last = (pose.time, place)

    def _framing(
        self, dt: float, readout: Readout, pose: Pose, motion: LocalMotion, shown: float
    ) -> Aim:
        """Wide enough for the ground below, and for the pad or the end of a braking burn."""
        radius, place, across = readout.radius, pose.state.position, motion.velocity[0]
        axes = zones.screen_axes(place, motion.axes[2])
        height = max(norm(place) - radius, 0.0)
        span = tall = _CLOSEST_HULLS * self._hull + 2.1 * height
        ahead = across * abs(across) / (2 * self._proximity.acceleration)
        if self._dive and not self._proximity.motion:  # The air does the braking.
            span, ahead = 2 * tall, math.copysign(0.6 * tall, across)
        for pad in marks.pads_of(readout):
            if pad.centre == motion.body:
                to_pad = sub(marks.site_of(pose.time, readout, pad), scaled(axes[1], radius))
                if norm(to_pad) < 2.5 * (span + abs(ahead)):
                    ahead = max(dot(to_pad, axes[0]), ahead, key=abs)
        span = min(max(span, 1.15 * abs(ahead)), _WIDEST * radius)
        shift = min(max(ahead / 2 / span, -_FURTHEST_SHIP), _FURTHEST_SHIP)
        if self._shift is not None:
            shift += (self._shift - shift) * math.exp(-dt / _SHIFT_EASE)
        self._shift, shown = shift, min(shown, _WIDEST * radius)
        line = _GROUND_LINE * min(0.2 + tall / span, 1.0)
        middle = radius + max(line * shown, height - _HIGHEST_SHIP * shown)
        offset = blend(axes[1], middle, axes[0], shift * shown)
        return Aim(motion.body, span, offset, attitude=attitude_of(axes[0], axes[2]))

    def instruments(self, ui: Ui, frame: Frame) -> Panel | None:
        readout, motion, contact = frame.readout, self._motion, self._contact
        if motion is None:
            return None
        level = self._sheet.level
        if self._dive and not self._proximity.motion:
            return instruments.dive(ui, Figures(level.si), readout, motion, self._dive)
        if not (contact or self._proximity.motion):
            return None
        return instruments.landing(
            ui, Figures(level.si), readout, motion, contact, level.time_scale
        )

    def mark_map(self, stage: Stage, frame: Frame, pose: Pose) -> None:
        readout = frame.readout
        for body in {pose.primary, *(leg.primary for leg in readout.forecast.legs)}:
            heat.draw_air_top(stage, body)
        for pad in marks.pads_of(readout):
            marks.draw_pad(stage, readout, pad, pose.state.position, self._hull)
        if self._dive:
            heat.draw_dive(stage, self._dive)
        if contact := self._contact:
            marks.draw_braking(stage, readout, contact, over_ground=False)
            if contact.gentle or stage.rails.spin(readout.primary):
                marks.draw_contact(stage, readout, contact)
        at = stage.point(pose.primary, pose.state.position)
        self._draw_heat(stage, readout, at, theme.SHIP_SIZE * stage.scale)

    def paint(self, stage: Stage, frame: Frame, pose: Pose, effects: Effects) -> None:
        readout, motion, place = frame.readout, self._motion, pose.state.position
        if motion is None or not isinstance(motion.body, int):
            return
        if self._landscape is None or self._landscape.body != motion.body:
            self._landscape = Landscape(self._sheet.system, motion.body)
        at = stage.point(motion.body, place)
        foot = stage.point(motion.body, scaled(place, readout.radius / norm(place)))
        self._landscape.draw(stage, foot, self._along, motion.offset[1])
        if not self._proximity.motion:
            heat.draw_air_top(stage, motion.body)
        for pad in marks.pads_of(readout):
            if pad.centre == motion.body:
                marks.draw_pad(stage, readout, pad, place, self._hull)
        if readout.forecast.legs and readout.outcome == "flying":
            self._draw_coast(stage, readout, pose, motion, at)
        for ghost in frame.ghosts:
            if ghost.primary == motion.body:
                self._figure.draw_ghost(stage, ghost)
        for left in self._fleet(pose.time):
            if left.primary == motion.body:
                self._figure.draw_left_behind(stage, left, at)
        for overlay in frame.overlays:
            overlay(stage)
        middle, size = self._figure.middle(stage, at)
        self._draw_heat(stage, readout, middle, size)
        self._figure.draw(stage, frame, at, foot, effects, self._landscape.relief.light)
        if self._proximity.motion and readout.outcome == "flying" and not readout.landed:
            self._draw_speed(stage, motion, middle, size)

    def _draw_coast(
        self, stage: Stage, readout: Readout, pose: Pose, motion: LocalMotion, at: Point
    ) -> None:
        contact, span = self._contact, stage.size[1] / stage.zoom
        track = marks.track_over_ground(readout, pose.time, span) + stage.place(motion.body)
        points = np.vstack([at, stage.projection.points(track)])
        stage.canvas.stroke(points, Pen(stage.palette.path, 1.6, 0.75, dash=9))
        if self._dive and self._dive.leg.ending == "burn_up":
            heat.draw_dive(stage, self._dive)
        if contact is None:
            return
        if motion.offset[1] > 1.5 * self._hull:
            marks.draw_contact(stage, readout, contact)
        if motion.offset[1] > 8 * self._hull and readout.thrust == ZERO:
            marks.draw_braking(stage, readout, contact, over_ground=True)
        fast = motion.velocity[0] ** 2 / (2 * self._proximity.acceleration) > 0.1 * span
        due = contact.brake_time < math.inf
        if fast and due and (stop := self._ahead.stop(readout)).height > -math.inf:
            marks.draw_stop(stage, readout, stop.position)

    def _draw_speed(self, stage: Stage, motion: LocalMotion, at: Point, size: float) -> None:
        palette, contact = stage.palette, self._contact
        colour = palette.target if motion.speed <= motion.safe_speed else palette.text
        title = stage.figures.speed(motion.speed)
        second = self._sheet.level.time_scale
        if colour == palette.text and contact and contact.brake_time < stage.time + second:
            colour, title = palette.danger, f"Brake! {title}"
        height = stage.figures.distance(motion.offset[1])
        stage.label("speed", at, title, colour, height, (0.8, -0.6), 0, size / stage.scale + 16)

    def _draw_heat(self, stage: Stage, readout: Readout, at: Point, size: float) -> None:
        glow, dive = plasma_of(readout), self._dive
        if not readout.path.in_air or not (glow or (dive and dive.leg.ending == "burn_up")):
            return
        now = heat_of(readout.path, readout.time)
        wind = ground.over_ground(stage.rails.rail(readout.primary), *readout.state)
        way = stage.projection.direction(wind)
        heat.draw_plasma(stage.canvas, at, way, min(size, 26 * stage.scale), glow, stage.clock)
        peak = self._dive.peak if self._dive else 0.0
        if readout.path.hull.max_drag < math.inf and (glow > 0.02 or now > 0.5):
            heat.draw_heat_bar(
                stage,
                at,
                math.copysign(size, way[0]),
                now,
                peak if dot(*readout.state) < 0 else 0.0,
            )
