"""Fixes the legs to whole ticks one by one, and tunes the rest again after each."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from game.pilot.optimiser.keys import (
    BURNS,
    FINE_RATIO,
    SHORTEST,
    base_ticks_of,
    coast_for,
    coast_ticks,
    coasts_near,
    fine,
    holding,
)
from game.pilot.optimiser.legs import KeyLeg, KeyLegs, merged, spliced, without
from game.pilot.optimiser.model import Model, Trial
from game.pilot.optimiser.structure import REPAIRS, repaired
from game.pilot.optimiser.tuning import Tuner
from game.sim.command import Held

_MOST_CHOICES = 80
_MOST_REPAIRED = 3  # of the choices for one leg
_STEPS = 6  # of tuning after a choice
_ENOUGH = 3e-4
# A choice that costs no more than this is taken at once: in ticks, or ticks of thrust.
# Once the work is spent, so is one that costs ten times as much.
_NEGLIGIBLE = {"fast": 1.0, "cheap": 0.03}


def rounded(model: Model, trial: Trial, burns_first: bool) -> Trial | None:
    """A win with every leg fixed, or None if one could not be kept up.

    With `burns_first`, a burn is fixed before the coast to it, which then makes up for it.
    """
    tries = Counter[int]()  # at a repair, by the number of legs that were fixed
    for _ in range(_MOST_CHOICES):
        if all(leg.held is not None for leg in trial.legs):
            return trial
        options = _tuned_choices(model, trial, burns_first)
        fixed = sum(leg.held is not None for leg in trial.legs)
        chosen = options[0] if options else None
        while not (chosen and chosen.wins):
            if tries[fixed] == len(REPAIRS):
                return None
            mended = (
                repaired(model, option, trial, tries[fixed]) for option in options[:_MOST_REPAIRED]
            )
            chosen = next((option for option in mended if option.wins), None)
            tries[fixed] += 1
        trial = chosen
    return None


def _tuned_choices(model: Model, trial: Trial, burns_first: bool) -> list[Trial]:
    """The best first. None is tried after one that wins at next to no cost."""
    options = []
    for legs in _choices(model, trial.legs, burns_first):
        if start := model.fly(legs, trial):
            tuner = Tuner(model, start, trial)
            found = tuner.to_a_win(_STEPS) if model.tired else tuner.run(_STEPS, _ENOUGH)
            options.append(found)
            negligible = _NEGLIGIBLE[model.aim] * (10 if model.tired else 1)
            if found.wins and found.cost < trial.cost + negligible:
                break
    return sorted(options, key=lambda option: option.rank)


def _choices(model: Model, legs: KeyLegs, burns_first: bool) -> Iterator[KeyLegs]:
    """The ways to settle a leg that is too short for keys, or else the first free one."""
    free = [number for number, leg in enumerate(legs) if leg.held is None]
    short = [number for number in free if not legs[number].least and _is_short(legs, number)]
    if short:
        yield from _for_short(legs, min(short, key=lambda number: legs[number].length))
        return
    number = free[0]
    unwarped = [at for at in free[:2] if legs[at].burns and model.mission.burn_warp == 1]
    if unwarped and (burns_first or unwarped[0] == number):
        yield from _for_burn(legs, unwarped[0])
    else:
        yield from _for_warped(model, legs, number)


def _is_short(legs: KeyLegs, number: int) -> bool:
    leg = legs[number]
    return leg.length < SHORTEST and (leg.burns or number < len(legs) - 2)


def _for_short(legs: KeyLegs, number: int) -> Iterator[KeyLegs]:
    leg = legs[number]
    optional = not leg.needs_coast
    if optional and leg.length < 1:
        yield merged(without(legs, number))
    if leg.command in BURNS:
        longer = max(leg.length * FINE_RATIO, SHORTEST)
        yield spliced(
            legs, number, KeyLeg(fine(leg.command), longer, leg.waypoints, least=SHORTEST)
        )
    if leg.length > 1 or leg.command not in BURNS:
        yield spliced(legs, number, replace(leg, length=SHORTEST, least=SHORTEST))
    if optional and leg.length >= 1:
        yield merged(without(legs, number))


def _for_burn(legs: KeyLegs, number: int) -> Iterator[KeyLegs]:
    leg = legs[number]
    if leg.length < SHORTEST + 0.5:
        yield merged(without(legs, number))
    whole = max(math.floor(leg.length + 1e-6), SHORTEST)
    for ticks in sorted((whole, whole + 1), key=lambda ticks: abs(ticks - leg.length)):
        yield spliced(legs, number, leg.fixed([(leg.command, ticks)]))
    whole = math.floor(leg.length - SHORTEST / FINE_RATIO)
    if leg.command in BURNS and whole >= SHORTEST:
        yield _with_fine_tail(legs, number, [(leg.command, whole)])


def _for_warped(model: Model, legs: KeyLegs, number: int) -> Iterator[KeyLegs]:
    """For a coast, or a burn in a level that allows warp under thrust."""
    leg, mission = legs[number], model.mission
    top = mission.burn_warp if leg.burns else mission.max_warp
    previous = _warp_before(model, legs, number)
    if number == len(legs) - 2 and not leg.burns:
        yield last_coast(model, legs)
        return
    ways = coasts_near(leg.length, top, previous)
    if model.aim == "cheap":
        ways = ways[-1:]
    for way in ways + [coasts_near(leg.length + by, top, previous)[-1] for by in (-1, 1)]:
        yield spliced(legs, number, leg.fixed(holding(leg.command, way)))
    if leg.command in BURNS and leg.length > SHORTEST + 1:
        way = coasts_near(leg.length - 1, top, previous)[-1]
        yield _with_fine_tail(legs, number, holding(leg.command, way))


def _with_fine_tail(legs: KeyLegs, number: int, held: list[Held]) -> KeyLegs:
    """A burn fixed a little short, with the rest of it left to the Fine key."""
    leg = legs[number]
    rest = max((leg.length - base_ticks_of(held)) * FINE_RATIO, SHORTEST)
    return merged(
        spliced(legs, number, leg.fixed(held), KeyLeg(fine(leg.command), rest, least=SHORTEST))
    )


def last_coast(model: Model, legs: KeyLegs) -> KeyLegs:
    """With the coast that ends the flight fixed at top warp, as nothing after it must be timed."""
    number = len(legs) - 2
    top, previous = model.mission.max_warp, _warp_before(model, legs, number)
    held = coast_for(math.ceil(coast_ticks(legs[number].length, top, previous)), top, previous)
    return spliced(legs, number, replace(legs[number], held=tuple(held)))


def _warp_before(model: Model, legs: KeyLegs, number: int) -> int | None:
    before = legs[number - 1].held if number else None
    return before[-1][0].warp if before else 1 if number else model.previous_warp
