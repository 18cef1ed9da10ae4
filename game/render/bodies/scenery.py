"""The star system: every body, its orbit and its name, and the belts."""

from collections.abc import Collection
from operator import itemgetter

import numpy as np

from game.orbit.vectors import Vector
from game.render.bodies import culling, globes
from game.render.bodies.belts import draw_belt
from game.render.bodies.orbits import Orbits
from game.render.bodies.system_map import SystemMap
from game.render.draw.canvas import Pen
from game.render.draw.clip import Point
from game.render.flight import craft
from game.render.ground.turning import turn_of
from game.render.stage import Stage
from game.render.ui import theme
from game.render.ui.labels import Label, Line
from game.sim.components import Centre, Colour, Entity, Look
from game.sim.readout import Readout

# In a crowded system only the weightiest get the full treatment. The rest are points of light.
_MOST_GLOBES = 60
_MOST_NAMES = 28
_ICON_RADIUS = 11.0  # design units, for stations, rings and pickups
_SPARED_FROM = 100  # pixels of radius
_NAMED_BELOW = 36  # design units of radius; anything larger is plain to see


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
        self._smallest = {body: self._smallest_radius(body) for body in self.bodies}
        self._body_rows = np.array([*map(self._body_row, self.bodies)], float).reshape(-1, 6)
        self._colours = np.array([look.color for look in self._looks], float).reshape(-1, 3)
        stars = [rails.index(body) for body in self.bodies if self.look(body).kind == "star"]
        self._stars = np.array(stars, np.int64)
        self._has_rings = any(look.kind == "ring" for look in self._looks)
        tints: dict[Centre, Colour] = {
            pair: self.look(pair[0]).color for pair in rails.centres if isinstance(pair, tuple)
        }
        tints.update((body, self.look(body).color) for body in self.bodies)
        self.orbits = Orbits(rails, tints)

    def _body_row(self, body: Entity) -> tuple[float, ...]:
        """For `culling.bodies_shown`."""
        rails, parent = self._system.rails, self._system.rails.parent(body)
        under = self._smallest[parent] if isinstance(parent, int) else 0.0
        sizes = rails.radius(body), self._smallest[body], under, globes.reach(self.look(body))
        return rails.index(body), rails.index(parent), *sizes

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
        if not self._has_rings:
            return []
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
        least = self._smallest[body] * stage.scale * stage.icon_scale
        return max(stage.rails.radius(body) * stage.zoom, least)

    def draw_orbits(self, stage: Stage, leave_out: Collection[Centre] = ()) -> None:
        for belt in self._system.belts:
            middle, mu = stage.place(belt.around), stage.rails.mu(belt.around)
            time = stage.time + self._system.epoch
            draw_belt(stage.canvas, stage.projection, belt, middle, mu, time)
        self.orbits.draw_all(stage, leave_out)

    def spare_sky(self, stage: Stage, body: Centre | None) -> None:
        """Before the sky is drawn: leave it out where `draw_bodies` will paint that body."""
        radius = stage.rails.radius(body) * stage.zoom
        large = isinstance(body, int) and radius > _SPARED_FROM and not self._is_icon(body)
        if large and body in self.bodies[:_MOST_GLOBES]:
            stage.canvas.buffer.spare_within(stage.point(body), radius - 2)

    def draw_bodies(
        self, stage: Stage, targets: Collection[Entity] = (), gone: Collection[Entity] = ()
    ) -> None:
        """`targets` are always drawn in full, and are named by whoever marks them."""
        scales = float(stage.zoom), float(stage.scale), float(stage.icon_scale)
        view = stage.points, stage.positions, stage.projection.axes, stage.size, *scales
        shown = culling.bodies_shown(self._body_rows, self._stars, *view)
        if gone:
            shown = shown[~np.isin(shown[:, 0], [self._order[body] for body in gone])]
        full, rest = shown[:_MOST_GLOBES].tolist(), shown[_MOST_GLOBES:]
        if len(rest):
            full += rest[np.isin(rest[:, 0], [self._order[body] for body in targets])].tolist()
            colours = self._colours[rest[:, 0].astype(int)]
            stage.canvas.glows(np.hstack([rest[:, 1:3], 1.5 * rest[:, 3:4], 1.5 * colours]), 1)
        for index, x, y, radius, _, lx, ly, lz in sorted(full, key=itemgetter(culling.DEPTH)):
            self._draw_body(stage, self.bodies[int(index)], (x, y), radius, (lx, ly, lz))
        for rank, (index, x, y, radius, *_) in enumerate(full[:_MOST_NAMES]):
            body, at = self.bodies[int(index)], (x, y)
            if radius < stage.size[1] / 3:
                stage.labels.keep_clear(at, radius)
            named = body not in targets and not stage.rails.is_solid(body)
            if named and radius < _NAMED_BELOW * stage.scale:
                line = Line(stage.rails.name(body)[:40], theme.SMALL, stage.palette.soft)
                stage.labels.add(Label(body, at, radius + 2, [line], (0.3, 0.9), 10 + rank))

    def _draw_body(
        self, stage: Stage, body: Entity, at: Point, radius: float, light: Vector
    ) -> None:
        look, canvas = self.look(body), stage.canvas
        if fuel := self._system.pickups.get(body):
            stage.sphere(body, fuel.within, Pen(stage.palette.plan, 1, 0.6, dash=7))
            craft.draw_fuel(canvas, at, 0.75 * _ICON_RADIUS * stage.scale, stage.palette.plan)
        elif look.kind == "station":
            craft.draw_station(canvas, at, min(radius, 1e5), look.color)
        elif look.kind == "ring":
            stage.sphere(body, radius / stage.zoom, Pen(look.color, 2.2, halo=0.3))
            craft.draw_gate(canvas, at, radius + 4 * stage.scale, look.color, 0.6 * stage.clock)
        else:
            if look.kind == "comet":
                craft.draw_tail(canvas, at, radius, (-light[0], -light[1]))
            turn = turn_of(stage, body, look)
            globes.draw_globe(canvas, look, at, radius, light, self._patient, turn)

    def _is_icon(self, body: Entity) -> bool:
        return self.look(body).kind in ("station", "ring") or body in self._system.pickups

    def _smallest_radius(self, body: Entity) -> float:
        kind, rails = self.look(body).kind, self._system.rails
        if self._is_icon(body):
            return _ICON_RADIUS
        if kind == "star":
            return theme.SMALLEST_STAR
        if kind == "gas" or (parent := rails.parent(body)) is None:
            return theme.SMALLEST_GIANT
        is_moon = isinstance(parent, int) and rails.parent(parent) is not None
        return theme.SMALLEST_MOON if is_moon or not rails.mu(body) else theme.SMALLEST_PLANET
