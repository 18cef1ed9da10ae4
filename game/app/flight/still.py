"""One finished picture of a world, for when there is no window."""

import pygame

from game.app.flight.world_view import WorldView
from game.level import Level
from game.pilot.cockpit import Cockpit, Guidance
from game.render.camera import Focus
from game.render.draw.clip import Size
from game.render.draw.framebuffer import blank
from game.render.flight.frame import Frame
from game.sim import World

_SETTLING_FRAMES = 24  # for the nose to come round and the exhaust to stream out


def still(
    level: Level, world: World, size: Size, focus: Focus | None = None, span: float | None = None
) -> pygame.Surface:
    """`span` is the distance from the picture's left edge to its right."""
    guidance = Guidance.CUES if level.guided else Guidance.NONE
    cockpit, view = (
        Cockpit(world, route=level.route, guidance=guidance),
        WorldView(level, world, patient=True),
    )
    frame = Frame(cockpit.readout, cockpit.shown_cue())
    view.look_at(focus)
    if span is not None:
        view.camera.hold_span(span * min(size) / size[0])
    for _ in range(_SETTLING_FRAMES):
        view.update(1 / 60, frame, size)
    surface = blank(size)
    view.draw(surface, frame)
    return surface
