"""What a view of a world shows beside the map, in a flight, a replay or a still."""

from functools import partial

from game.pilot.proximity.zones import Proximity
from game.render.close_up import CloseUps
from game.render.docking.view import DockingView
from game.render.flight.frame import Ghost
from game.render.flight.status import MissionSheet
from game.render.ground.objects import DeployedCraft, SolidRocks
from game.render.ground.view import GroundView
from game.sim import World
from game.sim.components import Craft
from game.sim.physics.segments import START


def close_ups_of(world: World, sheet: MissionSheet, hull: float, patient: bool) -> CloseUps:
    proximity, fleet = Proximity(world), partial(_fleet, world)
    return CloseUps(
        (
            DockingView(sheet, proximity, patient),
            GroundView(sheet, proximity, hull, fleet),
            SolidRocks(world.rails),
            DeployedCraft(fleet),
        )
    )


def _fleet(world: World, time: float) -> list[Ghost]:
    paths = [(craft.name, world.path(entity)) for entity, craft in world.each(Craft)]
    # One that was left during the last tick is drawn from where it was left.
    return [
        Ghost(name, *path.state(max(time, float(path.rows[0, START]))))
        for name, path in paths
        if not path.wrecked
    ]
