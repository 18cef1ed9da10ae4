"""The Boards tab: the runner's name, and the rankings of a folder of runs."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.boards.naming import NameEntry
from game.app.boards.place import cost_of, cost_text, read_folder, replay_of
from game.app.runs.opening import level_of, open_marathon
from game.app.runs.picker import Item, Picker, Rows
from game.app.runs.viewer import watch
from game.app.scene import Tab
from game.boards.ranking import Board, RankedRun
from game.render.ui import theme
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.shell import App

_WIDEST = 900
_ABOUT = (
    "A board is a folder of replays, such as one that a community shares. Drop it on this window. "
    "Every run in it is verified and ranked, and after each win you see your place, and can race "
    "the next better run."
)
_RANKINGS = {"time": "by time", "delta_v": "by fuel", "score": "by score"}


class BoardsTab(Tab):
    title = "Boards"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows = Rows(app)
        self._listed: tuple[object, list[Item]] = (None, [])
        read_folder(app, again=True)

    def _items(self) -> list[Item]:
        app, standings = self.app, self.app.keeper.boards.standings
        if self._listed[0] is not standings:
            boards = standings.boards if standings else ()
            self._listed = (standings, [self._item(b, by) for b in boards for by in b.rankings])
        name = Item(
            "Your name", app.settings.runner[:24] or "not set", lambda: app.push(NameEntry(app))
        )
        again = Item("Read the folder again", "", partial(read_folder, app, again=True))
        return [name, *([again] if app.settings.board_folder else []), *self._listed[1]]

    def _item(self, board: Board, by: str) -> Item:
        title = f"{board.origin.title}  ·  {board.category}, {_RANKINGS[by]}"
        best = board.rankings[by][0]
        figure = f"{(best.run.runner or '')[:16]}  {_figure(best, by):>10}"
        return Item(title, figure, partial(self._open, board, by))

    def _open(self, board: Board, by: str) -> None:
        items = [
            Item(f"{place}.  {e.run.runner or 'No name'}", _figure(e, by), partial(self._watch, e))
            for place, e in enumerate(board.rankings[by], 1)
        ]
        note = f"{board.category.capitalize()}, {_RANKINGS[by]}. Choose a run to watch or race it."
        self.app.push(Picker(self.app, board.origin.title, lambda: items, note))

    def _watch(self, entry: RankedRun) -> None:
        if entry.run.levels:
            open_marathon(self.app, Path(self.app.settings.board_folder) / entry.file)
        elif replay := replay_of(self.app, entry):
            watch(self.app, replay, level_of(replay))

    def hints(self) -> list[tuple[str, str]]:
        return [("confirm", "Choose")]

    def act(self, action: str) -> bool:
        return self._rows.act(action, self._items())

    def wheel(self, notches: float) -> None:
        self._rows.wheel(notches)

    def update(self, dt: float) -> None:
        self._rows.update(dt)

    def draw(self, ui: Ui, area: FRect) -> None:
        side = min(max(0.3 * area.w, 380), 460)
        window = FRect(area.x, area.y + 16, min(area.w - side - 36, _WIDEST), area.h - 16)
        self._rows.draw(ui, window, self._items())
        panel = FRect(window.right + 36, window.y, side, 330)
        ui.box(panel, ui.palette.panel, ui.palette.border)
        room, reader = panel.inflate(-56, -52), self.app.keeper.boards
        ui.text("Boards", (room.x, room.y + 14), theme.HEADING)
        y = ui.paragraph(_ABOUT, FRect(room.x, room.y + 48, room.w, 170), colour=ui.palette.soft)
        if reader.folder is None:
            return
        ui.text(reader.folder.name, (room.x, y + 26), theme.STRONG, limit=room.w)
        state = reader.state
        if (found := reader.standings) and not state:
            counts = map(len, (found.boards, found.rejected, found.copies))
            state = "Boards: {:,}. Rejected: {:,}. Copies: {:,}.".format(*counts)
        ui.paragraph(state, FRect(room.x, y + 40, room.w, 44), theme.SMALL, ui.palette.plan)


def _figure(entry: RankedRun, by: str) -> str:
    run = entry.run
    return cost_text(by, cost_of(by, run.ticks, run.delta_v, run.score), run.si)
