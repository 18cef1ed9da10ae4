"""Whole trips, seen from above, with their burns; and in words, where one gained on another."""

import functools
import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect

from game.orbit import elements_of
from game.orbit.vectors import Array, norm
from game.render.bodies.globes import STUDIO_LIGHT, draw_globe
from game.render.draw.canvas import Canvas, Pen
from game.render.draw.clip import Point, Size
from game.render.draw.conics import ConicOutline
from game.render.draw.framebuffer import blank
from game.render.ui import theme
from game.render.ui.figures import Figures
from game.render.ui.theme import Colour, Theme
from game.render.widgets import Ui
from game.runs.trip import Section, Trip, gains
from game.sim.components import TICKS_PER_SECOND, Centre, Look
from game.sim.stepping import mission_of

_INSET, _LEGEND = 26, 24  # design units
_MOST_BODIES, _MOST_LABELS = 10, 6
_WIDEST_ORBIT = 4  # times the route


class ShownTrip(NamedTuple):
    name: str
    trip: Trip
    colour: Colour


def draw_trips(ui: Ui, area: FRect, si: bool, trips: Sequence[ShownTrip]) -> None:
    """The first trip lies on top, and its burns are labelled. It is painted only once."""
    if place := ui.pixels(area):
        ui.surface.blit(trip_picture(tuple(trips), si, place.size, ui.theme), place)


@functools.lru_cache(maxsize=1)
def trip_picture(trips: tuple[ShownTrip, ...], si: bool, size: Size, look: Theme) -> pygame.Surface:
    """The surface is shared: do not change it."""
    surface = blank(size)
    surface.fill(look.palette.panel)
    _Map(Ui(surface, look), trips).draw(Figures(si))
    return surface


class _Map:
    """It is centred on the nearest body that holds every primary and target of the trips."""

    def __init__(self, ui: Ui, trips: Sequence[ShownTrip]) -> None:
        self.ui, self.trips, self.canvas = ui, trips, Canvas(ui.surface, ui.scale)
        self.world = trips[0].trip.world
        self.rails = rails = self.world.rails
        visited = [point.primary for shown in trips for point in shown.trip.waypoints]
        self.bodies = [*dict.fromkeys([*visited, *mission_of(self.world).centres])]
        lines = [rails.lineage(body) for body in self.bodies]
        self.centre = next((c for c in lines[0] if all(c in line for line in lines)), None)
        self.routes = [shown.trip.route(self.centre)[:, :2] for shown in trips]
        reach = rails.radius(self.centre)
        self.last_orbit = self._last_orbit()
        everything = np.concatenate(
            [*self.routes, self.last_orbit, [(-reach, -reach), (reach, reach)]]
        )
        low, high = everything.min(axis=0), everything.max(axis=0)
        room = ui.rect.inflate(-2 * _INSET, -2 * _INSET - _LEGEND).move(0, _LEGEND / 2)
        self.zoom = ui.scale / (float(np.max((high - low) / np.maximum(room.size, 1))) or 1.0)
        self.origin = np.array(room.center) * ui.scale - (low + high) / 2 * (self.zoom, -self.zoom)
        self.labelled = [FRect(0, 0, ui.rect.w, _LEGEND)]

    def _last_orbit(self) -> Array:
        """The first trip's, if it was won in a closed one that is not much wider than its route."""
        mission, mu = mission_of(self.world), self.rails.mu(self.centre)
        primary, state = self.world.path(mission.ship).state(self.world.time)
        if mission.outcome == "won" and primary == self.centre and mu and norm(state.position):
            orbit, reach = elements_of(state, mu), _WIDEST_ORBIT * np.abs(self.routes[0]).max()
            if self.rails.radius(primary) < orbit.periapsis and orbit.apoapsis < reach:
                return _lap(ConicOutline.of(orbit))
        return np.empty((0, 2))

    def pixels(self, places: Array) -> Array:
        points: Array = self.origin + places[..., :2] * (self.zoom, -self.zoom)
        return points

    def draw(self, figures: Figures) -> None:
        ink, scale = self.ui.palette, self.ui.scale
        others = [body for body in self.bodies if body != self.centre][:_MOST_BODIES]
        for body in others:
            self._draw_orbit(body)
        if len(self.last_orbit):
            self.canvas.stroke(self.pixels(self.last_orbit), Pen(ink.target, 1.2, 0.6, dash=8))
        middle = self.centre if isinstance(self.centre, tuple) else (self.centre,)
        places = {body: self._draw_body(body) for body in (*middle, *others)}
        for shown, route in reversed([*zip(self.trips, self.routes, strict=True)]):
            line, width = self.pixels(route), 2.0 if shown is self.trips[0] else 1.4
            self.canvas.stroke(line, Pen(shown.colour, width, 0.9))
            self.canvas.circle(tuple(line[-1]), 4 * scale, Pen(shown.colour, 1.5))
            for burn in shown.trip.burns:
                flame = ink.plan if shown is self.trips[0] else shown.colour
                self.canvas.stroke(line[burn.first : burn.last + 1], Pen(flame, 2 * width))
                self.canvas.disc(tuple(line[burn.first]), 1.7 * width * scale, flame)
        line = self.pixels(self.routes[0])
        for burn in sorted(self.trips[0].trip.burns, key=lambda b: -b.delta_v)[:_MOST_LABELS]:
            self._label(figures.speed(burn.delta_v), line[burn.first] / scale, 8, ink.plan)
        for body, (at, radius) in places.items():
            self._label(self.rails.name(body), at / scale, radius / scale + 4, ink.dim)
        self._draw_legend()

    def _draw_orbit(self, body: Centre | None) -> None:
        orbit = self.rails.orbit(body) if self.rails.parent(body) == self.centre else None
        if orbit and (conic := ConicOutline.of(orbit[0])).closed:
            self.canvas.stroke(self.pixels(_lap(conic)), Pen(self.ui.palette.faint, 1.0, 0.8))

    def _draw_body(self, body: Centre | None) -> tuple[Array, float]:
        """Where it was when the first trip came closest. Gives its place and size, in pixels."""
        times = np.array([point.time for point in self.trips[0].trip.waypoints])
        track = self.rails.track(body, times, self.centre)[:, :2]
        at = self.pixels(track[np.argmin(np.hypot(*(track - self.routes[0]).T))])
        radius = max(self.rails.radius(body) * self.zoom, 5 * self.ui.scale)
        if isinstance(body, int):
            look, spot = self.world.find(body, Look) or Look(), (float(at[0]), float(at[1]))
            if self.rails.mu(body):
                draw_globe(self.canvas, look, spot, radius, STUDIO_LIGHT, wait=True)
            else:
                self.canvas.circle(spot, radius, Pen(self.ui.palette.target, 1.5))
        return at, radius

    def _label(self, words: str, at: Array, gap: float, colour: Colour) -> None:
        """On the first side of `at` that is free, if any is."""
        box, (x, y) = FRect(0, 0, min(self.ui.width(words, theme.NOTE), 160), 16), at.tolist()
        for place in (
            box.move_to(midleft=(x + gap, y)),
            box.move_to(midright=(x - gap, y)),
            box.move_to(midtop=(x, y + gap)),
            box.move_to(midbottom=(x, y - gap)),
        ):
            if self.ui.rect.contains(place) and place.collidelist(self.labelled) < 0:
                self.labelled.append(place.inflate(8, 0))
                self.ui.box(place.inflate(4, 0), self.ui.palette.panel, radius=4, opacity=190)
                self.ui.text(words, place.midleft, theme.NOTE, colour, limit=160)
                return

    def _draw_legend(self) -> None:
        ui, room = self.ui, self.ui.rect.w / len(self.trips) - 44
        at: Point = (12, _LEGEND / 2 + 2)
        for shown in self.trips:
            ui.box(FRect(at[0], at[1] - 1.5, 14, 3), shown.colour, radius=1)
            words = ui.text(shown.name, (at[0] + 20, at[1]), theme.NOTE, shown.colour, limit=room)
            at = (words.right + 16, at[1])


