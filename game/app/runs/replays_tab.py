"""The tab that lists every stored run, to watch, race or export."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Choices, Scroll
from game.app.runs.opening import level_of
from game.app.runs.viewer import race, watch
from game.app.scene import Tab
from game.files import jsonc
from game.files.storage import slug, write_output
from game.render.ui import theme
from game.render.ui.figures import NONE, Figures, run_time, timer_text
from game.render.widgets import Ui
from game.runs import export
from game.runs.book import Book
from game.runs.history import Run
from game.runs.marathons.course import course_of

if TYPE_CHECKING:
    from game.app.shell import App

_PITCH, _HEADER = 46, 38
_OUTCOMES = {"flying": "unfinished", "crashed": "ship lost"}
_MOST_SPLITS = 3


class ReplaysTab(Tab):
    title = "Replays"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.runs: list[tuple[Book, Run]] = []
        self.chosen = 0
        self._only_best = False
        self._scroll = Scroll()
        self._reveal = True
        choices = [
            Choice("Watch", self._watch),
            Choice("Race", self._race, "ghost"),
            Choice("Export", self._export),
        ]
        self._choices = Choices(app, choices)

    def enter(self) -> None:
        was = self.runs[self.chosen] if self.runs else None
        self.runs = self.app.keeper.records.every_run()
        if self._only_best:
            self.runs = [(book, run) for book, run in self.runs if _records_of(book, run)]
        files = [run.file for _, run in self.runs]
        self.chosen = files.index(was[1].file) if was and was[1].file in files else 0
        self._reveal = True

    def hints(self) -> list[tuple[str, str]]:
        sifting = [("path_frame", "All runs" if self._only_best else "Only records")]
        return [("confirm", "Choose"), ("ghost", "Race it"), *sifting] if self.runs else []

    def act(self, action: str) -> bool:
        if not self.runs:
            return False
        if action in ("up", "down"):
            self._choose((self.chosen + (1 if action == "down" else -1)) % len(self.runs))
        elif action == "path_frame":
            self._only_best = not self._only_best and any(_records_of(*run) for run in self.runs)
            self.enter()
        else:
            return self._choices.act(action)
        return True

    def _choose(self, index: int) -> None:
        self.app.sound.play("move")
        self.chosen, self._reveal = index, True

    def _click(self, index: int) -> None:
        if index == self.chosen:
            self._watch()
        else:
            self._choose(index)

    def _watch(self) -> None:
        book, run = self.runs[self.chosen]
        replay = book.replay_of(run)
        watch(self.app, replay, level_of(replay))

    def _race(self) -> None:
        book, run = self.runs[self.chosen]
        replay = book.replay_of(run)
        race(self.app, replay, level_of(replay))

    def _export(self) -> None:
        (book, run), records = self.runs[self.chosen], self.app.keeper.records
        level = level_of(book.replay_of(run))
        files = {
            "history.csv": export.history_file(reversed(records.every_run())),
            f"{slug(level.name)}-{book.key[:6]}.lss": export.level_splits(level, records),
        }
        if course := course_of(level):
            splits = export.marathon_splits(course, records)
            files[f"{slug(course.title)}-marathon.lss"] = splits
        for name, data in files.items():
            write_output(records.folder / "exports" / name, data)
        self.app.notify(f"Wrote {', '.join(files)} in {records.folder / 'exports'}")

    def wheel(self, notches: float) -> None:
        self._scroll.wheel(notches)

    def update(self, dt: float) -> None:
        self._scroll.update(dt, at_once=self.app.settings.reduced_motion)

    def draw(self, ui: Ui, area: FRect) -> None:
        if not self.runs:
            self._draw_empty(ui, area)
            return
        side = min(max(0.3 * area.w, 380), 460)
        self._draw_list(ui, FRect(area.x, area.y, area.w - side - 36, area.h))
        panel = FRect(area.right - side, area.y + _HEADER, side, min(area.h - _HEADER, 560))
        ui.panel(panel)
        inside = panel.inflate(-56, -52)
        _draw_details(ui, *self.runs[self.chosen], inside)
        self._choices.draw(ui, FRect(inside.x, inside.bottom - 50, inside.w, 50), across=True)

    def _draw_empty(self, ui: Ui, area: FRect) -> None:
        panel = FRect(0, 0, 640, 180).move_to(center=area.center)
        ui.panel(panel)
        ui.text("No replays yet", (panel.x + 40, panel.y + 54), theme.HEADING)
        words = (
            "Every run that you finish is kept here, to watch or to race as a ghost. "
            "Drop anyone's .replay file on this window to do the same with theirs."
        )
        room = FRect(panel.x + 40, panel.y + 92, panel.w - 80, 80)
        ui.paragraph(words, room, theme.PROMPT, ui.palette.soft)

    def _draw_list(self, ui: Ui, area: FRect) -> None:
        window = FRect(area.x, area.y + _HEADER, area.w, area.h - _HEADER)
        y = area.y + _HEADER / 2 - 4
        heading = f"{len(self.runs):,} {'RECORD' if self._only_best else 'RUN'}"
        ui.text(heading + "S" * (len(self.runs) != 1), (area.x, y), theme.LABEL, ui.palette.dim)
        for name, x in zip(("TIME", "Δv", "FLOWN"), _columns(window), strict=True):
            ui.text(name, (x, y), theme.CAPTION, ui.palette.dim, "right")
        if self._reveal:
            self._scroll.reveal(self.chosen * _PITCH, (self.chosen + 1) * _PITCH, window.h)
            self._reveal = False
        self._scroll.draw(ui, window, len(self.runs) * _PITCH)
        first = int(self._scroll.offset // _PITCH)
        with ui.clipped(window):
            for index in range(first, min(first + int(window.h // _PITCH) + 2, len(self.runs))):
                top = window.y + index * _PITCH - self._scroll.offset
                row = FRect(window.x, top, window.w, _PITCH - 6)
                _draw_row(ui, *self.runs[index], row, index == self.chosen)
                self.app.pointer.add(row.clip(window), partial(self._click, index))


def _columns(row: FRect) -> tuple[float, float, float]:
    """The right edges of the time, the delta-v and the date."""
    return row.right - 290, row.right - 170, row.right - 16


def _records_of(book: Book, run: Run) -> list[str]:
    """Those that it holds in its own category."""
    history = book.history.of(run.category)
    held = {"fastest": history.fastest, "cheapest": history.cheapest}
    return [name for name, best in held.items() if best and best.file == run.file]


def _outcome(run: Run) -> str:
    if run.result.score is not None:
        return f"{run.result.score:,} points"
    return _OUTCOMES.get(run.result.outcome, run.result.outcome.replace("_", " "))


def _local_date(run: Run) -> str:
    try:
        return datetime.fromisoformat(run.date or "").astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return NONE


def _draw_row(ui: Ui, book: Book, run: Run, row: FRect, chosen: bool) -> None:
    ink, won, y = ui.palette, run.result.outcome == "won", row.centery
    ui.box(row, ink.raised if chosen else ink.panel, ink.path if chosen else ink.border, radius=8)
    time, delta_v, date = _columns(row)
    records = _records_of(book, run)
    marks = run.marks or [run.category]
    tag = ", ".join([*([] if won else [_outcome(run)]), *marks, *records])
    room = time - 90 - row.x - 16
    title = ui.text(book.title, (row.x + 16, y), theme.STRONG, limit=0.6 * room if tag else room)
    colour = ink.ghost if records else ink.dim
    ui.text(tag, (title.right + 12, y), theme.SMALL, colour, limit=room - title.w - 12)
    colour = ink.text if won else ink.dim
    ui.text(run_time(run.result.seconds), (time, y), theme.FIGURE, colour, "right")
    spent = Figures(book.si).speed(run.result.delta_v)
    ui.text(spent, (delta_v, y), theme.FIGURE, colour, "right", limit=110)
    ui.text(_local_date(run), (date, y), theme.FIGURE_SMALL, ink.dim, "right")


def _draw_details(ui: Ui, book: Book, run: Run, area: FRect) -> None:
    ink, result, figures = ui.palette, run.result, Figures(book.si)
    heading = "  ·  ".join([_outcome(run), *run.marks, *_records_of(book, run)]).upper()
    ui.text(heading, (area.x, area.y + 8), theme.CAPTION, ink.dim, limit=area.w)
    ui.text(book.title, (area.x, area.y + 40), theme.HEADING, limit=area.w)
    splits = list(enumerate(result.splits, 1))[:_MOST_SPLITS] if len(result.splits) > 1 else []
    rows = [
        *([("Runner", jsonc.plain(run.runner))] if run.runner else []),
        ("Category", run.category),
        ("Time", run_time(result.seconds)),
        ("Δv", figures.speed(result.delta_v)),
        *([] if result.score is None else [("Score", f"{result.score:,}")]),
        ("Mission time", figures.duration(result.time)),
        ("By the clock", run_time(run.wall_seconds) if run.wall_seconds else NONE),
        *((f"Split {number}", timer_text(ticks)) for number, ticks in splits),
        *([("Marathon from", timer_text(run.marathon.before))] if run.marathon else []),
    ]
    y = area.y + 90
    for name, figure in rows:
        ui.text(name, (area.x, y), colour=ink.soft)
        ui.text(figure, (area.right, y), theme.FIGURE, align="right", limit=area.w - 130)
        y += 30
    ui.rule(area.x, area.right, y - 6)
    folder, _, name = jsonc.plain(run.file).rpartition("/")
    for line in (f"replays/{folder}/", name):
        ui.text(line, (area.x, y + 14), theme.FIGURE_SMALL, ink.dim, limit=area.w)
        y += 20
