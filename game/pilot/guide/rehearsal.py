"""Tries the ways to a win on a copy of the flight, to choose the one that is cued."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from game.level import Burn
from game.orbit.vectors import ZERO, scaled
from game.pilot.guide.cue import Cue, direction_of, obedient_throttle
from game.pilot.guide.cued_plan import CuedPlan
from game.pilot.guide.rule_guide import RuleGuide, no_advice
from game.pilot.job import Progress
from game.pilot.proximity.zones import Proximity
from game.pilot.solver.solution import search_from
from game.pilot.solver.surface.launch import insert
from game.pilot.solver.trial import Firing, TrialFlight
from game.planning.conic import pace
from game.planning.descent.ascent import Insertion
from game.planning.numerics import BREAKDOWN
from game.sim.command import FULL, Command
from game.sim.mission.targets import Approach
from game.sim.physics.trajectory import OverBudget

_MOST_CUES = 250  # that a rehearsal reads for each objective
_MOST_WORK = 1_500_000  # of a rehearsal, in the units of a Budget
_QUICK_WORK = 60_000  # of one that a frame can wait for
_RESERVE = 0.04  # of the fuel left, which the rules must leave unspent
_STRIDE = 0.7  # of a burn or a wait, that is flown between two looks


@dataclass(frozen=True, slots=True)
class RehearsalResult:
    """With no `plan`, the rules are cued, unless they too are known to fail.

    `hopeless_at` is the mission's progress when a search last found nothing that the tank holds.
    """

    plan: CuedPlan | None = None
    searched: bool = False
    rules_win: bool = False
    runs_dry: bool = False
    hopeless_at: int | None = None


def review(
    start: TrialFlight,
    rest: Sequence[Firing],
    route: Sequence[Burn],
    lead: float,
    last: RehearsalResult,
    progress: Progress,
) -> RehearsalResult:
    """The `rest` of the last plan if it still wins, else the rules, else a search.

    The search begins from a `route`, if there is one. Otherwise it leaves the ship alone for
    `lead`. Only it reports any progress.
    """
    try:
        return _review(start, rest, route, lead, last, progress)
    except BREAKDOWN:
        return RehearsalResult(hopeless_at=start.mission.progress)


def _review(
    start: TrialFlight,
    rest: Sequence[Firing],
    route: Sequence[Burn],
    lead: float,
    last: RehearsalResult,
    progress: Progress,
) -> RehearsalResult:
    start.watch(lambda: progress(0.0))
    if last.searched and (kept := _replayed(start, rest)):
        return RehearsalResult(CuedPlan.of(start, kept), searched=True)
    if route and (routed := _replayed(start, _firings_of(start, route))):
        return RehearsalResult(CuedPlan.of(start, routed), searched=True)
    fuel = start.tank - start.need
    ruled = _by_the_rules(start, _MOST_WORK)
    won = ruled.mission.outcome == "won"
    if _is_won_with_reserve(start, ruled):
        return RehearsalResult(rules_win=True)
    runs_dry = ruled.need > start.tank
    if last.hopeless_at == start.mission.progress:
        return RehearsalResult(runs_dry=runs_dry or last.runs_dry, hopeless_at=last.hopeless_at)
    later = start.fork() if route else _start_of_search(start, rest, lead)
    best = search_from(later, True, route, progress).best
    if won and not runs_dry and (best is None or best.need > ruled.need - _RESERVE * fuel):
        return RehearsalResult(rules_win=True)
    if best is None or best.need > start.tank:
        return RehearsalResult(
            runs_dry=runs_dry or best is not None, hopeless_at=start.mission.progress
        )
    return RehearsalResult(CuedPlan.of(start, best), searched=True)


def _start_of_search(start: TrialFlight, rest: Sequence[Firing], lead: float) -> TrialFlight:
    """An ascent is first finished as it was planned, since no search takes one up half way."""
    law = rest[0].steering if rest else None
    if isinstance(law, Insertion) and insert(flight := start.fork(), law):
        return flight
    flight = start.fork()
    flight.coast_to(start.now + lead)
    return flight


def plainly_won_by_the_rules(start: TrialFlight) -> bool:
    """True only where `review` would choose the rules. It gives up within a few frames' work."""
    try:
        return _is_won_with_reserve(start, _by_the_rules(start, _QUICK_WORK))
    except BREAKDOWN:
        return False


def _is_won_with_reserve(start: TrialFlight, flight: TrialFlight) -> bool:
    allowed = start.tank - _RESERVE * (start.tank - start.need)
    return flight.mission.outcome == "won" and flight.need <= allowed


def _firings_of(start: TrialFlight, route: Sequence[Burn]) -> list[Firing]:
    flight = start.fork()
    for burn in route:
        flight.burn(burn)
    return flight.firings


def _replayed(start: TrialFlight, firings: Sequence[Firing]) -> TrialFlight | None:
    """The flight to its win, if these same burns still lead to one."""
    flight = start.fork()
    for firing in firings:
        flight.fire(firing)
    flight.cut_engine()
    while flight.flying and (legs := flight.readout().forecast.legs):
        if (met := flight.coasted_to_goal(legs[-1].end + flight.tick)) is None:
            break
        flight = met
    return flight if flight.mission.outcome == "won" and flight.need <= start.tank else None


def _suits_the_rules(flight: TrialFlight) -> bool:
    """They choose no order in a group, keep no station, and know no docking keys."""
    if any(goal.hold and isinstance(goal.target, Approach) for goal in flight.mission.remaining):
        return False
    proximity = Proximity(flight.world)
    proximity.see(flight.readout())
    return proximity.berth is None and len(flight.mission.open) < 2


def _by_the_rules(start: TrialFlight, work: int) -> TrialFlight:
    """The flight as far as the rules take it, in long strides and on a bottomless tank."""
    if not _suits_the_rules(start):
        return start
    flight = start.fork()
    world, acceleration = flight.world, flight.mission.acceleration
    guide, last = RuleGuide(acceleration, no_advice, refuels=True), Cue()
    world.budget.limit = world.budget.used + work
    try:
        for _ in range(_MOST_CUES * len(flight.mission.remaining)):
            if not flight.flying or flight.need > start.tank or acceleration <= 0:
                break
            readout = flight.readout()
            cue = guide.cue(readout)
            throttle, last = obedient_throttle(cue, last, acceleration * flight.tick), cue
            if cue.action and throttle:
                lasts = min(
                    _STRIDE * cue.delta_v / acceleration, pace(readout.state, readout.mu) / 4
                )
                x, y, z = map(math.ceil, scaled(direction_of(cue.action), throttle * FULL))
                flight.hold(Command(x, y, z), max(int(lasts / flight.tick), 1))
            elif readout.thrust != ZERO or cue.time <= flight.now:
                flight.cut_engine()
            elif cue.time < math.inf:
                leg = readout.forecast.legs[0]
                far = cue.countdown > pace(readout.state, readout.mu)
                until = flight.now + _STRIDE * cue.countdown if far else cue.time
                flight.coast_to(min(until, leg.end + flight.tick if leg.ending else math.inf))
            else:
                break
    except OverBudget:
        pass  # It has not won.
    finally:
        world.budget.limit = math.inf
    return flight
