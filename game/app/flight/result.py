"""How a mission ended: the time, the delta-v beside the ideal, and the reason for a failure."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Choices
from game.app.scene import Scene
from game.level import Level
from game.level.ideal import ideal_delta_v
from game.pilot.mistakes import Slip
from game.pilot.prompts import lesson_of
from game.render.ui import theme
from game.render.ui.figures import Figures, timer_text
from game.render.widgets import Ui
from game.sim.readout import Readout

if TYPE_CHECKING:
    from game.app.flight.scene import Flight

_HEADINGS = {
    "won": "Mission complete",
    "crashed": "Ship lost",
    "out_of_fuel": "Out of fuel",
    "out_of_time": "Out of time",
}
_UNDER_IDEAL = "Less is better. The ideal aims for the middle of the band."
_WIDTH, _INSET = 460, 28
_SCORE_HEIGHT, _BARS_HEIGHT, _NOTE_PITCH, _BUTTON_PITCH = 88, 74, 26, 56
_FIRST_MEDAL, _MEDAL_GAP, _MEDAL_POP = 0.35, 0.4, 0.25  # s


@dataclass(slots=True)
class Score:
    """A large figure, with a `note` under it and the medal that it earned."""

    label: str
    figure: str
    note: str = ""
    medal: str | None = None


@dataclass(slots=True)
class Report:
    """What the result screen shows. Add-ons may change any of it, and paint an `aside`."""

    won: bool
    heading: str
    reason: str
    time: Score
    delta_v: Score
    spent: float
    ideal: float | None
    notes: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    aside: Callable[[Ui], None] | None = None
    # Each paints inside the area that it is given, of about 440 by 170 units.
    asides: list[Callable[[Ui, FRect], None]] = field(default_factory=list)
    onward: Choice | None = None  # offered first, in place of the flight's


def report_on(level: Level, readout: Readout, slip: Slip | None) -> Report:
    won, spent, ideal = readout.outcome == "won", readout.delta_v_spent, ideal_delta_v(level)
    figures = Figures(level.si)
    return Report(
        won=won,
        heading=_HEADINGS[readout.outcome],
        reason="" if won else f"{readout.reason} {lesson_of(slip) if slip else ''}".strip(),
        time=Score(
            "TIME",
            timer_text(readout.ticks),
            f"mission time {figures.duration(readout.time)}",
        ),
        delta_v=Score("Δv", figures.speed(spent), _verdict(spent, ideal) if won else ""),
        spent=spent,
        ideal=ideal,
        notes=[_UNDER_IDEAL] if won and spent < (ideal or 0) else [],
    )


def _verdict(spent: float, ideal: float | None) -> str:
    if not ideal:
        return ""
    excess = spent / ideal - 1
    if abs(excess) < 0.0005:
        return "exactly the ideal"
    return f"{abs(excess):.1%} {'over' if excess > 0 else 'under'} the ideal"


class ResultScreen(Scene):
    """A panel at the side, so that the final orbit stays in view."""

    overlay = True

    def __init__(self, flight: Flight, report: Report) -> None:
        super().__init__(flight.app)
        self._flight = flight
        self._report = report
        self._age = 0.0
        self._medalled = [score for score in (report.time, report.delta_v) if score.medal]
        onward = [flight.onward] if report.won and flight.onward else []
        onward = [report.onward] if report.onward else onward
        retry, leave = (
            Choice("Retry", flight.restart, "retry"),
            Choice("Missions", flight.leave, "back"),
        )
        self._choices = Choices(self.app, [*onward, retry, *report.choices, leave])

    @property
    def caption(self) -> str:
        return f"{self._flight.level.title} · {self._report.heading} · {self._report.time.figure}"

    def act(self, action: str) -> bool:
        return self._choices.act(action) or any(a.act(action) for a in self._flight.add_ons)

    def wheel(self, notches: float) -> None:
        self._flight.wheel(notches)

    def drag(self, dx: float, dy: float, button: int) -> None:
        self._flight.drag(dx, dy, button)

    def update(self, dt: float) -> None:
        if any(0 <= -self._medal_age(score) < dt for score in self._medalled):
            self.app.sound.play("medal")
        self._age += dt

    def _medal_age(self, score: Score) -> float:
        return self._age - _FIRST_MEDAL - _MEDAL_GAP * self._medalled.index(score)

    def draw(self, ui: Ui) -> None:
        report, palette, width = self._report, ui.palette, _WIDTH - 2 * _INSET
        if report.aside:
            report.aside(ui)
        reason = ui.lines(report.reason, theme.BODY, width, most=4)
        words = _NOTE_PITCH * (len(reason) + len(report.notes))
        rest = 146 + words + _SCORE_HEIGHT + _BARS_HEIGHT * bool(report.ideal)
        buttons = min(_BUTTON_PITCH * len(self._choices.choices) - 10, ui.rect.h - 16 - rest)
        panel = FRect(0, 0, _WIDTH, rest + buttons).move_to(
            midright=ui.rect.move(-theme.MARGIN, 0).midright
        )
        accent = palette.target if report.won else palette.danger
        ui.box(panel, palette.panel, theme.mix(palette.border, accent, 0.6))
        x, y = panel.x + _INSET, panel.y + 34
        ui.text(self._flight.level.title.upper(), (x, y), theme.CAPTION, palette.dim, limit=width)
        ui.text(report.heading, (x, y + 30), theme.HEADING, accent, limit=width)
        y += 60
        for line in reason:
            ui.text(line, (x, y + 10), colour=palette.soft)
            y += _NOTE_PITCH
        ui.rule(x, x + width, y + 6)
        y += 16
        for column, score in enumerate((report.time, report.delta_v)):
            self._draw_score(ui, score, FRect(x + column * width / 2, y, width / 2, _SCORE_HEIGHT))
        y += _SCORE_HEIGHT
        if report.ideal:
            self._draw_bars(ui, report.ideal, FRect(x, y, width, _BARS_HEIGHT))
            y += _BARS_HEIGHT
        for note in report.notes:
            ui.text(note, (x, y + 6), theme.SMALL, palette.soft, limit=width)
            y += _NOTE_PITCH
        self._choices.draw(ui, FRect(x, y + 8, width, buttons))

    def _draw_score(self, ui: Ui, score: Score, rect: FRect) -> None:
        label = ui.text(score.label, (rect.x, rect.y + 12), theme.CAPTION, ui.palette.dim)
        ui.text(score.figure, (rect.x, rect.y + 40), theme.FIGURE_LARGE, limit=rect.w)
        ui.text(score.note, (rect.x, rect.y + 68), theme.SMALL, ui.palette.dim, limit=rect.w - 8)
        if score.medal and (age := self._medal_age(score)) > 0:
            unsettled = 0 if ui.theme.reduced_motion else max(0, 1 - age / _MEDAL_POP)
            ui.medal((label.right + 20, label.centery), score.medal, 9 + 22 * unsettled**2)
            colour = getattr(ui.palette, score.medal)
            ui.text(score.medal.upper(), (label.right + 36, label.centery), theme.CAPTION, colour)

    def _draw_bars(self, ui: Ui, ideal: float, rect: FRect) -> None:
        spent, speed = self._report.spent, Figures(self._flight.level.si).speed
        rows = (("You", spent, ui.palette.plan), ("Ideal", ideal, ui.palette.target))
        for row, (name, value, colour) in enumerate(rows):
            y = rect.y + 18 + 28 * row
            ui.text(name, (rect.x, y), theme.SMALL, ui.palette.soft)
            ui.bar(FRect(rect.x + 52, y - 4, rect.w - 164, 8), value / max(spent, ideal), colour)
            ui.text(speed(value), (rect.right, y), theme.FIGURE, align="right")
