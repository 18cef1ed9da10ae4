"""Carries a forecast through a flyby that ran out of work, for the eye alone.

Close moons force short steps, so the rest of the way is flown without the pull of light bodies.
"""

import copy
import math
from dataclasses import replace

import numpy as np

from game.sim.forecast import Forecast, Leg, forecast_of
from game.sim.physics.ephemeris import MU, PULL
from game.sim.physics.segments import END
from game.sim.physics.trajectory import Budget, Trajectory

_LIGHT = 0.02  # of the mass of the body that is passed
_WORK = 3000  # in the units of a Budget


class Sketcher:
    """It keeps its last sketch, which serves for as long as the ship coasts."""

    def __init__(self) -> None:
        self._kept: tuple[object, Forecast] | None = None

    def completed(self, forecast: Forecast, coast: object = None) -> Forecast:
        """The same forecast, unless it stops for want of work on its way through a sphere.

        `coast` is anything that stays equal while the path ahead does.
        """
        if not forecast.legs or not (last := forecast.legs[-1]).unfinished:
            return forecast
        if last.path.rails.soi(last.primary) == math.inf:
            return forecast
        if self._kept is None or self._kept[0] != (coast, last.primary):
            self._kept = (coast, last.primary), _sketch(last)
        rest, number = self._kept[1], len(forecast.legs) - 1
        if not rest.legs or (first := rest.legs[0]).ending is None:
            return forecast
        if not first.start <= last.end < first.end:
            return forecast
        rows = np.concatenate([last.rows, first.rows[first.rows[:, END] > last.end]])
        legs = *forecast.legs[:-1], replace(first, rows=rows, start=last.start), *rest.legs[1:]
        markers = (replace(m, leg=m.leg + number) for m in rest.markers if m.time > last.end)
        return Forecast(legs, (*forecast.markers, *markers))


def _sketch(leg: Leg) -> Forecast:
    """On from the end of a leg."""
    rails, time = copy.copy(leg.path.rails), math.nextafter(leg.end, -math.inf)
    rails.table = rails.table.copy()
    rails.table[rails.table[:, MU] < _LIGHT * rails.mu(leg.primary), PULL] = 0.0
    path = Trajectory.starting(rails, Budget(), time, leg.primary, leg.state(time), 0.0)
    return forecast_of(path, time, work=_WORK)
