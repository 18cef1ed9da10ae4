"""The tab of the player's own levels, which follows their folder, and dropped files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice
from game.app.editor import opening
from game.app.editor.draft import is_editable
from game.app.platform.file_watch import FileWatch
from game.app.scene import Scene
from game.app.scenes.campaign import CampaignTab
from game.app.scenes.cards import Card
from game.app.scenes.level_list import LevelList, Shelf
from game.app.scenes.menu import Menu
from game.app.scenes.pause import Pause
from game.app.scenes.problems import draw_problems, height_of
from game.errors import UserError
from game.files import jsonc, storage
from game.level import LevelError, Problem, catalogue, load_level
from game.level.catalogue import Entry, Pack
from game.level.packs.reading import is_pack
from game.render.ui import theme
from game.render.widgets import Ui
from game.runs.medals import copy_proof

if TYPE_CHECKING:
    from game.app.shell import App

_WAYS = (
    ("Press {new_level} to make one, and edit it on the map.", ""),
    ("Drop a level or a pack on this window, or put it in this folder:", "{folder}"),
    ("Or write one in a text editor:", "twoburn new mine; twoburn play mine.json"),
)


class MyLevelsTab(LevelList):
    title = "My levels"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._followed: set[Path] = set()  # Of packs' levels, all but the last of each.
        self._restock()

    def _restock(self) -> None:
        chosen = self.cards[self.chosen].entry.path if self.cards else None
        packs, folder = catalogue.my_packs(), catalogue.my_folder()
        inside = [path for pack in packs for path in _worth_watching(pack)]
        self._watch = FileWatch(lambda: [*(folder / n for n in storage.names_in(folder)), *inside])
        self._followed = {e.path for pack in packs if pack.manifest for e in pack.entries[:-1]}
        loose = [Card(entry, "My level") for entry in catalogue.my_levels()]
        shelves = [_shelf_of(pack) for pack in packs]
        notes = (jsonc.plain(pack.description)[:200] for pack in packs)
        self.shelf_notes = {title: note for (title, _), note in zip(shelves, notes, strict=True)}
        self.stock([("Your folder", loose), *shelves])
        self._choose_file(chosen)

    def leads_on(self, index: int) -> bool:
        return self.cards[index].entry.path in self._followed and bool(
            self.cards[index + 1].entry.level
        )

    def _choose_file(self, path: Path | None) -> None:
        for index, card in enumerate(self.cards):
            if card.entry.path == path:
                self.choose(index)

    def show_file(self, path: Path) -> None:
        self._restock()
        self._choose_file(path)

    def enter(self) -> None:
        self._restock()

    def hints(self) -> list[tuple[str, str]]:
        broken = [("edit", "Edit")] * (self._broken_file() is not None)
        return [*super().hints(), *broken, ("new_level", "New level")]

    def act(self, action: str) -> bool:
        if action == "new_level":
            choices = [
                Choice("Start from a small system", self._start_level),
                Choice("Copy a bundled mission", self._pick_original),
                Choice("Cancel", self.app.pop, "back"),
            ]
            self.app.push(Pause(self.app, "New level", choices))
        elif action == "edit" and (path := self._broken_file()):
            opening.edit(self.app, path)
        else:
            return super().act(action)
        return True

    def _broken_file(self) -> Path | None:
        """The chosen level, if it has errors that the editor can show."""
        entry = self.cards[self.chosen].entry if self.cards else None
        if entry is None or entry.level or is_pack(entry.path) or not is_editable(entry.path):
            return None
        return entry.path

    def _start_level(self) -> None:
        self.app.pop()
        self.show_file(opening.edit_new_level(self.app))

    def _pick_original(self) -> None:
        self.app.pop()
        if isinstance(menu := self.app.scene, Menu):
            menu.show(CampaignTab)
            key = self.app.devices.labels["edit"]
            self.app.notify(f"Choose a mission, and press {key} to edit a copy of it")

    def update(self, dt: float) -> None:
        if self._watch.changed(dt):
            self._restock()
        super().update(dt)

    def draw(self, ui: Ui, area: FRect) -> None:
        if self.cards:
            super().draw(ui, area)
            return
        panel = FRect(0, 0, 720, 310).move_to(center=area.center)
        ui.panel(panel)
        x, y, width = panel.x + 40, panel.y + 54, panel.w - 80
        ui.text("No levels of your own yet", (x, y), theme.HEADING)
        y += 56
        for sentence, example in _WAYS:
            ui.keyed_text(sentence, self.app.devices.labels, (x, y), theme.PROMPT, ui.palette.soft)
            if example:
                y += 28
                example = example.format(folder=catalogue.my_folder())
                ui.text(example, (x, y), theme.FIGURE, ui.palette.path, limit=width)
            y += 44


def _shelf_of(pack: Pack) -> Shelf:
    """What is wrong with the pack itself gets a card of its own."""
    cards = [Card(entry, f"{pack.title} {n}") for n, entry in enumerate(pack.entries, start=1)]
    if pack.broken:
        cards.append(Card(Entry(pack.manifest or pack.source, faults=[*pack.problems]), "Pack"))
    return "  ·  ".join(filter(None, (pack.title[:50], jsonc.plain(pack.author)[:30]))), cards


def _worth_watching(pack: Pack) -> set[Path]:
    """Of a folder: its manifest, its levels and the folders that they are in."""
    if not pack.source.is_dir():
        return set()
    files = [pack.manifest or pack.source, *(entry.path for entry in pack.entries)]
    return {*files, *(file.parent for file in files)}


class RefusedLevel(Scene):
    """Says why a dropped file is neither a level nor a pack."""

    overlay = True

    def __init__(self, app: App, problems: tuple[Problem, ...]) -> None:
        super().__init__(app)
        self._problems = problems

    @property
    def caption(self) -> str:
        return "That file has errors"

    def act(self, action: str) -> bool:
        if closing := action in ("confirm", "back"):
            self.app.pop()
        return closing

    def draw(self, ui: Ui) -> None:
        ui.veil(150)
        height = min(440, height_of(ui, self._problems, 640))
        panel = FRect(0, 0, 696, height + 170).move_to(center=ui.rect.center)
        ui.box(panel, ui.palette.panel, ui.palette.danger)
        ui.text(self.caption, (panel.x + 28, panel.y + 46), theme.HEADING)
        draw_problems(ui, self._problems, FRect(panel.x + 28, panel.y + 84, 640, height))
        button = FRect(panel.x + 28, panel.bottom - 76, 640, 48)
        ui.button(button, "Close", chosen=True)
        self.app.pointer.add(button, self.app.pop)


def open_level(app: App, path: Path) -> None:
    """Keep a dropped level or pack under My levels, and show it there unless in a flight."""
    try:
        title, first = _adopted(path)
    except LevelError as error:
        app.push(RefusedLevel(app, error.problems))
        return
    except UserError as error:
        app.notify(str(error), warning=True)
        return
    app.notify(f"Added “{title}” to My levels")
    menu = app.scenes[0]
    if isinstance(menu, Menu) and not any(scene.flying for scene in app.scenes):
        app.unwind_to(menu)
        menu.show(MyLevelsTab).show_file(first)


def _adopted(path: Path) -> tuple[str, Path]:
    """The title of what was kept, and the file of its first level. Raises UserError."""
    if is_pack(path):
        pack = catalogue.adopt_pack(path)
        return pack.title, pack.entries[0].path if pack.entries else pack.source
    original = Entry(path).checked.loaded()
    entry = catalogue.adopt(path)
    copy_proof(original, load_level(entry.path))
    return entry.title, entry.path
