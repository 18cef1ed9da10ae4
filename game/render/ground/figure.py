"""The ship in the horizon view: how it leans, its shadow, and the dust that its engine raises."""

import math

import numpy as np

from game.orbit.vectors import ZERO, dot, norm
from game.pilot.proximity.thrusters import nose_of
from game.pilot.proximity.zones import LocalMotion, can_land
from game.render.draw import clip
from game.render.draw.canvas import Pen, placed
from game.render.draw.clip import Point
from game.render.flight import craft
from game.render.flight.effects import Effects
from game.render.flight.frame import Frame, Ghost
from game.render.ground import lander
from game.render.ground.instruments import draw_compass
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.theme import Colour

_SMALLEST = 19  # design units from its middle to its feet
_TRUE_SIZE = 0.55  # the same, in hulls
_LEAN_EASE = 0.11  # s
_UPRIGHT_BELOW = 6  # hulls; lower than this it leans less and less
_DUST_BELOW = 4
_CHUTE_SPEED = 4  # times the landing speed
_CIRCLE = np.column_stack(
    [f(np.linspace(0, math.tau, 20, endpoint=False)) for f in (np.cos, np.sin)]
)
_DUST = np.random.default_rng(5).random((36, 3))  # the phase, reach and rise of each puff


class Figure:
    def __init__(self, hull: float) -> None:
        self.hull = hull
        self._lean = 0.0  # radians to the right of upright
        self._push: Point = (0.0, 0.0)  # in the screen's directions, as a share of full thrust
        self._dust = 0.0
        self._chute = False
        self._height = 0.0
        self.keys_shown = False

    def advance(self, dt: float, frame: Frame, motion: LocalMotion) -> None:
        readout, (across, up, _) = frame.readout, motion.velocity
        x, y = (dot(readout.thrust, axis) for axis in motion.axes[:2])
        self._push, self._height = (x, -y), motion.offset[1]
        weight = readout.mu / readout.radius**2
        slow = readout.path.in_air and motion.speed < _CHUTE_SPEED * motion.safe_speed
        self._chute = slow and norm(readout.path.drag(readout.time)) > weight / 2
        if readout.landed:
            lean = 0.0
        elif frame.heading is not None:
            lean = math.atan2(*nose_of(motion, frame.heading))
        else:
            if readout.thrust != ZERO:
                lean = math.atan2(x, max(y, 0.0)) if abs(x) > 1e-6 else 0.0
            else:  # Engine first while it is fast.
                fast = across**2 / (across**2 + (12 * motion.safe_speed) ** 2 or 1.0)
                lean = math.atan2(-across * math.copysign(1, -up), abs(up)) * fast
            lean *= min(0.12 + self._height / (_UPRIGHT_BELOW * self.hull), 1.0)
        left = math.exp(-dt / _LEAN_EASE) if frame.heading is None else 0.0
        self._lean = lean + math.remainder(self._lean - lean, math.tau) * left
        blast = math.sqrt(max(y, 0.0)) * max(1 - self._height / (_DUST_BELOW * self.hull), 0.0)
        self._dust = blast + (self._dust - blast) * math.exp(-dt / 0.25)

    def middle(self, stage: Stage, at: Point) -> tuple[Point, float]:
        """The pixel of its middle, and its size, when its feet are `at` the ship's position."""
        size = math.hypot(_SMALLEST * stage.scale, _TRUE_SIZE * self.hull * stage.zoom)
        grounded = math.exp(-self._height * stage.zoom / (6 * size))
        return (at[0], at[1] - size * grounded), size

    def draw(
        self, stage: Stage, frame: Frame, at: Point, foot: Point, effects: Effects, soil: Colour
    ) -> None:
        canvas, readout, (middle, size) = stage.canvas, frame.readout, self.middle(stage, at)
        shadow = 0.55 / (1 + self._height / (6 * self.hull))
        canvas.polygon(_CIRCLE * (1.15 * size, 0.17 * size) + foot, theme.SHADOW, shadow)
        if readout.outcome == "crashed":
            effects.sparks.draw(canvas, at, 1.8 * stage.scale)
            effects.draw_pulse(canvas, at)
            if self._height < self.hull:
                lander.draw_lander(canvas, (at[0], at[1] - 0.45 * size), (0.94, 0.34), 0.85 * size)
            return
        flicker = math.sin(71 * stage.clock) * math.sin(43 * stage.clock)
        facing = (math.sin(self._lean), -math.cos(self._lean))
        if readout.landed or readout.outcome != "flying":  # Aloft, its sparks are only exhaust.
            effects.sparks.draw(canvas, middle, 1.5 * stage.scale)
        effects.draw_pulse(canvas, middle)
        if not can_land(readout):
            craft.draw_plume(canvas, middle, effects.facing, size, norm(readout.thrust), flicker)
            craft.draw_ship(canvas, middle, effects.facing, size)
        else:
            if self._chute:
                lander.draw_parachute(canvas, middle, facing, size)
            room = max(foot[1] - middle[1], 0.0) / size
            lander.draw_engine(canvas, middle, facing, size, self._push, flicker, room)
            lander.draw_lander(canvas, middle, facing, size)
        self._draw_dust(stage, foot, size, soil)
        stage.labels.keep_clear(middle, 1.1 * size)
        if self.keys_shown and frame.heading is None and readout.outcome == "flying":
            draw_compass(stage, middle, 1.2 * size + 22 * stage.scale, frame.keys)

    def _draw_dust(self, stage: Stage, foot: Point, size: float, soil: Colour) -> None:
        if self._dust < 0.02 or stage.theme.reduced_motion:
            return
        ages = (_DUST[:, 0] + 1.5 * stage.clock) % 1
        x = (2 * _DUST[:, 1] - 1) * (0.5 + 5 * ages) * size
        y = (0.15 - 0.75 * _DUST[:, 2]) * ages * size
        light = np.outer(0.2 * self._dust * (1 - ages) * np.minimum(4 * ages, 1), soil)
        spots = np.column_stack([x + foot[0], y + foot[1], (0.35 + 0.8 * ages) * size, light])
        stage.canvas.glows(spots, focus=1)
        stage.canvas.glow(foot, 1.6 * size, theme.FLAME, 0.6 * self._dust)

    def draw_ghost(self, stage: Stage, ghost: Ghost) -> None:
        middle, size = self.middle(stage, stage.point(ghost.primary, ghost.state.position))
        colour = ghost.colour or stage.palette.ghost
        stage.canvas.stroke(placed(lander.OUTLINE, middle, (0, -1), size), Pen(colour, 1.5, 0.8))
        stage.label(("ghost", ghost.name), middle, ghost.name, colour, rank=6, radius=_SMALLEST)

    def draw_left_behind(self, stage: Stage, left: Ghost, ship: Point) -> None:
        """A deployed craft. It is named once the ship is clear of it."""
        at = stage.point(left.primary, left.state.position)
        size = math.hypot(_SMALLEST / 3 * stage.scale, _TRUE_SIZE * self.hull * stage.zoom)
        if clip.shows(at, stage.size, 2 * size) and math.dist(at, ship) > 1:
            lander.draw_lander(stage.canvas, (at[0], at[1] - size), (0, -1), size, cabin=False)
            if math.dist(at, ship) > 4 * size:
                reach = 1.2 * size / stage.scale
                stage.label(("craft", left.name), at, left.name, stage.palette.soft, radius=reach)
