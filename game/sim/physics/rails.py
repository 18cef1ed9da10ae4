"""The bodies of a world, compiled into the table that the kernels read."""

import math
from dataclasses import replace

import numpy as np

from game.orbit import Elements, State, exact, sphere_of_influence
from game.orbit.elements import plane_axes
from game.orbit.kepler import since_periapsis
from game.orbit.vectors import Array, norm, scaled, store, vector
from game.sim.components import Air, Centre
from game.sim.physics import ephemeris as column
from game.sim.physics.hierarchy import Orbiter, members


class Rails:
    """Every body's place at any time. None, as a centre, is the system's origin.

    Only `positions` and `track` run compiled.
    """

    def __init__(self, nodes: dict[Centre, Orbiter], epoch: float) -> None:
        self._nodes: dict[Centre | None, Orbiter] = {None: Orbiter("", 0.0)}
        self._nodes.update(nodes.items())
        self._orbits: dict[Centre | None, tuple[Elements, float] | None] = {}
        self.centres = list(self._nodes)
        self._rows = {centre: row for row, centre in enumerate(self.centres)}
        self._rows.update(
            {(c[1], c[0]): row for c, row in self._rows.items() if isinstance(c, tuple)}
        )
        self.table = np.zeros((len(self.centres), column.COLUMNS))
        self.table[:, [column.PARENT, column.HOST, column.FIRST, column.SECOND]] = -1
        self.table[:, [column.PACE, column.ENTRY, column.EXIT]] = math.inf
        for centre, node in nodes.items():
            self._lay_rail(self.table[self._rows[centre]], node, epoch)
            self._lay_sphere(centre, node)
            self._lay_ground(self.table[self._rows[centre]], node, epoch)
        massive = np.flatnonzero(self.table[:, column.MU])
        self.pulling = int(massive[-1]) + 1 if len(massive) else 1  # the rows gravity must place
        self.touchable = 1 + int(np.flatnonzero(self.table[:, column.SOLID]).max(initial=0))
        self.first_primary = int(massive[0]) if len(massive) else 0
        # About the size of the widest orbit, or the distance of the furthest fixed body.
        self.extent = float(np.abs(self.table[:, column.MAJOR : column.MAJOR + 3]).max())

    def index(self, centre: Centre | None) -> int:
        """The centre's row in the table and in `positions`."""
        try:
            return self._rows[centre]
        except KeyError:
            raise ValueError(f"{centre} is not a body or a pair of this world") from None

    def _node(self, centre: Centre | None) -> Orbiter:
        return self._nodes.get(centre) or self._nodes[self.centres[self.index(centre)]]

    def name(self, centre: Centre | None) -> str:
        return self._node(centre).name

    def mu(self, centre: Centre | None) -> float:
        return self._node(centre).mu

    def radius(self, centre: Centre | None) -> float:
        return self._node(centre).radius

    def rail(self, centre: Centre | None) -> Array:
        """Its row of the table, for the functions of `game.sim.physics.ground`."""
        row: Array = self.table[self.index(centre)]
        return row

    def spin(self, centre: Centre | None) -> float:
        """Radians in unit time, about +Z."""
        return float(self.rail(centre)[column.SPIN])

    def air(self, centre: Centre | None) -> Air | None:
        return self._node(centre).air

    def is_solid(self, centre: Centre | None) -> bool:
        """Whether it is massless, and yet wrecks a ship."""
        return self._node(centre).solid

    def parent(self, centre: Centre | None) -> Centre | None:
        """What it moves around: the barycentre, for a member of a pair."""
        return self._node(centre).parent

    def lineage(self, centre: Centre | None) -> list[Centre]:
        """`centre`, what it orbits, and so on up to something fixed. Empty for the origin."""
        line = []
        centre = self.centres[self.index(centre)]  # A pair may have been named either way round.
        while centre is not None:
            line.append(centre)
            centre = self.parent(centre)
        return line

    def soi(self, centre: Centre | None) -> float:
        """The radius of its sphere of influence: 0 if massless, infinite if it has no edge."""
        return float(self.table[self.index(centre), column.ENTRY])

    def period(self, centre: Centre | None) -> float:
        """Infinite for a fixed body and for an open orbit."""
        node = self._node(centre)
        return node.elements.period(node.orbit_mu) if node.elements else math.inf

    def orbit(self, centre: Centre | None) -> tuple[Elements, float] | None:
        """Its conic around its parent, as it stands at epoch 0, and that conic's mu."""
        if centre not in self._orbits:
            self._orbits[centre] = _own_orbit(self._node(centre))
        return self._orbits[centre]

    def state(self, centre: Centre | None, time: float, relative_to: Centre | None = None) -> State:
        rows = self.index(centre), self.index(relative_to)
        position, velocity = column.relative(self.table, *rows, float(time))
        return State(vector(position), vector(velocity))

    def positions(self, time: float, relative_to: Centre | None = None) -> Array:
        """The position of each of `centres`."""
        return column.positions(self.table, self.index(relative_to), float(time))

    def track(self, centre: Centre | None, times: Array, relative_to: Centre | None) -> Array:
        """Position and velocity, six numbers for each time."""
        times = np.array(times, dtype=np.float64)
        return column.track(self.table, self.index(centre), self.index(relative_to), times)

    def _lay_rail(self, rail: Array, node: Orbiter, epoch: float) -> None:
        rail[column.PARENT] = self._rows[node.parent]
        elements, mu = node.elements, node.orbit_mu
        if elements is None:
            store(rail, column.MAJOR, node.position)
            return
        a, e = elements.semi_major_axis, elements.eccentricity
        nearest = replace(elements, true_anomaly=0.0).state(mu)
        rail[column.ECCENTRICITY] = e
        rail[column.SHARE] = node.share
        rail[column.ORBIT_MU] = mu * abs(node.share * node.share * node.share)
        rail[column.TOP_SPEED] = norm(nearest.velocity) * abs(node.share)
        rail[column.PACE] = elements.periapsis / norm(nearest.velocity)
        if e > column.MAX_ELLIPSE_ECCENTRICITY:
            rail[column.RAIL], rail[column.MOTION] = column.CONIC, mu
            rail[column.PHASE] = since_periapsis(*elements.state(mu), mu) + epoch
            store(rail, column.MAJOR, nearest.position)
            store(rail, column.MINOR, nearest.velocity)
            return
        flattening = math.sqrt((1 - e) * (1 + e))
        sine, cosine = exact.sincos(elements.true_anomaly)
        eccentric = exact.atan2(flattening * sine, e + cosine)
        motion = math.sqrt(mu / a) / a
        rail[column.RAIL], rail[column.MOTION] = column.ELLIPSE, motion
        rail[column.PHASE] = math.fmod(
            eccentric - e * exact.sin(eccentric) + motion * epoch, math.tau
        )
        toward, ahead = plane_axes(elements)
        store(rail, column.MAJOR, scaled(toward, a))
        store(rail, column.MINOR, scaled(ahead, a * flattening))

    def _lay_ground(self, rail: Array, node: Orbiter, epoch: float) -> None:
        rail[column.SOLID] = node.solid
        if node.rotation:
            rail[column.SPIN] = math.tau / node.rotation.period
            rail[column.MERIDIAN] = math.tau * math.fmod(epoch / node.rotation.period, 1.0)
        if air := node.air:
            rail[column.AIR_TOP] = node.radius + air.height
            rail[column.AIR_DENSITY], rail[column.SCALE_HEIGHT] = air.density, air.scale_height

    def _lay_sphere(self, centre: Centre, node: Orbiter) -> None:
        row, parent = self._rows[centre], self._rows[node.parent]
        rail, above = self.table[row], self.table[parent]
        rail[column.TREE] = above[column.TREE] if parent else row
        rail[column.HOST] = host = parent if above[column.MU] else int(above[column.HOST])
        rail[column.MU] = node.mu
        rail[column.RADIUS] = rail[column.SIZE] = node.radius
        if isinstance(centre, tuple):
            rail[column.FIRST], rail[column.SECOND] = (self._rows[m] for m in members(centre))
        else:
            rail[column.PULL] = node.mu
        if node.mu == 0:
            rail[column.ENTRY] = rail[column.EXIT] = 0.0
        elif node.elements and host >= 0:
            closest = node.elements.periapsis
            size = node.elements.semi_major_axis if node.elements.eccentricity < 1 else closest
            host_mu = float(self.table[host, column.MU])
            if node.paired:  # Hill's cube root, scaled so that the two spheres never meet.
                radius = 0.45 * closest * exact.cbrt(node.mu / host_mu)
                above[column.SIZE] = closest / 4
            else:  # Laplace's radius would swallow the primary of a heavy or eccentric body.
                radius = min(sphere_of_influence(size, node.mu, host_mu), closest / 2)
            rail[column.ENTRY] = radius
            rail[column.EXIT] = radius * (1 + 1e-9) + size * 1e-14


def _own_orbit(node: Orbiter) -> tuple[Elements, float] | None:
    """A member of a pair travels only its share of the pair's conic."""
    if node.elements is None:
        return None
    share = abs(node.share)
    turned = node.elements.argument_of_periapsis + (math.pi if node.share < 0 else 0.0)
    size = node.elements.semi_major_axis * share
    elements = replace(node.elements, semi_major_axis=size, argument_of_periapsis=turned)
    return elements, node.orbit_mu * share * share * share
