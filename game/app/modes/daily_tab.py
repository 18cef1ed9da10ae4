"""The Daily tab: a calendar, and the chosen day's mission once it has been proved."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.app.choices import Choice, Choices
from game.app.flight.scene import Flight
from game.app.modes.calendar import draw_calendar
from game.app.modes.daily import COPY, Sharing, copy_result, result_line
from game.app.modes.prover import proving
from game.app.runs.viewer import watch
from game.app.scene import Tab
from game.app.scenes.cards import Card, draw_briefing
from game.level import Level, level_from_document
from game.level.catalogue import Entry
from game.modes import daily
from game.modes.streak import Standing, standings
from game.render.ui import theme
from game.render.ui.thumbnail import thumbnail
from game.render.widgets import Ui
from game.runs.replay import Replay

if TYPE_CHECKING:
    from game.app.shell import App

_WIDEST, _TALLEST, _SIDE, _MONTH = 1400, 680, 460, 322
_DAYS = {"left": -1, "right": 1, "up": -7, "down": 7}
_FURTHEST_BACK = 3660  # days
_REST = 0.35  # real seconds
_MOST_CHILDREN = 2  # so that a day that was left behind does not hold up the chosen one
_PICTURE_ASPECT = 1.15  # at least: a narrower thumbnail loses its edge
_PREPARING = "Flying it once, to prove that it can be won and to set its medals"


@dataclass(frozen=True)
class _Made(Entry):
    """A level that has no file."""

    made: Level

    @property
    def level(self) -> Level:
        return self.made


class DailyTab(Tab):
    """`day` is the one that is chosen in the calendar."""

    title = "Daily"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.day = self._today = daily.today()
        self._rested = _REST  # real seconds for which it has been chosen
        self._proofs: dict[date, Future[Replay]] = {}  # all that have been asked for
        self._draft: tuple[Level, Card] | None = None  # shown until the proof comes
        self._offer: tuple[Level, Replay, Card] | None = None
        self._standings: dict[date, Standing] = {}
        self._trouble = self._line = ""
        self._choices = Choices(app, ())

    def enter(self) -> None:
        self._standings = standings(self.app.keeper.records)
        if self._trouble:
            proving.cache_clear()
            self._proofs.clear()
            self._trouble = ""
        if self._offer:
            self._stock(*self._offer)

    def _choose(self, day: date) -> None:
        if day != self.day and 0 <= (self._today - day).days <= _FURTHEST_BACK:
            self.day, self._offer, self._trouble, self._rested = day, None, "", 0.0
            self._draft = None
            self.app.sound.play("move")

    def update(self, dt: float) -> None:
        if self._today != daily.today():
            self._today = daily.today()
            self._choose(self._today)
        self._rested += dt
        # On a first launch the child would only compile the same kernels again.
        if self._offer or self._trouble or not self.app.kernels().ready:
            return
        if self.day not in self._proofs:
            running = sum(not proof.done() for proof in self._proofs.values())
            if self._rested < _REST:  # No child for a day that is only passed through.
                return
            if running < _MOST_CHILDREN:
                self._proofs[self.day] = proving(self.day)
        if (future := self._proofs.get(self.day)) is None or not future.done():
            self._draft = self._draft or self._first_draft()
            return
        if error := future.exception():
            self._trouble = f"{error} Open this tab again to retry."
            return
        level = daily.daily_level(future.result())
        self._offer = level, future.result(), self._card(level)
        self._stock(*self._offer)

    def _card(self, level: Level) -> Card:
        label = "Today" if self.day == self._today else f"{self.day:%A}"
        return Card(_Made(Path(level.name), level), label)

    def _first_draft(self) -> tuple[Level, Card]:
        """It is the day's mission unless it turns out that it cannot be won."""
        level = level_from_document(next(daily.drafts(self.day)), f"daily-{self.day}")
        card = self._card(level)
        card.load(self.app.features.personal_best(self.app, level))
        return level, card

    def _stock(self, level: Level, proof: Replay, card: Card) -> None:
        app = self.app
        card.load(app.features.personal_best(app, level))
        self._line = result_line(level, app.keeper.records.book(level).history)
        flight = partial(Flight, app, level, add_ons=(*app.features.add_ons, Sharing))
        choices = [
            Choice("Fly", partial(app.push_when_ready, flight)),
            Choice("Show me", partial(watch, app, proof, level), "show_me"),
        ]
        if self._line:
            choices.append(Choice("Copy result", partial(copy_result, app, level), COPY))
        self._choices = Choices(app, choices)

    def hints(self) -> list[tuple[str, str]]:
        offered = [(choice.shortcut or "confirm", choice.label) for choice in self._choices.choices]
        return [*(offered if self._offer else []), ("left", "Past days")]

    def act(self, action: str) -> bool:
        if action in _DAYS:
            self._choose(min(self.day + timedelta(_DAYS[action]), self._today))
            return True
        self._choices.chosen = 0  # The arrows are the calendar's, so Enter always flies.
        return self._offer is not None and self._choices.act(action)

    def draw(self, ui: Ui, area: FRect) -> None:
        size = min(area.w, _WIDEST), min(area.h - 16, _TALLEST)
        area, ink = FRect((0, 0), size).move_to(midtop=(area.centerx, area.y + 16)), ui.palette
        main = FRect(area.topleft, (area.w - _SIDE - 24, area.h))
        side = FRect(area.right - _SIDE, area.y, _SIDE, area.h)
        ui.panel(main)
        ui.panel(side)
        inside, side = main.inflate(-56, -52), side.inflate(-56, -52)
        caption = "ONE MISSION A DAY, THE SAME FOR EVERYONE"
        ui.text(caption, (inside.x, inside.y + 8), theme.CAPTION, ink.dim)
        ui.text(_time_left(), (inside.right, inside.y + 8), theme.SMALL, ink.dim, "right")
        month = FRect(inside.x, inside.y + 36, _MONTH, inside.h - 130)
        for day, cell in draw_calendar(ui, month, self._standings, self.day, self._today).items():
            self.app.pointer.add(cell, partial(self._choose, day))
        shown = (self._offer[0], self._offer[2]) if self._offer else self._draft
        if shown and not self._trouble:
            draw_briefing(ui, shown[1], side)
            room = FRect(month.right + 20, month.y, inside.w - _MONTH - 20, month.h)
            picture = ui.pixels(room.inflate(0, min(room.w / _PICTURE_ASPECT - room.h, 0)))
            ui.surface.blit(thumbnail(shown[0], picture.size, ink), picture)
        else:
            ui.text(f"Daily {self.day}", (side.x, side.y + 40), theme.HEADING)
            words = FRect(side.x, side.y + 76, side.w, 300)
            ui.paragraph(self._trouble, words, theme.PROMPT, ink.danger)
        if self._offer is None:
            if not self._trouble:
                at, dots = (inside.x, inside.bottom - 25), "." * (1 + int(2 * self._rested) % 3)
                ui.text(_PREPARING + dots, at, theme.BODY, ink.plan, limit=inside.w)
            return
        line = self._line or "Win it, and your result copies as a line of text."
        style, colour = (theme.FIGURE_SMALL, ink.text) if self._line else (theme.SMALL, ink.dim)
        ui.text(line, (inside.centerx, inside.bottom - 72), style, colour, "centre", inside.w)
        self._choices.draw(ui, FRect(inside.x, inside.bottom - 50, inside.w, 50), across=True)


def _time_left() -> str:
    now = datetime.now(UTC)
    return f"next in {23 - now.hour} h {59 - now.minute:02} min"
