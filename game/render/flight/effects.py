"""What makes a flight felt: exhaust, trail, warp streaks, pulses, call-outs, debris and shake.

It all runs on real time and only reads the flight. Reduced motion keeps just the call-outs.
"""

import math

import numpy as np

from game.orbit.vectors import norm
from game.render.bodies.system_map import SystemMap
from game.render.draw import text
from game.render.draw.canvas import Canvas, Pen
from game.render.draw.clip import Point
from game.render.draw.projection import Projection
from game.render.flight import craft
from game.render.flight.frame import Frame, Pose
from game.render.flight.particles import Sparks
from game.render.flight.trail import Trail
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.labels import shade
from game.render.ui.theme import Colour, Theme
from game.sim.mission.state import Event
from game.sim.mission.targets import OrbitTarget, Target
from game.sim.readout import Readout

# Seconds.
_PULSE = 0.9
_SHAKE = 0.45
_CALL_OUT = 1.7
_TURN_EASE = 0.045
_STREAK_EASE = 0.25

_CALL_OUT_Y = 160  # design units from the edge
_SPARKS_PER_SECOND = 130
_PERFECT = 0.3  # of the way from a band's middle to its edge
_STREAKS = np.random.default_rng(3).random((44, 3))  # direction, phase and pace of each


class Effects:
    def __init__(self) -> None:
        self.clock = 0.0
        self.facing: Point = (0.0, -1.0)
        self.sparks = Sparks()
        self.trail = Trail()
        self.called: tuple[str, Colour, float] = ("", theme.STANDARD.text, -math.inf)
        self._called_low: bool | None = None
        self._turn = 0.0  # from prograde, on the screen
        self._owed = 0.0  # the fraction of a spark not yet emitted
        self._rush = 0.0  # how strongly warp shows, 0 to 1
        self._rushed = 0.0
        self._shown = math.inf  # the mission time of the last frame
        self._pulse: tuple[Colour, float] = (theme.STANDARD.text, -math.inf)
        self._locked_at = self._wrecked_at = -math.inf
        self._sought: Target | None = None  # at the last frame

    @property
    def flash(self) -> float:
        """From 1 down to 0, just after an objective is met."""
        return max(1 - (self.clock - self._locked_at) / _PULSE, 0.0) ** 2

    def shake(self, scale: float) -> Point:
        reach = 13 * scale * max(1 - (self.clock - self._wrecked_at) / _SHAKE, 0.0) ** 2
        return reach * math.sin(83 * self.clock), reach * math.cos(67 * self.clock)

    def call_out(self, words: str, colour: Colour) -> None:
        self.called, self._called_low = (words, colour, self.clock), None

    def hear(self, event: Event, readout: Readout, system: SystemMap, look: Theme) -> None:
        palette, lively = look.palette, not look.reduced_motion
        if event.type == "objective":
            won = readout.outcome == "won"
            words = "Mission complete" if won else _praise(readout, self._sought)
            self.call_out(words, palette.gold if words == "Perfect burn" else palette.target)
            if lively:
                self._locked_at = self.clock
                self._burst(palette.target)
            if lively and won:
                for colour, speed in (
                    (palette.gold, 190),
                    (palette.path, 130),
                    (palette.text, 260),
                ):
                    self.sparks.emit(60, (0, 0), (0, 0), speed, 1.6, 4.2, colour)
        elif event.type == "bonus":
            self.call_out("Bonus", palette.gold)
            if lively:
                self._burst(palette.gold)
        elif event.type == "fuel":
            self.call_out("Refuelled", palette.plan)
            if lively:
                self._burst(palette.plan)
        elif event.type == "hazard_in" and system.hazards[event.source].kind == "debris":
            self.call_out("Debris", palette.danger)
        elif event.fatal and lively:
            self._wrecked_at, self._pulse = self.clock, (theme.FLAME, self.clock)
            self.sparks.emit(110, (0, 0), (0, 0), 85, 1.8, 4.5, theme.FLAME)
            self.sparks.emit(50, (0, 0), (0, 0), 130, 2.4, 2.8, theme.HULL)
            self.sparks.emit(10, (0, 0), (0, 0), 22, 0.8, 46, theme.FLAME)

    def _burst(self, colour: Colour) -> None:
        self._pulse = (colour, self.clock)
        self.sparks.emit(36, (0, 0), (0, 0), 75, 1.0, 3.6, colour)

    def advance(
        self, dt: float, frame: Frame, pose: Pose, projection: Projection, look: Theme, warp: float
    ) -> None:
        """`warp` is how much of the mission's highest warp is in use, 0 to 1."""
        self.clock += dt
        if frame.readout.objective:
            self._sought = frame.readout.objective.target
        self._face(dt, frame, pose, projection)
        self.sparks.advance(dt)
        lively = not look.reduced_motion and frame.readout.outcome == "flying"
        rush = min(warp, math.log10(frame.readout.warp) / 2) ** 2 * (pose.time > self._shown)
        self._shown = pose.time
        self._rush += (rush * lively - self._rush) * (1 - math.exp(-dt / _STREAK_EASE))
        self._rushed += dt * self._rush
        if not lively:
            return
        self.trail.extend(pose, self.clock)
        self._owed += _SPARKS_PER_SECOND * min(dt, 0.1) * math.sqrt(norm(frame.readout.thrust))
        if count := int(self._owed):
            self._owed -= count
            start = craft.nozzle(self.facing, 1.6 * theme.SHIP_SIZE)
            velocity = (-170 * self.facing[0], -170 * self.facing[1])
            self.sparks.emit(count, start, velocity, 24, 0.6, 2.8, theme.FLAME)

    def _face(self, dt: float, frame: Frame, pose: Pose, projection: Projection) -> None:
        """Only the turn away from prograde is eased, so the nose never lags its orbit at warp."""
        ahead = _angle(projection.direction(pose.state.velocity))
        push, wanted = frame.readout.thrust, 0.0
        if frame.heading is not None:
            steered = (math.cos(frame.heading), math.sin(frame.heading), 0.0)
            self._turn = wanted = _angle(projection.direction(steered)) - ahead
        elif abs(projection.depths(push)) < 0.95 * norm(push):
            wanted = _angle(projection.direction(push)) - ahead
        gap = math.remainder(wanted - self._turn, math.tau)
        self._turn += gap * (1 - math.exp(-dt / _TURN_EASE))
        self.facing = math.cos(ahead + self._turn), math.sin(ahead + self._turn)

    def draw_streaks(self, stage: Stage) -> None:
        """Starlight rushing outward at the rim of the window, clear of the flight."""
        if self._rush < 0.02:
            return
        angles, phases = _STREAKS[:, 0] * math.tau, _STREAKS[:, 1]
        phases = (phases + self._rushed * (0.7 + 0.9 * _STREAKS[:, 2])) % 1
        ways = np.column_stack([np.cos(angles), np.sin(angles)]) * stage.projection.middle
        heads = 0.72 + 0.7 * phases**2
        lengths = np.outer((0.05 + 0.2 * phases) * self._rush, (1, 0, math.nan))
        points = ways[:, None] * (heads[:, None] - lengths)[..., None] + stage.projection.middle
        fade = np.outer(np.sin(math.pi * phases), (0, 1, 0))
        pen = Pen(theme.COMET_TAIL, 1.3, 0.55 * math.sqrt(self._rush))
        stage.canvas.stroke(points.reshape(-1, 2), pen, fade.ravel())

    def draw_pulse(self, canvas: Canvas, ship: Point) -> None:
        colour, began = self._pulse
        for delay, reach in ((0.0, 150), (0.14, 90)):
            age = (self.clock - began - delay) / _PULSE
            if 0 < age < 1:
                radius = (10 + reach * (1 - (1 - age) ** 3)) * canvas.scale
                canvas.circle(
                    ship, radius, Pen(colour, 1 + 2 * (1 - age), (1 - age) ** 2, halo=0.3)
                )

    def draw_call_out(self, stage: Stage, ship: Point) -> None:
        """Near the top or, if the ship is there as it begins, near the bottom."""
        words, colour, began = self.called
        age = self.clock - began
        if age < _CALL_OUT:
            letters = text.render(words, theme.CALL_OUT, colour, stage.scale)
            image = shade(letters.get_rect().inflate(36 * stage.scale, 0).size, stage.scale).copy()
            image.blit(letters, letters.get_rect(center=image.get_rect().center))
            image.set_alpha(round(255 * min(0.3 + age / 0.1, (_CALL_OUT - age) / 0.4, 1)))
            rise = 0 if stage.theme.reduced_motion else 22 * math.exp(-age / 0.12)
            if self._called_low is None:
                self._called_low = 0 < ship[1] < 1.8 * _CALL_OUT_Y * stage.scale
            y = _CALL_OUT_Y * stage.scale
            y = stage.size[1] - y if self._called_low else y
            stage.canvas.stamp(image, (stage.size[0] / 2, y + rise * stage.scale))


def _angle(direction: Point) -> float:
    return math.atan2(direction[1], direction[0])


def _praise(readout: Readout, target: Target | None) -> str:
    if not isinstance(target, OrbitTarget):
        return "Objective met"
    orbit = readout.orbit
    apsides = (target.periapsis, orbit.periapsis), (target.apoapsis, orbit.apoapsis)
    close = [abs(now - b.middle) <= _PERFECT * (b.high - b.middle) for b, now in apsides if b]
    return "Perfect burn" if close and all(close) else "Orbit locked"
