"""Cues the textbook rules, and keeps a cue steady from the wait for a burn to its release."""

import math
from collections.abc import Callable
from dataclasses import replace

from game.orbit import Elements, State, elements_of, exact
from game.orbit.frames import from_orbit_frame
from game.orbit.vectors import ZERO, add, blend, norm
from game.pilot.guide.adviser import Counsel, counsel
from game.pilot.guide.aims import Advice, ApsisAim, Need, ShipState
from game.pilot.guide.cue import Cue, LaterBurn, Phase, action_for
from game.pilot.guide.orbits import ship_state
from game.planning.axes import PROGRADE, on_orbit_axes
from game.planning.numerics import BREAKDOWN
from game.planning.transfers.windows import phase_angle
from game.sim.mission.targets import OrbitTarget
from game.sim.readout import Readout

RELEASE = 0.75  # of the band's half width: late enough that a reaction time ends near its middle
_LEAST_SHARE = 0.75  # of a second burn, below which even the edge of its band is out of reach
RETHINK_TICKS = 15  # between searches, while the engine runs against the advice

# A source of advice that outranks the guide's own while it has any, such as a manoeuvre node.
Adviser = Callable[[Readout], Advice | None]


def no_advice(readout: Readout) -> None:
    """The Adviser that leaves it to the rules."""


class RuleGuide:
    def __init__(self, acceleration: float, route: Adviser, refuels: bool) -> None:
        """`refuels` is whether the ship may gain fuel on the way."""
        self._refuels = refuels
        self.acceleration = acceleration
        self.advisers: list[Adviser] = []
        self._route = route
        self._counsel = Counsel()
        self._counsel_for: object = None
        self._counsel_tick = 0
        self.advised = False  # whether the cue is a node's or the route's
        self._planned = False
        self._flown: Advice | None = None  # the advice that the running engine is following

    def leave_route(self) -> None:
        """The pilot has flown a burn of their own, so the level's route no longer leads there."""
        self._route = no_advice

    def follow(self, route: Adviser) -> None:
        """Take advice that outranks the rules, but not a node."""
        self._route, self._flown = route, None

    def cue(self, readout: Readout) -> Cue:
        try:
            cue = self._next(readout)
        except BREAKDOWN:
            cue = Cue()
        later = 0.0 if self._refuels or cue.then is None else _LEAST_SHARE * cue.then.delta_v
        affordable = cue.delta_v - cue.tolerance + later <= readout.delta_v_left
        planned = self._planned and cue.action is not None
        return self._stamped(readout, replace(cue, planned=planned, affordable=affordable))

    def _stamped(self, readout: Readout, cue: Cue) -> Cue:
        countdown = max(cue.time - readout.time, 0.0)
        return replace(
            cue, countdown=countdown, objective=readout.met if readout.objectives else None
        )

    def _next(self, readout: Readout) -> Cue:
        if readout.outcome != "flying":
            return Cue()
        if readout.thrust == ZERO:
            self._flown = None
        elif self._flown is None and self._counsel.advice:
            self._flown = self._counsel.advice
        if self._flown and _pushing(readout, self._flown.need) and (cue := self._burning(readout)):
            return cue
        self._flown = None
        self._think(readout)
        advice = self._counsel.advice
        doomed = bool(readout.forecast.legs) and readout.forecast.legs[0].ending == "impact"
        if advice is None:
            lost = doomed and self._counsel.arrival == math.inf
            return Cue("danger" if lost else "coast", time=self._counsel.arrival)
        start = advice.time - abs(advice.need.delta_v) / self.acceleration / 2
        phase: Phase = "wait" if start > readout.time else "danger" if doomed else "burn"
        return self._describe(readout, phase, advice, advice.need, start)

    def _think(self, readout: Readout) -> None:
        for adviser in (*self.advisers, self._route):
            if advice := adviser(readout):
                self._counsel, self._counsel_for = Counsel(advice), None
                self.advised, self._planned = True, adviser is not self._route
                return
        self.advised = self._planned = False
        kept, burning = self._counsel, readout.thrust != ZERO
        key = (readout.open, readout.primary, burning, None if burning else readout.path.version)
        expires = kept.advice.expires if kept.advice else kept.arrival
        fresh = readout.ticks - self._counsel_tick < RETHINK_TICKS
        unsure = burning or expires == math.inf
        if (
            kept.lasting
            and key == self._counsel_for
            and (fresh if unsure else readout.time < expires)
        ):
            return
        found = counsel(readout)
        # On one coast, an apsis that is awaited does not give way to a different burn at once.
        old = kept.advice if key == self._counsel_for and not burning else None
        new = found.advice
        apsides = old and new and isinstance(old.aim, ApsisAim) and isinstance(new.aim, ApsisAim)
        if old and new and apsides and new.aim != old.aim and new.time <= readout.time < old.time:
            return
        self._counsel, self._counsel_for, self._counsel_tick = found, key, readout.ticks

    def _burning(self, readout: Readout) -> Cue | None:
        advice = self._flown
        need = advice.aim.need(ship_state(readout)) if advice and readout.mu else None
        if advice is None or need is None:
            return None
        # A burn begun at the wrong place has no band, but it still has a best moment to stop.
        tolerance = max(need.tolerance, 0.3 * advice.need.tolerance)
        left = need.delta_v * math.copysign(1, advice.need.delta_v)
        phase: Phase = "release" if left < RELEASE * tolerance else "burning"
        here = replace(advice, time=readout.time)
        cue = self._describe(readout, phase, here, need._replace(tolerance=tolerance), readout.time)
        whole = max(abs(advice.need.delta_v) - tolerance, tolerance)
        progress = (
            1.0
            if abs(left) <= tolerance
            else min(max(1 - (abs(left) - tolerance) / whole, 0), 0.99)
        )
        return replace(cue, action=action_for(advice.need), progress=progress)

    def _describe(
        self, readout: Readout, phase: Phase, advice: Advice, need: Need, start: float
    ) -> Cue:
        size, action = abs(need.delta_v), action_for(need)
        cue = Cue(phase, action, start, delta_v=size, tolerance=need.tolerance, trim=advice.trim)
        if readout.mu == 0:
            return cue
        there = ship_state(readout, max(advice.time - readout.time, 0.0))
        planned = elements_of(_after(there.state, need), readout.mu)
        cue = replace(cue, position=there.state.position, orbit=planned)
        if advice.target is not None:
            where = readout.path.rails.state(advice.target, readout.time, readout.primary).position
            now = phase_angle(readout.state, where)
            return replace(
                cue, target=advice.target, phase_angle=advice.phase_angle, phase_angle_now=now
            )
        return replace(cue, then=_rounding_off(readout, there, planned))


