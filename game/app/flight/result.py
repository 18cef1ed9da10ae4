"""How a mission ended: the medal card, and pages that tell where the time and fuel went."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Choices, Pages
from game.app.scene import Scene
from game.level import Level
from game.pilot.cockpit import Cockpit
from game.pilot.prompts import lesson_of
from game.render.ui import theme
from game.render.ui.figures import Figures, timer_text
from game.render.ui.medal_card import Score as Score
from game.render.ui.medal_card import draw_score
from game.render.ui.wording import objective_text
from game.render.widgets import Ui

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

CARD_WIDTH = 480

_HEADINGS = {
    "won": "Mission complete",
    "crashed": "Ship lost",
    "out_of_fuel": "Out of fuel",
    "out_of_time": "Out of time",
}
_INSET, _GAP, _HEAD, _LINE, _BUTTON = 24, 10, 96, 22, 44
_SHORT_DEBRIEF = 160  # letters; a longer one gets a page of its own
_DEBRIEF_PITCH = 27
_LARGEST_PAGE = (1000, 780)
_FIRST_MEDAL, _MEDAL_GAP, _GRACE = 0.35, 0.45, 1.0  # s


@dataclass(slots=True)
class ResultReport:
    """What the result screen shows. Add-ons may change any of it.

    Each of `pages`, by its title, paints inside an area of at least 700 by 540 units.
    """

    won: bool
    heading: str
    reason: str
    time: Score
    delta_v: Score
    debrief: str = ""
    notes: list[str] = field(default_factory=list)
    bonus: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it was met
    choices: list[Choice] = field(default_factory=list)
    pages: dict[str, Callable[[Ui, FRect], None]] = field(default_factory=dict)
    first_page: str | None = None  # With none open, the end of the flight stays in view.
    onward: Choice | None = None  # offered first, in place of the flight's


def report_on(level: Level, cockpit: Cockpit, ideal: float | None) -> ResultReport:
    readout, slip, figures = cockpit.readout, cockpit.mistakes.blamed, Figures(level.si)
    won, spent = readout.outcome == "won", readout.delta_v_spent
    lesson = lesson_of(slip, cockpit.guidance) if slip else ""
    bonuses = (task for task in readout.tasks if task.bonus and not task.depth)
    flown = f"mission time {figures.duration(readout.time)}"
    return ResultReport(
        won=won,
        heading=_HEADINGS[readout.outcome],
        reason="" if won else f"{readout.reason} {lesson}".strip(),
        time=Score("TIME", timer_text(readout.ticks), flown),
        delta_v=Score("Δv", figures.speed(spent), _verdict(spent, ideal) if won else ""),
        bonus=[
            (objective_text(task.objective, readout.path.rails, figures), task.status == "met")
            for task in bonuses
        ],
        debrief=level.debrief if won else "",
    )


def _verdict(spent: float, ideal: float | None) -> str:
    if not ideal:
        return ""
    excess = spent / ideal - 1
    if abs(excess) < 0.0005:
        return "exactly the ideal"
    return f"{abs(excess):.1%} {'over' if excess > 0 else 'under'} the ideal"


class ResultScreen(Scene):
    overlay = True

    def __init__(self, flight: Flight, report: ResultReport) -> None:
        super().__init__(flight.app)
        self._flight = flight
        self._report = report
        self._age = 0.0
        self._medalled = [score for score in (report.time, report.delta_v) if score.medal]
        self._debrief = Pages()
        if len(report.debrief) > _SHORT_DEBRIEF:
            report.pages["Debrief"], report.first_page = self._draw_debrief, "Debrief"
        first = [report.first_page] if report.first_page in report.pages else []
        self._pages = list(dict.fromkeys([*first, None, *report.pages]))
        self._page = 0
        onward = [flight.onward] if report.won and flight.onward else []
        onward = [report.onward] if report.onward else onward
        retry = Choice("Retry", flight.restart, "retry")
        leave = Choice("Missions", flight.leave, "back")
        self._choices = Choices(self.app, [*onward, retry, *report.choices, leave])

    @property
    def caption(self) -> str:
        return f"{self._flight.level.title} · {self._report.heading} · {self._report.time.figure}"

    def act(self, action: str) -> bool:
        if action in ("next_tab", "previous_tab"):
            self._turn_to(self._page + (1 if action == "next_tab" else -1))
            return True
        if self._age < _GRACE and self.app.devices.held("next_event"):
            return True  # It was meant as one more skip, and would dismiss the result unread.
        if self._debrief.act(action):
            return True
        return self._choices.act(action) or any(a.act(action) for a in self._flight.add_ons)

    def _turn_to(self, page: int) -> None:
        self._page = page % len(self._pages)
        self.app.sound.play("move")

    def wheel(self, notches: float) -> None:
        self._flight.wheel(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        self._flight.drag(dx, dy, button)

    def update(self, dt: float) -> None:
        if any(0 <= -self._medal_age(score) < dt for score in self._medalled):
            self.app.sound.play("medal")
        self._age += dt

    def _medal_age(self, score: Score) -> float:
        place = self._medalled.index(score) if score in self._medalled else 0
        return self._age - _FIRST_MEDAL - _MEDAL_GAP * place

    def draw(self, ui: Ui) -> None:
        room = ui.rect.inflate(-2 * theme.MARGIN, -2 * theme.MARGIN)
        if self._report.pages:
            self._draw_page(ui, FRect(room.x, room.y, room.w - CARD_WIDTH - 16, room.h))
        self._draw_card(ui, room)

    def _draw_page(self, ui: Ui, room: FRect) -> None:
        panel = FRect((0, 0), _LARGEST_PAGE).move_to(center=room.center).clip(room)
        titles = [title or "Map" for title in self._pages]
        title = self._pages[self._page]
        if title is None:
            panel.size = sum(ui.width(name, theme.STRONG) + 30 for name in titles) + 76, 60
        elif title == "Debrief":  # No taller than its words, so that the flight's end shows.
            lines = ui.lines(self._report.debrief, theme.PROMPT, panel.w - 72)
            panel.h = min(panel.h, 100 + _DEBRIEF_PITCH * (len(lines) + 1))
        ui.box(panel, ui.palette.panel, ui.palette.border)
        key = ui.key(self.app.devices.labels["next_tab"], (panel.x + 16, panel.y + 30))
        for page, area in enumerate(ui.tabs(titles, self._page, (key.right + 18, key.centery), 30)):
            self.app.pointer.add(area, partial(self._turn_to, page))
        if title is not None:
            area = FRect(panel.x + 12, panel.y + 64, panel.w - 24, panel.h - 76)
            self._report.pages[title](ui, area)

    def _draw_debrief(self, ui: Ui, area: FRect) -> None:
        area, pitch = area.inflate(-48, -16), _DEBRIEF_PITCH
        rows = int(area.h / pitch) - 1
        lines = self._debrief.showing(ui, self._report.debrief, theme.PROMPT, area.w, rows)
        for row, line in enumerate(lines):
            ui.text(line, (area.x, area.y + (row + 0.5) * pitch), theme.PROMPT, ui.palette.soft)
        self._debrief.draw_turner(self.app, ui, (area.right, area.bottom - 12))

    def _words(self, ui: Ui, width: float) -> list[tuple[str, theme.Colour]]:
        report, ink = self._report, ui.palette
        parts = [(report.reason, ink.text)]
        parts += [(report.debrief, ink.text)] * ("Debrief" not in report.pages)
        parts += [
            (f"{'✓' if met else '○'} {text}", ink.target if met else ink.dim)
            for text, met in report.bonus
        ]
        parts += [(note, ink.soft) for note in report.notes]
        return [
            (line, colour)
            for text, colour in parts
            if text
            for line in ui.lines(text, theme.SMALL, width, 4)
        ]

    def _draw_card(self, ui: Ui, room: FRect) -> None:
        report, palette, width = self._report, ui.palette, CARD_WIDTH - 2 * _INSET
        scores = max(report.time.height, report.delta_v.height)
        buttons = (1 + len(self._choices.choices) // 2) * (_BUTTON + _GAP)
        fixed = _HEAD + scores + buttons + 2 * _INSET - _GAP
        words = self._words(ui, width)[: max(int((room.h - fixed) / _LINE), 0)]
        panel = FRect(0, 0, CARD_WIDTH, fixed + _LINE * len(words)).move_to(midright=room.midright)
        accent = palette.target if report.won else palette.danger
        ui.box(panel, palette.panel, theme.mix(palette.border, accent, 0.6))
        x, y = panel.x + _INSET, panel.y + 30
        ui.text(self._flight.level.title.upper(), (x, y), theme.CAPTION, palette.dim, limit=width)
        ui.text(report.heading, (x, y + 28), theme.HEADING, accent, limit=width)
        y, pitch = panel.y + _HEAD, (width + 2 * _GAP) / 2
        for column, score in enumerate((report.time, report.delta_v)):
            area = FRect(x + column * pitch, y, pitch - 2 * _GAP, scores)
            draw_score(ui, score, area, self._medal_age(score))
        y += scores + _INSET / 2
        for line, colour in words:
            ui.text(line, (x, y + _LINE / 2), theme.SMALL, colour)
            y += _LINE
        self._choices.draw_in_pairs(ui, FRect(x, y + _INSET / 2, width, buttons - _GAP))
