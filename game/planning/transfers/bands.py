"""The orbits that an objective accepts, and the part of them that the solver aims for."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.orbit import exact
from game.orbit.frames import orbit_normal
from game.orbit.vectors import State, Vector, blend, cross, dot, norm, unit
from game.planning.conic import Conic, rotated, turn_to_tilt
from game.planning.numerics import clamp
from game.sim.mission.targets import Band
from game.sim.physics.conditions import INCLINATION_TOLERANCE

_SPARE = 0.15  # of the margin at the edge of the aim: what a figure outside the aim must keep


@dataclass(frozen=True, slots=True)
class AimedRange:
    """The range of one figure that is aimed for, inside the range that is accepted."""

    aimed: Band
    accepted: Band

    @classmethod
    def of(cls, band: Band, slack: float) -> "AimedRange":
        half = (band.high - band.low) / 2 * slack
        return cls(Band(band.middle - half, band.middle + half), band)

    def inverse(self) -> "AimedRange":
        low, high = (
            Band(1 / band.high, 1 / band.low if band.low > 0 else math.inf)
            for band in (self.aimed, self.accepted)
        )
        return AimedRange(low, high)

    def nearest(self, value: float) -> float:
        return clamp(value, *self.aimed)

    def allows(self, value: float) -> bool:
        """Whether it is accepted, with a little to spare."""
        return self.margin(value) > _SPARE * self.margin(self.nearest(value))

    def margin(self, value: float) -> float:
        return min(value - self.accepted.low, self.accepted.high - value)

    def choices(self, *values: float) -> list[float]:
        """The ends of the aim, and what is nearest in it to each value."""
        return sorted({x for x in (*self.aimed, *map(self.nearest, values)) if math.isfinite(x)})


@dataclass(frozen=True, slots=True)
class Bands:
    """None is any. `inverse_apoapsis` is one over the apoapsis, and negative for an open orbit.

    A way into them stays from `floor` to `ceiling`.
    """

    periapsis: AimedRange | None
    inverse_apoapsis: AimedRange | None
    inclination: AimedRange | None
    floor: float
    ceiling: float

    @staticmethod
    def tilted(inclination: float | None, slack: float) -> AimedRange | None:
        if inclination is None:
            return None
        band = Band(inclination - INCLINATION_TOLERANCE, inclination + INCLINATION_TOLERANCE)
        return AimedRange.of(band, min(slack, 0.8))

    def keeping(self, periapsis: float, apoapsis: float) -> "Bands":
        """The same inclination, for an orbit of the given size."""
        low, high = (AimedRange.of(Band(0.99 * r, 1.01 * r), 0.0) for r in (periapsis, apoapsis))
        return replace(self, periapsis=low, inverse_apoapsis=high.inverse())

    def radii(self) -> list[float]:
        """The apsides at the ends of the aim."""
        low = self.periapsis.choices() if self.periapsis else []
        high = (
            [1 / x for x in self.inverse_apoapsis.choices() if x > 0]
            if self.inverse_apoapsis
            else []
        )
        return sorted({float(f"{r:.12g}") for r in low + high})

    @property
    def size(self) -> float:
        return max(self.radii(), default=0.0)

    def holds(self, conic: Conic) -> bool:
        figures = conic.periapsis, conic.inverse_apoapsis, conic.tilt
        spans = self.periapsis, self.inverse_apoapsis, self.inclination
        return all(not span or span.allows(x) for span, x in zip(spans, figures, strict=True))

    def needs_turn(self, conic: Conic) -> bool:
        return bool(self.inclination and not self.inclination.allows(conic.tilt))

    def turn(self, pole: Vector, outward: Vector) -> float | None:
        """The turn about `outward` into the inclination; None if the latitude is too high."""
        tilt = exact.acos(pole[2])
        if self.inclination is None or self.inclination.allows(tilt):
            return 0.0
        angle = turn_to_tilt(pole, outward, clamp(self.inclination.nearest(tilt), 0.0, math.pi))
        reached = exact.acos(rotated(pole, outward, angle)[2])
        return angle if self.inclination.allows(reached) else None

    def velocities(self, mu: float, state: State) -> list[Vector]:
        """The likeliest velocities that put a ship into the bands from where it is."""
        position = state.position
        r, outward, pole = norm(position), unit(position), orbit_normal(*state)
        turn = self.turn(pole, outward)
        if turn is None:
            return []
        now = Conic(mu, 0.0, state)
        onward = cross(rotated(pole, outward, turn), outward)
        found = []
        for periapsis, inverse_apoapsis in self._apsides(now, r):
            divisor = 1 + periapsis * inverse_apoapsis
            if divisor <= 0:
                continue
            along = math.sqrt(2 * mu * periapsis / divisor) / r
            square = 2 * mu * (1 / r - inverse_apoapsis / divisor) - along * along
            climb = math.sqrt(square) if square > 1e-12 * along * along else 0.0
            found.append(blend(onward, along, outward, math.copysign(climb, dot(*state))))
        return found

    def _apsides(self, now: Conic, r: float) -> Iterator[tuple[float, float]]:
        free = [max(now.periapsis, self.floor), r]
        for low in self.periapsis.choices(now.periapsis, r) if self.periapsis else free:
            low = min(low, r)
            if self.periapsis and not self.periapsis.allows(low):
                continue
            same_energy = now.inverse_axis / (2 - low * now.inverse_axis)
            near = [same_energy, 1 / r]
            for inverse_apoapsis in (
                self.inverse_apoapsis.choices(*near) if self.inverse_apoapsis else near
            ):
                inverse_apoapsis = min(inverse_apoapsis, 1 / r)
                if not self.inverse_apoapsis or self.inverse_apoapsis.allows(inverse_apoapsis):
                    yield low, inverse_apoapsis

    def endings(self, start: float) -> list[tuple[float, float]]:
        """For a half ellipse from radius `start`: where it may end, and the apsis opposite."""
        found = set()
        for low in self.periapsis.choices(start) if self.periapsis else ():
            inverse_apoapsis = (
                self.inverse_apoapsis.nearest(1 / start) if self.inverse_apoapsis else 1 / start
            )
            if inverse_apoapsis > 0 and (
                not self.inverse_apoapsis
                or self.inverse_apoapsis.allows(min(inverse_apoapsis, 1 / low))
            ):
                found.add((low, max(1 / inverse_apoapsis, low)))
        for inverse_apoapsis in (
            self.inverse_apoapsis.choices(1 / start) if self.inverse_apoapsis else ()
        ):
            low = self.periapsis.nearest(start) if self.periapsis else max(start, self.floor)
            if inverse_apoapsis > 0:
                low = min(low, 1 / inverse_apoapsis)
                if not self.periapsis or self.periapsis.allows(low):
                    found.add((1 / inverse_apoapsis, low))
        return sorted(found)
