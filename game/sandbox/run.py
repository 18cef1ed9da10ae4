"""A scenario in motion: its integrator, its trails and its energy account."""

import math

import numpy as np

from game.errors import UserError
from game.orbit import Simulation
from game.orbit.vectors import Array
from game.sandbox.scenario import Scenario, trailed
from game.sandbox.trails import Trails

LARGE_ENERGY_ERROR = 1e-3
_PAIRS_A_STEP = 200_000_000  # The adaptive integrator gives up on a step after about this many.


class EnergyAccount:
    """Measures the drift from the energy that a simulation had when this was made."""

    def __init__(self, simulation: Simulation) -> None:
        kinetic, potential = simulation.energies(softened=True)
        self.start = kinetic + potential
        parts = kinetic - potential
        # On the verge of escape the total is nothing but rounding, so its parts set the scale.
        self._scale = abs(self.start) if abs(self.start) > 1e-6 * parts else parts

    def error(self, energy: float) -> float:
        """The relative error of a later softened energy."""
        return abs(energy - self.start) / self._scale if self._scale else 0.0


def substeps_within(pairs: int, bodies: int) -> int:
    """How many adaptive substeps cost about as much as that many pair forces."""
    return pairs // (12 * (bodies * bodies + 64))


class ScenarioRun:
    """`steps` steps of `dt`, with trails sampled finely enough for a picture `pixels` wide.

    Trails are measured from the middle of the picture. Sampling changes no bit of the motion.
    """

    def __init__(self, scenario: Scenario, steps: int, dt: float, pixels: int) -> None:
        self.scenario = scenario
        self.dt = dt
        self.done = 0
        self.simulation = scenario.simulation()
        self._account = EnergyAccount(self.simulation)
        self._middle, self._drift = scenario.middle()
        turn = scenario.quickest_turn(apart=3 * scenario.span() / pixels)
        bodies = len(scenario.bodies)
        self._stride = max(1, int(min(steps / 20_000, 0.1 * turn / abs(dt), 1e8 / bodies**2)))
        self._most_substeps = max(1000, substeps_within(_PAIRS_A_STEP, bodies))
        # The trails hold the last tenth of the run, which is drawn bright.
        length = min(max(steps // self._stride // 10, 8), 2000)
        self.trails = Trails(trailed(scenario.bodies), length)
        self.trails.record(self.positions())

    def positions(self) -> Array:
        """From the middle of the picture."""
        return self.simulation.positions - (self._middle + self._drift * (self.done * self.dt))

    def energy_error(self) -> float:
        return self._account.error(self.simulation.energy(softened=True))

    def go_toward(self, step: int) -> int:
        """Go on until that step, or until the trails would forget a sample. Returns how many."""
        samples = 0
        while self.done < step and samples < min(self.trails.length - 1, 250):
            count = min(self._stride, step - self.done)
            self._take(count)
            self.done += count
            self.trails.record(self.positions())
            samples += 1
        return samples

    def _take(self, count: int) -> None:
        simulation = self.simulation
        try:
            if self.scenario.integrator == "adaptive":
                simulation.advance(self.dt, count, self._most_substeps)
            else:
                simulation.step(self.dt, count)
        except ArithmeticError:
            pair = (self.scenario.bodies[index].name for index in tightest_pair(simulation))
            raise UserError(
                f"At time {simulation.time:g}, {' and '.join(pair)} collide, or orbit each other "
                f"too fast for a DT of {self.dt:g}. Use a smaller DT, give the scenario a "
                '"softening", or step past it with --leapfrog.'
            ) from None
        if overflowing(simulation):
            raise UserError(f"By step {self.done + count} the numbers overflow. Use a smaller DT.")


def overflowing(simulation: Simulation) -> bool:
    """Whether a figure has grown so large that its cube would not fit a float."""
    return not all(
        abs(part).max() < 1e100 for part in (simulation.positions, simulation.velocities)
    )


def tightest_pair(simulation: Simulation) -> tuple[int, int]:
    """The two bodies, of at least two, that would orbit each other fastest."""
    positions, masses = simulation.positions, simulation.masses
    best, pair = -math.inf, (0, len(masses) - 1)
    for second in range(1, len(masses)):
        distances = np.linalg.norm(positions[:second] - positions[second], axis=1)
        with np.errstate(all="ignore"):
            rates = np.nan_to_num((masses[:second] + masses[second]) / distances**3)
        first = int(rates.argmax())
        if rates[first] > best:
            best, pair = rates[first], (first, second)
    return pair
