"""The Courier tab: the rules, a tour or a classic route to fly, and the high scores."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.app.flight.scene import Flight
from game.app.modes.courier import any_number
from game.app.modes.table import draw_table
from game.app.runs.opening import continued
from game.app.runs.viewer import watch
from game.app.scene import Tab
from game.modes.courier import CLASSIC
from game.modes.scores import HighScore, high_scores
from game.modes.series import NUMBERS, Series
from game.modes.tours import TOURS
from game.render.ui import theme
from game.render.widgets import Ui
from game.runs.saves import Kept
from game.sim.mission.score_attack import CLEAN, SLOPPY, TOP_MULTIPLIER

if TYPE_CHECKING:
    from game.app.shell import App

_MULTIPLY = (
    "Multiply",
    f"Be {CLEAN}% efficient and the multiplier climbs, up to ×{TOP_MULTIPLIER}. "
    f"Fall below {SLOPPY}% and it is gone.",
)
# A title, a line under it, and three rules.
_PAGES = {
    TOURS: (
        "Courier",
        "Four planets, until the clock, the fuel or the hull gives out.",
        (
            (
                "Choose",
                "Three jobs are on offer, and their fares run down. Each pays time and fuel.",
            ),
            _MULTIPLY,
            (
                "Upgrade",
                "Some jobs win an upgrade. Move on to the next planet as debris builds up.",
            ),
        ),
    ),
    CLASSIC: (
        "Classic Courier",
        "One planet and one job at a time, until the fuel or the clock runs out.",
        (
            ("Deliver", "Fly to each green orbit, station or moon. Each puts time on the clock."),
            ("Refuel", "The less fuel a transfer wastes, the more of it you get back."),
            _MULTIPLY,
        ),
    ),
}
_SWITCH = "frame"  # Its key is C, and there is no camera here.
_TALLEST = 640


class CourierTab(Tab):
    """`chosen` is a place in the table, or None for the button. That continues a run left off."""

    title = "Courier"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        left = app.keeper.saves.every("left", "quit")
        begun = (one for kept in left for one in _PAGES if one.number_of(kept.save.run))
        self.series: Series = next(begun, TOURS)
        self.scores: list[HighScore] = []
        self.chosen: int | None = None
        self._typed = ""
        self._left: Kept | None = None

    def enter(self) -> None:
        self.scores = high_scores(self.app.keeper.records, self.series)
        self.chosen, self._typed = None, ""
        saves = self.app.keeper.saves.every("left", "quit")
        self._left = next((kept for kept in saves if self.series.number_of(kept.save.run)), None)

    @property
    def _offer(self) -> Kept | None:
        return None if self._typed else self._left

    def hints(self) -> list[tuple[str, str]]:
        if self.chosen is None:
            fly = [("confirm", "Continue"), ("retry", f"New {self.series.noun}")]
            scores = [("down", "High scores")] * bool(self.scores)
            other = (_SWITCH, "Classic" if self.series is TOURS else "Tours")
            return [*(fly if self._offer else [("confirm", "Fly")]), *scores, other]
        return [("confirm", "Race this run"), ("show_me", "Watch it")]

    def intercept(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        letter = getattr(event, "unicode", "")
        if event.scancode == pygame.KSCAN_BACKSPACE:
            self._typed = self._typed[:-1]
        elif letter.isascii() and letter.isdigit():
            if int(self._typed + letter) in NUMBERS:
                self._typed, self.chosen = self._typed + letter, None
        else:
            return False
        return True

    def act(self, action: str) -> bool:
        if action in ("up", "down") and self.scores:
            places = [None, *range(len(self.scores))]
            step = 1 if action == "down" else -1
            self._choose(places[(places.index(self.chosen) + step) % len(places)])
        elif action == "confirm" and self.chosen is None and self._offer:
            self._continue(self._offer)
        elif action in ("confirm", "retry"):
            self._fly(self.chosen if action == "confirm" else None)
        elif action == _SWITCH:
            self.series = CLASSIC if self.series is TOURS else TOURS
            self.app.sound.play("move")
            self.enter()
        elif action == "show_me" and self.chosen is not None:
            entry = self.scores[self.chosen]
            watch(self.app, entry.book.replay_of(entry.run), self.series.level(entry.number))
        else:
            return False
        return True

    def _choose(self, place: int | None) -> None:
        self.app.sound.play("move")
        self.chosen = place

    def _fly(self, place: int | None) -> None:
        number = int(self._typed or any_number()) if place is None else self.scores[place].number
        self.app.sound.play("confirm")
        self.app.push_when_ready(partial(Flight, self.app, self.series.level(number)))

    def _continue(self, kept: Kept) -> None:
        level = self.series.level(self.series.number_of(kept.save.run) or any_number())
        self.app.sound.play("confirm")
        self.app.push_when_ready(partial(continued, self.app, level, kept))

    def _click(self, place: int) -> None:
        (self._fly if place == self.chosen else self._choose)(place)

    def draw(self, ui: Ui, area: FRect) -> None:
        area = FRect(area.x, area.y + 16, area.w, min(area.h - 16, _TALLEST))
        rules = FRect(area.topleft, (min(0.46 * area.w, 640), area.h))
        table = FRect(rules.right + 24, area.y, min(area.w - rules.w - 24, 760), area.h)
        for panel in (rules, table):
            panel.x += (area.w - rules.w - 24 - table.w) / 2
        ui.panel(rules.union(table))
        self._draw_rules(ui, rules.inflate(-72, -60))
        for place, row in enumerate(
            draw_table(ui, self.series, self.scores, table.inflate(-48, -44), self.chosen)
        ):
            self.app.pointer.add(row, partial(self._click, place))

    def _draw_rules(self, ui: Ui, area: FRect) -> None:
        ink, noun = ui.palette, self.series.noun
        title, story, rules = _PAGES[self.series]
        ui.text("SCORE ATTACK", (area.x, area.y + 8), theme.CAPTION, ink.dim)
        ui.text(title, (area.x, area.y + 44), theme.DISPLAY)
        ui.text(story, (area.x, area.y + 88), theme.PROMPT, ink.soft, limit=area.w)
        pitch = (area.h - 250) / len(rules)
        colours = (ink.target, ink.plan, ink.gold)
        for row, ((name, words), colour) in enumerate(zip(rules, colours, strict=True)):
            y = area.y + 146 + row * pitch
            ui.dot((area.x + 16, y + 2), 16, colour, outline=2)
            ui.text(str(row + 1), (area.x + 16, y + 2), theme.STRONG, colour, "centre")
            ui.text(name, (area.x + 50, y - 4), theme.STRONG, colour)
            ui.paragraph(words, FRect(area.x + 50, y + 10, area.w - 50, 52), colour=ink.soft)
        button = FRect(area.x, area.bottom - 84, area.w, 54)
        label = f"Fly {noun} {self._typed}" if self._typed else f"Fly a new {noun}"
        chosen = self.chosen is None
        if kept := self._offer:
            left, button.w = button.copy(), 0.4 * button.w
            left.w, button.right = left.w - button.w - 10, left.right
            ui.button(left, f"Continue, at {kept.save.run.result.score or 0:,} points", chosen)
            self.app.pointer.add(left, partial(self._continue, kept))
            label, chosen = f"New {noun}", False
        ui.button(button, label, chosen, self.app.devices.labels["confirm"] if chosen else "")
        self.app.pointer.add(button, partial(self._fly, None))
        note = f"Or type a number: a {noun} is the same for everyone."
        ui.text(note, (area.centerx, area.bottom - 8), theme.SMALL, ink.dim, "centre")
