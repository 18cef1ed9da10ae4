"""A landing on a pad by shooting: brake at the last moment, see where that lands, and adjust."""

import math
from itertools import groupby, takewhile

from game.pilot.optimiser.key_flights import roughly_on_keys
from game.pilot.optimiser.keys import (
    BURNS,
    COAST,
    FINE_RATIO,
    LIFTS,
    SHORTEST,
    base_ticks_of,
    coasts_near,
    fine,
    holding,
)
from game.pilot.optimiser.stages import FlightStage
from game.pilot.optimiser.surface.touchdown import with_last_moment_braking
from game.planning.descent.surface import Surface
from game.sim.command import Command, Held
from game.sim.mission.targets import Touchdown
from game.sim.stepping import mission_of

_SETTLING = 600  # ticks, for the drop after the last burn
_SIDEWAYS = [keys for keys in LIFTS if keys.prograde]  # A steered descent gives none of these.
_SHOTS = 8  # with each of the two lengths
_DEEPENINGS = 9  # of a burn that leaves the ship above the ground

Press = tuple[Command, float]  # keys, and for how many base ticks


def onto_pad(stage: FlightStage, seed: list[Held], pad: Touchdown) -> list[Held]:
    """Moves the seed's last burn before its descent and, failing that, changes its length."""
    descent = takewhile(_is_descent, reversed(seed))
    held = roughly_on_keys(stage, seed[: len(seed) - len(list(descent))])
    runs = groupby(held, key=lambda one: one[0]._replace(warp=1))
    presses: list[Press] = [(keys, base_ticks_of(run)) for keys, run in runs]
    if not presses:
        return held
    for deepening in range(_DEEPENINGS):
        if _miss(stage, presses, pad) is not None:
            break
        presses = _longer(presses, -1, 0.25 * (1 << deepening))
    waits = len(presses) > 1 and not presses[-2][0].throttled
    for at in (-2, -1) if waits else (-1,):
        before, change = _miss(stage, presses, pad), 1.0 + presses[at][1] / 50
        for _ in range(_SHOTS):
            if before is None or abs(before) < pad.within / 2:
                break
            moved = _longer(presses, at, change)
            if (miss := _miss(stage, moved, pad)) is None or miss == before:
                change /= -2
            else:
                change = (moved[at][1] - presses[at][1]) * miss / (before - miss)
                presses, before = moved, miss
    return _landed(stage, presses, pad)


def _is_descent(held: Held) -> bool:
    command = held[0]._replace(warp=1)
    return not command.throttled or (command.surface and command not in _SIDEWAYS)


def _longer(presses: list[Press], at: int, change: float) -> list[Press]:
    changed = presses.copy()
    changed[at] = presses[at][0], max(presses[at][1] + change, SHORTEST)
    return changed


def _landed(stage: FlightStage, presses: list[Press], pad: Touchdown) -> list[Held]:
    """The last burn ends on the Fine key, where it has one."""
    keys, length = presses[-1]
    whole = math.floor(length - SHORTEST / FINE_RATIO)
    if whole >= SHORTEST and keys in BURNS:
        presses = [*presses[:-1], (keys, whole), (fine(keys), (length - whole) * FINE_RATIO)]
    held, mission = list[Held](), mission_of(stage.level.blueprint.draft)
    for keys, length in presses:
        top = mission.burn_warp if keys.throttled else mission.max_warp
        way = coasts_near(length, top, held[-1][0].warp if held else stage.previous_warp)[-1]
        held += holding(keys, way)
    return with_last_moment_braking(stage, held, pad.centre)


def _miss(stage: FlightStage, presses: list[Press], pad: Touchdown) -> float | None:
    """How far east of the landing the pad lies. None if the ship does not land."""
    world = stage.world([*_landed(stage, presses, pad), (COAST, _SETTLING)])
    path = world.path(mission_of(world).ship)
    primary, state = path.state(world.time)
    if not path.landed or primary != pad.centre or pad.longitude is None:
        return None
    return Surface.of(path, pad.centre).toward(pad.longitude, world.time, state.position)[0]
