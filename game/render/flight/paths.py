"""The coast ahead: each leg in its primary's frame, with its markers."""

import math
from collections.abc import Callable, Hashable

import numpy as np

from game.orbit.vectors import Array, norm
from game.render.draw import clip, polylines
from game.render.draw.canvas import Pen
from game.render.draw.conics import ConicOutline
from game.render.draw.projection import Projection
from game.render.flight import craft
from game.render.flight.frame import Ghost, Pose
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.theme import Colour
from game.sim.components import Centre
from game.sim.forecast import Forecast, Leg, Marker
from game.sim.readout import Readout

_MOST_ROUNDS = 8
_MOST_POINTS = 4000
_LEAST_IN_FRAME = 200  # points, since a moving frame bends even a straight leg
_SMALLEST_MARKED = 16  # design units from its primary; nearer markers would only pile up
_FAINTEST_LEG = 0.3
_APSIDES = {"periapsis": "Pe", "apoapsis": "Ap"}


def trace_leg(projection: Projection, leg: Leg, place: Array) -> Array:
    """Positions (relative to its primary, at `place`) that draw a leg truly."""
    return _trace(projection, leg.times(turn=0.04), lambda at: leg.states(at, leg.primary), place)


def trace_in_frame(stage: Stage, leg: Leg) -> Array:
    """Positions, from the picture's middle, that draw a leg truly in the stage's path frame."""
    instant = 1e-7 * (leg.end - leg.start)

    def states_at(times: Array) -> Array:
        own = leg.states(times, leg.primary)
        here = stage.carried(leg.primary, own[:, :3], times)
        soon = stage.carried(leg.primary, own[:, :3] + instant * own[:, 3:], times + instant)
        return np.hstack([here, (soon - here) / instant])

    times = np.union1d(leg.times(turn=0.08), np.linspace(leg.start, leg.end, _LEAST_IN_FRAME))
    return _trace(stage.projection, times, states_at, np.zeros(3))


def _trace(
    projection: Projection, times: Array, states_at: Callable[[Array], Array], place: Array
) -> Array:
    """Chords that show are cut until they are within a fraction of a pixel of the path."""
    for _ in range(_MOST_ROUNDS):
        states = states_at(times)
        finer = polylines.refined(times, states, place, projection.matrix, projection.size)
        if len(finer) == len(times) or len(times) > _MOST_POINTS:
            break
        times = finer
    return states[:, :3]


def draw_leg(stage: Stage, leg: Leg, pen: Pen, fade: tuple[float, float] = (1.0, 1.0)) -> None:
    """At its primary, as that stands now. The opacity runs along it from `fade[0]` to `fade[1]`."""
    place, reach = stage.place(leg.primary), 1.01 * stage.rails.soi(leg.primary) or math.inf
    framed = stage.path_frame is not None
    if leg.end <= leg.start or not (framed or stage.shows(leg.primary, reach)):
        return
    offsets = (
        trace_in_frame(stage, leg) - place if framed else trace_leg(stage.projection, leg, place)
    )
    projection, points = stage.projection, np.empty((len(offsets), 2))
    opacity = polylines.shaded(
        *(np.ascontiguousarray(offsets), place, projection.matrix, projection.axes[2]),
        *(float(stage.rails.radius(leg.primary)), fade, points),
    )
    stage.canvas.stroke(points, pen, opacity)


def draw_forecast(stage: Stage, forecast: Forecast, pen: Pen) -> None:
    """Every leg, each later one a little fainter, and the spheres that they cross."""
    for number, leg in reversed(list(enumerate(forecast.legs))):
        colour = stage.palette.danger if leg.ending in ("impact", "burn_up") else pen.colour
        if number == 0:
            draw_leg(stage, leg, pen._replace(colour=colour), (1.0, 0.8 if leg.ending else 0.3))
        else:
            strength = max(_FAINTEST_LEG, 0.9 * 0.62 ** (number - 1))
            later = Pen(theme.mix(colour, stage.palette.text, 0.3), 0.75 * pen.width, dash=pen.dash)
            draw_leg(stage, leg, later, (strength, strength if leg.ending else 0.15))
    for centre in {m.body for m in forecast.markers if m.kind in ("enter", "leave")}:
        stage.sphere(centre, stage.rails.soi(centre), Pen(stage.palette.dim, 1, 0.5, dash=9))


def before_any_return(forecast: Forecast) -> Forecast:
    """Without a second visit to a body, which would be drawn on top of the first."""
    for number, leg in enumerate(forecast.legs[1:], 1):
        entering = forecast.legs[number - 1].ending == "enter"
        if entering and any(leg.primary == earlier.primary for earlier in forecast.legs[:number]):
            kept = (m for m in forecast.markers if m.time < leg.start and m.leg < number)
            return Forecast(forecast.legs[:number], tuple(kept))
    return forecast


