"""Reads a flying world, and hands the renderer what it needs of it."""

from game.app.ground.close_ups import close_ups_of
from game.level import Level
from game.render.bodies.system_map import map_of
from game.render.draw.clip import Size
from game.render.draw.framebuffer import Paintable
from game.render.flight.frame import Frame, pose_of
from game.render.flight.status import MissionSheet, Status
from game.render.flight.view import FlightView
from game.runs.medals import author_delta_v, medals_of
from game.sim import World
from game.sim.components import Hazard
from game.sim.courier.state import Courier
from game.sim.stepping import mission_of
from game.sim.transforms import follow, place_centres


class WorldView(FlightView):
    """Call `update` and then `draw` once a frame. With `patient`, drawing waits for textures."""

    def __init__(self, level: Level, world: World, patient: bool = False) -> None:
        super().__init__(patient)
        self.restart(level, world)

    def restart(self, level: Level, world: World) -> None:
        """Show another world, as on a retry or a reload. The player's camera is kept."""
        self.world = world
        sheet = MissionSheet(
            level, map_of(world, level.pictures), author_delta_v(level), medals_of(level).delta_v
        )
        _, ship = world.path(mission_of(world).ship).state(world.time)
        self.begin(sheet, status_of(world), ship.position, world.time)
        self.close_ups = close_ups_of(world, sheet, self._layers.hull, self._patient)

    def update(self, dt: float, frame: Frame, size: Size) -> None:
        """Move the camera on by `dt` real seconds, and the world's floating origin with it."""
        self.advance(dt, frame, status_of(self.world), size)
        follow(self.world, self.camera.anchor)

    def draw(self, target: Paintable, frame: Frame) -> None:
        time = pose_of(frame.readout, frame.time).time
        self.paint(target, frame, status_of(self.world), place_centres(self.world, time))


def status_of(world: World) -> Status:
    mission = mission_of(world)
    limits = {e: limit for e in mission.exposure if (limit := world.get(e, Hazard).dose)}
    doses = [min(mission.dose(hazard, world.time) / limit, 1) for hazard, limit in limits.items()]
    return Status(
        events=mission.events,
        collected=mission.collected,
        time_limit=mission.time_limit,
        dose=max(doses, default=None),
        irradiated=any(mission.exposure[hazard][2] for hazard in limits),
        score_attack=mission.score_attack,
        courier=world.find(mission.ship, Courier),
    )
