"""A machine pilot with human timing, who knows a good route and sees no cues.

Its judgement is perfect and its hands are not. Each press and release is off by the jitter. It
steps the warp down a reaction time apart, and starts each burn from 1x. In a hurry it warps through
a long burn up to its last reaction time. After each change of keys it plans the rest afresh, and
where it has missed it corrects with the Fine key.
"""

import random
from contextlib import suppress

from game.level import Level
from game.pilot.optimiser import Criterion, KeyFlight
from game.pilot.optimiser.key_flights import flown
from game.pilot.optimiser.keys import (
    BURNS,
    COAST,
    FINE_RATIO,
    SHORTEST,
    base_ticks_of,
    coast_for,
    coasts_near,
    fine,
    holding,
)
from game.pilot.optimiser.legs import KeyLeg, KeyLegs, halves, held_of, merged, spliced, without
from game.pilot.optimiser.model import Model, Trial
from game.pilot.optimiser.rounding import last_coast
from game.pilot.optimiser.seeds import keyed
from game.pilot.optimiser.stages import FlightStage
from game.pilot.optimiser.structure import repaired
from game.pilot.optimiser.tuning import Tuner
from game.sim.command import Held
from game.sim.components import TICKS_PER_SECOND
from game.sim.physics.trajectory import OverBudget
from scripts.scripted_pilot import JITTER, REACTION

_REACTION = round(REACTION * TICKS_PER_SECOND)
_NEARLY_ALL = 0.999  # of a burn: one that is overrun keeps a last leg for its waypoints
_MOST_CHANGES = 40  # of keys, before it gives up
_WORK = 6_000_000  # on one try, in the units of a Budget


class PractisedPilot:
    def __init__(self, level: Level, aim: Criterion, route: list[Held]) -> None:
        self._level, self._model = level, Model(FlightStage(level), aim)
        self._route = None
        self._model.allow(_WORK)
        with suppress(OverBudget):
            self._route = keyed(FlightStage(level), self._model, route)

    def fly(self, seed: int) -> KeyFlight | None:
        """One try, judged by the game. None if it is lost."""
        model, plan, chance = self._model, self._route, random.Random(seed)
        model.allow(_WORK)
        with suppress(OverBudget):
            for _ in range(_MOST_CHANGES):
                if plan is None or not plan.wins:
                    break
                if all(leg.held is not None for leg in plan.legs):
                    return flown(FlightStage(self._level), held_of(plan.legs))
                error = round(chance.gauss(0.0, JITTER) * TICKS_PER_SECOND)
                plan = self._replanned(self._after_next(plan.legs, error), plan)
        return None

    def _after_next(self, legs: KeyLegs, error: int) -> KeyLegs:
        """With the first free leg flown, and let go so many ticks late."""
        at = next(number for number, leg in enumerate(legs) if leg.held is None)
        leg = legs[at]
        if not leg.burns:
            if at == len(legs) - 2:
                return last_coast(self._model, legs)
            if leg.length < SHORTEST and not leg.needs_coast:
                return merged(without(legs, at))
            held = [(COAST, max(_REACTION + error, SHORTEST))]
            if leg.length > 2 * _REACTION:
                top, previous = self._level.max_warp, 1 if at else None
                held = coasts_near(leg.length - _REACTION, top, previous, _REACTION)[-1] + held
            return spliced(legs, at, leg.fixed(held))
        top = self._model.mission.burn_warp if self._model.aim == "fast" else 1
        if top > 1 and (ticks := int((leg.length - _REACTION) / top)) >= _REACTION:
            ramp = coast_for(max(ticks + error, SHORTEST), top, 1)
            held = holding(leg.command, ramp)
            warped, rest = halves(leg, min(base_ticks_of(held) / leg.length, _NEARLY_ALL))
            return spliced(legs, at, warped.fixed(held), rest)
        if leg.command in BURNS and leg.length < SHORTEST:
            return spliced(
                legs, at, KeyLeg(fine(leg.command), leg.length * FINE_RATIO, leg.waypoints)
            )
        if leg.length < 1:
            return merged(without(legs, at))
        # The end of a burn that matters is flown with Fine: so is any burn's, to save fuel.
        early = 0
        if leg.command in BURNS and not legs[at + 1].burns:
            early = SHORTEST if self._model.aim == "cheap" else 1
        ticks = max(round(leg.length) - early + error, SHORTEST)
        tail = [KeyLeg(fine(leg.command), (leg.length - ticks) * FINE_RATIO)] * (
            early and ticks < leg.length
        )
        return spliced(legs, at, leg.fixed([(leg.command, ticks)]), *tail)

    def _replanned(self, legs: KeyLegs, before: Trial) -> Trial | None:
        model = self._model
        if (start := model.fly(legs, before)) is None:
            return None
        if (plan := Tuner(model, start, before).run(3, 1e-3)).wins:
            return plan
        # It takes a reaction time to see the miss.
        at = next((n for n, leg in enumerate(legs) if leg.held is None), len(legs) - 1)
        pause = KeyLeg(COAST, 0.0).fixed([(COAST, _REACTION)])
        late = model.fly(spliced(legs, at, pause, legs[at]), start)
        return late and repaired(model, late, before)
