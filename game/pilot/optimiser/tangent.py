"""A flight's linear model: how its cost, constraints and passes change with each free leg."""

import math
from dataclasses import replace

import numpy as np

from game.orbit.vectors import Array, norm
from game.pilot.optimiser.keys import FINE_BURNS, FINE_RATIO
from game.pilot.optimiser.legs import Anchor, KeyLeg
from game.pilot.optimiser.margins import excess
from game.pilot.optimiser.model import Model, Trial
from game.pilot.optimiser.projection import Linearised, inner, project, times
from game.planning.numerics import solve_symmetric

MARGIN = 0.003  # how far inside each constraint a step aims

_NUDGE = 1e-6  # of a leg's scale, for the Jacobian
_LINEAR = 5e-5  # the most that a nudge should move a pass or a constraint
_CORRECTIONS = 6  # after one step
_OFF_COURSE = 0.01  # of a pass's angular momentum: beyond this, what follows it tells nothing
_WIDEST_SWERVE = 0.3  # of the same, in one step
_PROJECTION_WORK = 2000  # in the units of a Budget
_LEAST_REACH = 1e-3  # scales, that a correction may always go
_HAIR = 1e-8  # scales
_STIFF = 1e6  # makes the projection's tolerance negligible on a bound
_SHORTEST_GAP = 14.0  # base ticks: those that the warp's ramp covers in the shortest gap


class Wrecked(Exception):
    """The least change to a flight wrecks it."""


def scales_of(model: Model, trial: Trial) -> Array:
    """For each free leg, a change of length that matters about as much as any other's."""
    burnt = max(math.fsum(leg.length for leg in trial.legs if leg.burns), 20.0)
    scales = []
    for leg, arc in zip(trial.legs, trial.arcs, strict=True):
        if leg.held is None:
            burn = burnt / 2 * (FINE_RATIO if leg.command in FINE_BURNS else 1)
            scales.append(min(model.radian(arc), burn if leg.burns else max(leg.length, burnt)))
    return np.array(scales)


