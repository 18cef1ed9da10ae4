"""What to try when the first guess of a transfer cannot be corrected."""

from game.orbit.vectors import Vector
from game.pilot.solver.manoeuvre import Manoeuvre
from game.pilot.solver.situation import Situation
from game.pilot.solver.trial import TrialFlight
from game.planning.approach import known_until, relative_state
from game.planning.axes import on_orbit_axes
from game.planning.conic import speed_scale
from game.planning.impulse import Impulse
from game.planning.targeting.b_plane import Arrival
from game.planning.targeting.constraints import OrbitConstraint
from game.planning.targeting.midcourse import Correction, Shooting, kicked
from game.sim.physics.trajectory import Trajectory

_SHOT_WORK = 300  # what a trial costs beyond its steps, in the units of a Budget


def first_leg(situation: Situation, guesses: list[Impulse]) -> TrialFlight | None:
    """The first burn alone, and most of the coast to the second. The search goes on from there."""
    first, second = guesses[:2]
    manoeuvre = Manoeuvre(situation.flight.fork(), [first], OrbitConstraint(situation.primary, []))
    manoeuvre.match_energies()
    flight = manoeuvre.fly()
    flight.coast_to(first.time + 0.8 * (second.time - first.time))
    return flight


def reaimed(
    situation: Situation, guess: Impulse, arrival: Arrival, end: float
) -> tuple[Impulse, Impulse, Vector] | None:
    """A poor guess corrected as an instant burn, with the ship at the target and its excess."""
    flight, rails = situation.flight, situation.rails
    before = flight.path.fork(situation.now)
    burn_times = max(guess.time - guess.pace, situation.now), guess.time + guess.pace
    if known_until(before, burn_times[1]) < burn_times[1]:
        return None

    def path_after(time: float, change: Vector) -> Trajectory:
        flight.world.budget.spend(_SHOT_WORK)
        return kicked(before, time, change, flight.world.budget)

    speed = speed_scale(guess.state, guess.mu)
    arrival_times = guess.time, min(end + 0.2 * (end - guess.time), situation.deadline)
    shooting = Shooting(path_after, arrival, speed, guess.pace, burn_times, arrival_times)
    shot = shooting.corrected(
        Correction(guess.time, on_orbit_axes(guess.change, guess.state), end), True
    )
    if shot is None:
        return None
    path = path_after(shot.time, shot.change)
    path.reach(shot.arrival)
    first = Impulse(
        shot.time, before.state(shot.time)[1], path.state(shot.time)[1].velocity, guess.mu
    )
    centre = rails.parent(arrival.body)
    there = relative_state(path, centre, shot.arrival)
    excess = relative_state(path, arrival.body, shot.arrival).velocity
    return first, Impulse(shot.arrival, there, there.velocity, rails.mu(centre)), excess
