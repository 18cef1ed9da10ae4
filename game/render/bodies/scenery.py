"""The star system: every body, its orbit and its name, and the belts."""

import math
from collections.abc import Collection

import numpy as np

from game.orbit.elements import plane_axes
from game.orbit.vectors import Array, Vector
from game.render.bodies import globes
from game.render.bodies.belts import draw_belt
from game.render.bodies.system_map import SystemMap
from game.render.draw import clip
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.draw.conics import ConicOutline
from game.render.flight import craft
from game.render.ground.turning import turn_of
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.labels import Label, Line
from game.sim.components import Centre, Entity, Look
from game.sim.readout import Readout

# In a crowded system only the weightiest get the full treatment. The rest are points of light.
_MOST_ORBITS = 60
_MOST_GLOBES = 60
_MOST_NAMES = 28
_ICON_RADIUS = 11.0  # design units, for stations, rings and pickups
_NAMED_BELOW = 36  # design units of radius; anything larger is plain to see
_LIGHT_FROM_VIEWER = 0.45  # a planet lit from the side alone would be half black


class Scenery:
    """What does not change during a flight is gathered once, weightiest body first.

    With `patient`, every face is painted sharp before it is drawn, however long that takes.
    """

    def __init__(self, system: SystemMap, patient: bool = False) -> None:
        rails = system.rails
        self._system, self._patient = system, patient
        self.bodies = sorted(system.looks, key=lambda body: (-rails.mu(body), -rails.radius(body)))
        self._order = {body: order for order, body in enumerate(self.bodies)}
        self._looks = [system.looks[body] for body in self.bodies]
        parents = [rails.parent(body) for body in self.bodies]
        self._rows = np.array([rails.index(body) for body in self.bodies], int)
        self._parents = np.array([rails.index(parent) for parent in parents], int)
        self._radii = np.array([rails.radius(body) for body in self.bodies], float)
        self._smallest = np.array([self._smallest_radius(body) for body in self.bodies], float)
        self._reach = np.array([globes.reach(look) for look in self._looks], float)
        self._colours = np.array([look.color for look in self._looks], float).reshape(-1, 3)
        self._stars = self._rows[[look.kind == "star" for look in self._looks]]
        pairs: list[Centre] = [centre for centre in rails.centres if isinstance(centre, tuple)]
        self._orbits = [(c, orbit[0]) for c in pairs + self.bodies if (orbit := rails.orbit(c))]
        self._orbit_foci = [rails.index(rails.parent(centre)) for centre, _ in self._orbits]
        self._apsides = np.array([(o.periapsis, o.apoapsis) for _, o in self._orbits]).reshape(
            -1, 2
        )
        axes = np.array([plane_axes(orbit) for _, orbit in self._orbits]).reshape(-1, 2, 3)
        self._poles = np.cross(axes[:, 0], axes[:, 1])
        self._conics: dict[Centre, ConicOutline] = {}

    def look(self, body: Entity) -> Look:
        return self._looks[self._order[body]]

    def tour(self) -> list[Entity]:
        """The bodies from the middle outward, each followed by its satellites."""
        rails = self._system.rails

        def address(centre: Centre | None) -> list[float]:
            if centre is None:
                return []
            orbit = rails.orbit(centre)
            size = orbit[0].apoapsis if orbit else 0.0
            return [*address(rails.parent(centre)), size, rails.index(centre)]

        return sorted(self.bodies[:_MOST_GLOBES], key=address)

    def passed_rings(self, readout: Readout) -> list[Entity]:
        """The rings that the ship has flown through for the last time."""
        singles = [task for task in readout.tasks if not task.objective.parts]
        ahead = {task.objective.centre for task in singles if task.status in ("open", "later")}
        passed = {
            one.centre for goal in readout.objectives[: readout.met] for one in goal.singles()
        }
        passed |= {task.objective.centre for task in singles if task.status == "met"}
        passed -= ahead | {goal.centre for goal in readout.remaining}
        return [ring for ring in passed if isinstance(ring, int) and self.look(ring).kind == "ring"]

    def drawn_radius(self, stage: Stage, body: Entity) -> float:
        """In pixels: its true size, or the least that can be seen."""
        order = self._order[body]
        least = self._smallest[order] * stage.scale * stage.icon_scale
        return float(max(self._radii[order] * stage.zoom, least))

    def draw_orbits(self, stage: Stage, gone: Collection[Entity] = ()) -> None:
        for belt in self._system.belts:
            centre, mu = stage.place(belt.around), stage.rails.mu(belt.around)
            time = stage.time + self._system.epoch
            draw_belt(stage.canvas, stage.projection, belt, centre, mu, time)
        near, far = (self._apsides * stage.zoom).T
        away = np.hypot(*(stage.points[self._orbit_foci] - stage.projection.middle).T)
        corner = math.hypot(*stage.size) / 2
        flat = np.abs(stage.projection.depths(self._poles))  # how much the view squashes each
        shown = (far > 12 * stage.scale) & (far > away - corner) & (near * flat < away + corner)
        for index in np.flatnonzero(shown)[:_MOST_ORBITS].tolist():
            if (centre := self._orbits[index][0]) not in gone:
                opening = min((far[index] / stage.scale - 12) / 30, 1.0)
                tint = self.look(centre if isinstance(centre, int) else centre[0]).color
                colour = theme.mix(tint, stage.palette.dim, 0.5)
                self.draw_orbit(stage, centre, Pen(colour, 1.15, 0.62 * opening))

    def draw_orbit(self, stage: Stage, centre: Centre, pen: Pen) -> None:
        """Brightest just behind the body, like a wake, which tells the way it goes."""
        if (orbit := stage.rails.orbit(centre)) is None:
            return
        if centre not in self._conics:
            self._conics[centre] = ConicOutline.of(orbit[0])
        conic, parent = self._conics[centre], stage.rails.parent(centre)
        offset = stage.place(centre) - stage.place(parent)
        now = conic.anomaly(offset)
        if conic.closed:
            stage.conic(conic, parent, pen, now - math.tau, now, (0.3, 1.0))
        else:
            end = conic.anomaly_at(3 * float(np.linalg.norm(offset)) + 20 * conic.periapsis)
            stage.conic(conic, parent, pen, -end, now, (0.0, 1.0))
            stage.conic(conic, parent, pen, now, end, (0.4, 0.0))

    def draw_bodies(
        self, stage: Stage, targets: Collection[Entity] = (), gone: Collection[Entity] = ()
    ) -> None:
        """`targets` are always drawn in full, and are named by whoever marks them."""
        points = stage.points[self._rows]
        radii = np.maximum(
            self._radii * stage.zoom, self._smallest * stage.scale * stage.icon_scale
        )
        shown = clip.showing(points, stage.size, radii * self._reach) & ~self._merged(stage, radii)
        shown[[self._order[body] for body in gone]] = False
        order = np.flatnonzero(shown).tolist()
        full = order[:_MOST_GLOBES]
        full += [i for body in targets if shown[i := self._order[body]] and i not in full]
        if rest := order[_MOST_GLOBES:]:
            spots = np.column_stack([points[rest], 1.5 * radii[rest], 1.5 * self._colours[rest]])
            stage.canvas.glows(spots, focus=1)
        depths = stage.projection.depths(stage.positions[self._rows])
        for index in sorted(full, key=lambda index: (depths[index], index)):
            x, y = points[index].tolist()
            self._draw_body(stage, index, (x, y), float(radii[index]))
        for rank, index in enumerate(full[:_MOST_NAMES]):
            x, y = points[index].tolist()
            body, radius = self.bodies[index], float(radii[index])
            if radius < stage.size[1] / 3:
                stage.labels.keep_clear((x, y), radius)
            if radius < _NAMED_BELOW * stage.scale and body not in targets:
                line = Line(stage.rails.name(body)[:40], theme.SMALL, stage.palette.soft)
                stage.labels.add(Label(body, (x, y), radius + 2, [line], (0.3, 0.9), 10 + rank))

    def _merged(self, stage: Stage, radii: Array) -> np.ndarray:
        """Which bodies are specks that would sit on top of what they circle."""
        by_row = np.zeros(len(stage.points))
        by_row[self._rows] = self._smallest * stage.scale
        apart = np.linalg.norm(stage.positions[self._rows] - stage.positions[self._parents], axis=1)
        close = apart * stage.zoom < by_row[self._parents] + radii / 2
        merged: np.ndarray = (
            close & (by_row[self._parents] > 0) & (radii > self._radii * stage.zoom)
        )
        return merged

    def _draw_body(self, stage: Stage, index: int, at: Point, radius: float) -> None:
        look, canvas = self._looks[index], stage.canvas
        if fuel := self._system.pickups.get(self.bodies[index]):
            stage.sphere(self.bodies[index], fuel.within, Pen(stage.palette.plan, 1, 0.6, dash=7))
            craft.draw_fuel(canvas, at, 0.75 * _ICON_RADIUS * stage.scale, stage.palette.plan)
        elif look.kind == "station":
            craft.draw_station(canvas, at, min(radius, 1e5), look.color)
        elif look.kind == "ring":
            stage.sphere(self.bodies[index], radius / stage.zoom, Pen(look.color, 2.2, halo=0.3))
            craft.draw_gate(canvas, at, radius + 4 * stage.scale, look.color, 0.6 * stage.clock)
        else:
            light = self._light(stage, index)
            if look.kind == "comet":
                craft.draw_tail(canvas, at, radius, (-light[0], -light[1]))
            turn = turn_of(stage, self.bodies[index], look)
            globes.draw_globe(canvas, look, at, radius, light, self._patient, turn)

    def _light(self, stage: Stage, index: int) -> Vector:
        """Toward the nearest star, in view axes."""
        if not len(self._stars):
            return globes.STUDIO_LIGHT
        ways = (stage.positions[self._stars] - stage.positions[self._rows[index]]).tolist()
        way = min(ways, key=lambda way: math.hypot(*way))
        x, y, z = (stage.projection.axes @ way).tolist()
        z += _LIGHT_FROM_VIEWER * math.hypot(x, y, z)
        length = math.hypot(x, y, z)
        return (x / length, y / length, z / length) if length else globes.STUDIO_LIGHT

    def _smallest_radius(self, body: Entity) -> float:
        kind, rails = self.look(body).kind, self._system.rails
        if kind in ("station", "ring") or body in self._system.pickups:
            return _ICON_RADIUS
        if kind == "star":
            return theme.SMALLEST_STAR
        if kind == "gas" or (parent := rails.parent(body)) is None:
            return theme.SMALLEST_GIANT
        is_moon = isinstance(parent, int) and rails.parent(parent) is not None
        return theme.SMALLEST_MOON if is_moon or not rails.mu(body) else theme.SMALLEST_PLANET
