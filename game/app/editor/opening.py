"""The ways into the editor: a new level, a level in a list, and the pause menu of a flight."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.choices import Choice
from game.app.editor.draft import is_editable
from game.app.editor.scene import Editor
from game.app.flight.add_on import AddOn
from game.errors import UserError
from game.files import storage
from game.level import Level, catalogue

if TYPE_CHECKING:
    from game.app.shell import App


def edit(app: App, path: Path) -> None:
    """A level that is not the author's to change is copied to My levels first."""
    if not is_editable(path):
        path = catalogue.adopt(path).path
        app.notify(f"This is a copy, kept under My levels as {path.name}")
    app.push_when_ready(partial(Editor, app, path))


def edit_level(app: App, level: Level) -> None:
    if level.path is not None:
        edit(app, level.path)


def edit_new_level(app: App) -> Path:
    """Gives the file that it made."""
    try:
        path = catalogue.free_path("my-level", ".json")
        storage.write_whole(path, catalogue.starter_level(path.stem).encode())
    except OSError as error:
        raise UserError(f"Cannot write in {catalogue.my_folder()}: {error.strerror}.") from None
    edit(app, path)
    return path


class EditorLink(AddOn):
    """Leads from a flight of the author's own level to its editor."""

    def pause_choices(self) -> list[Choice]:
        for scene in self.app.scenes:
            if isinstance(scene, Editor):
                return [Choice("Back to the editor", partial(self.app.unwind_to, scene), "edit")]
        path = self.flight.level.path
        if path is None or not is_editable(path):
            return []
        return [Choice("Edit this level", partial(self._edit, path), "edit")]

    def _edit(self, path: Path) -> None:
        self.flight.leave()
        edit(self.app, path)
