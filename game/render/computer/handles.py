"""What the mouse can take hold of in a plan: a node's six handles, and a place on a path."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.pilot.computer.nodes import Step
from game.render.computer.plan import place_of
from game.render.draw import clip
from game.render.draw.canvas import Pen, placed
from game.render.draw.clip import Point
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.theme import Colour, Palette
from game.sim.forecast import Leg

REACH = 58  # design units from a node to a handle
_HEAD = [(1, 0), (-0.7, 0.85), (-0.7, -0.85), (1, 0)]
_PICKED_POINTS = 600  # on a leg, at least


class NodeHandle(NamedTuple):
    """Pulling it along `facing`, on the screen, adds `sign` to one axis of the burn."""

    axis: int
    sign: int
    at: Point
    facing: Point


def axis_colours(palette: Palette) -> tuple[Colour, Colour, Colour]:
    return palette.plan, palette.path, palette.ghost


def handles_of(stage: Stage, step: Step) -> list[NodeHandle]:
    """Normal points at the viewer, so its pair goes between the other two."""
    x, y = at = place_of(stage, step)
    ahead = stage.projection.direction(step.state.velocity)
    side = (-ahead[1], ahead[0])
    if np.dot(side, stage.projection.direction(step.state.position)) < 0:
        side = (-side[0], -side[1])
    up = ((side[0] - ahead[0]) / math.sqrt(2), (side[1] - ahead[1]) / math.sqrt(2))
    reach = REACH * stage.scale
    return [
        NodeHandle(
            axis, sign, (x + sign * dx * reach, y + sign * dy * reach), (sign * dx, sign * dy)
        )
        for axis, (dx, dy) in enumerate((ahead, side, up))
        for sign in (1, -1)
        if clip.shows(at, stage.size)
    ]


def draw_handles(stage: Stage, handles: Iterable[NodeHandle], lit: NodeHandle | None) -> None:
    """A filled head adds to its axis, and a hollow one takes away."""
    for handle in handles:
        colour = axis_colours(stage.palette)[handle.axis]
        size = (12 if lit and lit[:2] == handle[:2] else 9) * stage.scale
        arm = placed([(14 - REACH, 0), (-6, 0)], handle.at, handle.facing, stage.scale)
        head = placed(_HEAD, handle.at, handle.facing, size)
        stage.canvas.stroke(arm, Pen(colour, 1.3, 0.55))
        stage.canvas.polygon(head[:-1], colour if handle.sign > 0 else stage.palette.space)
        stage.canvas.stroke(head, Pen(colour, 1.6))
        stage.labels.keep_clear(handle.at, theme.MARKER_SIZE * 2 * stage.scale)


class Pick(NamedTuple):
    gap: float  # pixels
    time: float
    at: Point


def pick(stage: Stage, legs: Iterable[Leg], pixel: Point) -> Pick:
    """The place on these legs that is drawn nearest to a pixel."""
    best = Pick(math.inf, 0.0, pixel)
    for leg in legs:
        times = np.union1d(leg.times(0.02), np.linspace(leg.start, leg.end, _PICKED_POINTS))
        if len(times) < 2:
            continue
        points = stage.projection.points(stage.carried(leg.primary, leg.positions(times), times))
        chords = np.diff(points, axis=0)
        shares = ((pixel - points[:-1]) * chords).sum(axis=1) / (
            np.square(chords).sum(axis=1) + 1e-30
        )
        shares = shares.clip(0, 1)
        feet = points[:-1] + chords * shares[:, None]
        gaps = np.hypot(*(feet - pixel).T)
        at = int(gaps.argmin())
        time = times[at] + shares[at] * (times[at + 1] - times[at])
        best = min(best, Pick(float(gaps[at]), float(time), tuple(feet[at].tolist())))
    return best
