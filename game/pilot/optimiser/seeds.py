"""Turns any winning flight into legs that keys could hold, with a waypoint for each goal."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

import numpy as np

from game.level import Level
from game.orbit.frames import orbit_axes
from game.orbit.vectors import ZERO, Vector, blend, dot, norm, scaled
from game.pilot.optimiser.arcs import number_at
from game.pilot.optimiser.descent import Descent
from game.pilot.optimiser.keys import BURNS, COAST, SHARES, pressed
from game.pilot.optimiser.legs import END, KeyLeg, KeyLegs, Milestone, merged, without
from game.pilot.optimiser.margins import excess, needs_coast
from game.pilot.optimiser.model import Model, Trial
from game.planning.numerics import total
from game.sim.command import FULL, Command, Held
from game.sim.components import Fuel
from game.sim.mission.objectives import Objective
from game.sim.mission.targets import Approach, Target
from game.sim.stepping import mission_of, step

_LEAST_SHARE = 0.02
_THROTTLED = 0.8  # of full thrust: a burn that is weaker keeps its length at first


def keyed(level: Level, model: Model, held: list[Held]) -> Trial | None:
    """A win on the keys that follows these commands. None if they lose, or keys cannot follow."""
    world = level.world()
    mission = mission_of(world)
    objectives = [single for goal in mission.objectives for single in goal.singles()]
    legs = []
    for command, ticks in held:
        before = world.base_ticks
        step(world, command, ticks)
        if world.base_ticks > before:
            legs.append(KeyLeg(command._replace(warp=1), world.base_ticks - before))
    if (
        mission.outcome != "won"
        or not legs
        or not (trial := model.fly((*merged(tuple(legs)), END)))
    ):
        return None
    points: list[tuple[float, Milestone]] = []
    for event in mission.events:
        if event.type == "fuel":
            pickup = world.get(event.source, Fuel)
            points.append(
                (event.time, Milestone(Approach(event.source, pickup.within), fuel=pickup.delta_v))
            )
        elif event.type == "objective":
            goal = _met(model, trial, objectives, event.time)
            points.append(
                (event.time - goal.hold + 1e-6 * goal.hold, Milestone(goal.target, hold=goal.hold))
            )
    exact = model.fly(_with_waypoints(model, model.anchored(trial), points), trial)
    start = exact and model.fly((*_averaged(model, exact), exact.legs[-1]), exact)
    return exact and start and _onto_keys(model, Descent(model, start, exact).to_a_win(), exact)


def _miss(model: Model, trial: Trial, target: Target, time: float) -> float:
    arc = trial.arcs[number_at(trial.arcs, time)]
    return float(excess(np.array([*model.constraints(target, arc, time)])).max())


def _met(model: Model, trial: Trial, objectives: list[Objective], time: float) -> Objective:
    """Take from `objectives` the one that was met at a time."""
    found = min(objectives, key=lambda goal: max(_miss(model, trial, goal.target, time), 0.01))
    if len(objectives) > 1:
        objectives.remove(found)
    return found


def _with_waypoints(model: Model, trial: Trial, points: list[tuple[float, Milestone]]) -> KeyLegs:
    """A goal that still holds when the next is met waits until then, which frees the way there."""
    legs, later, coasting = list(trial.legs), trial.arcs[-1].start, True
    for count, (time, point) in enumerate(reversed(points)):
        target = point.target
        waits = (coasting or not needs_coast(target)) and _miss(model, trial, target, later) <= 0
        if count == 0 or (waits and not (point.fuel or point.hold)):
            time = later
        number = number_at(trial.arcs, time)
        point = point._replace(share=trial.arcs[number].share(time))
        legs[number] = replace(legs[number], waypoints=(point, *legs[number].waypoints))
        later, coasting = time, not legs[number].burns
    return tuple(legs)


def _averaged(model: Model, trial: Trial) -> Iterator[KeyLeg]:
    """Each stretch of a burn with one main key, as one leg on the orbit's axes."""
    saved = 0.0  # base ticks, which the next coast makes up
    flown = zip(trial.legs[:-1], trial.arcs, strict=False)
    for key, group in groupby(flown, key=lambda pair: _main_key(pair[0])):
        run = list(group)
        if key is None:
            coast = merged(tuple(replace(leg, command=COAST) for leg, _ in run))[0]
            yield replace(coast, length=coast.length + saved)
            saved = 0.0
            continue
        push = ZERO
        for leg, arc in run:
            middle = (arc.start + arc.end) / 2
            axes = orbit_axes(*arc.path.state(middle)[1])
            a, b, c = (dot(arc.path.push(middle), axis) for axis in axes)
            push = blend(push, 1.0, (a, b, c), leg.length / model.mission.acceleration)
        took = total(leg.length for leg, _ in run)
        length = took if norm(push) < _THROTTLED * took else norm(push)
        unit = took if length == took else max(map(abs, push))
        x, y, z = (round(part) for part in scaled(push, FULL / (unit or 1.0)))
        burn = merged(tuple(replace(leg, command=Command(x, y, z)) for leg, _ in run))[0]
        saved += took - length
        yield replace(burn, length=length)


