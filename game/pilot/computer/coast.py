"""A path with the engine off, which may be asked about far ahead without touching the ship's."""

import math
from bisect import bisect_right
from collections.abc import Callable

from game.orbit.vectors import State, Vector
from game.planning.conic import pace, speed_scale
from game.planning.targeting.b_plane import Arrival
from game.planning.targeting.midcourse import Shooting, kicked
from game.sim.components import Centre
from game.sim.forecast import Forecast, forecast_of
from game.sim.physics.segments import START
from game.sim.physics.trajectory import CHUNK, Budget, Trajectory
from game.sim.readout import Readout


class Coast:
    """It keeps a bookmark for each chunk of steps, so a year in low orbit takes little memory."""

    def __init__(self, path: Trajectory, start: float) -> None:
        self.rails = path.rails
        self.start = start
        self.impact = math.inf  # its time, once `extend` has come to one
        self._budget = path.budget = Budget()
        self._bookmarks, self._times = [path], [start]

    @classmethod
    def of(cls, readout: Readout) -> "Coast":
        return cls(readout.path.fork(readout.time), readout.time)

    @property
    def known_until(self) -> float:
        return self._bookmarks[-1].known_until

    def extend(self, time: float, work: float = math.inf) -> bool:
        """Compute toward `time` for about so much work, and say whether it is known now."""
        limit = self._budget.used + work
        while self.known_until <= time and self._budget.used < limit:
            runner = self._bookmarks[-1].fork(self._times[-1])
            runner.reach(time, CHUNK)
            if runner.known_until > time:
                self._bookmarks[-1] = runner
            else:
                last = math.nextafter(runner.known_until, -math.inf)
                runner.pass_to(last)
                self._bookmarks.append(runner.fork(last))
                self._times.append(last)
        if self.known_until == math.inf:
            self.impact = float(self._bookmarks[-1].rows[-1, START])
        return self.known_until > time

    def state(self, time: float) -> tuple[Centre | None, State]:
        """The primary, and the state relative to it."""
        return self._bookmark(time).state(time)

    def path(self, time: float) -> Trajectory:
        """A path of its own, from that time on."""
        return self._bookmark(time).fork(time)

    def forecast(self, time: float, until: float = -math.inf) -> Forecast:
        return forecast_of(self.path(time), time, until=until)

    def after(self, time: float, change: Vector) -> "Coast":
        """The coast after an instant burn of (prograde, radial, normal)."""
        return Coast(kicked(self._bookmark(time), time, change, Budget()), time)

    def shooting(self, time: float, arrival: Arrival, each_trial: Callable[[], None]) -> Shooting:
        """To correct an instant burn at a time on this coast."""

        def path_after(time: float, change: Vector) -> Trajectory:
            each_trial()
            return self.after(time, change).path(time)

        primary, state = self.state(time)
        mu = self.rails.mu(primary)
        return Shooting(path_after, arrival, speed_scale(state, mu), pace(state, mu), (time, time))

    def _bookmark(self, time: float) -> Trajectory:
        self.extend(time)
        path = self._bookmarks[max(bisect_right(self._times, time) - 1, 0)]
        path.reach(time)
        return path
