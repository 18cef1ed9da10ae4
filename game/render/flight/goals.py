"""What the mission asks and forbids: target bands, target bodies and hazards."""

import math
from collections.abc import Hashable, Mapping
from typing import NamedTuple, assert_never

import numpy as np

from game.orbit.frames import orbit_normal
from game.orbit.vectors import Array, norm, sub
from game.render.bodies.belts import draw_belt
from game.render.bodies.scenery import Scenery
from game.render.draw import clip
from game.render.draw.canvas import Pen, placed
from game.render.draw.conics import ConicOutline
from game.render.flight.frame import Pose
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.theme import Colour
from game.sim.components import Belt, Centre, Entity, Hazard
from game.sim.mission.targets import Approach, Band, Departure, OrbitTarget, Target, Touchdown
from game.sim.readout import Readout

_SMALLEST_BAND = 14  # design units of radius; a smaller one is shown by marking its body
_SNUG_RING = 70  # design units; a goal's ring up to this radius wears the brackets
_MOST_HAZARDS = 16
_DEBRIS_SPECKS = 900
_ARCS = np.add.outer(np.arange(4) * math.pi / 2, [*np.linspace(-0.3, 0.3, 7), math.nan]).ravel()
_BRACKETS = np.column_stack([np.cos(_ARCS), np.sin(_ARCS)])
_TARGET_SIDE = np.array([0.8, -0.6])  # where on a band its label goes, if that part shows
_HAZARD_SIDE = np.array([-0.6, 0.8])


class _Mark(NamedTuple):
    colour: Colour
    number: int  # among the targets that are drawn


def draw_target(
    stage: Stage,
    scenery: Scenery,
    target: Target,
    readout: Readout,
    pose: Pose,
    altitudes: bool,
    flash: float,
    colour: Colour | None = None,
    number: int = 0,
) -> None:
    """`flash` runs from 1 to 0 just after an objective is met. Only number 0 gets an arrow."""
    centre, mark = target.centre, _Mark(colour or stage.palette.target, number)
    match target:
        case OrbitTarget():
            _draw_bands(stage, target, readout, pose, altitudes, flash, mark)
        case Approach():
            stage.sphere(centre, target.within, Pen(mark.colour, 1.2, 0.6, dash=8))
        case Departure():
            _draw_boundary(stage, target, mark)
        case Touchdown():
            stage.sphere(centre, stage.rails.radius(centre), Pen(mark.colour, 3, 0.8, halo=0.2))
        case _:
            assert_never(target)
    if marks_orbit(stage, target, pose):
        scenery.orbits.draw(stage, centre, Pen(mark.colour, 1.6, 0.85, halo=0.12))
    if centre != pose.primary:
        _mark_body(stage, scenery, target, pose, mark)


def marks_orbit(stage: Stage, target: Target, pose: Pose) -> bool:
    """Whether `draw_target` draws the orbit of the target's body."""
    circles = stage.rails.parent(target.centre) is not None
    return circles and target.centre != pose.primary and stage.path_frame is None


def _draw_boundary(stage: Stage, target: Departure, mark: _Mark) -> None:
    pen, centre = Pen(mark.colour, 1.6, 0.8, dash=14), target.centre
    if target.beyond == math.inf:
        stage.sphere(centre, stage.rails.soi(centre), pen)
        return
    edge = Band(target.beyond, target.beyond)
    if (rim := _draw_ring(stage, centre, stage.projection.axes[:2], edge, pen, 0)) is not None:
        detail = stage.figures.distance(target.beyond)
        _name_ring(
            stage,
            ("beyond", mark.number),
            centre,
            rim,
            _TARGET_SIDE,
            "Get beyond",
            pen.colour,
            detail,
            not mark.number,
        )


