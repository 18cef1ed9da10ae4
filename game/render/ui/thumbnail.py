"""The little diagram on a mission's card: the start, the goals and the way between them.

It is a sketch, not a map: radii are eased so that every part shows. The body that the mission
visits stands large in a corner, and each level has a haze of its own colour.
"""

import colorsys
import functools
import math
import zlib
from typing import NamedTuple, assert_never

import numpy as np
import pygame

from game.level import Level
from game.orbit import Elements
from game.orbit.vectors import ZERO, norm
from game.render.bodies.globes import STUDIO_LIGHT, draw_globe
from game.render.bodies.system_map import map_of
from game.render.draw.canvas import Canvas, Pen
from game.render.draw.clip import Point, Size
from game.render.draw.conics import ConicOutline
from game.render.draw.framebuffer import blank
from game.render.draw.projection import Projection
from game.render.flight import craft
from game.render.ui import theme
from game.render.ui.theme import Palette
from game.sim import around
from game.sim.components import Centre, Fuel, Hazard
from game.sim.mission.targets import Approach, Departure, OrbitTarget, Target, Touchdown
from game.sim.stepping import mission_of

_DESIGN_SIDE = 190  # the thumbnail's shorter side when lines have their usual width
_SATELLITE, _OUTERMOST, _DESTINATION = 0.038, 0.44, 0.21  # radii, over that side
_BODY = (0.055, 0.2)  # the range in which the middle body is drawn
_SLANT = 1.05  # radians by which a mission that changes its plane is seen from the side
_INNERMOST = (0.17, 0.32)  # the range in which the smallest orbit is drawn
_MOST_LAPS = 8


class _Lap(NamedTuple):
    """A closed orbit, and the body on it, if any."""

    periapsis: float
    apoapsis: float
    body: Centre | None = None


@functools.lru_cache(maxsize=16)
def thumbnail(level: Level, size: Size, palette: Palette = theme.STANDARD) -> pygame.Surface:
    """A transparent picture of `size` pixels. The surface is shared: do not change it."""
    surface = blank(size, transparent=True)
    if min(size) > 0:
        turn = zlib.crc32(level.title.encode(errors="replace")) % 360
        _Sketch(surface, level, palette, math.radians(turn)).draw()
        _unmultiply(surface)
    return surface


