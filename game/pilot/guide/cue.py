"""What the pilot should do now, as the HUD, the prompts and the assists all read it."""

import math
from dataclasses import dataclass
from typing import Literal

from game.orbit import Elements
from game.orbit.vectors import Vector
from game.pilot.guide.aims import Need
from game.planning.axes import largest_axis
from game.sim.components import Centre

# wait: a burn lies ahead. burn: start it. danger: start it, or crash. coast: nothing to do.
Phase = Literal["wait", "burn", "burning", "release", "coast", "danger"]

GET_READY = 5.0  # seconds before a burn, at 1x
_MIDDLE = 0.1  # of a burn's tolerance: near enough to the middle of its band

ACTIONS = (("prograde", "retrograde"), ("radial_out", "radial_in"), ("normal", "antinormal"))


def action_for(need: Need) -> str:
    return ACTIONS[need.axis][need.delta_v < 0]


def action_along(push: Vector) -> str:
    """The action that is nearest to a push, which is (prograde, radial, normal)."""
    axis = largest_axis(push)
    return ACTIONS[axis][push[axis] < 0]


def direction_of(action: str) -> Vector:
    """An action's unit vector, as (prograde, radial, normal)."""
    axis = next(axis for axis, pair in enumerate(ACTIONS) if action in pair)
    return Need(axis, 1.0 if action == ACTIONS[axis][0] else -1.0, 0.0).vector


@dataclass(frozen=True, slots=True)
class LaterBurn:
    time: float
    position: Vector
    delta_v: float


@dataclass(frozen=True, slots=True)
class Cue:
    """Positions and the planned orbit are relative to the ship's primary."""

    phase: Phase = "coast"
    action: str | None = None  # the key to hold: "prograde", "radial_in", ...
    time: float = math.inf  # when to start the burn; in a coast, when it arrives
    countdown: float = math.inf  # the mission time until then
    objective: int | None = None  # the one that it serves, from 0; None in free flight
    affordable: bool = True
    delta_v: float = 0.0  # still to burn
    tolerance: float = 0.0  # by how much the burn may be missed
    progress: float = 0.0  # of the burn: 1 inside the band
    position: Vector | None = None  # the middle of the burn
    orbit: Elements | None = None  # after the burn, with its true anomaly at `position`
    then: LaterBurn | None = None  # the burn that rounds that orbit off, half a lap on
    target: Centre | None = None  # of a transfer
    phase_angle: float | None = None  # by which it must lead the ship
    phase_angle_now: float | None = None
    trim: bool = False  # a small correction on the way
    planned: bool = False  # by the player, as a manoeuvre node
    steered: bool = False  # The key flies a searched burn, in its own direction and no further.
    thinking: bool = False  # the guide is still working out the route


def obedient_throttle(cue: Cue, last: Cue, per_tick: float) -> float:
    """How far a perfect pilot holds the cue's key. `per_tick` is the delta-v of a full tick."""
    closing = _MIDDLE * cue.tolerance < cue.delta_v < last.delta_v
    if cue.action is None or cue.phase == "wait" or (cue.phase == "release" and not closing):
        return 0.0
    return 1.0 if cue.steered else min(cue.delta_v / per_tick, 1.0)
