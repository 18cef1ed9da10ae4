"""Moves that take the ship to another body."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.orbit.vectors import ZERO, State, Vector, add, dot, norm, scaled, sub
from game.pilot.solver.leaving import winding_moves
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.second_tries import first_leg, reaimed
from game.pilot.solver.situation import Move, Situation
from game.pilot.solver.split_burns import waste
from game.pilot.solver.trial import TrialFlight
from game.planning.approach import closest_approach, closest_on_leg, relative_state
from game.planning.conic import Conic
from game.planning.impulse import Impulse
from game.planning.targeting.b_plane import Arrival
from game.planning.targeting.constraints import (
    Constraint,
    FlybyConstraint,
    MeetingConstraint,
)
from game.planning.transfers.phasing import phasing_routes
from game.planning.transfers.window_search import Transfer, TransferProblem, WindowSearch
from game.planning.transfers.windows import TimeScales
from game.sim.components import Centre

_ROUTES = 6  # that are worth trying


@dataclass(frozen=True, slots=True)
class TransferAttempt:
    """Out of the spheres of `leaving`, around `centre`, to the body of the `arrivals`.

    `onward` prices the orbit on which a flyby leaves, where that matters. An `assist` steers it on
    to another body.
    """

    leaving: Sequence[Centre]
    centre: Centre
    arrivals: Sequence[Arrival]
    onward: Callable[[Conic], float] | None = None
    assist: Constraint | None = None

    @property
    def body(self) -> Centre:
        return self.arrivals[0].body

    def problem(self, situation: Situation) -> TransferProblem:
        origin, latest = situation.conic, situation.lasts
        leaving_cost: Callable[[Vector], float] = norm
        if self.leaving:
            origin = situation.orbit_of(self.leaving[-1], self.centre)
            leaving_cost = situation.ejection(self.leaving).cost

        def arrival_cost(excess: Vector) -> float:
            return min(arrival.cost(dot(excess, excess)) for arrival in self.arrivals)

        deadline = situation.deadline - 3 * situation.flight.tick
        return TransferProblem(
            situation.rails,
            situation.flight.world.budget,
            situation.style,
            situation.acceleration,
            self.centre,
            situation.floor(self.centre),
            origin,
            self.body,
            latest,
            deadline,
            leaving_cost,
            arrival_cost,
        )


def transfer_moves(situation: Situation, attempt: TransferAttempt) -> Iterator[Move]:
    problem = attempt.problem(situation)
    if problem.deadline <= situation.now:
        return
    windows = WindowSearch(problem)
    routes = windows.best()
    if TimeScales(problem.origin, problem.orbit).opposed:
        routes += WindowSearch(problem, backward=True).best()
    if not attempt.leaving:
        routes += phasing_routes(problem, windows.price)
    kept: list[Transfer] = []
    for route in sorted(routes, key=windows.price):
        if route.delta_v < math.inf and not any(_alike(route, other) for other in kept):
            kept.append(route)
    for rank, route in enumerate(kept[:_ROUTES]):
        first, price = route.impulses[0], windows.price(route)
        if attempt.leaving:
            first = situation.ejection(attempt.leaving).impulse(first.change, first.time, 0.0)
        loss = first.size * waste(first, situation.acceleration)
        for extra, arrival in _arrivals(problem, attempt, route)[: 3 if rank == 0 else 1]:
            yield Move(
                price + loss + extra, partial(fly_transfer, situation, attempt, route, arrival)
            )
        if rank == 0:
            yield from winding_moves(situation, first, price, route.end)
    if not attempt.leaving:
        yield from _trims(situation, attempt)


def braking_moves(
    situation: Situation, body: Centre, within: float, speed: float
) -> Iterator[Move]:
    """Stop beside a body that the ship is about to pass."""
    for leg in situation.legs:
        end = min(leg.end, situation.deadline)
        if end <= leg.start:
            continue
        time = closest_approach(leg.path, body, leg.start, math.nextafter(end, -math.inf))
        offset, drift = relative_state(leg.path, body, time)
        if norm(offset) < within and leg.primary is not None:
            state = relative_state(leg.path, leg.primary, time)
            # What is left of the drift keeps the ship's axes from spinning.
            change = scaled(drift, -max(1 - 0.5 * speed / max(norm(drift), speed), 0.0))
            guess = Impulse(
                time, state, add(state.velocity, change), situation.rails.mu(leg.primary)
            )
            yield Move(
                guess.size,
                partial(_brake, situation, guess, body, within, speed, offset, add(drift, change)),
            )
            return


def _brake(
    situation: Situation,
    guess: Impulse,
    body: Centre,
    within: float,
    speed: float,
    offset: Vector,
    drift: Vector,
) -> TrialFlight | None:
    constraint = MeetingConstraint(body, within, 0.4 * speed, offset, drift)
    manoeuvre = Manoeuvre(situation.flight.fork(), [guess], constraint)
    return manoeuvre.fly() if manoeuvre.correct() < math.inf else None


def _alike(route: Transfer, other: Transfer) -> bool:
    start, other_start = route.impulses[0].time, other.impulses[0].time
    gap = abs(start - other_start) + abs(route.end - other.end)
    return len(route.impulses) == len(other.impulses) and gap < 0.02 * (route.end - start)


def _arrivals(
    problem: TransferProblem, attempt: TransferAttempt, route: Transfer
) -> list[tuple[float, Arrival]]:
    """Each way to arrive, the best first, with what it costs beyond the route's own figure."""
    square, least = dot(route.excess, route.excess), problem.arrival_cost(route.excess)
    found = []
    for arrival in attempt.arrivals:
        extra = arrival.cost(square) - least
        if attempt.onward and arrival.mu:
            body = problem.target_at(route.end)
            leaving = State(body.position, add(body.velocity, arrival.deflected(route.excess)))
            extra += min(attempt.onward(Conic(problem.mu, route.end, leaving)), 10 * route.delta_v)
        found.append((extra, arrival))
    return sorted(found, key=lambda pair: pair[0])


