"""Impulsive ways from one orbit into a band of orbits around the same centre."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from game.orbit import exact
from game.orbit.transfers import apsis_speed, half_period
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, scaled, sub, unit
from game.planning.conic import Conic, pace, rotated
from game.planning.costs import combined_burn
from game.planning.impulse import Impulse
from game.planning.numerics import Row, clamp, golden_section, length, moved, nelder_mead
from game.planning.style import SearchStyle
from game.planning.transfers.arcs import lambert_arc
from game.planning.transfers.bands import Bands

_EXTRA_BURN = 1.002  # a way with one more burn must save this much
_DETOURS = (1.5, 2.5, 4.0, 8.0, 16.0, 40.0, 100.0, 300.0)  # apoapses, over the larger orbit


@dataclass(frozen=True, slots=True)
class Way:
    """A transfer that ends at the time `end`. Its `first` burn is flown, and the rest replanned.

    That burn is the last, or leads to radius `far`, which it reaches at `far_time`.
    """

    first: Impulse
    delta_v: float
    end: float
    far: float | None = None
    far_time: float = 0.0


@dataclass(frozen=True, slots=True)
class OrbitChange:
    """Finds ways from `conic` into `bands`. The first burn comes from `now` to `latest`.

    `first_cost` prices it: a ship that is yet to leave a moon pays otherwise than a free one.
    """

    conic: Conic
    bands: Bands
    style: SearchStyle
    now: float
    latest: float
    deadline: float
    acceleration: float
    first_cost: Callable[[Vector], float] = norm

    def ways(self, preludes: bool = True) -> list[Way]:
        """The best first. A prelude is a burn that changes only the size, or only the plane."""
        ways = [*self._single_burns(), *self._half_ellipses()]
        if preludes:
            ways += self._after_preludes()
        timely = [way for way in ways if self._in_time(way)]
        if len(timely) < len(ways) or (not ways and self.deadline < math.inf):
            timely += filter(self._in_time, self._fast_transfers())
        return sorted(timely, key=self.price)

    def price(self, way: Way) -> float:
        """Its delta-v, marked up for its time and for a burn that cannot start early enough."""
        first, conic = way.first, self.conic
        late = max(first.size / self.acceleration / 2 - (first.time - self.now), 0) / first.pace
        tilting = self.bands.needs_turn(conic)
        waste = min(late * late * (2.0 if tilting else min(conic.eccentricity, 1) / 4), 0.05)
        size = max(self.bands.size, norm(conic.state.position))
        natural = 2 * half_period(conic.mu, size, size)
        return self.style.price(way.delta_v * (1 + waste), way.end - self.now, natural)

    def _in_time(self, way: Way) -> bool:
        last = way.first.size if way.far is None else way.delta_v - way.first.size
        return way.end + 0.5 * max(last, 0) / self.acceleration <= self.deadline

    def _nodes(self) -> list[float]:
        if self.bands.inclination is None or abs(self.conic.pole[2]) > 1 - 1e-12:
            return []
        node = self.conic.anomaly_of(cross((0.0, 0.0, 1.0), self.conic.pole))
        return [node, node + math.pi]

    def _times(self, anomalies: list[float]) -> list[float]:
        """Now, and the passages of some anomalies: twice for one that is about to come."""
        conic, times = self.conic, [self.now]
        soon = self.now + pace(conic.state, conic.mu)
        for anomaly in anomalies:
            times += [conic.time_at(anomaly, self.now), conic.time_at(anomaly, soon)]
        kept: list[float] = []
        for time in sorted(times):
            if time < self.latest and (not kept or time - kept[-1] > 1e-6 * (soon - self.now)):
                kept.append(time)
        return kept

    def _single_burns(self) -> list[Way]:
        conic = self.conic
        anomalies = [math.tau * at / 16 for at in range(16)] + self._nodes()
        for radius in self.bands.radii():
            anomalies += conic.anomalies_at(radius)
        times = self._times(anomalies)
        ways = [self._single_burn(time) for time in times]

        def price(time: float) -> float:
            way = self._single_burn(time)
            return self.price(way) if way and self._in_time(way) else math.inf

        found = [(self.price(way), at) for at, way in enumerate(ways) if way and self._in_time(way)]
        if not found:
            return [way for way in ways if way]
        least, at = min(found)
        time = golden_section(price, times[max(at - 1, 0)], times[min(at + 1, len(times) - 1)], 12)
        best = self._single_burn(time) if price(time) < 0.9999 * least else ways[at]
        return [way for way in (best, ways[0] if at else None) if way]

    def _single_burn(self, time: float) -> Way | None:
        conic, state = self.conic, self.conic.at(time)
        velocities = self.bands.velocities(conic.mu, state)
        if not velocities:
            return None
        cost, velocity = min((self.first_cost(sub(v, state.velocity)), v) for v in velocities)
        return Way(Impulse(time, state, velocity, conic.mu), cost, time)

    def _half_ellipses(self) -> Iterator[Way]:
        """Hohmann and bi-elliptic transfers, with any change of plane shared among the burns."""
        conic, bands = self.conic, self.bands
        apsides = [0.0, math.pi] if conic.eccentricity > 1e-3 else []
        chains = []
        for time in self._times(apsides + self._nodes()):
            state = conic.at(time)
            r = norm(state.position)
            turn = bands.turn(conic.pole, unit(state.position))
            if turn is None:
                continue
            size = max(r, bands.size)
            detours = [size * ratio for ratio in _DETOURS if size * ratio < bands.ceiling]
            detours += [bands.ceiling] if size < bands.ceiling < size * _DETOURS[-1] else []
            for before in ([], *([detour] for detour in detours)):
                for radii in bands.endings(before[0] if before else r):
                    chains.append(_Chain(self, time, state, turn, (r, *before, *radii)))
        for burns in (2, 3):
            ways = [(chain.way(), chain) for chain in chains if len(chain.radii) == burns + 1]
            ways.sort(key=lambda pair: (not self._in_time(pair[0]), self.price(pair[0])))
            best = {chain.time: chain for _, chain in reversed(ways[:12])}
            for way in (chain.best_way() for chain in best.values()):
                if way.first.size > 1e-6 * way.delta_v:
                    yield way
            yield from (way for way, _ in ways[-1:] if not self._in_time(way))

    def _after_preludes(self) -> Iterator[Way]:
        """Where the nodes are off the apsides, it pays to change size and plane apart."""
        conic, bands = self.conic, self.bands
        if not bands.needs_turn(conic) or conic.eccentricity < 0.01:
            return
        flat = replace(self, bands=replace(bands, inclination=None))
        preludes = flat.ways(preludes=False)[:2]
        apsides = conic.periapsis, min(conic.apoapsis, bands.ceiling)
        if apsides[0] < apsides[1]:
            turn_only = replace(self, bands=bands.keeping(*apsides))
            preludes += turn_only._single_burns()[:1]
        for way in preludes:
            first = way.first
            after = Conic(conic.mu, first.time, first.after)
            if first.size < 1e-3 * norm(first.velocity) or after.apoapsis > bands.ceiling:
                continue
            rest = replace(self, conic=after, now=first.time, latest=math.inf, first_cost=norm)
            for then in rest.ways(preludes=False)[:1]:
                cost = (self.first_cost(first.change) + then.delta_v) * _EXTRA_BURN
                far_time = after.passage(scaled(first.state.position, -1.0), first.time)
                yield Way(first, cost, then.end, norm(after.at(far_time).position), far_time)

    def _fast_transfers(self) -> Iterator[Way]:
        """Against a deadline: two burns joined by a Lambert arc that takes all the time left."""
        conic, state = self.conic, self.conic.at(self.now)
        left = self.deadline - self.now
        outward = unit(state.position)
        onward = cross(conic.pole, outward)

        def transfer(radius: float, angle: float, span: float) -> Way | None:
            sine, cosine = exact.sincos(angle)
            place = blend(outward, radius * cosine, onward, radius * sine)
            arc = lambert_arc(conic.mu, conic.pole, state.position, place, span, self.bands.floor)
            last = self.bands.velocities(conic.mu, State(place, arc[1])) if arc else []
            if not arc or not last:
                return None
            first = Impulse(self.now, state, arc[0], conic.mu)
            cost = self.first_cost(first.change) + min(norm(sub(v, arc[1])) for v in last)
            return Way(first, cost, self.now + span, radius, self.now + span)

        start = conic.anomaly_of(outward)
        nodes = [(node - start) % math.tau for node in self._nodes()]
        for radius in self.bands.radii():
            span = 0.99 * left
            for _ in range(2):  # The second time, with room for the burns themselves.

                def cost(angle: float, radius: float = radius, span: float = span) -> float:
                    way = transfer(radius, angle, span)
                    return way.delta_v if way else math.inf

                angle = min([0.1 + 0.2 * at for at in range(20)] + nodes, key=cost)
                angle = min(angle, golden_section(cost, angle - 0.2, angle + 0.2, 12), key=cost)
                way = transfer(radius, angle, span)
                span = 0.99 * left - 0.7 * way.delta_v / self.acceleration if way else 0.0
                if span <= 0:
                    break
            else:
                yield from [way] if way else []


@dataclass(frozen=True, slots=True)
class _Chain:
    """Burns at alternate ends of one line through the centre.

    `radii` start where the ship is, and end with the apsis opposite the last burn.
    """

    orbit_change: OrbitChange
    time: float
    state: State
    turn: float
    radii: tuple[float, ...]

    def way(self, choice: Row | None = None) -> Way:
        """`choice`: the first and last burns' shares of the turn, and the radial speed kept."""
        orbit_change, radii, (position, velocity) = self.orbit_change, self.radii, self.state
        mu, outward = orbit_change.conic.mu, unit(position)
        bi_elliptic = len(radii) == 4
        first_share, last_share, kept = choice or (
            0.0 if bi_elliptic or radii[1] > radii[0] else 1.0,
            0.0,
            0.5,
        )
        shares = [1 - first_share - last_share, last_share] if bi_elliptic else [1 - first_share]
        radial = kept * dot(velocity, outward)
        onward = cross(rotated(orbit_change.conic.pole, outward, first_share * self.turn), outward)
        leaving = blend(onward, apsis_speed(mu, radii[0], radii[1]), outward, radial)
        first = Impulse(self.time, self.state, leaving, mu)
        cost, times = orbit_change.first_cost(first.change), [self.time]
        for at, share in enumerate(shares, 1):
            before = apsis_speed(mu, radii[at], radii[at - 1])
            after = apsis_speed(mu, radii[at], radii[at + 1])
            level = combined_burn(before, after, share * self.turn)
            cost = (cost + length((level, radial))) * _EXTRA_BURN
            times.append(times[-1] + half_period(mu, radii[at - 1], radii[at]))
            radial = 0.0
        if abs(kept * dot(velocity, outward)) > 1e-4 * norm(leaving):
            arc = Conic(mu, self.time, first.after)
            delay = arc.passage(scaled(outward, -1.0), self.time) - times[1]
            diving = dot(leaving, outward) < 0 and arc.periapsis < orbit_change.bands.floor
            if diving or arc.apoapsis > 1.5 * orbit_change.bands.ceiling or delay == math.inf:
                return self.way([first_share, last_share, 0.0])
            times = [time + delay for time in times]
        return Way(first, cost, times[-1], radii[1], times[1])

    def best_way(self) -> Way:
        climb = dot(self.state.velocity, unit(self.state.position))
        if not self.turn and abs(climb) < 1e-4 * norm(self.state.velocity):
            return self.way()

        def held(choice: Row) -> Row:
            return [clamp(value, 0.0, 1.0) for value in choice]

        def cost(choice: Row) -> float:
            outside = length(moved(choice, held(choice), -1))
            return self.way(held(choice)).delta_v * (1 + 0.01 * outside)

        start = [0.05 if self.radii[1] > self.radii[0] else 0.85, 0.05, 0.4]
        choice = nelder_mead(cost, start, [0.1, 0.1, 0.3], 50)
        return min(self.way(), self.way(held(choice)), key=lambda way: way.delta_v)
