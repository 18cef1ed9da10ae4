"""A flight with its computer, flown by a pilot who follows the cue a little late."""

import json
from pathlib import Path

from game.level import load_level
from game.pilot.cockpit import Cockpit, Controls
from game.pilot.computer.computer import Computer
from game.pilot.computer.departure import depart
from game.pilot.computer.editor import PlanEditor
from game.pilot.computer.grades import Grader
from game.pilot.computer.nodes import ManoeuvreNode
from game.pilot.computer.porkchop import Porkchop, trip_to
from game.pilot.guide.cue import direction_of
from game.sim.stepping import mission_of, step

MARS = Path(__file__).with_name("mars.json")


def toy(folder, bodies=(), objectives=(), **more):
    """The file of a level with mu = 1, in which the ship starts on the unit circle."""
    rock = {"name": "Rock", "mass": 1, "radius": 0.3}
    ship = {"orbit": {"around": "Rock", "semi_major_axis": 1}, "acceleration": 1, "delta_v": 2}
    level = {"format": 1, "title": "Toy", "time_scale": 0.1, "max_warp": 100, "ship": ship, **more}
    level |= {"system": {"name": "Toy", "G": 1, "bodies": [rock, *bodies]}}
    path = folder / "toy.json"
    path.write_text(json.dumps(level | {"objectives": list(objectives)}))
    return path


class Desk:
    def __init__(self, level):
        level = load_level(level)
        self.world = level.world()
        self.mission = mission_of(self.world)
        self.cockpit = Cockpit(self.world, route=level.route)
        self.computer = Computer(self.cockpit)
        self.editor = PlanEditor(self.computer)
        self.grader = Grader()

    def tick(self, controls=None, ticks=1):
        for _ in range(ticks):
            before = self.cockpit.readout, self.cockpit.cue
            step(self.world, self.cockpit.command(self.computer.steer(controls or Controls())))
            self.grader.see(*before, self.cockpit.readout)

    def until(self, done, controls=None):
        for _ in range(3000):
            if done() or self.mission.outcome != "flying":
                return
            self.tick(controls)
        raise AssertionError(f"it never came; the cue is {self.cockpit.cue}")

    def fly_cue(self, late=12, slow=12):
        """Press `late` ticks after the cue, and let go `slow` ticks after it says so."""
        cockpit, tick = self.cockpit, self.world.time_of(1)
        cockpit.set_warp(self.mission.max_warp)
        self.until(lambda: cockpit.cue.countdown <= max(-late, 0) * tick)
        cockpit.set_warp(1)
        cockpit.command(Controls())
        self.tick(ticks=max(late, 0))
        held = Controls(*direction_of(cockpit.cue.action))
        self.until(lambda: cockpit.cue.phase == "release", held)
        self.tick(held, slow)
        self.tick()

    def take_cheapest_window(self):
        plot = self.porkchop()
        self.computer.plan([ManoeuvreNode.of(depart(plot, self.computer.coast, plot.best))])

    def porkchop(self):
        return Porkchop(trip_to(self.world, self.cockpit.readout, self.computer.target))