class _Sketch:
    def __init__(
        self, surface: pygame.Surface, level: Level, palette: Palette, turn: float
    ) -> None:
        world = level.world()
        self.world, self.rails, self.palette, self.turn = world, world.rails, palette, turn
        self.side = float(min(surface.size))
        self.canvas = Canvas(surface, self.side / _DESIGN_SIDE)
        self.looks = map_of(world, level.pictures).looks
        mission = mission_of(world)
        self.objectives = [one for goal in mission.objectives for one in goal.singles()]
        ship = around(world, mission.ship)
        ours = self.rails.lineage(ship.primary)
        lines = [self.rails.lineage(goal.centre) for goal in self.objectives] or [ours[-1:]]
        self.centre = next((c for c in ours if all(c in line for line in lines)), ours[0])
        targets = [goal.target for goal in self.objectives]
        self.visits = [
            t for t in targets if t.centre != self.centre and self._is_destination(t.centre)
        ]
        self.tilted = any(isinstance(t, OrbitTarget) and t.inclination is not None for t in targets)
        shift = (-0.15 * self.side, -0.06 * self.side) if self.visits else (0.0, 0.0)
        self.side *= 0.86 if self.visits else 1.0
        self.projection = Projection(surface.size, 1.0, 0.0, _SLANT * self.tilted, shift)
        self.start: _Lap | None
        if ship.primary != self.centre:
            self.start = self._lap_of(ship.primary)
        elif ship.elements:
            self.start = _closed(ship.elements)
        else:
            distance = norm(ship.state.position) or 1.0
            self.start = _Lap(distance, distance)
        self.escaping = bool(self.objectives) and isinstance(self.objectives[-1].target, Departure)
        self.goals = self._goals()
        self.hazards = [h for _, h in world.each(Hazard) if h.around == self.centre][:_MOST_LAPS]
        self.others = [] if self.objectives else self._satellites()
        laps = [lap for lap in (self.start, *self.goals, *self.others) if lap]
        self.least = min((lap.periapsis for lap in laps), default=1.0)
        self.most = max((lap.apoapsis for lap in laps), default=1.0)
        true = self.rails.radius(self.centre) / self.most
        self.body = min(max(0.36 * math.sqrt(true), _BODY[0]), _BODY[1]) if 0.01 < true < 1 else 0.1

    def _is_destination(self, centre: Centre) -> bool:
        """A world or a craft, and not a ring or a pickup."""
        if not isinstance(centre, int):
            return False
        return self.looks[centre].kind != "ring" and not self.world.find(centre, Fuel)

    def _lap_of(self, centre: Centre | None) -> _Lap | None:
        """The orbit, about the sketch's centre, of whatever carries `centre`."""
        for carrier in self.rails.lineage(centre):
            if self.rails.parent(carrier) == self.centre and (orbit := self.rails.orbit(carrier)):
                return _closed(orbit[0])._replace(body=carrier)
        if centre is not None and self.rails.parent(centre) is None and not self.rails.mu(centre):
            distance = norm(self.rails.state(centre, 0.0, self.centre).position)  # It hangs still.
            return _Lap(distance, distance, centre) if distance else None
        return None

    def _goals(self) -> list[_Lap]:
        laps: dict[_Lap | None, None] = {}
        for goal in self.objectives:
            if goal.centre != self.centre:
                laps[self._lap_of(goal.centre)] = None
            elif radii := [radius for radius in _radii(goal.target) if 0 < radius < math.inf]:
                laps[_Lap(min(radii), max(radii))] = None
        found = [lap for lap in laps if lap][-_MOST_LAPS:]
        return [lap for lap in found if lap.body is not None or lap in found[-2:]]

    def _satellites(self) -> list[_Lap]:
        rails = self.rails
        members = self.centre if isinstance(self.centre, tuple) else ()
        found = [c for c in rails.centres if rails.parent(c) == self.centre and c not in members]
        laps = map(self._lap_of, sorted(found, key=rails.mu, reverse=True)[:_MOST_LAPS])
        return [lap for lap in laps if lap and lap.apoapsis < 3 * lap.periapsis]

    def _eased(self, radius: float) -> float:
        """In pixels, on a logarithmic scale between the smallest orbit and the largest."""
        if self.most < 1.001 * self.least:
            return self.side * _INNERMOST[not self.escaping] * min(radius / self.least, 1.5)
        inner = min(max(_OUTERMOST * self.least / self.most, _INNERMOST[0]), _INNERMOST[1])
        inner = max(inner, self.body + 0.05)
        share = math.log(max(radius, self.least / 9) / self.least) / math.log(
            self.most / self.least
        )
        return self.side * min(max(inner + (_OUTERMOST - inner) * share, self.body), 0.49)

    def draw(self) -> None:
        palette, middle = self.palette, self.projection.point(ZERO)
        if isinstance(self.centre, int) and self.looks[self.centre].kind != "star":
            red, green, blue = colorsys.hsv_to_rgb(self.turn / math.tau, 0.7, 255)
            haze = round(red), round(green), round(blue)
            self.canvas.glow(middle, 0.46 * self.side, haze, 0.4, focus=0.6)
        for hazard in self.hazards:
            inner, outer = self._eased(hazard.inner), self._eased(hazard.outer)
            self.canvas.shell(middle, np.eye(2), inner, outer, palette.danger, 0.22)
        pens = [(lap, Pen(palette.dim, 1, 0.55)) for lap in self.others]
        pens += [(lap, Pen(palette.target, 2.2 / len(self.goals) ** 0.5)) for lap in self.goals]
        pens += [(self.start, Pen(palette.path, 1.2, 0.85))] if self.start else []
        riders = {}
        for number, (lap, pen) in enumerate(pens):
            lean = 0.6 * (self.tilted and lap is self.start)
            ellipse = self._conic(self._eased(lap.periapsis), self._eased(lap.apoapsis), lean)
            self._arc(ellipse, pen, math.tau)
            anomaly = 0 if lap is self.start else math.pi + 2.4 * (len(pens) - 2 - number)
            riders[lap.body] = self.projection.point(ellipse.position(anomaly).tolist())
        self._draw_way()
        riders.pop(None, None)
        for body, at in riders.items():
            self._draw_body(body, at, _SATELLITE * self.side / (1 + len(riders) / 14))
        self._draw_body(self.centre, middle, self.body * self.side)
        if self.visits:
            self._draw_destination(self.visits[-1])

    def _draw_destination(self, target: Target) -> None:
        """With an orbit round it, or a swerve past it if the ship does not stay."""
        width, height = self.canvas.size
        radius = _DESTINATION * self.side
        at = (min(width / 2 + 0.42 * self.side, width - 1.6 * radius), height - 1.5 * radius)
        self._draw_body(target.centre, at, radius)
        if isinstance(target, OrbitTarget):
            self.canvas.circle(at, 1.35 * radius, Pen(self.palette.target, 1.8))
        elif isinstance(target, Approach) and not target.is_rendezvous:
            across = np.linspace(-1.5, 1.5, 30)
            swerve = np.column_stack([1.3 - 0.9 * across**2, across * 0.95]) * radius + at
            self.canvas.stroke(swerve, Pen(self.palette.plan, 1.6, dash=9))

    def _draw_way(self) -> None:
        if self.start is None:
            return
        pen, begin = Pen(self.palette.plan, 1.6, dash=9), self._eased(self.start.periapsis)
        if self.escaping:
            away = ConicOutline.of(Elements(-begin / 0.2, 1.2, argument_of_periapsis=self.turn))
            self._arc(away, pen, away.anomaly_at(0.48 * self.side))
        elif self.goals and self.most < 1.001 * self.least:  # A phasing orbit, to catch up.
            self._arc(self._conic(begin, 0.62 * begin), pen, math.tau)
        elif self.goals:
            furthest = max(self.goals, key=lambda lap: abs(self._eased(lap.apoapsis) - begin))
            self._arc(self._conic(begin, self._eased(furthest.apoapsis)), pen, math.pi)

    def _conic(self, near: float, far: float, lean: float = 0.0) -> ConicOutline:
        """The ellipse from `near` on one side to `far` on the other; either may be the larger."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        axes = np.array(
            [[cos, sin, 0], [-sin * math.cos(lean), cos * math.cos(lean), math.sin(lean)]]
        )
        return ConicOutline(near, (near + far) / 2, math.sqrt(near * far), axes)

    def _arc(self, conic: ConicOutline, pen: Pen, end: float) -> None:
        self.canvas.stroke(conic.trace(self.projection, ZERO, 0, end)[0], pen)

    def _draw_body(self, centre: Centre | None, at: Point, radius: float) -> None:
        if isinstance(centre, tuple):
            self._draw_body(centre[0], (at[0] - 0.45 * radius, at[1]), 0.6 * radius)
            self._draw_body(centre[1], (at[0] + 0.7 * radius, at[1] - 0.3 * radius), 0.35 * radius)
        elif centre is not None:
            look = self.looks[centre]
            if self.world.find(centre, Fuel):
                craft.draw_fuel(self.canvas, at, radius, self.palette.plan)
            elif look.kind == "station":
                craft.draw_station(self.canvas, at, 1.4 * radius, look.color)
            elif look.kind == "ring":
                self.canvas.circle(at, radius, Pen(look.color, 2, halo=0.3))
            else:
                radius *= 0.55 if look.kind == "star" else 0.75 if look.rings else 1
                if look.kind == "star":  # A wider glare would be cut off by the picture's edge.
                    radius = min(radius, 0.055 * self.side)
                draw_globe(self.canvas, look, at, radius, STUDIO_LIGHT, wait=True)


def _radii(target: Target) -> list[float]:
    """The distances from its centre at which a target is sketched."""
    match target:
        case OrbitTarget():
            bands = (target.periapsis, target.apoapsis, target.semi_major_axis)
            return [band.middle for band in bands if band]
        case Departure():
            return [target.beyond]
        case Approach() | Touchdown():
            return []
        case _:
            assert_never(target)


def _closed(orbit: Elements) -> _Lap:
    return _Lap(orbit.periapsis, min(orbit.apoapsis, 1000 * orbit.periapsis))


def _unmultiply(surface: pygame.Surface) -> None:
    """To plain alpha, for an ordinary blit. A glow, which only adds light, gets an opacity."""
    colour, alpha = pygame.surfarray.pixels3d(surface), pygame.surfarray.pixels_alpha(surface)
    alpha[:] = np.maximum(
        np.maximum(alpha, colour[..., 0]), np.maximum(colour[..., 1], colour[..., 2])
    )
    colour[:] = colour * (np.float32(255) / np.maximum(alpha, 1))[..., None]
