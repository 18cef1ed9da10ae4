"""What is being edited and which part of it is chosen, with everything that can be done to it."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from game.app.editor.additions import ADDITIONS, Site
from game.app.editor.chart import Chart
from game.app.editor.draft import Edit, EditedFile
from game.app.editor.parts import Key, Part, parts_of, renaming
from game.app.editor.proving import Proving
from game.app.platform.file_watch import FileWatch
from game.errors import UserError
from game.files.jsonc import Route
from game.level.ideal import ideal_delta_v
from game.render.ui.figures import Figures, run_time
from game.runs.medals import proof_of


class Workbench:
    """`tell` shows the author a line, which may be a warning."""

    def __init__(self, path: Path, tell: Callable[[str, bool], None]) -> None:
        self.draft = EditedFile(path)
        self._tell = tell
        self._place: tuple[Path, Route] = (path, ())
        self._proving: Proving | None = None
        self._watch = FileWatch(lambda: self.draft.files)
        self.chart: Chart | None = None
        self._survey()

    def _survey(self) -> None:
        self._revision, self.parts = self.draft.revision, parts_of(self.draft)
        self.facts: list[str] = []
        if (level := self.draft.level) is not None:
            self.chart = Chart(level, self.parts)
        if level is not None and self.draft.loads:
            figures, ideal, proof = Figures(level.si), ideal_delta_v(level), proof_of(level)
            self.facts += [] if ideal is None else [f"Textbook {figures.speed(ideal)}"]
            self.facts += [f"Proved in {run_time(proof.result.seconds)}"] if proof else []

    @property
    def chosen(self) -> Part:
        return next((part for part in self.parts if part.place == self._place), self.parts[0])

    @property
    def proving(self) -> bool:
        return self._proving is not None

    def choose(self, part: Part) -> None:
        self._place = part.place

    def update(self, dt: float) -> None:
        """Follow the files, and hear from the solver."""
        if self._watch.changed(dt):
            with self._working():
                if self.draft.refresh():
                    self._tell("That save lacked your last edits here, so they were added.", False)
        if self._proving and (outcome := self._proving.outcome()):
            self._proving, (won, words) = None, outcome
            self._survey()
            self._tell(f"{'Proved' if won else 'Not proved'}: {words}", not won)

    def change(self, edits: Sequence[Edit]) -> None:
        with self._working():
            self.draft.change(edits)

    def set(self, part: Part, key: Key, value: object) -> None:
        """None removes the key. Whatever refers to a body follows its new name."""
        edits = [part.edit(key.route, value)]
        taken = any(other.kind == "body" and other.title == value for other in self.parts)
        if part.kind == "body" and key.route == ("name",) and key.value and value and not taken:
            edits += renaming(self.parts, key.value, value)
        self.change(edits)

    def add(self, label: str) -> None:
        with self._working():
            if self.chart is None:
                raise UserError("Mend the level's errors first.")
            edits = ADDITIONS[label](Site(self.draft, self.chart, self.parts, self.chosen))
            self.draft.change(edits)
            self._place = edits[0].file, edits[0].route

    def remove(self) -> None:
        """The chosen part. With a body go the objectives that are about it."""
        part = self.chosen
        if part.kind in ("mission", "ship"):
            self._tell(f"A level needs its {part.kind}.", True)
            return
        goals = [p for p in self.parts if p.kind == "objective" and p.subject == part.subject]
        gone = [part, *reversed(goals if part.kind == "body" else [])]
        with self._working():
            self.draft.change([other.edit((), None) for other in gone])
            self.choose(self.parts[0])

    def undo(self, forward: bool = False) -> None:
        with self._working():
            if not (self.draft.redo() if forward else self.draft.undo()):
                self._tell(f"Nothing to {'redo' if forward else 'undo'}", False)

    def prove(self) -> None:
        """Start proving the level, or stop if that is under way."""
        if self._proving:
            self.stop_proving()
        elif self.is_playable():
            with self._working():
                self._proving = Proving(self.draft.path)

    def is_playable(self) -> bool:
        if not self.draft.loads:
            self._tell("Mend the level's errors first.", True)
        return self.draft.loads

    def stop_proving(self) -> None:
        if self._proving:
            self._proving.cancel()
            self._proving = None

    @contextlib.contextmanager
    def _working(self) -> Iterator[None]:
        """A refusal is told, and leaves the editor open. A changed level ends the proof of it."""
        level = self.draft.level
        try:
            yield
        except UserError as error:
            self._tell(str(error), True)
        if self.draft.revision != self._revision:
            self._survey()
            if level and self.draft.level and level.document != self.draft.level.document:
                self.stop_proving()
