"""The replay viewer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.camera_keys import zoom_by_keys
from game.app.choices import draw_hints
from game.app.flight.scene import Flight
from game.app.input.actions import Control
from game.app.runs.comparing import compare
from game.app.runs.key_caps import draw_key
from game.app.runs.recording import recording_of
from game.app.runs.replay_view import ReplayView
from game.app.scene import Scene
from game.level import Level
from game.render.flight.frame import Options
from game.render.ui import theme
from game.render.ui.figures import timer_text
from game.render.widgets import Ui
from game.runs.replay import Replay
from game.runs.verify import verify
from game.sim.stepping import PHYSICS_VERSION

if TYPE_CHECKING:
    from game.app.shell import App

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 16)
_SKIP = 60  # ticks for each press of an arrow; one tick while paused
_FASTER = {"up": 1, "warp_up": 1, "down": -1, "warp_down": -1}
_BAR_SIZE = (620, 156)
# Each key that is shown, with the throttle and the sign that light it.
_KEYS = {
    "prograde": (0, 1), "retrograde": (0, -1), "radial_in": (1, -1), "radial_out": (1, 1),
    "normal": (2, 1), "antinormal": (2, -1),
}  # fmt: skip


def watch(app: App, replay: Replay, level: Level) -> None:
    app.push_when_ready(partial(Viewer, app, replay, level))


def race(app: App, replay: Replay, level: Level) -> None:
    """Fly the level against the replay: in the flight beneath, if that is of this level."""
    app.keeper.lineup.invite(level, replay)
    if flight := _flight_of(app, level):
        flight.restart()
    else:
        app.push_when_ready(partial(Flight, app, level))


def _flight_of(app: App, level: Level) -> Flight | None:
    flights = (scene for scene in app.scenes if isinstance(scene, Flight))
    return next((flight for flight in flights if flight.level is level), None)


class Viewer(Scene):
    controls = (
        Control("Replay", "Play or pause", "confirm"),
        Control("Replay", "Back 1 s; paused, a tick", "left"),
        Control("Replay", "On 1 s; paused, a tick", "right"),
        Control("Replay", "Faster", "up"),
        Control("Replay", "Slower", "down"),
        Control("Replay", "Scrub along the bar", gesture="Drag"),
        Control("Replay", "From the start", "retry"),
        Control("Replay", "Race it as a ghost", "ghost"),
        Control("Replay", "Fly on from here, as practice", "take_over"),
        Control("Replay", "Compare with another run", "compare"),
        *(Control("Camera", "", name) for name in ("focus", "frame", "zoom_in", "zoom_out")),
        Control("Camera", "Pan; tilt with the right button", gesture="Drag"),
        Control("Camera", "Zoom", gesture="Wheel"),
    )

    def __init__(self, app: App, replay: Replay, level: Level) -> None:
        super().__init__(app)
        self.showing = ReplayView(replay, level)
        self.playing = True
        self._speed = _SPEEDS.index(1)
        self._warned = False
        self.update(0.0)
        self._verified = (verdict := verify(replay)).ok
        if verdict.fault not in (None, "physics"):
            self._warn(f"This replay does not verify. {verdict.reason}")

    @property
    def caption(self) -> str:
        return f"{self.showing.level.title} · Replay"

    def close(self) -> None:
        self.showing.view.close()

    def act(self, action: str) -> bool:
        showing = self.showing
        if action == "confirm":
            if showing.playback.over:
                showing.go_to(0)
            self.playing = not self.playing
        elif action in ("left", "right"):
            stride = _SKIP if self.playing or showing.playback.over else 1
            showing.go_to(showing.playback.tick + (stride if action == "right" else -stride))
        elif action in _FASTER:
            self._speed = min(max(self._speed + _FASTER[action], 0), len(_SPEEDS) - 1)
        elif action == "retry":
            showing.go_to(0)
            self.playing = True
        elif action == "focus":
            showing.view.cycle_focus(-1 if self.app.devices.held("fine") else 1)
        elif action == "frame":
            showing.view.camera.release()
        elif action in ("ghost", "next_event"):
            self.app.pop()
            race(self.app, showing.playback.replay, showing.level)
        elif action in ("take_over", "compare") and not self._verified:
            self.app.notify("Only a replay that verifies can be taken over or compared")
        elif action == "take_over":
            self._take_over()
        elif action == "compare":
            compare(self.app, showing.playback.replay, showing.level)
        elif action == "back":
            self.app.pop()
        else:
            return False
        return True

    def _take_over(self) -> None:
        """In the flight beneath, unless that is of another level or is a marathon's."""
        level, playback = self.showing.level, self.showing.playback
        flight = _flight_of(self.app, level)
        if flight is None or recording_of(flight).recorder.marathon:
            self.app.replace(flight := Flight(self.app, level))
        recording_of(flight).take_over(playback.replay, playback.tick)

    def wheel(self, notches: float) -> None:
        self.showing.view.camera.zoom(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        if not self.app.pointer.sliding:
            camera = self.showing.view.camera
            (camera.pan if button == 1 else camera.turn)(dx, dy)

    def update(self, dt: float) -> None:
        showing, playback = self.showing, self.showing.playback
        if self.playing and not self.app.pointer.sliding:
            showing.play(min(dt, 0.1) * _SPEEDS[self._speed])
            self.playing = not playback.over
            self.app.sound.throttle = showing.throttle
        zoom_by_keys(showing.view.camera, self.app.devices, dt)
        options = Options(self.app.theme, altitudes=self.app.settings.altitudes)
        showing.update(dt, self.app.window.surface.size, options)
        if playback.stalled:
            self._warn("This replay cannot be followed that far.")
        elif playback.departed and playback.replay.physics != PHYSICS_VERSION:
            self._warn("This run was flown with other physics. It plays from its checkpoints.")
        elif playback.departed:
            self._warn("This replay does not verify. It plays from its checkpoints.")

    def _warn(self, words: str) -> None:
        if not self._warned:
            self._warned = True
            self.app.notify(words, warning=True)

    def draw(self, ui: Ui) -> None:
        self.showing.draw(ui.buffer)
        low = [p for p in self.showing.view.panels if p.bottom > 0.9 * ui.size[1]]
        middle = ui.size[0] / 2
        left = max((p.right for p in low if p.centerx < middle), default=0) / ui.scale + 12
        right = min((p.left for p in low if p.centerx > middle), default=2 * middle) / ui.scale - 12
        panel = FRect(0, 0, min(_BAR_SIZE[0], right - left), _BAR_SIZE[1])
        panel.midbottom = ((left + right) / 2, ui.rect.bottom - theme.MARGIN)
        ui.panel(panel)
        inside = panel.inflate(-2 * theme.PADDING, 0)
        self._draw_keys(ui, inside, panel.y + 26)
        self._draw_track(ui, FRect(inside.x, panel.y + 58, inside.w, 6))
        self._draw_hints(ui, inside, panel.bottom - 60)

    def _draw_keys(self, ui: Ui, area: FRect, y: float) -> None:
        playback, ink, x = self.showing.playback, ui.palette, area.x
        command = playback.command
        throttles = (command.prograde, command.radial, command.normal)
        for action, (axis, sign) in _KEYS.items():
            lit = throttles[axis] * sign > 0
            x = draw_key(ui, self.app.devices.labels[action], (x, y), lit).right + 5
        ui.bar(FRect(x + 8, y - 3, 56, 6), self.showing.throttle, ink.plan)
        seconds = map(timer_text, (playback.tick, playback.length))
        clock = ui.text(" / ".join(seconds), (area.right, y), theme.FIGURE_SMALL, align="right")
        state = f"{_SPEEDS[self._speed]:g}×" if self.playing else "paused"
        ui.text(state, (clock.x - 16, y), theme.FIGURE_SMALL, ink.path, "right")

    def _draw_track(self, ui: Ui, track: FRect) -> None:
        playback, ink = self.showing.playback, ui.palette
        length = max(playback.length, 1)
        ui.bar(track, playback.tick / length, ink.path)
        for start, end in self.showing.burns:
            width = max(track.w * (end - start), 2)
            ui.box(FRect(track.x + track.w * start, track.bottom + 3, width, 3), ink.plan, radius=1)
        for split in playback.replay.result.splits[:50]:
            ui.dot((track.x + track.w * min(split / length, 1), track.centery), 5, ink.target)
        ui.dot((track.x + track.w * playback.tick / length, track.centery), 8, ink.text)
        self.app.pointer.add(track.inflate(20, 26), partial(self._scrub, track), slides=True)

    def _scrub(self, track: FRect) -> None:
        share = (self.app.pointer.position[0] - track.x) / track.w
        self.showing.go_to(round(share * self.showing.playback.length))

    def _draw_hints(self, ui: Ui, room: FRect, y: float) -> None:
        labels = self.app.devices.labels
        keys = {"right": labels["left"] + labels["right"], "up": labels["up"] + labels["down"]}
        hints = {"confirm": "Pause" if self.playing else "Play", "right": "Seek", "up": "Speed"}
        draw_hints(self.app, ui, hints | {"back": "Back"}, (room.x, y), self.act, keys)
        hints = {"ghost": "Race it", "take_over": "Take over", "compare": "Compare"}
        draw_hints(self.app, ui, hints, (room.x, y + 32), self.act)
