"""What the view is told of a mission, beside the Frame's readout of the ship."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from game.level import Level
from game.render.bodies.system_map import SystemMap
from game.sim.components import Entity
from game.sim.courier.state import Courier
from game.sim.mission.score_attack import ScoreAttack
from game.sim.mission.state import Event


@dataclass(frozen=True, slots=True)
class MissionSheet:
    """What holds for a whole flight. `medals` are the limits of delta-v, best first."""

    level: Level
    system: SystemMap
    ideal: float | None
    medals: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Status:
    """How the mission stands at this moment."""

    events: Sequence[Event] = ()  # all so far
    collected: Collection[Entity] = ()
    time_limit: float = math.inf
    dose: float | None = None  # the worst share of a lethal one, once any has been taken
    irradiated: bool = False  # the dose is growing
    score_attack: ScoreAttack | None = None
    courier: Courier | None = None
