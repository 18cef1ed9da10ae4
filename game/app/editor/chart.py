"""Where the parts of a level lie: each as an orbit, or as circles around a body."""

import contextlib
import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass

from game import units
from game.app.editor.parts import Part
from game.level import Level
from game.level.fields import as_names
from game.orbit import Elements, State, elements_of
from game.orbit.elements import plane_axes
from game.orbit.vectors import dot, norm
from game.sim import around
from game.sim.components import Centre
from game.sim.stepping import mission_of

_DISTANCES = ("radius", "altitude", "periapsis", "apoapsis", "within", "inner", "outer")
_ROUND = 1e-9  # Below this, an eccentricity is rounding.


@dataclass(frozen=True, slots=True)
class Circle:
    """A distance that a key gives. `floor` is what that key is measured from."""

    key: str
    centre: Centre
    radius: float
    floor: float = 0.0


@dataclass(frozen=True, slots=True)
class Track:
    """An orbit, with its rider's place at the start of the mission.

    It is `shapeable` if it is closed, and is around what its keys say. Its phase is `free` unless
    an objective's window sets it.
    """

    centre: Centre
    orbit: Elements
    mu: float
    shapeable: bool
    free: bool


class Chart:
    """Of the last level that loaded. A part that has changed since may have no place on it."""

    def __init__(self, level: Level, parts: Sequence[Part]) -> None:
        self.level, self.world = level, level.world()
        self.rails = self.world.rails
        self.ship = around(self.world, mission_of(self.world).ship)
        self._centres = {self.rails.name(c): c for c in self.rails.centres if c is not None}
        self._windowed = {self.centre(p.subject) for p in parts if "window_after" in p.value}

    def centre(self, names: object) -> Centre | None:
        """The body or pair of this name, as a file writes it."""
        try:
            written = as_names(names)
        except ValueError:
            return None
        return self._centres.get("+".join(written), self._centres.get("+".join(written[::-1])))

    def body(self, part: Part) -> Centre | None:
        return self.centre(part.subject) if part.kind == "body" else None

    def track(self, part: Part) -> Track | None:
        body, rails = self.body(part), self.rails
        if part.kind == "ship" and self.ship.elements and "orbit" in part.value:
            centre, mu, state = self.ship.primary, self.ship.mu, self.ship.state
        elif body is not None and (rail := rails.orbit(body)):
            centre, mu = rails.parent(body), rail[1]
            state = rails.state(body, 0.0, centre)
        else:
            return None
        if centre is None:
            return None
        keys = part.value["orbit"] if isinstance(part.value.get("orbit"), dict) else {}
        orbit = _elements(state, mu, keys.get("argument_of_periapsis"))
        stated = self.centre(keys.get("around")) == centre
        if body is None and ("mu" in keys or {"period", "semi_major_axis"} <= keys.keys()):
            stated = False  # A ship falls by the true masses, whatever mu its keys imply.
        shapeable = stated and orbit.eccentricity < 0.9999 and not _is_pair_of(centre, body)
        return Track(centre, orbit, mu, shapeable, body is None or body not in self._windowed)

    def circles(self, part: Part) -> list[Circle]:
        centre = None if part.kind in ("body", "ship") else self.centre(part.subject)
        if centre is None:
            return []
        circles = []
        for key in (key for key in _DISTANCES if key in part.value):
            floor = self.rails.radius(centre) if key == "altitude" else 0.0
            with contextlib.suppress(ValueError):
                radius = floor + units.parse(part.value[key], "length", self.level.si)
                circles += [Circle(key, centre, radius, floor)] if radius > 0 else []
        return circles

    def reach(self, part: Part) -> tuple[Centre | None, float]:
        """What to look at to see a part, and how far out from that to see."""
        if track := self.track(part):
            orbit = track.orbit
            far = min(orbit.apoapsis, 1e3 * orbit.periapsis)
            here = norm(orbit.state(track.mu).position)
            return track.centre, max(here, far if orbit.eccentricity < 1 else 0.0)
        if circles := self.circles(part):
            return circles[0].centre, max(circle.radius for circle in circles)
        centre = self.centre(part.subject)
        if centre is not None and self.rails.radius(centre):
            sphere = self.rails.soi(centre)
            return centre, sphere if 0 < sphere < math.inf else 6 * self.rails.radius(centre)
        return self.overview([])

    def overview(self, parts: Sequence[Part]) -> tuple[Centre | None, float]:
        """As `reach`, for the ship and the objectives; or in free flight for the whole system."""
        rails, goals = self.rails, [part for part in parts if part.kind == "objective"]
        places = [(self.centre(g.subject), c.radius) for g in goals for c in self.circles(g)]
        places += [(self.centre(goal.subject), 0.0) for goal in goals]
        places = [place for place in places if place[0] is not None]
        places = places or [(centre, rails.radius(centre)) for centre in self._centres.values()]
        places.append((self.ship.primary, norm(self.ship.state.position)))
        lines = [rails.lineage(centre) for centre, _ in places]
        shared = next((c for c in lines[-1] if all(c in line for line in lines)), None)
        far = max(norm(rails.state(c, 0.0, shared).position) + more for c, more in places)
        return shared, far or 1.0


def _is_pair_of(centre: Centre, body: Centre | None) -> bool:
    return isinstance(centre, tuple) and body in centre


def _elements(state: State, mu: float, argument: object) -> Elements:
    """A state does not tell where a circle's periapsis is, so that is where its keys put it."""
    orbit = elements_of(state, mu)
    if orbit.eccentricity > _ROUND:
        return orbit
    circle = Elements(orbit.semi_major_axis, 0.0, orbit.inclination, orbit.node)
    with contextlib.suppress(ValueError):
        circle = dataclasses.replace(circle, argument_of_periapsis=units.parse(argument, "angle"))
    toward, ahead = plane_axes(circle)
    anomaly = math.atan2(dot(state.position, ahead), dot(state.position, toward))
    return dataclasses.replace(circle, true_anomaly=anomaly)