def _draw_bands(
    stage: Stage,
    target: OrbitTarget,
    readout: Readout,
    pose: Pose,
    altitudes: bool,
    flash: float,
    mark: _Mark,
) -> None:
    orbit, centre = readout.orbit, target.centre
    here = centre == pose.primary
    wanted = [
        ("Target Pe", target.periapsis, orbit.periapsis),
        ("Target Ap", target.apoapsis, orbit.apoapsis),
    ]
    if size := target.semi_major_axis:  # A period is drawn as the Ap that goes with the ship's Pe.
        low = min(orbit.periapsis if here else math.inf, size.middle)
        lap = stage.figures.duration(math.tau * math.sqrt(size.middle**3 / stage.rails.mu(centre)))
        far = Band(2 * size.low - low, 2 * size.high - low)
        wanted.append((f"Ap for a lap of {lap}", far, orbit.apoapsis + orbit.periapsis - low))
    bands = [(name, band, band.holds(size)) for name, band, size in wanted if band]
    if len(bands) == 2 and target.periapsis == target.apoapsis:
        bands = [("Target", bands[0][1], bands[0][2] and bands[1][2])]
    axes = _plane(pose if here else None, target.inclination, target.node)
    if target.argument_of_periapsis is not None:
        _draw_orientation(stage, target, axes, orbit.periapsis, mark)
        if here and target.periapsis and target.apoapsis:
            axes = _plane(pose, None)  # The ellipse shows the plane, and the bands only heights.
    for name, band, held in bands:
        if not math.isfinite(band.high - band.low):
            continue
        fill = 0.13 + 0.13 * (held and here) + 0.35 * flash
        edge = Pen(mark.colour, 1.2 + flash, 0.9 if held and here else 0.62)
        if (rim := _draw_ring(stage, centre, axes, band, edge, fill)) is not None:
            height = stage.figures.distance(band.middle - altitudes * stage.rails.radius(centre))
            detail = f"{height} ± {stage.figures.distance((band.high - band.low) / 2)}"
            key, seek = (name, mark.number), here and not mark.number
            _name_ring(stage, key, centre, rim, _TARGET_SIDE, name, edge.colour, detail, seek)


def _draw_orientation(
    stage: Stage, target: OrbitTarget, axes: Array, own_periapsis: float, mark: _Mark
) -> None:
    """Where the apsides must lie and, if both have a size, the ellipse that joins them."""
    centre, angle = target.centre, target.argument_of_periapsis or 0.0
    cos, sin = math.cos(angle), math.sin(angle)
    axes = np.array([[cos, sin], [-sin, cos]]) @ axes
    low = target.periapsis.middle if target.periapsis else own_periapsis
    apsides = {"Pe": low}
    if target.periapsis and target.apoapsis and math.isfinite(high := target.apoapsis.middle):
        apsides["Ap"] = -high
        ellipse = ConicOutline(low, (low + high) / 2, math.sqrt(low * high), axes)
        outline, _ = ellipse.trace(stage.projection, stage.place(centre), 0, math.tau)
        stage.canvas.stroke(outline, Pen(mark.colour, 1.8, 0.9, dash=9))
    for name, reach in apsides.items():
        at, key = stage.point(centre, tuple(reach * axes[0])), (name, "apse", mark.number)
        stage.marker(at, "hollow", mark.colour)
        stage.label(key, at, f"Put {name} here", mark.colour, "", stage.outward(centre, at))


def draw_hazards(stage: Stage, hazards: Mapping[Entity, Hazard], pose: Pose) -> None:
    """Each is a shell, shown where the plane of the ship's orbit cuts it."""
    red, drawn = stage.palette.danger, 0
    for entity, hazard in hazards.items():
        around, debris = hazard.around, hazard.kind == "debris"
        if not stage.shows(around, hazard.outer):
            continue
        axes = _plane(pose if around == pose.primary else None, None)
        fill = 0.08 if debris else 0.13 + 0.035 * math.sin(2.5 * stage.clock)
        edge = Pen(red, 1.2, 0.65, dash=0 if debris else 8)
        rim = _draw_ring(stage, around, axes, Band(hazard.inner, hazard.outer), edge, fill)
        if rim is None:
            continue
        if debris:
            tint = theme.mix(red, stage.palette.soft, 0.45)
            specks = Belt(around, _DEBRIS_SPECKS, hazard.inner, hazard.outer, entity, tint)
            mu = stage.rails.mu(around)
            draw_belt(stage.canvas, stage.projection, specks, stage.place(around), mu, stage.time)
        title = hazard.kind.capitalize()
        _name_ring(stage, ("hazard", entity), around, rim, _HAZARD_SIDE, title, red, "", False)
        if (drawn := drawn + 1) == _MOST_HAZARDS:
            break


