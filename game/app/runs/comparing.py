"""The viewer's replay beside each other run that the level has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import draw_hints
from game.app.runs.lineup import name_of
from game.app.scene import Scene
from game.level import Level
from game.render.comparison import draw_comparison
from game.render.trip import ShownTrip
from game.render.widgets import Ui
from game.runs.replay import Replay
from game.runs.trip import trip_of

if TYPE_CHECKING:
    from game.app.shell import App

_SIZE = (960, 800)


def compare(app: App, replay: Replay, level: Level) -> None:
    """The ghosts that are chosen come first."""
    lineup = app.keeper.lineup
    runs = lineup.replays(level, [*dict.fromkeys([*lineup.chosen(level), *lineup.offered(level)])])
    name = next((name for name, run in runs.items() if run.result == replay.result), None)
    others = [(name, run) for name, run in runs.items() if run.result != replay.result]
    if others:
        app.push(Comparison(app, level, (name or name_of(replay), replay), others))
    else:
        app.notify("There is no other run of this level to compare it with")


class Comparison(Scene):
    overlay = True

    def __init__(
        self, app: App, level: Level, run: tuple[str, Replay], others: list[tuple[str, Replay]]
    ) -> None:
        super().__init__(app)
        self._level, self._others = level, others
        self._first = ShownTrip(run[0], trip_of(run[1], level), app.theme.palette.path)
        self._turn_to(0)

    @property
    def caption(self) -> str:
        return f"{self._first.name} against {self._second.name}"

    def _turn_to(self, index: int) -> None:
        self._index = index % len(self._others)
        name, replay = self._others[self._index]
        self._second = ShownTrip(name, trip_of(replay, self._level), self.app.theme.palette.ghost)

    def act(self, action: str) -> bool:
        if action in ("left", "right"):
            self._turn_to(self._index + (1 if action == "right" else -1))
        elif action in ("back", "compare"):
            self.app.pop()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        ui.veil(170)
        panel = FRect((0, 0), _SIZE).move_to(center=ui.rect.center).clip(ui.rect.inflate(-32, -32))
        ui.box(panel, ui.palette.panel, ui.palette.border)
        area = FRect(panel.x + 28, panel.y + 16, panel.w - 56, panel.h - 84)
        draw_comparison(ui, area, self._level.si, self._first, self._second)
        hints = {"right": "Another run"} if len(self._others) > 1 else {}
        draw_hints(self.app, ui, hints | {"back": "Back"}, (area.x, panel.bottom - 32), self.act)