class Tangent:
    """A `change` lengthens each free leg by so many of its `scales`. Raises Wrecked.

    `gradient` and `jacobian` are the slopes of the cost and of the constraints.
    """

    def __init__(self, model: Model, trial: Trial, scales: Array, nudges: Array | None) -> None:
        self.model, self.trial, self._scales = model, trial, scales
        self._free = [number for number, leg in enumerate(trial.legs) if leg.held is None]
        spare = [leg.length - _least(leg) for leg in trial.legs if leg.held is None]
        self._floor = -np.array(spare) / scales
        sizes = [max(norm(value), least) for value, least in trial.passes.values()]
        self._sizes = np.array(sizes).reshape(-1, 1)
        # Flown again, its closest approaches are found from the same guesses as a nudged one's.
        base = model.fly(trial.legs, trial) or trial
        nudges = np.full(len(scales), _NUDGE / 100) if nudges is None else nudges
        flown = [one for nudge in np.diag(nudges) if (one := self._lengthened(nudge))]
        if len(flown) < len(nudges):
            raise Wrecked
        self.gradient = np.array([one.cost - base.cost for one in flown]) / nudges
        self.jacobian = np.stack([one.constraints - base.constraints for one in flown], -1) / nudges
        self._turns = np.stack([self.passes(one) - self.passes(base) for one in flown], -1) / nudges
        steepest = np.abs(np.vstack((self._turns, self.jacobian))).max(axis=(0, 1))
        self.next_nudges = np.clip(_LINEAR / (steepest + 1), _NUDGE / 3000, _NUDGE)

    def passes(self, other: Trial) -> Array:
        """Another flight's passes at this one's bodies, in units of this one's, as rows of four."""
        rows = [(*other.passes.get(key, own).value, 0.0) for key, own in self.trial.passes.items()]
        passes: Array = np.array(rows).reshape(-1, 4) / self._sizes
        return passes

    def step_toward(
        self, wish: Array, metric: Array, forgiven: float, radius: float
    ) -> tuple[Array, Array] | None:
        """The step z nearest to `wish` whose change, `metric · z`, keeps within a radius and mends
        all but a share of what is broken. Also gives the constraints' multipliers.
        """
        values = _padded(self.trial.constraints, forgiven)
        box = np.full(len(wish), radius)
        within = self._limits(Linearised(values, self.jacobian), np.maximum(self._floor, -box), box)
        slopes = times(within.slopes[:, :, None, :], metric.T)
        found = self._project(wish, within._replace(slopes=slopes))
        return found and (found[0], found[1][: len(values)])

    def corrected(self, change: Array) -> Trial | None:
        """Fly a change, and chase the constraints that it broke by Broyden's method."""
        # A correction as large as its step would bring as large an error of its own.
        reach = float(np.abs(change).max()) / 3 + _LEAST_REACH
        trial, change = self._on_course(self.trial, np.zeros(len(change)), change, reach)
        slopes = self.jacobian
        for _ in range(_CORRECTIONS):
            if trial is None or trial.wins:
                break
            for forgiven in (0.0, 0.6):
                within = Linearised(_padded(trial.constraints, forgiven), slopes)
                if (fix := self._correction(change, reach, within)) is None:
                    continue
                better, mended = self._on_course(trial, change, fix, reach)
                if better and better.violation < trial.violation:
                    slopes = _broyden(slopes, fix, better.constraints - trial.constraints)
                    trial, change = better, mended
                    break
            else:
                break
        return trial

    def aimed(
        self, trial: Trial, change: Array, wanted: Array, reach: float
    ) -> tuple[Trial, Array]:
        """Correct the change that gave a trial until each pass is near the one wanted, in order."""
        turns, misses = self._turns, self.passes(trial) - wanted
        for _ in range(2 * _CORRECTIONS):
            if not len(off := np.flatnonzero(excess(misses) > _OFF_COURSE)):
                break
            count, miss = off[0] + 1, float(excess(misses)[off[0]])
            fix = self._least_squares(
                change, Linearised(misses[:count], turns[:count]), miss / reach
            )
            if (better := self._flown(change + fix)) is None:
                break
            moved = self.passes(better) - self.passes(trial)
            turns, misses = _broyden(turns, fix, moved), misses + moved
            if excess(misses)[off[0]] > 0.9 * miss:
                break
            trial, change = better, change + fix
        return trial, change

    def _on_course(
        self, trial: Trial, change: Array, more: Array, reach: float
    ) -> tuple[Trial | None, Array]:
        """Fly a further change, aimed at the passes that the linear model foresees for it."""
        flown = self._flown(change + more)
        if flown is None or flown.wins:
            return flown, change + more
        foreseen = self.passes(trial) + times(self._turns, more)
        return self.aimed(flown, change + more, foreseen, reach)

    def _least_squares(self, change: Array, misses: Linearised, damping: float) -> Array:
        """Levenberg and Marquardt's correction, which leaves alone what no leg can mend."""
        turns = misses.slopes[:, :3].reshape(-1, len(change))
        unused = change < self._floor + _HAIR
        usable = ~unused if self.trial.wins else np.full(len(change), True)
        while True:
            rows = turns * usable
            normal = times(rows[:, None, :], rows) + 4 * damping * damping * np.eye(len(rows))
            weights = solve_symmetric(normal.tolist(), misses.values[:, :3].ravel().tolist())
            fix = -times(rows.T, np.array(weights))
            if not (blocked := unused & (fix < 0)).any():
                return fix
            usable &= ~blocked

    def _correction(self, change: Array, reach: float, within: Linearised) -> Array | None:
        """Legs that a change leaves at their least stay there, if the others will do."""
        low, high = np.maximum(self._floor - change, -reach), np.full(len(change), reach)
        unused = (change < self._floor + _HAIR) & self.trial.wins
        for most in (np.where(unused, low + _HAIR, high), high)[not unused.any() :]:
            if found := self._project(np.zeros(len(change)), self._limits(within, low, most)):
                return found[0]
        return None

    def _limits(self, within: Linearised, low: Array, high: Array) -> Linearised:
        """With a box on the change, and a limit on each pass's: a move round a body looks free."""
        count = len(low)
        box = Linearised(np.zeros((2 * count, 4)), np.zeros((2 * count, 4, count)))
        box.values[:, 3] = _STIFF * np.append(low, -high)
        box.slopes[:, 3] = _STIFF * np.vstack((-np.eye(count), np.eye(count)))
        swerve = Linearised(np.zeros((len(self._turns), 4)), self._turns)
        swerve.values[:, 3] = -min(math.sqrt(abs(high.max())), _WIDEST_SWERVE)
        return Linearised(*map(np.vstack, zip(within, swerve, box, strict=True)))

    def _project(self, wish: Array, within: Linearised) -> tuple[Array, Array] | None:
        self.model.budget.spend(_PROJECTION_WORK)
        return project(wish, within, MARGIN / 3)

    def _flown(self, change: Array) -> Trial | None:
        return self._lengthened(np.maximum(change, self._floor))

    def _lengthened(self, change: Array) -> Trial | None:
        legs = list(self.trial.legs)
        for number, longer in zip(self._free, (change * self._scales).tolist(), strict=True):
            if longer:
                leg = legs[number]
                anchor = leg.anchor and Anchor(leg.anchor.centre, leg.anchor.after + longer)
                legs[number] = replace(leg, length=max(leg.length + longer, 0.0), anchor=anchor)
        return self.model.fly(tuple(legs), self.trial)


def _broyden(slopes: Array, change: Array, effect: Array) -> Array:
    """The least change to a Jacobian that would have foreseen an effect."""
    surprise = effect - times(slopes, change)
    return slopes + surprise[:, :, None] * (change / (inner(change, change) or 1.0))


def _least(leg: KeyLeg) -> float:
    return max(leg.least, _SHORTEST_GAP if leg.needs_coast else 0.0)


def _padded(constraints: Array, forgiven: float) -> Array:
    """With the margin added, less a share of whatever is then broken."""
    padded = constraints.copy()
    padded[:, 3] += MARGIN
    padded[:, 3] -= forgiven * np.maximum(excess(padded), 0.0)
    return padded