def _lap(conic: ConicOutline) -> Array:
    return np.array([conic.position(at)[:2] for at in np.linspace(-math.pi, math.pi, 241)])


def section_name(section: Section, among: Collection[Section]) -> str:
    """Only as much as tells it from the others: "objective 2, around Moon"."""
    numbers, bodies = ({*column} for column in zip(*among, strict=True))
    parts = [f"objective {section.objective}"] * (len(numbers) > 1)
    parts += [f"around {section.around}"] * (len(bodies) > 1 and bool(section.around))
    return ", ".join(parts)


def gains_text(trip: Trip, other: Trip, si: bool) -> list[str]:
    """A sentence for time and one for fuel: what `trip` won or lost on `other`, and most where."""
    saved, lines = gains(trip, other), []

    def where(section: Section) -> str:
        name = section_name(section, saved)
        return f" for {name}" if name.startswith("objective") else f" {name}".rstrip()

    if ticks := sum(cost.ticks for cost in saved.values()):
        parts = [(c.burning, "burning", s) for s, c in saved.items()]
        parts += [(c.coasting, "coasting", s) for s, c in saved.items()]
        _, doing, section = max(parts, key=lambda part: part[0] * ticks)
        seconds = f"{abs(ticks) / TICKS_PER_SECOND:.2f} s"
        lines.append(
            f"{seconds} {'won' if ticks > 0 else 'lost'}, most in {doing}{where(section)}."
        )
    delta_v = other.waypoints[-1].spent - trip.waypoints[-1].spent
    if abs(delta_v) > 1e-6 * trip.waypoints[-1].spent:
        place = where(max(saved, key=lambda section: saved[section].delta_v * delta_v))
        amount = f"{Figures(si).speed(abs(delta_v))} {'less' if delta_v > 0 else 'more'} Δv"
        lines.append(f"{amount}, most{place}." if place else f"{amount}.")
    return lines