def _plane(pose: Pose | None, inclination: float | None, node: float | None = None) -> Array:
    """Two unit vectors in the ship's plane, but for the inclination and node that are given."""
    x, y, z = orbit_normal(*pose.state) if pose else (0.0, 0.0, 1.0)
    if node is None:
        node = math.atan2(x, -y) if math.hypot(x, y) > 1e-9 else 0.0
    tilt = math.atan2(math.hypot(x, y), z) if inclination is None else inclination
    cos, sin = math.cos(node), math.sin(node)
    return np.array([[cos, sin, 0], [-sin * math.cos(tilt), cos * math.cos(tilt), math.sin(tilt)]])


def _draw_ring(
    stage: Stage, around: Centre, axes: Array, band: Band, edge: Pen, fill: float
) -> Array | None:
    """Returns points of its outer edge, or None if it is too small to draw."""
    if band.high * stage.zoom < _SMALLEST_BAND * stage.scale:
        return None
    flat, low = stage.projection.vectors(axes), max(band.low, 0.0)
    stage.canvas.shell(stage.point(around), flat, low, band.high, edge.colour, fill)
    for radius in filter(None, (low, band.high)):
        rim, _ = ConicOutline.circle(radius, axes).trace(
            stage.projection, stage.place(around), 0, math.tau
        )
        stage.canvas.stroke(rim, edge)
    return rim


def _name_ring(
    stage: Stage,
    key: Hashable,
    around: Centre,
    rim: Array,
    side: Array,
    title: str,
    colour: Colour,
    detail: str,
    seek: bool,
) -> None:
    """Label a part that shows. With `seek`, point to the nearest part if none does."""
    free = clip.showing(rim, stage.size, np.full(len(rim), -60 * stage.scale))
    for panel in stage.panels:
        gap = np.abs(rim - panel.center) - np.array(panel.size) / 2
        free &= np.maximum(gap[:, 0] - 130 * stage.scale, gap[:, 1] - 40 * stage.scale) > 0
    if free.any():
        x, y = rim[free][np.argmax(rim[free] @ side)].tolist()
        stage.label(key, (x, y), title, colour, detail, stage.outward(around, (x, y)), 4, 4)
    elif seek:
        x, y = rim[np.argmin(np.hypot(*(rim - stage.projection.middle).T))].tolist()
        stage.arrow(key, (x, y), title, colour, detail)


def _mark_body(stage: Stage, scenery: Scenery, target: Target, pose: Pose, mark: _Mark) -> None:
    """Four brackets around the target, with its distance, or an arrow toward it."""
    body, colour = target.centre, mark.colour
    at, name = stage.point(body), stage.rails.name(body)[:40]
    state = stage.rails.state(body, pose.time, pose.primary)
    detail = stage.figures.distance(norm(sub(state.position, pose.state.position)))
    if isinstance(target, Approach) and target.is_rendezvous:
        detail += f" at {stage.figures.speed(norm(sub(state.velocity, pose.state.velocity)))}"
    if not mark.number:
        stage.arrow("target", at, name, colour, detail)
    radius = (scenery.drawn_radius(stage, body) if isinstance(body, int) else 0) + 8 * stage.scale
    ringed = target.within * stage.zoom if isinstance(target, Approach) else 0.0
    if radius < stage.size[1] / 4 and clip.shows(at, stage.size, radius):
        if radius < ringed < _SNUG_RING * stage.scale:
            radius = ringed + 3 * stage.scale
        turn = (math.cos(stage.clock / 2), math.sin(stage.clock / 2))
        stage.canvas.stroke(placed(_BRACKETS, at, turn, radius), Pen(colour, 1.8))
        outward = stage.outward(stage.rails.parent(body), at)
        key = ("target", mark.number) if mark.number else "target"
        stage.label(key, at, name, colour, detail, outward, 2 + mark.number, radius / stage.scale)
