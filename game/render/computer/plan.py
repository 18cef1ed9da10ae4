"""The planned path with its nodes, and the marks for an approach and for plane crossings."""

import math
from collections.abc import Sequence

from game.orbit.vectors import norm
from game.pilot.computer.nodes import Step, with_markers
from game.pilot.computer.sights import Crossing
from game.planning.approach import Encounter
from game.render.draw import clip
from game.render.draw.canvas import Pen, placed
from game.render.draw.clip import Point
from game.render.flight import paths
from game.render.stage import Stage
from game.render.ui.theme import MARKER_SIZE, Colour
from game.sim.forecast import Forecast

_SMALLEST_MARKED = 24  # design units from the primary
_TRIANGLE = [(1, 0), (-0.8, 0.9), (-0.8, -0.9)]
_CROSSINGS = {"ascending": ("AN", (0.0, -1.0)), "descending": ("DN", (0.0, 1.0))}


def place_of(stage: Stage, step: Step) -> Point:
    return stage.spot(step.primary, step.state.position, step.node.time)


def draw_plan(
    stage: Stage, steps: Sequence[Step], stretches: Sequence[Forecast], altitudes: bool
) -> None:
    amber = stage.palette.plan
    for number, (step, stretch) in enumerate(zip(steps, stretches, strict=True)):
        if step.size:
            paths.draw_forecast(stage, stretch, Pen(amber, 1.8, dash=13))
            # A burn at an apsis need not say so twice, and what follows a flyby can wait.
            own = step.node.time + 0.05 * step.pace
            met = next((m.leg + 1 for m in stretch.markers if m.kind == "enter"), math.inf)
            marked = with_markers(
                stretch, (m for m in stretch.markers if m.time > own and m.leg <= met)
            )
            paths.mark_forecast(stage, marked, altitudes, amber, ("plan", number))


def mark_node(stage: Stage, step: Step, number: int, room: float) -> None:
    """`room` is the design units to leave between the node and its label."""
    at, figures, amber = place_of(stage, step), stage.figures, stage.palette.plan
    stage.marker(at, "bullseye", amber)
    detail = f"{figures.speed(step.size)} in {figures.duration(step.node.time - stage.time)}"
    outward = stage.outward(step.primary, at)
    stage.label(("node", number), at, f"Burn {number + 1}", amber, detail, outward, 1, room)


def mark_approach(stage: Stage, near: Encounter, colour: Colour) -> None:
    """The ship's place and the target's, joined. Inside its sphere, the periapsis says it all."""
    if near.primary == near.body:
        return
    figures, green = stage.figures, stage.palette.target
    there = stage.rails.state(near.body, near.time, near.primary).position
    ours, theirs = (stage.spot(near.primary, at, near.time) for at in (near.position, there))
    stage.canvas.stroke([ours, theirs], Pen(green, 1.2, 0.7, dash=6))
    stage.marker(theirs, "ring", green)
    stage.marker(ours, "ring", colour)
    detail = f"{figures.distance(near.distance)} at {figures.speed(near.speed)}"
    title = f"Closest to {stage.rails.name(near.body)[:40]}"
    stage.label("approach", ours, title, colour, detail, stage.outward(near.primary, ours), 1)


def mark_crossings(stage: Stage, crossings: Sequence[Crossing], colour: Colour) -> None:
    size = MARKER_SIZE * stage.scale
    for node in crossings:
        at, (title, facing) = (
            stage.spot(node.primary, node.position, node.time),
            _CROSSINGS[node.kind],
        )
        roomy = norm(node.position) * stage.zoom > _SMALLEST_MARKED * stage.scale
        if roomy and clip.shows(at, stage.size):
            stage.canvas.polygon(placed(_TRIANGLE, at, facing, size), colour)
            stage.labels.keep_clear(at, size)
            title = f"{title} {math.degrees(node.tilt):.1f}°"
            stage.label(node.kind, at, title, colour, "", stage.outward(node.primary, at), 5)
