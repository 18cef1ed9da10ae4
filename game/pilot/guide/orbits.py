"""Advice on changing the orbit around the present primary."""

import math

from game.orbit import elements_of, propagate
from game.orbit.elements import mean_from_true
from game.orbit.frames import orbit_normal
from game.orbit.vectors import dot, norm
from game.pilot.guide.aims import Advice, ApsisAim, BurnAim, EnergyAim, ShipState, SwingAim, TiltAim
from game.sim.mission.targets import Band, OrbitTarget
from game.sim.physics.conditions import INCLINATION_TOLERANCE
from game.sim.readout import Readout

ROUND = 0.02  # Up to this eccentricity, no place on an orbit is much better for a burn.


def ship_state(readout: Readout, wait: float = 0.0) -> ShipState:
    """The ship after coasting on its conic for `wait`."""
    state = propagate(readout.state, readout.mu, wait) if wait else readout.state
    return ShipState(readout.time + wait, state, readout.mu, readout.delta_v_spent, _drift(readout))


def advice_at(readout: Readout, aim: BurnAim, wait: float) -> Advice | None:
    """A burn at the best place, `wait` ahead; or now, if that is just past and now will do."""
    period = readout.orbit.period
    if wait == math.inf:  # Outward on an open orbit, it only gets worse.
        wait = 0.0
    best = aim.need(ship_state(readout, wait))
    if best is None or best.tolerance <= 0:
        return None
    if wait > period / 2 or (readout.orbit.eccentricity < ROUND and not isinstance(aim, TiltAim)):
        here = aim.need(ship_state(readout))
        cheap = (
            here is not None and abs(here.delta_v) <= 1.1 * abs(best.delta_v) + 2 * best.tolerance
        )
        if here is not None and cheap and here.tolerance >= 0.4 * best.tolerance:
            return Advice(aim, readout.time, here)
    return Advice(aim, readout.time + wait, best)


def shape_orbit(readout: Readout, goal: OrbitTarget) -> Advice | None:
    """The next burn toward an orbit objective around the primary."""
    orbit = readout.orbit
    if _passing_through(readout):
        band = goal.periapsis or _below(goal.apoapsis, readout.radius)
        return swing(readout, band) or advice_at(
            readout, ApsisAim(None, _first_apoapsis(readout, goal)), orbit.to_periapsis
        )
    tilted = goal.inclination is not None and (
        abs(orbit.inclination - goal.inclination) > INCLINATION_TOLERANCE
    )
    low_ok = _holds(ship_state(readout).on_conic(goal.periapsis), orbit.periapsis)
    high_ok = _holds(goal.apoapsis, orbit.apoapsis)
    rising = goal.apoapsis is not None and orbit.apoapsis < goal.apoapsis.low
    if goal.inclination is not None and tilted and not rising:
        return _tilt(readout, goal.inclination)  # Planes turn cheapest where the ship is slowest.

    def options(*choices: tuple[ApsisAim, float]) -> list[Advice]:
        return [found for aim, wait in choices if (found := advice_at(readout, aim, wait))]

    whole = ApsisAim(goal.periapsis, goal.apoapsis)
    at_periapsis = [] if high_ok else [(whole, orbit.to_periapsis)]
    at_apoapsis = [] if low_ok else [(whole, orbit.to_apoapsis)]
    if last := options(*at_periapsis, *at_apoapsis):
        return min(last, key=lambda advice: advice.time)
    # No one burn will do. Raise the far side first, or else move the near side first.
    far = (ApsisAim(None, goal.apoapsis or goal.periapsis), orbit.to_periapsis)
    near = (ApsisAim(goal.periapsis or goal.apoapsis, None), orbit.to_apoapsis)
    first = [
        advice
        for advice in options(*((far, near) if rising else (near, far)))
        if abs(advice.need.delta_v) > advice.need.tolerance
    ]
    return min(first, key=lambda advice: advice.time > readout.time, default=None)


def _drift(readout: Readout) -> float:
    orbit = readout.orbit
    if norm(readout.state.position) < 1.2 * orbit.periapsis:
        return 0.0
    markers = (m for m in readout.forecast.markers if m.kind == "periapsis" and m.leg == 0)
    return next((norm(marker.position) - orbit.periapsis for marker in markers), 0.0)


def escape(readout: Readout) -> Advice | None:
    """Reach escape velocity at the periapsis, with a little to spare."""
    aim = EnergyAim(Band(-0.03 / max(readout.orbit.periapsis, readout.radius), 0.0))
    return advice_at(readout, aim, readout.orbit.to_periapsis)


def climb(readout: Readout, beyond: float) -> Advice | None:
    """Raise the apoapsis just past a distance."""
    rise = beyond - readout.orbit.periapsis
    aim = ApsisAim(None, Band(beyond + 0.001 * rise, beyond + 0.02 * rise))
    return advice_at(readout, aim, readout.orbit.to_periapsis)


def swing(readout: Readout, band: Band) -> Advice | None:
    """On the way down, steer the periapsis into a band, above the ground."""
    band = Band(max(band.low, 1.02 * readout.radius), max(band.high, 1.1 * readout.radius))
    falling = dot(*readout.state) < 0
    if not falling or band.holds(readout.orbit.periapsis):
        return None
    aim = SwingAim(band)
    need = aim.need(ship_state(readout))
    return Advice(aim, readout.time, need) if need and need.tolerance > 0 else None


def _passing_through(readout: Readout) -> bool:
    """Whether the ship will leave or hit the primary before it next reaches an apoapsis."""
    orbit = readout.orbit
    leaving = orbit.apoapsis >= readout.path.rails.soi(readout.primary)
    return leaving or (orbit.periapsis < readout.radius and orbit.to_periapsis < orbit.to_apoapsis)


def _first_apoapsis(readout: Readout, goal: OrbitTarget) -> Band:
    """Where a capture should leave the apoapsis: in its band if it can, else well inside."""
    lowest = readout.orbit.periapsis if dot(*readout.state) < 0 else norm(readout.state.position)
    if goal.apoapsis and goal.apoapsis.high > lowest:
        return goal.apoapsis
    return Band(1.2 * lowest, 1.6 * lowest)


def _below(band: Band | None, radius: float) -> Band:
    return Band(1.05 * radius, band.middle if band else math.inf)


def _holds(band: Band | None, value: float) -> bool:
    return band is None or band.holds(value)


def _tilt(readout: Readout, inclination: float) -> Advice | None:
    aim = TiltAim(inclination, INCLINATION_TOLERANCE)
    if abs(orbit_normal(*readout.state)[2]) > 1 - 1e-6:  # A flat orbit has its node anywhere.
        wait = readout.orbit.to_apoapsis if readout.orbit.eccentricity > ROUND else math.inf
        return advice_at(readout, aim, wait)
    nodes = [found for wait in _node_waits(readout) if (found := advice_at(readout, aim, wait))]
    least = min((abs(advice.need.delta_v) for advice in nodes), default=0.0)
    cheap = [advice for advice in nodes if abs(advice.need.delta_v) < 1.2 * least]
    return min(cheap, key=lambda advice: advice.time, default=None)


def _node_waits(readout: Readout) -> list[float]:
    """The times to the ascending and the descending node of a closed orbit."""
    elements, orbit = elements_of(readout.state, readout.mu), readout.orbit
    e = elements.eccentricity
    here = mean_from_true(elements.true_anomaly, e)
    nodes = (mean_from_true(node - elements.argument_of_periapsis, e) for node in (0.0, math.pi))
    return [(there - here) / math.tau % 1 * orbit.period for there in nodes]
