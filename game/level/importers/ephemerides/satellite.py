"""A satellite at the epoch of its mean elements, by SGP4."""

from collections.abc import Callable
from datetime import timedelta

from sgp4.api import SGP4_ERRORS, Satrec

from game.files.jsonc import ReadError
from game.level.dates import J2000
from game.level.importers.ephemerides import frames
from game.level.importers.ephemerides.tracked import J2000_JULIAN_DAY, Listed, Tracked
from game.orbit import State
from game.orbit.vectors import norm, scaled

_FURTHEST = 1e7  # km, far beyond what the Earth can hold


def listed(
    title: str, number: str, propagator: Callable[[], Satrec], file: str, line: int
) -> Listed:
    """`title` or the catalogue `number` may be empty. `line` is where the set starts."""
    short = number.lstrip("0")
    name = title or f"Satellite {short}".strip()

    def read() -> Tracked:
        satellite = propagator()
        error, position, velocity = satellite.sgp4_tsince(0.0)
        if error or not 0 < norm(position) < _FURTHEST or not norm(velocity) > 0:
            why = SGP4_ERRORS.get(error, "it is not in orbit of the Earth")
            raise ReadError(file, f"SGP4 cannot place {name}: {why}. Use another set.", line)
        days = timedelta(satellite.jdsatepoch - J2000_JULIAN_DAY) + timedelta(satellite.jdsatepochF)
        teme = State(scaled(position, 1000), scaled(velocity, 1000))
        state = frames.turned(frames.equator_of(J2000 + days), teme)
        credit = f"{name}: its mean elements, turned into a state by SGP4."
        return Tracked(name, J2000 + days, "Earth", state, "station", credit)

    label = f"{title} ({short})" if title and short else title or short
    return Listed(short or title, label, (label, name, number, short.zfill(5)), read)
