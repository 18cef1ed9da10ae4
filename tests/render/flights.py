"""Small levels, and a way to fly and look at them."""

import copy

import numpy as np
import pygame

from game.app.flight.world_view import WorldView
from game.level import level_from_document
from game.pilot.cockpit import Cockpit, Controls
from game.render.draw.framebuffer import blank
from game.render.flight.frame import Frame, Options
from game.render.ui.theme import theme_for
from game.sim.command import Command
from game.sim.stepping import step

EARTH = {"name": "Earth", "mu": "398600.4418 km3/s2", "radius": "6371 km"}
RAISE = {
    "format": 1,
    "title": "Raise",
    "system": {"name": "Home", "bodies": [EARTH]},
    "time_scale": 60,
    "ship": {
        "orbit": {"around": "Earth", "semi_major_axis": "10000 km"},
        "acceleration": 20,
        "delta_v": 9000,
    },
    "objectives": [
        {"type": "orbit", "around": "Earth", "apoapsis": "20000 km"},
        {"type": "orbit", "around": "Earth", "radius": "20000 km"},
    ],
}


def level(orbit=None, **changes):
    document = copy.deepcopy(RAISE) | changes
    if orbit:
        document["ship"]["orbit"] = orbit
    return level_from_document(document)


class Flight:
    """A world, its view and the last picture. `stage` is the stage that drew that picture."""

    def __init__(self, level, size=(1024, 600), hud=True, reduced_motion=False):
        self.world = level.world()
        self.cockpit = Cockpit(self.world)
        self.view = WorldView(level, self.world)
        self.surface = blank(size)
        self.options = Options(theme_for(size, reduced_motion=reduced_motion), hud=hud)
        self.show()

    def show(self, dt=1 / 60, **extras):
        stages = []
        extras = {"overlays": (stages.append,), "options": self.options, **extras}
        frame = Frame(self.cockpit.readout, self.cockpit.cue, **extras)
        self.view.update(dt, frame, self.surface.size)
        self.view.draw(self.surface, frame)
        self.stage = stages[0]
        return pygame.surfarray.array3d(self.surface) if self.surface.width <= 1024 else None

    def settle(self):
        return self.show(dt=60)

    def burn(self, ticks, prograde=1.0):
        for _ in range(ticks):
            step(self.world, self.cockpit.command(Controls(prograde)))

    def coast(self, ticks, warp=1):
        step(self.world, Command(warp=warp), ticks)

    def body(self, name):
        rails = self.world.rails
        return next(centre for centre in rails.centres if rails.name(centre) == name)

    @property
    def ship(self):
        """The ship's pixel."""
        readout = self.cockpit.readout
        return np.array(self.stage.point(readout.primary, readout.state.position))


def near(picture, point, colour, reach=2, within=60):
    """Whether a pixel close to `point` has about that colour."""
    x, y = (int(part) for part in point)
    patch = picture[x - reach : x + reach + 1, y - reach : y + reach + 1].astype(int)
    return bool((np.abs(patch - colour).max(axis=2) < within).any())
