"""A tour's jobs and debris, on the map."""

import functools
import math

import numpy as np

from game.orbit.vectors import Array, Vector
from game.render.courier.board import chosen_job
from game.render.draw.canvas import Pen
from game.render.stage import Stage
from game.render.ui import theme
from game.sim.courier.state import Cloud, Courier, CourierJob
from game.sim.readout import Readout

_SPECKS = 26
_WAKE = 0.5  # radians of its orbit that show behind a cloud
_LABEL_ANGLES = (2.2, 5.3, 3.9, 1.5)  # for each place on the board


def draw_tour(stage: Stage, courier: Courier, readout: Readout) -> None:
    """The chosen job is drawn as any objective is, so only the others are drawn here."""
    for cloud in courier.debris:
        _draw_cloud(stage, courier, cloud)
    chosen = chosen_job(courier, readout)
    for number, job in enumerate(courier.jobs):
        if chosen is not None and job is not chosen and job.kind != "leave":
            fare = courier.fare(job, readout.ticks, readout.delta_v_spent)
            _draw_offer(stage, courier, job, number, fare)


def _draw_offer(stage: Stage, courier: Courier, job: CourierJob, number: int, fare: int) -> None:
    planet, body = courier.planet.body, job.objective.centre
    colour = theme.mix(stage.palette.target, stage.palette.dim, 0.45)
    if body == planet:
        stage.sphere(
            planet, job.radius, Pen(colour, 1.5, 0.7, dash=0 if job.kind == "circle" else 12)
        )
        at = stage.point(planet, _on_circle(job.radius, _LABEL_ANGLES[number]))
        if job.radius * stage.zoom < 20 * stage.scale:
            return
    else:
        at = stage.point(body)
        stage.canvas.circle(at, 17 * stage.scale, Pen(colour, 1.5, 0.8))
    title, room = f"{number + 1} · {job.cargo}", 4 if body == planet else 18
    stage.label(("job", number), at, title, colour, f"{fare:,}", stage.outward(planet, at), 6, room)


def _draw_cloud(stage: Stage, courier: Courier, cloud: Cloud) -> None:
    planet, red = courier.planet.body, stage.palette.danger
    if (size := cloud.size * stage.zoom) < 1 or size > 2 * stage.size[1]:
        return
    way = -1 if cloud.retrograde else 1
    turned = cloud.phase + stage.time * math.sqrt(stage.rails.mu(planet) / cloud.radius**3)
    wake = [_on_circle(cloud.radius, way * (turned - back)) for back in np.linspace(_WAKE, 0, 12)]
    points = stage.projection.points(np.array(wake) + stage.place(planet))
    stage.canvas.stroke(points, Pen(red, 1.2, 0.5), np.linspace(0, 1, len(wake)))
    x, y = points[-1].tolist()
    stage.canvas.disc((x, y), size, red, 0.16)
    stage.sphere(planet, cloud.size, Pen(red, 1.1, 0.75), wake[-1])
    specks = _specks() * size + (x, y)
    glow = np.tile([1.8 * stage.scale, *theme.mix(red, stage.palette.text, 0.4)], (_SPECKS, 1))
    stage.canvas.glows(np.column_stack([specks, glow])[: int(4 + size / stage.scale)], focus=1)


@functools.cache
def _specks() -> Array:
    """Points of the unit disc, evenly scattered however few of them are taken."""
    count = np.arange(1, _SPECKS + 1)
    radii, angles = 0.85 * np.sqrt(count * 0.754878 % 1), math.tau * (count * 0.56984 % 1)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _on_circle(radius: float, angle: float) -> Vector:
    return radius * math.cos(angle), radius * math.sin(angle), 0.0
