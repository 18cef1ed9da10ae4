"""A dive through air: its top and the hot part of the path on the map, plasma and the heat bar."""

import math
from dataclasses import replace

import numpy as np

from game.orbit.vectors import norm
from game.pilot.proximity.ahead import DiveAhead
from game.render.draw import clip
from game.render.draw.canvas import Canvas, Pen, placed
from game.render.draw.clip import Point
from game.render.flight import paths
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.labels import Line
from game.render.ui.theme import Colour, Palette
from game.sim.components import Centre
from game.sim.readout import orbit_of

_PLASMA: Colour = (255, 84, 150)
_AIR: Colour = (130, 190, 255)
_THINNEST_AIR = 2.5  # design units; a thinner shell is lost in the limb
_TRAIL = np.linspace(0, 1, 16)
_SHOCK = np.linspace(-1.25, 1.25, 11)
_BAR = (7, 54)  # design units
_HOT = 0.8


def draw_air_top(stage: Stage, body: Centre | None) -> None:
    air = stage.rails.air(body)
    if air and air.height * stage.zoom > _THINNEST_AIR * stage.scale:
        stage.sphere(body, stage.rails.radius(body) + air.height, Pen(_AIR, 1.1, 0.6, dash=6))


def draw_dive(stage: Stage, dive: DiveAhead) -> None:
    """The path in the air, where it begins and how hot it gets, and where a dive too deep ends."""
    leg, palette, figures = dive.leg, stage.palette, stage.figures
    colour = heat_colour(stage.palette, dive.peak)
    paths.draw_leg(stage, replace(leg, start=dive.start), Pen(colour, 2.8, halo=0.35))
    if dive.start > leg.start:
        at = stage.spot(leg.primary, leg.state(dive.start).position, dive.start)
        detail = f"in {figures.duration(dive.start - stage.time)}"
        if leg.path.hull.max_drag < math.inf and leg.ending != "burn_up":
            detail += f", heat {dive.peak:.0%}"
        stage.marker(at, "ring", colour)
        way, after = stage.outward(leg.primary, at), outcome_of(dive, figures)
        more = [Line(f"then {after}", theme.FIGURE_SMALL, palette.text)]
        stage.label("air_in", at, "Entry", colour, detail, way, 1, more=more)
    if leg.ending == "burn_up":
        position = leg.state(leg.end).position
        at = stage.spot(leg.primary, position, leg.end)
        height = figures.distance(norm(position) - stage.rails.radius(leg.primary))
        stage.marker(at, "cross", palette.danger)
        way = stage.outward(leg.primary, at)
        stage.label("burn_up", at, "Burns up here", palette.danger, f"at {height}", way, 0)


def outcome_of(dive: DiveAhead, figures: Figures) -> str:
    """What the air leaves of the orbit."""
    leg, rails = dive.leg, dive.leg.path.rails
    if leg.ending != "air_out":
        return {"burn_up": "burns up", "land": "lands"}.get(leg.ending or "", "falls")
    apoapsis = orbit_of(leg.state(leg.end), rails.mu(leg.primary)).apoapsis
    if apoapsis >= rails.soi(leg.primary):
        return "escapes"
    return f"Ap {figures.distance(apoapsis - rails.radius(leg.primary))}"


def heat_colour(palette: Palette, heat: float) -> Colour:
    return theme.mix(palette.plan, palette.danger, min(heat / _HOT, 1.0) ** 3)


def draw_plasma(
    canvas: Canvas, at: Point, heading: Point, size: float, glow: float, clock: float
) -> None:
    """`heading` is the way that the ship moves through the air, and `glow` runs from 0 to 1."""
    if glow < 0.02 or not clip.shows(at, canvas.size, 16 * size):
        return
    flicker = 1 + 0.12 * np.sin(47 * clock - 9 * _TRAIL)
    spine = np.column_stack(
        [0.6 - (4 + 9 * glow) * _TRAIL, 0.12 * _TRAIL * np.sin(31 * clock - 11 * _TRAIL)]
    )
    tint = np.outer(1 - _TRAIL, theme.FLAME) + np.outer(_TRAIL, _PLASMA)
    light = tint * (0.8 * glow * flicker * (1.03 - _TRAIL) ** 1.3)[:, None]
    radii = size * (2.1 - 1.0 * _TRAIL)
    canvas.glows(np.column_stack([placed(spine, at, heading, size), radii, light]))
    shock = np.column_stack([2.1 * np.cos(_SHOCK) - 0.75, 1.5 * np.sin(_SHOCK)])
    pen = Pen(theme.FLAME_CORE, 1.5 + 0.08 * size / canvas.scale, glow, halo=0.5)
    canvas.stroke(placed(shock, at, heading, size), pen, np.cos(1.2 * _SHOCK))


def draw_heat_bar(stage: Stage, at: Point, side: float, heat: float, peak: float) -> None:
    """`side` pixels to the right of the ship, with a tick at the heat that is still to come."""
    (width, height), scale = _BAR, stage.scale
    x, foot = at[0] + side + math.copysign(34 * scale, side), at[1] + height / 2 * scale

    def level(share: float) -> Point:
        return x, foot - share * height * scale

    colour, stroke = heat_colour(stage.palette, heat), stage.canvas.stroke
    stroke([level(-0.04), level(1.04)], Pen(stage.palette.panel, width + 4, 0.85))
    stroke([level(0), level(1)], Pen(stage.palette.track, width))
    stroke([level(0), level(heat)], Pen(colour, width, halo=0.15 * heat))
    if peak > heat:
        y = level(peak)[1]
        stroke([(x - 7 * scale, y), (x + 7 * scale, y)], Pen(heat_colour(stage.palette, peak), 2))
    stage.labels.keep_clear(level(0.5), height / 3 * scale)
    stage.label("heat", level(0.5), "Heat", colour, f"{heat:.0%}", (0.0, -1.0), 0, height / 2 + 2)