def _trims(situation: Situation, attempt: TransferAttempt) -> Iterator[Move]:
    """The ship is on its way already: one small burn, now, mends the arrival."""
    leg = next((leg for leg in situation.legs[1:2] if leg.primary == attempt.body), None)
    if leg is None:
        return
    conic = situation.conic
    guess = Impulse(situation.now, conic.state, conic.state.velocity, conic.mu)
    time = closest_on_leg(leg, attempt.body)
    mu = situation.rails.mu(attempt.body)
    excess_squared = -mu * Conic(mu, time, leg.state(leg.start)).inverse_axis
    arrival = min(attempt.arrivals, key=lambda arrival: arrival.cost(excess_squared))
    fly = partial(_go, situation, [guess], arrival, time, ZERO, None)
    yield Move(arrival.cost(excess_squared), fly)


def fly_transfer(
    situation: Situation, attempt: TransferAttempt, route: Transfer, arrival: Arrival
) -> TrialFlight | None:
    """Wait for the window, take the guess afresh from where the ship really is, and go."""
    flight, first = situation.flight.fork(), route.impulses[0]
    lap = situation.ejection(attempt.leaving).lap if attempt.leaving else situation.conic.period
    burning = min(route.delta_v / situation.acceleration, 10 * lap)
    flight.coast_to(max(first.time - lap - burning, situation.now))
    if flight.mission.progress > situation.flight.mission.progress or not flight.flying:
        return situation.flight.coasted_to_goal(first.time)
    near = Situation(flight, situation.style)
    near.deadline = situation.deadline
    if near.primary != situation.primary:
        return None
    guesses = list(route.impulses)
    if attempt.leaving:
        ejection = near.ejection(attempt.leaving)
        lead = ejection.cost(first.change) / near.acceleration / 2
        guesses[0] = ejection.impulse(first.change, first.time, lead)
        if len(guesses) == 1:  # A burn halfway, in case the corrector has a use for one.
            time = (max(first.time, guesses[0].time) + route.end) / 2
            state = Conic(first.mu, first.time, first.after).at(time)
            guesses.append(Impulse(time, state, state.velocity, first.mu))
    elif near.now > situation.now:  # Other bodies have put the ship ahead or behind.
        time = near.conic.passage(first.state.position, max(first.time - lap / 2, near.now))
        guesses[0] = replace(first, time=time if time < math.inf else first.time)
    last = Impulse(route.end, route.arrival, route.arrival.velocity, first.mu)
    go = partial(_go, near, arrival=arrival, assist=attempt.assist)
    if flown := go(guesses, end=route.end, excess=route.excess, last=last):
        return flown
    if len(route.impulses) > 1:
        return first_leg(near, guesses)
    if (better := reaimed(near, guesses[0], arrival, route.end)) is None:
        return None
    first, last, excess = better
    return go([first], end=last.time, excess=excess, last=last, exact=True)


