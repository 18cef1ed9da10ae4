"""What boards add to the game."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.boards.place import BoardPlace, read_folder
from game.app.boards.tab import BoardsTab
from game.app.feature import Feature, Opener
from game.boards.scan import SITE_MARK, run_files
from game.files.storage import names_in
from game.level.files import json_files

if TYPE_CHECKING:
    from game.app.shell import App


def holds_runs(path: Path) -> bool:
    """A site that `board` wrote, or a folder with runs in it and no levels at its top."""
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name too long
        return False
    return SITE_MARK in names_in(path) or (not json_files(path) and any(run_files(path, {})))


def open_board(app: App, path: Path) -> None:
    app.change(board_folder=str(path.absolute()))
    read_folder(app, again=True)
    app.notify(f"{path.name} is your board now. See the Boards tab, and each result")


BOARDS = Feature(
    tabs={65: BoardsTab}, add_ons=(BoardPlace,), openers=(Opener(open_board, holds_runs),)
)
