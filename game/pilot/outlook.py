"""What lies ahead on a coast, as anyone could read it off the predicted path.

Nothing here asks the guide, so it gives away no route.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, assert_never

from game.orbit import elements_of
from game.orbit.vectors import Vector, norm, sub
from game.pilot.computer.sights import crossings, next_encounter
from game.planning.conic import Conic
from game.sim.mission.targets import Approach, OrbitTarget
from game.sim.readout import Readout

TripPhase = Literal["seeking", "closing", "arriving"]

REACTION = 1.0  # real seconds at 1x, which a skip leaves before anything that may need a burn
_ROUND = 0.01  # The apsides of an orbit less eccentric are not worth stopping at.
_NEAR = 4  # times the distance that an objective allows


class SkipStop(NamedTuple):
    """A skip ends `lead` real seconds before one, and never passes one that is `firm`."""

    time: float
    name: str  # to follow the word "skips"
    lead: float = REACTION
    firm: bool = False
    sight: bool = False  # It is worth a stop even for a pilot who follows the guide.


class Meeting(NamedTuple):
    target: Approach
    gap: float
    lacking: Vector  # the velocity that the ship must gain


@dataclass(frozen=True, slots=True)
class Outlook:
    stops: tuple[SkipStop, ...]  # in order of time
    closing: bool  # The path meets the objective, or comes to its body.
    arrives: bool  # It meets the objective.


def outlook_of(readout: Readout) -> Outlook:
    stops, closing = list(_markers(readout)), False
    if (met := _first_met(readout)) < math.inf:
        stops.append(SkipStop(met, "to the objective", firm=True))
    if readout.objective:
        target, legs = readout.objective.target, readout.forecast.legs
        closing = met < math.inf or any(leg.primary == target.centre for leg in legs[1:])
        if target.centre != readout.primary and (
            near := next_encounter(readout.forecast, target.centre)
        ):
            stops.append(SkipStop(near.time, "to the closest pass"))
            closing |= isinstance(target, Approach) and near.distance <= target.within
        if isinstance(target, OrbitTarget) and target.inclination is not None:
            stops += [
                SkipStop(node.time, "to the node") for node in crossings(readout.forecast, None)
            ]
        if isinstance(target, OrbitTarget) and target.centre == readout.primary:
            stops += _wanted_periapsis(readout, target)
    return Outlook(tuple(sorted(stops)), closing, met < math.inf)


def trip_phase(readout: Readout, outlook: Outlook) -> TripPhase:
    """How far the ship has come toward the objective's body."""
    if readout.objective and (readout.objective.centre == readout.primary or meeting_of(readout)):
        return "arriving"
    return "closing" if outlook.closing else "seeking"


def passing_time(readout: Readout) -> float:
    """Distance over speed, in a flyby or a meeting that the mission is about; else infinite."""
    if meeting := meeting_of(readout):
        speed = norm(meeting.lacking)
        return max(meeting.gap, meeting.target.within) / speed if speed else math.inf
    unbound = readout.orbit.apoapsis >= readout.path.rails.soi(readout.primary)
    targets = (task.objective.target for task in readout.tasks)
    visited = any(
        isinstance(t, Approach | OrbitTarget) and t.centre == readout.primary for t in targets
    )
    if unbound and visited and readout.speed:
        return norm(readout.state.position) / readout.speed
    return math.inf


def meeting_of(readout: Readout) -> Meeting | None:
    """With a craft that the ship must stop at, once it is near."""
    targets = [goal.target for goal in readout.remaining[:2]]
    for target in targets:
        next_up = target.centre == targets[0].centre
        if isinstance(target, Approach) and target.is_rendezvous and next_up:
            other = readout.path.rails.state(target.centre, readout.time, readout.primary)
            gap = norm(sub(other.position, readout.state.position))
            lacking = sub(other.velocity, readout.state.velocity)
            return Meeting(target, gap, lacking) if gap < _NEAR * target.within else None
    return None


def _markers(readout: Readout) -> Iterator[SkipStop]:
    name = readout.path.rails.name
    for marker in readout.forecast.markers:
        match marker.kind:
            case "impact" | "hazard" | "burn_up":
                yield SkipStop(marker.time, "to the wreck", 2 * REACTION, firm=True)
            case "enter":
                yield SkipStop(marker.time, f"to {name(marker.body)}", 0.0, sight=True)
            case "leave":
                yield SkipStop(marker.time, f"clear of {name(marker.body)}", 0.0, sight=True)
            case "periapsis" if marker.leg == 0 and passing_time(readout) < math.inf:
                yield SkipStop(marker.time, "to periapsis", sight=True)
            case "periapsis" | "apoapsis":
                if marker.leg > 0 or readout.orbit.eccentricity > _ROUND:
                    yield SkipStop(marker.time, f"to {marker.kind}")
            case "air_in" | "land":
                place = "air" if marker.kind == "air_in" else "ground"
                yield SkipStop(marker.time, f"to the {place}", 2 * REACTION, firm=True)
            case "air_out":
                yield SkipStop(marker.time, "out of the air", 0.0, sight=True)
            case _:
                assert_never(marker.kind)


def _wanted_periapsis(readout: Readout, target: OrbitTarget) -> Iterator[SkipStop]:
    """Where the map asks for the periapsis. The long burn there must start well before it."""
    if target.argument_of_periapsis is None or readout.landed or readout.orbit.period == math.inf:
        return
    own = elements_of(readout.state, readout.mu)
    wanted = replace(own, argument_of_periapsis=target.argument_of_periapsis, true_anomaly=0.0)
    conic = Conic(readout.mu, readout.time, readout.state)
    time = conic.passage(wanted.state(readout.mu).position, readout.time)
    yield SkipStop(time, "to the Pe mark", 2.5 * REACTION)


def _first_met(readout: Readout) -> float:
    """When the coast meets an objective, if it does so within the forecast."""
    for leg in readout.forecast.legs:
        times = (goal.first_met(leg.path, leg.rows, leg.start) for goal in readout.open)
        if (time := min(times, default=math.inf)) <= leg.end:
            return time
    return math.inf
