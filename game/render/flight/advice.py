"""The guide's advice, in amber: where to burn, how much, and the orbit that it would give."""

import math

from game.orbit import Elements
from game.orbit.vectors import Vector, norm
from game.pilot.guide.cue import Cue
from game.render.draw import clip
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.draw.conics import ConicOutline
from game.render.flight.frame import Pose
from game.render.stage import Stage
from game.render.ui.theme import Colour
from game.sim.components import Centre

_ROUND = 0.03  # an orbit less eccentric has no far side to stop at, and is drawn whole
_DIAL = 23  # design units: the radius of the ring that fills during a burn
_SMALLEST_MARKED = 16  # design units from the primary


def draw_advice(stage: Stage, cue: Cue, pose: Pose) -> None:
    if cue.position is None:
        return
    amber, figures, primary = stage.palette.plan, stage.figures, pose.primary
    if cue.orbit is not None and stage.path_frame is None:
        _draw_transfer(stage, cue.orbit, cue.position, primary)
    if cue.then is not None:
        at = stage.spot(primary, cue.then.position, cue.then.time)
        detail = (
            f"{figures.speed(cue.then.delta_v)} in {figures.duration(cue.then.time - pose.time)}"
        )
        stage.marker(at, "ring", amber)
        stage.label("then", at, "Next burn", amber, detail, stage.outward(primary, at), 4, 12)
    title, detail, colour = _words(stage, cue, pose)
    waiting = cue.phase == "wait"
    where = cue.position if waiting else pose.state.position
    at = stage.spot(primary, where, cue.time if waiting else pose.time)
    if not waiting:
        _draw_dial(stage, at, cue, Pen(colour, 2.6, halo=0.2))
    elif norm(where) * stage.zoom > _SMALLEST_MARKED * stage.scale:
        stage.marker(at, "bullseye", amber)
    room = 12 if waiting else _DIAL + 2
    stage.label("burn", at, title, colour, detail, stage.outward(primary, at), 1, room)


def _words(stage: Stage, cue: Cue, pose: Pose) -> tuple[str, str, Colour]:
    palette, amount = stage.palette, stage.figures.speed(cue.delta_v)
    way = (cue.action or "").replace("_", " ")
    if cue.phase == "wait":
        wait = stage.figures.duration(cue.time - pose.time)
        return f"Burn {way}", f"{amount} in {wait}", palette.plan
    if cue.phase == "release":
        return "Let go", "", palette.target
    if cue.phase == "burning":
        return "Keep burning", f"{amount} to go", palette.plan
    return f"Burn {way} now", amount, palette.danger if cue.phase == "danger" else palette.plan


def _draw_transfer(stage: Stage, orbit: Elements, start: Vector, primary: Centre | None) -> None:
    """From the burn to the apsis on the far side, or to the edge of the primary's sphere."""
    conic = ConicOutline.of(orbit)
    first = conic.anomaly(start)
    edge = min(stage.rails.soi(primary), 1e3 * norm(start))
    if orbit.apoapsis > edge:
        last = conic.anomaly_at(edge)
    elif orbit.eccentricity < _ROUND:
        last = first + math.tau
    else:
        last = math.pi * (round(first / math.pi) + 1)
    if last > first:
        stage.conic(conic, primary, Pen(stage.palette.plan, 1.5, 0.9, dash=17), first, last)


def _draw_dial(stage: Stage, at: Point, cue: Cue, pen: Pen) -> None:
    """A ring around the ship that beckons before a burn, and closes as the band is reached."""
    radius = _DIAL * stage.scale
    if not clip.shows(at, stage.size, radius):
        return
    stage.labels.keep_clear(at, radius)
    if cue.phase in ("burn", "danger"):
        beat = 0.7 + 0.3 * math.cos(7 * stage.clock)
        stage.canvas.circle(at, radius, Pen(pen.colour, 1.6, beat, halo=0.2))
        return
    stage.canvas.circle(at, radius, Pen(pen.colour, 1, 0.3))
    stage.canvas.gauge(at, radius, cue.progress, pen)