def _pushing(readout: Readout, need: Need) -> bool:
    """Whether the engine points roughly the way that is needed."""
    along = on_orbit_axes(readout.thrust, readout.state)[need.axis]
    return along * math.copysign(1, need.delta_v) > 0.5 * norm(readout.thrust)


def _after(state: State, need: Need) -> State:
    """The state after a burn. One that is square to the velocity turns it and keeps the speed."""
    position, velocity = state
    speed = norm(velocity)
    if need.axis == PROGRADE or speed == 0:
        return State(position, add(velocity, from_orbit_frame(need.vector, *state)))
    sine, cosine = exact.sincos(need.delta_v / speed)
    side = from_orbit_frame(need._replace(delta_v=speed).vector, *state)
    return State(position, blend(velocity, cosine, side, sine))


def _rounding_off(readout: Readout, burn: ShipState, planned: Elements) -> LaterBurn | None:
    """The second burn of a Hohmann transfer, if an objective asks for a circle at its far end."""
    if planned.eccentricity >= 1:
        return None
    r = norm(burn.state.position)
    rising = r - planned.periapsis < planned.apoapsis - r
    far = planned.apoapsis if rising else planned.periapsis
    for goal in (objective.target for objective in readout.remaining[:2]):
        if not isinstance(goal, OrbitTarget) or goal.centre != readout.primary:
            break
        bands = (goal.periapsis, goal.apoapsis)
        if all(band and band.holds(far) and not band.holds(r) for band in bands):
            end = replace(planned, true_anomaly=math.pi if rising else 0.0).state(burn.mu)
            delta_v = abs(math.sqrt(burn.mu / far) - norm(end.velocity))
            return LaterBurn(burn.time + planned.period(burn.mu) / 2, end.position, delta_v)
    return None
