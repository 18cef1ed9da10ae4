"""A flight in the making: the real game, flown by the autopilot on a bottomless tank."""

import copy
import math

from game.level import Burn
from game.pilot.plan import Autopilot
from game.sim import Body, Kepler, World
from game.sim.components import Fuel, Look
from game.sim.physics.trajectory import Trajectory
from game.sim.stepping import mission_of

_FORK_WORK = 1500  # what a copy costs, in the units of a Budget


class TrialFlight:
    """`need` is the tank that it has needed: the delta-v spent, less what pickups gave in time.

    `costs` holds the delta-v spent by each objective met.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.mission = mission_of(world)
        self.path.capacity = math.inf
        self.burns: list[Burn] = []
        self.need = 0.0
        self.costs: list[float] = []

    @property
    def path(self) -> Trajectory:
        return self.world.path(self.mission.ship)

    @property
    def now(self) -> float:
        return self.world.time

    @property
    def tick(self) -> float:
        return self.world.time_of(1)

    @property
    def spent(self) -> float:
        return self.path.spent(self.now)

    @property
    def flying(self) -> bool:
        return self.mission.outcome == "flying"

    def fork(self) -> "TrialFlight":
        """An independent copy, which shares the budget and all that never changes."""
        world = self.world
        world.budget.spend(_FORK_WORK + len(world.rails.centres) * 10)
        shared: list[object] = [world.rails, world.budget, self.mission.objectives, *self.burns]
        for kind in (Body, Kepler, Look):
            shared += [component for _, component in world.each(kind)]
        return copy.deepcopy(self, {id(thing): thing for thing in shared})

    def coast_to(self, time: float) -> None:
        self._pilot().coast_to(time)
        self._account()

    def burn(self, burn: Burn) -> None:
        """Fly a burn at its time, or now if that has passed."""
        self.coast_to(burn.at)
        if self.flying:
            found = self._found()
            self.burns.append(Burn(self.now, burn.prograde, burn.radial, burn.normal))
            self._pilot().burn(burn.prograde, burn.radial, burn.normal)
            self.need = max(self.need, self.spent - found)
            self._account()

    def cut_engine(self) -> None:
        """Coast for one tick, in which an orbit is judged."""
        self.coast_to(self.world.time_of(self.world.base_ticks + 1))

    def coasted_to_goal(self, until: float) -> "TrialFlight | None":
        """The flight at its next objective, if coasting meets that by `until`."""
        probe = self.fork()
        probe.coast_to(until)
        if probe.mission.progress == self.mission.progress:
            return None
        if probe.mission.outcome == "won":
            return probe
        met = [event.time for event in probe.mission.events if event.type == "objective"]
        flight = self.fork()
        flight.cut_engine()
        flight.coast_to(met[self.mission.progress])
        return flight

    def _pilot(self) -> Autopilot:
        return Autopilot(self.world, self.mission.max_warp)

    def _found(self) -> float:
        found = 0.0
        for pickup in self.mission.collected:
            found += self.world.get(pickup, Fuel).delta_v
        return found

    def _account(self) -> None:
        while len(self.costs) < self.mission.progress:
            self.costs.append(self.spent)
