"""The cheapest window as a plan: its instant burn becomes the burns of a real engine."""

import math
from dataclasses import replace
from typing import NamedTuple

from game.errors import UserError
from game.level import Burn
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import add
from game.pilot.computer.coast import Coast
from game.pilot.computer.departure import depart
from game.pilot.computer.porkchop import Porkchop
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.trial import TrialFlight
from game.planning.impulse import Impulse
from game.planning.targeting.b_plane import Arrival
from game.planning.targeting.constraints import Constraint, FlybyConstraint, MeetingConstraint
from game.planning.targeting.midcourse import Correction, pass_window
from game.sim import World

_MOST_CELLS = 4  # that are tried
_LOOSER = 3.0  # times the node's tolerance, since whole ticks round a burn


class WindowPlan(NamedTuple):
    """`delta_v` is the whole trip's: the `burns` that leave, and the one to stay at `arrival`."""

    burns: list[Burn]
    arrival: float
    delta_v: float


def cheapest_plan(world: World, plot: Porkchop) -> WindowPlan:
    """A UserError says why there is none."""
    trip, coast = plot.trip, Coast.of(plot.trip.readout)
    name = coast.rails.name(trip.arrival.body)
    if plot.total[plot.best] == math.inf:
        raise UserError(f"No transfer reaches {name} in the time that the mission has.")
    why = f"No single burn near the cheapest windows reaches {name}."
    for _ in range(_MOST_CELLS):
        if (shot := depart(plot, coast, cell := plot.best)) is not None:
            if plan := _finite(world, coast, shot, trip.arrival):
                return plan
            why = f"The engine is too weak to leave for {name} in one burn."
        plot.rule_out(cell, coast.impact)
    raise UserError(f"{why} Try `solve`.")


def _finite(world: World, coast: Coast, shot: Correction, arrival: Arrival) -> WindowPlan | None:
    """Burns that make the same pass, if there are any.

    A trim follows the departure only where the rounding of ticks and throttles calls for one.
    """
    rails, (primary, state) = coast.rails, coast.state(shot.time)
    velocity = add(state.velocity, from_orbit_frame(shot.change, *state))
    guesses = [Impulse(shot.time, state, velocity, rails.mu(primary))]
    host, there = coast.after(shot.time, shot.change).state(shot.arrival)
    tolerance = _LOOSER * arrival.tolerance
    constraint: Constraint
    if arrival.mu:
        arrival = replace(arrival.on_the_side_of(there), tolerance=tolerance)
        constraint = FlybyConstraint(arrival, *pass_window(rails, arrival.body, shot))
    else:
        constraint = MeetingConstraint(arrival.body, tolerance)
        guesses.append(Impulse(shot.arrival, there, there.velocity, rails.mu(host)))
    flight = TrialFlight.copy_of(world)
    manoeuvre = Manoeuvre(flight, guesses, constraint, marker=not arrival.mu)
    manoeuvre.match_energies()
    manoeuvre.match_instant_burn(shot.arrival)
    if manoeuvre.correct() > 1:
        return None
    manoeuvre.fly()
    return WindowPlan(flight.burns, manoeuvre.time, flight.spent + shot.stay)
