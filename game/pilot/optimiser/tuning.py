"""Tunes the lengths of the free legs by sequential quadratic programming.

Each step goes downhill within the linearised constraints, and is then brought back inside the real
ones. So once a flight wins, every later one does.
"""

import math

import numpy as np

from game.orbit.vectors import Array
from game.pilot.optimiser.model import Model, Trial
from game.pilot.optimiser.projection import inner, times
from game.pilot.optimiser.tangent import Tangent, Wrecked, scales_of
from game.planning.numerics import clamp

_FIRST_REACH = 5.0  # of the metric, so that the first steps are limited by the trust region
_FIRST_RADIUS = 0.1  # of the trust region, in scales
_LEAST_RADIUS = 1e-4


class Tuner:
    """`trial` is the best flight so far.

    One that does not win is first steered to the passes of a flight `like` it that did.
    """

    def __init__(self, model: Model, trial: Trial, like: Trial | None = None) -> None:
        self.model = model
        self.trial = model.anchored(trial)
        self._like = like
        self._scales = scales_of(model, self.trial)
        self._unit = trial.cost or 1.0
        self._multipliers = np.zeros_like(trial.constraints)
        # Times its own transpose, this is the BFGS estimate of the inverse Hessian.
        self._metric = np.eye(len(self._scales)) * _FIRST_REACH
        self._radius = _FIRST_RADIUS

    def run(self, steps: int, enough: float = 2e-5) -> Trial:
        """Stops early after two steps that each gain less than `enough` of the cost."""
        idle, last, nudges = 0.0, None, None
        for _ in range(steps if len(self._scales) else 0):
            before = self.trial
            if before.wins and enough == math.inf:
                break
            try:
                tangent = Tangent(self.model, before, self._scales, nudges)
            except Wrecked:
                break
            nudges = tangent.next_nudges
            if not before.wins:
                if not (self._steer(tangent) or self._restore(tangent)):
                    break
                stuck = self.trial.violation > 0.9 * before.violation and not self._like
                idle = idle + 0.5 if stuck else 0.0
            else:
                if last:
                    self._learn(last[0], self._tilt(tangent) - last[1])
                if (step := self._improve(tangent)) is None:
                    break
                last = step, self._tilt(tangent)
                idle = idle + 1 if before.cost - self.trial.cost < enough * self._unit else 0.0
            if idle >= 2 or (self.model.tired and self.trial.wins):
                break
        return self.trial

    def to_a_win(self, steps: int = 10) -> Trial:
        """Mend the flight, and go no further."""
        return self.run(steps, enough=math.inf)

    def lagrangian(self, trial: Trial) -> float:
        """The cost of a flight with other legs, with its waypoints and rules priced in."""
        shared = len(trial.constraints) - sum(len(arc.clearance) for arc in trial.arcs)
        priced = inner(self._multipliers[:shared], trial.constraints[:shared])
        return trial.cost + self._unit * priced

    def _tilt(self, tangent: Tangent) -> Array:
        """The Lagrangian's gradient."""
        flat = tangent.jacobian.reshape(-1, len(self._scales))
        tilt: Array = tangent.gradient / self._unit + times(flat.T, self._multipliers.ravel())
        return tilt

    def _improve(self, tangent: Tangent) -> Array | None:
        """Take a step that lowers the cost and still wins, and return it."""
        wish = -times(self._metric.T, tangent.gradient / self._unit)
        while self._radius > _LEAST_RADIUS:
            if found := tangent.step_toward(wish, self._metric, 1.0, self._radius):
                step, self._multipliers = found
                if inner(wish, step) < 1e-8:
                    return None
                change = times(self._metric, step)
                size = float(np.abs(change).max())
                if self._accept(tangent.corrected(change)):
                    self._radius = min(max(self._radius, 2 * size), 1.0)
                    return step
                self._radius = clamp(size, self._radius / 4, self._radius)
            self._radius /= 3
            if self.model.tired:
                break
        return None

    def _steer(self, tangent: Tangent) -> bool:
        before = self.trial
        for reach in (0.01, 0.3):
            if self._like and self.trial is before:
                wanted = tangent.passes(self._like)
                self.trial = tangent.aimed(before, 0 * self._scales, wanted, reach)[0]
        if self.trial is before:
            self._like = None
        return self.trial is not before

    def _restore(self, tangent: Tangent) -> bool:
        """Take a damped Newton step toward a win."""
        for forgiven in (0.0, 0.6, 0.9, 0.98):
            found = tangent.step_toward(0 * self._scales, np.eye(len(self._scales)), forgiven, 1.0)
            if found and self._accept(tangent.corrected(found[0])):
                return True
        return False

    def _accept(self, trial: Trial | None) -> bool:
        if trial is None or trial.rank >= self.trial.rank:
            return False
        self.trial = trial
        return True

    def _learn(self, step: Array, change: Array) -> None:
        """Powell's damped BFGS update, for a step and the change that it made in the gradient."""
        change = times(self._metric.T, change)
        length, curve = inner(step, step), inner(step, change)
        if curve < 0.2 * length:
            share = 0.8 * length / (length - curve)
            change, curve = share * change + (1 - share) * step, 0.2 * length
        if length * curve > 0:
            twist = step / math.sqrt(length * curve) - change / curve
            self._metric = self._metric + np.outer(times(self._metric, step), twist)