def _main_key(leg: KeyLeg) -> tuple[int, bool] | None:
    throttle = leg.command[:3]
    axis = max(range(3), key=lambda axis: abs(throttle[axis]))
    return (axis, throttle[axis] > 0) if leg.burns else None


def _onto_keys(model: Model, trial: Trial, like: Trial) -> Trial | None:
    """Hand the burns over to the keys: all at once, or else by shares that keep the win."""
    share = 1.0
    while share > _LEAST_SHARE and not model.tired:
        start = model.fly(_handed_over(trial.legs, share), trial)
        if not (start and (found := Descent(model, start, like).to_a_win()).wins):
            share /= 3
        elif share == 1:
            return found
        else:
            trial, like, share = found, found, min(3 * share, 1.0)
    return None


def _handed_over(legs: KeyLegs, share: float) -> KeyLegs:
    """A share of each burn that keys cannot give is flown by those that give the same push."""
    result: list[KeyLeg] = []
    late = 0.0  # base ticks, which the next coast makes up
    for leg in legs:
        if leg.burns and norm(leg.command.thrust(1.0)) < _THROTTLED:
            # Full thrust comes last, as in a landing: braking too soon would end in a hover.
            presses = list(_presses(leg.command.thrust(leg.length * share)))
            idle = max(leg.length * share - total(press.length for press in presses), 0.0)
            result += (KeyLeg(COAST, idle), replace(leg, length=leg.length * (1 - share)), *presses)
        elif leg.burns and leg.command not in BURNS:
            for press in _presses(leg.command.thrust(leg.length * share)):
                late += press.length
                _add_press(result, press)
            late -= leg.length * share
            result.append(replace(leg, length=leg.length * (1 - share)))
        elif leg.burns or leg.held is not None:
            result.append(leg)
        else:
            result.append(replace(leg, length=max(leg.length - late, leg.length / 2)))
            late = 0.0
    legs = tuple(result)
    for number in reversed(range(len(legs) - 1)):
        if not legs[number].length and legs[number].command not in (COAST, *BURNS):
            legs = without(legs, number)
    return merged(legs)


def _add_press(legs: list[KeyLeg], press: KeyLeg) -> None:
    """To the same keys earlier in the burn that `legs` end with, or else after them."""
    for at in takewhile(lambda at: legs[at].burns, reversed(range(len(legs)))):
        if legs[at].command == press.command:
            legs[at] = replace(legs[at], length=legs[at].length + press.length)
            return
    legs.append(press)


def _presses(push: Vector) -> Iterator[KeyLeg]:
    """One, two and three keys, held for as long as adds up to a push in ticks of full thrust."""
    order = sorted(range(3), key=lambda axis: -abs(push[axis]))
    sizes, keys = [*(abs(push[axis]) for axis in order), 0.0], [0, 0, 0]
    for count, axis in enumerate(order):
        keys[axis] = 1 if push[axis] > 0 else -1
        if (length := (sizes[count] - sizes[count + 1]) * FULL / SHARES[count]) > 0:
            yield KeyLeg(pressed(*keys), length)
