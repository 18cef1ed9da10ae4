"""Limits on how a ship's figures compare, within which floats can fly and draw any flight."""

import math

from game.level.ship import Start
from game.level.system import System
from game.orbit.vectors import norm
from game.sim.components import TICKS_PER_SECOND

MAX_RATIO = 1e6  # of a speed to the circular speed where the ship starts


def check_scales(system: System, start: Start) -> None:
    blueprint, distance = system.blueprint, norm(start.state.position)
    circular = math.sqrt(blueprint.draft.rails.mu(start.centre) / distance)
    tick = blueprint.settings.time_scale / TICKS_PER_SECOND
    limit = f"more than {MAX_RATIO:,.0f} times the speed of a circular orbit where the ship starts"
    if start.spec.acceleration * tick > MAX_RATIO * circular:
        start.node["acceleration"].error(
            f'One tick of this engine gives {limit}. Check its unit, the masses and "time_scale".'
        )
    elif tick > MAX_RATIO * distance / circular:
        start.node.error(
            f"One tick holds more than {MAX_RATIO:,.0f} radians of a circular orbit where the ship "
            'starts. Check the units of its place and of the masses, or lower "time_scale".'
        )
    elif norm(start.state.velocity) > MAX_RATIO * circular:
        start.node["orbit"].error(f"The ship's speed is {limit}. Check its unit and the masses.")
