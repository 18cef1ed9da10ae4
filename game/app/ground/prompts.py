"""The line at the foot of the screen, where the keys are not the orbit's or time runs short."""

import math

from game.orbit.vectors import ZERO
from game.pilot.cockpit import Cockpit
from game.pilot.proximity.ahead import plasma_of
from game.pilot.proximity.zones import LocalMotion
from game.sim.mission.targets import Touchdown
from game.sim.readout import Readout

_SIDEWAYS = "{radial_in}{radial_out}"
_SLOW_ENOUGH = 8  # times the landing speed


def prompt_near(cockpit: Cockpit, rotating: bool) -> str:
    """`rotating` is for the rotate-and-thrust controls. Empty where there is nothing to add."""
    readout, motion, keys = cockpit.readout, cockpit.proximity.motion, cockpit.thrusters.zone
    burning = readout.thrust != ZERO
    if motion is None:
        if keys and burning and not rotating:
            return "Let go, and the keys steer the orbit again."
        return _on_the_way_down(cockpit, rotating) if not cockpit.shown_cue() else ""
    if motion.zone == "ground" and cockpit.thrusters.brakes_only and not rotating:
        return _against_the_clock(readout)
    if keys is None and burning and not rotating:
        if motion.zone == "ground" and motion.speed > _SLOW_ENOUGH * motion.safe_speed:
            return "Keep braking. Once you let go, the keys push along the screen."
        return "Let go, and the keys push along the screen."
    contact = None if burning else cockpit.warp_limits.ahead.contact(readout)
    if contact and contact.gentle and readout.path.in_air and cockpit.next_stop:
        return "The air will bring you down gently. {next_event} skips ahead."
    if rotating:
        return f"{_SIDEWAYS} turn, {{prograde}} thrusts, {{fine}}{{prograde}} " + (
            "hovers." if motion.zone == "ground" else "is gentler."
        )
    if motion.zone == "ground":
        return _over_ground(readout, motion)
    depth = "" if motion.planar else " {normal}{antinormal} in depth."
    fine = depth or " {fine} is gentler."
    return f"{{prograde}}{{retrograde}}{_SIDEWAYS} push along the screen.{fine}"


def _against_the_clock(readout: Readout) -> str:
    if readout.landed:
        return "Stay on the ground."
    if not any(leg.ending == "land" for leg in readout.forecast.legs[:1]):
        return ""  # The guide cues the braking.
    return "Let go!" if readout.thrust != ZERO else "Slow enough. Let it fall."


def _over_ground(readout: Readout, motion: LocalMotion) -> str:
    target = readout.objective.target if readout.objective else None
    staying = isinstance(target, Touchdown) and target.centre == motion.body
    if readout.landed:
        if staying and any(task.held for task in readout.tasks):
            return "Stay on the ground. {warp_up} speeds time up."
        if staying:
            return f"This is not the pad. {{prograde}} lifts off, and {_SIDEWAYS} push sideways."
        return f"{{prograde}} lifts off, and {_SIDEWAYS} push sideways."
    if target and not staying and motion.velocity[1] > 0:
        return "{prograde} climbs. Add {radial_in} to gather speed eastward."
    depth = " {normal}{antinormal} stop the drift."
    hover = " {fine}{prograde} cancels gravity."
    return f"{{prograde}} up, {_SIDEWAYS} across." + (hover if motion.planar else depth)


def _on_the_way_down(cockpit: Cockpit, rotating: bool) -> str:
    readout = cockpit.readout
    if readout.warp == 1 and plasma_of(readout):
        return "The air is doing the braking. {warp_up} speeds the dive up."
    contact = cockpit.warp_limits.ahead.contact(readout)
    target = readout.objective.target if readout.objective else None
    if (
        contact is None
        or contact.brake_time == math.inf
        or not (target is None or isinstance(target, Touchdown))
    ):
        return ""
    if contact.brake_time == -math.inf and not rotating:
        return "Too low to brake straight: add {radial_out} to {retrograde}, to stay up."
    key = "Point against your path, and hold {prograde}" if rotating else "Hold {retrograde}"
    return f"{key} to brake, before the last moment."
