"""A replay as a moving picture: for the viewer, the menu's backdrop, rewinding and clips."""

import math

from game.app.flight.world_view import WorldView
from game.app.runs.lineup import name_of
from game.level import Level
from game.orbit.vectors import norm
from game.render.draw.clip import Size
from game.render.draw.framebuffer import Paintable
from game.render.flight.frame import Frame, Options, TimerRow
from game.render.ui import theme
from game.render.ui.figures import run_time
from game.runs.playback import Playback
from game.runs.replay import Replay
from game.sim.components import TICKS_PER_SECOND

_BURN_GAP = 1 / 300  # of the run: burns that are closer than this are shown as one


class ReplayView:
    """`burns` are the starts and ends of the engine's work, as shares of the run."""

    def __init__(
        self, replay: Replay, level: Level, patient: bool = False, caption: str = ""
    ) -> None:
        self.level = level
        marks = {"Machine-flown": replay.pilot == "machine", "Practice": replay.practice}
        kind = next((mark for mark, applies in marks.items() if applies), "Replay")
        self._caption = caption or (f"{kind} · {name_of(replay)}" if replay.runner else kind)
        self.playback = Playback(replay, level)
        self.view = WorldView(level, self.playback.world, patient)
        self.burns = _burns(replay)
        self._position = 0.0  # in ticks; the playback is at the next whole one
        self._frame = Frame(self.playback.readout)

    @property
    def throttle(self) -> float:
        return norm(self.playback.readout.thrust)

    def play(self, seconds: float) -> None:
        self._move(self._position + seconds * TICKS_PER_SECOND)

    def go_to(self, tick: float) -> None:
        """Jump, with none of the effects of what is skipped."""
        self._move(tick)
        self.view.restart(self.level, self.playback.world)

    def _move(self, position: float) -> None:
        self._position = min(max(position, 0), self.playback.length)
        self.playback.seek(math.ceil(self._position))
        self.view.world = self.playback.world  # Going back gives a new one.

    def update(self, dt: float, size: Size, options: Options) -> None:
        playback, replay = self.playback, self.playback.replay
        ink = (options.theme or theme.theme_for(size)).palette
        final = TimerRow("Final time", run_time(replay.result.seconds), ink.ghost)
        if replay.result.score is not None:
            final = TimerRow("Final score", f"{replay.result.score:,}", ink.ghost)
        self._frame = Frame(
            playback.readout,
            time=playback.time_at(playback.tick - self._position),
            caption=self._caption,
            timer_rows=() if replay.result.outcome == "flying" else (final,),
            options=options,
        )
        self.view.update(dt, self._frame, size)

    def draw(self, target: Paintable) -> None:
        self.view.draw(target, self._frame)


def _burns(replay: Replay) -> list[tuple[float, float]]:
    burns: list[tuple[float, float]] = []
    length, tick = max(replay.result.ticks, 1), 0
    for command, ticks in replay.held:
        start, end, tick = min(tick / length, 1), min((tick + ticks) / length, 1), tick + ticks
        if command.throttled:
            if burns and start - burns[-1][1] < _BURN_GAP:
                start = burns.pop()[0]
            burns.append((start, end))
    return burns