def _go(
    situation: Situation,
    guesses: list[Impulse],
    arrival: Arrival,
    end: float,
    excess: Vector,
    last: Impulse | None,
    assist: Constraint | None = None,
    exact: bool = False,
) -> TrialFlight | None:
    """`last` is the ship at the target, where it is then moving by `excess`.

    An `exact` first guess arrives already, as an instant burn.
    """
    constraint: Constraint
    start, marker = situation.flight, False
    if arrival.mu or last is None:
        span = min(end - guesses[0].time, 2 * math.pi * last.pace if last else math.inf)
        late = end + 0.5 * span
        due = math.inf
        if late > situation.deadline:
            due = min(end, situation.deadline - 0.01 * span)
        wide = arrival.widest - arrival.periapsis
        room = (2, 0.5 * wide / arrival.tolerance) if wide > 0 else (0, 0.0)
        constraint = FlybyConstraint(arrival, end - 0.6 * span, late, room, due)
    else:
        marker = arrival.speed == math.inf
        room = (3, arrival.widest / arrival.tolerance) if arrival.widest else (0, 0.0)
        drift = scaled(excess, min(0.5 * arrival.speed / max(norm(excess), 1e-300), 0.5))
        constraint = MeetingConstraint(
            arrival.body, arrival.tolerance, 0.3 * arrival.speed, ZERO, drift, room
        )
        stopped = last.velocity if marker else add(sub(last.velocity, excess), drift)
        guesses = [*guesses, replace(last, velocity=stopped)]
    manoeuvre = Manoeuvre(start.fork(), guesses, constraint, marker)
    if not manoeuvre.flight.flying:
        return manoeuvre.flight
    manoeuvre.match_energies()
    if exact:
        manoeuvre.match_instant_burn(end)
    if manoeuvre.correct() > 1:
        return None
    if assist:
        manoeuvre.retarget(assist)
    else:
        manoeuvre.economise()
    flight = manoeuvre.fly()
    if not flight.flying or (flight.mission.progress > start.mission.progress and not arrival.mu):
        return flight
    if not arrival.mu:
        return flight.coasted_to_goal(manoeuvre.time + flight.tick) or flight
    return _coasted_in(flight, arrival.body, manoeuvre.time)


def _coasted_in(flight: TrialFlight, body: Centre, closest: float) -> TrialFlight:
    """The flight as it enters a body's sphere; at the closest approach if it never does."""
    probe = flight.fork()
    probe.coast_to(closest + flight.tick)
    if probe.mission.outcome == "won":
        return probe
    name = flight.world.rails.name(body)
    news = probe.mission.events[len(flight.mission.events) :]
    entries = [event.time for event in news if event.type == "enter" and event.body == name]
    if not entries:
        return flight.coasted_to_goal(closest + flight.tick) or flight
    flight.coast_to(entries[-1])
    return flight
