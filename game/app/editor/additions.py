"""New parts, with figures that suit the place where they are put."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from game import units
from game.app.editor.chart import Chart
from game.app.editor.draft import Edit, EditedFile
from game.app.editor.parts import Part
from game.errors import UserError
from game.files.json_edit import value_at
from game.files.jsonc import Route
from game.orbit.vectors import norm

_SPACING = 1.4  # from one orbit to the next
_MASS_SHARE = 0.001  # of its primary's


class Site:
    """Around the chosen body, if that has mass; or else around what the ship orbits."""

    def __init__(
        self, draft: EditedFile, chart: Chart, parts: Sequence[Part], chosen: Part
    ) -> None:
        self._draft, self._chart, self._parts, rails = draft, chart, parts, chart.rails
        self.chosen = chart.body(chosen)
        massive = self.chosen is not None and rails.mu(self.chosen)
        self._centre = centre = self.chosen if massive else chart.ship.primary
        if centre is None:
            raise UserError("Choose a body with mass first, to put it around.")
        self.around = rails.name(centre)
        self.radius = self._free_radius()
        self.lap = math.tau * self.radius * math.sqrt(self.radius / rails.mu(centre))

    def _free_radius(self) -> float:
        """The first gap outside the ship, or the surface, that nothing else is near."""
        chart, rails, centre = self._chart, self._chart.rails, self._centre
        orbits = (rails.orbit(other) for other in rails.centres if rails.parent(other) == centre)
        taken = [orbit[0].semi_major_axis for orbit in orbits if orbit]
        taken += [c.radius for p in self._parts for c in chart.circles(p) if c.centre == centre]
        start = norm(chart.ship.state.position) if centre == chart.ship.primary else 0.0
        inner = max(start, 1.2 * rails.radius(centre))
        radii = [inner * _SPACING**step for step in range(1, 40)]
        held = [radius for radius in radii if radius < rails.soi(centre) / 2] or radii[:1]
        return next((r for r in held if all(not 0.8 < t / r < 1.25 for t in taken)), held[0])

    def quantity(self, value: float, dimension: units.Dimension = "length") -> object:
        """To three figures, in a unit that suits it."""
        if not self._chart.level.si:
            return float(f"{value:.3g}")
        number, unit = units.describe(value, dimension).split()
        return f"{float(f'{float(number):.3g}'):.10g} {unit}"

    def body(self, stem: str, size: float, **keys: Any) -> Edit:
        """`size` is its radius, over that of its orbit."""
        taken = {part.title for part in self._parts}
        name = next(n for count in itertools.count(1) if (n := f"{stem} {count}") not in taken)
        axis, radius = self.quantity(self.radius), self.quantity(size * self.radius)
        orbit = {"around": self.around, "semi_major_axis": axis, "true_anomaly": 45}
        return self.item("bodies", {"name": name, "radius": radius, **keys, "orbit": orbit})

    def world(self) -> Edit:
        mu = _MASS_SHARE * self._chart.rails.mu(self._centre)
        sphere = _MASS_SHARE**0.4  # over the radius of its orbit
        as_dense = _MASS_SHARE ** (1 / 3) * self._chart.rails.radius(self._centre) / self.radius
        return self.body("Body", min(sphere / 5, as_dense or 1), mu=self.quantity(mu, "mu"))

    def item(self, key: str, value: dict[str, Any]) -> Edit:
        """At the end of a list: of the system if the level holds it, and else of its extras."""
        draft = self._draft
        top = draft.documents[draft.path].value if draft.path in draft.documents else {}
        route: Route = (key,)
        if key == "objectives" and "bodies" in top:
            raise UserError("This is a star system, which has no objectives. Make a level in it.")
        if key != "objectives" and "bodies" not in top:
            route = ("system" if isinstance(top.get("system"), dict) else "extras", key)
        items = value_at(top, route)
        return Edit(draft.path, (*route, len(items) if isinstance(items, list) else 0), value)

    def visit(self) -> Edit:
        rails, body = self._chart.rails, self.chosen
        if body is None or body in rails.lineage(self._chart.ship.primary):
            raise UserError("Choose the body to reach first: one that the ship is not around.")
        goal: dict[str, Any] = {"type": "reach", "body": rails.name(body)}
        if not 0 < rails.soi(body) < math.inf:
            distance = norm(rails.state(body, 0.0, rails.parent(body)).position)
            goal["within"] = self.quantity(max(distance / 25, 3 * rails.radius(body)))
        return self.item("objectives", goal)


def _ring(site: Site) -> list[Edit]:
    hoop = site.body("Ring", 0.06, appearance={"kind": "ring"})
    name, radius = (value_at(hoop.value, (key,)) for key in ("name", "radius"))
    return [hoop, site.item("objectives", {"type": "reach", "body": name, "within": radius})]


def _hazard(site: Site) -> list[Edit]:
    edges = {"inner": site.quantity(0.95 * site.radius), "outer": site.quantity(1.1 * site.radius)}
    shell = {"kind": "radiation", "around": site.around, **edges}
    return [site.item("hazards", shell | {"dose": site.quantity(site.lap / 4, "time")})]


def _orbit_goal(site: Site) -> list[Edit]:
    goal = {"type": "orbit", "around": site.around, "radius": site.quantity(site.radius)}
    return [site.item("objectives", goal)]


# By the label of its button. The first edit of each is the part that is then chosen.
ADDITIONS: dict[str, Callable[[Site], list[Edit]]] = {
    "Body": lambda site: [site.world()],
    "Station": lambda site: [site.body("Station", 1e-5, appearance={"kind": "station"})],
    "Ring": _ring,
    "Hazard": _hazard,
    "Orbit goal": _orbit_goal,
    "Reach goal": lambda site: [site.visit()],
}
