"""Draws the level as it starts, with the chosen part picked out."""

import math

import numpy as np

from game.app.editor.chart import Chart, Circle, Track
from game.app.editor.handles import Handle
from game.app.editor.parts import Part
from game.orbit import Elements
from game.orbit.vectors import norm
from game.render.bodies.scenery import Scenery
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.draw.conics import ConicOutline
from game.render.flight import craft
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.theme import Colour, Palette

_FLAT = np.eye(3)[:2]
_STALK = 22  # design units from an apsis out to its knob, which keeps that clear of the body
_MOST_PARTS = 120  # with circles that are drawn


def colour_of(part: Part, palette: Palette) -> Colour:
    """That of its worst problem, or else of its kind."""
    if part.problems:
        return palette.danger if any(p.severity == "error" for p in part.problems) else palette.plan
    kinds = {"ship": palette.path, "objective": palette.target, "hazard": palette.danger}
    return kinds.get(part.kind, palette.soft)


def draw_level(
    stage: Stage, scenery: Scenery, chart: Chart, parts: list[Part], chosen: Part
) -> None:
    scenery.draw_orbits(stage)
    for part in [p for p in parts if p.kind != "body"][:_MOST_PARTS]:
        if part.kind != "belt" or part is chosen:
            _draw_circles(stage, part, chart.circles(part), 1.0 if part is chosen else 0.55)
    scenery.draw_bodies(stage, [body] if isinstance(body := chart.body(chosen), int) else [])
    ship, palette = chart.ship, stage.palette
    if track := chart.track(chosen):
        colour = palette.path if chosen.kind == "ship" else palette.text
        _draw_orbit(stage, track, track.orbit, Pen(colour, 2.0, 0.9, halo=0.2))
    for part in (part for part in parts if part.kind == "ship" and part is not chosen):
        if track := chart.track(part):
            _draw_orbit(stage, track, track.orbit, Pen(palette.path, 1.4, 0.7))
    at = stage.point(ship.primary, ship.state.position)
    size = theme.SHIP_SIZE * stage.scale
    craft.draw_ship(stage.canvas, at, stage.projection.direction(ship.state.velocity), 0.8 * size)
    stage.labels.keep_clear(at, size)
    if isinstance(body, int):
        radius = scenery.drawn_radius(stage, body) / stage.scale
        stage.label(body, stage.point(body), chosen.title, palette.text, rank=2, radius=radius + 12)
    for part in [part for part in parts if part.problems][:_MOST_PARTS]:
        _flag(stage, chart, part, at)


def knob_of(stage: Stage, handle: Handle) -> Point:
    """The pixel at which a handle is gripped."""
    x, y = place_of(stage, handle)
    if isinstance(handle.shape, Circle) or handle.name == "Phase":
        return x, y
    dx, dy = stage.outward(handle.centre, (x, y))
    return x + dx * _STALK * stage.scale, y + dy * _STALK * stage.scale


def place_of(stage: Stage, handle: Handle) -> Point:
    x, y, z = handle.offset.tolist()
    return stage.point(handle.centre, (x, y, z))


def draw_handle(stage: Stage, handle: Handle, lit: bool, moving: bool) -> None:
    """While it is `moving`, what it would make shows dashed."""
    amber, knob, shape = stage.palette.plan, knob_of(stage, handle), handle.shape
    dashed, radius = Pen(amber, 1.8, dash=9), (9 if lit else 7) * stage.scale
    if moving and isinstance(shape, Track):
        _draw_orbit(stage, shape, handle.orbit(shape), dashed)
    elif moving:
        stage.conic(ConicOutline.circle(handle.distance, _FLAT), handle.centre, dashed)
    if handle.name == "Phase":
        stage.canvas.circle(knob, radius + 9 * stage.scale, Pen(amber, 2.4 if lit else 1.6))
        return
    stage.canvas.stroke([place_of(stage, handle), knob], Pen(amber, 1.4))
    stage.canvas.disc(knob, radius + 2 * stage.scale, stage.palette.space)
    stage.canvas.disc(knob, radius, amber)
    stage.labels.keep_clear(knob, radius)
    if isinstance(shape, Circle):
        figure = stage.figures.distance(handle.distance - shape.floor)
    else:
        figure = stage.figures.distance(handle.distance - stage.rails.radius(handle.centre)) + " up"
    toward = stage.outward(handle.centre, knob)
    stage.label(("handle", handle.name), knob, handle.label, amber, figure, toward, 0, 12)


def _draw_orbit(stage: Stage, track: Track, orbit: Elements, pen: Pen) -> None:
    conic = ConicOutline.of(orbit)
    end = conic.anomaly_at(4 * norm(orbit.state(track.mu).position) + 20 * conic.periapsis)
    end = math.pi if conic.closed else end
    stage.conic(conic, track.centre, pen, -end, end)


def _draw_circles(stage: Stage, part: Part, circles: list[Circle], strength: float) -> None:
    palette = stage.palette
    colour = {"hazard": palette.danger, "objective": palette.target}.get(part.kind, palette.soft)
    shown = [c for c in circles if c.radius * stage.zoom > 3 and stage.shows(c.centre, c.radius)]
    if part.kind == "hazard" and shown:
        inner = circles[0].radius if len(circles) > 1 else 0.0
        middle, flat = stage.point(shown[0].centre), stage.projection.vectors(_FLAT)
        stage.canvas.shell(middle, flat, inner, circles[-1].radius, colour, 0.2 * strength)
    for circle in shown:
        pen = Pen(colour, 1.6, strength, dash=8 * (circle.key == "within"))
        stage.conic(ConicOutline.circle(circle.radius, _FLAT), circle.centre, pen)


def _flag(stage: Stage, chart: Chart, part: Part, ship: Point) -> None:
    """The start of a part's first problem, beside it."""
    centre, circles = chart.centre(part.subject), chart.circles(part)
    if centre is None and part.kind != "ship":
        return
    below = (0.0, -circles[-1].radius if circles else 0.0, 0.0)
    at = ship if part.kind == "ship" else stage.point(centre, below)
    words = part.problems[0].message.partition(". ")[0].removesuffix(".")
    words = words if len(words) < 60 else words[:57] + "…"
    colour = colour_of(part, stage.palette)
    stage.label(("problem", part.place), at, words, colour, "", (0.3, 0.9), rank=1, radius=20)
