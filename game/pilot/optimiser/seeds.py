"""Turns any winning flight into legs that keys could hold, with a waypoint for each goal."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, takewhile

import numpy as np

from game.orbit.frames import orbit_axes
from game.orbit.vectors import ZERO, Vector, blend, dot, norm, scaled
from game.pilot.optimiser.arcs import number_at
from game.pilot.optimiser.keys import BURNS, COAST, LIFTS, SHARES, SHORTEST, pressed
from game.pilot.optimiser.legs import END, KeyLeg, KeyLegs, Milestone, merged, until, without
from game.pilot.optimiser.margins import excess, needs_coast
from game.pilot.optimiser.model import Model, Trial
from game.pilot.optimiser.stages import FlightStage, Itinerary
from game.pilot.optimiser.surface.touchdown import aimed_at
from game.pilot.optimiser.tuning import Tuner
from game.planning.numerics import total
from game.sim import World
from game.sim.command import FULL, Command, Held
from game.sim.components import Fuel
from game.sim.mission.state import Event
from game.sim.mission.targets import Approach, Target, Touchdown
from game.sim.stepping import mission_of, step

_LEAST_SHARE = 0.02
_LONGEST_GAP = 12  # times the shorter of the pulses beside it
_THROTTLED = 0.8  # of full thrust: a burn that is weaker keeps its length at first


def keyed(
    stage: FlightStage, model: Model, held: list[Held], to_ground: bool = True
) -> Trial | None:
    """A win on the keys that follows these commands. None if they lose, or keys cannot follow.

    Unless `to_ground`, a landing that ends the stage is only aimed at.
    """
    world = stage.world()
    mission = mission_of(world)
    earlier, legs = len(mission.events), []
    for command, ticks in held:
        before = world.base_ticks
        step(world, command, ticks)
        if world.base_ticks > before:
            legs.append(KeyLeg(command._replace(warp=1), world.base_ticks - before))
    if mission.outcome != "won" or not legs:
        return None
    events, goals = mission.events[earlier:], stage.met_by(held)
    points, flight = _milestones(world, events, goals), merged(tuple(legs))
    if isinstance(goal := goals[-1].target, Touchdown):
        landings = (event.time for event in reversed(events) if event.type == "land")
        end = next(landings, world.time)
        if not to_ground:
            end, stand_ins = aimed_at(stage, held, goal.centre)
            if not stand_ins:
                return None
            points[-1:] = [(end, point) for point in stand_ins]
        flight = until(flight, (end - stage.world().time) / model.tick)
    if not (trial := model.fly((*flight, END))):
        return None
    exact = model.fly(_with_waypoints(model, model.anchored(trial), points), trial)
    start = exact and model.fly((*_averaged(model, exact), exact.legs[-1]), exact)
    return exact and start and _onto_keys(model, Tuner(model, start, exact).to_a_win(), exact)


def _milestones(
    world: World, events: list[Event], goals: Itinerary
) -> list[tuple[float, Milestone]]:
    """With the time at which each was met."""
    points, left = [], iter(goals)
    for event in events:
        if event.type == "fuel":
            pickup = world.get(event.source, Fuel)
            point = Milestone(Approach(event.source, pickup.within), fuel=pickup.delta_v)
            points.append((event.time, point))
        elif event.type == "objective":
            goal = next(left)
            hold = 0.0 if isinstance(goal.target, Touchdown) else goal.hold  # It only has to stand.
            points.append((event.time - hold + 1e-6 * hold, Milestone(goal.target, hold=hold)))
    return points


def _miss(model: Model, trial: Trial, target: Target, time: float) -> float:
    arc = trial.arcs[number_at(trial.arcs, time)]
    return float(excess(np.array([*model.constraints(target, arc, time)])).max())


def _with_waypoints(model: Model, trial: Trial, points: list[tuple[float, Milestone]]) -> KeyLegs:
    """A goal that still holds when the next is met waits until then, which frees the way there."""
    legs, later, coasting = list(trial.legs), trial.arcs[-1].start, True
    for time, point in reversed(points):
        target = point.target
        waits = (coasting or not needs_coast(target)) and _miss(model, trial, target, later) <= 0
        if time == points[-1][0] or (waits and not (point.fuel or point.hold)):
            time = later
        number = number_at(trial.arcs, time)
        point = point._replace(share=trial.arcs[number].share(time))
        legs[number] = replace(legs[number], waypoints=(point, *legs[number].waypoints))
        later, coasting = time, not legs[number].burns
    return tuple(legs)


def _averaged(model: Model, trial: Trial) -> Iterator[KeyLeg]:
    """Each stretch of a burn with one main key, as one leg on the orbit's axes."""
    saved = 0.0  # base ticks, which the next coast makes up
    lifted = sum(arc.from_ground for arc in trial.arcs[:-1])
    while lifted and trial.legs[lifted].command in LIFTS:
        lifted += 1
    yield from (replace(leg, least=SHORTEST * leg.burns) for leg in trial.legs[:lifted])
    flown = zip(_main_keys(trial.legs), trial.legs[:-1], trial.arcs, strict=False)
    for key, group in groupby(islice(flown, lifted, None), key=lambda entry: entry[0]):
        run = [entry[1:] for entry in group]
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


def _main_keys(legs: KeyLegs) -> list[tuple[int, bool] | None]:
    """None for a coast. A gap between the pulses of a steered burn is a part of that burn."""
    keys = [_main_key(leg) for leg in legs]
    for at in range(1, len(legs) - 1):
        if keys[at] is None and legs[at - 1].command.surface and legs[at + 1].command.surface:
            sides = legs[max(at - 2, 0) : at], legs[at + 1 : at + 3]
            pulse = min(total(leg.length for leg in side if leg.burns) for side in sides)
            if legs[at].length < _LONGEST_GAP * pulse:
                keys[at] = keys[at - 1]
    return keys


def _main_key(leg: KeyLeg) -> tuple[int, bool] | None:
    throttle = leg.command[:3]
    axis = max(range(3), key=lambda axis: abs(throttle[axis]))
    return (axis, throttle[axis] > 0) if leg.burns else None


def _onto_keys(model: Model, trial: Trial, like: Trial) -> Trial | None:
    """Hand the burns over to the keys: all at once, or else by shares that keep the win."""
    share = 1.0
    while share > _LEAST_SHARE and not model.tired:
        start = model.fly(_handed_over(trial.legs, share), trial)
        if not (start and (found := Tuner(model, start, like).to_a_win()).wins):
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
        elif leg.burns and leg.command not in (*BURNS, *LIFTS):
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
        if not legs[number].length and legs[number].command not in (COAST, *BURNS, *LIFTS):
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
