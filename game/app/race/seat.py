"""One of the two players of a split screen: their controls, their flight and their view."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import pygame

from game.app.flight.helm import Helm
from game.app.flight.work_limit import allow_ticks
from game.app.flight.world_view import WorldView
from game.app.input.devices import Devices
from game.level import Level
from game.pilot.cockpit import Assists, Cockpit, Guidance
from game.render.flight.frame import Ghost
from game.runs.category import Aids
from game.runs.recorder import Recorder
from game.runs.replay import Replay
from game.sim.stepping import mission_of, step

if TYPE_CHECKING:
    from game.app.shell import App

# The actions that a seat has, each with its key on the left of the keyboard and on the right.
KEYS = {
    "prograde": (pygame.KSCAN_W, pygame.KSCAN_UP),
    "retrograde": (pygame.KSCAN_S, pygame.KSCAN_DOWN),
    "radial_in": (pygame.KSCAN_A, pygame.KSCAN_LEFT),
    "radial_out": (pygame.KSCAN_D, pygame.KSCAN_RIGHT),
    "normal": (pygame.KSCAN_Q, pygame.KSCAN_K),
    "antinormal": (pygame.KSCAN_E, pygame.KSCAN_L),
    "fine": (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT),
    "warp_down": (pygame.KSCAN_Z, pygame.KSCAN_COMMA),
    "warp_up": (pygame.KSCAN_X, pygame.KSCAN_PERIOD),
    "warp_reset": (pygame.KSCAN_C, pygame.KSCAN_SLASH),
    "next_event": (pygame.KSCAN_V, pygame.KSCAN_SEMICOLON),
}


class Seat:
    """`side` is 0 for the left of the keyboard and 1 for the right. `pad` is its gamepad."""

    def __init__(self, app: App, level: Level, side: int, name: str) -> None:
        self.app, self.level, self.name = app, level, name
        self.pad: int | None = None
        self._keys = {action: pair[side] for action, pair in KEYS.items()}
        self.devices = Devices(self._keys)
        self.view = WorldView(level, level.world())
        self.begin()

    def begin(self) -> None:
        settings, self.world = self.app.settings, self.level.world()
        assists = Assists(settings.ease_engine, settings.slow_warp)
        self.cockpit = Cockpit(
            self.world, assists, self.level.route, Guidance.NONE, background=True
        )
        self.helm = Helm(self.app, self.cockpit, self.devices)
        self.view.restart(self.level, self.world)
        self._recorder = Recorder(self.level, self.world)
        self._recorder.runner = self.name
        self._aids = Aids(assists=assists.ease_engine or assists.slow_warp)
        self._began: float | None = None
        self._time_before = self.world.time

    @property
    def flying(self) -> bool:
        return mission_of(self.world).outcome == "flying"

    def feed(self, event: pygame.Event) -> bool:
        """Returns whether the event pressed one of this seat's controls."""
        actions = [
            action
            for source in self.devices.feed(event)
            for action in self.devices.bindings.actions(source, flying=True)
            if action in KEYS
        ]
        for action in actions if self.flying else ():
            self.helm.act(action)
        return bool(actions)

    def pause(self) -> None:
        self.devices.release_all()
        if self.flying and self.world.ticks:
            self._aids = self._aids.model_copy(update={"pauses": self._aids.pauses + 1})

    def tick(self) -> None:
        self._began = self._began or time.monotonic()
        allow_ticks(self.world)
        command = self.cockpit.command(self.helm.controls())
        self._time_before = self.world.time
        step(self.world, command)
        self._recorder.note(command)
        if not self.flying:
            self._time_before = self.world.time

    def time_at(self, fraction: float) -> float:
        """The mission time a share of the way through the last tick."""
        return self._time_before + (self.world.time - self._time_before) * fraction

    def ghost(self, fraction: float) -> Ghost:
        """Its ship, for the other player to see."""
        path = self.world.path(mission_of(self.world).ship)
        return Ghost(self.name, *path.state(self.time_at(fraction)))

    def replay(self) -> Replay:
        self._recorder.aids = self._aids
        return self._recorder.replay(time.monotonic() - (self._began or time.monotonic()))
