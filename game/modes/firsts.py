"""Tells from a free flight what it has done that belongs in the logbook."""

from collections.abc import Iterator, Sequence

from game.modes.logbook import FIRSTS, First
from game.orbit.vectors import ZERO, norm
from game.sim import World
from game.sim.components import Entity, Look
from game.sim.mission.state import Event
from game.sim.readout import Readout
from game.sim.stepping import mission_of

_GIANT = 1.5e7  # metres of radius. A smaller world that looks like gas has ground under its clouds.
_HOME_AGAIN = 2.0  # times the distance at the start: the highest apoapsis of a return


class Voyage:
    """Home is the primary that the ship starts at, in the level's own `start`."""

    def __init__(self, start: World) -> None:
        path, rails = start.path(mission_of(start).ship), start.rails
        self._home, state = path.state(start.time)
        self._near_home = _HOME_AGAIN * norm(state.position)
        self._may_land = path.hull.landing_speed is not None
        self._above = {rails.name(centre) for centre in rails.lineage(self._home)}
        self._heard = 0
        self._passing: set[str] = set()  # bodies whose spheres it has entered, and not stayed in
        self._visited: dict[str, None] = {}  # since it was last home
        self._has_left = False  # The orbit that it starts in is no feat.
        self.possible = {
            rails.name(body): self._possible(start, body)
            for body in rails.centres
            if isinstance(body, int) and rails.mu(body)
        }

    def _possible(self, world: World, body: Entity) -> tuple[First, ...]:
        """There is no passing, or returning from, what the ship is inside the sphere of at home."""
        kind = (world.find(body, Look) or Look()).kind
        solid = kind != "star" and not (kind == "gas" and world.rails.radius(body) > _GIANT)
        away = world.rails.name(body) not in self._above
        allowed = {
            "flyby": away,
            "orbit": True,
            "landing": solid and self._may_land,
            "return": away,
        }
        return tuple(first for first in FIRSTS if allowed[first])

    def feats(self, events: Sequence[Event], readout: Readout) -> list[tuple[str, First]]:
        """What the flight has done or is doing, given all its events. Some come more than once."""
        news, self._heard = events[self._heard :], len(events)
        found = [*self._from_events(news), *self._from_orbit(readout)]
        return [(body, first) for body, first in found if first in self.possible.get(body, ())]

    def _from_events(self, events: Sequence[Event]) -> Iterator[tuple[str, First]]:
        for event in events:
            body = event.body
            self._has_left |= event.type in ("leave", "lift_off")
            if event.type == "enter":
                self._passing.add(body)
                self._visited[body] = None
            elif event.type == "leave" and body in self._passing:
                self._passing.remove(body)
                yield body, "flyby"
            elif event.type == "land":
                self._passing.discard(body)
                yield body, "landing"

    def _from_orbit(self, readout: Readout) -> Iterator[tuple[str, First]]:
        orbit, rails, home = readout.orbit, readout.path.rails, readout.primary == self._home
        if readout.outcome != "flying" or readout.thrust != ZERO:
            return
        air = rails.air(readout.primary)
        clear = orbit.periapsis > readout.radius + (air.height if air else 0.0)
        closed = clear and not readout.landed and orbit.apoapsis < rails.soi(readout.primary)
        if closed and (self._has_left or not home):
            self._passing.discard(readout.primary_name)
            yield readout.primary_name, "orbit"
        if home and (readout.landed or (closed and orbit.apoapsis <= self._near_home)):
            yield from ((body, "return") for body in self._visited)
            self._visited = {}
