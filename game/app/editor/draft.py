"""The level that is being edited. Its files are the only source: each edit is saved at once."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.errors import UserError
from game.files import json_edit, jsonc, paths, storage
from game.files.json_edit import value_at
from game.files.jsonc import Document, Route
from game.level import Level, catalogue
from game.level.files import SUFFIXES, is_inside

_MOST_STEPS = 200

Texts = Mapping[Path, str]


@dataclass(frozen=True, slots=True)
class Edit:
    """A value of None removes the key or item."""

    file: Path
    route: Route
    value: object


@dataclass(frozen=True, slots=True)
class _Step:
    """Of the files that it changed. A save by another program has no `edits`."""

    before: Texts
    after: Texts
    edits: Sequence[Edit] = ()


def is_editable(file: Path) -> bool:
    """Bundled files, and those of a zip, are not the author's to change."""
    return not any(is_inside(file, root) for root in (paths.LEVELS, catalogue.unpacked_folder()))


class EditedFile:
    """`level` is the last one that loaded. `documents` are of the files that are sound JSON."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.level: Level | None = None
        self.files: tuple[Path, ...] = (path,)
        self.revision = 0  # It rises whenever the files are read again.
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._unseen: list[_Step] = []  # Edits that a text editor may not have loaded yet.
        self._load()

    def _load(self) -> None:
        checked = catalogue.Entry(self.path).checked
        self.problems, self.loads = checked.problems, checked.level is not None
        self.level = checked.level or self.level
        self.files = tuple(dict.fromkeys((*checked.files, *(() if self.loads else self.files))))
        self.system_file = next((f for f in self.files[1:] if f.suffix.lower() in SUFFIXES), None)
        self._texts = self._on_disk()
        self.documents: dict[Path, Document] = {}
        for file, text in self._texts.items():
            if document := _sound(text):
                self.documents[file] = document
        self.revision += 1

    def _on_disk(self) -> dict[Path, str]:
        texts = {}
        for file in filter(None, (self.path, self.system_file)):
            with contextlib.suppress(jsonc.ReadError):
                texts[file] = jsonc.read_text(file)
        return texts

    def refresh(self) -> bool:
        """Take in a save by another program, as a step that can be undone.

        A text editor that saves a copy from before some edits made here wipes them out. They are
        then made again on its text, and the answer is True. Raises UserError.
        """
        old, new = self._texts, self._on_disk()
        saved = {file: text for file, text in new.items() if old.get(file, text) != text}
        if not saved:
            self._load()
            return False
        self._record(_Step({file: old[file] for file in saved}, saved))
        wiped = _wiped_out(self._unseen, saved)
        if all(map(_sound, saved.values())):
            self._unseen = [step for step in self._unseen if saved.keys().isdisjoint(step.after)]
        self._load()
        if wiped:
            self.change(wiped)
        return bool(wiped)

    def change(self, edits: Sequence[Edit]) -> None:
        """Make the edits as one step. Raises UserError, and then changes nothing."""
        texts = dict(self._texts)
        for edit in edits:
            if not is_editable(edit.file):
                raise UserError("This is part of a bundled system, which cannot be changed.")
            if edit.file not in self.documents:
                raise UserError(f"Mend the JSON of {edit.file.name} in a text editor first.")
            if edit.value is None:
                texts[edit.file] = json_edit.remove(texts[edit.file], edit.route)
            else:
                texts[edit.file] = json_edit.put(texts[edit.file], edit.route, edit.value)
        if after := {file: text for file, text in texts.items() if text != self._texts[file]}:
            step = _Step({file: self._texts[file] for file in after}, after, edits)
            self._save(step.before, after)
            self._record(step)
            self._unseen = [*self._unseen, step][-_MOST_STEPS:]

    def undo(self) -> bool:
        """Whether there was a step to take back. Raises UserError."""
        if not self._done:
            return False
        self._save(self._done[-1].after, self._done[-1].before)
        self._undone.append(step := self._done.pop())
        self._unseen = [other for other in self._unseen if other is not step and step.edits]
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        self._save(self._undone[-1].before, self._undone[-1].after)
        self._done.append(step := self._undone.pop())
        self._unseen += [step] if step.edits else []
        return True

    def _record(self, step: _Step) -> None:
        self._done, self._undone = [*self._done, step][-_MOST_STEPS:], []

    def _save(self, expected: Texts, texts: Texts) -> None:
        """Never over a text that has not been seen here."""
        found = self._on_disk()
        if any(found.get(file) != text for file, text in expected.items()):
            self.refresh()
            raise UserError("The file has just been changed by another program. Try that again.")
        try:
            for file, text in texts.items():
                storage.write_whole(file, json_edit.encoded_like(file.read_bytes(), text))
        except OSError as error:
            raise UserError(f"The level cannot be saved: {error.strerror}.") from None
        finally:
            self._load()


def _sound(text: str) -> Document | None:
    try:
        document = jsonc.parse(text)
    except jsonc.ReadError:
        return None
    return document if isinstance(document.value, dict) and not document.faults else None


def _wiped_out(steps: list[_Step], saved: Texts) -> list[Edit]:
    """The edits since the state that `saved` was based on, where it left all of their values alone.

    A save of that very state, with nothing else changed, is taken as a wish to go back to it.
    """
    wiped = []
    for file, text in saved.items():
        theirs, ours = _sound(text), [step for step in steps if file in step.after]
        for first in range(len(ours) if theirs else 0):
            base = jsonc.parse(ours[first].before[file])
            edits = [edit for step in ours[first:] for edit in step.edits if edit.file == file]
            if theirs and all(_alike(base.value, theirs.value, edit.route) for edit in edits):
                wiped += edits if base.text != text else []
                break
    return wiped


def _alike(base: object, theirs: object, route: Route) -> bool:
    """Whether a route leads to the same value in both, through lists of the same things."""

    def members(top: object, depth: int) -> object:
        items = value_at(top, route[:depth])
        return [value_at(item, ("name",)) for item in items] if isinstance(items, list) else None

    same_lists = all(members(base, depth) == members(theirs, depth) for depth in range(len(route)))
    return same_lists and value_at(base, route) == value_at(theirs, route)