def draw_path(stage: Stage, readout: Readout, pose: Pose, pen: Pen) -> None:
    """The ship's own forecast, joined to where the ship is drawn between two ticks."""
    legs = readout.forecast.legs
    if legs and legs[0].ending and readout.mu and stage.path_frame is None:
        _draw_wake(stage, readout, pose, pen)
    draw_forecast(stage, before_any_return(readout.forecast), pen)
    gap = (readout.time - pose.time) * readout.speed * stage.zoom
    if gap > theme.SHIP_SIZE * stage.scale / 2 and readout.forecast.legs:  # or the ship hides it
        start = max(pose.time, readout.time - readout.orbit.period)
        draw_leg(
            stage,
            Leg(readout.path, readout.path.rows, pose.primary, start, readout.time, None),
            pen,
        )


def _draw_wake(stage: Stage, readout: Readout, pose: Pose, pen: Pen) -> None:
    """The orbit behind the ship, since what is left ahead of an encounter shows no shape."""
    conic = ConicOutline.through(pose.state, readout.mu)
    if conic.minor > 0:
        now = conic.anomaly(pose.state.position)
        edge = conic.anomaly_at(stage.rails.soi(pose.primary) or math.inf)
        first = now - math.pi if conic.closed and edge >= math.pi else max(now - math.pi, -edge)
        stage.conic(conic, pose.primary, Pen(pen.colour, 1.3), first, now, (0.0, 0.35))


def mark_forecast(
    stage: Stage,
    forecast: Forecast,
    altitudes: bool,
    colour: Colour | None = None,
    key: Hashable = "path",
) -> None:
    for marker in forecast.markers:
        primary = forecast.legs[marker.leg].primary
        at = stage.spot(primary, marker.position, marker.time)
        if not clip.shows(at, stage.size) and marker.kind != "enter":
            continue
        name, wait = stage.rails.name(marker.body), stage.figures.duration(marker.time - stage.time)
        slot, outward = (key, marker.kind, marker.leg), stage.outward(primary, at)
        roomy = norm(marker.position) * stage.zoom > _SMALLEST_MARKED * stage.scale
        if marker.kind in ("impact", "hazard"):
            title = "Impact" if marker.kind == "impact" else "Ship lost here"
            stage.marker(at, "cross", stage.palette.danger)
            stage.label(slot, at, title, stage.palette.danger, f"in {wait}", outward, 0)
        elif marker.kind in _APSIDES:
            if roomy or (marker.leg > 0 and marker.kind == "periapsis"):
                _mark_apsis(
                    stage, marker, primary, altitudes, slot, roomy, colour or stage.palette.path
                )
        elif roomy and (marker.kind == "enter" or (marker.kind == "leave" and marker.leg == 0)):
            stage.marker(at, "ring", stage.palette.text)
            title = f"Leave {name}" if marker.kind == "leave" else f"{name} encounter"
            stage.label(slot, at, title, stage.palette.text, f"in {wait}", outward, 3)
            if marker.kind == "enter" and stage.path_frame is None:
                _mark_meeting(stage, marker, primary)


def _mark_apsis(
    stage: Stage,
    marker: Marker,
    primary: Centre | None,
    altitudes: bool,
    slot: Hashable,
    roomy: bool,
    colour: Colour,
) -> None:
    at = stage.spot(primary, marker.position, marker.time)
    title = _APSIDES[marker.kind]
    if marker.leg > 0:
        title = f"{stage.rails.name(primary)} {title}"
    if roomy:
        stage.marker(at, "diamond" if marker.leg == 0 else "hollow", colour)
    height = stage.figures.distance(norm(marker.position) - altitudes * stage.rails.radius(primary))
    stage.label(slot, at, title, colour, height, stage.outward(primary, at), 2 + marker.leg)


def _mark_meeting(stage: Stage, marker: Marker, primary: Centre | None) -> None:
    """An outline of the body and its sphere where they will be when the ship arrives."""
    then = stage.rails.state(marker.body, marker.time, primary).position
    pen = Pen(stage.palette.soft, 1, 0.45, dash=5)
    stage.sphere(primary, stage.rails.soi(marker.body), pen, then)
    radius = max(stage.rails.radius(marker.body), theme.SMALLEST_MOON * stage.scale / stage.zoom)
    stage.sphere(primary, radius, Pen(stage.palette.soft, 1.2, 0.7), then)


def draw_ghost(stage: Stage, ghost: Ghost) -> None:
    """Its outline and its orbit, which is drawn about its primary as that stands for us."""
    name, primary, state, _ = ghost
    colour = ghost.colour or stage.palette.ghost
    mu, distance = stage.rails.mu(primary), norm(state.position)
    if mu > 0 and distance > 0:
        conic, edge = ConicOutline.through(state, mu), min(stage.rails.soi(primary), 50 * distance)
        now = conic.anomaly(state.position)
        end = now + math.tau if conic.apoapsis < edge else conic.anomaly_at(edge)
        points, fade = conic.trace(stage.projection, stage.place(primary), now, end, (1.0, 0.15))
        stage.canvas.curve(points, Pen(colour, 1.2, 0.6), fade)
    at, size = stage.point(primary, state.position), 0.85 * theme.SHIP_SIZE
    facing = stage.projection.direction(state.velocity)
    craft.draw_ghost(stage.canvas, at, facing, size * stage.scale, colour)
    stage.label(("ghost", name), at, name, colour, "", stage.outward(primary, at), 6, size)
